// Four floats at a time. Every operation rounds as its scalar twin does, on any processor.
#pragma once

#include "runtime/base/common.h"

#include <math.h>

enum { LANES = 4 };

typedef float Floats __attribute__((vector_size(16), aligned(8)));
typedef int32_t FloatFlags __attribute__((vector_size(16), aligned(8)));

ALWAYS_INLINE Floats floats_all(float value) {
  return (Floats){value, value, value, value};
}

// `value` where the flag is set, and 0 elsewhere.
ALWAYS_INLINE Floats floats_if(FloatFlags flags, Floats value) {
  return (Floats)(flags & (FloatFlags)value);
}

// Compilers make one instruction of each of these loops.

ALWAYS_INLINE Floats floats_max(Floats a, Floats b) {
  Floats result = a;
  for (int i = 0; i < LANES; i++) result[i] = a[i] > b[i] ? a[i] : b[i];
  return result;
}

ALWAYS_INLINE Floats floats_min(Floats a, Floats b) {
  Floats result = a;
  for (int i = 0; i < LANES; i++) result[i] = a[i] < b[i] ? a[i] : b[i];
  return result;
}

ALWAYS_INLINE Floats floats_sqrt(Floats a) {
  Floats result = a;
  for (int i = 0; i < LANES; i++) result[i] = sqrtf(a[i]);
  return result;
}

typedef uint64_t FloatHalves __attribute__((vector_size(16), aligned(8), may_alias));

// The lower (0) or upper (1) half of each of two vectors, side by side.
ALWAYS_INLINE Floats floats_join(const Floats *first, const Floats *second, int half) {
  return (Floats)(FloatHalves){(*(const FloatHalves *)first)[half],
                               (*(const FloatHalves *)second)[half]};
}

// The reverse.
ALWAYS_INLINE void floats_split(Floats joined, Floats *first, Floats *second, int half) {
  (*(FloatHalves *)first)[half] = ((FloatHalves)joined)[0];
  (*(FloatHalves *)second)[half] = ((FloatHalves)joined)[1];
}
