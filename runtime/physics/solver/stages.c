// Takes one island through its stages, and chooses how much effort it needs.
#include "runtime/physics/solver/solver.h"

// Surfaces that meet faster than this have crashed rather than settled.
#define CRASH_SPEED 0.5F
// A body on the ground stays `grounded` over a bump unless it leaves faster than this.
#define HOP_SPEED 0.45F
// An overlap this small is left alone, so that bodies at rest do not tremble. A push starts once
// one is half as large again, and takes this share of the rest away.
#define SLOP 0.04F
#define PUSH_RATE 0.6F
// Sweeps that still change a speed by more than this have not converged.
#define CONVERGED 2e-4F
// The strain that `passes` sweeps can bear: see strain_of.
#define EASY_STRAIN 0.05

enum {
  SMALL_ISLAND = 48, // bodies: cheap to solve directly, however they touch
  MOST_EFFORT = 24,  // times `passes`
  BUILT_EFFORT = 4,  // or a wall spreads while it takes up its weight
  TOWER_STOREYS = 4,
  CORRECTION_SWEEPS = 3,
  // In contacts that are swept: one that is solved directly, and all the rounds of a cheap island.
  DIRECT_COST = 8,
  CHEAP_ROUNDS = 600,
};

enum { WORK_PER_CONTACT = 10 };

typedef enum Method {
  METHOD_SWEEPS,
  METHOD_MANY_SWEEPS, // a blow in an island that is too large for anything better
  METHOD_DIRECT,
  METHOD_BOTH, // joints in a crowd
} Method;

// What makes an island hard for sweeps.
typedef struct Survey {
  bool sparse;   // its matrix is cheap to factor
  bool lopsided; // a heavy body may rest on light ones
  bool violent;  // what the sweeps left undone could add energy, or take one body through another
  bool stacked;  // bodies that can tip are at rest, or lie flat, on each other
} Survey;

static bool turns_too_far(const Solver *solver) {
  for (int place = 1; place <= solver->count && solver->tally.turning > 0; place++)
    if (UNLIKELY(fabsf(solver->bodies.items[place].velocity[TURN]) >
                 (float)(1.02 * MAX_SPIN * RADIANS_PER_DEGREE)) &&
        solver_body(solver, place)->shape != SHAPE_CIRCLE)
      return true;
  return false;
}

// Contacts alone cannot add energy. Sweeps can, if they start from a load that has gone.
static bool gains_energy(const Solver *solver) {
  if (solver->bodies.count > 1 + solver->count) return false;

  float gain = 0;
  for (int place = 1; place <= solver->count; place++) {
    const Body *body = solver_body(solver, place);
    Floats velocity = solver->bodies.items[place].velocity;
    Floats squares = velocity * velocity - body->move * body->move;
    gain += (float)body->mass * (squares[X] + squares[Y] + squares[TURN] * (float)body->gyration);
  }
  return gain > 0;
}

// Whether all that can tip lies flat, as in something that was built rather than heaped.
static bool is_built(const Solver *solver) {
  for (int i = 0; i < solver->contacts.count && solver->tally.turning > 0; i++) {
    const Manifold *manifold = solver->contacts.items[i].manifold;
    float tilt = fabsf(manifold->points[0].gap - manifold->points[1].gap);
    if (manifold->turns && (manifold->count < 2 || tilt >= TOUCH_GAP)) return false;
  }
  return solver->tally.turning > 0;
}

static bool is_stacked(const Solver *solver) {
  for (int i = 0; i < solver->contacts.count; i++)
    if (solver->contacts.items[i].manifold->points[0].speed >= CRASH_SPEED / 2)
      return is_built(solver);
  return true;
}

// One sways by what the sweeps leave undone, however little that is.
static bool is_tower(const Solver *solver) {
  const Tally *tally = &solver->tally;
  double storeys = (tally->bottom - tally->top) * solver->count / tally->size;
  return tally->turning > 0 && storeys > MAX(TOWER_STOREYS, solver->count / 3.0) &&
         is_stacked(solver);
}

// How far the island's weight would press two of its bodies together in a frame, over their size.
static double strain_of(const Solver *solver) {
  const Tally *tally = &solver->tally;
  double size = tally->size / solver->count;
  double pressing = fabs(solver->world->gravity) * (tally->bottom - tally->top) / size;
  return pressing / size / (tally->turning > 0 ? 2 : 4);
}

