// Bounces, one by one in the order that they happen.
//
// Solving them all at once would share a blow among a row of balls, and would lose or gain energy.
// So each body flies straight until one of its gaps closes. The points of those two bodies that
// meet at that moment get the impulses that would stop them, and then `bounce` times as much again.
// That never adds energy, and at a `bounce` of 1 keeps all of it.
//
// A step adds all of its gravity first, so a body's true velocity at time t of the step is the one
// that it flies with plus fall * (t - 1/2). It is the true one that is reflected.
#include "runtime/physics/solver/solver.h"

// Points this near to touching meet at the same moment.
#define TOGETHER 0.01F
// Slower meetings do not bounce. Nor do those of a contact that bears a load, unless they are
// faster than a few frames' fall; or nothing would ever rest.
#define LEAST_SPEED 0.002F
#define RESTING_FRAMES 4
#define TRACE 1e-4 // of the speed of a bounce
#define NEVER 2.0F

enum { BOUNCES_PER_CONTACT = 8, SPARE_BOUNCES = 64, MOST_SWEEPS = 48 };
enum { WORK_PER_CONTACT = 20, WORK_PER_BLOW = 10 };

// At time t a body has moved by velocity * t + offset.
typedef struct Flight {
  Floats offset;
  float fall;
  int first; // of its meetings, or -1
} Flight;

// What is kept for each contact.
typedef struct Meeting {
  int next[2]; // in each body's list
  float time;  // of its next bounce
  bool pending;
} Meeting;

// A point that takes part in a bounce.
typedef struct Blow {
  Contact *contact;
  ManifoldPoint *point;
  float target, mass, impulse;
} Blow;

static int next_meeting(const Solver *solver, int index, int place) {
  return solver->meetings.items[index].next[solver->contacts.items[index].a != place];
}

static float parting_of(const Solver *solver, const Contact *contact, const ManifoldPoint *point) {
  const SolverBody *bodies = solver->bodies.items;
  return manifold_parting(contact->manifold, point, bodies[contact->a].velocity,
                          bodies[contact->b].velocity);
}

static float gap_at(const Solver *solver, const Contact *contact, const ManifoldPoint *point,
                    float time) {
  const Flight *flights = solver->flights.items;
  return MAX(point->gap, 0) + parting_of(solver, contact, point) * time +
         manifold_parting(contact->manifold, point, flights[contact->a].offset,
                          flights[contact->b].offset);
}

// How much faster gravity makes the two part with each frame.
static float falling_apart(const Solver *solver, const Contact *contact) {
  const Flight *flights = solver->flights.items;
  return contact->manifold->normal.y * (flights[contact->a].fall - flights[contact->b].fall);
}

static bool is_fast_enough(const Solver *solver, const Contact *contact, const ManifoldPoint *point,
                           float time) {
  const Manifold *manifold = contact->manifold;
  float falling = falling_apart(solver, contact);
  float speed = -parting_of(solver, contact, point) - falling * (time - 0.5F);
  float resting = MIN(RESTING_FRAMES * (float)fabs(solver->world->gravity) + 0.01F, 0.5F);
  bool is_loaded = manifold->points[0].impulse + manifold->points[1].impulse > 0;
  return speed > (is_loaded ? resting : LEAST_SPEED) && speed * manifold->bounce > fabsf(falling);
}

static void schedule(Solver *solver, int index, float now) {
  const Contact *contact = &solver->contacts.items[index];
  Meeting *meeting = &solver->meetings.items[index];
  meeting->time = NEVER;
  work_charge(WORK_PER_CONTACT);
  if (contact->manifold->bounce == 0 || contact->rebounds) return;

  for (int i = 0; i < contact->manifold->count; i++) {
    const ManifoldPoint *point = &contact->manifold->points[i];
    float closing = -parting_of(solver, contact, point);
    if (closing < LEAST_SPEED) continue;
    float time = now + MAX(gap_at(solver, contact, point, now), 0) / closing;
    if (time <= 1 && time < meeting->time && is_fast_enough(solver, contact, point, time))
      meeting->time = time;
  }

  if (meeting->time == NEVER || meeting->pending) return;
  meeting->pending = true;
  solver->pending.items[solver->pending.count++] = index;
}

