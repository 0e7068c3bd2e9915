#include "runtime/output/png.h"

#include "runtime/cart/art/bitmap.h"
#include "runtime/os/file.h"
#include "runtime/output/rgba.h"
#include <stdlib.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

enum { RGBA_SIZE = 4, FILE_LIMIT = 4 << 20 };

Bytes png_encode(const uint8_t *pixels, const uint32_t *palette, int scale) {
  size_t side = SCREEN_SIZE * (size_t)scale;
  AUTO_FREE uint8_t *scaled = or_abort(malloc(side * side));
  AUTO_FREE uint8_t *rgba = or_abort(malloc(side * side * RGBA_SIZE));
  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++)
      scaled[y * side + x] = pixels[y / scale * SCREEN_SIZE + x / scale];
  rgba_from_colors(rgba, scaled, side * side, palette);
  stbi_write_force_png_filter = 0; // filters suit photographs: with eight colours they add bytes
  int size = 0;
  AUTO_FREE uint8_t *png =
      or_abort(stbi_write_png_to_mem(rgba, 0, (int)side, (int)side, RGBA_SIZE, &size));
  return bytes_copy(png, (size_t)size);
}

bool png_write(const char *path, const uint8_t *pixels, const uint32_t *palette, int scale,
               Error *error) {
  AUTO(Bytes) png = png_encode(pixels, palette, scale);
  return file_write(path, png.data, png.size, error);
}

Bytes png_deflate(void *data, int size, int effort) {
  char *deflated = or_abort(stbi_zlib_compress(data, size, &size, effort));
  return (Bytes){deflated, (size_t)size};
}

static bool match_colors(const char *path, const uint8_t *rgba, uint8_t *pixels,
                         const uint32_t *palette, Error *error) {
  for (int i = 0; i < SCREEN_PIXELS; i++, rgba += RGBA_SIZE) {
    uint32_t rgb = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    uint8_t color = 0;
    while (color < COLOR_COUNT && palette[color] != rgb) color++;
    if (color == COLOR_COUNT || rgba[3] != 0xff)
      return fail_at(error, ERROR_CART, path, 0,
                     "the pixel at %d,%d is #%06x%02x, which is off the palette", i % SCREEN_SIZE,
                     i / SCREEN_SIZE, rgb, rgba[3]);
    pixels[i] = color;
  }
  return true;
}

static bool decode(const char *path, Span png, uint8_t *pixels, const uint32_t *palette,
                   Error *error) {
  Bitmap bitmap = {0};
  if (!bitmap_measure(path, png, &bitmap, error)) return false;
  if (bitmap.width != SCREEN_SIZE || bitmap.height != SCREEN_SIZE)
    return fail_at(error, ERROR_CART, path, 0, "the image is %dx%d, but the screen is %dx%d",
                   bitmap.width, bitmap.height, SCREEN_SIZE, SCREEN_SIZE);

  bool matched = bitmap_decode(path, png, &bitmap, error) &&
                 match_colors(path, bitmap.rgba, pixels, palette, error);
  free(bitmap.rgba);
  return matched;
}

bool png_read(const char *path, uint8_t *pixels, const uint32_t *palette, Error *error) {
  AUTO(Bytes) png = {0};
  return file_read(path, FILE_LIMIT, &png, error) &&
         decode(path, span_of_bytes(png), pixels, palette, error);
}
