#include "runtime/base/turn.h"
#include "runtime/gfx/pen.h"
#include "runtime/gfx/shapes.h"

#include <float.h>

enum { WORK_PER_VERTEX = 2, WORK_PER_TURN = 30, WORK_PER_EDGE = 8 };

typedef struct Bounds {
  double left, top, right, bottom;
  bool finite;
} Bounds;

static Bounds bounds_of(Polygon polygon) {
  Bounds bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL, polygon.count > 0};
  for (size_t i = 0; i < polygon.count; i++) {
    double x = polygon.vertices[i].x, y = polygon.vertices[i].y;
    bounds = (Bounds){MIN(bounds.left, x), MIN(bounds.top, y), MAX(bounds.right, x),
                      MAX(bounds.bottom, y), bounds.finite && isfinite(x) && isfinite(y)};
  }
  work_charge(WORK_PER_VERTEX * (int64_t)polygon.count);
  return bounds;
}

Vertex polygon_centre(Polygon polygon) {
  Bounds bounds = bounds_of(polygon);
  return (Vertex){bounds.left / 2 + bounds.right / 2, bounds.top / 2 + bounds.bottom / 2};
}

void polygon_turn(Polygon polygon, double degrees, Vertex centre) {
  Turn turn = turn_by(degrees);
  for (size_t i = 0; i < polygon.count; i++) {
    Vertex *vertex = &polygon.vertices[i];
    double x = vertex->x - centre.x, y = vertex->y - centre.y;
    vertex->x = turn.cos * x - turn.sin * y + centre.x;
    vertex->y = turn.sin * x + turn.cos * y + centre.y;
  }
  work_charge(WORK_PER_TURN + WORK_PER_VERTEX * (int64_t)polygon.count);
}

// The far end of the edge that leaves vertex `i`, when edges are taken in order. `*first` keeps
// track of where the outline began.
static Vertex edge_end(Polygon polygon, size_t i, size_t *first) {
  if (!polygon.vertices[i].ends_outline) return polygon.vertices[i + 1];
  Vertex end = polygon.vertices[*first];
  *first = i + 1;
  return end;
}

void gfx_polygon_stroke(Canvas *canvas, Polygon polygon, uint8_t value) {
  if (!bounds_of(polygon).finite) return;
  for (size_t i = 0, first = 0; i < polygon.count && !work_exhausted(); i++) {
    Vertex from = polygon.vertices[i], to = edge_end(polygon, i, &first);
    gfx_line_between(canvas, (Vertex){from.x + 0.5, from.y + 0.5}, (Vertex){to.x + 0.5, to.y + 0.5},
                     value);
  }
}

// Filling. Each edge toggles one bit in each row that it crosses, and a running parity along the
// row turns those bits into its mask. That needs no sorting, and no memory for edges.

enum { BAND_WORDS = 8192 };

// All zeros between calls. A polygon too large for it is filled in several bands of rows.
static uint64_t crossings[BAND_WORDS];

// Far more than a column of sums can round by. An edge through a pixel is then always left of it.
#define TIE_BREAK 0x1p-24

ALWAYS_INLINE double held(double value, double low, double high) {
  value = value > low ? value : low;
  return value < high ? value : high;
}

// The first cell at or after `value`, held from `low` to `high`.
ALWAYS_INLINE int cell_from(double value, int low, int high) {
  value = held(value, low, high);
  return (int)value + ((int)value < value);
}

// `a` and `b` are in cells.
ALWAYS_INLINE void cross_rows(Rect band, int row_words, Vertex a, Vertex b) {
  // Always downwards, so that two polygons agree about an edge that they share.
  Vertex from = a.y < b.y ? a : b, to = a.y < b.y ? b : a;
  int top = cell_from(from.y, band.top, band.bottom);
  int bottom = cell_from(to.y, band.top, band.bottom);
  work_charge(WORK_PER_EDGE + bottom - top);
  if (top == bottom) return;

  // Halves, so that no difference overflows.
  double slope = held((to.x / 2 - from.x / 2) / (to.y / 2 - from.y / 2), -DBL_MAX, DBL_MAX);
  double half_way = (top - from.y) / 2 * slope;
  // Adding nearly 1 makes truncation round up.
  double x = from.x + half_way + half_way + (1 - TIE_BREAK);
  uint64_t *row = crossings + (ptrdiff_t)(top - band.top) * row_words;
  for (int y = top; y < bottom; y++, row += row_words) {
    unsigned bit = (unsigned)((int)held(x, band.left, band.right) - band.left);
    row[row_words == 1 ? 0 : bit / 64] ^= UINT64_C(1) << bit % 64;
    x += slope;
  }
}

ALWAYS_INLINE void cross_edges(Rect band, int row_words, Polygon polygon, double camera_x,
                               double camera_y) {
  for (size_t i = 0, first = 0; i < polygon.count; i++) {
    if (work_exhausted()) {
      memset(crossings, 0, sizeof crossings);
      return;
    }
    Vertex a = polygon.vertices[i], b = edge_end(polygon, i, &first);
    cross_rows(band, row_words, (Vertex){a.x - camera_x, a.y - camera_y},
               (Vertex){b.x - camera_x, b.y - camera_y});
  }
}

// Bit N becomes the parity of bits 0 to N.
ALWAYS_INLINE uint64_t running_parity(uint64_t bits) {
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

static void fill_between_crossings(Pen pen, Rect band, Lanes ink) {
  uint64_t *word = crossings;
  for (int y = band.top; y < band.bottom; y++) {
    uint64_t carried = 0;
    for (int left = band.left; left <= band.right; left += 64) {
      uint64_t inside = running_parity(*word) ^ carried;
      *word++ = 0;
      carried = -(inside >> 63);
      if (!inside) continue;
      for (int x = left; x < MIN(left + 64, band.right); x += LANE_COUNT, inside >>= LANE_COUNT)
        pen_stamp(pen, x, y, lanes_from_bits(inside), ink);
    }
  }
}

void gfx_polygon_fill(Canvas *canvas, Polygon polygon, uint8_t value) {
  Bounds bounds = bounds_of(polygon);
  double camera_x = (double)canvas->camera_x, camera_y = (double)canvas->camera_y;
  Rect window = canvas_window(canvas);
  if (!bounds.finite || rect_is_empty(window)) return;
  Rect cells = {cell_from(bounds.left - camera_x, window.left, window.right),
                cell_from(bounds.top - camera_y, window.top, window.bottom),
                cell_from(bounds.right - camera_x, window.left, window.right),
                cell_from(bounds.bottom - camera_y, window.top, window.bottom)};
  if (rect_is_empty(cells)) return;
  pen_charge(cells, 2);

  Pen pen = pen_down(canvas, cells);
  int row_words = (cells.right - cells.left) / 64 + 1, band_rows = BAND_WORDS / row_words;
  for (int top = cells.top; top < cells.bottom; top += band_rows) {
    Rect band = {cells.left, top, cells.right, MIN(top + band_rows, cells.bottom)};
    // A narrow polygon gets a loop of its own, in which no address waits for arithmetic.
    if (row_words == 1)
      cross_edges(band, 1, polygon, camera_x, camera_y);
    else
      cross_edges(band, row_words, polygon, camera_x, camera_y);
    fill_between_crossings(pen, band, lanes_of(value));
  }
}
