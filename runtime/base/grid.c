#include "runtime/base/grid.h"

#include "runtime/base/work.h"

static size_t storage_size(const Grid *grid) {
  return (size_t)grid->width * (size_t)grid->height + (size_t)2 * GRID_SLACK;
}

Grid *grid_new(Arena *arena, int width, int height) {
  Grid *grid = arena_alloc(arena, sizeof *grid);
  if (!grid) return NULL;
  *grid =
      (Grid){.width = width, .height = height, .value_mask = 255, .references = 1, .arena = arena};
  uint8_t *storage = arena_alloc(arena, storage_size(grid));
  if (!storage) {
    arena_free(arena, grid, sizeof *grid);
    return NULL;
  }
  grid->cells = storage + GRID_SLACK;
  return grid;
}

Grid *grid_retain(Grid *grid) {
  grid->references++;
  return grid;
}

void grid_release(Grid *grid) {
  if (!grid || --grid->references > 0) return;
  arena_free(grid->arena, grid->cells - GRID_SLACK, storage_size(grid));
  arena_free(grid->arena, grid, sizeof *grid);
}

void grid_watch(Grid *grid, GridWatch *watch) {
  *watch = (GridWatch){.next = grid->watches};
  grid->watches = watch;
}

void grid_unwatch(Grid *grid, GridWatch *watch) {
  GridWatch **link = &grid->watches;
  for (; *link != watch; link = &(*link)->next) work_charge(2);
  *link = watch->next;
}

void grid_tell_watches(Grid *grid, Rect written) {
  for (GridWatch *watch = grid->watches; watch; watch = watch->next) {
    watch->written = rect_union(watch->written, written);
    work_charge(3);
  }
}
