// Unicode's accented letters, as far as the fonts cover them.
#pragma once

#include "runtime/base/common.h"

// The Nth of `letters` with this combining accent is the Nth of `composed`.
typedef struct Accent {
  uint32_t code;
  const uint32_t *letters, *composed;
} Accent;

// Ends with {0}.
extern const Accent ACCENTS[];

static inline bool is_accent(uint32_t code) {
  return code >= 0x300 && code < 0x370;
}

// Takes one character from `*text`, which is before `end`, and with it an accent that composes with
// it. A byte that is not UTF-8 is U+FFFD.
uint32_t take_composed(const char **text, const char *end);
