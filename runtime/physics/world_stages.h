// What the stages of a step share. Only the world's own files and their tests include this.
#pragma once

#include "runtime/base/maths.h"
#include "runtime/base/work.h"
#include "runtime/physics/floats.h"
#include "runtime/physics/world.h"

#define RADIANS_PER_DEGREE (MATHS_PI / 180)

// Bodies this close get a contact before they touch, so that a pass cannot push one into the other.
#define PAIR_MARGIN 0.5
// The same for a circle and cells. It spans a step of one pixel, which keeps `grounded` steady.
#define GROUND_MARGIN 1.5
// The fastest that an overlap moves a body, so that two part at under a pixel a frame.
#define MAX_PUSH 0.45

enum { SLEEP_FRAMES = 30, MAX_SPIN = 30 };

#define LIST_RESERVE(world, list, needed)                                                          \
  ARENA_RESERVE((world)->arena, (list).items, (list).capacity, needed)
#define LIST_FREE(world, list)                                                                     \
  arena_free((world)->arena, (list).items, (size_t)(list).capacity * sizeof *(list).items)

// A disc that holds a body, its next move and some slack. Two bodies are a Pair exactly when their
// `paired` discs overlap, so only those that leave their discs have to look for new neighbours.
typedef struct Disc {
  Vec centre;
  double radius;
} Disc;

typedef struct Bound {
  Disc disc;
  int column, row;    // of the centre, on its level of the spatial grid
  int next, previous; // in its bucket; 0 ends the list
  uint8_t level, layer;
  bool placed;
  bool refitted; // it is in World.refitted
  bool reset;    // all of its pairs are to be dropped and found again
  Disc paired;   // `disc`, when the pairs were last found
} Bound;

// What became of a contact in the last step. The normal is the way that `a` was pushed.
typedef struct Touch {
  float normal_x, normal_y;
  float impulse, grip; // along the normal and across it: where the next step's passes start
  float speed;         // at which the gap was closing
  bool touching;
} Touch;

typedef struct Pair {
  int a, b; // a < b
  bool of_circles;
  bool near; // it had a contact in the last step that it took part in
  union {
    Touch touch;       // of two circles
    Manifold manifold; // of anything with a piece
  };
} Pair;

// A disc of `a` against the cells of `b`.
typedef struct Contact {
  int a, b;
  Point arm_a, arm_b; // from each centre of mass
  Point normal;
  float gap;
  Touch touch;
} Contact;

// A body as the solver sees it.
typedef struct Motion {
  Floats move;           // x and y of the move that becomes the velocity, then of the push
  float turn, push_turn; // in radians
  float inverse_mass, inverse_inertia;

  Point start;     // `move` before the passes
  float grip_load; // a circle has no friction with another under a smaller impulse
  // The best footing so far: how far its normal points up, plus 1 if it touches, and whose it is.
  float footing;
  int support; // -1 for none
  Point support_normal;
  union {
    int batch; // the last that it was put in, from 1
    int island;
  };

} Motion;

static inline Vec vec_of(Point point) {
  return (Vec){point.x, point.y};
}
static inline Point point_of(Vec vec) {
  return (Point){(float)vec.x, (float)vec.y};
}

// Whether two circles could touch in this step, if pushed a little.
ALWAYS_INLINE bool circles_are_near(Vec offset, Vec move, double radii) {
  double reach = radii + PAIR_MARGIN + fabs(move.x) + fabs(move.y);
  return vec_dot(offset, offset) < reach * reach;
}

// Whether forces move it. A piece with no cells left stays where it is.
static inline bool body_is_dynamic(const Body *body) {
  return !body->fixed && body->mass > 0;
}

// Whether the moves of `body` are swept against `wall`, which then has to move first.
static inline bool body_stops(const Body *wall, const Body *body) {
  return wall->piece && (wall->fixed || !body->piece);
}

static inline bool layers_collide(const World *world, int a, int b) {
  return world->layer_hits[a] >> b & 1;
}

// Of the point at `arm` from the centre of mass. A circle's spin is only for show.
static inline Vec body_velocity_at(const Body *body, Vec arm) {
  if (!body->piece) return body->velocity;
  return vec_add_scaled(body->velocity, vec_perpendicular(arm), body->spin * RADIANS_PER_DEGREE);
}

// What the passes added is in floats. Adding only that keeps a body in free flight exact.
ALWAYS_INLINE Vec solved_velocity(const Body *body, const Motion *motion) {
  Vec change = {motion->move[0] - motion->start.x, motion->move[1] - motion->start.y};
  return vec_limit(vec_add(body->velocity, change), body->material.max_speed);
}

