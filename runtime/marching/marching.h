// Marching squares.
//
// A cell is a sample at the point x, y, and is solid when its value is above the level, which is at
// least 0 and under 255. Everything outside the grid is 0. An outline crosses from a solid sample
// to an empty one where linear interpolation gives the level. A saddle joins its solid corners, so
// the solid regions are exactly the pieces that connect diagonally.
#pragma once

#include "runtime/grid/cell_bits.h"

typedef struct Tracer {
  const Grid *grid;
  double level;
  uint64_t *untraced; // by word: the solid cells whose left side is on an outline still to come
  int next_word;
  struct TracerSide {
    int x, y, facing; // a solid cell, and which of its neighbours is the empty one
  } start, at;
  bool closed;
  double first[2], last[2];
} Tracer;

// How many words `untraced` needs.
static inline size_t tracer_words(const Grid *grid) {
  return (size_t)words_for(grid->width) * (size_t)grid->height;
}

// The grid must not change while the tracer is in use.
Tracer tracer_new(const Grid *grid, double level, uint64_t *untraced);

// Starts the next outline, in reading order. False if there are no more.
bool tracer_next_outline(Tracer *tracer);

// Writes the outline's next points as x, y, x, y..., with solid on the right, and returns how many
// numbers that was. `room` is even. `closed` is set once the outline has no more.
int tracer_walk(Tracer *tracer, double *numbers, int room);

// Whether a closed outline's last point repeats its first, as it can at a whole level.
static inline bool tracer_ends_at_its_start(const Tracer *tracer) {
  return tracer->last[0] == tracer->first[0] && tracer->last[1] == tracer->first[1];
}

#define MARCH_SMALLEST_CELL (1.0 / 64)
#define MARCH_LARGEST_CELL 4096.0

typedef struct March {
  double x, y; // where sample 0, 0 falls among the pixels; finite
  double cell_size;
  double level;
  bool wrap;   // the samples repeat in x
  Rect window; // the pixels that may be drawn
  // Gets each pixel whose own x, y is in the solid region, once. Rectangles are never empty.
  void (*fill)(void *context, Rect pixels);
  void *context;
} March;

void grid_march(const Grid *grid, March march);
