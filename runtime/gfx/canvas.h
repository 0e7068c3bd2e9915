// Where drawing goes, and the state that every drawing call passes through.
//
// A coordinate is what a cart passes; less the camera, it is a cell of the target. Coordinates lie
// within ±COORDINATE_LIMIT. A colour is what a cart passes too, and a value is what a cell holds.
// The target may be resized between calls, so nothing here remembers its cells or its size.
#pragma once

#include "runtime/base/grid.h"

#define COORDINATE_LIMIT (INT64_C(1) << 53)

enum { DITHER_SOLID = 0xffff };

typedef struct Canvas {
  Grid *screen;
  Grid *target; // holds a reference
  int64_t camera_x, camera_y;
  Rect clip; // in cells; it may reach past the target
  uint8_t swaps[COLOR_COUNT];
  // Cell x, y is drawn if bit (y % 4) * 4 + x % 4 is set.
  uint16_t dither;
  bool direct; // the target is the screen, with no clip or dither
} Canvas;

// False if out of memory.
bool canvas_init(Canvas *canvas, Arena *arena);

// NULL is the screen.
void canvas_draw_to(Canvas *canvas, Grid *grid);

// CLIP_NONE covers every grid.
#define CLIP_NONE ((Rect){0, 0, GRID_MAX_SIDE, GRID_MAX_SIDE})
void canvas_set_clip(Canvas *canvas, Rect clip);
void canvas_set_dither(Canvas *canvas, uint16_t dither);
void canvas_reset_swaps(Canvas *canvas);

// The cells that drawing may change.
static inline Rect canvas_window(const Canvas *canvas) {
  return rect_intersect(canvas->clip, grid_bounds(canvas->target));
}

// Wraps and swaps a colour for the screen. On another grid, a colour's low byte is the value.
static inline uint8_t canvas_value(const Canvas *canvas, int64_t color) {
  return canvas->target == canvas->screen ? canvas->swaps[color & 7] : (uint8_t)color;
}

// The calls below dither, charge work and tell the target's watches.

// Draws the coordinates left <= x < right of row y, through the camera and the clip.
void canvas_span(Canvas *canvas, int64_t left, int64_t right, int64_t y, uint8_t value);

// Draws `cells`, which must be empty or lie inside canvas_window.
void canvas_fill(Canvas *canvas, Rect cells, uint8_t value);
