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

typedef struct Solid {
  const Grid *grid;
  uint8_t *bits; // rows of `stride` bytes, each with a window of zeros on either side
  int width, height, stride;
  int period;   // columns repeat after this many; 0 if they do not
  bool endless; // it is a view of a larger world, so the grid's edges are no way out
  // The values that count: those whose item of `kinds` is `kind`. Without that, all but `empty`.
  const uint8_t *kinds;
  uint8_t kind, empty;
} Solid;

typedef struct SolidHit {
  Vec normal;  // out of the solid
  double gap;  // from the disc's rim; negative for an overlap
  Vec direct;  // from the nearest point to the disc's centre
  bool corner; // that point is a sharp corner
  bool buried; // the disc's centre is inside
} SolidHit;

void solid_free(Solid *solid);

static inline bool solid_fits_grid(const Solid *solid) {
  int width = solid->period ? MIN(solid->grid->width, solid->period) : solid->grid->width;
  return width == solid->width && solid->grid->height == solid->height;
}

// Takes the grid's present size, and then has no cells. False if out of memory.
bool solid_resize(Solid *solid);

// Reads part of the grid again. Returns a rectangle round the cells that came or went.
Rect solid_read(Solid *solid, Rect area);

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

// The smallest rectangle round those cells.
Rect solid_bounds_in(const Solid *solid, Vec from, Vec to, double margin);

// Whether a point, which may be anywhere, is in a solid cell.
bool solid_holds(const Solid *solid, Vec point);

// Whether a disc reaches any solid cell.
bool solid_within(const Solid *solid, Vec centre, double radius);

// The surfaces within `reach` of a disc's rim, nearest first and each facing another way. A buried
// disc gets the nearest way out. With `smooth`, steps of one cell stand for a slope. Returns how
// many.
int solid_probe(const Solid *solid, Vec centre, double radius, double reach, bool smooth,
                SolidHit hits[SOLID_MAX_HITS]);

// Towards the nearest empty cell, or upwards if there is none near.
SolidHit solid_way_out(const Solid *solid, Vec centre, double radius);

// `direct` points away from `point`, on the edge of cell x, y. Returns whether the cell is part of
// a slope, and if so sets that slope's normal.
bool solid_slope(const Solid *solid, int x, int y, Vec point, Vec direct, Vec *normal);

typedef struct SolidStop {
  double fraction; // of the move
  Vec normal;
  int x, y; // the cell that a ray met
} SolidStop;

// The first solid cell on a line, and the side that it enters by. One that starts inside stops at
// once. It cannot slip between cells that meet at a corner.
bool solid_ray(const Solid *solid, Vec from, Vec move, SolidStop *stop);

// Where a moving disc first runs into a surface. One whose centre starts inside is never stopped.
bool solid_sweep(const Solid *solid, Vec from, Vec move, double radius, bool smooth,
                 SolidStop *stop);
