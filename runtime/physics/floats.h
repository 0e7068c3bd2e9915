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

ALWAYS_INLINE Floats floats_abs(Floats a) {
  return (Floats)((FloatFlags)a & INT32_MAX);
}

// Compilers do not reliably find the one instruction that does each of these two.

ALWAYS_INLINE Floats floats_max(Floats a, Floats b) {
#if defined(__SSE2__)
  return __builtin_ia32_maxps(a, b);
#elif defined(__wasm_simd128__)
  return __builtin_wasm_pmax_f32x4(b, a);
#else
  return (Floats)(((a > b) & (FloatFlags)a) | (~(a > b) & (FloatFlags)b));
#endif
}

ALWAYS_INLINE Floats floats_min(Floats a, Floats b) {
#if defined(__SSE2__)
  return __builtin_ia32_minps(a, b);
#elif defined(__wasm_simd128__)
  return __builtin_wasm_pmin_f32x4(b, a);
#else
  return (Floats)(((a < b) & (FloatFlags)a) | (~(a < b) & (FloatFlags)b));
#endif
}

ALWAYS_INLINE float floats_greatest(Floats a) {
  return MAX(MAX(a[0], a[1]), MAX(a[2], a[3]));
}

// 1 / a, or 0 where `a` is not positive.
ALWAYS_INLINE Floats floats_reciprocal(Floats a) {
  return floats_if(a > 0, 1 / floats_max(a, floats_all(1e-30F)));
}

// Swaps rows and columns: four records of four fields become four fields of four records.
ALWAYS_INLINE void floats_transpose(Floats rows[LANES]) {
  Floats low_01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
  Floats low_23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
  Floats high_01 = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
  Floats high_23 = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
  rows[0] = __builtin_shufflevector(low_01, low_23, 0, 1, 4, 5);
  rows[1] = __builtin_shufflevector(low_01, low_23, 2, 3, 6, 7);
  rows[2] = __builtin_shufflevector(high_01, high_23, 0, 1, 4, 5);
  rows[3] = __builtin_shufflevector(high_01, high_23, 2, 3, 6, 7);
}
