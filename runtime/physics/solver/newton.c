// Solves an island's rows all at once.
//
// A row's impulse is `anchor` + stiffness * (target - J x), held within its bounds, where x is the
// change in the bodies' velocities. M x must equal the sum of the rows' J' * impulse, which is
// where a convex function of x is least. Given which rows are at a bound, that is the linear system
//
//   (M + sum of stiffness * J' J) x = sum of (anchor + stiffness * target) J' + sum of bound * J'
//
// with a block for each body and for each two that share a row. Newton's method solves it, goes
// towards the answer for as long as the function falls, and looks again at which rows are at a
// bound. A rigid row then takes its impulse as its anchor, so that it need not give way at all: an
// augmented Lagrangian. The last step's impulses are the first guess, which is mostly right.
#include "runtime/physics/solver/rows.h"

// No body counts as lighter than this share of its island, or rounding would lose it.
#define LEAST_MASS_SHARE 1e-6
// In a blow, a rigid row may miss its target by this share of the speed.
#define TOLERANCE_SHARE 0.001
// What each miss multiplies its stiffness by.
#define STIFFENING 5.0
// A step this short has arrived. A longer one can still change a stiff row's impulse by its load.
#define LEAST_STEP (SPEED_TOLERANCE / 1000)

enum {
  LEAST_ITERATIONS = 6, // of Newton's method, that any island is allowed
  MOST_ITERATIONS = 40,
  ITERATIONS_PER_ANCHORING = 4,
  FRICTION_ANCHORINGS = 4,
  MOST_ANCHORINGS = 12,
  MOST_BISECTIONS = 12,
  PASS_BUDGET = 8000, // for a stage, times `passes`: in products of blocks, and rows
  SWEEPS_PER_PASS = 4,
};

enum { WORK_PER_ROW = 25, WORK_PER_SEARCHED_ROW = 3, WORK_PER_BODY = 10 };

static double mass_of(const Solver *solver, const Body *body) {
  return MAX(body->mass + body->added_mass, LEAST_MASS_SHARE * solver->tally.mass);
}

static void assemble(Solver *solver) {
  Sparse *matrix = &solver->matrix;
  Triple *x = matrix->x.items;
  sparse_clear(matrix);
  x[0] = (Triple){{0}};
  for (int place = 1; place <= solver->count; place++) {
    const Body *body = solver_body(solver, place);
    double mass = mass_of(solver, body);
    double(*block)[3] = matrix->nodes.items[place].block;
    block[X][X] = block[Y][Y] = mass;
    block[TURN][TURN] = mass * body->gyration;
    x[place] = (Triple){{0}};
  }

  for (int i = 0; i < solver->rows.count; i++) {
    const Row *row = &solver->rows.items[i];
    double impulse = row->state == ROW_FREE     ? row->anchor + row->stiffness * row->target
                     : row->state == ROW_AT_LOW ? row->low
                                                : row->high;
    if (row->state == ROW_FREE)
      sparse_add(matrix, row->a, row->b, row->link, row->jacobians, row->stiffness);
    if (impulse == 0) continue;
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++) {
      x[row->a].at[j] += row->jacobians[0][j] * impulse;
      x[row->b].at[j] += row->jacobians[1][j] * impulse;
    }
  }
  work_charge(WORK_PER_ROW * (int64_t)solver->rows.count + WORK_PER_BODY * (int64_t)solver->count);
}

// Coulomb's law. The bound goes `share` of the way.
static void follow_load(Row *row, double share) {
  double load = 0;
  for (int i = 1; i <= row->load_rows; i++) load += row[-i].impulse;
  row->high += share * (row->friction * load + row->cohesion - row->high);
  row->low = -row->high;
}

ALWAYS_INLINE double wanted_by(const Row *row, double lack) {
  return row->anchor + row->stiffness * lack;
}

