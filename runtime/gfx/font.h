// The console's font. Capitals are five rows high, and the sixth row is for descenders.
#pragma once

#include "runtime/base/common.h"

enum {
  FONT_HEIGHT = 6,
  FONT_LINE_HEIGHT = 7,
  FONT_PLACEHOLDER = 127, // stands for every character that has no glyph
  FONT_GLYPH_COUNT = 128,
};

typedef struct Glyph {
  uint8_t columns[15]; // bit N is row N; zeros from the glyph's width on
  uint8_t advance;     // its width and the gap after it
} Glyph;

// By ASCII code. Filled in before main runs, and never changed.
extern Glyph font_glyphs[FONT_GLYPH_COUNT];
