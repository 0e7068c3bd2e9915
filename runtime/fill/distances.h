// A flood fill that counts: how many steps each cell is from a start, and the way there.
#pragma once

#include "runtime/grid/grid.h"

enum { DISTANCE_MAX_RADIUS = 255, DISTANCE_NONE = -1 };

typedef struct DistanceRules {
  ValueSet empty;
  int64_t x, y; // the start; outside the grid, nothing is reached
  int limit;    // the most steps
  int radius;   // of the square that must be empty round each cell
  bool diagonal, wrap;
} DistanceRules;

// It keeps nothing of the grid but its width. All zeros reaches nothing.
typedef struct DistanceField {
  Arena *arena;
  Rect window;     // the cells that `limit` lets it reach; with `wrap`, they may run past the sides
  uint32_t *cells; // the window with a closed border, row after row
  int start_x, start_y;
  int period;   // the grid's width if it wraps, or 0
  bool is_ring; // the window goes all the way round
  bool diagonal;
} DistanceField;

// False if out of memory. Either way, free the field.
bool distances_measure(DistanceField *field, const Grid *grid, const DistanceRules *rules);
void distances_free(DistanceField *field);

uint64_t distances_digest(const DistanceField *field);

// DISTANCE_NONE for a cell that was not reached.
int distances_get(const DistanceField *field, int64_t x, int64_t y);

// A step that is one closer: of several, the one that heads straightest for the start. False at the
// start, and where there is no distance.
bool distances_toward(const DistanceField *field, int64_t x, int64_t y, int *dx, int *dy);
