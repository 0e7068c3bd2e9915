// The cells of a circle, which drawing and digging share.
//
// The midpoint method's error term is x² + y² - r², so its disc is the points with x² + y² <= r²,
// cut off at r - 1 from the centre. Any row can therefore be found without the others.
#pragma once

#include "runtime/base/common.h"

#include <math.h>

// The row `offset` from the centre has the cells that are less than this far from its middle.
// Columns are the same.
static inline int64_t disc_reach(int64_t radius, int64_t offset) {
  if (offset >= radius) return 0;
  if (radius <= 3) return radius - (offset == radius - 1 && radius > 1); // plus sign, or no corners
  int64_t root = (int64_t)sqrt((double)(radius - offset) * (double)(radius + offset));
  return MIN(root + 1, radius);
}
