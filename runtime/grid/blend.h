// Writes rows of values into a grid. Copying, stamping, brushes and noise all end here.
#pragma once

#include "runtime/grid/cell_bits.h"

typedef enum BlendMode {
  BLEND_REPLACE,
  BLEND_ADD,      // stops at 255
  BLEND_SUBTRACT, // stops at 0
  BLEND_MAX,
  BLEND_MIN,
  BLEND_UNDER, // writes only into empty cells
  BLEND_MASK,  // empties the cells where the new value is 0, and keeps the others
} BlendMode;

enum { NO_VALUE = -1 };

typedef struct Blend {
  BlendMode mode;
  int transparent; // new values equal to this are skipped; or NO_VALUE
  int value;       // stands in for every new value that is not skipped; or NO_VALUE
  bool wrap;       // in x

  int64_t changed; // what the writes so far have done
  Rect written;
} Blend;

#define BLEND_WITH(blend_mode)                                                                     \
  ((Blend){.mode = (blend_mode), .transparent = NO_VALUE, .value = NO_VALUE})

// Room for a row of values, and for a vector that runs past its end.
typedef uint8_t RowBuffer[GRID_MAX_SIDE + GRID_SLACK];

// Blends `count` values into row y, which is in the grid, from column x on. The values must not be
// cells of that row.
void blend_row(Blend *blend, Grid *grid, int64_t x, int y, const uint8_t *values, int count);

// Tells the grid's watches, if anything changed, and returns how many cells did.
int64_t blend_finish(const Blend *blend, Grid *grid);
