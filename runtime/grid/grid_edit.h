// Changes to many cells of a grid at once. Each `area` is empty or lies inside its grid. The calls
// that take a Blend return how many cells changed.
#pragma once

#include "runtime/grid/blend.h"

void grid_fill(Grid *grid, Rect area, uint8_t value);

// Replaces each value with `table[value]`.
int64_t grid_remap(Grid *grid, Rect area, const uint8_t table[256]);

// Puts the top left cell of `area` at x, y. The two grids may be the same.
int64_t grid_copy(Grid *grid, const Grid *source, Rect area, int64_t x, int64_t y, Blend blend);

// Moves every cell, and brings those that leave by one side back in by the other.
void grid_roll(Grid *grid, int64_t dx, int64_t dy);

typedef struct Stamp {
  double x, y;    // where the top left corner of the source goes; finite
  double degrees; // clockwise about that corner
  double scale;
  bool smooth; // interpolates between cells, for density fields
} Stamp;

// The grids must differ, and the blend must have a transparent value.
int64_t grid_stamp(Grid *grid, const Grid *source, Stamp stamp, Blend blend);

typedef struct Brush {
  double x, y, radius; // finite
  double amount;       // from -255 to 255
  double softness;     // the width of the rim over which the amount fades to nothing
  bool wrap;
} Brush;

int64_t grid_brush(Grid *grid, Brush brush);

typedef struct Dig {
  int64_t x, y, radius; // as for a drawn circle
  const ValueSet *keep;
  bool wrap;
} Dig;

// Empties a disc, and adds to `taken` how many cells of each value that took.
void grid_dig(Grid *grid, Dig dig, int taken[256]);

typedef struct Noise {
  uint64_t seed;
  double size; // the distance between the coarsest layer's random values; at least 1
  int octaves;
  double low, high;           // results beyond 0 to 255 are clamped
  int64_t offset_x, offset_y; // where cell 0, 0 lies in the endless field
} Noise;

enum { NOISE_MAX_OCTAVES = 8 };

// With `blend.wrap`, the field repeats at the grid's width.
int64_t grid_noise(Grid *grid, Rect area, Noise noise, Blend blend);
