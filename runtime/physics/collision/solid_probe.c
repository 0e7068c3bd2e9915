// The surfaces around a disc.
//
// Gaps are measured to the exact squares, but normals follow the slope that a staircase of cells
// stands for. So a body never sinks into a cell, and yet rolls over steps and down them.
#include "runtime/base/work.h"
#include "runtime/physics/collision/solid.h"

enum {
  SLOPE_SPAN = 4, // cells followed on each side of a contact
  MAX_CANDIDATES = 64,
  MIN_EXIT_SEARCH = 12, // and as many cells again as eight radii
  NOT_FOUND = -1,
};

enum { WORK_PER_SLOPE = 50, WORK_PER_ROW = 6, CELLS_PER_WORK = 16 };

// Normals closer than this (a cosine) are of one surface.
#define SAME_SURFACE 0.98

// A solid cell near the disc.
typedef struct Candidate {
  Vec away; // from its nearest point to the disc's centre
  double squared;
  int x, y;
} Candidate;

typedef struct Candidates {
  int count;
  Candidate items[MAX_CANDIDATES];
} Candidates;

typedef struct Slope {
  int steps; // how many were followed; 0 if this is no slope
  Vec normal;
} Slope;

// How far the surface rises in the next column: -1, 0 or 1, or else 2 for a cliff or a wall.
ALWAYS_INLINE int rise_at(const Solid *solid, int x, int y, int out_x, int out_y) {
  if (!solid_at(solid, x, y)) return solid_at(solid, x - out_x, y - out_y) ? -1 : 2;
  if (!solid_at(solid, x + out_x, y + out_y)) return 0;
  return solid_at(solid, x + 2 * out_x, y + 2 * out_y) ? 2 : 1;
}

// Follows the surface that faces `out` both ways. Steps count for less the farther they are.
static Slope follow(const Solid *solid, int x, int y, Vec point, Vec direct, bool upright) {
  int out_x = upright ? (direct.x > 0 ? 1 : -1) : 0, out_y = upright ? 0 : (direct.y > 0 ? 1 : -1);
  double within = upright ? point.y - y : point.x - x, lean = upright ? direct.y : direct.x;
  double rises = 0, weights = 0;
  int steps = 0;
  for (int side = -1; side <= 1; side += 2) {
    int at_x = x, at_y = y;
    for (int step = 0; step < SLOPE_SPAN; step++, steps++) {
      at_x += upright ? 0 : side;
      at_y += upright ? side : 0;
      int rise = rise_at(solid, at_x, at_y, out_x, out_y);
      if (rise == 2 && step == 0 && lean * side > 1e-9) return (Slope){0}; // over the brink
      if (rise == 2) break;
      at_x += rise * out_x;
      at_y += rise * out_y;
      double weight = SLOPE_SPAN - step - (side < 0 ? within : 1 - within);
      rises += weight * rise * side;
      weights += weight;
    }
  }
  if (steps < SLOPE_SPAN) return (Slope){0};
  double slope = rises / weights;
  return (Slope){steps, vec_direction(upright ? (Vec){out_x, -slope} : (Vec){-slope, out_y})};
}

bool solid_slope(const Solid *solid, int x, int y, Vec point, Vec direct, Vec *normal) {
  work_charge(WORK_PER_SLOPE);
  bool upright = fabs(direct.x) > fabs(direct.y);
  Slope slope = follow(solid, x, y, point, direct, upright);
  if (slope.steps < 2 * SLOPE_SPAN && fabs(upright ? direct.y : direct.x) > 0.3) {
    Slope other = follow(solid, x, y, point, direct, !upright);
    if (other.steps > slope.steps) slope = other;
  }
  if (slope.steps) *normal = slope.normal;
  return slope.steps > 0;
}

// How many cells from x, rightwards or leftwards, the first solid (or empty) one is.
ALWAYS_INLINE int scan(const Solid *solid, int x, int y, int limit, bool leftwards, bool empty) {
  for (int done = 0; done <= limit; done += SOLID_WINDOW) {
    int count = MIN(limit - done + 1, SOLID_WINDOW);
    uint64_t bits = solid_bits(solid, leftwards ? x - done - count + 1 : x + done, y, count);
    bits = (empty ? ~bits : bits) << (64 - count);
    if (bits)
      return done + (leftwards ? __builtin_clzll(bits) : __builtin_ctzll(bits) + count - 64);
  }
  return NOT_FOUND;
}

ALWAYS_INLINE Candidate candidate_at(Vec centre, int x, int y) {
  Vec away = {centre.x - CLAMP(centre.x, x, x + 1), centre.y - CLAMP(centre.y, y, y + 1)};
  return (Candidate){away, vec_dot(away, away), x, y};
}

// A full list keeps the nearest.
static void consider(Candidates *list, Candidate candidate) {
  if (LIKELY(list->count < MAX_CANDIDATES)) {
    list->items[list->count++] = candidate;
    return;
  }
  Candidate *farthest = list->items;
  for (Candidate *item = list->items; item < list->items + MAX_CANDIDATES; item++)
    if (item->squared > farthest->squared) farthest = item;
  if (candidate.squared < farthest->squared) *farthest = candidate;
  work_charge(MAX_CANDIDATES);
}