// In a heap the states follow no pattern, so this and its users are written to need no branch.
ALWAYS_INLINE RowState state_of(const Row *row, double wanted) {
  return (RowState)((wanted <= row->low) * ROW_AT_LOW +
                    ((wanted > row->low) & (wanted >= row->high)) * ROW_AT_HIGH);
}

ALWAYS_INLINE double bounded(const Row *row, double wanted) {
  double above = wanted > row->low ? wanted : row->low;
  return above < row->high ? above : row->high;
}

// Sets a row's impulse and state from its `lack`. Returns whether the state has changed.
ALWAYS_INLINE bool settle(Row *row) {
  double wanted = wanted_by(row, row->lack);
  RowState before = row->state;
  row->state = state_of(row, wanted);
  row->impulse = bounded(row, wanted);
  return (row->state != before) & (row->high > row->low);
}

// The line from the solution so far, at 0, to the linear system's, at 1.
typedef struct Line {
  double slope, curvature; // of the function at 0
} Line;

// Adds a row's part at `at`.
ALWAYS_INLINE void add_to_line(Line *line, const Row *row, double at) {
  double gain = row->last_lack - row->lack, wanted = wanted_by(row, row->last_lack - at * gain);
  line->slope -= bounded(row, wanted) * gain;
  line->curvature += row->stiffness * gain * gain * ((wanted > row->low) & (wanted < row->high));
}

// Most rows stay on one side of their bounds all along the line. The others are listed as kinks.
static Line add_smooth_rows(Solver *solver, Line line) {
  solver->kinks.count = 0;
  for (int i = 0; i < solver->rows.count; i++) {
    const Row *row = &solver->rows.items[i];
    if (state_of(row, wanted_by(row, row->last_lack)) == row->state)
      add_to_line(&line, row, 0);
    else
      solver->kinks.items[solver->kinks.count++] = i;
  }
  work_charge(WORK_PER_SEARCHED_ROW * (int64_t)solver->rows.count);
  return line;
}

// The function's slope at `at`, and how fast that grows.
static Line line_at(const Solver *solver, Line smooth, double at) {
  Line line = {smooth.slope + at * smooth.curvature, smooth.curvature};
  for (int i = 0; i < solver->kinks.count; i++)
    add_to_line(&line, &solver->rows.items[solver->kinks.items[i]], at);
  work_charge(WORK_PER_SEARCHED_ROW * (int64_t)solver->kinks.count);
  return line;
}

// How far along the line the function is least. Its slope is made of straight pieces.
static double search_line(Solver *solver) {
  Line line = {0, 0};
  for (int place = 1; place <= solver->count; place++) {
    const Body *body = solver_body(solver, place);
    const double *from = solver->solution.items[place].at, *to = solver->matrix.x.items[place].at;
    for (int i = 0; i < 3; i++) {
      double momentum =
          mass_of(solver, body) * (i == TURN ? body->gyration : 1) * (to[i] - from[i]);
      line.slope += momentum * from[i];
      line.curvature += momentum * (to[i] - from[i]);
    }
  }

  Line smooth = add_smooth_rows(solver, line);
  double low = 0, high = 1, at = 1;
  for (int i = 0; i < MOST_BISECTIONS; i++) {
    Line here = line_at(solver, smooth, at);
    if ((i == 0 && here.slope <= 0) || fabs(here.slope) <= 0.01 * line.curvature) return at;
    if (here.slope < 0)
      low = at;
    else
      high = at;
    at -= here.slope / here.curvature;
    if (!(at > low && at < high)) at = (low + high) / 2;
  }
  return high;
}