static Survey survey_island(const Solver *solver, float change) {
  const Tally *tally = &solver->tally;
  bool small = solver->count <= SMALL_ISLAND,
       sparse = small || 10 * tally->links < 11 * solver->count;
  return (Survey){.sparse = sparse,
                  .lopsided = small ? tally->heaviest > 3 * tally->lightest
                                    : tally->heaviest * solver->count > 12 * tally->mass,
                  .violent = change > 0.2 * tally->thinnest || turns_too_far(solver) ||
                             (sparse && gains_energy(solver)),
                  .stacked = sparse && tally->turning > 0 && is_stacked(solver)};
}

// Applies `share` of the impulses of the contacts that the direct solver leaves out, or of all.
static void apply_impulses(Solver *solver, float share, bool of_all) {
  for (int i = 0; i < solver->contacts.count; i++) {
    const Contact *contact = &solver->contacts.items[i];
    if (contact->link >= 0 && !of_all) continue;

    const Manifold *manifold = contact->manifold;
    const ManifoldPoint *points = manifold->points;
    float along = points[0].impulse + points[1].impulse, across = manifold->tangent_impulse;
    float x = manifold->normal.x * along - manifold->normal.y * across;
    float y = manifold->normal.y * along + manifold->normal.x * across;
    float moment_a = points[0].impulse * points[0].lever_a + points[1].impulse * points[1].lever_a;
    float moment_b = points[0].impulse * points[0].lever_b + points[1].impulse * points[1].lever_b;

    SolverBody *a = &solver->bodies.items[contact->a], *b = &solver->bodies.items[contact->b];
    a->velocity += share * (Floats){x * a->inverse_mass, y * a->inverse_mass,
                                    (moment_a + across * manifold->tangent_a) * a->inverse_inertia};
    b->velocity -= share * (Floats){x * b->inverse_mass, y * b->inverse_mass,
                                    (moment_b + across * manifold->tangent_b) * b->inverse_inertia};
  }
}

// Each body's `move` holds its velocity before any row.
static void restart_bodies(Solver *solver) {
  for (int place = 1; place <= solver->count; place++)
    solver->bodies.items[place].velocity = solver_body(solver, place)->move;
}

static bool is_jointed(const Solver *solver, int place) {
  return solver_owns(solver, place) && solver_body(solver, place)->joints;
}

static bool move_jointed(Solver *solver, Method *method) {
  int loose = 0;
  for (int place = 1; place <= solver->count; place++) loose += !is_jointed(solver, place);
  *method = loose > SMALL_ISLAND ? METHOD_BOTH : METHOD_DIRECT;

  if (*method == METHOD_DIRECT) return direct_prepare(solver) && direct_move(solver);

  // The jointed bodies and what they touch are solved directly, with the rest pushing as before.
  for (int i = 0; i < solver->contacts.count; i++) {
    Contact *contact = &solver->contacts.items[i];
    if (!is_jointed(solver, contact->a) && !is_jointed(solver, contact->b)) contact->link = -1;
  }
  apply_impulses(solver, 1, false);
  if (!direct_prepare(solver) || !direct_move(solver)) return false;

  // Then all the contacts are swept, with the joints pulling so; and then the first part again.
  apply_impulses(solver, -1, true);
  if (!batches_build(solver)) return false;
  batches_sweep(solver, 2 * solver->world->passes, true);
  batches_store(solver);

  restart_bodies(solver);
  apply_impulses(solver, 1, false);
  return direct_move(solver);
}

static bool move_loose(Solver *solver, Method *method) {
  int passes = solver->world->passes;
  *method = METHOD_SWEEPS;
  if (!batches_build(solver)) return false;

  float change = batches_sweep(solver, passes, true);

  if (change > CONVERGED || turns_too_far(solver) || is_tower(solver)) {
    Survey survey = survey_island(solver, change);
    if (survey.lopsided || (survey.sparse && (survey.violent || survey.stacked))) {
      if (!direct_prepare(solver)) return false;
      if (solver->factored) *method = METHOD_DIRECT;
    }

    double effort =
        survey.violent || survey.lopsided ? MOST_EFFORT : strain_of(solver) / EASY_STRAIN;
    if (*method == METHOD_SWEEPS && is_built(solver)) effort = MAX(effort, BUILT_EFFORT);
    if (*method == METHOD_SWEEPS && effort > 1)
      batches_sweep(solver, (int)(passes * (MIN(effort, MOST_EFFORT) - 1)), true);
    if (*method == METHOD_SWEEPS && survey.violent) *method = METHOD_MANY_SWEEPS;
  }
  batches_store(solver);
  if (*method != METHOD_DIRECT) return true;

  restart_bodies(solver);
  return direct_move(solver);
}

