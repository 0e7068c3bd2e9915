// A PNG image from a paint program, and its pixels as a cart's colours.
#pragma once

#include "runtime/base/art.h"
#include "runtime/cart/lines.h"

enum { BITMAP_PIXEL_LIMIT = 8 << 20 };

typedef struct Bitmap {
  int width, height;
  uint8_t *rgba; // from malloc

  // For bitmap_pixel, which counts the pixels that it gives the nearest colour.
  const uint32_t *palette;
  uint32_t transparent; // 0xRRGGBB, or NO_RGB
  int off_palette, first_x, first_y;
  uint32_t first_rgb;
} Bitmap;

enum { PNG_SIGNATURE_SIZE = 8 };

typedef struct Chunk {
  Span whole, type, data;
} Chunk;

// Takes a chunk off the front of what follows a PNG's signature. False if no whole one is left.
bool png_next_chunk(Span *rest, Chunk *chunk);

// For an index past the end of a palette, stb_image reads memory that it never set. So it is given
// this copy, whose palette is filled out with black, as browsers show. Nothing checks its CRC.
Bytes png_with_full_palette(Span png);

// Reads only the header, so that a huge image can be refused quickly.
bool bitmap_measure(const char *file, Span png, Bitmap *bitmap, Error *error);

// Then reads the pixels.
bool bitmap_decode(const char *file, Span png, Bitmap *bitmap, Error *error);

// A colour or TRANSPARENT, which is also what lies to the right of the image and below it.
uint8_t bitmap_pixel(Bitmap *bitmap, int x, int y);

// Copies the square whose corner is at x, y. False if it is wholly transparent.
bool bitmap_cut(Bitmap *bitmap, int x, int y, uint8_t sprite[SPRITE_SIZE][SPRITE_SIZE]);