// One step of Newton's method. Returns whether it has arrived.
static bool descend(Solver *solver, bool is_first) {
  assemble(solver);
  sparse_solve(&solver->matrix);

  const Triple *x = solver->matrix.x.items;
  bool changed = false;
  for (int i = 0; i < solver->rows.count; i++) {
    Row *row = &solver->rows.items[i];
    row->last_lack = row->lack;
    row->lack = row_shortfall(row, x);
    changed |= settle(row);
  }

  Triple *solution = solver->solution.items;
  if (is_first || !changed) {
    memcpy(solution, x, ((size_t)solver->count + 1) * sizeof *x);
    return !changed;
  }

  double share = search_line(solver), farthest = 0;
  for (int place = 1; place <= solver->count; place++)
    for (int i = 0; i < 3; i++) {
      double way = x[place].at[i] - solution[place].at[i];
      solution[place].at[i] += share * way;
      farthest = MAX(farthest, fabs(way));
    }
  for (int i = 0; i < solver->rows.count; i++) {
    Row *row = &solver->rows.items[i];
    row->lack = row->last_lack + share * (row->lack - row->last_lack);
    settle(row);
  }
  return farthest < LEAST_STEP;
}

// Anchors the rigid rows at their impulses, and lets friction follow the load. Returns whether that
// changes enough to solve again.
static bool anchor_rows(Solver *solver, double tolerance, double stiffest, double following) {
  bool changed = false;
  for (int i = 0; i < solver->rows.count; i++) {
    Row *row = &solver->rows.items[i];
    if (!row->rigid) continue;

    bool gives_way = fabs(row->impulse - row->anchor) > row->stiffness * tolerance;
    if (gives_way && row->stiffness < stiffest) row->stiffness *= STIFFENING;
    changed |= gives_way;
    row->anchor = row->impulse;
    if (!row->load_rows || following == 0) continue;

    // It matters by the speed that it gives the lighter body.
    double before = row->impulse;
    follow_load(row, following);
    double change = fabs(bounded(row, wanted_by(row, row->lack)) - before);
    bool holds = row->state == ROW_FREE && fabs(before) <= row->high;
    changed |= !holds && change > 0.05 * fabs(before) && change * row_give(solver, row) > tolerance;
    if (!holds) settle(row);
  }
  return changed;
}

// Rows describe only small turns, so a body that would turn too far is held back by one more.
static bool cap_turns(Solver *solver) {
  const double cap = MAX_SPIN * RADIANS_PER_DEGREE;
  int before = solver->rows.count;
  for (int place = 1; place <= solver->count; place++) {
    double turn =
        solver->bodies.items[place].velocity[TURN] + solver->solution.items[place].at[TURN];
    if (fabs(turn) < 1.02 * cap || solver->rows.count == solver->rows.capacity) continue;
    const Body *body = solver_body(solver, place);
    if (body->shape == SHAPE_CIRCLE) continue;

    double stiffness = RIGID * solver->tally.mass * body->gyration;
    Row *row = rows_add(solver, place, 0, 0, (Vec){0, 0}, turn < 0 ? 1 : -1, 0, -cap, stiffness);
    row->low = 0;
    row->lack = row_shortfall(row, solver->solution.items);
  }
  return solver->rows.count > before;
}

static void nudge(const Solver *solver, const Row *row, double impulse) {
  const int places[2] = {row->a, row->b};
  for (int side = 0; side < 2; side++) {
    const SolverBody *body = &solver->bodies.items[places[side]];
    double *x = solver->solution.items[places[side]].at;
    x[X] += row->jacobians[side][X] * impulse * body->inverse_mass;
    x[Y] += row->jacobians[side][Y] * impulse * body->inverse_mass;
    x[TURN] += row->jacobians[side][TURN] * impulse * body->inverse_inertia;
  }
}

// Gauss-Seidel, for a net of joints that is too large to factor.
static void sweep_rows(Solver *solver) {
  Row *rows = solver->rows.items;
  memset(solver->solution.items, 0, ((size_t)solver->count + 1) * sizeof(Triple));
  for (int i = 0; i < solver->rows.count; i++) nudge(solver, &rows[i], rows[i].impulse);

  for (int sweep = 0; sweep < SWEEPS_PER_PASS * solver->world->passes && !work_exhausted();
       sweep++) {
    for (int i = 0; i < solver->rows.count; i++) {
      Row *row = &rows[i];
      if (row->load_rows) follow_load(row, 1);
      double lack = row_shortfall(row, solver->solution.items) - row->impulse / row->stiffness;
      double total = row->impulse + lack / (row_give(solver, row) + 1 / row->stiffness);
      total = CLAMP(total, row->low, row->high);
      nudge(solver, row, total - row->impulse);
      row->impulse = total;
    }
    work_charge(WORK_PER_ROW * (int64_t)solver->rows.count);
  }
}

