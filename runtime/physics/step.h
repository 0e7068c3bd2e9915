// What the stages of a step share. Only the world's own files and their tests include this.
#pragma once

#include "runtime/base/maths.h"
#include "runtime/base/work.h"
#include "runtime/physics/world.h"

#include <assert.h>

#define RADIANS_PER_DEGREE (MATHS_PI / 180)

// A gap smaller than this counts as touching.
#define TOUCH_GAP 0.1F
// A surface whose normal points up by less than this is a wall.
#define FOOTING 0.35F
// The fastest that an overlap moves a body, so that two part at under a pixel a frame.
#define MAX_PUSH 0.45
// A disc of radius 4 then weighs about what a circle does.
#define MASS_PER_PIXEL 0.02

enum { SLEEP_FRAMES = 30, MAX_SPIN = 30 };

#define LIST_RESERVE(world, list, needed)                                                          \
  ARENA_RESERVE((world)->arena, (list).items, (list).capacity, needed)
#define LIST_FREE(world, list)                                                                     \
  arena_free((world)->arena, (list).items, (size_t)(list).capacity * sizeof *(list).items)
// A new last item, which is not cleared, or NULL if out of memory.
#define LIST_ADD(world, list)                                                                      \
  (LIKELY(LIST_RESERVE(world, list, (list).count + 1)) ? &(list).items[(list).count++] : NULL)

static inline Vec linear_of(Floats motion) {
  return (Vec){motion[X], motion[Y]};
}

static inline bool layers_collide(const World *world, int a, int b) {
  return world->layer_hits[a] >> b & 1;
}

// The sign of y in the direction that things fall.
static inline int world_down(const World *world) {
  return world->gravity < 0 ? -1 : 1;
}

// A circle that does not roll slides, and its spin is only for show.
static inline bool body_is_plain_circle(const Body *body) {
  return body->kind == BODY_CIRCLE && !body->rolls;
}

static inline bool body_can_tip(const Body *body) {
  return body->dynamic && body->shape != SHAPE_CIRCLE && !body->upright;
}

static inline bool body_is_walker(const Body *body) {
  return body->step_up > 0 && body->upright && body->dynamic;
}

// Half of its least width. A ragged piece may be as thin as a cell.
static inline double body_thickness(const Body *body) {
  return body->shape == SHAPE_CELLS ? body->piece->cell : MIN(body->half.x, body->half.y);
}

// How far turning by `radians` can move any part of its outline.
static inline double body_swing(const Body *body, double radians) {
  return fabs(radians) * body->swing;
}

// In degrees a frame. No point may outrun the body's top speed by turning. Only a circle, whose
// outline does not move as it turns, may turn faster than MAX_SPIN.
static inline double body_limit_spin(const Body *body, double spin) {
  if (UNLIKELY(fabs(spin) > MAX_SPIN) && body->shape != SHAPE_CIRCLE)
    spin = CLAMP(spin, -MAX_SPIN, MAX_SPIN);
  double speed = fabs(spin) * RADIANS_PER_DEGREE * body->radius;
  return speed > body->material.max_speed ? spin * (body->material.max_speed / speed) : spin;
}

// Of the point at `arm` from the centre of mass.
static inline Vec body_velocity_at(const Body *body, Vec arm) {
  if (body_is_plain_circle(body)) return body->velocity;
  return vec_add_scaled(body->velocity, vec_perpendicular(arm), body->spin * RADIANS_PER_DEGREE);
}

// Between a piece's cells and offsets from its centre of mass, when it is turned by `turn`.
static inline Vec piece_arm(const Piece *piece, Vec local, Vec turn) {
  return vec_turn(vec_scale(vec_sub(local, piece->balance), piece->cell), turn);
}

static inline Vec piece_local(const Piece *piece, Vec arm, Vec turn) {
  return vec_add_scaled(piece->balance, vec_unturn(arm, turn), 1 / piece->cell);
}

// world.c

// The offsets from `b` at which something at `offset` may come within `reach`. Bodies that are over
// half as wide as the wrap can meet on both sides. Returns how many.
int world_images(const World *world, const Body *b, Vec offset, double reach, Vec images[2]);

// body.c

Vec turn_of(double degrees);
int body_add(World *world, BodyKind kind, Vec position);
// After a crowd has gone, stops queries from visiting its slots.
void bodies_trim(World *world);
// Brings a body back within the wrap and the world's extent.
void body_confine(const World *world, Body *body);
Pose body_pose(const Body *body);
void body_set_pose(Body *body, Pose pose);
// Turns it about its centre of mass.
void body_turn_to(Body *body, double angle, Vec turn);
// Whether a point, given from the body's centre of mass, is within `margin` pixels of it.
bool body_reaches(const Body *body, Vec offset, double margin);

ALWAYS_INLINE void body_translate(const World *world, Body *body, Vec move) {
  Vec to = body->position = vec_add(body->position, move);
  if (body->piece) body->piece->origin = vec_add(body->piece->origin, move);
  if (UNLIKELY(fabs(to.x) + fabs(to.y) > WORLD_EXTENT ||
               (world->wrap > 0 && (to.x < 0 || to.x >= world->wrap))))
    body_confine(world, body);
}

// piece.c

void piece_free(World *world, Piece *piece);

// query.c

bool body_reaches_disc(const World *world, const Body *body, Vec centre, double radius);

// terrain.c

bool terrain_read_grid(World *world);
void terrain_release(Terrain *terrain);
// Which of the grid's cells is at a point, given in pixels from its corner; -1 outside it.
int terrain_cell_at(const World *world, Vec offset);

static inline uint8_t terrain_value(const World *world, int cell) {
  return world->terrain.piece.solid.grid->cells[cell];
}

// liquid.c

// The liquid that a body displaces.
typedef struct Immersion {
  double share; // of the body
  double mass;
  Vec moment;  // of that mass about the body's centre
  double drag; // the liquid's
} Immersion;

Immersion liquid_displaced(const World *world, const Body *body);

// joint.c

static inline JointEnd *joint_end_on(const World *world, int joint, int body) {
  JointEnd *ends = world->joints.items[joint].ends;
  return &ends[ends[0].body != body];
}

bool joints_forbid_collision(const World *world, int a, int b);
void joints_shift_anchors(World *world, int body, Vec shift);

// forces.c

// Brings an awake body into this step: adds gravity and the like, and aims it.
void body_start(World *world, int index);
void bodies_start(World *world);

// walk.c

// Lets a walker that is on the ground follow what it stands on.
void walker_start(const World *world, Body *body);
// Notes how fast that is moving, at the end of a step.
void walker_note_support(const World *world, Body *body);
// Raises it over the steps that lie ahead.
bool walker_climb(World *world, int index);
// Sets it down on the ground, once everything has moved.
bool walker_land(World *world, int index);

// move.c

// Dynamic bodies stay where they are unless `solved`.
void bodies_move(World *world, bool solved);

// sleep.c

void wake_all(World *world);
void wake_jointed(World *world, int index);
// Wakes it, and if it is fixed, those that rest on it or hang from it.
void wake_around(World *world, int index);
// Has the bodies fall asleep together if all of them are at rest.
void sleep_if_resting(World *world, const int *bodies, int count);
// Takes sleepers, and fixed bodies that have stopped, out of World.awake.
void awake_prune(World *world);
