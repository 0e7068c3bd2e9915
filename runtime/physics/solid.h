// The solid cells of a grid as one bit each, and the questions that physics asks about them.
//
// Lengths here are in cells, and cell x, y is the square from x, y to x + 1, y + 1.
#pragma once

#include "runtime/grid/watch.h"
#include "runtime/physics/vec.h"

#include <string.h>

enum {
  SOLID_WINDOW = 56, // how many cells solid_bits gives
  SOLID_MAX_HITS = 4,
};

// It must not move while it has a grid.
typedef struct Solid {
  Grid *grid;
  GridWatch watch;
  uint8_t *bits; // rows of `stride` bytes, each with a window of zeros on either side
  int width, height, stride;
  int period; // columns repeat after this many; 0 if they do not
  uint8_t empty;
  bool smooth;  // steps of one cell stand for a slope
  bool endless; // it is a view of a larger world, so the grid's edges are no way out
} Solid;

typedef struct SolidHit {
  Vec normal;  // out of the solid
  double gap;  // from the disc's rim; negative for an overlap
  bool corner; // the nearest point is a sharp corner, straight along the normal
  bool buried; // the disc's centre is inside
} SolidHit;

// Watches `grid`. The next solid_update reads all of it.
void solid_attach(Solid *solid, Grid *grid);
void solid_detach(Solid *solid);

static inline bool solid_is_stale(const Solid *solid) {
  return solid->watch.reframed || !rect_is_empty(solid->watch.written);
}

// Reads what was written to the grid. `changed` grows to cover the cells that came or went. False
// if out of memory.
bool solid_update(Solid *solid, Rect *changed);

// For a coordinate that is known to be near the grid.
ALWAYS_INLINE int solid_floor(double value) {
  int whole = (int)value;
  return whole - (value < whole);
}

uint64_t solid_bits_at_seam(const Solid *solid, int x, int y);

// Bit i is cell x + i of row y, for SOLID_WINDOW cells. Every target is little-endian.
ALWAYS_INLINE uint64_t solid_bits_unwrapped(const Solid *solid, int x, int y) {
  if (x <= -SOLID_WINDOW || x >= solid->width) return 0;
  uint64_t bits;
  memcpy(&bits, solid->bits + (ptrdiff_t)y * solid->stride + ((x + 64) >> 3), sizeof bits);
  return bits >> (x & 7) & ((UINT64_C(1) << SOLID_WINDOW) - 1);
}

// The same for any x and y. Only the lowest `count` bits are sure to be there.
ALWAYS_INLINE uint64_t solid_bits(const Solid *solid, int x, int y, int count) {
  if ((unsigned)y >= (unsigned)solid->height) return 0;
  if (UNLIKELY(solid->period && (x < 0 || x + count > solid->period)))
    return solid_bits_at_seam(solid, x, y);
  return solid_bits_unwrapped(solid, x, y);
}

ALWAYS_INLINE bool solid_at(const Solid *solid, int x, int y) {
  return solid_bits(solid, x, y, 1) & 1;
}

// Whether there is a solid cell within `margin`, along both axes, of the box with these corners.
bool solid_near(const Solid *solid, Vec from, Vec to, double margin);

// Whether a disc reaches any solid cell.
bool solid_within(const Solid *solid, Vec centre, double radius);

// The surfaces within `reach` of a disc's rim, nearest first and each facing another way. A buried
// disc gets the nearest way out. Returns how many.
int solid_probe(const Solid *solid, Vec centre, double radius, double reach,
                SolidHit hits[SOLID_MAX_HITS]);

typedef struct SolidStop {
  double fraction; // of the move
  Vec normal;
} SolidStop;

// The first solid cell on a line, and the side that it enters by. One that starts inside stops at
// once. It cannot slip between cells that meet at a corner.
bool solid_ray(const Solid *solid, Vec from, Vec move, SolidStop *stop);

// Where a moving disc first runs into a surface. One whose centre starts inside is never stopped.
bool solid_sweep(const Solid *solid, Vec from, Vec move, double radius, SolidStop *stop);