// Lets the upper body stand on the lower, unless it has a better footing.
ALWAYS_INLINE void offer_footing(const Solver *solver, int index, float down, bool touching,
                                 bool staying) {
  const Contact *contact = &solver->contacts.items[index];
  float rise = contact->manifold->normal.y * down;
  SolverBody *upper = &solver->bodies.items[rise > 0 ? contact->b : contact->a];
  float footing =
      (fabsf(rise) + (float)touching) * (float)((fabsf(rise) > FOOTING) & (touching | staying));

  // In a pile this is as often so as not, so it is written to need no branch.
  int is_better = footing > upper->footing;
  upper->footing = MAX(footing, upper->footing);
  upper->footing_contact += (index + 1 - upper->footing_contact) * is_better;
}

ALWAYS_INLINE void take_footing(const Solver *solver, int place, Body *body) {
  int index = solver->bodies.items[place].footing_contact;
  body->support = -1;
  if (index == 0) return;

  const Contact *contact = &solver->contacts.items[index - 1];
  const Manifold *manifold = contact->manifold;
  bool is_b = contact->b == place;
  float side = 1 - 2 * (float)is_b;
  int other = contact->a + contact->b - place;
  body->support = solver_owns(solver, other)
                      ? solver->slots[other - 1]
                      : world_pair(solver->world, contact->pair)->bodies[!is_b];
  body->support_normal = (Point){manifold->normal.x * side, manifold->normal.y * side};
  body->support_friction =
      body->support == TERRAIN
          ? solver->world->terrain.legend.materials[manifold->points[0].value].friction
          : 1;
}

// Which of the later stages are needed.
typedef struct Outcome {
  bool struck, crashed;
  float least_gap;
} Outcome;

// For a point that bounces, or has been struck. Its target is set as for any other.
static void conclude_blow(const Contact *contact, ManifoldPoint *point, float move_target,
                          Outcome *outcome) {
  Manifold *manifold = contact->manifold;
  const ManifoldPoint *other = &manifold->points[manifold->count == 2 && point == manifold->points];
  bool struck = point->impulse > 0 && (point->speed > CRASH_SPEED || contact->rebounds);
  point->touching |= contact->bounced && point->gap <= other->gap + TOUCH_GAP;
  if (!struck && point->impulse > 0) return;

  if (manifold->bounce > 0 && !contact->rebounds) {
    // If these two are still closing, the next step will bounce them.
    point->target = -2 * WORLD_MAX_SPEED;
  } else if (struck) {
    outcome->struck = true;
    outcome->crashed |= move_target < -0.01F || contact->rebounds;
    point->target =
        contact->rebounds ? manifold->bounce * point->speed + contact->rebound_extra : 0;
  }

  // A blow is no load for the next step to start from.
  point->impulse = 0;
  if (struck || other->impulse == 0) manifold->tangent_impulse = 0;
}

// Notes what the move did at a point, and sets its target for the velocities. Returns how fast it
// parts.
ALWAYS_INLINE float conclude_point(Contact *contact, int index, Floats a, Floats b,
                                   Outcome *outcome) {
  const Manifold *manifold = contact->manifold;
  ManifoldPoint *point = &contact->manifold->points[index];
  float parting = manifold_parting(manifold, point, a, b), gap = point->gap + parting,
        move_target = point->target;
  point->touching = (point->impulse > 0) | (gap < TOUCH_GAP);
  point->target = -(gap + fabsf(gap)) / 2;
  contact->gaps[index] = gap;
  outcome->least_gap = MIN(outcome->least_gap, gap);
  if (UNLIKELY((manifold->bounce > 0) | (point->speed > CRASH_SPEED)))
    conclude_blow(contact, point, move_target, outcome);
  return parting;
}

static Outcome conclude(const Solver *solver) {
  Outcome outcome = {0};
  float down = (float)world_down(solver->world);
  for (int i = 0; i < solver->contacts.count; i++) {
    Contact *contact = &solver->contacts.items[i];
    Floats a = solver->bodies.items[contact->a].velocity,
           b = solver->bodies.items[contact->b].velocity;
    float parting = conclude_point(contact, 0, a, b, &outcome);
    if (contact->manifold->count == 2) {
      float second = conclude_point(contact, 1, a, b, &outcome);
      parting = MIN(parting, second);
    }
    offer_footing(solver, i, down, manifold_touches(contact->manifold), parting < HOP_SPEED);
  }
  work_charge(WORK_PER_CONTACT * (int64_t)solver->contacts.count);
  return outcome;
}

