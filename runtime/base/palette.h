// nyx8, by Javier Guerrero: eight colours from light to dark.
#pragma once

#include "runtime/base/common.h"

// Each entry is 0xRRGGBB. A cart may have a palette of its own; the console's menus keep this one.
static const uint32_t PALETTE[COLOR_COUNT] = {0xf6d6bd, 0xc3a38a, 0x997577, 0x816271,
                                              0x4e495f, 0x20394f, 0x0f2a3f, 0x08141e};

// The console's colour that is about as light as `rgb`.
static inline int palette_shade_like(uint32_t rgb) {
  int lightness = (int)(3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xff) + (rgb & 0xff)) / 10;
  return (UINT8_MAX - lightness) * COLOR_COUNT / (UINT8_MAX + 1);
}
