// The grid of bytes that serves as canvas, terrain, density field and organism.
#pragma once

#include "runtime/base/arena.h"

enum {
  GRID_MAX_SIDE = 4096,
  // This many bytes before the first cell and after the last may be read, and written back
  // unchanged, so that vector code needs no special case at the ends.
  GRID_SLACK = 64,
};

// The cells with left <= x < right and top <= y < bottom. All zeros is empty.
typedef struct Rect {
  int left, top, right, bottom;
} Rect;

static inline bool rect_is_empty(Rect rect) {
  return rect.left >= rect.right || rect.top >= rect.bottom;
}

static inline Rect rect_intersect(Rect a, Rect b) {
  return (Rect){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                MIN(a.bottom, b.bottom)};
}

static inline Rect rect_union(Rect a, Rect b) {
  if (rect_is_empty(a)) return b;
  if (rect_is_empty(b)) return a;
  return (Rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                MAX(a.bottom, b.bottom)};
}

static inline int rect_area(Rect rect) {
  return rect_is_empty(rect) ? 0 : (rect.right - rect.left) * (rect.bottom - rect.top);
}

static inline Rect rect_moved(Rect rect, int dx, int dy) {
  return (Rect){rect.left + dx, rect.top + dy, rect.right + dx, rect.bottom + dy};
}

// Some of the values that a cell can hold.
typedef struct ValueSet {
  bool has[256];
} ValueSet;

typedef struct Grid {
  uint8_t *cells; // row after row, without gaps
  int width, height;
  uint8_t value_mask; // every write is ANDed with this: 7 for the screen, otherwise 255
  int references;
  struct GridWatch *watches; // see watch.h
  Arena *arena;
} Grid;

// Sides are 1 to GRID_MAX_SIDE. The grid starts empty, with one reference. NULL if out of memory.
Grid *grid_new(Arena *arena, int width, int height);

// Whatever keeps a pointer to a grid holds a reference, so that owners can be freed in any order.
Grid *grid_retain(Grid *grid);
void grid_release(Grid *grid);

// Gives the grid a new size and moves the cell at x, y to x + dx, y + dy. New cells are empty, and
// those that no longer fit are dropped. False if out of memory, with nothing changed; it cannot
// fail when the size stays the same. `dx` and `dy` are within ±2^30.
bool grid_reframe(Grid *grid, int width, int height, int dx, int dy);

// `writer` is a watch that is not to be told, or NULL.
void grid_tell_watches(Grid *grid, Rect written, const struct GridWatch *writer);

// Every writer calls this with a rectangle inside the grid that covers its writes.
static inline void grid_touch(Grid *grid, Rect written) {
  if (UNLIKELY(grid->watches)) grid_tell_watches(grid, written, NULL);
}

static inline Rect grid_bounds(const Grid *grid) {
  return (Rect){0, 0, grid->width, grid->height};
}

static inline bool grid_contains(const Grid *grid, int64_t x, int64_t y) {
  return (uint64_t)x < (uint64_t)grid->width && (uint64_t)y < (uint64_t)grid->height;
}

static inline uint8_t *grid_row(const Grid *grid, int y) {
  return grid->cells + (ptrdiff_t)y * grid->width;
}

static inline uint8_t grid_get(const Grid *grid, int64_t x, int64_t y) {
  return grid_contains(grid, x, y) ? grid_row(grid, (int)y)[x] : 0;
}

static inline void grid_set(Grid *grid, int64_t x, int64_t y, uint8_t value) {
  if (!grid_contains(grid, x, y)) return;
  grid_row(grid, (int)y)[x] = value & grid->value_mask;
  grid_touch(grid, (Rect){(int)x, (int)y, (int)x + 1, (int)y + 1});
}
