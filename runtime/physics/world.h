// Circles, boxes and rigid pieces that collide with each other and with a grid of pixels.
//
// Units are pixels, frames and degrees, with y down and angles clockwise. step.c lists the stages
// of a step, collision/ finds what touches, and solver/ works out how everything moves.
//
// Within a world a body or a joint is the number of its slot, which a later one may reuse. Whoever
// keeps one across removals keeps a Handle. Fields may be read freely; change them through the
// calls. Numbers must be within the limits below. A call that returns false or 0 has run out of
// memory, and leaves the world fit for use.
#pragma once

#include "runtime/physics/collision/solid.h"
#include "runtime/physics/floats.h"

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
  WORLD_MAX_STEP_UP = 64,
  WORLD_LEVELS = 20, // of the spatial grid
};

#define WORLD_EXTENT 1e9 // no coordinate or velocity is larger
#define WORLD_MIN_RADIUS 0.1
#define WORLD_MIN_SIDE (2 * WORLD_MIN_RADIUS) // of a box
#define WORLD_MAX_SIDE (2 * WORLD_MAX_RADIUS)
#define WORLD_MIN_MASS 1e-6
#define WORLD_MAX_MASS 1e9

// A slot, and which of its tenants is meant. Generations count up through a world's life.
typedef struct Handle {
  int index;
  uint64_t generation;
} Handle;

// Bodies

typedef struct Material {
  // For a plain circle, the share of its speed along the ground that it loses each frame. For any
  // other body, Coulomb's coefficient.
  double friction;
  double bounce, drag, gravity_scale, max_speed;
} Material;

// The cells of a piece, or of the terrain.
typedef struct Piece {
  GridWatch watch; // first, so that a watch leads to its piece
  Solid solid;
  struct World *world;
  struct Piece *next_stale, **stale_link; // while it is in World.stale_pieces
  int body;
  int count;   // of solid cells
  double cell; // its side in pixels
  Vec origin;  // where the grid's corner is in the world
  Vec balance; // the centre of mass, in cells
  // The outline as small discs, in cells. They are what collides with other cells.
  Point *points;
  int point_count, point_capacity;
  double point_radius; // in pixels
} Piece;

typedef enum BodyKind { BODY_FREE_SLOT, BODY_TERRAIN, BODY_CIRCLE, BODY_BOX, BODY_PIECE } BodyKind;

// How a body collides. A piece whose cells fill a rectangle is a box.
typedef enum ShapeKind { SHAPE_CIRCLE, SHAPE_BOX, SHAPE_CELLS, SHAPE_KINDS } ShapeKind;

// The parts of a velocity or a move that is held in Floats. The turn is in radians.
enum { X, Y, TURN };

typedef struct Pose {
  Vec position, origin, turn;
  double angle;
} Pose;

// What each pair needs comes first, so that it shares a few lines of the cache.
typedef struct Body {
  Vec position;  // of the centre of mass
  Floats aim;    // the move that this step's contacts were found for
  Floats start;  // the velocity that this step began with
  double radius; // to its farthest corner
  double angle;
  float swing;               // how far a radian's turn can move its outline
  float least_friction_load; // a circle has no friction with another under a smaller impulse
  float wall_gap;    // how far it can surely move in this step before it is in something fixed
  int awake_at;      // its place in World.awake, from 1, or 0
  uint32_t refitted; // the step in which it last got a new bound
  uint8_t kind, shape, layer;
  bool dynamic; // forces move it: it is not fixed, and has mass
  bool asleep, grounded;
  bool fast; // its neighbours are found along its path, not by its bound

  bool fixed; // moves only by its own velocity
  bool upright, rolls, one_way, dropping, sensor;
  bool has_own_friction;
  bool fresh;        // it has not yet been in a step
  bool driven;       // a fixed body whose pose has been set since the last step
  bool searching;    // it has to look for new neighbours
  bool crowded;      // its last search was cut short
  bool unsolved;     // its island is to be solved in this round
  bool costly;       // its island is dear to solve again, so only a deep overlap is worth that
  bool strayed;      // its solved move is not the one that its contacts were found for
  bool walking;      // it keeps to the ground in this step
  uint8_t rest;      // frames spent near the resting pose, up to SLEEP_FRAMES
  uint32_t started;  // the step in which it last took part
  int place;         // among the bodies of its island
  int pairs, joints; // the first of each list, or 0

  Vec velocity;
  double spin;
  Vec turn; // the cosine and sine of `angle`, except for a circle
  Vec half; // of the rectangle about its centre of mass that holds it, before it is turned
  double mass;
  double gyration; // inertia over mass
  double step_up;
  Material material;
  Piece *piece;

  // This step's move, the velocity after that, and a further move that takes out overlap.
  Floats move, end, push;
  float fall;       // what gravity and buoyancy added to `start`
  float added_mass; // of the liquid that it has to move
  float lift, drop; // how far a walker is raised for this step, and may then come down

  // What it stands on.
  int support;
  float support_friction; // the ground's material's
  Point support_normal, support_velocity;

  int ground_pair;
  int next; // in the ring of those that fell asleep together, or the list of free slots
  Vec rest_position;
  double rest_angle;
  Pose other_pose;  // of a driven body: where it was, and during a step where it is going
  double density;   // the mass of a square pixel of a box or a piece
  double displaced; // the mass of liquid, in its last step
  uint64_t generation;
} Body;

