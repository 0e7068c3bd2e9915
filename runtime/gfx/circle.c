#include "runtime/gfx/pen.h"
#include "runtime/gfx/shapes.h"
#include "runtime/grid/disc.h"

#include <math.h>
#include <stdlib.h>

enum { WORK_PER_LARGE_ROW = 10, COLUMNS_PER_WORK = 4 };

enum { SMALL_RADIUS = 32, PROFILE_SIZE = 2 * SMALL_RADIUS + LANE_COUNT };

// As disc_reach, for the hollow of an outline.
static int64_t hollow_reach(int64_t radius, int64_t offset) {
  int64_t within_rim = disc_reach(radius, offset) - 1, next = disc_reach(radius, offset + 1);
  return MIN(within_rim, next);
}

// The reach of each column of each small circle, with the centre at SMALL_RADIUS.
static int8_t disc_profiles[SMALL_RADIUS + 1][PROFILE_SIZE];
static int8_t hollow_profiles[SMALL_RADIUS + 1][PROFILE_SIZE];

__attribute__((constructor)) static void measure_small_circles(void) {
  for (int radius = 1; radius <= SMALL_RADIUS; radius++) {
    for (int x = 1 - radius; x < radius; x++) {
      disc_profiles[radius][SMALL_RADIUS + x] = (int8_t)disc_reach(radius, abs(x));
      hollow_profiles[radius][SMALL_RADIUS + x] = (int8_t)hollow_reach(radius, abs(x));
    }
  }
}

// Strips of columns, whose masks come from comparing the row with the columns' reaches. No branch
// depends on the shape of the rim.
ALWAYS_INLINE void draw_small(Pen pen, Rect cells, int x, int y, int radius, bool hollow,
                              Lanes ink) {
  SignedLanes first_row = (SignedLanes)lanes_of((uint8_t)(cells.top - y));
  for (int left = cells.left; left < cells.right; left += LANE_COUNT) {
    int column = SMALL_RADIUS + left - x;
    Lanes in_sight = lanes_first(cells.right - left);
    SignedLanes outer = (SignedLanes)(lanes_load(disc_profiles[radius] + column) & in_sight);
    SignedLanes inner = (SignedLanes)lanes_load(hollow_profiles[radius] + column);
    SignedLanes row = first_row;
    for (int top = cells.top; top < cells.bottom; top++, row += 1) {
      SignedLanes mask = (row < outer) & (row > -outer);
      if (hollow) mask &= ~((row < inner) & (row > -inner));
      pen_stamp(pen, left, top, (Lanes)mask, ink);
    }
  }
}

static void clipped_span(Pen pen, Rect cells, int64_t left, int64_t right, int y, Lanes ink) {
  pen_span(pen, (int)CLAMP(left, cells.left, cells.right),
           (int)CLAMP(right, cells.left, cells.right), y, ink);
}

static void draw_large(Pen pen, Rect cells, int64_t x, int64_t y, int64_t radius, bool hollow,
                       Lanes ink) {
  work_charge(WORK_PER_LARGE_ROW * (int64_t)(cells.bottom - cells.top));
  for (int row = cells.top; row < cells.bottom; row++) {
    int64_t outer = disc_reach(radius, llabs(row - y));
    int64_t inner = hollow ? hollow_reach(radius, llabs(row - y)) : 0;
    if (inner > 0) {
      clipped_span(pen, cells, x - outer + 1, x - inner + 1, row, ink);
      clipped_span(pen, cells, x + inner, x + outer, row, ink);
    } else {
      clipped_span(pen, cells, x - outer + 1, x + outer, row, ink);
    }
  }
}

ALWAYS_INLINE void draw(Canvas *canvas, int64_t x, int64_t y, int64_t radius, bool hollow,
                        uint8_t value) {
  Rect cells = canvas_cells(canvas, x - radius + 1, y - radius + 1, x + radius, y + radius);
  if (rect_is_empty(cells)) return;
  x -= canvas->camera_x;
  y -= canvas->camera_y;
  if (hollow && radius > SMALL_RADIUS)
    work_charge((cells.right - cells.left) / COLUMNS_PER_WORK);
  else
    pen_charge(cells, 1);
  Pen pen = pen_down(canvas, cells);
  if (radius <= SMALL_RADIUS)
    draw_small(pen, cells, (int)x, (int)y, (int)radius, hollow, lanes_of(value));
  else
    draw_large(pen, cells, x, y, radius, hollow, lanes_of(value));
}

void gfx_circle_fill(Canvas *canvas, int64_t x, int64_t y, int64_t radius, uint8_t value) {
  draw(canvas, x, y, radius, false, value);
}

void gfx_circle_stroke(Canvas *canvas, int64_t x, int64_t y, int64_t radius, uint8_t value) {
  draw(canvas, x, y, radius, true, value);
}

void gfx_circle_fill_vast(Canvas *canvas, double x, double y, double radius, uint8_t value) {
  if (!isfinite(radius) || radius < 1 || canvas->camera_x == CAMERA_NOWHERE ||
      canvas->camera_y == CAMERA_NOWHERE)
    return;
  x = (x - (double)canvas->camera_x) / radius;
  y = (y - (double)canvas->camera_y) / radius;
  if (x * x + y * y < 1) canvas_fill(canvas, canvas_window(canvas), value);
}
