// Seeded random numbers (SplitMix64). Every seed is a good one.
#pragma once

#include "runtime/base/common.h"

typedef struct Random {
  uint64_t state; // the seed, to begin with
} Random;

static inline uint64_t random_next(Random *random) {
  uint64_t bits = random->state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// From 0 to `highest`, both included, without bias.
static inline uint64_t random_up_to(Random *random, uint64_t highest) {
  if (highest < UINT32_MAX) {
    uint32_t count = (uint32_t)highest + 1;
    for (;;) {
      uint64_t scaled = (random_next(random) >> 32) * count;
      if (LIKELY((uint32_t)scaled >= count) || (uint32_t)scaled >= -count % count)
        return scaled >> 32;
    }
  }
  for (;;) {
    uint64_t value = random_next(random) >> __builtin_clzll(highest);
    if (value <= highest) return value;
  }
}

static inline int random_between(Random *random, int low, int high) {
  return (int)(low + (int64_t)random_up_to(random, (uint64_t)((int64_t)high - low)));
}

// From 0 up to, but not including, 1.
static inline double random_fraction(Random *random) {
  return (double)(int64_t)(random_next(random) >> 11) * 0x1p-53;
}
