// Circles and rigid pieces that collide with each other and with a grid of pixels.
//
// Units are pixels, frames and degrees, with y down and angles clockwise. A step is Verlet's: each
// body's next move is its last one plus gravity, and several passes correct those moves so that
// nothing ends up inside anything else. Overlaps that remain are pushed apart slowly, by moves that
// add no speed. world_step.c lists the stages.
//
// A body is the number of its slot, which a later body may reuse. Fields may be read freely, and
// `material` written; change the rest through the calls. Numbers must be within the limits below.
// A call that returns false or 0 has run out of memory, and leaves the world fit for use.
#pragma once

#include "runtime/physics/solid.h"

enum {
  TERRAIN = 0,       // the slot, and the layer, of the terrain
  WORLD_LAYERS = 32, // bodies are on 1 to 31
  WORLD_MIN_WRAP = 16,
  WORLD_MAX_WRAP = 1 << 20,
  WORLD_MAX_PASSES = 100,
  WORLD_MAX_CELL = 64,
  WORLD_MAX_RADIUS = 4096,
  WORLD_MAX_SPEED = 1024,
  WORLD_MAX_GRAVITY = 64,
  WORLD_LEVELS = 20, // of the spatial grid
};

#define WORLD_EXTENT 1e9 // no coordinate or velocity is larger
#define WORLD_MIN_RADIUS 0.1
#define WORLD_MIN_MASS 1e-6
#define WORLD_MAX_MASS 1e9

typedef struct Material {
  // For a circle, the share of its speed along the ground that it loses each frame. For a piece,
  // Coulomb's coefficient.
  double friction;
  double bounce, drag, gravity_scale, max_speed;
} Material;

extern const Material CIRCLE_MATERIAL, PIECE_MATERIAL;

// A point of a piece's outline, in cells.
typedef struct Point {
  float x, y;
} Point;

// The cells of a piece, or of the terrain.
typedef struct Piece {
  Solid solid;
  int body;
  int count;           // of solid cells
  double cell;         // its side in pixels
  double density;      // the mass of a cell
  double gyration;     // inertia over mass
  Vec origin;          // where the grid's corner is in the world
  Vec balance;         // the centre of mass, in cells
  Vec turn;            // the cosine and sine of the body's angle
  Vec was_turn, moved; // `turn` before this step, and the move that it made
  // The outline as small discs, which are what collides with other cells.
  Point *points;
  int point_count, point_capacity;
  double point_radius; // in pixels
  struct Piece *next, *previous;
} Piece;

typedef enum BodyKind { BODY_FREE_SLOT, BODY_TERRAIN, BODY_CIRCLE, BODY_PIECE } BodyKind;

// A run of World.contacts.
typedef struct Manifold {
  int first, count;
} Manifold;

typedef struct Body {
  Vec position; // of the centre of mass
  Vec velocity;
  double radius; // of a piece: to its farthest corner
  double angle, spin;
  double mass;
  Material material;
  Piece *piece;
  uint8_t kind, layer;
  bool fixed; // moves only by its own velocity
  bool asleep, grounded;

  // The rest is the step's own.
  bool active;    // it takes part in this step
  bool disturbed; // changed from outside since the last step
  bool fresh;     // added since the last step: contacts that name this slot are of another body
  uint8_t rest;   // frames spent near the resting pose, up to SLEEP_FRAMES
  int next;       // in the ring of those that fell asleep together, or the list of free slots
  int joints;     // the first of its list, or 0
  int support;    // what it stands on
  float support_x, support_y; // that contact's normal
  float room;                 // a shorter move than this cannot take it into any cell
  float ground_room;          // the same for the terrain alone, from `probed`
  Manifold ground;
  uint32_t probed_version; // `ground` holds for this version of the terrain, near `probed`
  Vec probed;
  Vec rest_position;
  double rest_angle;
} Body;

// A pin holds two points together, a link at a distance, and a rope no farther apart than that.
typedef enum JointKind { JOINT_FREE_SLOT, JOINT_PIN, JOINT_LINK, JOINT_ROPE } JointKind;

typedef struct JointEnd {
  int body;           // TERRAIN for a point fixed in the world
  int next, previous; // in that body's list
  Vec anchor; // in a piece's cells, or in the world; unused on a circle, which is held by its
              // centre
} JointEnd;

typedef struct Joint {
  JointEnd ends[2];
  double length;
  Vec impulse;
  uint64_t serial; // tells it from the slot's other tenants
  uint8_t kind;
  bool collide; // whether its bodies still collide with each other
} Joint;

// A contact of the last step.
typedef struct WorldContact {
  int a, b; // `b` may be TERRAIN
  Vec point;
  Vec normal;   // the way that `a` was pushed
  double speed; // at which they met
} WorldContact;

// A body that a query found.
typedef struct WorldFind {
  int body;
  double distance; // to its centre
} WorldFind;

typedef struct WorldRay {
  int body; // or TERRAIN
  Vec point, normal;
  double distance;
} WorldRay;

#define WORLD_LIST(Type)                                                                           \
  struct {                                                                                         \
    Type *items; /* NOLINT(bugprone-macro-parentheses) */                                          \
    int count, capacity;                                                                           \
  }

typedef WORLD_LIST(struct Contact) ContactList;
typedef WORLD_LIST(int) IndexList;

