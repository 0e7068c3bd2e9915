// Where the screen sits in a window: centred, at the largest whole scale that fits.
#pragma once

#include "runtime/base/common.h"

typedef struct Viewport {
  int left, top, scale;
} Viewport;

// For a picture of any size. The window's size is in the display's real pixels.
static inline Viewport viewport_fit(int width, int height, int picture_width, int picture_height) {
  int scale = MAX(1, MIN(width / picture_width, height / picture_height));
  return (Viewport){(width - scale * picture_width) / 2, (height - scale * picture_height) / 2,
                    scale};
}

// Turns a place into the nearest pixel of the screen. False if it lay outside.
static inline bool viewport_to_screen(Viewport view, int *x, int *y) {
  int side = view.scale * SCREEN_SIZE;
  bool inside = *x >= view.left && *x < view.left + side && *y >= view.top && *y < view.top + side;
  *x = CLAMP((*x - view.left) / view.scale, 0, SCREEN_SIZE - 1);
  *y = CLAMP((*y - view.top) / view.scale, 0, SCREEN_SIZE - 1);
  return inside;
}
