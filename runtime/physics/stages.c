// Takes one island through its stages, and chooses how much effort it needs.
#include "runtime/physics/solver.h"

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
// The strain that `passes` sweeps can bear: see Survey.
#define EASY_STRAIN 0.05

enum {
  SMALL_ISLAND = 48, // bodies: cheap to solve directly, however they touch
  MOST_EFFORT = 24,  // times `passes`
  CORRECTION_SWEEPS = 3,
};

enum { WORK_PER_BODY = 10, WORK_PER_CONTACT = 10 };

typedef enum Method {
  METHOD_SWEEPS,
  METHOD_DIRECT,
  METHOD_BOTH, // joints in a crowd: sweeps for the crowd, then the jointed bodies directly
} Method;

// What makes an island hard for sweeps.
typedef struct Survey {
  bool sparse;   // its matrix is cheap to factor
  bool lopsided; // a heavy body may rest on light ones
  bool violent;  // what the sweeps left undone could take one body through another
  bool stacked;  // bodies that can tip are at rest, or lie flat, on each other
  // How far the island's weight would press two of its bodies together in a frame, over their size.
  double strain;
} Survey;

static bool turns_too_far(const Solver *solver) {
  for (int place = 1; place <= solver->count; place++)
    if (UNLIKELY(fabsf(solver->bodies.items[place].velocity[TURN]) >
                 (float)(1.02 * MAX_SPIN * RADIANS_PER_DEGREE)) &&
        solver_body(solver, place)->shape != SHAPE_CIRCLE)
      return true;
  return false;
}

static Survey survey_island(const Solver *solver, float change) {
  double heaviest = 0, lightest = HUGE_VAL, mass = 0, thinnest = HUGE_VAL, size = 0;
  double top = HUGE_VAL, bottom = -HUGE_VAL;
  for (int place = 1; place <= solver->count; place++) {
    const Body *body = solver_body(solver, place);
    heaviest = MAX(heaviest, body->mass);
    lightest = MIN(lightest, body->mass);
    mass += body->mass;
    thinnest = MIN(thinnest, body_thickness(body));
    size += 2 * MIN(body->half.x, body->half.y);
    top = MIN(top, body->position.y);
    bottom = MAX(bottom, body->position.y);
  }

  int pairs = 0, turning = 0, flat = 0;
  float fastest = 0;
  for (int i = 0; i < solver->contacts.count; i++) {
    const Contact *contact = &solver->contacts.items[i];
    const ManifoldPoint *points = contact->manifold->points;
    pairs += solver_owns(solver, contact->a) && solver_owns(solver, contact->b) &&
             (i == 0 || contact->pair != contact[-1].pair);
    turning += contact->turns;
    flat += contact->manifold->count == 2 && fabsf(points[0].gap - points[1].gap) < TOUCH_GAP;
    fastest = MAX(fastest, points[0].speed);
  }
  work_charge(WORK_PER_BODY * (int64_t)solver->count);

  size /= solver->count;
  bool small = solver->count <= SMALL_ISLAND, upright = turning == 0;
  return (Survey){
      .sparse = small || 10 * pairs < 11 * solver->count,
      .lopsided = small ? heaviest > 3 * lightest : heaviest * solver->count > 12 * mass,
      .violent = change > 0.2 * thinnest || turns_too_far(solver),
      .stacked = !upright && (fastest < CRASH_SPEED / 2 || flat == turning),
      .strain = fabs(solver->world->gravity) * (bottom - top) / (size * size) / (upright ? 4 : 2)};
}

// Takes the sweeps' impulses out again, for the contacts that the direct solver is to take over.
static void undo_impulses(Solver *solver) {
  for (int i = 0; i < solver->contacts.count; i++) {
    const Contact *contact = &solver->contacts.items[i];
    if (contact->link < 0) continue;

    const Manifold *manifold = contact->manifold;
    const ManifoldPoint *points = manifold->points;
    float along = points[0].impulse + points[1].impulse, across = manifold->tangent_impulse;
    float x = manifold->normal.x * along - manifold->normal.y * across;
    float y = manifold->normal.y * along + manifold->normal.x * across;
    float moment_a = points[0].impulse * points[0].lever_a + points[1].impulse * points[1].lever_a;
    float moment_b = points[0].impulse * points[0].lever_b + points[1].impulse * points[1].lever_b;

    SolverBody *a = &solver->bodies.items[contact->a], *b = &solver->bodies.items[contact->b];
    a->velocity -= (Floats){x * a->inverse_mass, y * a->inverse_mass,
                            (moment_a + across * manifold->tangent_a) * a->inverse_inertia};
    b->velocity += (Floats){x * b->inverse_mass, y * b->inverse_mass,
                            (moment_b + across * manifold->tangent_b) * b->inverse_inertia};
  }
}

static bool is_jointed(const Solver *solver, int place) {
  return solver_owns(solver, place) && solver_body(solver, place)->joints;
}

static bool move_jointed(Solver *solver, Method *method) {
  int loose = 0;
  for (int place = 1; place <= solver->count; place++) loose += !is_jointed(solver, place);
  *method = loose > SMALL_ISLAND ? METHOD_BOTH : METHOD_DIRECT;

  if (*method == METHOD_BOTH) {
    if (!batches_build(solver)) return false;
    batches_sweep(solver, 2 * solver->world->passes, true);
    batches_store(solver);
    for (int i = 0; i < solver->contacts.count; i++) {
      Contact *contact = &solver->contacts.items[i];
      if (!is_jointed(solver, contact->a) && !is_jointed(solver, contact->b)) contact->link = -1;
    }
    undo_impulses(solver);
  }
  return direct_prepare(solver) && direct_move(solver);
}

