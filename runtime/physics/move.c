// Makes the moves that the solver settled on, but never through a wall.
//
// The solver can be overruled, as when a crowd shoves one of its own. So each move that is long
// enough to take a body's core into something fixed is swept, and bent along whatever it would
// cross. Velocities are left alone: the next step finds the contact.
#include "runtime/physics/collision/contacts.h"

// The share of a circle's radius, or of a box's half width, that can never be pressed into a wall.
#define CORE 0.6
// A box's core reaches at least this near to its corners.
#define CORNER_DEPTH 1.25
// A body that stays this close to one pose is at rest.
#define REST_DISTANCE 0.1
#define REST_PUSH 0.015F
// A smaller speed is none. It would dwindle into numbers that some processors are slow with.
#define LEAST_SPEED 1e-12

enum { FLOATING_PATIENCE = 4 }; // times SLEEP_FRAMES
enum { ATTEMPTS = 4, WORK_PER_BODY = 20, WORK_PER_DISC = 15, WORK_PER_PAIR = 3 };

// The first place at which a move is stopped.
typedef struct Block {
  double fraction;
  Vec correction; // what to add to the move to slide along there
} Block;

// One body's move past one wall, which has moved already.
typedef struct Passage {
  const Body *wall;
  Vec wall_turn; // before its move
  Vec from, to;  // the body's offsets from the wall
  Vec turns[2];  // the body's, before and after
  Block *block;
} Passage;

// How deep a body can sink into a wall before its core does.
static double skin_of(const Body *body) {
  if (body->shape == SHAPE_CELLS) return 0.75 * body->piece->point_radius;
  double skin = (1 - CORE) * body_thickness(body);
  return body->shape == SHAPE_BOX ? MIN(skin, CORNER_DEPTH) : skin;
}

// `arm` leads to the disc's centre, before the body is turned.
static void sweep_disc(const Passage *passage, Vec arm, double radius) {
  const Body *wall = passage->wall;
  Vec from =
      vec_unturn(vec_add(passage->from, vec_turn(arm, passage->turns[0])), passage->wall_turn);
  Vec to = vec_unturn(vec_add(passage->to, vec_turn(arm, passage->turns[1])), wall->turn);
  Vec path = vec_sub(to, from);
  work_charge(WORK_PER_DISC);

  SolidStop stop;
  if (wall->shape == SHAPE_CELLS) {
    const Piece *cells = wall->piece;
    double scale = 1 / cells->cell;
    if (!solid_sweep(&cells->solid, vec_add_scaled(cells->balance, from, scale),
                     vec_scale(path, scale), radius * scale, cells->cell < 2, &stop))
      return;
  } else if (!box_ray(wall->half, from, path, &stop)) {
    return;
  }
  if (stop.fraction >= passage->block->fraction) return;

  double excess = -vec_dot(path, stop.normal) * (1 - stop.fraction);
  *passage->block =
      (Block){stop.fraction, vec_scale(vec_turn(stop.normal, wall->turn), excess + 1e-3)};
}

static void sweep_core(const Body *body, const Passage *passage) {
  if (body->shape == SHAPE_CELLS) {
    const Piece *piece = body->piece;
    for (int i = 0; i < piece->point_count && !work_exhausted(); i++)
      sweep_disc(passage, piece_arm(piece, vec_of(piece->points[i]), (Vec){1, 0}),
                 piece->point_radius / 4);
    return;
  }

  sweep_disc(passage, (Vec){0, 0}, CORE * body_thickness(body));
  double skin = skin_of(body);
  for (int i = 0; i < 4 && body->shape == SHAPE_BOX; i++)
    sweep_disc(
        passage,
        (Vec){(body->half.x - skin) * (i % 2 ? 1 : -1), (body->half.y - skin) * (i / 2 ? 1 : -1)},
        0);
}

// Whether the solver's word is not enough: the move is long, or the body is already pressed in.
static bool needs_sweep(const Body *body, const Body *wall, const Pair *pair, double travel) {
  if (wall->dynamic || pair->sensing || wall->one_way || wall->shape == SHAPE_CIRCLE) return false;

  return travel > skin_of(body) + pair_wall_gap(pair, wall);
}

static void sweep_past(const World *world, const Body *body, const Body *wall, Vec move,
                       Passage *passage) {
  Vec moved = linear_of(wall->move), images[2];
  Vec offset = wall->kind == BODY_TERRAIN
                   ? vec_sub(body->position, wall->position)
                   : world_offset(world, vec_sub(wall->position, moved), body->position);
  passage->wall = wall;
  passage->wall_turn = vec_turn_by(wall->turn, -wall->move[TURN]);

  for (int i = world_images(world, wall, offset, body->radius + vec_length(move), images); i > 0;
       i--) {
    passage->from = images[i - 1];
    passage->to = vec_sub(vec_add(images[i - 1], move), moved);
    sweep_core(body, passage);
  }
}

// Bends `move` until the body can make it while turning by `radians`. False if it is boxed in.
static bool clear_path(const World *world, int index, Vec *move, double radians) {
  const Body *body = world_body(world, index);
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    Block block = {.fraction = 2};
    Passage passage;
    passage.block = &block;
    double travel = fabs(move->x) + fabs(move->y) + body_swing(body, radians);

    for (int i = body->pairs; i; i = pair_next(world, i, index)) {
      const Pair *pair = world_pair(world, i);
      const Body *wall = world_body(world, pair_other(pair, index));
      work_charge(WORK_PER_PAIR);
      if (!needs_sweep(body, wall, pair, travel)) continue;

      passage.turns[0] = body->turn;
      passage.turns[1] =
          body->shape == SHAPE_CIRCLE ? body->turn : vec_turn_by(body->turn, radians);
      sweep_past(world, body, wall, *move, &passage);
    }
    if (block.fraction > 1) return true;
    *move = vec_add(*move, block.correction);
  }
  return false;
}

