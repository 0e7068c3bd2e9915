// Adding, changing and removing bodies.
#include "runtime/physics/world_stages.h"

enum { TRIM_INTERVAL = 64 };

const Material CIRCLE_MATERIAL = {.friction = 0.05, .gravity_scale = 1, .max_speed = 64};
const Material PIECE_MATERIAL = {.friction = 0.6, .gravity_scale = 1, .max_speed = 64};

void body_confine(const World *world, Body *body) {
  Vec to = body->position, inside = to;
  if (world->wrap > 0) {
    inside.x -= world->wrap * floor(to.x / world->wrap);
    if (inside.x < 0 || inside.x >= world->wrap) inside.x = 0; // by rounding
  }
  inside.x = CLAMP(inside.x, -WORLD_EXTENT, WORLD_EXTENT);
  inside.y = CLAMP(inside.y, -WORLD_EXTENT, WORLD_EXTENT);
  body->position = inside;
  if (body->piece) body->piece->origin = vec_add(body->piece->origin, vec_sub(inside, to));
}

int body_add(World *world, BodyKind kind, Vec position, double radius) {
  int index = world->free_body;
  if (index) {
    world->free_body = world_body(world, index)->next;
  } else {
    index = world->bodies.count;
    if (!LIST_RESERVE(world, world->bodies, index + 1) || !bounds_reserve(world, index + 1))
      return 0;
    world->bodies.count++;
  }
  Body *body = world_body(world, index);
  *body =
      (Body){.kind = (uint8_t)kind, .radius = radius, .layer = 1, .fresh = true, .disturbed = true};
  body_translate(world, body, position);
  world->body_count++;
  bounds_reset(world, index);
  work_charge(60);
  return index;
}

int world_add_circle(World *world, Vec centre, double radius) {
  int index = body_add(world, BODY_CIRCLE, centre, radius);
  if (!index) return 0;
  world_body(world, index)->mass = 1;
  world_body(world, index)->material = CIRCLE_MATERIAL;
  return index;
}

void world_remove(World *world, int index) {
  Body *body = world_body(world, index);
  body_wake(world, index);
  while (body->joints) world_remove_joint(world, body->joints);
  if (body->piece) piece_free(world, body->piece);
  *body = (Body){.kind = BODY_FREE_SLOT, .next = world->free_body};
  world->free_body = index;
  world->body_count--;
  world->is_listed = false;
  bounds_reset(world, index);
}

void bodies_trim(World *world) {
  if (world->steps % TRIM_INTERVAL != 0 || world->bodies.count < 2 * world->body_count + 32) return;
  work_charge(4 * (int64_t)world->bodies.count);
  while (world_body(world, world->bodies.count - 1)->kind == BODY_FREE_SLOT) world->bodies.count--;
  // New bodies take the lowest slots, so that the highest drain.
  world->free_body = 0;
  for (int i = world->bodies.count - 1; i > 0; i--) {
    if (body_exists(world_body(world, i))) continue;
    world_body(world, i)->next = world->free_body;
    world->free_body = i;
  }
}

void body_disturb(World *world, int index) {
  Body *body = world_body(world, index);
  body_wake(world, index);
  body->disturbed = true;
  body->probed_version = 0;
  bounds_cover(world, index, body->position);
}

void body_set_origin(World *world, int index, Vec origin) {
  Body *body = world_body(world, index);
  if (vec_equal(origin, body_origin(body))) return;
  body->position = origin;
  if (body->piece) {
    body->position = vec_sub(origin, piece_arm(body->piece, (Vec){0, 0}, body->piece->turn));
    body->piece->origin = origin;
  }
  body_confine(world, body);
  body_disturb(world, index);
}

void body_set_angle(World *world, int index, double angle) {
  Body *body = world_body(world, index);
  if (angle == body->angle) return;
  if (!body->piece) {
    body->angle = angle;
    return;
  }
  piece_turn_to(body, angle);
  body_disturb(world, index);
}

void body_set_velocity(World *world, int index, Vec velocity, double spin) {
  Body *body = world_body(world, index);
  if (vec_equal(velocity, body->velocity) && spin == body->spin) return;
  body->velocity.x = CLAMP(velocity.x, -WORLD_EXTENT, WORLD_EXTENT);
  body->velocity.y = CLAMP(velocity.y, -WORLD_EXTENT, WORLD_EXTENT);
  body->spin = CLAMP(spin, -WORLD_EXTENT, WORLD_EXTENT);
  body_wake(world, index);
}

void body_set_radius(World *world, int index, double radius) {
  if (radius == world_body(world, index)->radius) return;
  world_body(world, index)->radius = radius;
  body_disturb(world, index);
}

void body_set_mass(World *world, int index, double mass) {
  Body *body = world_body(world, index);
  if (mass == body->mass || (body->piece && body->piece->count == 0)) return;
  body->mass = mass;
  if (body->piece) body->piece->density = mass / body->piece->count;
  body_wake(world, index);
}

void body_set_layer(World *world, int index, int layer) {
  if (layer == world_body(world, index)->layer) return;
  world_body(world, index)->layer = (uint8_t)layer;
  body_disturb(world, index);
  bounds_reset(world, index);
}

void body_set_fixed(World *world, int index, bool fixed) {
  Body *body = world_body(world, index);
  if (fixed == body->fixed) return;
  body_set_velocity(world, index, fixed ? (Vec){0, 0} : body->velocity, fixed ? 0 : body->spin);
  body_disturb(world, index);
  body->fixed = fixed;
  body->grounded = false;
  bounds_reset(world, index);
}

void body_push(World *world, int index, Vec impulse, Vec point) {
  const Body *body = world_body(world, index);
  if (!body_is_dynamic(body)) return;
  Vec change = vec_scale(impulse, 1 / body->mass);
  double spin = body->spin;
  if (body->piece)
    spin += vec_cross(world_offset(world, body->position, point), change) / body->piece->gyration /
            RADIANS_PER_DEGREE;
  body_set_velocity(world, index, vec_add(body->velocity, change), spin);
}

Vec body_to_local(const World *world, int index, Vec point) {
  const Body *body = world_body(world, index);
  Vec arm = world_offset(world, body->position, point);
  if (!body->piece) return vec_unturn(arm, turn_of(body->angle));
  // From the corner rather than the centre of mass, so that whole numbers stay whole.
  if (fabs(point.x - body->position.x - arm.x) > 1) point.x = body->position.x + arm.x;
  Vec pixels = vec_unturn(vec_sub(point, body->piece->origin), body->piece->turn);
  return (Vec){pixels.x / body->piece->cell, pixels.y / body->piece->cell};
}

Vec body_to_world(const World *world, int index, Vec local) {
  const Body *body = world_body(world, index);
  if (!body->piece) return vec_add(body->position, vec_turn(local, turn_of(body->angle)));
  return vec_add(body->piece->origin,
                 vec_turn(vec_scale(local, body->piece->cell), body->piece->turn));
}
