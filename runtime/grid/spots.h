// Cells of a grid as the bits of its words, and their neighbours.
#pragma once

#include "runtime/grid/cell_bits.h"

// Some cells of one word.
typedef struct Spot {
  uint64_t bits;
  int column, y;
} Spot;

// A grid's shape. `columns` counts words.
typedef struct Layout {
  int width, height, columns;
  bool wrap;
} Layout;

static inline Spot spot_of_cell(int x, int y) {
  return (Spot){UINT64_C(1) << (unsigned)x % WORD_CELLS, (int)((unsigned)x / WORD_CELLS), y};
}

static inline Spot spot_first_cell(Spot spot) {
  return (Spot){spot.bits & -spot.bits, spot.column, spot.y};
}

// The spot must have some cells.
static inline Rect spot_bounds(Spot spot) {
  int left = spot.column * WORD_CELLS;
  return (Rect){left + bits_lowest(spot.bits), spot.y, left + bits_highest(spot.bits) + 1,
                spot.y + 1};
}

enum { MOST_SPOTS_AROUND = 9 };

// Lists the cells beside those of `spot`, and returns how many spots that took. They may include
// cells of `spot` itself, and bits past the end of a row.
ALWAYS_INLINE int layout_around(Layout layout, Spot spot, bool diagonal, Spot *around) {
  uint64_t beside = spot.bits << 1 | spot.bits >> 1, across = spot.bits | (diagonal ? beside : 0);
  int count = 0, last_column = layout.columns - 1;
  around[count++] = (Spot){beside, spot.column, spot.y};
  if (spot.y > 0) around[count++] = (Spot){across, spot.column, spot.y - 1};
  if (spot.y + 1 < layout.height) around[count++] = (Spot){across, spot.column, spot.y + 1};

  uint64_t top_bit = UINT64_C(1) << 63, last_bit = UINT64_C(1) << ((layout.width - 1) & 63);
  bool left = spot.bits & 1 && (spot.column > 0 || layout.wrap);
  bool right =
      spot.column < last_column ? spot.bits & top_bit : layout.wrap && spot.bits & last_bit;
  if (LIKELY(!left && !right)) return count;
  for (int y = MAX(spot.y - diagonal, 0); y <= MIN(spot.y + diagonal, layout.height - 1); y++) {
    if (left)
      around[count++] =
          spot.column > 0 ? (Spot){top_bit, spot.column - 1, y} : (Spot){last_bit, last_column, y};
    if (right) around[count++] = (Spot){1, spot.column < last_column ? spot.column + 1 : 0, y};
  }
  return count;
}
