#include "runtime/saves/record_file.h"

#include "runtime/machine/events.h"

enum { RECORDS_VERSION = 1 };

static bool parse(Span text, void *records) {
  Lines lines = {.rest = text};
  Span line;
  bool whole = lines_next(&lines, &line) && span_is(line, "dusk8 records 1");

  while (lines_next(&lines, &line)) {
    Event event;
    bool is_record = !event_parse(line, &event) && event.kind == EVENT_RECORD;
    whole &= line.size == 0 || (is_record && records_offer(records, &event.record, NULL));
  }
  return whole;
}

Found record_file_read(Records *records, const Storage *storage, const char *name, Error *trouble) {
  static const StoredFormat FORMAT = {"records", RECORDS_VERSION, parse};
  return storage_load(storage, name, &FORMAT, records, trouble);
}

bool record_file_write(const Records *records, const Storage *storage, const char *name,
                       Error *error) {
  Bytes out = text_begin();
  text_add_format(&out, "dusk8 records %d\n", RECORDS_VERSION);

  for (int i = 0; i < records->count; i++) {
    AUTO(Bytes) word = text_begin();
    events_add_record(&word, &records->items[i]);
    text_add_format(&out, "%s\n", word.data + strlen(" "));
  }
  return storage_put(storage, name, out, error);
}
