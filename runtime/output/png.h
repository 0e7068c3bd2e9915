// Screens as PNG files. `pixels` is SCREEN_SIZE rows of SCREEN_SIZE colours.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"

// Each pixel becomes a square of side `scale`, which is 1 or more. The caller frees the data.
Bytes png_encode(const uint8_t *pixels, const uint32_t *palette, int scale);
bool png_write(const char *path, const uint8_t *pixels, const uint32_t *palette, int scale,
               Error *error);

// Reads a screen back, however the PNG stores it. Another size, or a colour that is off the
// palette, is ERROR_CART; a file that cannot be opened is ERROR_USAGE. A colour that the palette
// has twice is read as the first.
bool png_read(const char *path, uint8_t *pixels, const uint32_t *palette, Error *error);

// A zlib stream, as a PNG holds its pixels. The caller frees the data, which has no NUL after it.
Bytes png_deflate(void *data, int size, int effort);