// Twice the kinetic energy, with `share` of the solution.
static double energy_with(const Solver *solver, double share) {
  double sum = 0;
  for (int place = 1; place <= solver->count; place++) {
    const Body *body = solver_body(solver, place);
    for (int i = 0; i < 3; i++) {
      double speed =
          solver->bodies.items[place].velocity[i] + share * solver->solution.items[place].at[i];
      sum += mass_of(solver, body) * (i == TURN ? body->gyration : 1) * speed * speed;
    }
  }
  return sum;
}

// A solution that was cut short may be far out. It is slowed until it has no more energy than the
// bodies came with, and than lifts, motors and springs could give them.
static void limit_energy(Solver *solver) {
  Triple *halt = solver->matrix.x.items;
  for (int place = 0; place <= solver->count; place++)
    for (int i = 0; i < 3; i++) halt[place].at[i] = -solver->bodies.items[place].velocity[i];

  double allowed = 0;
  for (int i = 0; i < solver->rows.count; i++) {
    const Row *row = &solver->rows.items[i];
    double speed = row_shortfall(row, halt);
    if (speed > 0 || row->low < 0) allowed = MAX(allowed, speed * speed);
  }
  allowed = allowed * solver->tally.mass + energy_with(solver, 0);

  double energy = energy_with(solver, 1);
  if (energy <= allowed) return;
  double scale = energy < HUGE_VAL ? sqrt(allowed / energy) : 0;
  for (int place = 1; place <= solver->count; place++)
    for (int i = 0; i < 3; i++) {
      double *x = &solver->solution.items[place].at[i];
      *x = halt[place].at[i] + (scale > 0 ? (*x - halt[place].at[i]) * scale : 0);
    }
  for (int i = 0; i < solver->rows.count; i++) solver->rows.items[i].impulse = 0;
}

static double tolerance_for(const Solver *solver) {
  double blow = 0;
  for (int i = solver->joint_rows; i < solver->rows.count; i++)
    blow = MAX(blow, solver->rows.items[i].target);
  return MAX(SPEED_TOLERANCE, TOLERANCE_SHARE * blow);
}

void rows_solve(Solver *solver, Stage stage) {
  if (!solver->factored) {
    sweep_rows(solver);
    return;
  }

  int cost = (sparse_cost(&solver->matrix) + solver->rows.count) * (stage == STAGE_MOVE ? 1 : 3);
  int most = CLAMP(PASS_BUDGET * solver->world->passes / cost, LEAST_ITERATIONS, MOST_ITERATIONS);
  double tolerance = tolerance_for(solver) * (stage == STAGE_PUSH ? 10 : 1);
  double stiffest = (stage == STAGE_PUSH ? PUSH_STIFFNESS : RIGID) * solver->tally.mass;

  bool arrived = descend(solver, true);
  for (int done = 1, anchorings = 0, since = 1; done < most && !work_exhausted(); done++, since++) {
    if (arrived || since == ITERATIONS_PER_ANCHORING) {
      // In a jam, friction and load chase each other. So friction follows less and less.
      double following = anchorings < FRICTION_ANCHORINGS ? 2.0 / MAX(anchorings + 1, 2) : 0;
      bool again = anchorings++ < MOST_ANCHORINGS &&
                   anchor_rows(solver, tolerance, arrived ? stiffest : 0, following);
      again |= stage == STAGE_MOVE && cap_turns(solver);
      if (arrived && !again) return;
      since = 0;
    }
    arrived = descend(solver, false);
  }
  limit_energy(solver);
}
