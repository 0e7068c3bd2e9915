// Changes some pixels of an author's PNG. The others keep their exact colours, an indexed image
// keeps its indexes, and chunks such as text and resolution stay.
#pragma once

#include "runtime/base/error.h"
#include "runtime/cart/lines.h"

// Pixels, each 0 for none or else 1 plus a colour of `palette`.
typedef struct Painting {
  int width, height;
  uint8_t *pixels;
  const uint32_t *palette;
} Painting;

// `before` is what the PNG loads as, and may be larger. The result has the size of `after`, and its
// colours where the two differ. `transparent` is the 0xRRGGBB that stands for no colour, or NO_RGB.
bool png_patch(Span png, const Painting *before, const Painting *after, uint32_t transparent,
               Bytes *result, Error *error);
