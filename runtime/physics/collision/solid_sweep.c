// Rays and moving discs.
#include "runtime/base/work.h"
#include "runtime/physics/collision/solid.h"

enum { WORK_PER_CELL = 4 };

// One axis of a walk from cell to cell.
typedef struct Walk {
  int cell, step;
  double next, stride; // fractions of the move: to the next cell, and across a whole one
} Walk;

// Narrows `enter` and `leave` to where the line is within a cell of 0 to `size`.
static void clip_axis(double from, double move, int size, double *enter, double *leave) {
  if (fabs(move) < 1e-12) {
    if (from < 0 || from >= size) *leave = -1;
    return;
  }
  double low = (-1 - from) / move, high = (size + 1 - from) / move;
  *enter = MAX(*enter, MIN(low, high));
  *leave = MIN(*leave, MAX(low, high));
}

static Walk start_walk(double from, double move, double enter) {
  int cell = solid_floor(from + move * enter);
  if (fabs(move) < 1e-12) return (Walk){cell, 0, HUGE_VAL, 0};
  return (Walk){cell, move > 0 ? 1 : -1, (cell + (move > 0) - from) / move, 1 / fabs(move)};
}

bool solid_ray(const Solid *solid, Vec from, Vec move, SolidStop *stop) {
  double at = 0, leave = 1;
  clip_axis(from.y, move.y, solid->height, &at, &leave);
  if (!solid->period) clip_axis(from.x, move.x, solid->width, &at, &leave);
  if (at > leave) return false;
  Walk x = start_walk(from.x, move.x, at), y = start_walk(from.y, move.y, at);
  const Walk *last = NULL;
  while (!solid_at(solid, x.cell, y.cell)) {
    Walk *walk = x.next < y.next ? &x : &y;
    at = walk->next;
    if (at > leave || work_exhausted()) return false;
    walk->cell += walk->step;
    walk->next += walk->stride;
    last = walk;
    work_charge(WORK_PER_CELL);
  }
  Vec normal = last == &x   ? (Vec){-x.step, 0}
               : last == &y ? (Vec){0, -y.step}
                            : vec_direction(vec_scale(move, -1));
  *stop = (SolidStop){at, normal, x.cell, y.cell};
  return true;
}

// Looks at the disc every half radius, up to the fraction `end` of its move.
static bool march(const Solid *solid, Vec from, Vec move, double radius, bool smooth, double end,
                  SolidStop *stop) {
  double length = vec_length(move);
  int steps = (int)(length * end / (radius / 2)) + 1;
  for (int step = 1; step <= steps && !work_exhausted(); step++) {
    double at = end * step / steps;
    SolidHit hits[SOLID_MAX_HITS];
    int count = solid_probe(solid, vec_add_scaled(from, move, at), radius, 0, smooth, hits);
    for (int i = 0; i < count; i++) {
      double closing = -vec_dot(hits[i].normal, move);
      if (hits[i].buried || closing <= 0.01 * length) continue;
      double fraction = at + hits[i].gap / closing;
      *stop = (SolidStop){MAX(fraction, end * (step - 1) / steps), hits[i].normal};
      return true;
    }
  }
  return false;
}

bool solid_sweep(const Solid *solid, Vec from, Vec move, double radius, bool smooth,
                 SolidStop *stop) {
  double length = vec_length(move);
  if (length < 1e-9 || !solid_near(solid, from, vec_add(from, move), radius)) return false;
  if (solid_at(solid, solid_floor(from.x), solid_floor(from.y))) return false;
  // The centre's line is the last word, and all that a disc smaller than a cell needs.
  double stretch = 1 + radius / length, end = 1;
  bool stopped = solid_ray(solid, from, vec_scale(move, stretch), stop);
  if (stopped) {
    end = MIN(stop->fraction * stretch, 1);
    double fraction = stop->fraction * stretch + radius / vec_dot(stop->normal, move);
    stop->fraction = CLAMP(fraction, 0, 1);
  }
  return (radius > 0.75 && march(solid, from, move, radius, smooth, end, stop)) || stopped;
}
