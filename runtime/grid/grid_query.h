// Questions about a grid's cells. Each `area` is empty or lies inside the grid.
#pragma once

#include "runtime/base/random.h"
#include "runtime/grid/cell_bits.h"

typedef struct CellPlace {
  int x, y;
} CellPlace;

int grid_count(const Grid *grid, Rect area, CellRange range);

// The smallest rectangle around the cells in the range.
Rect grid_extent(const Grid *grid, CellRange range);

// Of the word that starts at x, y: the cells that are not in the range but share a side with one
// that is.
uint64_t grid_border_bits(const Grid *grid, int x, int y, CellRange range);

// Each picks evenly, and returns false if there is nothing to pick.
bool grid_random_cell(const Grid *grid, Rect area, CellRange range, Random *random,
                      CellPlace *cell);
bool grid_random_border(const Grid *grid, Rect area, CellRange range, Random *random,
                        CellPlace *cell);
