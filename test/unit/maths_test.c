#include "runtime/base/maths.h"

#include "runtime/base/digest.h"
#include "runtime/base/maths_wide.h"
#include "runtime/base/random.h"
#include "test/unit/unit.h"
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 60000 };

#ifdef _WIN32
// MinGW's are the x87's bare instructions, which lose digits near pi and near 1.
#include <quadmath.h>
#define BY_QUADS(name)                                                                             \
  static long double name##_by_quads(long double x) {                                              \
    return (long double)name##q(x);                                                                \
  }
BY_QUADS(sin)
BY_QUADS(cos)
BY_QUADS(tan)
BY_QUADS(asin)
BY_QUADS(acos)
BY_QUADS(sinh)
BY_QUADS(cosh)
BY_QUADS(tanh)
#define sinl sin_by_quads
#define cosl cos_by_quads
#define tanl tan_by_quads
#define asinl asin_by_quads
#define acosl acos_by_quads
#define sinhl sinh_by_quads
#define coshl cosh_by_quads
#define tanhl tanh_by_quads
#define powl(x, y) ((long double)powq(x, y))
#endif

typedef struct Unary {
  const char *name;
  double (*ours)(double);
  long double (*reference)(long double);
} Unary;

static const Unary UNARY[] = {
    {"sin", maths_sin, sinl},    {"cos", maths_cos, cosl},    {"tan", maths_tan, tanl},
    {"asin", maths_asin, asinl}, {"acos", maths_acos, acosl}, {"exp", maths_exp, expl},
    {"log", maths_log, logl},    {"log2", maths_log2, log2l}, {"log10", maths_log10, log10l},
    {"sinh", maths_sinh, sinhl}, {"cosh", maths_cosh, coshl}, {"tanh", maths_tanh, tanhl}};

// The last is the double nearest to a multiple of pi/2.
static const double SPECIAL[] = {0,        0.5,        1,        2,      3,
                                 2.5,      709.78,     709.79,   745.1,  745.2,
                                 MATHS_PI, 0x1p53 - 1, 0x1p53,   0x1p64, DBL_TRUE_MIN,
                                 DBL_MIN,  DBL_MAX,    INFINITY, NAN,    0x1.6ac5b262ca1ffp849};

static double special(size_t index) {
  return index % 2 ? -SPECIAL[index / 2] : SPECIAL[index / 2];
}

// Any double at all, everyday sizes, and the neighbours of 1 and of the quarter turns.
static double awkward_number(Random *random) {
  double signed_fraction = 2 * random_fraction(random) - 1;
  switch (random_between(random, 0, 5)) {
  case 0:
    return double_of(random_next(random));
  case 1:
    return signed_fraction;
  case 2:
    return signed_fraction * 750;
  case 3:
    return ldexp(signed_fraction, random_between(random, -30, 30));
  case 4:
    return 1 + ldexp(signed_fraction, random_between(random, -52, 0));
  default:
    signed_fraction = ldexp(signed_fraction, random_between(random, -60, 0));
    return random_between(random, -1000000, 1000000) * (MATHS_PI / 2) + signed_fraction;
  }
}

// The same double or a neighbour. Zeros and infinities must match exactly, sign included.
static void check(const char *name, double a, double b, double ours, long double reference) {
  double rounded = (double)reference;
  uint64_t slack = rounded == 0 || isinf(rounded) ? 0 : 1;
  bool close = bits_of(ours) - bits_of(rounded) + slack <= 2 * slack;
  if (isnan(rounded) ? !isnan(ours) : !close)
    fail_msg("%s(%a, %a) is %a, not %a", name, a, b, ours, rounded);
}

static void check_unary(double x) {
  for (size_t i = 0; i < COUNT_OF(UNARY); i++)
    check(UNARY[i].name, x, 0, UNARY[i].ours(x), UNARY[i].reference(x));
}

static void check_binary(double a, double b) {
  check("atan2", a, b, maths_atan2(a, b), atan2l(a, b));
  check("pow", a, b, maths_pow(a, b), powl(a, b));
}

