// Labelling by the simplest method there is, and shapes that are hard on the quicker ones.
#pragma once

#include "runtime/base/random.h"
#include "runtime/fill/label.h"

// Fills `numbers`, one for each cell, as labels_get would give them. Returns how many pieces.
int plain_labels(const Grid *grid, Connection connection, int *numbers);

typedef enum Shape {
  SHAPE_BLOBS,
  SHAPE_RINGS,
  SHAPE_COMB,
  SHAPE_SPIRAL,
  SHAPE_NOISE,
  SHAPE_CHECKERBOARD,
  SHAPE_COUNT
} Shape;

// Solid cells get values from `lowest_solid` up, and the others lower ones.
void draw_shape(Grid *grid, Shape shape, int lowest_solid, Random *random);
