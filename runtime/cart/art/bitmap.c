#include "runtime/cart/art/bitmap.h"

#include <stb_image.h>

enum { CHUNK_HEAD = 8, CHUNK_TAIL = 4, FULL_PALETTE_SIZE = 256 * 3 };

static uint32_t big_endian(const char *bytes) {
  uint32_t value = 0;
  for (int i = 0; i < 4; i++) value = value << 8 | (uint8_t)bytes[i];
  return value;
}

bool png_next_chunk(Span *rest, Chunk *chunk) {
  if (rest->size < CHUNK_HEAD + CHUNK_TAIL) return false;
  size_t size = big_endian(rest->text);
  if (size > rest->size - CHUNK_HEAD - CHUNK_TAIL) return false;

  *chunk = (Chunk){{rest->text, CHUNK_HEAD + size + CHUNK_TAIL},
                   {rest->text + 4, 4},
                   {rest->text + CHUNK_HEAD, size}};
  *rest = span_after(*rest, chunk->whole.size);
  return true;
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

Bytes png_with_full_palette(Span png) {
  Span rest = span_after(png, PNG_SIGNATURE_SIZE);
  for (Chunk chunk; png_next_chunk(&rest, &chunk);) {
    if (!span_is_exactly(chunk.type, "PLTE") || chunk.data.size == 0) continue;
    if (chunk.data.size % 3 != 0 || chunk.data.size > FULL_PALETTE_SIZE) break;

    char full[CHUNK_HEAD + FULL_PALETTE_SIZE + CHUNK_TAIL] = "\0\0\3\0PLTE";
    memcpy(full + CHUNK_HEAD, chunk.data.text, chunk.data.size);
    Bytes copy = bytes_copy(png.text, (size_t)(chunk.whole.text - png.text));
    text_add_bytes(&copy, full, sizeof full);
    text_add_bytes(&copy, rest.text, rest.size);
    return copy;
  }
  return bytes_copy(png.text, png.size);
}

bool bitmap_decode(const char *file, Span png, Bitmap *bitmap, Error *error) {
  AUTO(Bytes) safe = png_with_full_palette(png);
  bitmap->rgba = stbi_load_from_memory((const uint8_t *)safe.data, (int)safe.size, &bitmap->width,
                                       &bitmap->height, NULL, STBI_rgb_alpha);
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
