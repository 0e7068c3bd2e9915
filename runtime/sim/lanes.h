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

// A table of four by four.
typedef struct Square {
  Lanes x, y, z, w;
} Square;

ALWAYS_INLINE Square lanes_transpose(Square rows) {
  Lanes a = __builtin_shufflevector(rows.x, rows.y, 0, 4, 1, 5),
        b = __builtin_shufflevector(rows.z, rows.w, 0, 4, 1, 5);
  Lanes c = __builtin_shufflevector(rows.x, rows.y, 2, 6, 3, 7),
        d = __builtin_shufflevector(rows.z, rows.w, 2, 6, 3, 7);
  return (Square){
      __builtin_shufflevector(a, b, 0, 1, 4, 5), __builtin_shufflevector(a, b, 2, 3, 6, 7),
      __builtin_shufflevector(c, d, 0, 1, 4, 5), __builtin_shufflevector(c, d, 2, 3, 6, 7)};
}
