// A set of a grid's cells. Going through it costs what it holds, whatever the grid's size.
#pragma once

#include "runtime/grid/spots.h"

enum { MOST_WORD_COLUMNS = GRID_MAX_SIDE / WORD_CELLS };
_Static_assert(MOST_WORD_COLUMNS <= 64, "a row's words must fit the bits of one word");

typedef struct CellSet {
  // cell_set_words of them, all zeros for an empty set: a word for each row, with a bit for each
  // column that may hold any; then the cells, column after column, since things fall.
  uint64_t *words;
  int height;
  uint64_t rows[GRID_MAX_SIDE / 64]; // a bit for each row that has such a column
  uint64_t bands;                    // a bit for each word of `rows` that is not zero
} CellSet;

static inline size_t cell_set_words(Layout layout) {
  return (size_t)(layout.columns + 1) * (size_t)layout.height;
}

ALWAYS_INLINE uint64_t *cell_set_word(const CellSet *set, int column, int y) {
  return set->words + (ptrdiff_t)(column + 1) * set->height + y;
}

ALWAYS_INLINE bool cell_set_has(const CellSet *set, int x, int y) {
  Spot cell = spot_of_cell(x, y);
  return *cell_set_word(set, cell.column, y) & cell.bits;
}

ALWAYS_INLINE void cell_set_add(CellSet *set, Spot spot) {
  uint64_t *word = cell_set_word(set, spot.column, spot.y), before = *word;
  *word = before | spot.bits;
  if (before || !spot.bits) return;

  unsigned band = (unsigned)spot.y / 64;
  set->words[spot.y] |= UINT64_C(1) << spot.column;
  set->rows[band] |= UINT64_C(1) << (unsigned)spot.y % 64;
  set->bands |= UINT64_C(1) << band;
}

// Empties a word, and returns what it held.
ALWAYS_INLINE Spot cell_set_take(CellSet *set, int column, int y) {
  uint64_t *word = cell_set_word(set, column, y);
  Spot taken = {*word, column, y};
  *word = 0;

  unsigned band = (unsigned)y / 64;
  if (!(set->words[y] &= ~(UINT64_C(1) << column)) &&
      !(set->rows[band] &= ~(UINT64_C(1) << (unsigned)y % 64)))
    set->bands &= ~(UINT64_C(1) << band);
  return taken;
}

static inline bool cell_set_is_empty(const CellSet *set) {
  return !set->bands;
}

// A bit for each word of the row that holds any.
ALWAYS_INLINE uint64_t cell_set_columns(const CellSet *set, int y) {
  return set->words[y];
}

// The first row that holds any. The set is not empty.
static inline int cell_set_top(const CellSet *set) {
  int band = bits_lowest(set->bands);
  return band * 64 + bits_lowest(set->rows[band]);
}

// The nearest row above `y` that holds any, or -1. `y` may be the height.
ALWAYS_INLINE int cell_set_row_above(const CellSet *set, int y) {
  if (y-- == 0) return -1;
  int band = y / 64;
  uint64_t rows = set->rows[band] & bits_first(y % 64 + 1);
  if (rows) return band * 64 + bits_highest(rows);

  uint64_t bands = set->bands & bits_first(band);
  if (!bands) return -1;
  band = bits_highest(bands);
  return band * 64 + bits_highest(set->rows[band]);
}

// Takes the first word of the first row. The set is not empty.
ALWAYS_INLINE Spot cell_set_take_first(CellSet *set) {
  int y = cell_set_top(set);
  return cell_set_take(set, bits_lowest(cell_set_columns(set, y)), y);
}

static inline void cell_set_clear(CellSet *set) {
  for (; set->bands; set->bands &= set->bands - 1) {
    int band = bits_lowest(set->bands);
    for (uint64_t rows = set->rows[band]; rows; rows &= rows - 1) {
      int y = band * 64 + bits_lowest(rows);
      for (uint64_t columns = set->words[y]; columns; columns &= columns - 1)
        *cell_set_word(set, bits_lowest(columns), y) = 0;
      set->words[y] = 0;
    }
    set->rows[band] = 0;
  }
}

// Takes the lowest or the highest bit out of `bits`, which has some, and returns its number.
ALWAYS_INLINE int bits_take(uint64_t *bits, bool highest) {
  int bit = highest ? bits_highest(*bits) : bits_lowest(*bits);
  *bits ^= UINT64_C(1) << bit;
  return bit;
}
