// Makes the moves that the passes settled on, but never through a wall.
//
// The passes can be overruled, as when a heavy body shoves a light one. So each move that is long
// enough to reach a cell is swept, and bent along whatever it would cross. Velocities are left
// alone: the next step finds the contact.
#include "runtime/physics/world_stages.h"

// The share of a circle's radius that can never be pressed into a wall.
#define CORE 0.6

enum { MAX_WALLS = 32, ATTEMPTS = 4 };

// What a body must not cross. All of them have moved already.
typedef struct Walls {
  const World *world;
  const Body *body;
  int index, count;
  const Body *items[MAX_WALLS];
} Walls;

// The first place at which a move is stopped.
typedef struct Block {
  double fraction;
  Vec correction; // what to add to the move to slide along there
} Block;

static bool add_wall(void *context, int index) {
  Walls *walls = context;
  const Body *body = walls->body, *other = world_body(walls->world, index);
  if (body_stops(other, body) &&

      !joints_forbid_collision(walls->world, walls->index, index))
    walls->items[walls->count++] = other;
  return walls->count < MAX_WALLS;
}

// `from` and `to` are offsets from the wall's centre of mass, before and after its own move.
static void sweep_disc(const Piece *wall, Vec from, Vec to, double radius, Block *block) {
  Vec start = piece_local(wall, from, wall->was_turn);
  Vec path = vec_sub(piece_local(wall, to, wall->turn), start);
  SolidStop stop;
  if (!solid_sweep(&wall->solid, start, path, radius / wall->cell, &stop)) return;
  if (stop.fraction >= block->fraction) return;
  double excess = -vec_dot(path, stop.normal) * (1 - stop.fraction) * wall->cell;
  *block = (Block){stop.fraction, vec_scale(vec_turn(stop.normal, wall->turn), excess + 1e-3)};
}

static void sweep_body(const Body *body, const Piece *wall, Vec from, Vec move, Vec turn,
                       Block *block) {
  Vec to = vec_sub(vec_add(from, move), wall->moved);
  const Piece *piece = body->piece;
  if (!piece) {
    sweep_disc(wall, from, to, body->radius * CORE, block);
    return;
  }
  if (!solid_near(&wall->solid, piece_local(wall, from, wall->was_turn),
                  piece_local(wall, to, wall->turn), body->radius / wall->cell))
    return;
  for (int i = 0; i < piece->point_count && !work_exhausted(); i++) {
    Vec point = vec_of(piece->points[i]);
    sweep_disc(wall, vec_add(from, piece_arm(piece, point, piece->turn)),
               vec_add(to, piece_arm(piece, point, turn)), piece->point_radius / 4, block);
  }
  work_charge(15 * (int64_t)piece->point_count);
}

// Bends `move` until the body can make it while turning to `turn`. False if it is boxed in.
static bool clear_path(const World *world, int index, Vec *move, Vec turn) {
  const Body *body = world_body(world, index);
  Walls walls;
  walls.world = world, walls.body = body, walls.index = index, walls.count = 0;
  double reach = body->radius + vec_length(*move);
  if (world->terrain.solid.grid && layers_collide(world, body->layer, TERRAIN))
    add_wall(&walls, TERRAIN);
  if (world->pieces)
    bounds_find(world, (Disc){body->position, reach}, world->layer_hits[body->layer], add_wall,
                &walls);
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    Block block = {.fraction = 2};
    for (int i = 0; i < walls.count; i++) {
      const Body *wall = walls.items[i];
      Vec images[2],
          offset = world_offset(world, vec_sub(wall->position, wall->piece->moved), body->position);
      for (int count = world_images(world, wall, offset, reach, images); count > 0; count--)
        sweep_body(body, wall->piece, images[count - 1], *move, turn, &block);
    }
    if (block.fraction > 1) return true;
    *move = vec_add(*move, block.correction);
  }
  return false;
}

static void move_piece(World *world, int index) {
  Body *body = world_body(world, index);
  Motion *motion = &world->motions.items[index];
  Vec push = {motion->move[2], motion->move[3]};
  double shove = vec_length(push) + fabsf(motion->push_turn) * body->radius;
  double share = shove > MAX_PUSH ? MAX_PUSH / shove : 1;
  Vec move = vec_add_scaled(solved_velocity(body, motion), push, share);
  double turn = solved_spin(body, motion) + motion->push_turn * share / RADIANS_PER_DEGREE;
  double angle = body->angle + turn;
  if (fabs(angle) > WORLD_EXTENT) angle = fmod(angle, 360);
  if (!body->fixed &&
      vec_length(move) + fabs(turn) * RADIANS_PER_DEGREE * body->radius > body->room &&
      !clear_path(world, index, &move, turn_of(angle))) {
    // Jammed. It must not gather speed while it waits for the passes to find a way.
    motion->move *= 0.5F;
    motion->turn *= 0.5F;
    return;
  }
  if (angle != body->angle) piece_turn_to(body, angle);
  body_translate(world, body, move);
  body->piece->moved = move;
  bounds_cover(world, index, body->position);
  work_charge(100);
}

ALWAYS_INLINE void move_circle(World *world, int index) {
  Body *body = world_body(world, index);
  const Motion *motion = &world->motions.items[index];
  Vec move = vec_add(solved_velocity(body, motion),
                     vec_limit((Vec){motion->move[2], motion->move[3]}, MAX_PUSH));
  double room = MAX(body->room, 0);
  if (UNLIKELY(vec_dot(move, move) > room * room) && !body->fixed &&
      !clear_path(world, index, &move, (Vec){1, 0}))
    return;
  body_translate(world, body, move);
  bounds_cover(world, index, body->position);
}

void move_bodies(World *world) {
  for (Piece *piece = world->pieces; piece; piece = piece->next) {
    piece->was_turn = piece->turn;
    piece->moved = (Vec){0, 0};
  }
  // Walls go before what they stop: fixed pieces, then the others, then circles.
  for (int fixed = 1; fixed >= 0; fixed--)
    for (const Piece *piece = world->pieces; piece && !work_exhausted(); piece = piece->next) {
      const Body *body = world_body(world, piece->body);
      if (body->active && body->fixed == fixed && piece->count > 0) move_piece(world, piece->body);
    }
  for (int i = 1; i < world->bodies.count && !work_exhausted(); i++)
    if (world_body(world, i)->active && !world_body(world, i)->piece) move_circle(world, i);
}
