// An image as rows of colours, and a palette as the lines of a .hex file.
#pragma once

#include "runtime/base/art.h"
#include "runtime/cart/lines.h"

// Fills an image that has only its name.
bool image_parse(Lines *lines, Image *image);
void image_write(const Image *image, Bytes *out);

// Of fewer than eight colours, the last is repeated.
bool palette_parse(Lines *lines, uint32_t palette[COLOR_COUNT]);
void palette_write(const uint32_t palette[COLOR_COUNT], Bytes *out);

// Reads RRGGBB, with or without a '#' before it.
bool rgb_parse(Span text, uint32_t *rgb);

// Reads `row.text[x]` as a colour or TRANSPARENT. `owner` is for the error: "sprite 3".
bool pixel_parse(const Lines *lines, Span row, size_t x, const char *owner, uint8_t *pixel);
