// Sines, cosines, tangents and their inverses. Every polynomial is a Taylor series.
#include "runtime/base/maths.h"

#include "runtime/base/maths_wide.h"
#include "runtime/base/work.h"

enum { WORK_PER_EXACT_REDUCTION = 60, WORK_PER_TANGENT = 30 };

static const Wide QUARTER_TURN = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
// The same with only 33 bits in `high`, which a count of up to 2^20 multiplies exactly.
static const Wide SHORT_QUARTER_TURN = {0x1.921fb544p+0, 0x1.0b4611a626331p-34};

// The binary digits of 2/pi, after 96 zeros: enough for the largest double.
enum { LEADING_ZEROS = 96, WINDOW_WORDS = 6 };
static const uint32_t TWO_OVER_PI[] = {
    0,          0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599,
    0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c,
    0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b,
    0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66,
    0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};

// Below this, the sine and the tangent round to the angle itself.
#define TINY_ANGLE 0x1p-27

// A whole number of quarter turns, and the rest, which is at most an eighth of a turn either way.
typedef struct Angle {
  unsigned quarters;
  Wide rest;
} Angle;

static uint64_t word_of_two_over_pi(int bit) {
  uint64_t pair = (uint64_t)TWO_OVER_PI[bit / 32] << 32 | TWO_OVER_PI[bit / 32 + 1];
  return (uint32_t)(pair >> (32 - bit % 32));
}

// Payne and Hanek's method, for finite angles of 1 or more in size. Earlier digits of 2/pi would
// add only whole turns, so the product is a fixed-point number with two bits before the point.
static Angle reduce_exactly(double radians) {
  work_charge(WORK_PER_EXACT_REDUCTION);
  uint64_t bits = bits_of(fabs(radians));
  int exponent = (int)(bits >> 52) - 1075;
  uint64_t mantissa[2] = {(uint32_t)bits, (bits >> 32 & 0xfffff) | 0x100000};
  uint32_t product[WINDOW_WORDS] = {0}; // the most significant word first
  for (int half = 0; half < 2; half++) {
    uint64_t carry = 0;
    for (int i = WINDOW_WORDS - 1; i >= half; i--) {
      carry += mantissa[half] * word_of_two_over_pi(LEADING_ZEROS + exponent - 2 + 32 * i);
      carry += product[i - half];
      product[i - half] = (uint32_t)carry;
      carry >>= 32;
    }
  }
  unsigned quarters = (product[0] + (1u << 29)) >> 30;
  double unit = 0x1p-30;
  Wide fraction = wide((int32_t)(product[0] - (quarters << 30)) * unit);
  for (int i = 1; i < WINDOW_WORDS; i++) {
    unit *= 0x1p-32;
    fraction = wide_add(fraction, wide(product[i] * unit));
  }
  Wide rest = wide_multiply(fraction, QUARTER_TURN);
  return radians < 0 ? (Angle){-quarters, wide_negate(rest)} : (Angle){quarters, rest};
}

// False if the angle is huge, not finite, or so near a quarter turn that too few bits are left.
ALWAYS_INLINE bool reduce_quickly(double radians, Angle *angle) {
  double rounded = radians * (2 / MATHS_PI) + ROUNDER, quarters = rounded - ROUNDER;
  angle->quarters = (unsigned)bits_of(rounded);
  angle->rest =
      ordered_sum(radians - quarters * SHORT_QUARTER_TURN.high, quarters * -SHORT_QUARTER_TURN.low);
  return fabs(radians) < 0x1p20 && fabs(angle->rest.high) >= fabs(radians) * 0x1p-28;
}

// With z = x^2: sin x = x + x z (row 0 in powers of z), and cos x = 1 + z (row 1).
enum { SINE, COSINE };
static const double SERIES[2][8] = {
    {-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800.0,
     -1.0 / 1307674368000.0, 1.0 / 355687428096000.0},
    {-1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600,
     -1.0 / 87178291200.0, 1.0 / 20922789888000.0}};

// A row from its second term on, in groups that a processor works on side by side.
ALWAYS_INLINE double later_terms(const double *row, double z) {
  double z2 = z * z;
  return (z * row[1] + z2 * (row[2] + z * row[3])) +
         z2 * z2 * ((row[4] + z * row[5]) + z2 * (row[6] + z * row[7]));
}

// Chooses by index and not by branch, since a cart's angles are often unpredictable.
ALWAYS_INLINE double sine_of(Wide rest, unsigned quarters) {
  unsigned kind = quarters & 1;
  double x = rest.high, z = x * x;
  const double firsts[2] = {x, 1}, slopes[2] = {1, -x};
  double first = firsts[kind], scale = first * z;
  double small = scale * later_terms(SERIES[kind], z) + rest.low * slopes[kind];
  double sine = first + (scale * SERIES[kind][0] + small);
  return double_of(bits_of(sine) ^ (uint64_t)(quarters >> 1) << 63);
}

// Out of line, so that the usual case needs no stack frame.
__attribute__((noinline)) static double awkward_sine(double radians, unsigned extra_quarters) {
  if (!isfinite(radians)) return NAN;
  Angle angle = reduce_exactly(radians);
  return sine_of(angle.rest, angle.quarters + extra_quarters);
}

