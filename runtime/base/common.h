// Small macros that every layer uses.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// snprintf, of the `format` and the `...` of the function that it is in.
#define FORMAT_INTO(buffer, size)                                                                  \
  do {                                                                                             \
    va_list rest;                                                                                  \
    va_start(rest, format);                                                                        \
    vsnprintf(buffer, size, format, rest);                                                         \
    va_end(rest);                                                                                  \
  } while (0)

enum {
  SCREEN_SIZE = 128,
  SCREEN_PIXELS = SCREEN_SIZE * SCREEN_SIZE,
  COLOR_COUNT = 8,
  FRAME_RATE = 60
};
