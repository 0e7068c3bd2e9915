// The target is covered in strips, LANE_COUNT pixels wide. Each row of a strip is sampled once, and
// then serves as the neighbour of the rows above and below it when edges are found.
#include "runtime/gfx/picture.h"

#include "runtime/base/turn.h"
#include "runtime/gfx/pen.h"
#include <stdlib.h>

enum { WORK_PER_STRIP = 30, WORK_PER_PICTURE = 40 };

// Strips are this short so that the next one finds its rows still in the cache.
enum { STRIP_HEIGHT = 128 };

#define FIXED_ONE 0x1p32

// Below this the largest grid is a fraction of a pixel. It bounds the fixed-point steps.
#define LEAST_SCALE 0x1p-16

// Sends a centre that lies exactly between two cells the same way, however the sums round.
#define TIE_BREAK 0x1p-20

// One of the picture's coordinates, as a function of the target's cell.
typedef struct Gradient {
  double at_anchor, per_column, per_row;
} Gradient;

typedef struct Mapping {
  double anchor_x, anchor_y; // in the target's cells
  Gradient u, v;
} Mapping;

// The same in fixed point, from the first pixel of a strip's current row.
typedef struct Walk {
  int64_t at, per_column, per_row;
} Walk;

typedef struct Sample {
  Lanes cells, solid;
} Sample;

typedef enum Sampling {
  SAMPLE_LOAD,    // a row of the strip is consecutive cells
  SAMPLE_ALIGNED, // it lies along one row or one column of cells
  SAMPLE_TURNED,
} Sampling;

typedef struct Strip {
  const uint8_t *cells;
  int width, height, count;
  int misses; // the price of a row's cache misses
  bool wrap;
  Lanes transparent, has_transparent;
  Walk u, v;
  // Unless turned: which line of cells a row shows, and each pixel's place in that line.
  Walk line;
  int line_count, line_stride;
  int offsets[LANE_COUNT];
  Lanes inside;
} Strip;

static Gradient gradient_of(double origin, double per_column, double per_row, bool flip, int size) {
  if (flip) return (Gradient){size - origin, -per_column, -per_row};
  return (Gradient){origin, per_column, per_row};
}

static Walk walk_from(const Mapping *mapping, Gradient gradient, int x, int y, int period) {
  double at = gradient.at_anchor + gradient.per_column * (x + 0.5 - mapping->anchor_x) +
              gradient.per_row * (y + 0.5 - mapping->anchor_y);
  // A strip cannot walk back to the picture from this far.
  if (!(fabs(at) < 0x1p30)) at = period && isfinite(at) ? fmod(at, period) : 0x1p30;
  int laps = period ? (int)at / period - (at < 0) : 0;
  at -= laps * period;
  return (Walk){(int64_t)((at + TIE_BREAK) * FIXED_ONE), (int64_t)(gradient.per_column * FIXED_ONE),
                (int64_t)(gradient.per_row * FIXED_ONE)};
}

ALWAYS_INLINE int cell_of(int64_t fixed) {
  return (int)(fixed >> 32);
}

ALWAYS_INLINE int wrapped(int cell, int period) {
  if ((unsigned)cell < (unsigned)period) return cell;
  cell %= period;
  return cell < 0 ? cell + period : cell;
}

ALWAYS_INLINE Sample sample_of(const Strip *strip, Lanes cells, Lanes inside) {
  return (Sample){cells, inside & ~((Lanes)(cells == strip->transparent) & strip->has_transparent)};
}

#define EACH_LANE(of)                                                                              \
  (Lanes) {                                                                                        \
    of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7), of(8), of(9), of(10), of(11), of(12),  \
        of(13), of(14), of(15)                                                                     \
  }

