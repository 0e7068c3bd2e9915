// A clockwise rotation, as the screen shows it.
#pragma once

#include "runtime/base/maths.h"

#include <math.h>

typedef struct Turn {
  double cos, sin;
} Turn;

// Right angles are exact.
static inline Turn turn_by(double degrees) {
  static const Turn RIGHT_ANGLES[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  if (!isfinite(degrees)) return (Turn){NAN, NAN};
  if (fabs(degrees) >= 360) degrees = fmod(degrees, 360);
  int quarters = (int)(degrees / 90);
  if (quarters * 90 == degrees) return RIGHT_ANGLES[quarters & 3];
  double radians = degrees * MATHS_PI / 180;
  return (Turn){maths_cos(radians), maths_sin(radians)};
}
