// Everything that the monkey has seen of a cart.
#pragma once

#include "tools/monkey/gauge.h"

// A variable with no more values than this is a mode, such as "paused" or the number of lives.
enum { MODE_VALUES = 8 };

typedef enum Measure {
  MEASURE_CODE,       // a sight for each frame that ran something new
  MEASURE_SINCE_CODE, // the variables' values again, in runs that go on from the last such frame
  MEASURE_EXTREMES,   // the lowest and the highest of each number
  MEASURE_MODES,      // all of them together, and which other numbers are at an extreme
  MEASURE_IN_MODES,   // each other number, roughly, under each mix of modes
  MEASURE_SITUATION,  // the modes, and roughly all the other numbers
  MEASURE_SCREEN,
  MEASURE_COUNT,
} Measure;

// One of the cart's variables.
typedef struct Tracked {
  uint64_t name;
  int next; // the variable that was surveyed after it the last time
  Gauge gauge;
  int64_t exact, low, high; // before rounding
  int extremes;             // 1 plus where MEASURE_EXTREMES has its two sights; 0 for none
  uint32_t last_look, idle_looks, idle_changes;
} Tracked;

// From the least to the most worth having.
typedef enum Finding {
  FOUND_NOTHING,
  FOUND_RARE_MIX,   // hardly more common than the sight that the burst started from
  FOUND_NEW_TIME,   // a new value of a restless variable
  FOUND_NEW_MIX,    // of values that are each known
  FOUND_NEW_GROUND, // new code, or a new value of any other variable
} Finding;

// Starts as all zeros but for `outing`.
typedef struct Archive {
  Outing outing;
  Gauge measures[MEASURE_COUNT];
  bool is_noisy[MEASURE_COUNT]; // it has had so many sights that a new one means little
  Tracked *variables;           // a list from base/list.h
  Index *indices;               // of each name in `variables`
  Sight latest;                 // where new ground was last found
  uint64_t modes;               // at the last look
  uint32_t start_bursts;        // of the sight that this burst started from
  int surveyed;                 // how many values the last look read
  uint32_t look;                // goes up by more than 1 where the run jumps
} Archive;

void archive_free(Archive *archive);

// Looks at the machine. `was_idle` says that no button has been down since the last look.
Finding archive_look(Archive *archive, bool ran_new_code, Habit habit, bool was_idle);

// Whether it mostly changes without input, as clocks and animations do.
static inline bool is_restless(const Tracked *variable) {
  return variable->idle_changes * 2 > variable->idle_looks;
}
