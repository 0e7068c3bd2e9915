#include "runtime/gfx/pen.h"
#include "runtime/gfx/shapes.h"

enum { WORK_PER_ROW = 2, COLUMNS_PER_WORK = 8 };

void gfx_rect_stroke(Canvas *canvas, int64_t left, int64_t top, int64_t right, int64_t bottom,
                     uint8_t value) {
  Rect cells = canvas_cells(canvas, left, top, right, bottom);
  if (rect_is_empty(cells)) return;
  bool has_left = left - canvas->camera_x == cells.left;
  bool has_top = top - canvas->camera_y == cells.top;
  bool has_right = right - canvas->camera_x == cells.right;
  bool has_bottom = bottom - canvas->camera_y == cells.bottom;
  work_charge((cells.right - cells.left) / COLUMNS_PER_WORK +
              (WORK_PER_ROW + row_price(canvas->target)) * (cells.bottom - cells.top));

  Pen pen = pen_down(canvas, cells);
  if (has_top) pen_span(pen, cells.left, cells.right, cells.top, lanes_of(value));
  if (has_bottom) pen_span(pen, cells.left, cells.right, cells.bottom - 1, lanes_of(value));
  if (!has_left && !has_right) return;

  // With one side out of sight, the other is drawn twice.
  int first = has_left ? cells.left : cells.right - 1;
  int second = has_right ? cells.right - 1 : cells.left;
  bool solid = canvas->dither == DITHER_SOLID;
  for (int y = cells.top; y < cells.bottom; y++) {
    if (solid) {
      *pen_at(pen, first, y) = *pen_at(pen, second, y) = value;
    } else {
      pen_plot(pen, first, y, value);
      pen_plot(pen, second, y, value);
    }
  }
}
