#include "runtime/gfx/pen.h"
#include "runtime/gfx/shapes.h"
#include "runtime/gfx/turn.h"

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
  work_charge(2 * (int64_t)polygon.count);
  return bounds;
}

Vertex polygon_centre(Polygon polygon) {
  Bounds bounds = bounds_of(polygon);
  return (Vertex){bounds.left / 2 + bounds.right / 2, bounds.top / 2 + bounds.bottom / 2};
}

void polygon_turn(Polygon polygon, double degrees, Vertex centre) {
  Turn turn = turn_of(degrees);
  for (size_t i = 0; i < polygon.count; i++) {
    Vertex *vertex = &polygon.vertices[i];
    double x = vertex->x - centre.x, y = vertex->y - centre.y;
    vertex->x = turn.cos * x - turn.sin * y + centre.x;
    vertex->y = turn.sin * x + turn.cos * y + centre.y;
  }
  work_charge(30 + 2 * (int64_t)polygon.count);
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

// Filling. Each edge toggles one bit in each row that it crosses, and the bits left in a row pair
// up into spans. That needs no sorting, and no memory that depends on the number of edges.

enum { BAND_WORDS = 8192 };

// All zeros between calls. A polygon too large for it is filled in several bands of rows.
static uint64_t crossings[BAND_WORDS];

typedef struct Band {
  int64_t left, top, right, bottom; // coordinates
  int row_words;
} Band;

// The first whole number at or after `value`, held from `low` to `high`.
ALWAYS_INLINE int64_t ceiling_within(double value, int64_t low, int64_t high) {
  value = value > (double)low ? value : (double)low;
  value = value < (double)high ? value : (double)high;
  int64_t whole = (int64_t)value;
  whole += (double)whole < value;
  return CLAMP(whole, low, high);
}

static void cross_rows(Band band, Vertex a, Vertex b) {
  // Always downwards, so that two polygons agree about an edge that they share.
  Vertex from = a.y < b.y ? a : b, to = a.y < b.y ? b : a;
  int64_t top = ceiling_within(from.y, band.top, band.bottom);
  int64_t bottom = ceiling_within(to.y, band.top, band.bottom);
  // Scaled by a power of two, which changes no digits, so that the product below cannot overflow.
  double shrink = MAX(fabs(from.y), fabs(to.y)) > 1 ? 0x1p-600 : 0.25;
  double half_width = to.x / 2 - from.x / 2, half_height = (to.y / 2 - from.y / 2) * shrink;
  uint64_t *row = crossings + (top - band.top) * band.row_words;
  for (int64_t y = top; y < bottom; y++, row += band.row_words) {
    double x = from.x + ((double)y - from.y) * shrink * half_width / half_height;
    uint64_t bit = (uint64_t)(ceiling_within(x, band.left, band.right) - band.left);
    row[bit / 64] ^= UINT64_C(1) << bit % 64;
  }
  work_charge(8 + 3 * (bottom - top));
}

static void fill_between_crossings(Pen pen, Rect cells, int row_words, Lanes ink) {
  uint64_t *word = crossings;
  for (int y = cells.top; y < cells.bottom; y++) {
    int start = -1;
    for (int base = cells.left; base < cells.left + row_words * 64; base += 64) {
      for (uint64_t bits = *word; bits; bits &= bits - 1) {
        int x = base + __builtin_ctzll(bits);
        if (start >= 0) pen_span(pen, start, x, y, ink);
        start = start < 0 ? x : -1;
      }
      *word++ = 0;
    }
  }
}

void gfx_polygon_fill(Canvas *canvas, Polygon polygon, uint8_t value) {
  Bounds bounds = bounds_of(polygon);
  if (!bounds.finite) return;
  const int64_t limit = COORDINATE_LIMIT;
  Rect cells = canvas_cells(
      canvas, ceiling_within(bounds.left, -limit, limit), ceiling_within(bounds.top, -limit, limit),
      ceiling_within(bounds.right, -limit, limit), ceiling_within(bounds.bottom, -limit, limit));
  if (rect_is_empty(cells)) return;
  pen_charge(cells, 2);

  Pen pen = pen_down(canvas, cells);
  int row_words = (cells.right - cells.left) / 64 + 1, band_rows = BAND_WORDS / row_words;
  for (int top = cells.top; top < cells.bottom; top += band_rows) {
    Rect part = {cells.left, top, cells.right, MIN(top + band_rows, cells.bottom)};
    Band band = {part.left + canvas->camera_x, part.top + canvas->camera_y,
                 part.right + canvas->camera_x, part.bottom + canvas->camera_y, row_words};
    for (size_t i = 0, first = 0; i < polygon.count && !work_exhausted(); i++)
      cross_rows(band, polygon.vertices[i], edge_end(polygon, i, &first));
    fill_between_crossings(pen, part, row_words, lanes_of(value));
  }
}
