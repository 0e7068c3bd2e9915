// What has changed in a grid, for those who keep a picture of it: physics, the dynamic fill and the
// flow. Changes are remembered by tiles, so that two far edits do not count as all between them.
//
//   for (GridChanges changes = grid_changes(&watch); grid_next_change(&changes);)
//     read_again(changes.cells);
//   grid_watch_clear(&watch);
#pragma once

#include "runtime/grid/grid.h"

// A tile is as wide as a word of cell bits, and a row of tiles is itself one word.
enum { WATCH_TILE_WIDTH = 64, WATCH_TILE_HEIGHT = 16 };

// Collects what happened since its owner last called grid_watch_clear. It must not move while it
// is linked.
typedef struct GridWatch {
  Rect written; // covers every change, in the grid's present coordinates
  // grid_reframe has run: the size and `cells` may have changed, and what was at x, y is now at
  // x + shift_x, y + shift_y. If that dropped a cell that was not empty, `cropped` is set too.
  bool reframed, cropped;
  int64_t shift_x, shift_y;

  // If its owner sets it, this is told of every change. It must not allocate.
  void (*notify)(struct GridWatch *watch);

  Grid *grid;
  struct GridWatch *next;
  // NULL for a small grid, and from a reframe to the next clear. `written` is then the one change.
  struct WatchTiles *tiles;
} GridWatch;

// Starts with no changes. Like grid_watch_clear it may allocate, but cannot fail.
void grid_watch(Grid *grid, GridWatch *watch);
void grid_unwatch(Grid *grid, GridWatch *watch);

// Notes a change for this watch alone. `cells` lies inside the grid.
void grid_watch_add(GridWatch *watch, Rect cells);
void grid_watch_clear(GridWatch *watch);

// For grid_reframe.
void grid_watch_reframe(GridWatch *watch, int dx, int dy, bool cropped);

// Goes through the changes from the top down. They do not overlap, and each is the smallest
// rectangle round what was written in a run of neighbouring tiles.
typedef struct GridChanges {
  Rect cells;
  const GridWatch *watch;
  int next_row, end_row;
  uint64_t columns; // the tiles that are left in the row before `next_row`
} GridChanges;

GridChanges grid_changes(const GridWatch *watch);
bool grid_next_change(GridChanges *changes);
