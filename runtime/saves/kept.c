#include "runtime/saves/kept.h"

#include "runtime/base/list.h"
#include "runtime/cart/save.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { KEPT_VERSION = 1, NEWEST_SPARED = 4 };

const char *const KEPT_REASONS[] = {"rewind", "window", "swap"};

void kept_remove(KeptSave **kept, size_t index) {
  free((*kept)[index].text.data);
  arrdel(*kept, index);
}

void kept_free(KeptSave **kept) {
  while (arrlen(*kept) > 0) kept_remove(kept, 0);
  arrfree(*kept);
}

// The one that came soonest after the one before it, for its age. The first of a run of rewinds
// holds what the player had before any of them, and so outlasts the rest.
static size_t least_missed(const KeptSave *kept) {
  size_t least = 1;
  double lowest = HUGE_VAL;
  for (size_t i = 1; i < arrlenu(kept) - NEWEST_SPARED; i++) {
    double gap = fabs((double)(kept[i].time - kept[i - 1].time));
    double worth = gap / (fabs((double)(arrlast(kept).time - kept[i].time)) + 1);
    if (worth > lowest) continue;
    least = i;
    lowest = worth;
  }
  return least;
}

void kept_add(KeptSave **kept, const KeptSave *save) {
  for (size_t i = arrlenu(*kept); i-- > 0;)
    if (strcmp((*kept)[i].text.data, save->text.data) == 0) kept_remove(kept, i);

  Bytes text = bytes_copy(save->text.data, save->text.size);
  arrput(*kept, ((KeptSave){save->time, save->reason, text}));
  if (arrlen(*kept) > KEPT_LIMIT) kept_remove(kept, least_missed(*kept));
}

static bool parse_line(KeptSave **kept, Span line) {
  uint64_t time = 0;
  bool has_time = span_whole(span_take_word(&line), 10, INT64_MAX, &time);
  Span word = span_take_word(&line), value = span_trim(line);
  KeptReason reason = KEPT_SWAP;
  while (reason > 0 && !span_is(word, KEPT_REASONS[reason])) reason--;
  if (!has_time || !span_is(word, KEPT_REASONS[reason]) || !save_walk(value, NULL, NULL))
    return false;

  AUTO(Bytes) text = save_of_value(value);
  kept_add(kept, &(KeptSave){(int64_t)time, reason, text});
  return true;
}

static bool parse(Span text, void *kept) {
  Lines lines = {.rest = text};
  Span line;
  bool whole = lines_next(&lines, &line) && span_is(line, "dusk8 kept 1");
  while (lines_next(&lines, &line)) whole &= line.size == 0 || parse_line(kept, line);
  return whole;
}

Found kept_read(KeptSave **kept, const Storage *storage, const char *name, Error *trouble) {
  static const StoredFormat FORMAT = {"kept", KEPT_VERSION, parse};
  kept_free(kept);
  return storage_load(storage, name, &FORMAT, kept, trouble);
}

bool kept_write(const KeptSave *kept, const Storage *storage, const char *name, Error *error) {
  Bytes out = text_begin();
  text_add_format(&out, "dusk8 kept %d\n", KEPT_VERSION);
  EACH(const KeptSave, save, kept) {
    Span value = save_value(save->text.data, save->text.size);
    text_add_format(&out, "%" PRId64 " %s %.*s\n", save->time, KEPT_REASONS[save->reason],
                    SPAN_WHOLE(value));
  }
  return storage_put(storage, name, out, error);
}