ALWAYS_INLINE Sample sample_turned(Strip *strip) {
  uint8_t cells[LANE_COUNT] = {0}, inside[LANE_COUNT] = {0};
  int64_t u = strip->u.at, v = strip->v.at;
  for (int i = 0; i < strip->count; i++, u += strip->u.per_column, v += strip->v.per_column) {
    int x = strip->wrap ? wrapped(cell_of(u), strip->width) : cell_of(u), y = cell_of(v);
    int mask = -(((unsigned)x < (unsigned)strip->width) & ((unsigned)y < (unsigned)strip->height));
    cells[i] = strip->cells[(y & mask) * strip->width + (x & mask)];
    inside[i] = (uint8_t)mask;
  }
  strip->u.at += strip->u.per_row;
  strip->v.at += strip->v.per_row;
  return sample_of(strip, lanes_load(cells), lanes_load(inside));
}

// Samples the current row and moves down. `above` is the last sample, unless this is the first.
ALWAYS_INLINE Sample sample_next(Strip *strip, Sampling sampling, const Sample *above) {
  if (sampling == SAMPLE_TURNED) return sample_turned(strip);
  int line = cell_of(strip->line.at);
  bool repeats = above && line == cell_of(strip->line.at - strip->line.per_row);
  strip->line.at += strip->line.per_row;
  if (sampling == SAMPLE_ALIGNED && repeats) return *above;
  if ((unsigned)line >= (unsigned)strip->line_count) return (Sample){0};
  const uint8_t *cells = strip->cells + (ptrdiff_t)line * strip->line_stride;
  if (sampling == SAMPLE_LOAD)
    return sample_of(strip, lanes_load(cells + strip->offsets[0]), strip->inside);
#define CELL(i) cells[strip->offsets[i]]
  return sample_of(strip, EACH_LANE(CELL), strip->inside);
}

// Picks the quickest way to sample a strip, and prepares for it.
static Sampling plan(Strip *strip) {
  bool upright = strip->u.per_row == 0 && strip->v.per_column == 0;
  bool sideways = strip->u.per_column == 0 && strip->v.per_row == 0 && !strip->wrap;
  if (!upright && !sideways) return SAMPLE_TURNED;

  Walk along = upright ? strip->u : strip->v;
  int length = upright ? strip->width : strip->height, stride = upright ? 1 : strip->width;
  strip->line = upright ? strip->v : strip->u;
  strip->line_count = upright ? strip->height : strip->width;
  strip->line_stride = upright ? strip->width : 1;

  int first = cell_of(along.at);
  if (upright && along.per_column == (int64_t)FIXED_ONE && first >= 0 && first < length &&
      (!strip->wrap || length >= LANE_COUNT)) {
    // The strip ends at the picture's edge, and the next one starts after any seam.
    strip->count = MIN(strip->count, length - first);
    strip->offsets[0] = first;
    strip->inside = lanes_first(strip->count);
    return SAMPLE_LOAD;
  }

  uint8_t inside[LANE_COUNT];
  for (int i = 0; i < LANE_COUNT; i++, along.at += along.per_column) {
    int cell = strip->wrap ? wrapped(cell_of(along.at), length) : cell_of(along.at);
    inside[i] = (unsigned)cell < (unsigned)length && i < strip->count ? 0xff : 0;
    strip->offsets[i] = inside[i] ? cell * stride : 0;
  }
  strip->inside = lanes_load(inside);
  return SAMPLE_ALIGNED;
}

// A value of the picture and what it is drawn as, in every lane.
typedef struct Plain {
  Lanes cells, values;
} Plain;

// Only the lanes in `wanted` are right. They often hold one value, which `*plain` then records.
ALWAYS_INLINE Lanes look_up(const uint8_t *table, Lanes cells, Lanes wanted, Plain *plain) {
  LaneHalves halves = (LaneHalves)(cells & wanted);
  uint64_t bits = halves[0] | halves[1];
  bits |= bits >> 32;
  bits |= bits >> 16;
  uint8_t only = (uint8_t)(bits | bits >> 8);
  if (!lanes_any((cells ^ only) & wanted)) {
    *plain = (Plain){lanes_of(only), lanes_of(table[only])};
    return plain->values;
  }
  uint8_t values[LANE_COUNT];
  lanes_store(values, cells);
#define LOOKED_UP(i) table[values[i]]
  return EACH_LANE(LOOKED_UP);
}