// Each body's `move` holds its velocity before any row.
static bool move_loose(Solver *solver, Method *method) {
  int passes = solver->world->passes;
  *method = METHOD_SWEEPS;
  if (!batches_build(solver)) return false;

  float change = batches_sweep(solver, passes, true);
  if (change > CONVERGED || turns_too_far(solver)) {
    Survey survey = survey_island(solver, change);
    if (survey.lopsided || (survey.sparse && (survey.violent || survey.stacked))) {
      if (!direct_prepare(solver)) return false;
      if (solver->factored) *method = METHOD_DIRECT;
    }

    double effort = survey.violent || survey.lopsided ? MOST_EFFORT : survey.strain / EASY_STRAIN;
    if (*method == METHOD_SWEEPS && effort > 1)
      batches_sweep(solver, (int)(passes * (MIN(effort, MOST_EFFORT) - 1)), true);
  }
  batches_store(solver);
  if (*method == METHOD_SWEEPS) return true;

  for (int place = 1; place <= solver->count; place++)
    solver->bodies.items[place].velocity = solver_body(solver, place)->move;
  return direct_move(solver);
}

// Lets the upper body stand on the lower, unless it has a better footing.
ALWAYS_INLINE void offer_footing(const Solver *solver, const Contact *contact, bool touching) {
  const Manifold *manifold = contact->manifold;
  bool b_stands = manifold->normal.y * (float)world_down(solver->world) > 0;
  int place = b_stands ? contact->b : contact->a;
  if (!solver_owns(solver, place)) return;

  Body *upper = solver_body(solver, place);
  float footing = fabsf(manifold->normal.y) + (float)touching, side = b_stands ? -1 : 1;
  if (footing <= upper->footing) return;

  upper->footing = footing;
  upper->support = world_pair(solver->world, contact->pair)->bodies[!b_stands];
  upper->support_normal = (Point){manifold->normal.x * side, manifold->normal.y * side};
  upper->support_friction =
      upper->support == TERRAIN
          ? solver->world->terrain.legend.materials[manifold->points[0].value].friction
          : 1;
}

// Which of the later stages are needed.
typedef struct Outcome {
  bool crashed;
  float least_gap;
} Outcome;

// Notes what the move did at a contact, and sets its targets for the velocities.
ALWAYS_INLINE void conclude(const Solver *solver, const Contact *contact, Outcome *outcome) {
  Manifold *manifold = contact->manifold;
  Floats a = solver->bodies.items[contact->a].velocity,
         b = solver->bodies.items[contact->b].velocity;
  bool touching = false, staying = false;
  for (int i = 0; i < manifold->count; i++) {
    ManifoldPoint *point = &manifold->points[i];
    float parting = manifold_parting(manifold, point, a, b), gap = point->gap + parting;
    bool bounced = contact->bounced &&
                   gap - parting <= manifold->points[manifold->count - 1 - i].gap + TOUCH_GAP;
    touching |= point->touching = (point->impulse > 0) | (gap < TOUCH_GAP) | bounced;
    staying |= parting < HOP_SPEED;
    outcome->least_gap = MIN(outcome->least_gap, gap);

    bool struck = point->impulse > 0 && (point->speed > CRASH_SPEED || contact->rebounds);
    if (UNLIKELY(struck)) {
      outcome->crashed |= point->target < -0.01F || contact->rebounds;
      point->target =
          contact->rebounds ? manifold->bounce * point->speed + contact->rebound_extra : 0;
      // A blow is no load for the next step to start from.
      point->impulse = manifold->tangent_impulse = 0;
    } else {
      point->target = MIN(-gap, 0);
    }
  }

  if (fabsf(manifold->normal.y) > FOOTING && (touching | staying))
    offer_footing(solver, contact, touching);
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
    Manifold *manifold = contact->manifold;
    const int *bodies = world_pair(solver->world, contact->pair)->bodies;
    Floats a = world_body(solver->world, bodies[0])->move,
           b = world_body(solver->world, bodies[1])->move;
    for (int j = 0; j < manifold->count; j++) {
      ManifoldPoint *point = &manifold->points[j];
      float excess = -point->gap - manifold_parting(manifold, point, a, b) - SLOP;
      point->target = MIN(MIN(excess, excess * PUSH_RATE), (float)(2 * MAX_PUSH));
    }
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

bool island_solve(Solver *solver, bool bouncy) {
  SolverBody *bodies = solver->bodies.items;
  if (bouncy && !impacts_solve(solver)) return false;
  for (int place = 1; place <= solver->count; place++)
    solver_body(solver, place)->move = bodies[place].velocity;

  Method method;
  if (!(solver->joints.count > 0 ? move_jointed : move_loose)(solver, &method)) return false;

  Outcome outcome = {false, 0};
  for (int i = 0; i < solver->contacts.count; i++)
    conclude(solver, &solver->contacts.items[i], &outcome);
  work_charge(WORK_PER_CONTACT * (int64_t)solver->contacts.count);

  // The rows have changed the velocity by as much as the move.
  for (int place = 1; place <= solver->count; place++) {
    Body *body = solver_body(solver, place);
    Floats move = within_reason(body, bodies[place].velocity);
    body->end = bodies[place].velocity = bouncy ? body->end + (move - body->move) : move;
    body->move = move;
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
