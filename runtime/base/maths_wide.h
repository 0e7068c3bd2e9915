// Numbers of about 106 bits, each the sum of two doubles, for the insides of maths.h.
// Every step relies on round-to-nearest doubles and on the absence of fused multiply-add.
#pragma once

#include "runtime/base/common.h"
#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(FLT_EVAL_METHOD == 0, "x87 rounds differently: use -msse2 -mfpmath=sse");

typedef struct Wide {
  double high, low;
} Wide;

// Adding this rounds a number below 2^51 to a whole one, which is then the sum's lowest bits.
#define ROUNDER 0x1.8p52

ALWAYS_INLINE uint64_t bits_of(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

ALWAYS_INLINE double double_of(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// The first 26 bits, so that two such numbers multiply exactly.
ALWAYS_INLINE double upper_half(double value) {
  return double_of((bits_of(value) + (1 << 26)) & ~(uint64_t)((1 << 27) - 1));
}

ALWAYS_INLINE Wide wide(double value) {
  return (Wide){value, 0};
}

ALWAYS_INLINE Wide wide_negate(Wide a) {
  return (Wide){-a.high, -a.low};
}

// Exact if `large` is zero or at least the size of `small`.
ALWAYS_INLINE Wide ordered_sum(double large, double small) {
  double sum = large + small;
  return (Wide){sum, (large - sum) + small};
}

ALWAYS_INLINE Wide exact_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

ALWAYS_INLINE Wide exact_product(double a, double b) {
  double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, product = a * b;
  return (Wide){product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2};
}

// In the results below, `high` is the whole value, rounded.

ALWAYS_INLINE Wide wide_add(Wide a, Wide b) {
  Wide sum = exact_sum(a.high, b.high);
  return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

ALWAYS_INLINE Wide wide_multiply(Wide a, Wide b) {
  Wide product = exact_product(a.high, b.high);
  return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

ALWAYS_INLINE Wide wide_divide(Wide a, Wide b) {
  double quotient = a.high / b.high;
  Wide back = exact_product(quotient, b.high);
  double rest = ((a.high - back.high) - back.low) + (a.low - quotient * b.low);
  return ordered_sum(quotient, rest / b.high);
}

// `a` is zero or positive.
static inline Wide wide_sqrt(Wide a) {
  if (a.high == 0) return a;
  double root = sqrt(a.high);
  Wide back = exact_product(root, root);
  return ordered_sum(root, ((a.high - back.high) - back.low + a.low) / (2 * root));
}

// The series of atan (sign -1) or atanh (sign 1) for a small positive ratio. Slow: it fills tables.
static inline Wide wide_arc_series(int numerator, int denominator, int sign) {
  Wide power = wide_divide(wide(numerator), wide(denominator)), sum = power;
  Wide ratio = wide_multiply(power, sign < 0 ? wide_negate(power) : power);
  for (int n = 3; fabs(power.high) > 0x1p-90; n += 2) {
    power = wide_multiply(power, ratio);
    sum = wide_add(sum, wide_divide(power, wide(n)));
  }
  return sum;
}
