// Best scores and times: named numbers that only improve.
#pragma once

#include "runtime/base/arena.h"

enum { RECORD_LIMIT = 1024, RECORD_NAME_LIMIT = 64 };

// A highest and a lowest of one name are two records, so that neither can replace the other.
typedef struct Record {
  char name[RECORD_NAME_LIMIT + 1];
  bool is_lowest;
  bool is_integer;
  bool is_in_use; // the cart has called saveRecord for it in this run
  int64_t integer;
  double number; // always set
} Record;

// All zeros is none. They are in the order in which they were first set.
typedef struct Records {
  Record *items;
  int count, capacity;
} Records;

// The one with the name and direction of `like`; or NULL. The search starts at index `guess`.
Record *records_find(const Records *records, const Record *like, int guess);

// Whether `record` is better than `other`, which may be NULL.
bool record_beats(const Record *record, const Record *other);

// Keeps `record` unless a better one is known, and returns the one that stands. NULL if there is no
// room. The list lives in `arena` or, if that is NULL, on the host's heap.
Record *records_offer(Records *records, const Record *record, Arena *arena);

void records_free(Records *records, Arena *arena);
