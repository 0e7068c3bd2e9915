// Turns a host's clock into 60 ticks a second, however often the host asks.
#pragma once

#include "runtime/base/common.h"

// All zeros is a pacer whose first tick is due at once.
typedef struct Pacer {
  bool started;
  double next;     // when the next tick is due, in the host's seconds
  double asked;    // when the host last did
  double lateness; // how long the last tick had been due
} Pacer;

// How many ticks to run now. Time lost in a stall is not made up.
int pacer_take(Pacer *pacer, double now);
