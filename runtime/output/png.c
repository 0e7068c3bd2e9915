#include "runtime/output/png.h"

#include "runtime/base/palette.h"
#include "runtime/os/file.h"
#include "runtime/output/rgba.h"
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

enum { RGBA_SIZE = 4, FILE_LIMIT = 4 << 20 };

Bytes png_encode(const uint8_t *pixels, int scale) {
  size_t side = SCREEN_SIZE * (size_t)scale;
  uint8_t *scaled = or_abort(malloc(side * side));
  uint8_t *rgba = or_abort(malloc(side * side * RGBA_SIZE));
  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++)
      scaled[y * side + x] = pixels[y / scale * SCREEN_SIZE + x / scale];
  rgba_from_colors(rgba, scaled, side * side);
  stbi_write_force_png_filter = 0; // filters suit photographs: with eight colours they add bytes
  int size = 0;
  uint8_t *png = or_abort(stbi_write_png_to_mem(rgba, 0, (int)side, (int)side, RGBA_SIZE, &size));
  free(scaled);
  free(rgba);
  Bytes bytes = {or_abort(realloc(png, (size_t)size + 1)), (size_t)size};
  bytes.data[size] = '\0';
  return bytes;
}

bool png_write(const char *path, const uint8_t *pixels, int scale, Error *error) {
  Bytes png = png_encode(pixels, scale);
  bool written = file_write(path, png.data, png.size, error);
  free(png.data);
  return written;
}

static bool match_colors(const char *path, const uint8_t *rgba, uint8_t *pixels, Error *error) {
  for (int i = 0; i < SCREEN_PIXELS; i++, rgba += RGBA_SIZE) {
    uint32_t rgb = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    uint8_t color = 0;
    while (color < COLOR_COUNT && PALETTE[color] != rgb) color++;
    if (color == COLOR_COUNT || rgba[3] != 0xff)
      return fail(error, ERROR_CART,
                  "%s: the pixel at %d,%d is #%06x%02x, which is off the palette", path,
                  i % SCREEN_SIZE, i / SCREEN_SIZE, rgb, rgba[3]);
    pixels[i] = color;
  }
  return true;
}

static bool decode(const char *path, Bytes png, uint8_t *pixels, Error *error) {
  const uint8_t *data = (const uint8_t *)png.data;
  int width, height, channels;
  if (!stbi_info_from_memory(data, (int)png.size, &width, &height, &channels))
    return fail(error, ERROR_CART, "%s: not a PNG file", path);
  if (width != SCREEN_SIZE || height != SCREEN_SIZE)
    return fail(error, ERROR_CART, "%s: the image is %dx%d, but the screen is %dx%d", path, width,
                height, SCREEN_SIZE, SCREEN_SIZE);
  uint8_t *rgba = stbi_load_from_memory(data, (int)png.size, &width, &height, &channels, RGBA_SIZE);
  if (!rgba) return fail(error, ERROR_CART, "%s: the PNG file is damaged", path);
  bool matched = match_colors(path, rgba, pixels, error);
  stbi_image_free(rgba);
  return matched;
}

bool png_read(const char *path, uint8_t *pixels, Error *error) {
  Bytes png;
  if (!file_read(path, FILE_LIMIT, &png, error)) return false;
  bool decoded = decode(path, png, pixels, error);
  free(png.data);
  return decoded;
}
