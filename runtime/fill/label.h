// Numbers the connected pieces of a grid.
//
// The result is kept as a bit for each cell and a number for each run of solid cells in a row, so
// it is small, and later changes to the grid leave it as it was.
#pragma once

#include "runtime/grid/cell_bits.h"

// What counts as solid, and as connected.
typedef struct Connection {
  CellRange solid;
  bool diagonal;
  bool wrap; // in x
} Connection;

typedef struct PieceMeasures {
  int size;
  int16_t left, top, right, bottom;
} PieceMeasures;

typedef struct Labels {
  Arena *arena;
  int width, height, columns; // `columns` words to a row
  int count, run_count;
  uint64_t *solid;         // by word
  int32_t *runs_before;    // by word
  int32_t *numbers;        // by run, in reading order
  PieceMeasures *measures; // by piece from 0; NULL until labels_measure
} Labels;

// `labels` starts as zeros. These return false if out of memory; labels_free is needed either way.
bool labels_find(Labels *labels, const Grid *grid, Connection connection);
bool labels_measure(Labels *labels);
void labels_free(Labels *labels);

// 0, or the piece's number: from 1, in the reading order of the pieces' first cells.
int labels_get(const Labels *labels, int64_t x, int64_t y);

// Copies a piece's cells from `source`, which has the labels' size, to `piece`, which has the size
// of its bounds. Needs the measures.
void labels_copy_piece(const Labels *labels, int number, const Grid *source, Grid *piece);
