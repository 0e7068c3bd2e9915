// Adding, changing and removing bodies.
#include "runtime/base/turn.h"
#include "runtime/physics/collision/contacts.h"

#define SLIDING_FRICTION 0.05 // a plain circle's
#define DEFAULT_FRICTION 0.6

enum { TRIM_INTERVAL = 64 };
enum { WORK_PER_BODY = 100, WORK_PER_SLOT = 4, WORK_PER_PAIR = 4 };

Vec turn_of(double degrees) {
  Turn turn = turn_by(degrees);
  return (Vec){turn.cos, turn.sin};
}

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

Pose body_pose(const Body *body) {
  return (Pose){body->position, body_origin(body), body->turn, body->angle};
}

void body_set_pose(Body *body, Pose pose) {
  body->position = pose.position;
  body->turn = pose.turn;
  body->angle = pose.angle;
  if (body->piece) body->piece->origin = pose.origin;
}

void body_turn_to(Body *body, double angle, Vec turn) {
  Piece *piece = body->piece;
  if (piece)
    piece->origin =
        vec_add(piece->origin, piece_arm(piece, (Vec){0, 0}, vec_sub(turn, body->turn)));
  body->angle = angle;
  if (body->kind != BODY_CIRCLE) body->turn = turn;
}

int body_add(World *world, BodyKind kind, Vec position) {
  // Any number of the bodies may wake before the next step.
  if (!LIST_RESERVE(world, world->awake, world->awake.count + world->body_count + 1)) return 0;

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
  *body = (Body){.kind = (uint8_t)kind,
                 .layer = 1,
                 .fresh = true,
                 .turn = {1, 0},
                 .gyration = 1,
                 .material = {.friction = DEFAULT_FRICTION, .gravity_scale = 1, .max_speed = 64},
                 .density = MASS_PER_PIXEL,
                 .generation = ++world->generation};
  body_translate(world, body, position);
  world->body_count++;
  work_charge(WORK_PER_BODY);
  return index;
}

int world_add_circle(World *world, Vec centre, double radius) {
  int index = body_add(world, BODY_CIRCLE, centre);
  if (!index) return 0;

  Body *body = world_body(world, index);
  body->mass = 1;
  body->material.friction = SLIDING_FRICTION;
  body_set_radius(world, index, radius);
  return index;
}

int world_add_box(World *world, Vec centre, Vec size) {
  int index = body_add(world, BODY_BOX, centre);
  if (!index) return 0;

  world_body(world, index)->shape = SHAPE_BOX;
  body_set_size(world, index, size);
  return index;
}

void world_remove(World *world, int index) {
  Body *body = world_body(world, index);
  wake_around(world, index);
  while (body->joints) world_remove_joint(world, body->joints);
  while (body->pairs) {
    Body *other = world_body(world, pair_other(world_pair(world, body->pairs), index));
    if (other->support == index) {
      other->support = TERRAIN;
      other->support_friction = 0;
    }
    pair_destroy(world, body->pairs);
    work_charge(WORK_PER_PAIR);
  }

  if (body->piece) piece_free(world, body->piece);
  bounds_remove(world, index);
  world->awake.items[body->awake_at - 1] = TERRAIN;
  world->fixed_count -= body->fixed;
  world->body_count--;
  world->motion++;
  *body = (Body){.kind = BODY_FREE_SLOT, .next = world->free_body};
  world->free_body = index;
}

void bodies_trim(World *world) {
  if (world->steps % TRIM_INTERVAL != 0 || world->bodies.count < 2 * world->body_count + 32) return;
  work_charge(WORK_PER_SLOT * (int64_t)world->bodies.count);
  while (world_body(world, world->bodies.count - 1)->kind == BODY_FREE_SLOT) world->bodies.count--;

  // New bodies take the lowest slots, so that the highest drain.
  world->free_body = 0;
  for (int i = world->bodies.count - 1; i > 0; i--) {
    if (body_exists(world_body(world, i))) continue;
    world_body(world, i)->next = world->free_body;
    world->free_body = i;
  }
}

// Its pose or its shape has changed, so its contacts no longer hold.
static void body_disturb(World *world, int index) {
  Body *body = world_body(world, index);
  wake_around(world, index);
  body->dynamic = !body->fixed && body->mass > 0;
  body->swing = body->shape == SHAPE_CIRCLE ? 0 : (float)body->radius;
  for (int i = body->pairs; i; i = pair_next(world, i, index)) {
    world_pair(world, i)->stale = true;
    work_charge(WORK_PER_PAIR);
  }

  if (world->bounds.items[index].placed)
    bounds_hold(world, index);
  else
    bounds_refit(world, index, floats_all(0));
  world->motion++;
}

void body_changed(World *world, int index) {
  Body *body = world_body(world, index);
  if (body->upright) body->spin = 0;
  if (!body_is_walker(body)) body->lift = 0;
  body_disturb(world, index);
  body->searching = true;
}

// Remembers where a fixed body was, so that the next step can move it from there.
static void drive(Body *body) {
  if (!body->fixed || body->fresh || body->driven) return;
  body->driven = true;
  body->other_pose = body_pose(body);
}

void body_set_origin(World *world, int index, Vec origin) {
  Body *body = world_body(world, index);
  if (vec_equal(origin, body_origin(body))) return;

  drive(body);
  body->position = origin;
  if (body->piece) {
    body->position = vec_sub(origin, piece_arm(body->piece, (Vec){0, 0}, body->turn));
    body->piece->origin = origin;
  }
  body_confine(world, body);
  body_disturb(world, index);
}

