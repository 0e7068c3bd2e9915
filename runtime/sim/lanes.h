// Four floats at a time. Every operation rounds as its scalar twin does, on any processor.
#pragma once

#include "runtime/base/common.h"

#include <math.h>

enum { LANES = 4 };

typedef float Lanes __attribute__((vector_size(16), aligned(8)));
typedef int32_t LaneFlags __attribute__((vector_size(16), aligned(8)));

ALWAYS_INLINE Lanes lanes_all(float value) {
  return (Lanes){value, value, value, value};
}

// `value` where the flag is set, and 0 elsewhere.
ALWAYS_INLINE Lanes lanes_if(LaneFlags flags, Lanes value) {
  return (Lanes)(flags & (LaneFlags)value);
}

// Compilers make one instruction of each of these loops.

ALWAYS_INLINE Lanes lanes_max(Lanes a, Lanes b) {
  Lanes result = a;
  for (int i = 0; i < LANES; i++) result[i] = a[i] > b[i] ? a[i] : b[i];
  return result;
}

ALWAYS_INLINE Lanes lanes_min(Lanes a, Lanes b) {
  Lanes result = a;
  for (int i = 0; i < LANES; i++) result[i] = a[i] < b[i] ? a[i] : b[i];
  return result;
}

ALWAYS_INLINE Lanes lanes_sqrt(Lanes a) {
  Lanes result = a;
  for (int i = 0; i < LANES; i++) result[i] = sqrtf(a[i]);
  return result;
}

typedef uint64_t LaneHalves __attribute__((vector_size(16), aligned(8), may_alias));

// The lower (0) or upper (1) half of each of two vectors, side by side.
ALWAYS_INLINE Lanes lanes_join(const Lanes *first, const Lanes *second, int half) {
  return (Lanes)(LaneHalves){(*(const LaneHalves *)first)[half],
                             (*(const LaneHalves *)second)[half]};
}

// The reverse.
ALWAYS_INLINE void lanes_split(Lanes joined, Lanes *first, Lanes *second, int half) {
  (*(LaneHalves *)first)[half] = ((LaneHalves)joined)[0];
  (*(LaneHalves *)second)[half] = ((LaneHalves)joined)[1];
}
