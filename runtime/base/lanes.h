// Sixteen bytes at a time, through the compilers' vector extensions.
//
// A mask is Lanes in which every byte is 0 or 0xff. Loads and stores need no alignment.
#pragma once

#include "runtime/base/common.h"

#include <string.h>

enum { LANE_COUNT = 16 };

typedef uint8_t Lanes __attribute__((vector_size(LANE_COUNT)));
typedef int8_t SignedLanes __attribute__((vector_size(LANE_COUNT)));
typedef uint64_t LaneHalves __attribute__((vector_size(LANE_COUNT)));

ALWAYS_INLINE Lanes lanes_load(const void *from) {
  Lanes lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

ALWAYS_INLINE void lanes_store(void *to, Lanes lanes) {
  memcpy(to, &lanes, sizeof lanes);
}

ALWAYS_INLINE Lanes lanes_of(uint8_t value) {
  return (Lanes){0} + value;
}

ALWAYS_INLINE Lanes lanes_select(Lanes mask, Lanes chosen, Lanes otherwise) {
  return otherwise ^ ((otherwise ^ chosen) & mask);
}

ALWAYS_INLINE bool lanes_any(Lanes lanes) {
  LaneHalves halves = (LaneHalves)lanes;
  return (halves[0] | halves[1]) != 0;
}

// A mask of the first `count` lanes. `count` is not negative, and may be over LANE_COUNT.
ALWAYS_INLINE Lanes lanes_first(int count) {
  static const uint64_t ONES_THEN_ZEROS[4] = {UINT64_MAX, UINT64_MAX, 0, 0};
  return lanes_load((const uint8_t *)ONES_THEN_ZEROS + LANE_COUNT - MIN(count, LANE_COUNT));
}

// The mask whose lane N is set if bit N is.
ALWAYS_INLINE Lanes lanes_from_bits(uint64_t bits) {
  const uint64_t each_byte = UINT64_MAX / 0xff;
  const Lanes own_bit = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  Lanes bytes = (Lanes)(LaneHalves){(bits & 0xff) * each_byte, (bits >> 8 & 0xff) * each_byte};
  return (Lanes)((bytes & own_bit) == own_bit);
}