ALWAYS_INLINE void turn_by_degrees(Body *body, double degrees) {
  if (degrees == 0) return;

  double angle = body->angle + degrees;
  if (UNLIKELY(fabs(angle) > WORLD_EXTENT)) angle = fmod(angle, 360);
  if (body->shape == SHAPE_CIRCLE)
    body->angle = angle;
  else
    body_turn_to(body, angle, vec_turn_by(body->turn, degrees * RADIANS_PER_DEGREE));
}

static void move_fixed(World *world, int index) {
  Body *body = world_body(world, index);
  bool moves = body->start[X] != 0 || body->start[Y] != 0 || body->start[TURN] != 0;
  if (body->driven) body_set_pose(body, body->other_pose);
  body->driven = body->grounded = false;
  body->rest = !moves;
  if (!moves || body->mass == 0) return;

  // It may turn for ever, so small errors must not add up.
  body_translate(world, body, body->velocity);
  if (body->spin != 0) {
    turn_by_degrees(body, body->spin);
    body_turn_to(body, body->angle, turn_of(body->angle));
  }
  bounds_hold(world, index);
  world->motion++;
}

ALWAYS_INLINE void count_rest(const World *world, Body *body) {
  // One that is wedged may be pushed a little for ever.
  if (floats_greatest(floats_abs(body->push) * (Floats){1, 1, body->swing}) < REST_PUSH) {
    body->rest_position = vec_add(body->rest_position, linear_of(body->push));
    body->rest_angle += body->push[TURN] * (1 / RADIANS_PER_DEGREE);
  }

  Vec drift = world_offset(world, body->rest_position, body->position);
  double swing = body_is_plain_circle(body)
                     ? 0
                     : (body->angle - body->rest_angle) * RADIANS_PER_DEGREE * body->radius;

  // One that floats bobs so slowly that it seems to rest at each crest. It is watched for longer.
  bool floats = body->displaced > 0 && !body->grounded;
  if (floats) swing /= FLOATING_PATIENCE;
  if (vec_dot(drift, drift) + swing * swing < REST_DISTANCE * REST_DISTANCE) {
    body->rest += body->rest < SLEEP_FRAMES && (!floats || world->steps % FLOATING_PATIENCE == 0);
    return;
  }

  body->rest = 0;
  body->rest_position = body->position;
  body->rest_angle = body->angle;
}

// The solver works in floats. Adding only what it changed keeps a body in free flight exact.
ALWAYS_INLINE void move_dynamic(World *world, int index) {
  Body *body = world_body(world, index);
  Floats extra = (body->move - body->start) + body->push, change = body->end - body->start;
  Vec move = vec_add(body->velocity, linear_of(extra));
  double turn = body->spin + extra[TURN] * (1 / RADIANS_PER_DEGREE);
  if (body->shape != SHAPE_CIRCLE && UNLIKELY(fabs(turn) > MAX_SPIN))
    turn = CLAMP(turn, -MAX_SPIN, MAX_SPIN);

  body->velocity = vec_limit(vec_add(body->velocity, linear_of(change)), body->material.max_speed);
  body->spin += change[TURN] * (1 / RADIANS_PER_DEGREE);
  if (!body_is_plain_circle(body)) body->spin = body_limit_spin(body, body->spin);
  if (vec_dot(body->velocity, body->velocity) < LEAST_SPEED * LEAST_SPEED)
    body->velocity = (Vec){0, 0};
  if (fabs(body->spin) < LEAST_SPEED) body->spin = 0;

  double radians = turn * RADIANS_PER_DEGREE;
  double depth = fabs(move.x) + fabs(move.y) + body_swing(body, radians) - body->wall_gap;
  if (depth <= 0 || depth <= skin_of(body) || clear_path(world, index, &move, radians)) {
    turn_by_degrees(body, turn);
    body_translate(world, body, move);
    bounds_hold(world, index);
    world->motion += move.x != 0 || move.y != 0 || turn != 0;
  } else {
    // Jammed. It must not gather speed while it waits for the solver to find a way.
    body->velocity = vec_scale(body->velocity, 0.5);
    body->spin *= 0.5;
  }

  body->grounded = body->support >= 0;
  body->support = MAX(body->support, TERRAIN);
  if (UNLIKELY(body->step_up > 0)) walker_note_support(world, body);
  if (world->sleeping) count_rest(world, body);
}

void bodies_move(World *world, bool solved) {
  // Walls go first.
  for (int i = 0; i < world->awake.count && world->fixed_count > 0; i++)
    if (world_body(world, world->awake.items[i])->fixed) move_fixed(world, world->awake.items[i]);

  for (int i = 0; i < world->awake.count; i++) {
    Body *body = world_body(world, world->awake.items[i]);
    if (!solved)
      body->support = MAX(body->support, TERRAIN);
    else if (body->dynamic)
      move_dynamic(world, world->awake.items[i]);
    else if (!body->fixed)
      body->rest = 1; // it has no cells
  }
  work_charge(WORK_PER_BODY * (int64_t)world->awake.count);
}
