// Keeping the pairs' manifolds up to date through a step.
#include "runtime/physics/contacts.h"

// Coulomb's coefficient between plain circles. With none, a pile would go on slipping for minutes.
#define CIRCLE_GRIP 0.25F
// Manifolds are kept until the bodies have strayed by this many pixels, or this share of the
// thinner one. Cells allow less, since their surface changes from one to the next.
#define LEEWAY 0.2
#define LEEWAY_SHARE 0.05
#define CELLS_LEEWAY 0.05
// A sensor has to overlap by more than this, so that it ignores what only lies beside it.
#define SENSED_OVERLAP 0.05

#define GOLDEN_ANGLE 137.5

enum { WORK_PER_PAIR = 8, WORK_PER_MANIFOLD = 10, WORK_PER_BODY = 4 };

static const Floats STILL = {0};

ALWAYS_INLINE void aim_point(const Manifold *manifold, ManifoldPoint *point, const Body *a,
                             const Body *b) {
  point->target = point_move_target(point);
  point->speed = -manifold_parting(manifold, point, a->start, b->start);
}

static void aim_manifolds(const World *world, Pair *pair, int first) {
  const Body *a = world_body(world, pair->bodies[0]), *b = world_body(world, pair->bodies[1]);
  for (int i = first; i < pair->count; i++) {
    Manifold *manifold = &pair->manifolds[i];
    for (int j = 0; j < manifold->count; j++) aim_point(manifold, &manifold->points[j], a, b);
  }
  work_charge(WORK_PER_MANIFOLD * (int64_t)(pair->count - first));
}

// For two at one point. A crowd must spread out, not line up.
static Vec any_direction(const Body *a, const Body *b) {
  return turn_of((double)((b->generation - a->generation) % 1000) * GOLDEN_ANGLE - GOLDEN_ANGLE -
                 90);
}

// Two plain circles, the commonest pair, are quicker to collide than to remember.
ALWAYS_INLINE bool update_circles(World *world, Pair *pair, const Body *a, const Body *b) {
  Vec offset = world_offset(world, b->position, a->position), move = linear_of(a->aim - b->aim);
  double radii = a->radius + b->radius, travel = fabs(move.x) + fabs(move.y);
  double reach = radii + CONTACT_MARGIN + travel, squared = vec_dot(offset, offset);
  if (squared > reach * reach) {
    pair->count = 0;
    return true;
  }

  double distance = sqrt(squared), gap = distance - radii;
  Vec normal = LIKELY(distance > 1e-12) ? vec_scale(offset, 1 / distance) : any_direction(a, b);
  if (travel > CONTACT_MARGIN && gap > 0 && vec_dot(offset, move) < 0) {
    // The plane where they will meet, or pass closest.
    bool hits;
    double fraction = vec_approach(offset, move, radii, &hits);
    normal = vec_direction(vec_add_scaled(offset, move, MIN(fraction, 1)));
    gap = vec_dot(normal, offset) - radii;
  }
  if (gap + MIN(vec_dot(normal, move), 0) > CONTACT_MARGIN) {
    pair->count = 0;
    return true;
  }

  if (pair->count == 0) {
    if (!pair_reserve(world, pair, 1)) return false;
    pair->manifolds[0] = (Manifold){.count = 1};
    pair->manifolds[0].bounce = (float)MAX(a->material.bounce, b->material.bounce);
  }
  pair->count = 1;

  // Friction is limited by the last step's load, so a blow glances off cleanly.
  Manifold *manifold = pair->manifolds;
  ManifoldPoint *point = manifold->points;
  manifold->normal = point_of(normal);
  manifold->was_touching = point->touching;
  manifold->grip =
      point->impulse > MAX(a->grip_load, b->grip_load) ? point->impulse * CIRCLE_GRIP : 0;
  point->gap = (float)gap;
  point->arm = point_of(vec_scale(normal, -a->radius));
  aim_point(manifold, point, a, b);
  return true;
}

static Vec offset_of(const World *world, const Body *a, const Body *b) {
  if (b->kind == BODY_TERRAIN) return vec_sub(a->position, b->position);
  return world_offset(world, b->position, a->position);
}

static double travel_between(const Body *a, const Body *b, Floats move_a, Floats move_b) {
  Floats move = floats_abs(move_a - move_b);
  return move[X] + move[Y] + body_swing(a, move_a[TURN]) + body_swing(b, move_b[TURN]);
}

