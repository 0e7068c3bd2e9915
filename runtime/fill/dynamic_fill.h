// The dynamic flood fill: learns when a grid has been cut apart, a few cells at a time.
//
// Edits are only noted when they are made. dynamic_fill_catch_up turns them into searches, and
// dynamic_fill_advance runs those until one has found a whole piece.
#pragma once

#include "runtime/fill/label.h"

enum { SIDE_TOP, SIDE_BOTTOM, SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT };
enum { MOST_ANCHOR_VALUES = 8 };

// With any of these, whatever holds an anchor stays, and all else detaches. With none, the piece
// that is left last stays.
typedef struct Anchors {
  bool sides[SIDE_COUNT]; // living cells along these sides of the grid
  int value_count;
  uint8_t values[MOST_ANCHOR_VALUES]; // living cells with these values
} Anchors;

typedef struct DynamicFill DynamicFill;
typedef struct FillGroup FillGroup;

// NULL if out of memory.
DynamicFill *dynamic_fill_new(Grid *grid, Connection connection, Anchors anchors);
// `fill` may be NULL.
void dynamic_fill_free(DynamicFill *fill);

// Of its connection and anchors.
uint64_t dynamic_fill_digest(const DynamicFill *fill);

bool dynamic_fill_is_living(const DynamicFill *fill, uint8_t value);

// These three never fail, and cost less to catch up with than other writes to the grid.

// Empties a cell, and returns whether it was living.
bool dynamic_fill_erase(DynamicFill *fill, int64_t x, int64_t y);
// Empties the living cells within `radius` of cell x, y, up to `limit`, and returns how many.
int dynamic_fill_erase_circle(DynamicFill *fill, int64_t x, int64_t y, double radius, int limit);
// Gives a living `value` to a cell that is not living but is connected to one that is.
bool dynamic_fill_grow(DynamicFill *fill, int64_t x, int64_t y, uint8_t value);

// Whether a piece may yet detach without any further edit.
bool dynamic_fill_busy(const DynamicFill *fill);

void dynamic_fill_catch_up(DynamicFill *fill);

// A piece that is still in the grid. With wrapping, its rectangles may reach past either side.
typedef struct FoundPiece {
  FillGroup *group;
  Rect cells;
  Rect bounds; // with a level of 1 or more, also the faint cells that give its outline its shape
  int count;
} FoundPiece;

// Visits cells, taking one from `budget` for each. Returns true as soon as a piece is found; it is
// found again until it is taken. The grid must not have changed since dynamic_fill_catch_up.
bool dynamic_fill_advance(DynamicFill *fill, int64_t *budget, FoundPiece *piece);

// Moves the piece just found into `into`, which is empty and has the size of its bounds.
void dynamic_fill_take(DynamicFill *fill, const FoundPiece *piece, Grid *into);

// Whether memory ran out. Nothing is lost: the next catch-up starts again from the grid itself.
bool dynamic_fill_ran_out(const DynamicFill *fill);

// The view of the search, as the last step left it.

int64_t dynamic_fill_visited(const DynamicFill *fill);
int dynamic_fill_group_count(const DynamicFill *fill);

// The number of the group that holds a cell, or 0. `waiting` says whether it is on the frontier.
int64_t dynamic_fill_group_at(const DynamicFill *fill, int64_t x, int64_t y, bool *waiting);

enum { VIEW_FRONTIER = 1, VIEW_FIRST_SHADE = 2 };

// Marks the frontier and each group's cells in `view`, an empty grid of the watched grid's size.
// Groups take `shades` values in rotation. False if out of memory.
bool dynamic_fill_view(const DynamicFill *fill, Grid *view, int shades);
