// The work counter: the deterministic stand-in for a clock.
//
// One unit is roughly a nanosecond on a current desktop processor. Code whose cost a cart controls
// charges for it, once per call or per row rather than per cell, and the VM stops the cart when the
// count goes below zero. A loop that could run for over 100 ms by itself must also ask
// work_exhausted() and give up: the machine never runs again, so its result need not be whole.
#pragma once

#include "runtime/base/common.h"

// What the running frame may still spend. It is not machine state: every frame sets it afresh.
// Only this file and the VM write it.
extern int64_t work_left;

enum { WORK_PER_SECOND = 1000000000 };

// What `work_left` is between frames.
#define WORK_UNLIMITED (INT64_MAX / 2)

static inline int64_t work_scope_open(int64_t budget) {
  int64_t outer = work_left;
  work_left = budget;
  return outer;
}

static inline void work_scope_close(const int64_t *outer) {
  work_left = *outer;
}

// Gives the rest of the block a budget of its own, which costs the one around it nothing. A Lua
// error must not leave the block, so open it outside script_protect.
#define WORK_SCOPE(budget)                                                                         \
  __attribute__((cleanup(work_scope_close), unused)) int64_t outer_work = work_scope_open(budget)

// `units` is built from costs that are named at the top of the caller's file.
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