TEST(special_values_match_the_c_library) {
  for (size_t i = 0; i < 2 * COUNT_OF(SPECIAL); i++) {
    check_unary(special(i));
    for (size_t j = 0; j < 2 * COUNT_OF(SPECIAL); j++) check_binary(special(i), special(j));
  }
}

TEST(results_are_within_one_ulp) {
  Random random = {1};
  for (int i = 0; i < SAMPLES; i++) {
    double a = awkward_number(&random), b = awkward_number(&random);
    check_unary(a);
    check_binary(a, b);
    check_binary(a, random_between(&random, -10, 10));
    // An exponent that takes the result anywhere in the range, which magnifies the log's error.
    check_binary(fabs(a), (2 * random_fraction(&random) - 1) * 740 / maths_log(fabs(a)));
  }
}

#define assert_exact(actual, expected) assert_int_equal(bits_of(actual), bits_of(expected))

TEST(powers_of_two_and_ten_are_exact) {
  for (int n = -1074; n <= 1023; n++) {
    assert_exact(maths_pow(2, n), ldexp(1, n));
    assert_exact(maths_log2(ldexp(1, n)), n);
  }
  for (int n = -307; n <= 308; n++) {
    char literal[16];
    snprintf(literal, sizeof literal, "1e%d", n);
    // 10^23 lies exactly halfway between two doubles.
    if (n != 23) assert_exact(maths_pow(10, n), strtod(literal, NULL));
    assert_exact(maths_log10(strtod(literal, NULL)), n);
  }
}

TEST(whole_powers_are_exact) {
  for (int base = -300; base <= 300; base++) {
    double power = base;
    for (int n = 1; n < 60 && fabs(power) < 0x1p53; n++) {
      assert_exact(maths_pow(base, n), power);
      power *= base;
    }
  }
}

TEST(familiar_values_are_exact) {
  assert_exact(maths_pow(8, 1.0 / 3), 2);
  assert_exact(maths_pow(27, 1.0 / 3), 3);
  assert_exact(maths_pow(16, 0.25), 2);
  assert_exact(maths_pow(2, 0.5), sqrt(2));
  assert_exact(maths_exp(1), M_E);
  assert_exact(maths_log(M_E), 1);
  assert_exact(maths_sin(MATHS_PI / 2), 1);
  assert_exact(maths_cos(MATHS_PI), -1);
  assert_exact(maths_cos(0), 1);
  assert_exact(maths_asin(1), MATHS_PI / 2);
  assert_exact(maths_acos(-1), MATHS_PI);
  assert_exact(maths_atan2(1, 1), MATHS_PI / 4);
  assert_exact(maths_atan2(-1, 0), -MATHS_PI / 2);
}

static uint64_t digest_number(uint64_t digest, double value) {
  uint64_t bits = isnan(value) ? 0 : bits_of(value);
  return digest_add(digest, &bits, sizeof bits);
}

// Replays depend on every bit: a new digest needs a new SIMULATION_VERSION.
TEST(results_are_the_same_everywhere) {
  Random random = {2};
  uint64_t digest = 0;
  for (int i = 0; i < SAMPLES; i++) {
    double a = awkward_number(&random), b = awkward_number(&random);
    for (size_t j = 0; j < COUNT_OF(UNARY); j++) digest = digest_number(digest, UNARY[j].ours(a));
    digest = digest_number(digest, maths_atan2(a, b));
    digest = digest_number(digest, maths_pow(a, b));
    digest = digest_number(digest, maths_pow(a, i % 10));
  }
  assert_int_equal(digest, 0x5137d3cf1565fcc7);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(special_values_match_the_c_library),
      cmocka_unit_test(results_are_within_one_ulp),
      cmocka_unit_test(powers_of_two_and_ten_are_exact),
      cmocka_unit_test(whole_powers_are_exact),
      cmocka_unit_test(familiar_values_are_exact),
      cmocka_unit_test(results_are_the_same_everywhere),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
