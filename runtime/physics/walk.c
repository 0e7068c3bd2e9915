// Upright bodies that walk up steps, and keep to the ground on the way down.
//
// Before the contacts are found, a walker looks along its move a pixel at a time, and is raised
// over the highest step on the way. It then moves as any body does, and is set down again. Its
// footing counts as level (see manifolds.c), so that no slope slows it or makes it slide.
#include "runtime/physics/collision/contacts.h"

// It has been knocked off its footing if it leaves faster than this.
#define JUMP_SPEED 0.1
// A smaller overlap does not stand in its way.
#define CLEARANCE 0.1
// What is round would catch on a corner that it only just cleared.
#define ROUND_CLEARANCE 0.25

enum { MOST_STRIDES = 32 };

// How fast the ground under its feet is moving.
static Vec footing_velocity(const World *world, const Body *body) {
  const Body *support = world_body(world, body->support);
  if (body->support == TERRAIN) return (Vec){0, 0};

  Vec arm = world_offset(world, support->position, body->position);
  arm.y += body->half.y * world_down(world);
  if (support->dynamic) return body_velocity_at(support, arm);
  double turn = body_is_plain_circle(support) ? 0 : support->start[TURN];
  return vec_add_scaled(linear_of(support->start), vec_perpendicular(arm), turn);
}

static bool leaves(const World *world, double vy, double footing_vy) {
  return (vy - footing_vy) * world_down(world) < -JUMP_SPEED;
}

void walker_start(const World *world, Body *body) {
  body->lift = body->drop = 0;

  // A jump lifts it off, and so does any pull that is stronger than its weight.
  double pressing = (body->velocity.y - body->support_velocity.y) * world_down(world);
  body->walking = body_is_walker(body) && body->grounded && pressing > 0;

  // A lift that starts or stops takes its rider with it.
  if (body->walking && body->support != TERRAIN && !world_body(world, body->support)->dynamic) {
    Vec change = vec_sub(footing_velocity(world, body), vec_of(body->support_velocity));
    body->velocity = vec_add(body->velocity, change);
  }
}

void walker_note_support(const World *world, Body *body) {
  body->support_velocity = point_of(footing_velocity(world, body));
}

// Whether the ground is at most a step lower beside a corner.
static bool is_step(const World *world, const Body *walker, const Body *other, const Touch *touch,
                    double side) {
  Vec beside = {copysign(0.5, touch->normal.x * side), (walker->step_up + 0.5) * world_down(world)};
  return touch->corner &&
         body_reaches(other, vec_add(side > 0 ? touch->arm_b : touch->arm, beside), 0);
}

bool walker_stands(const World *world, const Body *walker, const Body *other, const Touch *touch,
                   double side) {
  double up = -touch->normal.y * side * world_down(world);
  if (up > FOOTING) return true;
  if (!touch->corner || up <= 0.01) return false;

  // A circle, or a disc of an outline, meets a low step with its side.
  double radius = walker->shape == SHAPE_CELLS ? walker->piece->point_radius : walker->radius;
  return radius * (1 - up) <= walker->step_up + TOUCH_GAP ||
         is_step(world, walker, other, touch, side);
}

// What lies round a walker that is moved by `shift`, when the others have made `time` of their
// moves.
typedef struct Probe {
  World *world;
  int index;
  Vec shift;
  double time;
  bool failed;
} Probe;

// Fills World.touches for one of its pairs. Returns whether that can stop it.
static bool probe_pair(Probe *probe, int pair, double descent) {
  World *world = probe->world;
  int other = pair_other(world_pair(world, pair), probe->index);
  const Body *body = world_body(world, probe->index), *obstacle = world_body(world, other);
  if (body->sensor || obstacle->sensor || !pair_is_allowed(world, probe->index, other))
    return false;

  Vec shift = {probe->shift.x - obstacle->aim[X] * probe->time, probe->shift.y};
  Floats move = {0, (float)(descent * world_down(world))};
  probe->failed |= !sweep_touches(world, &(Sweep){probe->index, other, shift, move, .stops = true});
  return !probe->failed;
}

// Whether it overlaps something that it is heading into, or is well into a floor or a ceiling.
static bool is_blocked(Probe *probe, double heading) {
  World *world = probe->world;
  const Body *body = world_body(world, probe->index);
  for (int i = body->pairs; i; i = pair_next(world, i, probe->index)) {
    if (!probe_pair(probe, i, 0)) continue;
    for (int j = 0; j < world->touches.count; j++) {
      const Touch *touch = &world->touches.items[j];
      bool is_ahead = touch->buried || (touch->normal.x * heading < -0.01 && touch->gap < -1e-4);
      if (is_ahead || (fabs(touch->normal.y) > 0.5 && touch->gap < -CLEARANCE)) return true;
    }
  }
  return false;
}

typedef struct Floor {
  double depth; // below its feet
  int body;     // -1 if there is none
  bool walkable, is_step;
} Floor;

