// The conversions that printf is not needed for, such as %02d or %5.1f.
#pragma once

#include "runtime/base/common.h"

typedef struct Conversion {
  char flag;            // '-', '0' or none
  int width, precision; // 0 and -1 if it has none
  char letter;          // or whatever else came next
} Conversion;

// Enough for the widest, and its zero.
enum { CONVERSION_ROOM = 100 };

// Lua allows two digits, and a width does not start with 0.
ALWAYS_INLINE int conversion_read_count(const char **format) {
  int count = 0;
  for (int i = 0; i < 2 && **format >= '0' && **format <= '9'; i++)
    count = count * 10 + (*(*format)++ - '0');
  return count;
}

// Moves `format` from the '%' to the letter.
ALWAYS_INLINE Conversion conversion_read(const char **format) {
  Conversion conversion = {.precision = -1};
  ++*format;
  if (**format == '-' || **format == '0') conversion.flag = *(*format)++;
  if (**format != '0') conversion.width = conversion_read_count(format);
  if (**format == '.') {
    ++*format;
    conversion.precision = conversion_read_count(format);
  }
  conversion.letter = **format;
  return conversion;
}

// Each of these charges for its work, and returns the length.

// %d without a precision.
int conversion_write_integer(char *text, Conversion conversion, long long value);

// %f and %g for numbers of everyday size. Returns 0 for the rest.
int conversion_write_float(char *text, Conversion conversion, double value);