// Keeps the manifolds if the bodies have hardly moved since they were found. The gaps then follow
// from the rows themselves.
ALWAYS_INLINE bool recycle(const World *world, Pair *pair, const Body *a, const Body *b) {
  Vec drift = vec_sub(offset_of(world, a, b), pair->offset);
  Floats moved_a = {(float)drift.x, (float)drift.y}, moved_b = STILL;
  if (a->shape != SHAPE_CIRCLE)
    moved_a[TURN] = (float)((a->angle - pair->angles[0]) * RADIANS_PER_DEGREE);
  if (b->shape != SHAPE_CIRCLE)
    moved_b[TURN] = (float)((b->angle - pair->angles[1]) * RADIANS_PER_DEGREE);

  double strayed = travel_between(a, b, moved_a, moved_b);
  if (strayed >= pair->leeway || strayed + travel_between(a, b, a->aim, b->aim) > CONTACT_MARGIN)
    return false;

  for (int i = 0; i < pair->count; i++) {
    Manifold *manifold = &pair->manifolds[i];
    manifold->was_touching = manifold_touches(manifold);
    for (int j = 0; j < manifold->count; j++) {
      ManifoldPoint *point = &manifold->points[j];
      point->gap = point->found_gap + manifold_parting(manifold, point, moved_a, moved_b);
      aim_point(manifold, point, a, b);
    }
  }
  work_charge(WORK_PER_MANIFOLD * (int64_t)pair->count);
  return true;
}

static float leeway_of(const Body *a, const Body *b, bool buried) {
  // What was found along a fast move does not hold for a slow one.
  if (buried || travel_between(a, b, a->aim, b->aim) > CONTACT_MARGIN) return 0;
  if (a->lift > 0 || b->lift > 0) return 0;
  if (a->shape == SHAPE_CELLS || b->shape == SHAPE_CELLS) return (float)CELLS_LEEWAY;
  return (float)MIN(LEEWAY, 2 * LEEWAY_SHARE * MIN(body_thickness(a), body_thickness(b)));
}

static bool is_bouncy(const Body *a, const Body *b) {
  return a->material.bounce > 0 || b->material.bounce > 0;
}

// Shapes whose bounding circles stay apart all through the step need no closer look.
static bool stay_apart(const World *world, const Body *a, const Body *b) {
  if (b->kind == BODY_TERRAIN || world->wrap > 0) return false;

  Vec offset = vec_sub(a->position, b->position);
  Floats move = floats_abs(a->aim - b->aim);
  double reach = a->radius + b->radius + pair_margin(a, b) + move[X] + move[Y];
  return vec_dot(offset, offset) > reach * reach;
}

static bool collide_pair(World *world, Pair *pair) {
  int index_a = pair->bodies[0], index_b = pair->bodies[1];
  Body *a = world_body(world, index_a), *b = world_body(world, index_b);
  if (stay_apart(world, a, b)) {
    pair->count = 0;
    pair->leeway = 0;
    return true;
  }

  Sweep sweep = {index_a, index_b, {0, 0}, a->aim, b->aim, is_bouncy(a, b)};
  if (!sweep_touches(world, &sweep)) return false;
  bool buried = world->touches.count > 0 && world->touches.items[0].buried;
  if (!manifolds_make(world, index_a, index_b) || !manifolds_replace(world, pair)) return false;

  // A body in the rock must not gather speed while it finds its way out.
  if (buried && index_b == TERRAIN && a->shape != SHAPE_CELLS) {
    a->velocity = (Vec){0, 0};
    a->spin = 0;
    a->start = STILL;
  }

  pair->leeway = leeway_of(a, b, buried);
  pair->offset = offset_of(world, a, b);
  pair->angles[0] = a->angle;
  pair->angles[1] = b->angle;
  aim_manifolds(world, pair, 0);
  return true;
}

// Something about one of the bodies has changed. Returns whether they are still a pair.
static bool review(const World *world, Pair *pair) {
  const Body *a = world_body(world, pair->bodies[0]), *b = world_body(world, pair->bodies[1]);
  bool small = world->wrap == 0 || 4 * (a->radius + b->radius) < world->wrap;
  bool of_circles = body_is_plain_circle(a) && body_is_plain_circle(b) && small && !a->one_way &&
                    !b->one_way && a->step_up == 0 && b->step_up == 0;
  bool sensing = a->sensor || b->sensor;
  if (of_circles != pair->of_circles || sensing != pair->sensing) pair->count = 0;
  if (of_circles && pair->count > 0)
    pair->manifolds->bounce = (float)MAX(a->material.bounce, b->material.bounce);

  pair->of_circles = of_circles;
  pair->sensing = sensing;
  pair->leeway = 0;
  pair->stale = false;
  return pair_is_allowed(world, pair->bodies[0], pair->bodies[1]);
}