static Floor find_floor(Probe *probe, double deepest) {
  World *world = probe->world;
  const Body *body = world_body(world, probe->index);
  Floor floor = {deepest + CLEARANCE, -1};
  for (int i = body->pairs; i; i = pair_next(world, i, probe->index)) {
    if (!probe_pair(probe, i, deepest + CLEARANCE)) continue;
    for (int j = 0; j < world->touches.count; j++) {
      const Touch *touch = &world->touches.items[j];
      double up = -touch->normal.y * world_down(world);
      if (up < 0.05 || touch->buried || touch->gap >= floor.depth * up) continue;

      int index = pair_other(world_pair(world, i), probe->index);
      const Body *other = world_body(world, index);
      floor = (Floor){touch->gap / up, index, walker_stands(world, body, other, touch, 1),
                      is_step(world, body, other, touch, 1)};
    }
  }
  return floor;
}

// The most that it rises or falls in a stride. A circle's curve adds to a step.
static double reach_of(const Body *body) {
  return body->step_up + (body->shape == SHAPE_CIRCLE ? MIN(body->radius, body->step_up) : 0);
}

// How far it has to rise to be clear where it is, or -1 if it cannot.
static double rise_to_clear(Probe *probe, double heading) {
  const Body *body = world_body(probe->world, probe->index);
  for (int pixels = 0; pixels < reach_of(body) + 1 && !work_exhausted(); pixels++) {
    double rise = MIN(pixels, reach_of(body));
    Probe raised = *probe;
    raised.shift.y -= (rise + (pixels > 0 ? 0.7 * CLEARANCE : 0)) * world_down(probe->world);
    bool blocked = is_blocked(&raised, heading);
    probe->failed |= raised.failed;
    if (!blocked) return rise;
  }
  return -1;
}

static bool has_headroom(Probe probe, double height) {
  probe.shift = (Vec){0, -height * world_down(probe.world)};
  probe.time = 0;
  return !is_blocked(&probe, 0);
}

bool walker_climb(World *world, int index) {
  Body *body = world_body(world, index);
  double move = body->aim[X], heading = move - body->support_velocity.x, down = world_down(world);
  double length = MAX(fabs(move), fabs(heading));
  if (length < 1e-4) return true;
  heading = copysign(1, fabs(heading) < 1e-4 ? move : heading);

  Probe probe = {world, index};
  double height = 0, highest = 0;
  int strides = (int)MIN(ceil(length), MOST_STRIDES);
  for (int stride = 0; stride <= strides; stride++) {
    probe.time = (double)stride / strides;
    probe.shift = (Vec){move * probe.time, -height * down};
    double rise = rise_to_clear(&probe, heading);
    if (rise < 0) break;

    probe.shift.y -= rise * down;
    Floor floor = find_floor(&probe, rise + reach_of(body));
    if (floor.body < 0 || !floor.walkable || (rise > body->step_up && !floor.is_step)) break;

    // A pixel lower it was blocked, so a deeper floor means a step whose edge it has only grazed.
    if (rise > 0 && floor.depth > MIN(rise, 1) - 1e-6) floor.depth = 0;
    double needed = height + MAX(rise - MAX(floor.depth, 0), 0);
    if (needed > highest && body->shape != SHAPE_BOX &&
        has_headroom(probe, needed + ROUND_CLEARANCE))
      highest = needed + ROUND_CLEARANCE;
    if (needed > highest && !has_headroom(probe, needed)) break;
    highest = MAX(highest, needed);
    height += rise - floor.depth;
  }

  body->lift = (float)highest;
  body->drop = (float)MAX(-height, 0);
  body_translate(world, body, (Vec){0, -highest * down});
  return !probe.failed;
}

bool walker_land(World *world, int index) {
  Body *body = world_body(world, index);
  double lift = body->lift, deepest = lift + body->drop + body->step_up;
  body->lift = 0;
  bool has_moved = fabsf(body->move[X] - body->support_velocity.x) > 1e-4;
  if (body->grounded && lift == 0 && !has_moved) return true;

  Probe probe = {world, index};
  Floor floor = find_floor(&probe, deepest);
  if (floor.body < 0 || (!floor.walkable && lift == 0)) return !probe.failed;

  int support = body->support;
  body->support = floor.body;
  Vec footing = footing_velocity(world, body);
  bool same_support = body->grounded && support == floor.body;
  if (leaves(world, body->velocity.y,
             MIN(footing.y * world_down(world), body->support_velocity.y * world_down(world)) *
                 world_down(world)) &&
      lift == 0) {
    body->support = support;
    return !probe.failed;
  }

  if (fabs(floor.depth) > CLEARANCE / 2 || lift > 0)
    body_translate(world, body, (Vec){0, MAX(floor.depth, -body->step_up) * world_down(world)});
  if (!same_support || !world_body(world, floor.body)->dynamic) body->velocity.y = footing.y;
  body->grounded = floor.walkable;
  body->support_normal = (Point){0, (float)-world_down(world)};
  body->support_velocity = point_of(footing);
  bounds_hold(world, index);
  return !probe.failed;
}
