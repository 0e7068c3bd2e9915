// Writing cells that are already clipped: what the shapes, sprites and text are built on.
//
// A pen is a local copy of what those loops need, because the compiler must assume that a store to
// a cell could change the canvas.
#pragma once

#include "runtime/base/work.h"
#include "runtime/gfx/canvas.h"

typedef struct Pen {
  uint8_t *cells;
  ptrdiff_t stride;
  const Canvas *canvas;
} Pen;

// What it costs to move to another row: on a wide grid, a cache miss.
ALWAYS_INLINE int row_price(const Grid *grid) {
  return grid->width >> 8;
}

// `cells` is not empty, lies in the window, and covers all that will be drawn.
ALWAYS_INLINE Pen pen_down(const Canvas *canvas, Rect cells) {
  work_charge((int64_t)row_price(canvas->target) * (cells.bottom - cells.top));
  grid_touch(canvas->target, cells);
  return (Pen){canvas->target->cells, canvas->target->width, canvas};
}

// Charges `price` for each stamp that it takes to cover `cells`.
ALWAYS_INLINE void pen_charge(Rect cells, int price) {
  int64_t stamps_across = (unsigned)(cells.right - cells.left) / LANE_COUNT + 1;
  work_charge(price * stamps_across * (cells.bottom - cells.top));
}

ALWAYS_INLINE uint8_t *pen_at(Pen pen, int x, int y) {
  return pen.cells + y * pen.stride + x;
}

ALWAYS_INLINE const uint8_t *pen_dither_at(Pen pen, int x, int y) {
  return pen.canvas->dither_masks[y & (DITHER_SIZE - 1)] + (x & (DITHER_SIZE - 1));
}

ALWAYS_INLINE void pen_plot(Pen pen, int x, int y, uint8_t value) {
  if (*pen_dither_at(pen, x, y)) *pen_at(pen, x, y) = value;
}

// Writes the masked lanes from x, y rightwards. The others may lie past the end of the row, or in
// the grid's slack: they are written back unchanged.
ALWAYS_INLINE void pen_stamp(Pen pen, int x, int y, Lanes mask, Lanes values) {
  uint8_t *at = pen_at(pen, x, y);
  mask &= lanes_load(pen_dither_at(pen, x, y));
  lanes_store(at, lanes_select(mask, values, lanes_load(at)));
}

// Draws left <= x < right, which may be empty.
ALWAYS_INLINE void pen_span(Pen pen, int left, int right, int y, Lanes ink) {
  for (int x = left; x < right; x += LANE_COUNT) pen_stamp(pen, x, y, lanes_first(right - x), ink);
}
