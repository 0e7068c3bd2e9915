// Points and directions in the plane. With y pointing down, a positive turn is clockwise.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct Vec {
  double x, y;
} Vec;

static inline Vec vec_add(Vec a, Vec b) {
  return (Vec){a.x + b.x, a.y + b.y};
}
static inline Vec vec_sub(Vec a, Vec b) {
  return (Vec){a.x - b.x, a.y - b.y};
}
static inline Vec vec_scale(Vec a, double scale) {
  return (Vec){a.x * scale, a.y * scale};
}
static inline Vec vec_add_scaled(Vec a, Vec b, double scale) {
  return vec_add(a, vec_scale(b, scale));
}
static inline double vec_dot(Vec a, Vec b) {
  return a.x * b.x + a.y * b.y;
}
static inline double vec_cross(Vec a, Vec b) {
  return a.x * b.y - a.y * b.x;
}
static inline double vec_length(Vec a) {
  return sqrt(vec_dot(a, a));
}
static inline bool vec_equal(Vec a, Vec b) {
  return a.x == b.x && a.y == b.y;
}

// A quarter turn clockwise.
static inline Vec vec_perpendicular(Vec a) {
  return (Vec){-a.y, a.x};
}

// `turn` is the cosine and sine of the angle.
static inline Vec vec_turn(Vec a, Vec turn) {
  return (Vec){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

static inline Vec vec_unturn(Vec a, Vec turn) {
  return vec_turn(a, (Vec){turn.x, -turn.y});
}

// Straight up, for a vector too short to have a direction.
static inline Vec vec_direction(Vec a) {
  double length = vec_length(a);
  return length > 1e-12 ? vec_scale(a, 1 / length) : (Vec){0, -1};
}

static inline Vec vec_limit(Vec a, double length) {
  return vec_dot(a, a) > length * length ? vec_scale(a, length / vec_length(a)) : a;
}

// The fraction of `move` at which `from` first comes within `radius` of the origin; or, if it never
// does, at which it comes closest. `move` must lead towards the origin.
static inline double vec_approach(Vec from, Vec move, double radius, bool *hits) {
  double speed = vec_dot(move, move), miss = vec_cross(from, move);
  double spare = speed * radius * radius - miss * miss;
  *hits = spare > 0;
  return (-vec_dot(from, move) - (*hits ? sqrt(spare) : 0)) / speed;
}

// `turn`, turned on by at most about a radian. The series is good to the last bit up to 30 degrees.
static inline Vec vec_turn_by(Vec turn, double radians) {
  double s = radians * radians;
  double sine = 1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040)));
  double cosine = 1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320))));
  if (s > 1e-3) {
    double s4 = s * s * (s * s);
    sine += s4 * (1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800)));
    cosine += s4 * s * (-1.0 / 3628800 + s * (1.0 / 479001600 + s * (-1.0 / 87178291200)));
  }
  return vec_turn(turn, (Vec){cosine, sine * radians});
}

// The half sides of the upright rectangle that holds a turned one.
static inline Vec vec_extent(Vec half, Vec turn) {
  double cosine = fabs(turn.x), sine = fabs(turn.y);
  return (Vec){half.x * cosine + half.y * sine, half.x * sine + half.y * cosine};
}

// The same in single precision, for offsets that are stored in bulk.
typedef struct Point {
  float x, y;
} Point;

static inline Vec vec_of(Point point) {
  return (Vec){point.x, point.y};
}

static inline Point point_of(Vec vec) {
  return (Point){(float)vec.x, (float)vec.y};
}