// The contact that bounces next, or -1.
static int take_earliest(Solver *solver) {
  Meeting *meetings = solver->meetings.items;
  int *pending = solver->pending.items, kept = 0, earliest = -1;
  for (int i = 0; i < solver->pending.count; i++) {
    Meeting *meeting = &meetings[pending[i]];
    meeting->pending = meeting->time != NEVER;
    if (!meeting->pending) continue;
    if (earliest < 0 || meeting->time < meetings[earliest].time) earliest = pending[i];
    pending[kept++] = pending[i];
  }
  work_charge(solver->pending.count);
  solver->pending.count = kept;
  return earliest;
}

static bool joints_resist(const World *world, int slot, Vec direction) {
  const Body *body = world_body(world, slot);
  for (int i = body->joints; i; i = joint_end_on(world, i, slot)->next) {
    const Joint *joint = &world->joints.items[i];
    work_charge(WORK_PER_CONTACT);
    if (joint->kind != JOINT_LINK) return true;
    if (!isnan(joint->settings.spring)) continue;

    // A string does not resist a blow from the side, nor any blow while it is slack.
    Vec span = world_offset(world, joint_point(world, &joint->ends[0]),
                            joint_point(world, &joint->ends[1]));
    if (joint->rope && vec_length(span) < joint->settings.length - TOUCH_GAP) continue;
    if (fabs(vec_dot(vec_direction(span), direction)) > 0.2) return true;
  }
  return false;
}

// Whether a joint, or something that does not bounce, stops a body from flying off that way.
static bool is_held(const Solver *solver, int place, Vec direction) {
  if (!solver_owns(solver, place)) return false;

  for (int i = solver->flights.items[place].first; i >= 0; i = next_meeting(solver, i, place)) {
    const Contact *contact = &solver->contacts.items[i];
    const Manifold *manifold = contact->manifold;
    double resisting =
        vec_dot(vec_of(manifold->normal), direction) * (contact->a == place ? -1 : 1);
    float gap = MIN(manifold->points[0].gap, manifold->points[manifold->count - 1].gap);
    if (manifold->bounce == 0 && gap < TOUCH_GAP && resisting > 0.3) return true;
  }
  return joints_resist(solver->world, solver->slots[place - 1], direction);
}

// How a held body answers a blow depends on all that holds it, so that bounce is left to the rows.
static bool leave_to_rows(Solver *solver, Contact *contact, float time) {
  Vec normal = vec_of(contact->manifold->normal);
  bool holds_a = is_held(solver, contact->a, normal);
  bool holds_b = is_held(solver, contact->b, vec_scale(normal, -1));
  if (!holds_a && !holds_b) return false;

  // The held one does not really fall. The bodies leave from where they met, at the step's end.
  const Flight *flights = solver->flights.items;
  float falling = (float)normal.y * ((holds_a ? 0 : flights[contact->a].fall) -
                                     (holds_b ? 0 : flights[contact->b].fall));
  float unreal = falling - falling_apart(solver, contact);
  contact->rebounds = true;
  contact->rebound_extra =
      -contact->manifold->bounce * (falling * (time - 0.5F) + unreal) - falling / 2;
  return true;
}

static float give_along(const Solver *solver, const Contact *contact, float lever_a,
                        float lever_b) {
  const SolverBody *a = &solver->bodies.items[contact->a], *b = &solver->bodies.items[contact->b];
  return a->inverse_mass + b->inverse_mass + a->inverse_inertia * lever_a * lever_a +
         b->inverse_inertia * lever_b * lever_b;
}

// The bodies stay where they are at `time`.
static void strike(Solver *solver, const Contact *contact, Point direction, float lever_a,
                   float lever_b, float impulse, float time) {
  const int places[2] = {contact->a, contact->b};
  const float levers[2] = {lever_a, lever_b}, impulses[2] = {impulse, -impulse};
  for (int side = 0; side < 2; side++) {
    SolverBody *body = &solver->bodies.items[places[side]];
    Floats change = impulses[side] * (Floats){direction.x * body->inverse_mass,
                                              direction.y * body->inverse_mass,
                                              levers[side] * body->inverse_inertia};
    body->velocity += change;
    solver->flights.items[places[side]].offset -= change * time;
  }
  work_charge(WORK_PER_BLOW);
}

static void strike_point(Solver *solver, const Blow *blow, float impulse, float time) {
  strike(solver, blow->contact, blow->contact->manifold->normal, blow->point->lever_a,
         blow->point->lever_b, impulse, time);
}

