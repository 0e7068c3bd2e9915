// Drawing a block of cells as a picture: recoloured, edged, wrapped, scaled or turned.
//
// Each pixel shows the cell under its centre, so no scale or angle leaves holes.
#pragma once

#include "runtime/gfx/canvas.h"

enum { VALUE_COUNT = 256, NO_TRANSPARENCY = -1 };

// The point `origin` of the picture lands on the coordinates x, y, and is what it is scaled and
// turned about. Cell 0, 0 is the square from 0, 0 to 1, 1. Nothing is drawn unless every number is
// finite and the scale is above 0.
typedef struct Placement {
  double x, y;
  double origin_x, origin_y;
  double scale;
  double degrees;      // clockwise
  bool flip_h, flip_v; // within the picture's own box
  bool wrap;           // the picture repeats along its x axis
} Placement;

// Tables from a cell's value to the value that is drawn.
typedef struct Look {
  const uint8_t *body;   // NULL draws values as they are, without edges
  const uint8_t *lit;    // for pixels with nothing of the picture just above them; or NULL
  const uint8_t *shaded; // the same below, for those that are not lit; or NULL
  int transparent;       // the value that is not drawn, or NO_TRANSPARENCY
} Look;

// Fills `table` with canvas_value of every colour.
void look_plain_table(const Canvas *canvas, uint8_t table[VALUE_COUNT]);

// `grid` is not the target. Only its cells, their slack and its size are used.
void gfx_picture(Canvas *canvas, const Grid *grid, const Placement *placement, const Look *look);

// The same for any grid. False if it is the target and there is no memory for a copy of it.
bool gfx_grid(Canvas *canvas, const Grid *grid, const Placement *placement, const Look *look);
