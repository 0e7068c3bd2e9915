// Which bodies are near each other, and where they touch.
//
// Each body has a bound, a little larger than itself, in a spatial grid. Two bodies whose bounds
// overlap are a pair, so only a body that leaves its bound has to look for new neighbours. A pair
// keeps its manifolds from step to step, and collides its shapes again once they have moved enough.
#pragma once

#include "runtime/physics/collision/collide.h"

// Bodies this close get a contact before they touch, so that a pass cannot push one into the other.
#define CONTACT_MARGIN 0.5
// The same for a circle and cells. It spans a step of one pixel, which keeps `grounded` steady.
#define GROUND_MARGIN 1.5

// A contact that bears a load keeps a gap this small. Closing it at once would set a pile ringing.
#define HELD_GAP 0.05F

// Coulomb's coefficient of a plain circle in a pile. With none, that would go on slipping for
// minutes.
#define CIRCLE_FRICTION 0.25F

// bounds.c

// An upright rectangle.
typedef struct Extent {
  Vec centre, half;
} Extent;

typedef struct Bound {
  Extent extent;
  int column, row;    // of the centre, on its level of the spatial grid
  int next, previous; // in its bucket; 0 ends the list
  int partner;        // a body that it is paired with, while that one searches
  uint8_t level, layer;
  bool placed;
} Bound;

// Returns whether to go on.
typedef bool BodyVisitor(void *context, int body);

bool bounds_reserve(World *world, int slots);
void bounds_remove(World *world, int index);
// Gives the body a new bound, for a step in which it makes `move`.
void bounds_refit(World *world, int index, Floats move);
// Visits the bodies on `layers` whose bounds overlap `extent`.
void bounds_find(const World *world, Extent extent, uint32_t layers, BodyVisitor *visit,
                 void *context);
// The same, but it leaves out the fast ones.
void bounds_find_slow(const World *world, Extent extent, uint32_t layers, BodyVisitor *visit,
                      void *context);

static inline bool extents_overlap(const World *world, const Extent *a, const Extent *b) {
  Vec offset = world_offset(world, a->centre, b->centre);
  return (fabs(offset.x) <= a->half.x + b->half.x) & (fabs(offset.y) <= a->half.y + b->half.y);
}

// How far from its centre a body that turns by `radians` can have a contact, along x and y.
ALWAYS_INLINE Vec body_reach(const Body *body, double radians) {
  double margin = body->shape == SHAPE_CELLS ? GROUND_MARGIN : CONTACT_MARGIN / 2;
  if (UNLIKELY(body->step_up > 0)) margin += body->step_up * (2 + MIN(fabsf(body->aim[X]), 8));
  if (body->shape == SHAPE_CIRCLE) return (Vec){body->radius + margin, body->radius + margin};

  Vec half = vec_extent(body->half, body->turn);
  double swing = body_swing(body, radians);
  return (Vec){MIN(half.x + swing, body->radius) + margin,
               MIN(half.y + swing, body->radius) + margin};
}

// Refits the bound unless it holds the body all through `move`.
ALWAYS_INLINE void bounds_cover(World *world, int index, Floats move) {
  const Body *body = world_body(world, index);
  const Extent *bound = &world->bounds.items[index].extent;
  Vec half_move = vec_scale(linear_of(move), 0.5), reach = body_reach(body, move[TURN]);
  Vec offset = vec_add(world_offset(world, bound->centre, body->position), half_move);
  if (UNLIKELY(body->fast | (fabs(offset.x) + fabs(half_move.x) + reach.x > bound->half.x) |
               (fabs(offset.y) + fabs(half_move.y) + reach.y > bound->half.y)))
    bounds_refit(world, index, move);
}

// The same for a body that has made its move, so that queries find it.
ALWAYS_INLINE void bounds_hold(World *world, int index) {
  const Body *body = world_body(world, index);
  const Extent *bound = &world->bounds.items[index].extent;
  Vec offset = world_offset(world, bound->centre, body->position);
  Vec half = body->shape == SHAPE_CIRCLE ? body->half : vec_extent(body->half, body->turn);
  if (UNLIKELY((fabs(offset.x) + half.x > bound->half.x) |
               (fabs(offset.y) + half.y > bound->half.y)))
    bounds_refit(world, index, body->end);
}

// pairs.c

// The solver takes one row along the normal for each point, and one across it for friction. A row
// measures how fast the bodies part, which is
//
//   direction . (a's velocity - b's) + lever_a * a's turn - lever_b * b's turn
typedef struct ManifoldPoint {
  float lever_a, lever_b;
  float target;  // the least speed at which they may part, in the stage that is being solved
  float impulse; // where the next step starts from, which is the warm start
  float gap;     // at the start of this step
  float found_gap;
  float speed;   // at which the gap was closing
  Point arm;     // from a's centre
  int cell;      // of the terrain's grid, or -1
  uint8_t value; // of that cell
  bool touching;
} ManifoldPoint;

// One or two points that face the same way.
typedef struct Manifold {
  Point normal; // the way that `a` is pushed
  float friction;
  float tangent_impulse;
  float tangent_a, tangent_b; // the levers across the normal
  float cohesion;             // friction that does not depend on this step's load
  float bounce;
  ManifoldPoint points[2];
  uint8_t count;
  bool turns;        // it has a lever, or two points
  bool was_touching; // in the step before
} Manifold;

