// The paint bucket.
#pragma once

#include "runtime/grid/grid.h"

enum { FLOOD_EVERY_CELL = 0xffff };

typedef struct Flood {
  Rect window; // inside the grid; the flood stops at its sides
  uint8_t value;
  bool diagonal;
  uint16_t pattern; // cell x, y of the region is painted if bit (y % 4) * 4 + x % 4 is set
} Flood;

// Repaints the connected cells that equal the one at x, y, and returns how many changed. It needs
// no memory from the arena, so it always finishes.
int grid_flood(Grid *grid, int64_t x, int64_t y, Flood flood);
