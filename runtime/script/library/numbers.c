// Lua's number formatting and float remainder: the same everywhere, charged, and quick where games
// use them most.
#include "runtime/script/vm_hooks.h"

#include "runtime/base/maths_wide.h"
#include "runtime/script/library/conversion.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  PRINTF_WORK = 60,
  WORK_PER_DIGIT = 12,
  WORK_PER_REMAINDER = 20,
  WORK_PER_QUOTIENT_BIT = 4,
  WORK_PER_INTEGER = 10
};

enum { MOST_DIGITS = 14, DIGITS_ROOM = 24 };

double vm_remainder(double dividend, double divisor) {
  double size = fabs(dividend), step = fabs(divisor);
  if (size < step) return dividend;
  // With a whole divisor and numbers this small, the product and the difference are both exact.
  if (size < 0x1p52 && step >= 1 && step == (double)(int64_t)step) {
    double rest = size - (double)(int64_t)(size / step) * step;
    return copysign(rest < 0 ? rest + step : rest, dividend);
  }
  if (isfinite(size) && step > 0)
    work_charge(WORK_PER_REMAINDER + WORK_PER_QUOTIENT_BIT * (int64_t)(ilogb(size) - ilogb(step)));
  return fmod(dividend, divisor);
}

// Writes the digits so that they end at `end`, at least `least` of them, and returns their start.
static char *put_digits(char *end, uint64_t value, int least) {
  for (; value > 0 || least > 0; least--, value /= 10) *--end = (char)('0' + value % 10);
  return end;
}

static int write_padded(char *text, Conversion conversion, bool is_negative, const char *digits,
                        const char *digits_end) {
  int padding = conversion.width - is_negative - (int)(digits_end - digits);
  char *end = text;
  for (; !conversion.flag && padding > 0; padding--) *end++ = ' ';
  if (is_negative) *end++ = '-';
  for (; conversion.flag == '0' && padding > 0; padding--) *end++ = '0';
  while (digits < digits_end) *end++ = *digits++;
  for (; padding > 0; padding--) *end++ = ' ';

  *end = '\0';
  work_charge(WORK_PER_INTEGER + (end - text));
  return (int)(end - text);
}

int conversion_write_integer(char *text, Conversion conversion, long long value) {
  char digits[DIGITS_ROOM], *end = digits + sizeof digits;
  uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  return write_padded(text, conversion, value < 0, put_digits(end, size, 1), end);
}

int vm_write_integer(char *text, long long value) {
  return conversion_write_integer(text, (Conversion){0}, value);
}

static const double TENS[] = {1,   1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7, 1e8,
                              1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16};

// size x 10^places, which is below 2^52, rounded as printf does: exactly, with ties to even.
static uint64_t scaled(double size, int places) {
  Wide product = exact_product(size, TENS[places]);
  int64_t whole = (int64_t)product.high;
  double past_half = (product.high - (double)whole) - 0.5;
  if (past_half == 0) past_half = product.low;
  return (uint64_t)(whole + (past_half == 0 ? whole & 1 : past_half > 0));
}

// `units` of the last place.
static int write_fixed(char *text, Conversion conversion, bool is_negative, uint64_t units,
                       int places) {
  char digits[DIGITS_ROOM], *end = digits + sizeof digits, *start = end;
  for (int place = 0; place < places; place++, units /= 10) *--start = (char)('0' + units % 10);
  if (places > 0) *--start = '.';
  return write_padded(text, conversion, is_negative, put_digits(start, units, 1), end);
}

int conversion_write_float(char *text, Conversion conversion, double value) {
  int precision = conversion.precision < 0 ? 6 : conversion.precision;
  double size = fabs(value);
  if (precision > MOST_DIGITS) return 0;
  if (conversion.letter == 'f' && size * TENS[precision] < 0x1p52)
    return write_fixed(text, conversion, signbit(value), scaled(size, precision), precision);
  if (conversion.letter != 'g' || precision == 0 || !(size < TENS[precision] - 1)) return 0;

  if (size == (double)(int64_t)size)
    return write_fixed(text, conversion, signbit(value), (uint64_t)(int64_t)size, 0);
  if (size < 1e-3) return 0;
  int places = precision + 2;
  while (places > 0 && size * TENS[places] > TENS[precision]) places--;

  uint64_t units = scaled(size, places);
  for (; places >= 4 && units % 10000 == 0; places -= 4) units /= 10000;
  for (; places > 0 && units % 10 == 0; places--) units /= 10;
  return write_fixed(text, conversion, signbit(value), units, places);
}

static int charged(int length) {
  work_charge(PRINTF_WORK + length);
  return length;
}

int vm_format_float(char *text, size_t size, const char *format, double value) {
  const char *letter = format;
  int length = conversion_write_float(text, conversion_read(&letter), value);
  if (length > 0) return length;

  length = snprintf(text, size, format, vm_plain_nan(value));
  int magnitude = isnormal(value) ? ilogb(value) : 0;
  work_charge(WORK_PER_DIGIT * (int64_t)length + (magnitude < 0 ? -magnitude : magnitude));
  return charged(length);
}

int vm_format_integer(char *text, size_t size, const char *format, long long value) {
  const char *letters = format;
  Conversion conversion = conversion_read(&letters);
  if (conversion.letter == 'l' && letters[2] == 'd' && conversion.precision < 0)
    return conversion_write_integer(text, conversion, value);
  return charged(snprintf(text, size, format, value));
}

int vm_format_int(char *text, size_t size, const char *format, int value) {
  return charged(snprintf(text, size, format, value));
}

int vm_format_text(char *text, size_t size, const char *format, const char *value) {
  return charged(snprintf(text, size, format, value));
}

// Lua passes "%p" with an object's identity, or "%s" with the text for a value that has none.
int vm_format_identity(char *text, size_t size, const char *format, const void *identity) {
  size_t last = strlen(format) - 1;
  if (format[last] == 's') return vm_format_text(text, size, format, identity);
  char digits[16], padding[40];
  snprintf(digits, sizeof digits, "0x%08" PRIx32, (uint32_t)(uintptr_t)identity);
  snprintf(padding, sizeof padding, "%.*ss", (int)last, format);
  return vm_format_text(text, size, padding, digits);
}
