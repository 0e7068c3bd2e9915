// Fills the solid region a row of pixels at a time, switching between solid and empty at each piece
// of outline that the row crosses. Neighbouring squares work out their shared crossing from the
// same two samples, so there are no seams. The grid is drawn in strips of one word of samples.
#include "runtime/marching/marching.h"

#include "runtime/base/work.h"
#include <math.h>

enum {
  WORK_PER_COPY = 10,
  WORK_PER_BAND = 20,
  WORK_PER_MIXED_SQUARE = 12,
  WORK_PER_ROW = 8,
  WORK_PER_EDGE = 4,
  WORK_PER_STRIP = 20
};

enum { STRIP_SQUARES = WORD_CELLS - 1 };

typedef struct Samples {
  uint8_t values[WORD_CELLS];
  uint64_t solid;
} Samples;

// A piece of outline. x is in squares from the strip's left; y runs from 0 to 1 down the square.
typedef struct Edge {
  double top, bottom, x, slope;
} Edge;

// The squares between two rows of samples.
typedef struct Band {
  Edge edges[2 * STRIP_SQUARES];
  int edge_count;
  double left_crossing; // the strip's left side is `solid_above` before this y, then `solid_below`
  bool solid_above, solid_below;
} Band;

typedef struct Strip {
  const Grid *grid;
  const March *march;
  int column;      // of its first sample
  int left, right; // its pixels
  Rect pending;    // not yet drawn, in case the next row continues it
} Strip;

// The first pixel at or after a place among the samples, held within the window. The whole part of
// the position is added last, so that moving the camera cannot change the rounding.
static int pixel_at(const March *march, double column) {
  double whole = floor(march->x);
  double pixel = ceil(march->x - whole + column * march->cell_size) + whole;
  return (int)CLAMP(pixel, march->window.left, march->window.right);
}

static void read_samples(const Strip *strip, int y, Samples *samples) {
  const Grid *grid = strip->grid;
  memset(samples, 0, sizeof *samples);
  if (y < 0 || y >= grid->height) return;
  bool wrap = strip->march->wrap;
  int x = wrap ? wrap_column(strip->column, grid->width) : MAX(strip->column, 0);
  for (int at = wrap ? 0 : x - strip->column; at < WORD_CELLS; x = 0) {
    int count = MIN(WORD_CELLS - at, grid->width - x);
    memcpy(samples->values + at, grid_row(grid, y) + x, (size_t)count);
    work_charge(WORK_PER_COPY);
    at = wrap ? at + count : WORD_CELLS;
  }
  samples->solid = cell_bits(samples->values, WORD_CELLS, range_above(strip->march->level));
}

static double crossing(double level, int from, int to) {
  return (level - from) / (to - from);
}

typedef struct Spot {
  double x, y;
} Spot;

static void add_edge(Band *band, Spot a, Spot b) {
  if (a.y == b.y) return;
  Spot upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
  double slope = (lower.x - upper.x) / (lower.y - upper.y);
  band->edges[band->edge_count++] = (Edge){upper.y, lower.y, upper.x, slope};
}

static void add_square(Band *band, int x, const Samples *upper, const Samples *lower,
                       double level) {
  const uint8_t *top = upper->values + x, *bottom = lower->values + x;
  bool top_left = top[0] > level, top_right = top[1] > level;
  bool bottom_left = bottom[0] > level, bottom_right = bottom[1] > level;
  Spot spots[4];
  int count = 0;
  if (top_left != bottom_left) spots[count++] = (Spot){x, crossing(level, top[0], bottom[0])};
  if (top_left != top_right) spots[count++] = (Spot){x + crossing(level, top[0], top[1]), 0};
  if (bottom_left != bottom_right)
    spots[count++] = (Spot){x + crossing(level, bottom[0], bottom[1]), 1};
  if (top_right != bottom_right) spots[count++] = (Spot){x + 1, crossing(level, top[1], bottom[1])};
  if (count == 2) add_edge(band, spots[0], spots[1]);
  if (count < 4) return;
  // A saddle: its outline cuts off the two empty corners, the left one first.
  add_edge(band, spots[0], spots[top_left ? 2 : 1]);
  add_edge(band, spots[3], spots[top_left ? 1 : 2]);
}

