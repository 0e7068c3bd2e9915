// Where drawing goes, and the state that every drawing call passes through.
//
// A coordinate is what a cart passes; less the camera, it is a cell of the target. Coordinates lie
// within ±COORDINATE_LIMIT. A colour is what a cart passes too, and a value is what a cell holds.
// The target may be resized between calls, so nothing here remembers its cells or its size.
// Every drawing call in gfx/ clips, dithers, charges work and tells the target's watches.
#pragma once

#include "runtime/base/lanes.h"
#include "runtime/gfx/font.h"

#define COORDINATE_LIMIT (INT64_C(1) << 53)

// A camera from which no coordinate is in sight.
#define CAMERA_NOWHERE (INT64_C(1) << 61)

enum { DITHER_SIZE = 4, DITHER_SOLID = 0xffff };

typedef struct Canvas {
  Grid *screen;
  Grid *target; // holds a reference
  int64_t camera_x, camera_y;
  // For an author's tools: the last camera that was not 0, 0, and the frame that set it.
  int64_t scene_x, scene_y;
  uint32_t scene_frame;
  Rect clip; // in cells; it may reach past the target
  // The screen's own, while another grid is the target.
  int64_t screen_camera_x, screen_camera_y;
  Rect screen_clip;
  Font *font; // holds a reference; NULL for the small one
  uint8_t swaps[COLOR_COUNT];
  uint8_t swapped; // bit N is set if swaps[N] is not N
  // Cell x, y is drawn if bit (y % 4) * 4 + x % 4 is set.
  uint16_t dither;
  bool direct; // the target is the screen, with no clip or dither
  // Each row of `dither` as a mask, long enough to be loaded from any of its columns.
  uint8_t dither_masks[DITHER_SIZE][2 * LANE_COUNT];
} Canvas;

// False if out of memory.
bool canvas_init(Canvas *canvas, Arena *arena);

// NULL is the screen, which gets its camera and clip back. Any other grid starts with neither.
void canvas_draw_to(Canvas *canvas, Grid *grid);

void canvas_set_font(Canvas *canvas, Font *font);

// CLIP_NONE covers every grid.
#define CLIP_NONE ((Rect){0, 0, GRID_MAX_SIDE, GRID_MAX_SIDE})
void canvas_set_clip(Canvas *canvas, Rect clip);
void canvas_set_dither(Canvas *canvas, uint16_t dither);

// The evenly spread pattern that draws about this share of the cells. A larger share only adds.
uint16_t dither_of(double share);

void canvas_swap(Canvas *canvas, int64_t from, int64_t to);
void canvas_reset_swaps(Canvas *canvas);

// The cells that drawing may change.
static inline Rect canvas_window(const Canvas *canvas) {
  return rect_intersect(canvas->clip, grid_bounds(canvas->target));
}

// Wraps and swaps a colour for the screen. On another grid, a colour's low byte is the value.
static inline uint8_t canvas_value(const Canvas *canvas, int64_t color) {
  return canvas->target == canvas->screen ? canvas->swaps[color & 7] : (uint8_t)color;
}

// The cells of the window that the coordinates left <= x < right, top <= y < bottom fall on.
ALWAYS_INLINE Rect canvas_cells(const Canvas *canvas, int64_t left, int64_t top, int64_t right,
                                int64_t bottom) {
  Rect window = canvas_window(canvas);
  left = MAX(left - canvas->camera_x, window.left);
  top = MAX(top - canvas->camera_y, window.top);
  right = MIN(right - canvas->camera_x, window.right);
  bottom = MIN(bottom - canvas->camera_y, window.bottom);
  if (left >= right || top >= bottom) return (Rect){0};
  return (Rect){(int)left, (int)top, (int)right, (int)bottom};
}

// What `clear` and reading outside the target default to.
static inline uint8_t canvas_background(const Canvas *canvas) {
  return canvas->target == canvas->screen ? COLOR_COUNT - 1 : 0;
}

ALWAYS_INLINE uint8_t canvas_get_pixel(const Canvas *canvas, int64_t x, int64_t y) {
  const Grid *target = canvas->target;
  x -= canvas->camera_x;
  y -= canvas->camera_y;
  if (UNLIKELY(!grid_contains(target, x, y))) return canvas_background(canvas);
  return target->cells[y * target->width + x];
}

void canvas_set_pixel_slowly(Canvas *canvas, int64_t x, int64_t y, int64_t color);

ALWAYS_INLINE void canvas_set_pixel(Canvas *canvas, int64_t x, int64_t y, int64_t color) {
  if (LIKELY(canvas->direct && !canvas->screen->watches)) {
    uint64_t column = (uint64_t)(x - canvas->camera_x), row = (uint64_t)(y - canvas->camera_y);
    if (LIKELY((column | row) < SCREEN_SIZE))
      canvas->screen->cells[row * SCREEN_SIZE + column] = canvas->swaps[color & 7];
  } else {
    canvas_set_pixel_slowly(canvas, x, y, color);
  }
}

// Fills the window, whatever the camera, the swaps and the dither.
void canvas_clear(Canvas *canvas, int64_t color);

// Draws `cells`, which must be empty or lie inside canvas_window.
void canvas_fill(Canvas *canvas, Rect cells, uint8_t value);