// It must not move.
typedef struct World {
  Arena *arena;
  double gravity;
  double wrap; // a whole number, or 0
  int passes;
  bool sleeping;
  uint32_t layer_hits[WORLD_LAYERS]; // bit b of item a: those layers collide

  WORLD_LIST(Body) bodies; // free slots and the terrain included
  int body_count, sleeper_count, free_body;
  Piece *pieces;
  WORLD_LIST(Joint) joints; // slot 0 is never used
  int free_joint;
  uint64_t joint_serial;
  WORLD_LIST(WorldFind) found; // the last query's answer

  Piece terrain;
  Rect terrain_changed; // since the last step
  uint32_t terrain_version;
  uint32_t steps;

  // The spatial grid: one Bound for each slot.
  WORLD_LIST(struct Bound) bounds;
  IndexList buckets;
  struct {
    int counts[WORLD_LAYERS];
    uint32_t layers; // those whose count is not 0
    double radius;   // no bound on this level is larger
  } levels[WORLD_LEVELS];
  uint32_t levels_used;
  IndexList refitted; // those whose bounds have changed since the pairs were found
  WORLD_LIST(struct Pair) pairs;
  ContactList contacts, old_contacts;

  // The solver's arrays, filled by each step.
  WORLD_LIST(struct Motion) motions;
  WORLD_LIST(struct Batch) batches;
  int pair_batches; // those after these are against the terrain
  bool pushing;     // whether they have any overlap to take out
  WORLD_LIST(struct Row) rows;
  bool ran_away; // the totals are not to be trusted

  // The last step's contacts by body, made when first asked for.
  WORLD_LIST(WorldContact) listed;
  IndexList listed_starts;
  bool is_listed;
} World;

// `world` starts as zeros, and can be freed at any stage.
bool world_init(World *world, Arena *arena, double wrap);
void world_free(World *world);

// Also false, with the step half done, if the work ran out.
bool world_step(World *world);

void world_set_gravity(World *world, double gravity);
void world_set_sleeping(World *world, bool sleeping);
void world_set_layers_collide(World *world, int a, int b, bool collide);

// `grid` may be NULL. `cell` must divide the wrap.
void world_set_terrain(World *world, Grid *grid, Vec origin, uint8_t empty, int cell);

// Takes in what was written to the pieces' grids and the terrain. Steps and queries do it too.
bool world_read_grids(World *world);

// The shortest way from one point to another, which may cross the seam.
static inline Vec world_offset(const World *world, Vec from, Vec to) {
  Vec offset = vec_sub(to, from);
  if (UNLIKELY(2 * fabs(offset.x) > world->wrap) && world->wrap > 0)
    offset.x -= world->wrap * floor(offset.x / world->wrap + 0.5);
  return offset;
}

// Bodies. A pointer lasts until the next body is added.

static inline Body *world_body(const World *world, int body) {
  return &world->bodies.items[body];
}

static inline bool body_exists(const Body *body) {
  return body->kind >= BODY_CIRCLE;
}

// A circle's centre, or the corner of a piece's grid.
static inline Vec body_origin(const Body *body) {
  return body->piece ? body->piece->origin : body->position;
}

int world_add_circle(World *world, Vec centre, double radius);
int world_add_piece(World *world, Grid *grid, Vec origin, double angle, double cell);
// A piece whose corner is at `corner` in the parent's cells, and which moves as those cells do.
int world_add_fragment(World *world, Grid *grid, int parent_index, Vec corner);
// Its joints go with it.
void world_remove(World *world, int index);

void body_wake(World *world, int index);
void body_set_origin(World *world, int index, Vec origin);
void body_set_angle(World *world, int index, double angle); // about its centre of mass
void body_set_velocity(World *world, int index, Vec velocity, double spin);
void body_set_radius(World *world, int index, double radius);
void body_set_mass(World *world, int index, double mass);
void body_set_layer(World *world, int index, int layer);
void body_set_fixed(World *world, int index, bool fixed);
void body_push(World *world, int index, Vec impulse, Vec point);

// A piece's shape, mass and pose are as of the last of these calls, or world_read_grids.
bool piece_read_grid(World *world, Piece *piece);

// Between the world and a piece's cells, or a circle's turned pixels.
Vec body_to_local(const World *world, int index, Vec point);
Vec body_to_world(const World *world, int index, Vec local);

// Joints. The points are in the world, and `b` may be TERRAIN.

int world_add_joint(World *world, JointKind kind, int a, Vec on_a, int b, Vec on_b, bool collide);
void world_remove_joint(World *world, int index);
void joint_set_length(World *world, int index, double length);
Vec joint_point(const World *world, const JointEnd *end);

// Queries. `layers` has a bit for each layer to look at.

// Fills `found` with the bodies that reach into a disc, nearest first.
bool world_near(World *world, Vec centre, double radius, uint32_t layers);

// Kicks the bodies whose centres are in a disc, and fills `found` with them, nearest first.
bool world_blast(World *world, Vec centre, double radius, double force, uint32_t layers);

// The first thing on a line, if any, but for bodies that it starts in. Read the grids first.
bool world_ray(const World *world, Vec from, Vec to, uint32_t layers, WorldRay *hit);

// Visits each contact of the last step once, those of sleeping bodies too. It changes nothing.
void world_each_contact(const World *world, void (*visit)(void *context, const WorldContact *),
                        void *context);

// The contacts of one body, with that body as `a`. They last until the world next changes.
bool world_contacts_of(World *world, int body, const WorldContact **contacts, int *count);
