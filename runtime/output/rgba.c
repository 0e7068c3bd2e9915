#include "runtime/output/rgba.h"

#include <string.h>

typedef uint32_t PixelPair __attribute__((vector_size(8)));
typedef uint64_t PixelQuad __attribute__((vector_size(16)));

static uint32_t pixel_of(uint32_t rgb) {
  uint32_t pixel;
  memcpy(&pixel, (uint8_t[]){rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff, 0xff}, sizeof pixel);
  return pixel;
}

// Baseline x86-64 has no byte shuffle, so a table of every two colours does the look-up.
void rgba_from_colors(void *rgba, const uint8_t *colors, size_t count, const uint32_t *palette) {
  enum { MASK = COLOR_COUNT - 1 };
  uint64_t pairs[COLOR_COUNT * COLOR_COUNT];
  for (int i = 0; i < COLOR_COUNT * COLOR_COUNT; i++) {
    PixelPair pair = {pixel_of(palette[i & MASK]), pixel_of(palette[i / COLOR_COUNT])};
    memcpy(&pairs[i], &pair, sizeof pair);
  }
  uint8_t *out = rgba;
  for (; count >= 8; count -= 8, colors += 8, out += 2 * sizeof(PixelQuad)) {
    uint64_t eight;
    memcpy(&eight, colors, sizeof eight);
    eight &= 0x0707070707070707;
    eight |= eight >> 5; // little-endian: each even byte is now the index of a pair
    PixelQuad first = {pairs[eight & 0xff], pairs[eight >> 16 & 0xff]};
    PixelQuad second = {pairs[eight >> 32 & 0xff], pairs[eight >> 48 & 0xff]};
    memcpy(out, &first, sizeof first);
    memcpy(out + sizeof first, &second, sizeof second);
  }
  for (size_t i = 0; i < count; i++) memcpy(out + 4 * i, &pairs[colors[i] & MASK], 4);
}