ALWAYS_INLINE Lanes with_edge(Lanes values, const uint8_t *table, Sample row, Sample neighbour) {
  Lanes edge = row.solid & ~neighbour.solid;
  if (!table || !lanes_any(edge)) return values;
  return lanes_select(edge, look_up(table, row.cells, edge, &(Plain){0}), values);
}

// The strip starts at the row above the part's top.
ALWAYS_INLINE void draw_strip(Pen pen, Strip strip, Sampling sampling, Look look, Rect part) {
  Lanes has_edges = lanes_of(look.lit || look.shaded ? 0xff : 0);
  Plain plain = {.values = lanes_of(look.body ? look.body[0] : 0)};
  Sample above = sample_next(&strip, sampling, NULL), row = sample_next(&strip, sampling, &above);
  for (int y = part.top; y < part.bottom; y++) {
    Sample below = sample_next(&strip, sampling, &row);
    Lanes edges = has_edges & ~(above.solid & below.solid);
    Lanes values = look.body ? plain.values : row.cells;
    // Most rows have no edge, and no value but that of the last plain row.
    if (look.body && lanes_any(row.solid & ((row.cells ^ plain.cells) | edges))) {
      values = look_up(look.body, row.cells, row.solid, &plain);
      values = with_edge(with_edge(values, look.shaded, row, below), look.lit, row, above);
    }
    pen_stamp(pen, part.left, y, row.solid, values);
    above = row;
    row = below;
  }
}

// A turned sprite is so small that 16 bits can place a pixel in it: 5 for the cell, 11 within it.
enum {
  SMALL_SIDE = 8,
  SMALL_CELLS = SMALL_SIDE * SMALL_SIDE,
  SHORT_BITS = 11,
  HALF = LANE_COUNT / 2
};
typedef uint16_t Shorts __attribute__((vector_size(LANE_COUNT)));

// With longer steps, a pixel could lie so far outside the picture that its 5 bits wrap into it.
static bool is_small(const Strip *strip, const Look *look) {
  const int64_t longest = INT64_C(4) << 32;
  return strip->width == SMALL_SIDE && strip->height == SMALL_SIDE && !strip->wrap && !look->body &&
         look->transparent != NO_TRANSPARENCY &&
         llabs(strip->u.per_column) + llabs(strip->u.per_row) <= longest;
}

ALWAYS_INLINE uint16_t shortened(int64_t fixed) {
  return (uint16_t)(fixed >> (32 - SHORT_BITS));
}

// How far a walk goes to each of eight columns, from `first` on.
ALWAYS_INLINE Shorts steps_across(int64_t step, int first) {
  int64_t at = first * step;
  return (Shorts){shortened(at),
                  shortened(at + step),
                  shortened(at + 2 * step),
                  shortened(at + 3 * step),
                  shortened(at + 4 * step),
                  shortened(at + 5 * step),
                  shortened(at + 6 * step),
                  shortened(at + 7 * step)};
}

// Each pixel's cell, or SMALL_CELLS outside. The sum of two shortened numbers may be 1 too low,
// which only matters if it is just below the next cell: those lanes are set in `doubts`.
ALWAYS_INLINE Shorts small_cells_at(Shorts u, Shorts v, Shorts *doubts) {
  const uint16_t fraction = (1 << SHORT_BITS) - 1;
  *doubts |= (Shorts)((u & fraction) == fraction) | (Shorts)((v & fraction) == fraction);
  Shorts outside = (Shorts)((u | v) >> (SHORT_BITS + 3) != 0);
  return (((v >> SHORT_BITS) * SMALL_SIDE + (u >> SHORT_BITS)) & ~outside) |
         (outside & SMALL_CELLS);
}