// In each row only the nearest cell on either side can be touched first.
static void find_candidates(const Solid *solid, Vec centre, double range, Candidates *list) {
  int x = solid_floor(centre.x), limit = (int)range + 1;
  int top = MAX(solid_floor(centre.y - range), 0);
  int bottom = MIN(solid_floor(centre.y + range), solid->height - 1);
  work_charge((int64_t)(bottom - top + 2) * (WORK_PER_ROW + limit / CELLS_PER_WORK));
  list->count = 0;
  for (int y = top; y <= bottom; y++) {
    int right = scan(solid, x, y, limit, false, false);
    int left = right == 0 ? NOT_FOUND : scan(solid, x, y, limit, true, false);
    for (int side = 0; side < 2; side++) {
      if ((side ? right : left) == NOT_FOUND) continue;
      Candidate candidate = candidate_at(centre, side ? x + right : x - left, y);
      if (candidate.squared <= range * range) consider(list, candidate);
    }
  }
}

bool solid_within(const Solid *solid, Vec centre, double radius) {
  double top = MAX(floor(centre.y - radius), 0), bottom = MIN(centre.y + radius, solid->height - 1);
  if (top > bottom) return false;
  for (int y = (int)top; y <= (int)bottom; y++) {
    double rise = centre.y - CLAMP(centre.y, y, y + 1);
    double half = sqrt(MAX(radius * radius - rise * rise, 0));
    if (solid_near(solid, (Vec){centre.x - half, y}, (Vec){centre.x + half, y}, 0)) return true;
  }
  return false;
}

static Vec direction_from(Candidate cell, Vec centre) {
  if (cell.squared > 1e-18) return vec_direction(cell.away);
  return vec_direction((Vec){solid_floor(centre.x) - cell.x, solid_floor(centre.y) - cell.y});
}

SolidHit solid_way_out(const Solid *solid, Vec centre, double radius) {
  int x = solid_floor(centre.x), y = solid_floor(centre.y);
  int limit = MIN_EXIT_SEARCH + (int)MIN(8 * radius, 256);
  Candidate best = {.away = {0, limit}, .squared = (double)limit * limit};
  // Rows in order of distance, the upper first.
  for (int i = 0; i < 2 * limit; i++) {
    int far = (i + 1) / 2, row = i % 2 ? y - far : y + far;
    if (far > 1 && (far - 1) * (far - 1) > best.squared) break;
    if (solid->endless && row >= solid->height) continue;
    work_charge(2 * WORK_PER_ROW + limit / CELLS_PER_WORK);
    for (int side = -1; side <= 1; side += 2) {
      int distance = scan(solid, x, row, limit, side < 0, true), column = x + side * distance;
      if (distance == NOT_FOUND) continue;
      if (solid->endless && !solid->period && (column < 0 || column >= solid->width)) continue;
      Candidate exit = candidate_at(centre, column, row);
      if (exit.squared < best.squared) best = exit;
    }
  }
  Vec normal = vec_scale(direction_from(best, centre), -1);
  return (SolidHit){normal, -sqrt(best.squared) - radius, normal, .buried = true};
}

static Candidate nearest_of(const Candidates *list) {
  const Candidate *nearest = list->items;
  for (const Candidate *item = nearest + 1; item < list->items + list->count; item++)
    if (item->squared < nearest->squared) nearest = item;
  return *nearest;
}

// Drops the cells that the surface `distance` away along `direct` already shields.
static void drop_shielded(Candidates *list, Vec direct, double distance) {
  int kept = 0;
  for (int i = 0; i < list->count; i++)
    if (vec_dot(list->items[i].away, direct) < distance - 1e-3)
      list->items[kept++] = list->items[i];
  list->count = kept;
}

int solid_probe(const Solid *solid, Vec centre, double radius, double reach, bool smooth,
                SolidHit hits[SOLID_MAX_HITS]) {
  if (!solid_near(solid, centre, centre, radius + reach)) return 0;
  if (solid_at(solid, solid_floor(centre.x), solid_floor(centre.y))) {
    hits[0] = solid_way_out(solid, centre, radius);
    return 1;
  }
  Candidates list;
  find_candidates(solid, centre, radius + reach, &list);
  int count = 0;
  while (list.count > 0 && count < SOLID_MAX_HITS) {
    Candidate cell = nearest_of(&list);
    double distance = sqrt(cell.squared);
    Vec direct = direction_from(cell, centre);
    SolidHit hit = {direct, distance - radius, direct};
    Vec point = vec_sub(centre, cell.away);
    if (!smooth || !solid_slope(solid, cell.x, cell.y, point, direct, &hit.normal))
      hit.corner = cell.away.x != 0 && cell.away.y != 0;
    bool is_new = true;
    for (int i = 0; i < count; i++) is_new &= vec_dot(hits[i].normal, hit.normal) < SAME_SURFACE;
    if (is_new) hits[count++] = hit;
    drop_shielded(&list, direct, distance);
  }
  return count;
}