// Joints

typedef enum JointKind {
  JOINT_FREE_SLOT,
  JOINT_PIN,    // holds two points together
  JOINT_LINK,   // holds them at a distance
  JOINT_SLIDER, // holds `a` to a line of `b`, and stops it turning
  JOINT_WHEEL,  // holds `a` to a line of `b`, on a spring
} JointKind;

// What can be set on a joint. NAN stands for none.
typedef struct JointSettings {
  double length;
  double angle; // of a slider's or a wheel's line, as `b` was when the joint was made
  double motor, strength;
  double low, high;
  double spring, damping;
} JointSettings;

typedef struct JointEnd {
  int body;           // TERRAIN for a point fixed in the world
  int next, previous; // in that body's list
  Vec anchor;         // in the body's own coordinates
  double first_angle; // the body's, when the joint was made
} JointEnd;

// The rows that a joint can give the solver.
enum { ROW_FIRST, ROW_SECOND, ROW_LOCK, ROW_LOW, ROW_HIGH, ROW_MOTOR, ROW_SPRING, JOINT_ROWS };

typedef struct Joint {
  JointEnd ends[2];
  JointSettings settings;
  uint8_t kind;
  bool rope;    // a link that can go slack
  bool collide; // whether its bodies still collide with each other
  bool driving; // its motor had somewhere to go in the last step

  double drift;          // the error that the last step left by moving in straight lines
  double reach, arms[2]; // between its points, and from each body's centre to its point
  double impulses[JOINT_ROWS];
  double spared[JOINT_ROWS]; // the part of each row's error that this step leaves for later ones
  uint64_t generation;
} Joint;

// Terrain

typedef enum CellKind { CELL_EMPTY, CELL_SOLID, CELL_ONE_WAY, CELL_LIQUID } CellKind;

typedef struct CellMaterial {
  float friction, bounce;
  float density, drag; // of a liquid
} CellMaterial;

// What each value of the terrain's grid stands for.
typedef struct Legend {
  uint8_t kinds[256];
  CellMaterial materials[256];
} Legend;

typedef struct Terrain {
  Piece piece; // its `solid` has the solid cells
  // The one-way cells and the liquid ones. Each has no grid if no value is of that kind.
  Solid ledges, liquids;
  Legend legend;
} Terrain;

// Queries

// A contact of the last step.
typedef struct WorldContact {
  int a, b; // `b` may be TERRAIN
  Vec point;
  Vec normal;   // the way that `a` was pushed
  double speed; // at which they met
  bool began;
  uint8_t value; // of the terrain's cell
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
  uint8_t value; // of the terrain's cell
} WorldRay;

#define WORLD_LIST(Type)                                                                           \
  struct {                                                                                         \
    Type *items; /* NOLINT(bugprone-macro-parentheses) */                                          \
    int count, capacity;                                                                           \
  }

typedef WORLD_LIST(int) IndexList;
typedef WORLD_LIST(struct Touch) TouchList;

// It must not move.
typedef struct World {
  Arena *arena;
  double gravity;
  double wrap; // a whole number, or 0
  int passes;
  bool sleeping;
  uint32_t layer_hits[WORLD_LAYERS]; // bit b of item a: those layers collide
  uint32_t steps;
  uint64_t generation;
  uint64_t motion; // changes whenever a body moves, changes shape, comes or goes

  WORLD_LIST(Body) bodies; // free slots and the terrain included
  int body_count, sleeper_count, fixed_count, free_body;
  IndexList awake; // those that take part in a step; 0 stands for one that has been removed
  Piece *stale_pieces;
  WORLD_LIST(Joint) joints; // slot 0 is never used
  int free_joint;
  Terrain terrain;

  // The spatial grid: one Bound for each slot. Fast bodies have levels of their own.
  WORLD_LIST(struct Bound) bounds;
  IndexList buckets;
  struct {
    int counts[WORLD_LAYERS];
    uint32_t layers; // those whose count is not 0
    Vec half;        // no bound on this level is larger
  } levels[2 * WORLD_LEVELS];
  uint64_t levels_used;

  WORLD_LIST(struct Pair) pairs; // slot 0 is never used
  int free_pair;
  IndexList awake_pairs;
  WORLD_LIST(struct Edge) edges; // those of them that the solver needs
  bool any_sensing, any_walking; // in this step

  // Room to work in. Nothing here lasts from one call to the next, except a query's answer.
  WORLD_LIST(WorldFind) found;
  WORLD_LIST(struct NewPair) new_pairs;
  WORLD_LIST(struct Path) paths, path_tree;
  TouchList touches;
  WORLD_LIST(struct Manifold) manifolds;
  struct Solver *solver;
} World;

// `world` starts as zeros, and can be freed at any stage.
bool world_init(World *world, Arena *arena, double wrap);
void world_free(World *world);

// Also false, with the step half done, if the work ran out.
bool world_step(World *world);

