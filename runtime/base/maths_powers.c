// Logarithms and powers: a table's nearest entry, then a Taylor series. They work to about 68 bits,
// so a result that a double can hold, such as 10^15 or log10(1000), comes out exactly.
#include "runtime/base/maths.h"

#include "runtime/base/maths_wide.h"

// With only 35 bits in `high`, which a count of up to 2^18 multiplies exactly.
static const Wide LOG_OF_2 = {0x1.62e42fefcp-1, -0x1.c610ca86c3899p-37};
static const Wide LOG2_OF_E = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static const Wide LOG10_OF_E = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};

// Both tables are filled on first use.
enum { ROOTS = 64, DIVISOR = 128, FIRST_RATIO = 90, LAST_RATIO = 182 };
static Wide roots[ROOTS];                       // 2^(i / ROOTS)
static Wide logs[LAST_RATIO - FIRST_RATIO + 1]; // log(DIVISOR / (FIRST_RATIO + i))

__attribute__((cold)) static void fill_roots(void) {
  Wide root = wide(2);
  for (int degree = 1; degree < ROOTS; degree *= 2) root = wide_sqrt(root);
  roots[0] = wide(1);
  for (int i = 1; i < ROOTS; i++) roots[i] = wide_multiply(roots[i - 1], root);
}

// log((n + 1) / n)
static Wide log_step(int n) {
  Wide half = wide_arc_series(1, 2 * n + 1, 1);
  return wide_add(half, half);
}

__attribute__((cold)) static void fill_logs(void) {
  for (int n = DIVISOR; n < LAST_RATIO; n++)
    logs[n + 1 - FIRST_RATIO] = wide_add(logs[n - FIRST_RATIO], wide_negate(log_step(n)));
  for (int n = DIVISOR - 1; n >= FIRST_RATIO; n--)
    logs[n - FIRST_RATIO] = wide_add(logs[n + 1 - FIRST_RATIO], log_step(n));
}

// `x` is positive and finite. `high` is only roughly the whole value: it is ready long before the
// series, so a power can go ahead with it.
ALWAYS_INLINE Wide rough_log(double x) {
  if (UNLIKELY(logs[0].high == 0)) fill_logs();
  int twos = 0;
  if (UNLIKELY(x < DBL_MIN)) {
    x *= 0x1p64;
    twos = -64;
  }
  // x = mantissa 2^exponent, with the mantissa from sqrt(1/2) to sqrt(2).
  const double root_of_half = 0.70710678118654752440;
  int64_t exponent = (int64_t)(bits_of(x) - bits_of(root_of_half)) >> 52;
  double mantissa = double_of(bits_of(x) - ((uint64_t)exponent << 52));
  twos += (int)exponent;

  // The ratio has 8 bits and cancels as many, so `r` is exact.
  double rounded = DIVISOR / mantissa + ROUNDER, ratio = (rounded - ROUNDER) / DIVISOR;
  double upper = upper_half(mantissa), r = (upper * ratio - 1) + (mantissa - upper) * ratio;
  Wide entry = logs[(uint32_t)bits_of(rounded) - FIRST_RATIO];

  double r1 = upper_half(r), z = r * r;
  double cubic = (1.0 / 3 - r * (1.0 / 4)) + z * (1.0 / 5 - r * (1.0 / 6)) +
                 z * z * ((1.0 / 7 - r * (1.0 / 8)) + z * (1.0 / 9 - r * (1.0 / 10)));
  Wide near = ordered_sum(r, -0.5 * r1 * r1);
  Wide far = ordered_sum(twos * LOG_OF_2.high, entry.high);
  near.low -= 0.5 * (r - r1) * (r + r1);
  far.low += twos * LOG_OF_2.low + entry.low;
  Wide sum = exact_sum(far.high, near.high);
  return (Wide){sum.high, (sum.low + (far.low + near.low)) + r * z * cubic};
}

ALWAYS_INLINE Wide wide_log(double x) {
  Wide rough = rough_log(x);
  return ordered_sum(rough.high, rough.low);
}

// `x` is not NaN.
ALWAYS_INLINE double wide_exp(Wide x) {
  if (UNLIKELY(fabs(x.high) > 746)) return x.high > 0 ? INFINITY : 0;
  if (UNLIKELY(roots[0].high == 0)) fill_roots();
  double rounded = x.high * (ROOTS * LOG2_OF_E.high) + ROUNDER, count = rounded - ROUNDER;
  int steps = (int32_t)(uint32_t)bits_of(rounded), twos = (steps & -ROOTS) / ROOTS;
  Wide root = roots[steps & (ROOTS - 1)];

  double most = x.high - count * (LOG_OF_2.high / ROOTS);
  double rest = x.low - count * (LOG_OF_2.low / ROOTS);
  double r = most + rest, z = r * r;
  rest += z * ((1.0 / 2 + r * (1.0 / 6)) + z * (1.0 / 24 + r * (1.0 / 120)) +
               z * z * (1.0 / 720 + r * (1.0 / 5040)));

  // root (1 + most + rest), with the two large terms exact.
  double root1 = upper_half(root.high), root2 = (root.high - root1) + root.low;
  double most1 = upper_half(most);
  Wide sum = ordered_sum(root.high, root1 * most1);
  double small = sum.low + root.low + root1 * (most - most1) + root2 * most;
  double result = sum.high + (small + root.high * rest);
  if (UNLIKELY(twos < -1020 || twos > 1020)) return ldexp(result, twos);
  return double_of(bits_of(result) + ((uint64_t)twos << 52));
}

