// One frame, stage by stage.
#include "runtime/physics/world_stages.h"

// A body that stays this close to one pose is at rest.
#define REST_DISTANCE 0.1
// A smaller speed is none. It would dwindle into numbers that some processors are slow with.
#define LEAST_SPEED 1e-12

// Friction takes no notice of less.
#define LEAST_SLIP 1e-6

// Slows a circle along what it stands on, and drags that along in turn.
ALWAYS_INLINE void rub(World *world, Body *body) {
  Body *support = world_body(world, body->support);
  Vec normal = {body->support_x, body->support_y}, along = vec_perpendicular(normal);
  Vec beneath = support->velocity;
  if (support->kind == BODY_PIECE)
    beneath = body_velocity_at(
        support, vec_add_scaled(world_offset(world, support->position, body->position), normal,
                                -body->radius));
  double slip = vec_dot(vec_sub(body->velocity, beneath), along);
  body->spin = 0;
  if (fabs(slip) < LEAST_SLIP) return;
  slip = CLAMP(slip, -2 * WORLD_MAX_SPEED, 2 * WORLD_MAX_SPEED);
  double loss = slip * MIN(body->material.friction, 1);
  body->spin = (float)(slip - loss) / (float)(body->radius * RADIANS_PER_DEGREE);
  if (!support->asleep && body_is_dynamic(support)) {
    double share = (float)body->mass / (float)(body->mass + support->mass);
    support->velocity = vec_add_scaled(support->velocity, along, loss * share);
    loss -= loss * share;
  }
  body->velocity = vec_add_scaled(body->velocity, along, -loss);
}

ALWAYS_INLINE void accelerate(World *world, int index) {
  Body *body = world_body(world, index);
  body->active = true;
  if (body_is_dynamic(body)) {
    if (body->grounded && !body->piece) rub(world, body);
    body->velocity = vec_scale(body->velocity, 1 - body->material.drag);
    body->velocity.y += world->gravity * body->material.gravity_scale;
    body->spin *= 1 - body->material.drag;
  }
  body->velocity = vec_limit(body->velocity, body->material.max_speed);
  if (body->piece) body->spin = limit_spin(body, body->spin);
  bounds_cover(world, index, vec_add(body->position, body->velocity));
}

// Starts the step of each body that is awake and has not started it yet.
static void start_bodies(World *world) {
  for (int i = 1; i < world->bodies.count; i++) {
    const Body *body = world_body(world, i);
    if (body->active || body->asleep || !body_exists(body)) continue;
    if (body_is_dynamic(body) || body->disturbed || body->spin != 0 ||
        !vec_equal(body->velocity, (Vec){0, 0}))
      accelerate(world, i);
  }
}

ALWAYS_INLINE void count_rest(const World *world, Body *body) {
  Vec drift = world_offset(world, body->rest_position, body->position);
  double swing =
      body->piece ? (body->angle - body->rest_angle) * RADIANS_PER_DEGREE * body->radius : 0;
  if (vec_dot(drift, drift) + swing * swing < REST_DISTANCE * REST_DISTANCE) {
    body->rest += body->rest < SLEEP_FRAMES;
    return;
  }
  body->rest = 0;
  body->rest_position = body->position;
  body->rest_angle = body->angle;
}

ALWAYS_INLINE void finish(World *world, Body *body, const Motion *motion) {
  body->velocity = solved_velocity(body, motion);
  if (vec_dot(body->velocity, body->velocity) < LEAST_SPEED * LEAST_SPEED)
    body->velocity = (Vec){0, 0};
  if (body->piece)
    body->spin = solved_spin(body, motion);
  else
    body->angle += body->spin;
  body->grounded = motion->support >= 0 && !body->fixed;
  body->support = MAX(motion->support, TERRAIN);
  body->support_x = motion->support_normal.x;
  body->support_y = motion->support_normal.y;
  if (world->sleeping) count_rest(world, body);
}

static void finish_bodies(World *world, bool solved) {
  for (int i = 1; i < world->bodies.count; i++) {
    Body *body = world_body(world, i);
    if (body->active && solved) finish(world, body, &world->motions.items[i]);
    body->active = body->disturbed = body->fresh = false;
  }
}

static void notice_terrain(World *world) {
  if (rect_is_empty(world->terrain_changed)) return;
  world->terrain_version++;
  wake_near_terrain(world, world->terrain_changed);
  world->terrain_changed = (Rect){0};
}

static void forget_impulses(World *world) {
  pairs_forget(world);
  for (int i = 1; i < world->joints.count; i++) world->joints.items[i].impulse = (Vec){0, 0};
  world->ran_away = false;
}

bool world_step(World *world) {
  if (!world_read_grids(world)) return false;
  world->steps++;
  world->is_listed = false;
  work_charge(100 + 4 * (int64_t)world->bodies.count +
              40 * (int64_t)(world->body_count - world->sleeper_count));
  notice_terrain(world);
  start_bodies(world);
  int sleepers = world->sleeper_count;
  bool ready = pairs_update(world);
  if (ready && sleepers > 0) wake_touched(world);
  if (world->sleeper_count < sleepers) start_bodies(world);
  ready = ready && collide_cells(world) && solve_moves(world);
  if (ready) {
    move_bodies(world);
    solve_impacts(world);
  }
  bool sound = ready && !world->ran_away;
  if (!sound) forget_impulses(world);
  finish_bodies(world, ready);
  if (sound && world->sleeping) sleep_resting(world);
  if (sound) bodies_trim(world);
  return ready && !work_exhausted();
}