void world_set_gravity(World *world, double gravity);
void world_set_sleeping(World *world, bool sleeping);
void world_set_layers_collide(World *world, int a, int b, bool collide);

// Every value but `empty` is plain solid ground.
void legend_init(Legend *legend, uint8_t empty);
// `grid` may be NULL. `cell` must divide the wrap.
void world_set_terrain(World *world, Grid *grid, Vec origin, int cell, const Legend *legend);

// Takes in what was written to the pieces' grids and the terrain. Steps and queries do it too.
bool world_read_grids(World *world);

// The shortest way from one point to another, which may cross the seam.
static inline Vec world_offset(const World *world, Vec from, Vec to) {
  Vec offset = vec_sub(to, from);
  if (UNLIKELY(world->wrap > 0) && 2 * fabs(offset.x) > world->wrap)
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

static inline Handle body_handle(const World *world, int index) {
  return (Handle){index, world_body(world, index)->generation};
}

// NULL once it has been removed.
static inline Body *body_of_handle(const World *world, Handle handle) {
  Body *body = world_body(world, handle.index);
  return handle.index && body->generation == handle.generation ? body : NULL;
}

// The centre of a circle or a box, or the corner of a piece's grid.
static inline Vec body_origin(const Body *body) {
  return body->piece ? body->piece->origin : body->position;
}

int world_add_circle(World *world, Vec centre, double radius);
int world_add_box(World *world, Vec centre, Vec size);
int world_add_piece(World *world, Grid *grid, Vec origin, double angle, double cell);
// A piece whose corner is at `corner` in the parent's cells, and which moves as those cells do.
int world_add_fragment(World *world, Grid *grid, int parent_index, Vec corner);
// Its joints go with it.
void world_remove(World *world, int index);

void body_wake(World *world, int index);
void body_set_origin(World *world, int index, Vec origin);
void body_set_angle(World *world, int index, double angle); // about its centre of mass
void body_set_velocity(World *world, int index, Vec velocity, double spin);
void body_set_radius(World *world, int index, double radius); // of a circle
void body_set_size(World *world, int index, Vec size);        // of a box
void body_set_mass(World *world, int index, double mass);
void body_set_layer(World *world, int index, int layer);
void body_set_fixed(World *world, int index, bool fixed);
void body_set_rolls(World *world, int index, bool rolls);
// Call it after writing a body's `material`, `upright`, `one_way`, `dropping`, `sensor` or
// `step_up`.
void body_changed(World *world, int index);
void body_push(World *world, int index, Vec impulse, Vec point);

// A piece's shape, mass and pose are as of the last of these calls, or world_read_grids.
bool piece_read_grid(World *world, Piece *piece);

// The share of it that is in a liquid. Read the grids first.
double body_submerged(const World *world, int index);

// Between the world and a piece's cells, or another body's pixels from its centre.
Vec body_to_local(const World *world, int index, Vec point);
Vec body_to_world(const World *world, int index, Vec local);

// Joints. The points are in the world, and `b` may be TERRAIN.

int world_add_joint(World *world, JointKind kind, int a, Vec on_a, int b, Vec on_b, bool collide);
void world_remove_joint(World *world, int index);
// Call it after writing a joint's `settings` or `rope`.
void joint_changed(World *world, int index);
Vec joint_point(const World *world, const JointEnd *end);
// How hard it pulled in the last step.
double joint_force(const Joint *joint);
// The direction of a slider's or a wheel's line.
Vec joint_axis(const World *world, const Joint *joint);

// NULL once it, or one of its bodies, has been removed.
static inline Joint *joint_of_handle(const World *world, Handle handle) {
  Joint *joint = handle.index ? &world->joints.items[handle.index] : NULL;
  return joint && joint->generation == handle.generation ? joint : NULL;
}

// Queries. `layers` has a bit for each layer to look at.

// Fills `found` with the bodies that reach into a disc, nearest first.
bool world_near(World *world, Vec centre, double radius, uint32_t layers);

// Kicks the bodies whose centres are in a disc, and fills `found` with them, nearest first.
bool world_blast(World *world, Vec centre, double radius, double force, uint32_t layers);

// The first thing on a line, if any, but for sensors and bodies that it starts in. Read the grids
// first.
bool world_ray(const World *world, Vec from, Vec to, uint32_t layers, WorldRay *hit);

// Marks the cells of `ground` whose centres are in a body, sensors aside: bit x - cells.left of
// bits[y - cells.top]. `cells` is at most 64 wide. A grid that is not the terrain lies at 0, 0 with
// cells of a pixel. Read the grids first.
void world_cover(const World *world, const Grid *ground, Rect cells, uint64_t *bits);

static inline uint64_t world_motion(const World *world) {
  return world->motion;
}

typedef void ContactVisitor(void *context, const WorldContact *contact);

// Visits each contact of the last step once, those of sleeping bodies too. It changes nothing.
void world_each_contact(const World *world, ContactVisitor *visit, void *context);
// The same for the contacts of one body, with that body as `a`.
void body_each_contact(const World *world, int index, ContactVisitor *visit, void *context);
