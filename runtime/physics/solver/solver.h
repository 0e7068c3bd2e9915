// Works out how the bodies move in a step, so that their contacts and joints hold.
//
// Every contact and joint is made of rows. A row measures one speed of two bodies, and has a target
// for it and bounds on the impulse that it may use: a contact can only push, and friction is
// limited by the load. Bodies that touch or are joined form an island, and each island is solved by
// itself, so that none can affect another. It goes through up to four stages:
//
// 1. Bounces, one by one in the order that they happen (impacts.c).
// 2. The move, such that no gap closes by more than it is wide.
// 3. After a crash, the velocities: the move only closed the gap, and the bodies must now stop.
// 4. Where bodies overlap, a push: a further move that adds no speed.
//
// The last three are the same problem with other targets. Sweeps of Gauss-Seidel solve it quickly,
// starting from the last step's impulses (batches.c), but pass a load on by only one body at a
// time. Chains, towers and large ratios of mass are beyond them, and are solved directly
// (direct.c and newton.c).
#pragma once

#include "runtime/physics/collision/contacts.h"
#include "runtime/physics/solver/sparse.h"

// Place 0 stands for everything that is still. The island's own bodies follow, and after them the
// fixed bodies that are moving.
typedef struct SolverBody {
  Floats velocity; // or move, or push, by the stage
  float inverse_mass, inverse_inertia;
  uint64_t colors; // of its contacts, for batches.c
  // Its best footing so far: how far that normal points up, plus 1 if it touches; and which contact
  // that is, from 1.
  float footing;
  int footing_contact;
} SolverBody;

typedef struct Contact {
  Manifold *manifold;
  int a, b; // places
  int pair;
  int link;      // of the direct solver's matrix; -1 if that leaves this contact out
  uint8_t color; // for batches.c
  bool turns;    // as its manifold
  bool bounced;  // in stage 1
  // It is to bounce in stage 3 instead, this much faster than its `bounce` says.
  bool rebounds;
  float rebound_extra;
  float gaps[2]; // after the move
} Contact;

typedef struct IslandJoint {
  Joint *joint;
  int a, b; // places
  int link;
} IslandJoint;

// Facts about an island, which decide how it is solved.
typedef struct Tally {
  double mass, heaviest, lightest;
  double size, thinnest; // the sum of the bodies' least widths, and half the least of them
  double top, bottom;
  int links;   // pairs of its own bodies that have contacts
  int turning; // contacts that have levers
  bool bouncy;
} Tally;

typedef struct Solver {
  World *world;

  // All the islands, as runs of `members` and `edges`.
  WORLD_LIST(struct Island) islands;
  IndexList members;
  WORLD_LIST(Edge) sorted_edges;
  IndexList parents, places; // by `awake_at`

  // The one that is being solved.
  const int *slots; // of its bodies: place 1 is item 0
  int count;
  int round; // how often this step has solved islands before
  Tally tally;
  WORLD_LIST(SolverBody) bodies;
  WORLD_LIST(Contact) contacts;
  WORLD_LIST(IslandJoint) joints;

  WORLD_LIST(struct Batch) batches;
  Manifold blank; // for a batch's empty lanes

  WORLD_LIST(struct Flight) flights;
  WORLD_LIST(struct Meeting) meetings;
  WORLD_LIST(struct Blow) blows;
  IndexList pending;

  WORLD_LIST(struct Row) rows;
  int joint_rows;  // they come first
  IndexList kinks; // rows that reach or leave a bound in a step of Newton's method
  Sparse matrix;
  WORLD_LIST(Triple) solution;
  WORLD_LIST(Triple) guess, change; // for joints: see joint_rows.c
  bool factored;                    // the matrix is small enough; otherwise its rows are swept
} Solver;

static inline Body *solver_body(const Solver *solver, int place) {
  return world_body(solver->world, solver->slots[place - 1]);
}

static inline bool solver_owns(const Solver *solver, int place) {
  return place > 0 && place <= solver->count;
}

// The place, or 0 if its body is fixed.
static inline int solver_own(const Solver *solver, int place) {
  return place <= solver->count ? place : 0;
}

// islands.c

void solver_free(World *world);
// Finds the islands, and solves those that have an `unsolved` body.
bool islands_solve(World *world, int round);
// Has those that are at rest fall asleep.
void islands_sleep(World *world);

// stages.c

// Sets the bodies' `move`, `end`, `push` and footing, and what their contacts and joints report.
bool island_solve(Solver *solver);

// impacts.c

// Leaves each body's `end` as the velocity after its bounces, and its `move` as the move.
bool impacts_solve(Solver *solver);
void impacts_free(World *world, Solver *solver);

// batches.c

// Takes in the contacts' rows, and applies the impulses that they start from.
bool batches_build(Solver *solver);
// Starts a later stage: takes the points' targets again, with no impulses.
void batches_restart(Solver *solver);
// Sweeps until little changes, or `most` times. Returns the greatest change of speed in the last.
float batches_sweep(Solver *solver, int most, bool with_friction);
void batches_store(const Solver *solver);
void batches_free(World *world, Solver *solver);

// direct.c

void direct_free(World *world, Solver *solver);
// Lays out the matrix, for the joints and the contacts whose `link` is not -1. If it would be too
// large, `factored` is false.
bool direct_prepare(Solver *solver);
// The move. The bodies' velocities must not yet include those contacts' impulses.
bool direct_move(Solver *solver);
// A later stage.
void direct_correct(Solver *solver, bool is_push);
