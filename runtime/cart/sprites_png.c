#include "runtime/cart/sprites_png.h"

#include "runtime/base/palette.h"
#include <stb_image.h>

static uint32_t big_endian(const char *bytes) {
  uint32_t value = 0;
  for (int i = 0; i < 4; i++) value = value << 8 | (uint8_t)bytes[i];
  return value;
}

// Not stbi_info, which keeps the size of a huge image to itself.
static bool check_size(const char *file, Span png, Error *error) {
  static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
  const size_t width_at = sizeof start - 1, height_at = width_at + 4;
  if (png.size < height_at + 4 || memcmp(png.text, start, width_at) != 0)
    return fail(error, ERROR_CART, "%s: this is not a PNG image", file);
  unsigned width = big_endian(png.text + width_at), height = big_endian(png.text + height_at);
  if (width % SPRITE_SIZE != 0 || height % SPRITE_SIZE != 0)
    return fail(error, ERROR_CART, "%s: the image is %ux%u, but its sides must be multiples of 8",
                file, width, height);
  unsigned long long count = 1ULL * (width / SPRITE_SIZE) * (height / SPRITE_SIZE);
  return count <= SPRITE_COUNT ||
         fail(error, ERROR_CART, "%s: the image is %ux%u, which is %llu sprites: the limit is %d",
              file, width, height, count, SPRITE_COUNT);
}

static uint8_t nearest_color(uint32_t rgb) {
  int nearest = 0, least = INT32_MAX;
  for (int color = 0; color < COLOR_COUNT && least > 0; color++) {
    int distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int difference = (int)(rgb >> shift & 0xff) - (int)(PALETTE[color] >> shift & 0xff);
      distance += difference * difference;
    }
    if (distance >= least) continue;
    least = distance;
    nearest = color;
  }
  return (uint8_t)nearest;
}

static void cut_sprites(const uint8_t *rgba, int width, int height, SpriteSheet *sheet,
                        ImageFacts *facts) {
  int columns = width / SPRITE_SIZE;
  *facts = (ImageFacts){.sprite_count = columns * (height / SPRITE_SIZE)};
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++, rgba += 4) {
      if (rgba[3] < 128) continue;
      uint32_t rgb = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
      uint8_t color = nearest_color(rgb);
      if (PALETTE[color] != rgb && facts->off_palette++ == 0)
        *facts = (ImageFacts){facts->sprite_count, 1, x, y, rgb};
      int number = y / SPRITE_SIZE * columns + x / SPRITE_SIZE;
      sheet->pixels[number][y % SPRITE_SIZE][x % SPRITE_SIZE] = color;
      sheet->defined[number] = true;
    }
  }
}

bool sprites_decode_png(const char *file, Span png, SpriteSheet *sheet, ImageFacts *facts,
                        Error *error) {
  if (!check_size(file, png, error)) return false;
  int width, height;
  uint8_t *rgba = stbi_load_from_memory((const uint8_t *)png.text, (int)png.size, &width, &height,
                                        NULL, STBI_rgb_alpha);
  if (!rgba) return fail(error, ERROR_CART, "%s: the PNG image is damaged or cut short", file);
  cut_sprites(rgba, width, height, sheet, facts);
  stbi_image_free(rgba);
  return true;
}
