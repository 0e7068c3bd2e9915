// Where the screen sits in a window: centred, at the largest whole scale that fits.
#pragma once

#include "runtime/base/common.h"

typedef struct Viewport {
  int left, top, scale;
} Viewport;

// Sizes and places are in the display's real pixels.
static inline Viewport viewport_fit(int width, int height) {
  int scale = MAX(1, MIN(width, height) / SCREEN_SIZE);
  return (Viewport){(width - scale * SCREEN_SIZE) / 2, (height - scale * SCREEN_SIZE) / 2, scale};
}

// The screen pixel nearest to a place in the window.
static inline void viewport_to_screen(Viewport view, int *x, int *y) {
  *x = CLAMP((*x - view.left) / view.scale, 0, SCREEN_SIZE - 1);
  *y = CLAMP((*y - view.top) / view.scale, 0, SCREEN_SIZE - 1);
}
