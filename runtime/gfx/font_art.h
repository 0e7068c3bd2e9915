// The built-in fonts as they are drawn, in font_small.c and font_large.c.
#pragma once

#include "runtime/gfx/font.h"

enum { FONT_ART_ROWS = 9 };

// Some glyphs side by side, with a space between one and the next. Accented letters are not drawn,
// but put together from a letter and a combining accent. One that goes above is drawn from row 0.
typedef struct FontSheet {
  const uint32_t *characters;
  const char *rows[FONT_ART_ROWS];
} FontSheet;

typedef struct FontArt {
  const FontSheet *sheets;
  size_t sheet_count;
  int rows, rise, line_height;
} FontArt;

extern const FontArt SMALL_FONT_ART, LARGE_FONT_ART;