void body_set_angle(World *world, int index, double angle) {
  Body *body = world_body(world, index);
  if (angle == body->angle) return;
  if (body_is_plain_circle(body) && !body->joints) {
    body->angle = angle;
    return;
  }

  drive(body);
  body_turn_to(body, angle, turn_of(angle));
  body_disturb(world, index);
}

void body_set_velocity(World *world, int index, Vec velocity, double spin) {
  Body *body = world_body(world, index);
  if (body->upright) spin = 0;
  if (vec_equal(velocity, body->velocity) && spin == body->spin) return;

  body->velocity.x = CLAMP(velocity.x, -WORLD_EXTENT, WORLD_EXTENT);
  body->velocity.y = CLAMP(velocity.y, -WORLD_EXTENT, WORLD_EXTENT);
  body->spin = CLAMP(spin, -WORLD_EXTENT, WORLD_EXTENT);
  body_wake(world, index);
}

void body_set_radius(World *world, int index, double radius) {
  Body *body = world_body(world, index);
  if (radius == body->radius) return;

  body->radius = radius;
  body->half = (Vec){radius, radius};
  body->gyration = radius * radius / 2;
  body_disturb(world, index);
}

void body_set_size(World *world, int index, Vec size) {
  Body *body = world_body(world, index);
  Vec half = vec_scale(size, 0.5);
  if (vec_equal(half, body->half)) return;

  body->half = half;
  body->radius = vec_length(half);
  body->gyration = vec_dot(half, half) / 3;
  body->mass = CLAMP(body->density * size.x * size.y, WORLD_MIN_MASS, WORLD_MAX_MASS);
  body_disturb(world, index);
}

void body_set_mass(World *world, int index, double mass) {
  Body *body = world_body(world, index);
  const Piece *piece = body->piece;
  if (mass == body->mass || (piece && piece->count == 0)) return;

  body->mass = mass;
  body->density =
      mass / (piece ? piece->count * piece->cell * piece->cell : 4 * body->half.x * body->half.y);
  body_wake(world, index);
}

void body_set_layer(World *world, int index, int layer) {
  Body *body = world_body(world, index);
  if (layer == body->layer) return;

  body->layer = (uint8_t)layer;
  bounds_remove(world, index);
  body_changed(world, index);
}

void body_set_fixed(World *world, int index, bool fixed) {
  Body *body = world_body(world, index);
  if (fixed == body->fixed) return;

  wake_around(world, index);
  if (fixed) body_set_velocity(world, index, (Vec){0, 0}, 0);
  body->fixed = fixed;
  body->grounded = body->driven = false;
  body->fall = 0;
  world->fixed_count += fixed ? 1 : -1;
  body_changed(world, index);
}

void body_set_rolls(World *world, int index, bool rolls) {
  Body *body = world_body(world, index);
  if (rolls == body->rolls) return;

  body->rolls = rolls;
  if (!body->has_own_friction)
    body->material.friction = rolls ? DEFAULT_FRICTION : SLIDING_FRICTION;
  body_changed(world, index);
}

void body_push(World *world, int index, Vec impulse, Vec point) {
  const Body *body = world_body(world, index);
  if (!body->dynamic) return;

  Vec change = vec_scale(impulse, 1 / body->mass);
  double spin = body->spin;
  if (!body_is_plain_circle(body))
    spin += vec_cross(world_offset(world, body->position, point), change) / body->gyration /
            RADIANS_PER_DEGREE;
  body_set_velocity(world, index, vec_add(body->velocity, change), spin);
}

bool body_reaches(const Body *body, Vec offset, double margin) {
  const Piece *piece = body->piece;
  if (piece) {
    Vec local = piece_local(piece, offset, body->turn);
    return margin == 0 ? solid_holds(&piece->solid, local)
                       : solid_within(&piece->solid, local, margin / piece->cell);
  }
  if (body->kind == BODY_CIRCLE) return vec_length(offset) <= body->radius + margin;

  Vec local = vec_unturn(offset, body->turn);
  Vec beyond = {MAX(fabs(local.x) - body->half.x, 0), MAX(fabs(local.y) - body->half.y, 0)};
  return vec_dot(beyond, beyond) <= margin * margin;
}

static Vec turn_now(const Body *body) {
  return body->kind == BODY_CIRCLE ? turn_of(body->angle) : body->turn;
}

Vec body_to_local(const World *world, int index, Vec point) {
  const Body *body = world_body(world, index);
  Vec arm = world_offset(world, body->position, point);
  if (!body->piece) return vec_unturn(arm, turn_now(body));

  // From the corner rather than the centre of mass, so that whole numbers stay whole.
  if (fabs(point.x - body->position.x - arm.x) > 1) point.x = body->position.x + arm.x;
  Vec pixels = vec_unturn(vec_sub(point, body->piece->origin), body->turn);
  return (Vec){pixels.x / body->piece->cell, pixels.y / body->piece->cell};
}

Vec body_to_world(const World *world, int index, Vec local) {
  const Body *body = world_body(world, index);
  if (!body->piece) return vec_add(body->position, vec_turn(local, turn_now(body)));
  return vec_add(body->piece->origin, vec_turn(vec_scale(local, body->piece->cell), body->turn));
}