double maths_sin(double radians) {
  if (UNLIKELY(fabs(radians) < TINY_ANGLE)) return radians;
  Angle angle;
  if (UNLIKELY(!reduce_quickly(radians, &angle))) return awkward_sine(radians, 0);
  return sine_of(angle.rest, angle.quarters);
}

double maths_cos(double radians) {
  Angle angle;
  if (UNLIKELY(!reduce_quickly(radians, &angle))) return awkward_sine(radians, 1);
  return sine_of(angle.rest, angle.quarters + 1);
}

// 1 + z (a row), with the bits to spare that a quotient of two needs.
static Wide wide_series(const double *row, Wide z) {
  return wide_add(wide(1), wide_multiply(z, ordered_sum(row[0], later_terms(row, z.high))));
}

double maths_tan(double radians) {
  if (fabs(radians) < TINY_ANGLE) return radians;
  if (!isfinite(radians)) return NAN;
  work_charge(WORK_PER_TANGENT);
  Angle angle;
  if (!reduce_quickly(radians, &angle)) angle = reduce_exactly(radians);
  Wide z = wide_multiply(angle.rest, angle.rest);
  Wide sine = wide_multiply(angle.rest, wide_series(SERIES[SINE], z));
  Wide cosine = wide_series(SERIES[COSINE], z);
  return angle.quarters & 1 ? -wide_divide(cosine, sine).high : wide_divide(sine, cosine).high;
}

// atan(i / SLOPES), filled on first use.
enum { SLOPES = 64 };
static Wide slope_angles[SLOPES + 1];

__attribute__((cold)) static void fill_slope_angles(void) {
  for (int i = 1; i <= SLOPES; i++) {
    Wide difference = wide_arc_series(SLOPES, SLOPES * SLOPES + i * (i - 1), -1);
    slope_angles[i] = wide_add(slope_angles[i - 1], difference);
  }
}

// atan(rise / run) for 0 <= rise <= run: the table's nearest angle, plus what is left after
// turning back by it. `high` is only roughly the whole value.
ALWAYS_INLINE Wide shallow_angle(Wide rise, Wide run) {
  double slope = rise.high / run.high;
  if (UNLIKELY(!(slope > 0x1p-60))) return wide(rise.high == 0 ? 0 : slope);
  if (UNLIKELY(slope_angles[SLOPES].high == 0)) fill_slope_angles();
  double rounded = slope * SLOPES + ROUNDER, nearest = (rounded - ROUNDER) / SLOPES;
  // `nearest` has 7 bits, so its products with upper halves are exact.
  double rise1 = upper_half(rise.high), rise2 = (rise.high - rise1) + rise.low;
  double run1 = upper_half(run.high), run2 = (run.high - run1) + run.low;
  Wide across = {rise1 - nearest * run1, rise2 - nearest * run2};
  Wide along = {run1 + nearest * rise1, run2 + nearest * rise2};

  // Beside a large angle from the table, the last bits of the rest do not show.
  Wide x = LIKELY(nearest >= 1.0 / 8) ? wide((across.high + across.low) / (along.high + along.low))
                                      : wide_divide(exact_sum(across.high, across.low),
                                                    ordered_sum(along.high, along.low));
  double z = x.high * x.high;
  x.low += x.high * z * ((-1.0 / 3 + z * (1.0 / 5)) + z * z * (-1.0 / 7 + z * (1.0 / 9)));

  Wide entry = slope_angles[(uint32_t)bits_of(rounded)], sum = ordered_sum(entry.high, x.high);
  return (Wide){sum.high, (sum.low + entry.low) + x.low};
}

// From 0 to pi. `y` is not negative, and the larger of the two is far from both ends of the range.
static double angle_of(Wide y, Wide x) {
  bool backwards = signbit(x.high);
  if (backwards) x = wide_negate(x);
  bool steep = y.high > x.high;
  Wide angle = shallow_angle(steep ? x : y, steep ? y : x);
  double quarters = steep ? 1 : 2 * backwards, sign = steep == backwards ? 1 : -1;
  Wide sum = ordered_sum(quarters * QUARTER_TURN.high, sign * angle.high);
  return sum.high + ((sum.low + quarters * QUARTER_TURN.low) + sign * angle.low);
}

double maths_atan2(double y, double x) {
  if (isnan(y) || isnan(x)) return NAN;
  double size = MAX(fabs(y), fabs(x));
  if (UNLIKELY(isinf(size))) {
    y = copysign(isinf(y) ? 1 : 0, y);
    x = copysign(isinf(x) ? 1 : 0, x);
  } else if (UNLIKELY(size > 0x1p600 || size < 0x1p-600)) {
    double scale = size > 1 ? 0x1p-400 : 0x1p400;
    y *= scale;
    x *= scale;
  }
  return copysign(angle_of(wide(fabs(y)), wide(x)), y);
}

// sqrt(1 - x^2)
static Wide other_side(double x) {
  return wide_sqrt(wide_multiply(ordered_sum(1, -x), ordered_sum(1, x)));
}

double maths_asin(double x) {
  return fabs(x) <= 1 ? copysign(angle_of(wide(fabs(x)), other_side(x)), x) : NAN;
}

double maths_acos(double x) {
  return fabs(x) <= 1 ? angle_of(other_side(x), wide(x)) : NAN;
}
