#include "runtime/grid/grid.h"

#include "runtime/base/work.h"
#include "runtime/grid/watch.h"
#include <string.h>

enum { WORK_PER_ROW_MOVED = 8 };

static size_t storage_size(int width, int height) {
  return (size_t)width * (size_t)height + (size_t)2 * GRID_SLACK;
}

Grid *grid_new(Arena *arena, int width, int height) {
  Grid *grid = arena_alloc(arena, sizeof *grid);
  if (!grid) return NULL;
  *grid =
      (Grid){.width = width, .height = height, .value_mask = 255, .references = 1, .arena = arena};
  uint8_t *storage = arena_alloc(arena, storage_size(width, height));
  if (!storage) {
    arena_free(arena, grid, sizeof *grid);
    return NULL;
  }
  arena->nominal_debt += (int64_t)width * height;
  grid->cells = storage + GRID_SLACK;
  return grid;
}

Grid *grid_retain(Grid *grid) {
  grid->references++;
  return grid;
}

void grid_release(Grid *grid) {
  if (!grid || --grid->references > 0) return;
  arena_free(grid->arena, grid->cells - GRID_SLACK, storage_size(grid->width, grid->height));
  arena_free(grid->arena, grid, sizeof *grid);
}

static bool any_filled(const uint8_t *cells, int count) {
  return count > 0 && (cells[0] || memcmp(cells, cells + 1, (size_t)count - 1) != 0);
}

static bool any_filled_outside(const Grid *grid, Rect kept) {
  for (int y = 0; y < grid->height; y++) {
    const uint8_t *row = grid_row(grid, y);
    if (y < kept.top || y >= kept.bottom) {
      if (any_filled(row, grid->width)) return true;
    } else if (any_filled(row, kept.left) ||
               any_filled(row + kept.right, grid->width - kept.right)) {
      return true;
    }
  }
  return false;
}

// `to` and `from` may share their cells, so rows go in the order that reads each before writing it.
static void move_cells(const Grid *to, const Grid *from, Rect kept, int dx, int dy) {
  for (int i = 0; i < to->height; i++) {
    int y = dy > 0 ? to->height - 1 - i : i;
    uint8_t *row = grid_row(to, y);
    if (y - dy < kept.top || y - dy >= kept.bottom) {
      memset(row, 0, (size_t)to->width);
      continue;
    }
    memmove(row + kept.left + dx, grid_row(from, y - dy) + kept.left,
            (size_t)(kept.right - kept.left));
    if (kept.left + dx > 0) memset(row, 0, (size_t)kept.left + (size_t)dx);
    if (kept.right + dx < to->width)
      memset(row + kept.right + dx, 0, (size_t)(to->width - kept.right - dx));
  }
}

bool grid_reframe(Grid *grid, int width, int height, int dx, int dy) {
  Grid old = *grid;
  if (width != old.width || height != old.height) {
    uint8_t *storage = arena_alloc(grid->arena, storage_size(width, height));
    if (!storage) return false;
    grid->cells = storage + GRID_SLACK;
    grid->width = width;
    grid->height = height;
  }
  Rect kept = rect_intersect(grid_bounds(&old), rect_moved(grid_bounds(grid), -dx, -dy));
  if (rect_is_empty(kept)) kept = (Rect){0};
  bool cropped = grid->watches && any_filled_outside(&old, kept);
  move_cells(grid, &old, kept, dx, dy);
  if (grid->cells != old.cells)
    arena_free(grid->arena, old.cells - GRID_SLACK, storage_size(old.width, old.height));
  work_charge(WORK_PER_ROW_MOVED * (int64_t)(height + old.height));
  work_charge_bytes(storage_size(width, height) + storage_size(old.width, old.height));
  for (GridWatch *watch = grid->watches; watch; watch = watch->next)
    grid_watch_reframe(watch, dx, dy, cropped);
  return true;
}