ALWAYS_INLINE bool have_parted(const World *world, const Pair *pair, const Body *a, const Body *b) {
  // A bound may have changed at the end of the last step, or in this one.
  if (world->steps - MAX(a->refitted, b->refitted) > 1 || pair->bodies[1] == TERRAIN) return false;
  if (pair->sensing && (a->fast || b->fast)) return false;
  return !extents_overlap(world, &world->bounds.items[pair->bodies[0]].extent,
                          &world->bounds.items[pair->bodies[1]].extent);
}

// Wakes a sleeper that has been touched, and brings all that wake with it into this step.
static void wake_in_step(World *world, int index) {
  int first = world->awake.count;
  body_wake(world, index);
  for (int i = first; i < world->awake.count; i++) body_start(world, world->awake.items[i]);
}

ALWAYS_INLINE bool update_pair(World *world, int index) {
  Pair *pair = world_pair(world, index);
  if (UNLIKELY(pair->stale) && !review(world, pair)) {
    pair_destroy(world, index);
    return true;
  }

  Body *a = world_body(world, pair->bodies[0]), *b = world_body(world, pair->bodies[1]);
  pair->step = world->steps;
  if (LIKELY(!pair->sensing)) {
    if (pair->of_circles ? !update_circles(world, pair, a, b)
                         : !recycle(world, pair, a, b) && !collide_pair(world, pair))
      return false;

    if (UNLIKELY(!(a->dynamic & b->dynamic))) (a->dynamic ? a : b)->near_wall = true;
    if (UNLIKELY(a->asleep | b->asleep) && pair->count > 0) {
      wake_in_step(world, pair->bodies[b->asleep]);
      aim_manifolds(world, pair, 0);
    }
  }

  if (pair->count == 0 && have_parted(world, pair, a, b)) pair_destroy(world, index);
  return true;
}

// Updates the listed pairs that this step has not seen yet. The list may grow meanwhile.
static bool update_listed(World *world, int first) {
  IndexList *listed = &world->awake_pairs;
  for (int i = first; i < listed->count; i++) {
    const Pair *pair = world_pair(world, listed->items[i]);
    bool takes_part =
        world_body(world, pair->bodies[0])->awake_at | world_body(world, pair->bodies[1])->awake_at;
    if (takes_part && pair->step != world->steps &&
        (!update_pair(world, listed->items[i]) || work_exhausted()))
      return false;
  }
  work_charge(WORK_PER_PAIR * (int64_t)(listed->count - first));
  return true;
}

void pairs_prune(World *world) {
  IndexList *listed = &world->awake_pairs;
  int kept = 0;
  for (int i = 0; i < listed->count; i++) {
    int index = listed->items[i];
    Pair *pair = world_pair(world, index);
    if (world_body(world, pair->bodies[0])->awake_at |
        world_body(world, pair->bodies[1])->awake_at) {
      listed->items[kept++] = index;
      continue;
    }

    pair->listed = false;
    if (pair->bodies[0] == TERRAIN) pair_free_slot(world, index);
  }
  listed->count = kept;
}

bool contacts_update(World *world) {
  return update_listed(world, 0);
}

// How far a body may stray from its aim, or sink into another, before the step looks again.
static float tolerance_of(const Body *body) {
  float least = CONTACT_MARGIN / 2;
  bool is_strict = !body->dynamic || body->material.bounce > 0;
  return is_strict ? least : MAX(least, (float)body_thickness(body) / 4);
}

static bool has_like(const Pair *pair, const Manifold *wanted, const ManifoldPoint *point) {
  for (int i = 0; i < pair->count; i++) {
    const Manifold *held = &pair->manifolds[i];
    if (held->normal.x * wanted->normal.x + held->normal.y * wanted->normal.y < 0.99F) continue;
    for (int j = 0; j < held->count; j++)
      if (held->points[j].gap + fabsf(held->points[j].lever_a - point->lever_a) / 2 <
          point->gap + CONTACT_MARGIN / 2)
        return true;
  }
  return false;
}

