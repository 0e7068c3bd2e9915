// Each cell of the target looks up the point of the source that lands on its centre, so a turned
// grid has no holes.
#include "runtime/grid/grid_edit.h"

#include "runtime/base/turn.h"
#include "runtime/base/work.h"
#include <math.h>
#include <stdlib.h>

enum { COLUMNS_PER_MISS = 1024, WORK_PER_SMOOTH_CELL = 4 };

// Places in the source are fixed point.
enum { FRACTION_BITS = 32 };
#define ONE_CELL 0x1p32

typedef struct Walk {
  int64_t u, v, step_u, step_v;
} Walk;

static void sample_nearest(uint8_t *values, int count, const Grid *source, Walk walk,
                           uint8_t outside) {
  Grid grid = *source;
  for (int i = 0; i < count; i++, walk.u += walk.step_u, walk.v += walk.step_v) {
    int64_t x = walk.u >> FRACTION_BITS, y = walk.v >> FRACTION_BITS;
    values[i] = grid_contains(&grid, x, y) ? grid_row(&grid, (int)y)[x] : outside;
  }
  // In a wide source, each move to another row misses the cache.
  int64_t rows = MIN(count, llabs(walk.step_v) * count >> FRACTION_BITS);
  work_charge(count + rows * (grid.width / COLUMNS_PER_MISS));
}

static int cell_or(const Grid *grid, int64_t x, int64_t y, uint8_t outside) {
  return grid_contains(grid, x, y) ? grid_row(grid, (int)y)[x] : outside;
}

static void sample_smooth(uint8_t *values, int count, const Grid *source, Walk walk,
                          uint8_t outside) {
  Grid grid = *source;
  walk.u -= (int64_t)(ONE_CELL / 2);
  walk.v -= (int64_t)(ONE_CELL / 2);
  for (int i = 0; i < count; i++, walk.u += walk.step_u, walk.v += walk.step_v) {
    int64_t x = walk.u >> FRACTION_BITS, y = walk.v >> FRACTION_BITS;
    int across = (int)(walk.u >> (FRACTION_BITS - 8) & 255);
    int down = (int)(walk.v >> (FRACTION_BITS - 8) & 255);
    int upper =
        cell_or(&grid, x, y, outside) * (256 - across) + cell_or(&grid, x + 1, y, outside) * across;
    int lower = cell_or(&grid, x, y + 1, outside) * (256 - across) +
                cell_or(&grid, x + 1, y + 1, outside) * across;
    values[i] = (uint8_t)((upper * (256 - down) + lower * down + (1 << 15)) >> 16);
  }
  work_charge((int64_t)WORK_PER_SMOOTH_CELL * count);
}

typedef struct Reach {
  double low, high;
} Reach;

// How far along one axis the source reaches, with the half cell that interpolation adds.
static Reach reach_of(const Grid *source, double origin, double per_column, double per_row) {
  double across = per_column * (source->width + 1), down = per_row * (source->height + 1);
  origin -= (per_column + per_row) / 2;
  return (Reach){floor(origin + MIN(across, 0) + MIN(down, 0)),
                 ceil(origin + MAX(across, 0) + MAX(down, 0))};
}

int64_t grid_stamp(Grid *grid, const Grid *source, Stamp stamp, Blend blend) {
  if (blend.wrap) stamp.x = fmod(stamp.x, grid->width);
  Turn turn = turn_by(stamp.degrees);
  double cosine = turn.cos, sine = turn.sin;
  Reach columns = reach_of(source, stamp.x, cosine * stamp.scale, -sine * stamp.scale);
  Reach rows = reach_of(source, stamp.y, sine * stamp.scale, cosine * stamp.scale);
  rows = (Reach){MAX(rows.low, 0), MIN(rows.high, grid->height)};
  if (!blend.wrap) columns = (Reach){MAX(columns.low, 0), MIN(columns.high, grid->width)};
  if (rows.low >= rows.high || columns.low >= columns.high) return 0;

  double step_u = cosine / stamp.scale * ONE_CELL, step_v = -sine / stamp.scale * ONE_CELL;
  RowBuffer values;
  for (int y = (int)rows.low; y < (int)rows.high && !work_exhausted(); y++) {
    for (int x = (int)columns.low; x < (int)columns.high; x += GRID_MAX_SIDE) {
      int count = MIN((int)columns.high - x, GRID_MAX_SIDE);
      double dx = x + 0.5 - stamp.x, dy = y + 0.5 - stamp.y;
      Walk walk = {(int64_t)(dx * step_u - dy * step_v), (int64_t)(dx * step_v + dy * step_u),
                   (int64_t)step_u, (int64_t)step_v};
      (stamp.smooth ? sample_smooth : sample_nearest)(values, count, source, walk,
                                                      (uint8_t)blend.transparent);
      blend_row(&blend, grid, x, y, values, count);
    }
  }
  return blend_finish(&blend, grid);
}