static void add_blows(Solver *solver, int index, float time) {
  Contact *contact = &solver->contacts.items[index];
  for (int i = 0; i < contact->manifold->count; i++) {
    ManifoldPoint *point = &contact->manifold->points[i];
    float parting = parting_of(solver, contact, point);
    bool is_due = solver->meetings.items[index].time != NEVER && parting < 0;
    if (!is_due || gap_at(solver, contact, point, time) > TOGETHER) continue;

    point->speed = contact->bounced ? MAX(point->speed, -parting) : -parting;
    solver->blows.items[solver->blows.count++] =
        (Blow){contact, point, -falling_apart(solver, contact) * (time - 0.5F),
               1 / give_along(solver, contact, point->lever_a, point->lever_b)};
  }
}

static void apply_friction(Solver *solver, const Blow *blow, float time) {
  const Contact *contact = blow->contact;
  const Manifold *manifold = contact->manifold;
  Point tangent = {-manifold->normal.y, manifold->normal.x};
  Floats a = solver->bodies.items[contact->a].velocity,
         b = solver->bodies.items[contact->b].velocity;
  float slip = (a[X] - b[X]) * tangent.x + (a[Y] - b[Y]) * tangent.y +
               (a[TURN] * manifold->tangent_a - b[TURN] * manifold->tangent_b);
  float wanted = -slip / give_along(solver, contact, manifold->tangent_a, manifold->tangent_b);
  float most = manifold->friction * blow->impulse * (1 + manifold->bounce);
  strike(solver, contact, tangent, manifold->tangent_a, manifold->tangent_b,
         CLAMP(wanted, -most, most), time);
}

// The speed at one blow's point that a unit of impulse at another's causes.
static double coupling_of(const Solver *solver, const Blow *first, const Blow *second) {
  const Blow *blows[2] = {first, second};
  int places[2][2];
  double levers[2][2], sum = 0;
  for (int i = 0; i < 2; i++) {
    places[i][0] = blows[i]->contact->a;
    places[i][1] = blows[i]->contact->b;
    levers[i][0] = blows[i]->point->lever_a;
    levers[i][1] = blows[i]->point->lever_b;
  }

  double facing =
      vec_dot(vec_of(first->contact->manifold->normal), vec_of(second->contact->manifold->normal));
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++) {
      if (places[0][i] != places[1][j]) continue;
      const SolverBody *body = &solver->bodies.items[places[0][i]];
      sum += (i == j ? 1 : -1) *
             (body->inverse_mass * facing + body->inverse_inertia * levers[0][i] * levers[1][j]);
    }
  return sum;
}

static double lack_of(const Solver *solver, const Blow *blow) {
  return blow->target - parting_of(solver, blow->contact, blow->point);
}

// Returns the change in its speed.
static float add_impulse(Solver *solver, Blow *blow, double wanted, float time) {
  float more = MAX((float)wanted, -blow->impulse);
  strike_point(solver, blow, more, time);
  blow->impulse += more;
  return fabsf(more) / blow->mass;
}

// Stops two points at once, as batches.c does. One by one, a tall box's would take very long to
// agree.
static float stop_both(Solver *solver, Blow *first, Blow *second, float time) {
  double coupling = coupling_of(solver, first, second), share = coupling * first->mass;
  double rest = 1.0 / second->mass - coupling * share;
  float change = 0;
  if (rest * second->mass > 1e-5)
    change = add_impulse(solver, second,
                         (lack_of(solver, second) - share * lack_of(solver, first)) / rest, time);

  change += add_impulse(solver, first, lack_of(solver, first) * first->mass, time);
  return change + add_impulse(solver, second, lack_of(solver, second) * second->mass, time);
}

static void reflect(Solver *solver, float time) {
  Blow *blows = solver->blows.items;
  int count = solver->blows.count;
  if (count == 1) add_impulse(solver, blows, lack_of(solver, blows) * blows->mass, time);

  // Each sweep pairs the points up in another way.
  for (int sweep = 0; count > 1 && sweep < MOST_SWEEPS && !work_exhausted(); sweep++) {
    float change = 0;
    for (int i = 0; i < count; i++)
      change += stop_both(solver, &blows[i], &blows[(i + 1 + sweep % (count - 1)) % count], time);
    if (change < TRACE / 10 * blows->point->speed) break;
  }

  for (Blow *blow = blows; blow < blows + count; blow++) {
    strike_point(solver, blow, blow->impulse * blow->contact->manifold->bounce, time);
    blow->contact->bounced = true;
  }
  for (Blow *blow = blows; blow < blows + count; blow++)
    if (blow->contact->manifold->friction > 0) apply_friction(solver, blow, time);
}

