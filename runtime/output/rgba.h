// Colours as the bytes that windows and image files take.
#pragma once

#include "runtime/base/common.h"

// Writes red, green, blue and 255 for each of `count` colours: SDL_PIXELFORMAT_RGBA32, and the
// layout of a browser's ImageData. `rgba` may have any alignment.
void rgba_from_colors(void *rgba, const uint8_t *colors, size_t count, const uint32_t *palette);