// The strip starts at the row above the part's top. Every row is sampled before any is stamped,
// since a vector cannot be loaded quickly from bytes that have just been stored.
static void draw_small_strip(Pen pen, const Strip *strip, Rect part) {
  uint8_t cells[SMALL_CELLS + 1], rows[STRIP_HEIGHT][LANE_COUNT];
  const int count = strip->count;
  memcpy(cells, strip->cells, SMALL_CELLS);
  cells[SMALL_CELLS] = strip->transparent[0];
  Walk u = strip->u, v = strip->v;
  const Shorts across_u[2] = {steps_across(u.per_column, 0), steps_across(u.per_column, HALF)};
  const Shorts across_v[2] = {steps_across(v.per_column, 0), steps_across(v.per_column, HALF)};

  for (int row = 0; row < part.bottom - part.top; row++) {
    uint16_t u_at = shortened(u.at += u.per_row), v_at = shortened(v.at += v.per_row);
    Shorts doubts = {0};
    // Volatile, or compilers move each lane through registers, which is twice as slow.
    volatile union {
      Shorts halves[2];
      uint16_t lanes[LANE_COUNT];
    } places = {{small_cells_at(across_u[0] + u_at, across_v[0] + v_at, &doubts),
                 small_cells_at(across_u[1] + u_at, across_v[1] + v_at, &doubts)}};
    volatile uint8_t *out = rows[row];
#pragma GCC unroll 16
    for (int i = 0; i < LANE_COUNT; i++) {
      if (i % 4 == 0 && i >= HALF && i >= count) break;
      out[i] = cells[places.lanes[i]];
    }
    if (LIKELY(!lanes_any((Lanes)doubts))) continue;

    for (int i = 0; i < count; i++) {
      unsigned x = (unsigned)cell_of(u.at + i * u.per_column),
               y = (unsigned)cell_of(v.at + i * v.per_column);
      out[i] = cells[(x | y) < SMALL_SIDE ? y * SMALL_SIDE + x : SMALL_CELLS];
    }
  }

  Lanes columns = lanes_first(count), transparent = strip->transparent;
  for (int y = part.top; y < part.bottom; y++) {
    Lanes values = lanes_load(rows[y - part.top]);
    pen_stamp(pen, part.left, y, columns & ~(Lanes)(values == transparent), values);
  }
}

// The first pixel whose centre is at or after `edge`.
static int64_t pixel_from(double edge) {
  const double limit = (double)COORDINATE_LIMIT;
  return (int64_t)ceil(edge > -limit ? MIN(edge - 0.5, limit) : -limit);
}

static Rect covered_cells(const Canvas *canvas, const Grid *grid, const Placement *at, Turn turn) {
  double cos = turn.cos * at->scale, sin = turn.sin * at->scale;
  double u = grid->width / 2.0 - at->origin_x, v = grid->height / 2.0 - at->origin_y;
  double x = at->x + (cos * u - sin * v), y = at->y + (sin * u + cos * v);
  // A centre on the far edge can be in the picture when it is flipped or turned.
  double margin = TIE_BREAK * 2 * at->scale;
  double half_width = (fabs(cos) * grid->width + fabs(sin) * grid->height) / 2 + margin;
  double half_height = (fabs(sin) * grid->width + fabs(cos) * grid->height) / 2 + margin;
  if (at->wrap && cos != 0) half_width = HUGE_VAL;
  if (at->wrap && sin != 0) half_height = HUGE_VAL;
  return canvas_cells(canvas, pixel_from(x - half_width), pixel_from(y - half_height),
                      pixel_from(x + half_width), pixel_from(y + half_height));
}

