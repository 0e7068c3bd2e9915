// Keeping the bits up to date.
#include "runtime/physics/solid.h"

#include "runtime/base/work.h"

enum { PADDING = 8 };

static size_t storage_size(int stride, int height) {
  return (size_t)stride * (size_t)height + PADDING;
}

void solid_attach(Solid *solid, Grid *grid) {
  solid->grid = grid_retain(grid);
  grid_watch(grid, &solid->watch);
  solid->watch.written = grid_bounds(grid);
}

void solid_detach(Solid *solid) {
  if (!solid->grid) return;
  arena_free(solid->grid->arena, solid->bits, storage_size(solid->stride, solid->height));
  grid_unwatch(solid->grid, &solid->watch);
  grid_release(solid->grid);
  *solid = (Solid){0};
}

static bool resize(Solid *solid, int width, int height) {
  int stride = PADDING + (width + 7) / 8;
  uint8_t *bits = arena_alloc(solid->grid->arena, storage_size(stride, height));
  if (!bits) return false;
  arena_free(solid->grid->arena, solid->bits, storage_size(solid->stride, solid->height));
  solid->bits = bits;
  solid->width = width;
  solid->height = height;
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

static Rect update_row(Solid *solid, int y, int left, int right) {
  const uint8_t *cells = grid_row(solid->grid, y);
  uint8_t *bits = solid->bits + (ptrdiff_t)y * solid->stride + PADDING, empty = solid->empty;
  int width = solid->width;
  Rect changed = {right, y, 0, y + 1};
  for (int x = left & ~7; x < right; x += 8) {
    unsigned packed = pack_cells(cells + x, empty);
    if (x + 8 > width) packed &= (1U << (width - x)) - 1;
    if (packed == bits[x / 8]) continue;
    bits[x / 8] = (uint8_t)packed;
    changed.left = MIN(changed.left, x);
    changed.right = x + 8;
  }
  return changed;
}

bool solid_update(Solid *solid, Rect *changed) {
  const Grid *grid = solid->grid;
  if (!solid_is_stale(solid)) return true;
  if (solid->watch.reframed) solid->watch.written = grid_bounds(grid);
  int width = solid->period ? MIN(grid->width, solid->period) : grid->width;
  if (width != solid->width || grid->height != solid->height) {
    Rect both = {0, 0, MAX(width, solid->width), MAX(grid->height, solid->height)};
    if (!resize(solid, width, grid->height)) return false;
    *changed = rect_union(*changed, both);
    solid->watch.written = both;
  }
  Rect area = rect_intersect(solid->watch.written, (Rect){0, 0, width, grid->height});
  grid_watch_clear(&solid->watch);
  if (rect_is_empty(area)) return true;
  for (int y = area.top; y < area.bottom; y++)
    *changed = rect_union(*changed, update_row(solid, y, area.left, area.right));
  work_charge((int64_t)(area.bottom - area.top) * ((area.right - area.left) / 6 + 4));
  return true;
}

uint64_t solid_bits_at_seam(const Solid *solid, int x, int y) {
  x %= solid->period;
  if (x < 0) x += solid->period;
  uint64_t bits = 0;
  for (; x > -SOLID_WINDOW; x -= solid->period) bits |= solid_bits_unwrapped(solid, x, y);
  return bits;
}

bool solid_near(const Solid *solid, Vec from, Vec to, double margin) {
  double low_x = MIN(from.x, to.x) - margin, high_x = MAX(from.x, to.x) + margin;
  double low_y = MIN(from.y, to.y) - margin, high_y = MAX(from.y, to.y) + margin;
  if (high_y < 0 || low_y >= solid->height) return false;
  if (!solid->period && (high_x < 0 || low_x >= solid->width)) return false;
  int top = (int)MAX(low_y, 0), bottom = (int)MIN(high_y, solid->height - 1);
  int left = solid->period ? solid_floor(low_x) : (int)MAX(low_x, 0);
  int right = solid->period ? solid_floor(MIN(high_x, low_x + solid->period))
                            : (int)MIN(high_x, solid->width - 1);
  for (int x = left; x <= right; x += SOLID_WINDOW) {
    int count = MIN(right - x + 1, SOLID_WINDOW);
    uint64_t bits = 0;
    for (int y = top; y <= bottom; y++) bits |= solid_bits(solid, x, y, count);
    work_charge(4 + bottom - top);
    if (bits << (64 - count)) return true;
  }
  return false;
}
