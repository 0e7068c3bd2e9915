// Lua's number formatting and float remainder: the same everywhere, charged, and quick where games
// use them most.
#include "runtime/script/vm_hooks.h"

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

static int write_decimal(char *text, long long value) {
  char digits[20];
  size_t start = sizeof digits;
  unsigned long long rest = value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value;
  do {
    digits[--start] = (char)('0' + rest % 10);
    rest /= 10;
  } while (rest > 0);
  char *end = text;
  if (value < 0) *end++ = '-';
  while (start < sizeof digits) *end++ = digits[start++];
  *end = '\0';
  work_charge(WORK_PER_INTEGER + (end - text));
  return (int)(end - text);
}

static int charged(int length) {
  work_charge(PRINTF_WORK + length);
  return length;
}

int vm_format_float(char *text, size_t size, const char *format, double value) {
  bool whole = fabs(value) < 1e14 && value == (double)(long long)value && value != 0;
  if (whole && strcmp(format, "%.14g") == 0) return write_decimal(text, (long long)value);
  int length = snprintf(text, size, format, vm_plain_nan(value));
  int magnitude = isnormal(value) ? ilogb(value) : 0;
  work_charge(WORK_PER_DIGIT * (int64_t)length + (magnitude < 0 ? -magnitude : magnitude));
  return charged(length);
}

int vm_format_integer(char *text, size_t size, const char *format, long long value) {
  if (strcmp(format, "%lld") == 0) return write_decimal(text, value);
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
