// The rows of the direct solver: who makes them, and who solves them.
#pragma once

#include "runtime/physics/solver/solver.h"

// The stiffness of a rigid row, in the island's whole mass.
#define RIGID 1e4
// The same for a contact in a push. Overlaps that cannot all be undone must not fight hard.
#define PUSH_STIFFNESS 30.0
// A rigid row's first stiffness, in the mass that it meets. A load counts as the mass that it would
// give this speed.
#define FIRST_STIFFNESS 30.0
#define LOAD_SPEED 0.06
// A rigid row may miss its target by this much.
#define SPEED_TOLERANCE 5e-5

typedef enum Stage { STAGE_MOVE, STAGE_VELOCITY, STAGE_PUSH } Stage;

typedef enum RowState { ROW_FREE, ROW_AT_LOW, ROW_AT_HIGH } RowState;

// newton.c says what its numbers mean.
typedef struct Row {
  int a, b, link; // a place is 0 unless it is the island's own
  uint8_t state;
  bool rigid;        // its stiffness is only a means: it is to meet its target exactly
  uint8_t load_rows; // for friction: how many rows before it carry its load
  double jacobians[2][3];
  double target; // less the speed that the bodies have without any row
  double stiffness, anchor, low, high, impulse;
  double lack, last_lack; // of its target, at this solution and the one before
  double friction, cohesion;
  double *result; // where a joint keeps the impulse
} Row;

// Appends a row of two places, whose bounds are infinite. There must be room.
ALWAYS_INLINE Row *rows_add(Solver *solver, int a, int b, int link, Vec direction, double lever_a,
                            double lever_b, double target, double stiffness) {
  assert(solver->rows.count < solver->rows.capacity);
  const SolverBody *first = &solver->bodies.items[a], *second = &solver->bodies.items[b];
  double speed =
      vec_dot(direction, vec_sub(linear_of(first->velocity), linear_of(second->velocity))) +
      (lever_a * first->velocity[TURN] - lever_b * second->velocity[TURN]);

  // Field by field, since clearing so large a struct first takes as long as the rest.
  Row *row = &solver->rows.items[solver->rows.count++];
  row->a = solver_own(solver, a);
  row->b = solver_own(solver, b);
  row->link = link;
  row->state = ROW_FREE;
  row->rigid = false;
  row->load_rows = 0;
  row->jacobians[0][X] = direction.x;
  row->jacobians[0][Y] = direction.y;
  row->jacobians[0][TURN] = first->inverse_inertia > 0 ? lever_a : 0;
  row->jacobians[1][X] = -direction.x;
  row->jacobians[1][Y] = -direction.y;
  row->jacobians[1][TURN] = second->inverse_inertia > 0 ? -lever_b : 0;
  row->target = target - speed;
  row->stiffness = stiffness;
  row->anchor = row->impulse = row->lack = 0;
  row->low = -HUGE_VAL;
  row->high = HUGE_VAL;
  row->result = NULL;
  return row;
}

// The change in a row's speed that a unit of impulse makes.
static inline double row_give(const Solver *solver, const Row *row) {
  const SolverBody *a = &solver->bodies.items[row->a], *b = &solver->bodies.items[row->b];
  const double *ja = row->jacobians[0], *jb = row->jacobians[1];
  return (ja[X] * ja[X] + ja[Y] * ja[Y]) * (a->inverse_mass + b->inverse_mass) +
         ja[TURN] * ja[TURN] * a->inverse_inertia + jb[TURN] * jb[TURN] * b->inverse_inertia;
}

// The stiffer a row, the more iterations it takes to find which side of its bound it is on. So a
// rigid one starts only stiff enough for its own bodies and its load.
static inline void row_make_rigid(const Solver *solver, Row *row, double impulse) {
  double mass = 1 / row_give(solver, row) + fabs(impulse) / LOAD_SPEED;
  row->stiffness = MIN(row->stiffness, FIRST_STIFFNESS * mass);
  row->rigid = true;
  row->anchor = row->impulse = impulse;
}

// The target less the row's speed.
ALWAYS_INLINE double row_shortfall(const Row *row, const Triple *x) {
  const double *a = x[row->a].at, *b = x[row->b].at;
  const double *ja = row->jacobians[0], *jb = row->jacobians[1];
  return row->target -
         ((a[X] - b[X]) * ja[X] + (a[Y] - b[Y]) * ja[Y] + a[TURN] * ja[TURN] + b[TURN] * jb[TURN]);
}

// contact_rows.c

// Appends the rows of the contacts whose `link` is not -1.
void contacts_add_rows(Solver *solver, Stage stage);
// Hands those rows' impulses to their manifolds.
void contacts_store_rows(const Solver *solver);

// joint_rows.c

enum { MOST_ROWS_OF_JOINT = 8 };

// `guess` has each place's move so far, about which the rows are taken; or is NULL for none.
void joint_add_rows(Solver *solver, const IslandJoint *item, const Triple *guess);
// Notes the joint's force and drift. `change` is how the moves differ from the guess. Returns
// whether they differ by so much that its rows no longer describe it.
bool joint_conclude(const IslandJoint *item, const Triple *change);

// newton.c

// Sets the rows' impulses, and `solution` to the change that they make in each place's velocity.
void rows_solve(Solver *solver, Stage stage);
