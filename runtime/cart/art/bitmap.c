#include "runtime/cart/art/bitmap.h"

#include <stb_image.h>
#include <stdlib.h>

enum { SIGNATURE_SIZE = 8, CHUNK_HEAD = 8, CHUNK_TAIL = 4, FULL_PALETTE_SIZE = 256 * 3 };

static uint32_t big_endian(const char *bytes) {
  uint32_t value = 0;
  for (int i = 0; i < 4; i++) value = value << 8 | (uint8_t)bytes[i];
  return value;
}

// Not stbi_info, which keeps the size of a huge image to itself.
bool bitmap_measure(const char *file, Span png, Bitmap *bitmap, Error *error) {
  static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
  const size_t width_at = sizeof start - 1, height_at = width_at + 4;
  if (png.size < height_at + 4 || memcmp(png.text, start, width_at) != 0)
    return fail_at(error, ERROR_CART, file, 0, "this is not a PNG image");

  unsigned width = big_endian(png.text + width_at), height = big_endian(png.text + height_at);
  if (width == 0 || height == 0 || (uint64_t)width * height > BITMAP_PIXEL_LIMIT)
    return fail_at(error, ERROR_CART, file, 0,
                   "the image is %ux%u, but may have from 1 to %d pixels in all", width, height,
                   BITMAP_PIXEL_LIMIT);
  bitmap->width = (int)width;
  bitmap->height = (int)height;
  return true;
}

// For an index past the end of a palette, stb_image reads memory that it never set. So the palette
// is filled out with black, which is what browsers show. Nothing checks the chunk's CRC.
static Bytes with_full_palette(Span png) {
  Bytes copy = text_begin();
  size_t copied = 0;
  for (uint64_t at = SIGNATURE_SIZE, size; at + CHUNK_HEAD <= png.size;
       at += CHUNK_HEAD + size + CHUNK_TAIL) {
    const char *chunk = png.text + at;
    size = big_endian(chunk);
    if (memcmp(chunk + 4, "PLTE", 4) != 0 || size == 0) continue;
    if (size % 3 != 0 || size > FULL_PALETTE_SIZE || at + CHUNK_HEAD + size > png.size) break;

    char full[CHUNK_HEAD + FULL_PALETTE_SIZE] = "\0\0\3\0PLTE";
    memcpy(full + CHUNK_HEAD, chunk + CHUNK_HEAD, (size_t)size);
    text_add_bytes(&copy, png.text, (size_t)at);
    text_add_bytes(&copy, full, sizeof full);
    copied = (size_t)(at + CHUNK_HEAD + size);
    break;
  }
  text_add_bytes(&copy, png.text + copied, png.size - copied);
  return copy;
}

bool bitmap_decode(const char *file, Span png, Bitmap *bitmap, Error *error) {
  Bytes safe = with_full_palette(png);
  bitmap->rgba = stbi_load_from_memory((const uint8_t *)safe.data, (int)safe.size, &bitmap->width,
                                       &bitmap->height, NULL, STBI_rgb_alpha);
  free(safe.data);
  return bitmap->rgba ||
         fail_at(error, ERROR_CART, file, 0, "the PNG image is damaged or cut short");
}

static uint8_t nearest_color(const uint32_t *palette, uint32_t rgb) {
  int nearest = 0, least = INT32_MAX;
  for (int color = 0; color < COLOR_COUNT; color++) {
    int distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int difference = (int)(rgb >> shift & 0xff) - (int)(palette[color] >> shift & 0xff);
      distance += difference * difference;
    }
    if (distance >= least) continue;
    least = distance;
    nearest = color;
  }
  return (uint8_t)nearest;
}

uint8_t bitmap_pixel(Bitmap *bitmap, int x, int y) {
  if (x >= bitmap->width || y >= bitmap->height) return TRANSPARENT;
  const uint8_t *rgba = bitmap->rgba + 4 * ((ptrdiff_t)y * bitmap->width + x);
  uint32_t rgb = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
  if (rgba[3] < 128 || rgb == bitmap->transparent) return TRANSPARENT;
  for (int color = 0; color < COLOR_COUNT; color++)
    if (bitmap->palette[color] == rgb) return (uint8_t)color;

  if (bitmap->off_palette++ == 0) {
    bitmap->first_x = x;
    bitmap->first_y = y;
    bitmap->first_rgb = rgb;
  }
  return nearest_color(bitmap->palette, rgb);
}

bool bitmap_cut(Bitmap *bitmap, int x, int y, uint8_t sprite[SPRITE_SIZE][SPRITE_SIZE]) {
  bool has_pixels = false;
  for (int row = 0; row < SPRITE_SIZE; row++) {
    for (int column = 0; column < SPRITE_SIZE; column++) {
      sprite[row][column] = bitmap_pixel(bitmap, x + column, y + row);
      has_pixels |= sprite[row][column] != TRANSPARENT;
    }
  }
  return has_pixels;
}