typedef struct Pair {
  int bodies[2];            // the older first, or the terrain second
  int next[2], previous[2]; // in each body's list; the terrain has none
  Manifold *manifolds;
  int count, capacity;
  uint32_t step; // in which it was last brought up to date
  bool listed;   // in World.awake_pairs
  bool stale;    // its manifolds are to be found again
  bool sensing;  // one of the two is a sensor
  bool of_circles;
  bool meets_twice; // they are so large that they might, round the wrap
  // How the bodies lay when the manifolds were found, how far they may stray from that, and how far
  // that and the step's move may come to together.
  float leeway, range;
  Vec offset;
  double angles[2];
} Pair;

// An awake pair that has manifolds.
typedef struct Edge {
  Manifold *manifolds;
  int count;
  int pair;
  int ends[2]; // the bodies' `awake_at`, or 0 for one that is not dynamic
} Edge;

typedef struct NewPair {
  uint64_t generations[2];
  int bodies[2];
} NewPair;

// The way that a fast body takes through a step. In World.path_tree it holds several.
typedef struct Path {
  Vec low[2], high[2]; // its corners at the start and at the end
  int body;            // 0 in a node that holds several
  int skip;            // the first node that is not below this one
} Path;

static inline Pair *world_pair(const World *world, int index) {
  return &world->pairs.items[index];
}

// The pair after `index` in a body's list.
static inline int pair_next(const World *world, int index, int body) {
  const Pair *pair = world_pair(world, index);
  return pair->next[pair->bodies[0] != body];
}

static inline int pair_other(const Pair *pair, int body) {
  return pair->bodies[pair->bodies[0] == body];
}

static inline bool manifold_touches(const Manifold *manifold) {
  return manifold->points[0].touching | manifold->points[1].touching;
}

// How fast two bodies with these velocities part at a point, or how far they part by these moves.
ALWAYS_INLINE float manifold_parting(const Manifold *manifold, const ManifoldPoint *point, Floats a,
                                     Floats b) {
  Floats relative = a - b;
  return relative[X] * manifold->normal.x + relative[Y] * manifold->normal.y +
         (a[TURN] * point->lever_a - b[TURN] * point->lever_b);
}

// A speculative contact lets the bodies close its gap, and no more.
ALWAYS_INLINE float point_move_target(const ManifoldPoint *point) {
  float target = HELD_GAP * (float)(point->impulse > 0) - point->gap;
  return (target - fabsf(target)) / 2; // the lesser of that and 0, without a branch
}

// A search stops once it has met this many that crowd its body, and goes on in the next step. So
// thousands of bodies at one point cost no more than a pile.
enum { CROWD = 4 };

// Whether each holds the other's centre.
static inline bool bodies_crowd(const World *world, const Body *a, const Body *b) {
  Vec offset = world_offset(world, a->position, b->position);
  double reach = MIN(body_thickness(a), body_thickness(b));
  return vec_dot(offset, offset) < reach * reach && a->dynamic && b->dynamic && !b->sensor;
}

// Pairs up the awake bodies that have new bounds, and the fast ones.
bool pairs_find(World *world);
bool pair_is_allowed(const World *world, int a, int b);
void pair_enlist(World *world, int index);
void pair_destroy(World *world, int index);
// Makes the slot of a destroyed pair available, once it has left World.awake_pairs.
void pair_free_slot(World *world, int index);
bool pair_reserve(World *world, Pair *pair, int manifolds);
void pairs_free(World *world);

// paths.c

typedef bool PairVisitor(World *world, int a, int b);

// Visits the fast bodies that may meet each other in this step, until `visit` returns false.
bool paths_find_pairs(World *world, PairVisitor *visit);

// sweep.c

// Two bodies over a step.
typedef struct Sweep {
  int a, b;
  Vec shift; // of `a`, from where it is
  Floats move_a, move_b;
  bool stops; // `a` goes no farther than its first hit, rather than sliding on
} Sweep;

// Fills World.touches with the surfaces that may hold the two apart. Gaps are as of the start.
bool sweep_touches(World *world, const Sweep *sweep);
// How far the shapes are looked for around each other when they hardly move.
double pair_margin(const Body *a, const Body *b);

// walk.c

// Whether a walker stands on `other` there. `side` is 1 if it is the touch's `a`, and -1 if `b`.
bool walker_stands(const World *world, const Body *walker, const Body *other, const Touch *touch,
                   double side);

// manifolds.c

// Fills World.manifolds from World.touches.
bool manifolds_make(World *world, int a, int b);
// Makes those the pair's manifolds. They take over the impulses of its old ones.
bool manifolds_replace(World *world, Pair *pair);

// contacts.c

// Brings the awake pairs up to date with the bodies' aims, wakes what they touch, and lists
// World.edges.
bool contacts_update(World *world);
// Looks for what the solved moves run into that the aims did not. Marks those bodies `unsolved`,
// and sets `more` if there are any.
bool contacts_extend(World *world, bool *more);
// How far the other body can surely move before it is in `wall`, which is fixed.
float pair_wall_gap(const Pair *pair, const Body *wall);
// Notes what the sensors overlap, once everything has moved.
bool contacts_sense(World *world);
