// The start of a body's step: gravity, drag, buoyancy, and a plain circle's friction.
#include "runtime/physics/collision/contacts.h"

// Friction takes no notice of a slower slip.
#define LEAST_SLIP 1e-6
// A fixed body that is set this far from where it was has jumped there, and moves nothing.
#define TELEPORT 8.0

enum { WORK_PER_BODY = 40 };

// The share of its speed along the ground that a plain circle loses.
static double ground_friction_of(const Body *body) {
  return MIN(body->material.friction * body->support_friction, 1);
}

// Slows a plain circle along what it stands on, and drags that along in turn.
ALWAYS_INLINE void apply_ground_friction(World *world, Body *body) {
  Body *support = world_body(world, body->support);
  Vec normal = vec_of(body->support_normal), along = vec_perpendicular(normal);
  Vec beneath = support->dynamic ? support->velocity : linear_of(support->start);
  if (body->support != TERRAIN && !body_is_plain_circle(support)) {
    Vec arm = vec_add_scaled(world_offset(world, support->position, body->position), normal,
                             -body->radius);
    double turn = support->dynamic ? support->spin * RADIANS_PER_DEGREE : support->start[TURN];
    beneath = vec_add_scaled(beneath, vec_perpendicular(arm), turn);
  }

  double slip = vec_dot(vec_sub(body->velocity, beneath), along);
  slip = fabs(slip) < LEAST_SLIP ? 0 : CLAMP(slip, -2 * WORLD_MAX_SPEED, 2 * WORLD_MAX_SPEED);
  double loss = slip * ground_friction_of(body);
  if (!body->joints) body->spin = (float)(slip - loss) / (float)(body->radius * RADIANS_PER_DEGREE);

  if (support->dynamic && !support->asleep) {
    double share = (float)body->mass / (float)(body->mass + support->mass);
    support->velocity = vec_add_scaled(support->velocity, along, loss * share);
    loss -= loss * share;
  }
  body->velocity = vec_add_scaled(body->velocity, along, -loss);
}

// Archimedes' force acts at the middle of the displaced liquid. Returns the body's acceleration.
static double float_in_liquid(const World *world, Body *body) {
  Immersion liquid = liquid_displaced(world, body);
  double scale = body->material.gravity_scale;
  body->displaced = liquid.mass;
  if (liquid.mass == 0) return world->gravity * scale;

  // A very light body must also move the liquid round it, or it would shoot out.
  body->added_mass = (float)MAX(liquid.mass / 4 - body->mass, 0);
  double mass = body->mass + body->added_mass, lift = world->gravity * fabs(scale) / mass;
  if (!body_is_plain_circle(body))
    body->spin -= liquid.moment.x * lift / body->gyration / RADIANS_PER_DEGREE;

  // One that floats feels all of the drag, however high it rides.
  double kept = 1 - liquid.drag * MAX(liquid.share, MIN(liquid.mass / body->mass, 1));
  body->velocity = vec_scale(body->velocity, kept);
  body->spin *= kept;

  // At the surface the liquid is a spring. As in backward Euler, its stiffness also damps it, or a
  // small, light body would skip for ever.
  if (liquid.share < 1) {
    double stiffness = fabs(lift) * liquid.mass / (liquid.share * 2 * body->radius);
    body->velocity.y /= 1 + stiffness;
    body->spin /= 1 + stiffness;
  }
  return world->gravity * scale * body->mass / mass - liquid.mass * lift;
}

ALWAYS_INLINE void accelerate(const World *world, Body *body) {
  body->velocity = vec_scale(body->velocity, 1 - body->material.drag);
  body->spin *= 1 - body->material.drag;
  body->added_mass = 0;
  double fall = UNLIKELY(world->terrain.liquids.grid)
                    ? float_in_liquid(world, body)
                    : world->gravity * body->material.gravity_scale;
  body->velocity.y += fall;
  body->fall = (float)fall;
  if (UNLIKELY(body->step_up > 0)) walker_start(world, body);
  if (!body_is_plain_circle(body)) return;

  // A circle on the ground has no friction with just one other, which so rolls off it.
  double weight = body->support == TERRAIN ? fabs(world->gravity) * body->mass : 0;
  body->least_friction_load = body->material.friction == 0 ? HUGE_VALF : (float)(1.5 * weight);

  // Friction also holds it against the slope: wholly at 1, and hardly at all when it is small.
  if (!body->grounded) return;
  Vec along = vec_perpendicular(vec_of(body->support_normal));
  double friction = ground_friction_of(body);
  body->velocity = vec_add_scaled(body->velocity, along, -fall * along.y * friction * friction);
}

// A fixed body that the cart has moved a little goes back, to make that move within the step.
static Floats drive(const World *world, Body *body) {
  Pose from = body->other_pose;
  Vec move = world_offset(world, from.position, body->position);
  double turn = remainder(body->angle - from.angle, 360) * RADIANS_PER_DEGREE;
  body->driven = vec_length(move) < TELEPORT && fabs(turn) * body->radius < TELEPORT;
  if (!body->driven) return floats_all(0);

  body->other_pose = body_pose(body);
  body_set_pose(body, from);
  return (Floats){(float)move.x, (float)move.y, (float)turn};
}

void body_start(World *world, int index) {
  Body *body = world_body(world, index);
  if (body->started == world->steps) return;
  body->started = world->steps;
  body->wall_gap = HUGE_VALF;
  body->fresh = body->walking = body->strayed = false;
  body->unsolved = body->dynamic;
  body->searching |= body->crowded;
  if (body->dynamic) accelerate(world, body);
  world->any_walking |= body->walking;

  body->velocity = vec_limit(body->velocity, body->material.max_speed);
  if (body->upright) body->spin = 0;
  if (!body_is_plain_circle(body)) body->spin = body_limit_spin(body, body->spin);
  body->start = (Floats){(float)body->velocity.x, (float)body->velocity.y,
                         (float)(body->spin * RADIANS_PER_DEGREE)};
  if (UNLIKELY(body->mass == 0)) body->start = floats_all(0);
  if (UNLIKELY(body->driven)) body->start += drive(world, body);

  body->aim = body->move = body->end = body->start;
  bounds_cover(world, index, body->aim);
}

void bodies_start(World *world) {
  // Fixed bodies go first, since they wake and carry others.
  for (int i = 0; i < world->awake.count && world->fixed_count > 0; i++) {
    int index = world->awake.items[i];
    if (world_body(world, index)->dynamic) continue;
    body_start(world, index);
    wake_jointed(world, index);
  }

  for (int i = 0; i < world->awake.count; i++) {
    Body *body = world_body(world, world->awake.items[i]);
    if (body->grounded && body->dynamic && body_is_plain_circle(body))
      apply_ground_friction(world, body);
  }
  for (int i = 0; i < world->awake.count; i++) body_start(world, world->awake.items[i]);
  work_charge(WORK_PER_BODY * (int64_t)world->awake.count);
}
