#include "runtime/grid/grid_edit.h"

#include "runtime/base/work.h"
#include <math.h>

enum {
  WORK_PER_FILLED_ROW = 4,
  COLUMNS_PER_MISS = 512,
  FILLED_CELLS_PER_WORK = 48,
  BLENDED_CELLS_PER_WORK = 2,
  WORK_PER_COPIED_ROW = 2,
  WORK_PER_ROLLED_ROW = 8
};

void grid_fill(Grid *grid, Rect area, uint8_t value) {
  if (rect_is_empty(area)) return;
  int width = area.right - area.left, rows = area.bottom - area.top;
  if (width == grid->width) {
    width *= rows;
    rows = 1;
  }
  for (int i = 0; i < rows; i++)
    memset(grid_row(grid, area.top + i) + area.left, value & grid->value_mask, (size_t)width);
  work_charge((int64_t)rows * (WORK_PER_FILLED_ROW + grid->width / COLUMNS_PER_MISS +
                               width / FILLED_CELLS_PER_WORK));
  grid_touch(grid, area);
}

int64_t grid_remap(Grid *grid, Rect area, const uint8_t table[256]) {
  if (rect_is_empty(area)) return 0;
  Blend blend = BLEND_WITH(BLEND_REPLACE);
  RowBuffer values;
  int width = area.right - area.left;
  for (int y = area.top; y < area.bottom; y++) {
    const uint8_t *cells = grid_row(grid, y) + area.left;
#pragma GCC unroll 8
    for (int i = 0; i < width; i++) values[i] = table[cells[i]];
    blend_row(&blend, grid, area.left, y, values, width);
  }
  work_charge(rect_area(area) / BLENDED_CELLS_PER_WORK);
  return blend_finish(&blend, grid);
}

int64_t grid_copy(Grid *grid, const Grid *source, Rect area, int64_t x, int64_t y, Blend blend) {
  int64_t top = MAX(y, 0), bottom = MIN(y + area.bottom - area.top, grid->height);
  if (rect_is_empty(area)) return 0;
  int width = area.right - area.left;
  RowBuffer aside;
  for (int64_t i = 0; i < bottom - top; i++) {
    // Within one grid, this order reads each row before writing it.
    int row = (int)(y > area.top ? bottom - 1 - i : top + i);
    const uint8_t *values = grid_row(source, (int)(area.top + row - y)) + area.left;
    if (source == grid && y == area.top) {
      values = memcpy(aside, values, (size_t)width);
      work_charge_bytes((size_t)width);
    }
    blend_row(&blend, grid, x, row, values, width);
  }
  work_charge(WORK_PER_COPIED_ROW * MAX(bottom - top, 0));
  return blend_finish(&blend, grid);
}

static void roll_row(uint8_t *to, const uint8_t *from, int width, int dx) {
  memcpy(to + dx, from, (size_t)(width - dx));
  memcpy(to, from + width - dx, (size_t)dx);
}

void grid_roll(Grid *grid, int64_t dx, int64_t dy) {
  int width = grid->width, height = grid->height;
  int right = wrap_column(dx, width), up = wrap_column(-dy, height);
  RowBuffer aside;
  // The rows move in cycles, each of which needs one row set aside.
  for (int start = 0, moved = 0; moved < height; start++, moved++) {
    memcpy(aside, grid_row(grid, start), (size_t)width);
    int y = start;
    for (int from; (from = wrap_column(y + up, height)) != start; y = from, moved++)
      roll_row(grid_row(grid, y), grid_row(grid, from), width, right);
    roll_row(grid_row(grid, y), aside, width, right);
  }
  work_charge((int64_t)height * (WORK_PER_ROLLED_ROW + width / LANE_COUNT));
  grid_touch(grid, grid_bounds(grid));
}

// The loops have fixed counts and no branches, so that compilers use vectors.
static void brush_strengths(uint8_t *strengths, float dx, float dy, Brush brush) {
  // Within these limits nothing below can overflow into NaN.
  float radius = (float)MIN(brush.radius, 1e15), amount = (float)fabs(brush.amount);
  float steepness = (float)(1 / CLAMP(brush.softness, 1e-3, 1e15));
  float depths[LANE_COUNT];
  for (int i = 0; i < LANE_COUNT; i++) {
    float across = dx + (float)i;
    float depth = (radius - sqrtf(across * across + dy * dy)) * steepness;
    depths[i] = depth > 0 ? depth : 0;
  }
  for (int i = 0; i < LANE_COUNT; i++) depths[i] = depths[i] < 1 ? depths[i] : 1;
  for (int i = 0; i < LANE_COUNT; i++)
    strengths[i] = (uint8_t)(int)(depths[i] * depths[i] * (3 - 2 * depths[i]) * amount + 0.5F);
}

int64_t grid_brush(Grid *grid, Brush brush) {
  Blend blend = BLEND_WITH(brush.amount < 0 ? BLEND_SUBTRACT : BLEND_ADD);
  blend.wrap = brush.wrap;
  if (brush.wrap) brush.x = fmod(brush.x, grid->width);
  // Wrapping, each column is brushed once, from the nearer side.
  double first = brush.wrap ? ceil(brush.x - grid->width / 2.0) : 0;
  double left = MAX(ceil(brush.x - brush.radius), first);
  double right = MIN(floor(brush.x + brush.radius) + 1, first + grid->width);
  double top = MAX(ceil(brush.y - brush.radius), 0);
  double bottom = MIN(floor(brush.y + brush.radius) + 1, grid->height);
  if (left >= right || top >= bottom) return 0;
  RowBuffer strengths;
  int count = (int)(right - left);
  for (int y = (int)top; y < (int)bottom; y++) {
    for (int at = 0; at < count; at += LANE_COUNT)
      brush_strengths(strengths + at, (float)(left + at - brush.x), (float)(y - brush.y), brush);
    blend_row(&blend, grid, (int)left, y, strengths, count);
    work_charge(LANE_COUNT + count);
  }
  return blend_finish(&blend, grid);
}