// Rounding leaves a trace of spin on a box that lands flat, and each bounce would multiply it.
static void drop_trace(Solver *solver, int place, float speed) {
  if (!solver_owns(solver, place)) return;

  Floats *velocity = &solver->bodies.items[place].velocity;
  if (fabsf((*velocity)[TURN]) * solver_body(solver, place)->radius > TRACE * speed) return;
  (*velocity)[TURN] = solver->flights.items[place].offset[TURN] = 0;
}

static void reschedule(Solver *solver, int place, float now) {
  for (int i = solver->flights.items[place].first; i >= 0; i = next_meeting(solver, i, place))
    schedule(solver, i, now);
}

static void bounce(Solver *solver, int index) {
  Contact *contact = &solver->contacts.items[index];
  float time = solver->meetings.items[index].time;
  if (leave_to_rows(solver, contact, time)) {
    solver->meetings.items[index].time = NEVER;
    return;
  }

  solver->blows.count = 0;
  const int places[2] = {contact->a, contact->b};
  for (int side = 0; side < 2; side++)
    for (int i = solver->flights.items[places[side]].first; i >= 0;
         i = next_meeting(solver, i, places[side])) {
      const Contact *other = &solver->contacts.items[i];
      bool is_seen = side == 1 && solver_owns(solver, places[0]) &&
                     (other->a == places[0] || other->b == places[0]);
      if (!is_seen) add_blows(solver, i, time);
    }
  reflect(solver, time);
  for (int side = 0; side < 2 && solver->blows.count > 1; side++)
    drop_trace(solver, places[side], solver->blows.items[0].point->speed);

  solver->meetings.items[index].time = NEVER;
  for (int i = 0; i < solver->blows.count; i++) {
    const Contact *struck = solver->blows.items[i].contact;
    if (i > 0 && struck == solver->blows.items[i - 1].contact) continue;
    reschedule(solver, struck->a, time);
    reschedule(solver, struck->b, time);
  }
}

static bool list_meetings(Solver *solver) {
  World *world = solver->world;
  int count = solver->contacts.count;
  if (!LIST_RESERVE(world, solver->flights, solver->bodies.count) ||
      !LIST_RESERVE(world, solver->meetings, count) ||
      !LIST_RESERVE(world, solver->pending, count) ||
      !LIST_RESERVE(world, solver->blows, 2 * count))
    return false;

  Flight *flights = solver->flights.items;
  for (int place = 0; place < solver->bodies.count; place++)
    flights[place] = (Flight){
        .fall = solver_owns(solver, place) ? solver_body(solver, place)->fall : 0, .first = -1};

  for (int i = count - 1; i >= 0; i--) {
    const int places[2] = {solver->contacts.items[i].a, solver->contacts.items[i].b};
    solver->meetings.items[i] = (Meeting){{flights[places[0]].first, flights[places[1]].first}};
    for (int side = 0; side < 2; side++)
      if (solver_owns(solver, places[side])) flights[places[side]].first = i;
  }
  return true;
}

bool impacts_solve(Solver *solver) {
  if (!list_meetings(solver)) return false;
  solver->pending.count = 0;
  for (int i = 0; i < solver->contacts.count; i++) schedule(solver, i, 0);

  // Bounces that die away may go on for ever. What is left of them is stopped by the rows.
  int left = BOUNCES_PER_CONTACT * solver->contacts.count + SPARE_BOUNCES;
  for (int next; left-- > 0 && !work_exhausted() && (next = take_earliest(solver)) >= 0;)
    bounce(solver, next);

  for (int place = 1; place <= solver->count; place++) {
    Body *body = solver_body(solver, place);
    body->end = solver->bodies.items[place].velocity;
    body->move = solver->bodies.items[place].velocity += solver->flights.items[place].offset;
  }
  return true;
}

void impacts_free(World *world, Solver *solver) {
  LIST_FREE(world, solver->flights);
  LIST_FREE(world, solver->meetings);
  LIST_FREE(world, solver->blows);
  LIST_FREE(world, solver->pending);
}