// Adds the manifolds that the solved moves break.
static bool extend_pair(World *world, Pair *pair, bool *more) {
  int index_a = pair->bodies[0], index_b = pair->bodies[1], first = pair->count;
  Body *a = world_body(world, index_a), *b = world_body(world, index_b);
  if (pair->sensing || (pair->of_circles && pair->count > 0) || stay_apart(world, a, b))
    return true;

  Sweep sweep = {index_a, index_b, {0, 0}, a->aim, b->aim, true};
  if (!sweep_touches(world, &sweep) || !manifolds_make(world, index_a, index_b)) return false;

  float tolerance = is_bouncy(a, b) ? TOUCH_GAP / 4 : MIN(tolerance_of(a), tolerance_of(b));
  for (int i = 0; i < world->manifolds.count; i++) {
    const Manifold *manifold = &world->manifolds.items[i];
    bool broken = false;
    for (int j = 0; j < manifold->count; j++) {
      const ManifoldPoint *point = &manifold->points[j];
      float end_gap = MAX(point->gap, 0) + manifold_parting(manifold, point, a->aim, b->aim);
      broken |= end_gap < -tolerance && !has_like(pair, manifold, point);
    }
    if (!broken) continue;

    if (!pair_reserve(world, pair, pair->count + 1)) return false;
    pair->manifolds[pair->count++] = *manifold;
  }
  if (pair->count == first) return true;

  if (a->asleep || b->asleep) wake_in_step(world, pair->bodies[b->asleep]);
  aim_manifolds(world, pair, first);
  pair->leeway = 0;
  a->unsolved = a->dynamic;
  b->unsolved = b->dynamic;
  *more = true;
  return true;
}

bool contacts_extend(World *world, bool *more) {
  // The solved moves become the aims.
  bool any_strayed = false;
  for (int i = 0; i < world->awake.count; i++) {
    int index = world->awake.items[i];
    Body *body = world_body(world, index);
    if (!body->dynamic) continue;

    Floats change = floats_abs(body->move - body->aim);
    body->strayed = change[X] + change[Y] + body_swing(body, change[TURN]) > tolerance_of(body);
    if (!body->strayed) continue;
    body->aim = body->move;
    bounds_cover(world, index, body->aim);
    any_strayed = true;
  }
  work_charge(WORK_PER_BODY * (int64_t)world->awake.count);
  if (!any_strayed) return true;

  int seen = world->awake_pairs.count;
  if (!pairs_find(world)) return false;
  for (int i = 0; i < world->awake_pairs.count && !work_exhausted(); i++) {
    int index = world->awake_pairs.items[i];
    Pair *pair = world_pair(world, index);
    Body *a = world_body(world, pair->bodies[0]), *b = world_body(world, pair->bodies[1]);
    if (!(a->strayed | b->strayed)) continue;

    if (pair->stale) review(world, pair);
    if (!(a->dynamic & b->dynamic)) (a->dynamic ? a : b)->near_wall = true;
    pair->step = world->steps;
    if (!extend_pair(world, pair, more)) return false;
  }
  work_charge(WORK_PER_PAIR * (int64_t)world->awake_pairs.count);
  return !*more || update_listed(world, seen);
}

// The deepest overlap in World.touches, once `a` has made `move`; or NULL.
static const Touch *deepest_overlap(const World *world, Vec move) {
  const Touch *deepest = NULL;
  double least = -SENSED_OVERLAP;
  for (int i = 0; i < world->touches.count; i++) {
    const Touch *touch = &world->touches.items[i];
    double gap = touch->gap + vec_dot(touch->normal, move);
    if (gap >= least) continue;
    least = gap;
    deepest = touch;
  }
  return deepest;
}

// A sensor has one contact with each thing, so that a cart counts it once.
static bool sense_pair(World *world, Pair *pair) {
  int index_a = pair->bodies[0], index_b = pair->bodies[1];
  const Body *a = world_body(world, index_a), *b = world_body(world, index_b);
  if (!sweep_touches(world, &(Sweep){index_a, index_b})) return false;
  const Touch *touch = deepest_overlap(world, (Vec){0, 0});

  // It may have gone right through since the last step.
  Vec move = linear_of(a->move - b->move);
  if (!touch && pair->count == 0 && vec_length(move) > CONTACT_MARGIN) {
    Floats straight = {(float)move.x, (float)move.y};
    Sweep sweep = {index_a, index_b, vec_scale(move, -1), straight, STILL, true};
    if (!sweep_touches(world, &sweep)) return false;
    touch = deepest_overlap(world, move);
  }

  world->touches.count = touch != NULL;
  if (touch) world->touches.items[0] = *touch;
  if (!manifolds_make(world, index_a, index_b) || !manifolds_replace(world, pair)) return false;
  aim_manifolds(world, pair, 0);
  if (touch) pair->manifolds->points->touching = true;
  return true;
}

bool contacts_sense(World *world) {
  for (int i = 0; i < world->awake_pairs.count && !work_exhausted(); i++) {
    Pair *pair = world_pair(world, world->awake_pairs.items[i]);
    if (UNLIKELY(pair->sensing) && !sense_pair(world, pair)) return false;
  }
  return true;
}
