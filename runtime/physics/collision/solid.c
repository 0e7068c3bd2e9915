// Keeping the bits up to date.
#include "runtime/physics/collision/solid.h"

#include "runtime/base/work.h"

enum { PADDING = 8 };
enum { WORK_PER_ROW = 4, CELLS_PER_WORK = 6, LISTED_CELLS_PER_WORK = 1 };

static size_t storage_size(int stride, int height) {
  return (size_t)stride * (size_t)height + PADDING;
}

void solid_free(Solid *solid) {
  if (solid->bits)
    arena_free(solid->grid->arena, solid->bits, storage_size(solid->stride, solid->height));
  *solid = (Solid){0};
}

bool solid_resize(Solid *solid) {
  const Grid *grid = solid->grid;
  int width = solid->period ? MIN(grid->width, solid->period) : grid->width;
  int stride = PADDING + (width + 7) / 8;
  uint8_t *bits = arena_alloc(grid->arena, storage_size(stride, grid->height));
  if (!bits) return false;

  arena_free(grid->arena, solid->bits, storage_size(solid->stride, solid->height));
  solid->bits = bits;
  solid->width = width;
  solid->height = grid->height;
  solid->stride = stride;
  return true;
}

// One bit for each of eight cells that differs from `empty`.
static unsigned pack_cells(const uint8_t *cells, uint8_t empty) {
  const uint64_t ones = UINT64_C(0x0101010101010101), low = ones * 0x7f;
  uint64_t word;
  memcpy(&word, cells, sizeof word);
  word ^= ones * empty;
  uint64_t high = (((word & low) + low) | word) & ~low;
  return (unsigned)(high * UINT64_C(0x0002040810204081) >> 56);
}

static unsigned pack_kinds(const uint8_t *cells, const uint8_t *kinds, uint8_t kind) {
  // Most cells are like their neighbours.
  if (memcmp(cells, cells + 1, 4) == 0 && memcmp(cells, cells + 4, 4) == 0)
    return kinds[cells[0]] == kind ? 0xff : 0;

  unsigned packed = 0;
  for (int i = 0; i < 8; i++) packed |= (unsigned)(kinds[cells[i]] == kind) << i;
  return packed;
}

static Rect update_row(Solid *solid, int y, int left, int right) {
  const uint8_t *cells = grid_row(solid->grid, y);
  uint8_t *bits = solid->bits + (ptrdiff_t)y * solid->stride + PADDING, empty = solid->empty;
  int width = solid->width;
  Rect changed = {right, y, 0, y + 1};
  for (int x = left & ~7; x < right; x += 8) {
    unsigned packed = solid->kinds ? pack_kinds(cells + x, solid->kinds, solid->kind)
                                   : pack_cells(cells + x, empty);
    if (x + 8 > width) packed &= (1U << (width - x)) - 1;
    if (packed == bits[x / 8]) continue;

    unsigned differing = packed ^ bits[x / 8];
    bits[x / 8] = (uint8_t)packed;
    changed.left = MIN(changed.left, x + __builtin_ctz(differing));
    changed.right = x + 32 - __builtin_clz(differing);
  }
  return changed;
}

Rect solid_read(Solid *solid, Rect area) {
  Rect changed = {0};
  area = rect_intersect(area, (Rect){0, 0, solid->width, solid->height});
  if (rect_is_empty(area)) return changed;

  for (int y = area.top; y < area.bottom; y++)
    changed = rect_union(changed, update_row(solid, y, area.left, area.right));
  int per_row = (area.right - area.left) / (solid->kinds ? LISTED_CELLS_PER_WORK : CELLS_PER_WORK);
  work_charge((int64_t)(area.bottom - area.top) * (per_row + WORK_PER_ROW));
  return changed;
}

uint64_t solid_bits_at_seam(const Solid *solid, int x, int y) {
  x %= solid->period;
  if (x < 0) x += solid->period;
  uint64_t bits = 0;
  for (; x > -SOLID_WINDOW; x -= solid->period) bits |= solid_bits_unwrapped(solid, x, y);
  return bits;
}

// The cells within `margin` of the box with these corners, as far as any of them can be solid.
ALWAYS_INLINE Rect window_of(const Solid *solid, Vec from, Vec to, double margin) {
  double low_x = MIN(from.x, to.x) - margin, high_x = MAX(from.x, to.x) + margin;
  double low_y = MIN(from.y, to.y) - margin, high_y = MAX(from.y, to.y) + margin;
  if (high_y < 0 || low_y >= solid->height) return (Rect){0};
  if (!solid->period && (high_x < 0 || low_x >= solid->width)) return (Rect){0};

  int top = (int)MAX(low_y, 0), bottom = (int)MIN(high_y, solid->height - 1);
  int left = solid->period ? solid_floor(low_x) : (int)MAX(low_x, 0);
  int right = solid->period ? solid_floor(MIN(high_x, low_x + 2 * solid->period))
                            : (int)MIN(high_x, solid->width - 1);
  return (Rect){left, top, right + 1, bottom + 1};
}

bool solid_near(const Solid *solid, Vec from, Vec to, double margin) {
  Rect window = window_of(solid, from, to, margin);
  for (int x = window.left; x < window.right; x += SOLID_WINDOW) {
    int count = MIN(window.right - x, SOLID_WINDOW);
    uint64_t bits = 0;
    for (int y = window.top; y < window.bottom; y++) bits |= solid_bits(solid, x, y, count);
    work_charge(WORK_PER_ROW + window.bottom - window.top);
    if (bits << (64 - count)) return true;
  }
  return false;
}

Rect solid_bounds_in(const Solid *solid, Vec from, Vec to, double margin) {
  Rect window = window_of(solid, from, to, margin), bounds = {0};
  for (int x = window.left; x < window.right; x += SOLID_WINDOW) {
    int count = MIN(window.right - x, SOLID_WINDOW), top = window.bottom, bottom = 0;
    uint64_t inside = (UINT64_C(1) << count) - 1, columns = 0;
    for (int y = window.top; y < window.bottom; y++) {
      uint64_t bits = solid_bits(solid, x, y, count) & inside;
      if (!bits) continue;
      columns |= bits;
      top = MIN(top, y);
      bottom = y + 1;
    }

    work_charge(WORK_PER_ROW + window.bottom - window.top);
    if (!columns) continue;
    Rect part = {x + __builtin_ctzll(columns), top, x + 64 - __builtin_clzll(columns), bottom};
    bounds = rect_union(bounds, part);
  }
  return bounds;
}

bool solid_holds(const Solid *solid, Vec point) {
  Rect cell = window_of(solid, point, point, 0);
  return !rect_is_empty(cell) && solid_at(solid, cell.left, cell.top);
}