// A few sweeps pass on only a little of a blow. Anything better passes it through the whole island,
// and the next step's sweeps could not take all that out again.
static void forget_impulses(const Solver *solver) {
  for (int i = 0; i < solver->contacts.count; i++) {
    Manifold *manifold = solver->contacts.items[i].manifold;
    manifold->points[0].impulse = manifold->points[1].impulse = manifold->tangent_impulse = 0;
  }
}

static void correct(Solver *solver, Method method, bool is_push) {
  if (method == METHOD_DIRECT) {
    direct_correct(solver, is_push);
    return;
  }
  batches_restart(solver);
  batches_sweep(solver, (CORRECTION_SWEEPS * solver->world->passes + 4) / 5, !is_push);
}

static void aim_pushes(Solver *solver) {
  for (int i = 0; i < solver->contacts.count; i++) {
    const Contact *contact = &solver->contacts.items[i];
    Floats excess = -(Floats){contact->gaps[0], contact->gaps[1]} - SLOP;
    Floats targets =
        floats_min(floats_min(excess, excess * PUSH_RATE), floats_all((float)(2 * MAX_PUSH)));
    contact->manifold->points[0].target = targets[0];
    if (contact->turns) contact->manifold->points[1].target = targets[1];
  }
  work_charge(WORK_PER_CONTACT * (int64_t)solver->contacts.count);
}

static void push_apart(Solver *solver, Method method) {
  aim_pushes(solver);
  for (int place = 0; place < solver->bodies.count; place++)
    solver->bodies.items[place].velocity = floats_all(0);
  correct(solver, method, true);

  for (int place = 1; place <= solver->count; place++) {
    Body *body = solver_body(solver, place);
    Floats push = solver->bodies.items[place].velocity;
    double length = vec_length(linear_of(push)) + body_swing(body, push[TURN]);
    body->push = length <= MAX_PUSH      ? push
                 : length < WORLD_EXTENT ? push * (float)(MAX_PUSH / length)
                                         : floats_all(0);
  }
}

// Rows that cannot all be kept, as when a body is crushed in a wedge, can ask for any speed.
ALWAYS_INLINE Floats within_reason(const Body *body, Floats velocity) {
  float speed = fabsf(velocity[X]) + fabsf(velocity[Y]) + fabsf(velocity[TURN]);
  if (LIKELY(speed < 64)) return velocity;

  float most = 2 * (float)MAX(body->material.max_speed, 64) + fabsf(body->start[TURN]);
  return speed <= most ? velocity : speed < 1e30F ? velocity * (most / speed) : floats_all(0);
}

bool island_solve(Solver *solver) {
  bool bouncy = solver->tally.bouncy;
  SolverBody *bodies = solver->bodies.items;
  if (bouncy && !impacts_solve(solver)) return false;

  Method method;
  if (!(solver->joints.count > 0 ? move_jointed : move_loose)(solver, &method)) return false;

  Outcome outcome = conclude(solver);

  if (outcome.struck && method != METHOD_SWEEPS && solver->joints.count == 0)
    forget_impulses(solver);

  // The rows have changed the velocity by as much as the move.
  int64_t cost = (int64_t)solver->contacts.count * (method == METHOD_SWEEPS ? 1 : DIRECT_COST);
  for (int place = 1; place <= solver->count; place++) {
    Body *body = solver_body(solver, place);
    Floats move = within_reason(body, bodies[place].velocity);
    body->end = bodies[place].velocity = bouncy ? body->end + (move - body->move) : move;
    body->move = move;
    body->push = floats_all(0);
    body->unsolved = false;
    take_footing(solver, place, body);
    body->costly = cost * (solver->round + 1) > CHEAP_ROUNDS;
  }

  if (outcome.crashed) {
    correct(solver, method, false);
    for (int place = 1; place <= solver->count; place++) {
      Body *body = solver_body(solver, place);
      body->end = within_reason(body, bodies[place].velocity);
    }
  }
  if (outcome.least_gap < -1.5F * SLOP) push_apart(solver, method);
  return !work_exhausted();
}
