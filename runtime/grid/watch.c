#include "runtime/grid/watch.h"

#include "runtime/base/work.h"
#include "runtime/grid/cell_bits.h"
#include <assert.h>

enum { WORK_PER_WATCH = 6, WORK_PER_TILE = 4, LARGEST_UNTILED_SIDE = 64 };

_Static_assert(GRID_MAX_SIDE / WATCH_TILE_WIDTH <= 64, "a row of tiles is one word");

// What was written in a tile, from its top left cell.
typedef struct TileBounds {
  uint8_t left, top, right, bottom;
} TileBounds;

typedef struct WatchTiles {
  int columns, rows;
  TileBounds *bounds; // after `changed`, and only meaningful where that has a bit
  uint64_t changed[]; // a word for each row
} WatchTiles;

static size_t tiles_size(int columns, int rows) {
  return sizeof(WatchTiles) +
         (size_t)rows * (sizeof(uint64_t) + (size_t)columns * sizeof(TileBounds));
}

static int rows_for(int cells) {
  return (cells + WATCH_TILE_HEIGHT - 1) / WATCH_TILE_HEIGHT;
}

static WatchTiles *new_tiles(const Grid *grid) {
  if (MAX(grid->width, grid->height) <= LARGEST_UNTILED_SIDE) return NULL;

  int columns = words_for(grid->width), rows = rows_for(grid->height);
  WatchTiles *tiles = arena_alloc(grid->arena, tiles_size(columns, rows));
  if (!tiles) return NULL;

  tiles->columns = columns;
  tiles->rows = rows;
  tiles->bounds = (TileBounds *)(tiles->changed + rows);
  return tiles;
}

static void free_tiles(GridWatch *watch) {
  WatchTiles *tiles = watch->tiles;
  if (tiles) arena_free(watch->grid->arena, tiles, tiles_size(tiles->columns, tiles->rows));
  watch->tiles = NULL;
}

void grid_watch(Grid *grid, GridWatch *watch) {
  // Allocating may collect other watches, so it comes before the list is read.
  WatchTiles *tiles = new_tiles(grid);
  *watch = (GridWatch){.grid = grid, .next = grid->watches, .tiles = tiles};
  grid->watches = watch;
}

void grid_unwatch(Grid *grid, GridWatch *watch) {
  GridWatch **link = &grid->watches;
  for (; *link != watch; link = &(*link)->next) work_charge(WORK_PER_WATCH);
  *link = watch->next;
  free_tiles(watch);
}

static void add_to_tile(WatchTiles *tiles, int column, int row, Rect cells) {
  Rect tile = {0, 0, WATCH_TILE_WIDTH, WATCH_TILE_HEIGHT};
  Rect part =
      rect_intersect(tile, rect_moved(cells, -column * WATCH_TILE_WIDTH, -row * WATCH_TILE_HEIGHT));

  TileBounds *bounds = &tiles->bounds[row * tiles->columns + column];
  if (tiles->changed[row] >> column & 1)
    part = rect_union(part, (Rect){bounds->left, bounds->top, bounds->right, bounds->bottom});
  *bounds = (TileBounds){(uint8_t)part.left, (uint8_t)part.top, (uint8_t)part.right,
                         (uint8_t)part.bottom};
  tiles->changed[row] |= UINT64_C(1) << column;
  work_charge(WORK_PER_TILE);
}

void grid_watch_add(GridWatch *watch, Rect cells) {
  work_charge(WORK_PER_WATCH);
  if (rect_is_empty(cells)) return;
  assert(rect_area(rect_intersect(cells, grid_bounds(watch->grid))) == rect_area(cells));

  watch->written = rect_union(watch->written, cells);
  if (watch->notify) watch->notify(watch);
  if (!watch->tiles) return;
  for (int row = cells.top / WATCH_TILE_HEIGHT; row < rows_for(cells.bottom); row++)
    for (int column = cells.left / WATCH_TILE_WIDTH; column < words_for(cells.right); column++)
      add_to_tile(watch->tiles, column, row, cells);
}

void grid_tell_watches(Grid *grid, Rect written, const GridWatch *writer) {
  for (GridWatch *watch = grid->watches; watch; watch = watch->next)
    if (watch != writer) grid_watch_add(watch, written);
}

void grid_watch_clear(GridWatch *watch) {
  WatchTiles *tiles = watch->tiles;
  if (tiles) {
    int end = MIN(rows_for(watch->written.bottom), tiles->rows);
    for (int row = watch->written.top / WATCH_TILE_HEIGHT; row < end; row++)
      tiles->changed[row] = 0;
  } else {
    tiles = new_tiles(watch->grid);
  }

  *watch = (GridWatch){
      .notify = watch->notify, .grid = watch->grid, .next = watch->next, .tiles = tiles};
}

void grid_watch_reframe(GridWatch *watch, int dx, int dy, bool cropped) {
  free_tiles(watch);
  Rect written = rect_intersect(rect_moved(watch->written, dx, dy), grid_bounds(watch->grid));
  watch->written = rect_is_empty(written) ? (Rect){0} : written;
  watch->reframed = true;
  watch->cropped |= cropped;
  watch->shift_x += dx;
  watch->shift_y += dy;
  if (watch->notify) watch->notify(watch);
  work_charge(WORK_PER_WATCH);
}

GridChanges grid_changes(const GridWatch *watch) {
  return (GridChanges){.watch = watch,
                       .next_row = watch->written.top / WATCH_TILE_HEIGHT,
                       .end_row = rows_for(watch->written.bottom)};
}

static Rect written_in(const WatchTiles *tiles, int column, int row) {
  TileBounds bounds = tiles->bounds[row * tiles->columns + column];
  return rect_moved((Rect){bounds.left, bounds.top, bounds.right, bounds.bottom},
                    column * WATCH_TILE_WIDTH, row * WATCH_TILE_HEIGHT);
}

bool grid_next_change(GridChanges *changes) {
  const WatchTiles *tiles = changes->watch->tiles;
  if (!tiles) {
    bool is_first = changes->next_row < changes->end_row;
    changes->next_row = changes->end_row;
    changes->cells = changes->watch->written;
    return is_first;
  }

  uint64_t columns = changes->columns;
  int row = changes->next_row;
  while (!columns && row < changes->end_row) columns = tiles->changed[row++];
  work_charge(row - changes->next_row);
  changes->next_row = row;
  if (!columns) return false;

  // A change goes on into the next tile if it reaches the border from both sides.
  Rect cells = {0};
  do {
    cells = rect_union(cells, written_in(tiles, bits_lowest(columns), row - 1));
    columns &= columns - 1;
    work_charge(WORK_PER_TILE);
  } while (columns && written_in(tiles, bits_lowest(columns), row - 1).left == cells.right);
  changes->columns = columns;
  changes->cells = cells;
  return true;
}
