// Keeping the pairs' manifolds up to date through a step.
#include "runtime/physics/collision/contacts.h"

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

// Takes the plane from where two fast circles will meet, or pass closest. Returns whether they come
// near.
static bool aim_circles(Vec offset, Vec move, double radii, Point *normal, float *gap) {
  if (*gap > 0 && vec_dot(offset, move) < 0) {
    bool hits;
    double fraction = vec_approach(offset, move, radii, &hits);
    Vec direction = vec_direction(vec_add_scaled(offset, move, MIN(fraction, 1)));
    *normal = point_of(direction);
    *gap = (float)(vec_dot(direction, offset) - radii);
  }
  return *gap + MIN(vec_dot(vec_of(*normal), move), 0) <= CONTACT_MARGIN;
}

// Two plain circles, the commonest pair, are quicker to collide than to remember.
ALWAYS_INLINE bool update_circles(World *world, Pair *pair, const Body *a, const Body *b) {
  Point offset = point_of(world_offset(world, b->position, a->position));
  Floats move = a->aim - b->aim;
  float radii = (float)(a->radius + b->radius), travel = fabsf(move[X]) + fabsf(move[Y]);
  float reach = radii + (float)CONTACT_MARGIN + travel,
        squared = offset.x * offset.x + offset.y * offset.y;
  if (squared > reach * reach) {
    pair->count = 0;
    return true;
  }

  float distance = sqrtf(squared), gap = distance - radii, scale = 1 / MAX(distance, 1e-12F);
  Point normal = {offset.x * scale, offset.y * scale};
  if (UNLIKELY(distance < 1e-12F)) normal = point_of(any_direction(a, b));
  if (UNLIKELY(travel > (float)CONTACT_MARGIN) &&
      !aim_circles(vec_of(offset), linear_of(move), radii, &normal, &gap)) {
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
  Floats relative = a->start - b->start;
  bool has_friction = point->impulse > MAX(a->least_friction_load, b->least_friction_load);
  manifold->normal = normal;
  manifold->was_touching = point->touching;
  manifold->cohesion = point->impulse * (CIRCLE_FRICTION * (float)has_friction);
  point->gap = gap;
  point->arm = (Point){normal.x * -(float)a->radius, normal.y * -(float)a->radius};
  point->target = point_move_target(point);
  point->speed = -(relative[X] * normal.x + relative[Y] * normal.y);
  return true;
}

ALWAYS_INLINE Vec offset_of(const World *world, const Body *a, const Body *b) {
  if (b->kind == BODY_TERRAIN) return vec_sub(a->position, b->position);
  return world_offset(world, b->position, a->position);
}

ALWAYS_INLINE float travel_between(const Body *a, const Body *b, Floats move_a, Floats move_b) {
  Floats move = floats_abs(move_a - move_b);
  return move[X] + move[Y] + (fabsf(move_a[TURN]) * a->swing + fabsf(move_b[TURN]) * b->swing);
}

// Keeps the manifolds if the bodies have hardly moved since they were found. The gaps then follow
// from the rows themselves.
ALWAYS_INLINE bool recycle(const World *world, Pair *pair, const Body *a, const Body *b) {
  Vec drift = vec_sub(offset_of(world, a, b), pair->offset);
  Floats moved_a = {(float)drift.x, (float)drift.y,
                    (float)((a->angle - pair->angles[0]) * RADIANS_PER_DEGREE)};
  Floats moved_b = {0, 0, (float)((b->angle - pair->angles[1]) * RADIANS_PER_DEGREE)};

  float strayed = travel_between(a, b, moved_a, moved_b);
  if ((strayed >= pair->leeway) | (strayed + travel_between(a, b, a->aim, b->aim) > pair->range))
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

// How far they can surely travel before they need a contact. It may be negative.
ALWAYS_INLINE float room_between(const World *world, const Pair *pair, const Body *a,
                                 const Body *b) {
  if (b->kind == BODY_TERRAIN || pair->meets_twice) return 0;

  Vec offset = world_offset(world, b->position, a->position);
  double gap = a->shape == SHAPE_CIRCLE || b->shape == SHAPE_CIRCLE
                   ? vec_length(offset) - a->radius - b->radius
                   : boxes_separation(a, b, offset);
  return (float)(gap - pair_margin(a, b));
}

static bool collide_pair(World *world, Pair *pair) {
  int index_a = pair->bodies[0], index_b = pair->bodies[1];
  Body *a = world_body(world, index_a), *b = world_body(world, index_b);
  pair->offset = offset_of(world, a, b);
  pair->angles[0] = a->angle;
  pair->angles[1] = b->angle;

  // Those that are well apart need no look until they have made up the distance.
  float travel = travel_between(a, b, a->aim, b->aim), room = room_between(world, pair, a, b);
  if (room > travel) {
    pair->count = 0;
    pair->leeway = pair->range = room;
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
  pair->range = (float)CONTACT_MARGIN;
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
  pair->meets_twice = !small;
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

float pair_wall_gap(const Pair *pair, const Body *wall) {
  float gap = CONTACT_MARGIN / 2;
  for (int i = 0; i < pair->count; i++)
    for (int j = 0; j < pair->manifolds[i].count; j++)
      gap = MIN(gap, pair->manifolds[i].points[j].gap);
  return gap -
         (fabsf(wall->move[X]) + fabsf(wall->move[Y]) + fabsf(wall->move[TURN]) * wall->swing);
}

static void note_wall(const Pair *pair, Body *body, const Body *wall) {
  float gap = pair_wall_gap(pair, wall);
  body->wall_gap = MIN(body->wall_gap, gap);
}

ALWAYS_INLINE void add_edge(World *world, int index, const Body *a, const Body *b) {
  const Pair *pair = world_pair(world, index);
  world->edges.items[world->edges.count] =
      (Edge){pair->manifolds,
             pair->count,
             index,
             {a->dynamic ? a->awake_at : 0, b->dynamic ? b->awake_at : 0}};
  world->edges.count += pair->count > 0;
}

ALWAYS_INLINE bool update_pair(World *world, int index, Body *a, Body *b) {
  Pair *pair = world_pair(world, index);
  if (UNLIKELY(pair->stale) && !review(world, pair)) {
    pair_destroy(world, index);
    return true;
  }

  pair->step = world->steps;
  if (UNLIKELY(pair->sensing)) {
    world->any_sensing = true;
  } else {
    if (pair->of_circles ? !update_circles(world, pair, a, b)
                         : !recycle(world, pair, a, b) && !collide_pair(world, pair))
      return false;

    if (UNLIKELY(!(a->dynamic & b->dynamic)))
      note_wall(pair, a->dynamic ? a : b, a->dynamic ? b : a);
    if (UNLIKELY(a->asleep | b->asleep) && pair->count > 0) {
      wake_in_step(world, pair->bodies[b->asleep]);
      aim_manifolds(world, pair, 0);
    }
    add_edge(world, index, a, b);
  }

  if (pair->count == 0 && have_parted(world, pair, a, b)) pair_destroy(world, index);
  return true;
}

// Updates the listed pairs that this step has not seen yet, and takes out those that are destroyed
// or have no body that is awake. The list may grow meanwhile.
static bool update_listed(World *world, int first) {
  IndexList *listed = &world->awake_pairs;
  int kept = first, next = first;
  bool done = true;
  for (; next < listed->count; next++) {
    int index = listed->items[next];
    Pair *pair = world_pair(world, index);
    Body *a = world_body(world, pair->bodies[0]), *b = world_body(world, pair->bodies[1]);
    if (UNLIKELY(!(a->awake_at | b->awake_at))) {
      pair->listed = false;
      if (pair->bodies[0] == TERRAIN) pair_free_slot(world, index);
      continue;
    }

    listed->items[kept++] = index;
    if (done && pair->step != world->steps)
      done = update_pair(world, index, a, b) && !work_exhausted();
  }

  work_charge(WORK_PER_PAIR * (int64_t)(next - first));
  listed->count = kept;
  return done;
}

bool contacts_update(World *world) {
  world->edges.count = 0;
  world->any_sensing = false;
  return update_listed(world, 0);
}

static void list_edges(World *world) {
  world->edges.count = 0;
  for (int i = 0; i < world->awake_pairs.count; i++) {
    const Pair *pair = world_pair(world, world->awake_pairs.items[i]);
    if (!pair->sensing)
      add_edge(world, world->awake_pairs.items[i], world_body(world, pair->bodies[0]),
               world_body(world, pair->bodies[1]));
  }
  work_charge(WORK_PER_PAIR * (int64_t)world->awake_pairs.count);
}

// How far a body may stray from its aim, or sink into another, before the step looks again.
static float tolerance_of(const Body *body) {
  float least = CONTACT_MARGIN / 2;
  if (body->costly) return MAX(least, (float)body_thickness(body) / 2);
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
  if (pair->sensing || (pair->of_circles && pair->count > 0) ||
      room_between(world, pair, a, b) > travel_between(a, b, a->aim, b->aim))
    return true;

  Sweep sweep = {index_a, index_b, {0, 0}, a->aim, b->aim, true};
  if (!sweep_touches(world, &sweep) || !manifolds_make(world, index_a, index_b)) return false;

  float tolerance = is_bouncy(a, b) && !a->costly && !b->costly
                        ? TOUCH_GAP / 4
                        : MIN(tolerance_of(a), tolerance_of(b));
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

static bool extend_body(World *world, int index, bool *more) {
  Body *body = world_body(world, index);
  for (int i = body->pairs; i; i = pair_next(world, i, index)) {
    Pair *pair = world_pair(world, i);
    const Body *other = world_body(world, pair_other(pair, index));
    work_charge(WORK_PER_PAIR);
    if (other->strayed && pair->bodies[0] != index) continue;

    if (pair->stale) review(world, pair);
    if (!other->dynamic) body->wall_gap = -HUGE_VALF;
    world->any_sensing |= pair->sensing;
    pair->step = world->steps;
    if (!extend_pair(world, pair, more)) return false;
  }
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
  for (int i = 0; i < world->awake.count && !work_exhausted(); i++)
    if (world_body(world, world->awake.items[i])->strayed &&
        !extend_body(world, world->awake.items[i], more))
      return false;
  if (!*more) return true;

  if (!update_listed(world, seen)) return false;
  list_edges(world);
  return true;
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
  for (int i = 0; i < world->awake_pairs.count && world->any_sensing && !work_exhausted(); i++) {
    Pair *pair = world_pair(world, world->awake_pairs.items[i]);
    if (pair->sensing && !sense_pair(world, pair)) return false;
  }
  return true;
}
