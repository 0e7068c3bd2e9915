// Takes an island's joints and contacts through the stages as rows, which are solved all at once.
#include "runtime/physics/solver/rows.h"

enum {
  MATRIX_BUDGET = 60000, // products of blocks in one solution
  MOST_GUESSES = 4,      // at where the joints end up
};

void direct_free(World *world, Solver *solver) {
  LIST_FREE(world, solver->rows);
  LIST_FREE(world, solver->kinks);
  LIST_FREE(world, solver->solution);
  LIST_FREE(world, solver->guess);
  LIST_FREE(world, solver->change);
  sparse_free(world, &solver->matrix);
}

bool direct_prepare(Solver *solver) {
  World *world = solver->world;
  Sparse *matrix = &solver->matrix;
  int rows = 3 * solver->contacts.count + MOST_ROWS_OF_JOINT * solver->joints.count + solver->count;
  if (!sparse_begin(world, matrix, solver->count) || !LIST_RESERVE(world, solver->rows, rows) ||
      !LIST_RESERVE(world, solver->kinks, solver->rows.capacity) ||
      !LIST_RESERVE(world, solver->solution, solver->count + 1) ||
      !LIST_RESERVE(world, solver->guess, solver->bodies.count) ||
      !LIST_RESERVE(world, solver->change, solver->bodies.count))
    return false;

  for (int i = 0; i < solver->joints.count; i++) {
    IslandJoint *joint = &solver->joints.items[i];
    joint->link =
        sparse_link(world, matrix, solver_own(solver, joint->a), solver_own(solver, joint->b));
    if (joint->link < 0) return false;
  }
  for (int i = 0; i < solver->contacts.count; i++) {
    Contact *contact = &solver->contacts.items[i];
    if (contact->link < 0) continue;
    contact->link =
        sparse_link(world, matrix, solver_own(solver, contact->a), solver_own(solver, contact->b));
    if (contact->link < 0) return false;
  }

  solver->rows.count = solver->joint_rows = 0;
  return sparse_order(world, matrix, MATRIX_BUDGET, &solver->factored);
}

static void apply_solution(Solver *solver) {
  for (int place = 1; place <= solver->count; place++) {
    const double *x = solver->solution.items[place].at;
    Floats *velocity = &solver->bodies.items[place].velocity;
    *velocity = (Floats){(float)((*velocity)[X] + x[X]), (float)((*velocity)[Y] + x[Y]),
                         (float)((*velocity)[TURN] + x[TURN])};
  }
}

static void store_impulses(const Solver *solver) {
  for (int i = 0; i < solver->joint_rows; i++) {
    const Row *row = &solver->rows.items[i];
    if (row->result) *row->result = row->impulse;
  }
  contacts_store_rows(solver);
}

// Makes the solution the next guess. Returns whether the joints need another.
static bool revise_guess(Solver *solver, bool is_first) {
  Triple *guess = solver->guess.items, *change = solver->change.items;
  for (int place = 0; place < solver->bodies.count; place++) {
    const double *x = solver->solution.items[solver_own(solver, place)].at;
    for (int i = 0; i < 3; i++) {
      double move = solver->bodies.items[place].velocity[i] + x[i];
      change[place].at[i] = is_first ? move : move - guess[place].at[i];
      guess[place].at[i] = move;
    }
  }

  bool again = false;
  for (int i = 0; i < solver->joints.count; i++)
    again |= joint_conclude(&solver->joints.items[i], change);
  return again;
}

bool direct_move(Solver *solver) {
  // Newton's method: joints that move far in a step are taken again from where they end up.
  for (int guesses = 0;; guesses++) {
    solver->rows.count = 0;
    for (int i = 0; i < solver->joints.count; i++)
      joint_add_rows(solver, &solver->joints.items[i], guesses ? solver->guess.items : NULL);
    solver->joint_rows = solver->rows.count;
    contacts_add_rows(solver, STAGE_MOVE);

    rows_solve(solver, STAGE_MOVE);
    store_impulses(solver);
    if (solver->joints.count == 0 || !revise_guess(solver, guesses == 0) || !solver->factored ||
        guesses == MOST_GUESSES)
      break;
  }

  // For the later stages, the joints' rows now ask for no further change.
  for (int i = 0; i < solver->joint_rows; i++) {
    Row *row = &solver->rows.items[i];
    row->target = row->state == ROW_FREE ? 0 : row_shortfall(row, solver->solution.items);
    row->anchor = 0;
    row->low -= row->impulse;
    row->high -= row->impulse;
  }
  apply_solution(solver);
  return !work_exhausted();
}

void direct_correct(Solver *solver, bool is_push) {
  Stage stage = is_push ? STAGE_PUSH : STAGE_VELOCITY;
  solver->rows.count = solver->joint_rows;
  for (int i = 0; i < solver->joint_rows; i++)
    solver->rows.items[i].anchor = solver->rows.items[i].impulse = 0;
  contacts_add_rows(solver, stage);

  rows_solve(solver, stage);
  apply_solution(solver);
}
