// The work counter: the deterministic stand-in for a clock.
//
// One unit is roughly a nanosecond on a current desktop processor. Code whose cost a cart controls
// charges for it, once per call or per row rather than per cell, and the VM stops the cart when the
// count goes below zero. A loop that could run for over 100 ms by itself must also ask
// work_exhausted() and give up: the machine never runs again, so its result need not be whole.
#pragma once

#include "runtime/base/common.h"

// What the running frame may still spend. It is not machine state: every frame sets it afresh.
extern int64_t work_left;

// What `work_left` is between frames.
#define WORK_UNLIMITED (INT64_MAX / 2)

static inline void work_charge(int64_t units) {
  work_left -= units;
}

// The price of filling, copying or comparing memory.
static inline void work_charge_bytes(size_t bytes) {
  work_left -= (int64_t)(bytes / 8);
}

static inline bool work_exhausted(void) {
  return work_left < 0;
}