// No point of a piece may outrun its top speed by turning, or swing through a wall between frames.
static inline double limit_spin(const Body *body, double spin) {
  double limit =
      MIN(body->material.max_speed / (body->radius * RADIANS_PER_DEGREE + 1e-9), MAX_SPIN);
  return CLAMP(spin, -limit, limit);
}

static inline double solved_spin(const Body *body, const Motion *motion) {
  float change = motion->turn - (float)(body->spin * RADIANS_PER_DEGREE);
  return limit_spin(body, body->spin + change / RADIANS_PER_DEGREE);
}

// Between a piece's cells and offsets from its centre of mass, when it is turned by `turn`.
static inline Vec piece_arm(const Piece *piece, Vec local, Vec turn) {
  return vec_turn(vec_scale(vec_sub(local, piece->balance), piece->cell), turn);
}

static inline Vec piece_local(const Piece *piece, Vec arm, Vec turn) {
  return vec_add_scaled(piece->balance, vec_unturn(arm, turn), 1 / piece->cell);
}

// The offsets from `b` at which `a`, at `offset`, may come within `reach`. Bodies that are over
// half as wide as the wrap can meet on both sides. Returns how many.
int world_images(const World *world, const Body *b, Vec offset, double reach, Vec images[2]);

// world_body.c
int body_add(World *world, BodyKind kind, Vec position, double radius);
void body_disturb(World *world, int index);
// After a crowd has gone, stops visiting its slots. Call it just after a step.
void bodies_trim(World *world);
// Brings a body back within the wrap and the world's extent.
void body_confine(const World *world, Body *body);

ALWAYS_INLINE void body_translate(const World *world, Body *body, Vec move) {
  Vec to = body->position = vec_add(body->position, move);
  if (body->piece) body->piece->origin = vec_add(body->piece->origin, move);
  if (UNLIKELY(fabs(to.x) + fabs(to.y) > WORLD_EXTENT ||
               (world->wrap > 0 && (to.x < 0 || to.x >= world->wrap))))
    body_confine(world, body);
}

// world_piece.c
Vec turn_of(double degrees);
void piece_turn_to(Body *body, double angle);
void piece_free(World *world, Piece *piece);

// world_bounds.c
bool bounds_reserve(World *world, int slots);
void bounds_refit(World *world, int index);
// Has the body's pairs found again; for a free slot, only dropped.
void bounds_reset(World *world, int index);
// Visits the bodies on `layers` whose bounds overlap `disc`, until `visit` returns false.
void bounds_find(const World *world, Disc disc, uint32_t layers,
                 bool (*visit)(void *context, int body), void *context);

static inline bool discs_overlap(const World *world, const Disc *a, const Disc *b) {
  Vec offset = world_offset(world, a->centre, b->centre);
  return vec_dot(offset, offset) <= (a->radius + b->radius) * (a->radius + b->radius);
}

static inline double body_margin(const Body *body) {
  return body->piece ? GROUND_MARGIN : PAIR_MARGIN / 2;
}

// Refits the bound unless it holds the body at `point`.
static inline void bounds_cover(World *world, int index, Vec point) {
  const Body *body = world_body(world, index);
  const Disc *disc = &world->bounds.items[index].disc;
  Vec offset = world_offset(world, disc->centre, point);
  double slack = disc->radius - body->radius - body_margin(body);
  if (UNLIKELY(slack < 0 || vec_dot(offset, offset) > slack * slack)) bounds_refit(world, index);
}

// world_pairs.c
bool pairs_update(World *world);
void pairs_forget(World *world);

// world_collide.c
bool collide_cells(World *world);
// Whether a pair with a piece in it has any contact. Running out of memory counts as one.
bool pair_has_contact(World *world, const Pair *pair);
// Turns `normal` and `gap`, for a disc that is `offset` from a point and makes a long `move`, into
// those of the plane where they would meet. A plane taken from where it is now would stop a near
// miss.
void aim_contact(Vec offset, Vec move, double radius, Vec *normal, double *gap);

// world_solve.c
bool solve_moves(World *world);
void solve_impacts(World *world);

// world_joint.c

bool joints_forbid_collision(const World *world, int a, int b);
void joints_shift_anchors(World *world, int body, Vec shift);

// world_move.c
void move_bodies(World *world);

// world_sleep.c
void wake_all(World *world);
void wake_near_terrain(World *world, Rect changed);

void wake_touched(World *world);
void sleep_resting(World *world);