static void make_band(Band *band, const Samples *upper, const Samples *lower, double level) {
  band->edge_count = 0;
  band->solid_above = upper->solid & 1;
  band->solid_below = lower->solid & 1;
  band->left_crossing = band->solid_above == band->solid_below
                            ? 1
                            : crossing(level, upper->values[0], lower->values[0]);
  uint64_t any = upper->solid | lower->solid, all = upper->solid & lower->solid;
  uint64_t mixed = (any | any >> 1) & ~(all & all >> 1) & bits_first(STRIP_SQUARES);
  work_charge(WORK_PER_BAND + WORK_PER_MIXED_SQUARE * bits_count(mixed));
  for (; mixed; mixed &= mixed - 1) add_square(band, bits_lowest(mixed), upper, lower, level);
}

static void flush(Strip *strip) {
  if (!rect_is_empty(strip->pending)) strip->march->fill(strip->march->context, strip->pending);
}

static void add_span(Strip *strip, int left, int right, int y) {
  if (left >= right) return;
  Rect *pending = &strip->pending;
  if (pending->bottom == y && pending->left == left && pending->right == right) {
    pending->bottom++;
    return;
  }
  flush(strip);
  *pending = (Rect){left, y, right, y + 1};
}

static void draw_row(Strip *strip, const Band *band, double down, int y) {
  bool solid = down < band->left_crossing ? band->solid_above : band->solid_below;
  int left = strip->left;
  for (const Edge *edge = band->edges; edge < band->edges + band->edge_count; edge++) {
    if (down < edge->top || down >= edge->bottom) continue;
    int x = pixel_at(strip->march, strip->column + (edge->x + (down - edge->top) * edge->slope));
    x = CLAMP(x, left, strip->right);
    if (solid) add_span(strip, left, x, y);
    solid = !solid;
    left = x;
  }
  if (solid) add_span(strip, left, strip->right, y);
  work_charge(WORK_PER_ROW + WORK_PER_EDGE * band->edge_count);
}

static void draw_strip(Strip *strip, int top, int bottom) {
  const March *march = strip->march;
  // A sample exactly at the level is empty, so the outline must pass just short of it.
  double level = MAX(march->level, floor(march->level) + 1e-6), whole = floor(march->y);
  Samples samples[2];
  Band band;
  for (int y = top, band_row = INT32_MIN; y < bottom; y++) {
    double place = (y - whole - (march->y - whole)) / march->cell_size;
    int row = (int)floor(place);
    if (y == top || row != band_row) {
      if (y == top || row != band_row + 1) read_samples(strip, row, &samples[row & 1]);
      read_samples(strip, row + 1, &samples[~row & 1]);
      make_band(&band, &samples[row & 1], &samples[~row & 1], level);
      band_row = row;
    }
    draw_row(strip, &band, MIN(place - row, 1 - 0x1p-53), y);
  }
  flush(strip);
}

void grid_march(const Grid *grid, March march) {
  double size = march.cell_size;
  if (march.wrap) march.x = fmod(march.x, grid->width * size);
  double top = MAX(ceil(march.y - size), march.window.top);
  double bottom = MIN(ceil(march.y + grid->height * size), march.window.bottom);
  // One square more on each side than the window needs, against rounding.
  double first = floor((march.window.left - march.x) / size) - 1;
  double end = ceil((march.window.right - march.x) / size) + 1;
  if (!march.wrap) {
    first = MAX(first, -1);
    end = MIN(end, grid->width);
  }
  if (top >= bottom || first >= end) return;
  for (int column = (int)first; column < (int)end && !work_exhausted(); column += STRIP_SQUARES) {
    Strip strip = {grid, &march, column, pixel_at(&march, column),
                   pixel_at(&march, column + STRIP_SQUARES)};
    if (strip.left < strip.right) draw_strip(&strip, (int)top, (int)bottom);
    work_charge(WORK_PER_STRIP);
  }
}