static bool is_drawable(const Placement *at) {
  return isfinite(at->x) && isfinite(at->y) && isfinite(at->origin_x) && isfinite(at->origin_y) &&
         isfinite(at->degrees) && isfinite(at->scale) && at->scale >= LEAST_SCALE;
}

// Returns how many columns it drew, which may be fewer than `part` has.
static int draw_part(Pen pen, const Mapping *mapping, Strip *strip, const Look *look, Rect part) {
  strip->count = part.right - part.left;
  strip->u = walk_from(mapping, mapping->u, part.left, part.top - 1, strip->wrap * strip->width);
  strip->v = walk_from(mapping, mapping->v, part.left, part.top - 1, 0);
  Sampling sampling = plan(strip);
  static const int ROW_PRICES[] = {[SAMPLE_LOAD] = 6, [SAMPLE_ALIGNED] = 10, [SAMPLE_TURNED] = 32};
  work_charge(WORK_PER_STRIP +
              (int64_t)(part.bottom - part.top + 2) * (ROW_PRICES[sampling] + strip->misses));
  if (sampling == SAMPLE_LOAD)
    draw_strip(pen, *strip, SAMPLE_LOAD, *look, part);
  else if (sampling == SAMPLE_ALIGNED)
    draw_strip(pen, *strip, SAMPLE_ALIGNED, *look, part);
  else if (is_small(strip, look))
    draw_small_strip(pen, strip, part);
  else
    draw_strip(pen, *strip, SAMPLE_TURNED, *look, part);
  return strip->count;
}

void gfx_picture(Canvas *canvas, const Grid *grid, const Placement *placement, const Look *look) {
  work_charge(WORK_PER_PICTURE);
  if (!is_drawable(placement)) return;
  Turn turn = turn_by(placement->degrees);
  Rect cells = covered_cells(canvas, grid, placement, turn);
  if (rect_is_empty(cells)) return;

  double cos = turn.cos / placement->scale, sin = turn.sin / placement->scale;
  Mapping mapping = {placement->x - (double)canvas->camera_x,
                     placement->y - (double)canvas->camera_y,
                     gradient_of(placement->origin_x, cos, sin, placement->flip_h, grid->width),
                     gradient_of(placement->origin_y, -sin, cos, placement->flip_v, grid->height)};
  Strip strip = {.cells = grid->cells,
                 .width = grid->width,
                 .height = grid->height,
                 .misses = row_price(grid) + row_price(canvas->target),
                 .wrap = placement->wrap,
                 .transparent = lanes_of((uint8_t)look->transparent),
                 .has_transparent = lanes_of(look->transparent == NO_TRANSPARENCY ? 0 : 0xff)};
  Pen pen = pen_down(canvas, cells);
  for (int top = cells.top; top < cells.bottom; top += STRIP_HEIGHT) {
    for (int left = cells.left; left < cells.right;) {
      Rect part = rect_intersect(cells, (Rect){left, top, left + LANE_COUNT, top + STRIP_HEIGHT});
      left += draw_part(pen, &mapping, &strip, look, part);
    }
  }
}

bool gfx_grid(Canvas *canvas, const Grid *grid, const Placement *placement, const Look *look) {
  if (grid != canvas->target) {
    gfx_picture(canvas, grid, placement, look);
    return true;
  }
  Grid *copy = grid_new(grid->arena, grid->width, grid->height);
  if (!copy) return false;
  memcpy(copy->cells, grid->cells, (size_t)grid->width * (size_t)grid->height);
  gfx_picture(canvas, copy, placement, look);
  grid_release(copy);
  return true;
}

void look_plain_table(const Canvas *canvas, uint8_t table[VALUE_COUNT]) {
#define PLAIN(i) canvas_value(canvas, i)
  Lanes values = EACH_LANE(PLAIN);
  uint8_t step = canvas->target == canvas->screen ? 0 : LANE_COUNT;
  for (int i = 0; i < VALUE_COUNT; i += LANE_COUNT, values += step) lanes_store(table + i, values);
}
