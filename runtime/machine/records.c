#include "runtime/machine/records.h"

#include "runtime/base/error.h"
#include <stdlib.h>
#include <string.h>

Record *records_find(const Records *records, const Record *like, int guess) {
  for (int i = 0; i < records->count; i++) {
    Record *record = &records->items[(guess + i) % records->count];
    if (record->is_lowest == like->is_lowest && strcmp(record->name, like->name) == 0)
      return record;
  }
  return NULL;
}

static bool is_less(const Record *a, const Record *b) {
  return a->is_integer && b->is_integer ? a->integer < b->integer : a->number < b->number;
}

bool record_beats(const Record *record, const Record *other) {
  if (!other) return true;
  return record->is_lowest ? is_less(record, other) : is_less(other, record);
}

static bool make_room(Records *records, Arena *arena) {
  if (records->count == RECORD_LIMIT) return false;
  if (records->count < records->capacity) return true;
  if (arena)
    return arena_reserve(arena, &records->items, &records->capacity, records->count + 1,
                         sizeof(Record));

  records->capacity = 2 * records->capacity + 1;
  records->items = or_abort(realloc(records->items, (size_t)records->capacity * sizeof(Record)));
  return true;
}

Record *records_offer(Records *records, const Record *record, Arena *arena) {
  Record *known = records_find(records, record, 0);
  if (!record_beats(record, known)) return known;
  if (!known && !make_room(records, arena)) return NULL;

  bool is_in_use = known && known->is_in_use;
  if (!known) known = &records->items[records->count++];
  *known = *record;
  known->is_in_use = is_in_use;
  return known;
}

void records_free(Records *records, Arena *arena) {
  if (arena)
    arena_free(arena, records->items, (size_t)records->capacity * sizeof(Record));
  else
    free(records->items);
  *records = (Records){0};
}