double maths_exp(double x) {
  return isnan(x) ? NAN : wide_exp(wide(x));
}

ALWAYS_INLINE bool is_ordinary(double x) {
  return LIKELY(x > 0 && x < INFINITY);
}

static double special_log(double x) {
  return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
}

double maths_log(double x) {
  return is_ordinary(x) ? wide_log(x).high : special_log(x);
}

static double scaled_log(double x, Wide scale) {
  return is_ordinary(x) ? wide_multiply(wide_log(x), scale).high : special_log(x);
}

double maths_log2(double x) {
  return scaled_log(x, LOG2_OF_E);
}

double maths_log10(double x) {
  return scaled_log(x, LOG10_OF_E);
}

// `base` has no sign; the exponent is neither 0 nor NaN.
static double unsigned_pow(double base, double exponent) {
  if (base == 1) return 1;
  if (!is_ordinary(base) || UNLIKELY(fabs(exponent) > 0x1p64))
    return (base > 1) == (exponent > 0) ? INFINITY : 0;

  Wide log = base == 2 ? LOG_OF_2 : rough_log(base), product = exact_product(log.high, exponent);
  return wide_exp((Wide){product.high, product.low + log.low * exponent});
}

// Easing curves use these. `base` is of a size that neither overflows nor underflows.
static double small_whole_pow(double base, int exponent) {
  Wide power = exact_product(base, base);
  for (int n = 2; n < exponent; n++) {
    Wide next = exact_product(power.high, base);
    power = (Wide){next.high, next.low + power.low * base};
  }
  return power.high + power.low;
}

double maths_pow(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (exponent == 0.5 && base > 0) return sqrt(base);
  int small = fabs(exponent) <= 1000 ? (int)exponent : 0;
  if (small == exponent) {
    if (base == 2) return double_of((uint64_t)(1023 + small) << 52);
    if (small > 2 && small <= 8 && fabs(base) > 0x1p-64 && fabs(base) < 0x1p64)
      return small_whole_pow(base, small);
  }
  if (exponent == 0 || base == 1) return 1;
  if (isnan(base) || isnan(exponent)) return NAN;
  double size = unsigned_pow(fabs(base), exponent);
  if (!signbit(base) || fabs(exponent) >= 0x1p53) return size;
  int64_t whole = (int64_t)exponent;
  if ((double)whole != exponent) return is_ordinary(-base) ? NAN : size;
  return whole & 1 ? -size : size;
}

// Above this, e^-x no longer shows beside e^x.
#define ONE_SIDED 20

// e^x / 2, also where e^x itself would overflow.
static double half_exp(double x) {
  return x > 746 ? INFINITY : wide_exp(wide_add(wide(x), wide_negate(LOG_OF_2)));
}

// e^x - 1 for x from 0 to 2 ONE_SIDED: a series for a small part of x, which is then doubled back.
static Wide wide_growth(double x) {
  int halvings = 0;
  for (; x > 0x1p-10; halvings++) x /= 2;

  double later = 0;
  for (int n = 7; n >= 2; n--) later = (1 + later) * x / n;
  Wide growth = ordered_sum(x, x * later);

  for (; halvings > 0; halvings--) growth = wide_multiply(growth, wide_add(growth, wide(2)));
  return growth;
}

double maths_sinh(double x) {
  if (isnan(x)) return NAN;
  if (fabs(x) > ONE_SIDED) return copysign(half_exp(fabs(x)), x);
  Wide up = wide_growth(fabs(x)), down = wide_divide(up, wide_add(up, wide(1)));
  return copysign(wide_add(up, down).high / 2, x);
}

double maths_cosh(double x) {
  if (isnan(x)) return NAN;
  if (fabs(x) > ONE_SIDED) return half_exp(fabs(x));
  Wide up = wide_add(wide_growth(fabs(x)), wide(1));
  return wide_add(up, wide_divide(wide(1), up)).high / 2;
}

double maths_tanh(double x) {
  if (isnan(x)) return NAN;
  Wide up = wide_growth(2 * MIN(fabs(x), ONE_SIDED));
  return copysign(wide_divide(up, wide_add(up, wide(2))).high, x);
}
