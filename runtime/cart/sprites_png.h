// A sheet of sprites from a paint program.
#pragma once

#include "runtime/cart/sprites_text.h"

typedef struct ImageFacts {
  int sprite_count;
  int off_palette;      // how many pixels were given the nearest colour
  int first_x, first_y; // where the first of those is
  uint32_t first_color; // 0xRRGGBB
} ImageFacts;

// Fills a cleared sheet. A sprite that is wholly transparent stays undefined.
bool sprites_decode_png(const char *file, Span png, SpriteSheet *sheet, ImageFacts *facts,
                        Error *error);
