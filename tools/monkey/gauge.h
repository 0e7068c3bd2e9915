// The values that one measure of a cart has taken, how common each is, and where to see it again.
#pragma once

#include "tools/monkey/place.h"

// Places a short and a longer while before another, where it may be too late to avoid a fall.
enum { RUN_UP_COUNT = 2 };

// A map from 64-bit numbers to places in a list, for base/list.h.
typedef struct Index {
  uint64_t key;
  int value;
} Index;

// stb_ds's hash overflows an int if the top bit of either half of a key is set.
static inline uint64_t index_key(uint64_t number) {
  return random_next(&(Random){number}) & 0x7fffffff7fffffff;
}

// One value of a gauge.
typedef struct Sight {
  Place *place;                 // NULL if it was dropped or never kept
  Place *run_ups[RUN_UP_COUNT]; // each may be NULL
  uint32_t bursts, last_burst;  // that have passed it or started from it
} Sight;

// All zeros is a gauge that has seen nothing.
typedef struct Gauge {
  Sight *sights;          // from the oldest to the newest; a list from base/list.h
  Index *indices;         // of each value in `sights`
  int64_t value;          // the latest
  Sight *current;         // its sight; NULL if there was no room for one
  uint32_t fewest_bursts; // of its sights, or fewer
  uint32_t last_growth;   // the burst that found the newest
} Gauge;

// What the gauges share: the run under way.
typedef struct Outing {
  Position *position;
  Random *random;
  uint32_t burst; // counts from 1
  Habit habit;
  Place *run_ups[RUN_UP_COUNT], *next_run_ups[RUN_UP_COUNT];
  int64_t copy_credit; // the bytes of heap that snapshots may still compare
} Outing;

// Notes that the machine is in a new state.
void outing_advance(Outing *outing);

// Notes a jump to `place`, which is one of the sight's. Both are NULL for the cart's start.
void outing_jump(Outing *outing, const Sight *sight, Place *place);

// Moves the sight to where the machine is, unless its heap has been copied too often of late.
void sight_keep(Outing *outing, Sight *sight);

void sight_drop(Outing *outing, Sight *sight);

// Returns whether the value is new. A gauge that has `limit` sights takes no more.
bool gauge_see(Outing *outing, Gauge *gauge, int64_t value, int limit);

void gauge_clear(Outing *outing, Gauge *gauge);

// The newest of the sights that the fewest bursts have passed; or NULL.
Sight *gauge_rarest(Gauge *gauge);

// Often the rarest. But those can be dead ends, so at other times a rare or a recent one; or NULL.
Sight *gauge_choose(Gauge *gauge, Random *random);
