// Projected Gauss-Seidel over the contacts, four at a time.
//
// Each row in turn gets the impulse that brings its speed to its target, as far as the bounds on
// its total allow. Contacts are coloured so that those of one colour share no body, and so can be
// solved side by side. The lanes' results do not depend on who their neighbours are.
#include "runtime/physics/solver/solver.h"

// A sweep that changes no speed by more than this need not be repeated.
#define SETTLED 2e-5F

// Contacts that find no colour free get the last, and a batch each.
enum { COLORS = 64, CROWDED = COLORS - 1 };
enum { WORK_PER_CONTACT = 15, WORK_PER_BATCH = 12, WORK_PER_TURNING_BATCH = 25 };

typedef struct PointRows {
  Floats lever_a, lever_b, target, impulse;
  Floats mass; // the impulse for a unit of speed
} PointRows;

typedef struct Batch {
  SolverBody *a[LANES], *b[LANES];
  Manifold *manifolds[LANES];
  bool turns; // if not, it has one point and no levers
  Floats normal_x, normal_y, inverse_mass_a, inverse_mass_b;
  Floats friction, cohesion, tangent_impulse, tangent_mass;
  PointRows points[2];
  Floats inverse_inertia_a, inverse_inertia_b, tangent_a, tangent_b;
  // The speed at one point that an impulse at the other causes, and the last row of the inverse of
  // the two points' matrix.
  Floats coupling, inverse_01, inverse_11;
} Batch;

// The velocities of four bodies.
typedef struct Wide {
  Floats x, y, turn, unused;
} Wide;

ALWAYS_INLINE Wide transposed(Floats a, Floats b, Floats c, Floats d) {
  Floats rows[LANES] = {a, b, c, d};
  floats_transpose(rows);
  return (Wide){rows[0], rows[1], rows[2], rows[3]};
}

ALWAYS_INLINE Wide gather(SolverBody *const bodies[LANES]) {
  return transposed(bodies[0]->velocity, bodies[1]->velocity, bodies[2]->velocity,
                    bodies[3]->velocity);
}

ALWAYS_INLINE void scatter(SolverBody *const bodies[LANES], Wide wide) {
  Wide each = transposed(wide.x, wide.y, wide.turn, wide.unused);
  bodies[0]->velocity = each.x;
  bodies[1]->velocity = each.y;
  bodies[2]->velocity = each.turn;
  bodies[3]->velocity = each.unused;
}

// Four floats in a row from each of four structs, as a vector for each field.
ALWAYS_INLINE void load_fields(const void *first, const void *second, const void *third,
                               const void *fourth, Floats fields[LANES]) {
  memcpy(&fields[0], first, sizeof *fields);
  memcpy(&fields[1], second, sizeof *fields);
  memcpy(&fields[2], third, sizeof *fields);
  memcpy(&fields[3], fourth, sizeof *fields);
  floats_transpose(fields);
}

#define LOAD_FIELDS(structs, field, fields)                                                        \
  load_fields((const char *)(structs)[0] + (field), (const char *)(structs)[1] + (field),          \
              (const char *)(structs)[2] + (field), (const char *)(structs)[3] + (field), fields)

// Equal and opposite impulses, with their moments about each body.
ALWAYS_INLINE void apply(const Batch *batch, bool turns, Wide *a, Wide *b, Floats x, Floats y,
                         Floats moment_a, Floats moment_b) {
  a->x += x * batch->inverse_mass_a;
  a->y += y * batch->inverse_mass_a;
  b->x -= x * batch->inverse_mass_b;
  b->y -= y * batch->inverse_mass_b;
  if (!turns) return;
  a->turn += moment_a * batch->inverse_inertia_a;
  b->turn -= moment_b * batch->inverse_inertia_b;
}

ALWAYS_INLINE void apply_normal(const Batch *batch, bool turns, Wide *a, Wide *b, Floats first,
                                Floats second) {
  const PointRows *points = batch->points;
  Floats total = turns ? first + second : first, none = floats_all(0);
  apply(batch, turns, a, b, batch->normal_x * total, batch->normal_y * total,
        turns ? first * points[0].lever_a + second * points[1].lever_a : none,
        turns ? first * points[0].lever_b + second * points[1].lever_b : none);
}

ALWAYS_INLINE void apply_tangent(const Batch *batch, Wide *a, Wide *b, Floats impulse) {
  apply(batch, true, a, b, -batch->normal_y * impulse, batch->normal_x * impulse,
        impulse * batch->tangent_a, impulse * batch->tangent_b);
}

// The speed along one row that a unit of impulse along another causes, by turning alone.
ALWAYS_INLINE Floats turning_give(const Batch *batch, Floats first_a, Floats first_b,
                                  Floats second_a, Floats second_b) {
  return batch->inverse_inertia_a * first_a * second_a +
         batch->inverse_inertia_b * first_b * second_b;
}

ALWAYS_INLINE void load_point(Batch *batch, int index) {
  Floats fields[LANES];
  LOAD_FIELDS(batch->manifolds, offsetof(Manifold, points) + index * sizeof(ManifoldPoint), fields);
  PointRows *point = &batch->points[index];
  point->lever_a = fields[0];
  point->lever_b = fields[1];
  point->target = fields[2];
  point->impulse = fields[3];
}

static void prepare_turning(Batch *batch, Floats give) {
  load_point(batch, 1);
  PointRows *first = &batch->points[0], *second = &batch->points[1];
  Manifold *const *manifolds = batch->manifolds;
  FloatFlags has_second = (FloatFlags){manifolds[0]->count, manifolds[1]->count,
                                       manifolds[2]->count, manifolds[3]->count} == 2;

  Floats k00 =
      give + turning_give(batch, first->lever_a, first->lever_b, first->lever_a, first->lever_b);
  Floats k11 = give + turning_give(batch, second->lever_a, second->lever_b, second->lever_a,
                                   second->lever_b);
  Floats k01 =
      give + turning_give(batch, first->lever_a, first->lever_b, second->lever_a, second->lever_b);
  first->mass = floats_reciprocal(k00);
  second->mass = floats_if(has_second, floats_reciprocal(k11));
  batch->coupling = k01;
  batch->tangent_mass =
      floats_reciprocal(give + turning_give(batch, batch->tangent_a, batch->tangent_b,
                                            batch->tangent_a, batch->tangent_b));

  // Two points that act almost alike are solved one after the other instead.
  Floats share = k01 * first->mass, rest = k11 - k01 * share;
  batch->inverse_11 = floats_if(has_second & (rest > 1e-3F * k11), floats_reciprocal(rest));
  batch->inverse_01 = -share * batch->inverse_11;
}

ALWAYS_INLINE void prepare(Batch *batch, bool turns) {
  Floats fields[LANES];
  LOAD_FIELDS(batch->manifolds, offsetof(Manifold, normal), fields);
  batch->normal_x = fields[0];
  batch->normal_y = fields[1];
  batch->friction = fields[2];
  batch->tangent_impulse = fields[3];
  LOAD_FIELDS(batch->manifolds, offsetof(Manifold, tangent_a), fields);
  batch->tangent_a = fields[0];
  batch->tangent_b = fields[1];
  batch->cohesion = fields[2];
  LOAD_FIELDS(batch->a, offsetof(SolverBody, inverse_mass), fields);
  batch->inverse_mass_a = fields[0];
  batch->inverse_inertia_a = fields[1];
  LOAD_FIELDS(batch->b, offsetof(SolverBody, inverse_mass), fields);
  batch->inverse_mass_b = fields[0];
  batch->inverse_inertia_b = fields[1];
  load_point(batch, 0);

  Floats give = batch->inverse_mass_a + batch->inverse_mass_b;
  if (turns)
    prepare_turning(batch, give);
  else
    batch->points[0].mass = floats_reciprocal(give);

  // The warm start.
  Wide a = gather(batch->a), b = gather(batch->b);
  apply_normal(batch, turns, &a, &b, batch->points[0].impulse, batch->points[turns].impulse);
  Floats across = batch->tangent_impulse;
  apply(batch, turns, &a, &b, -batch->normal_y * across, batch->normal_x * across,
        across * batch->tangent_a, across * batch->tangent_b);
  scatter(batch->a, a);
  scatter(batch->b, b);
}

// Contacts with what cannot give way take the last colours, so that they have the last word.
ALWAYS_INLINE int take_color(SolverBody *a, SolverBody *b) {
  bool both_move = (a->inverse_mass > 0) & (b->inverse_mass > 0);
  uint64_t free = ~(a->colors | b->colors) & ~(UINT64_C(1) << CROWDED);
  if (UNLIKELY(!free)) return CROWDED;

  int color = both_move ? __builtin_ctzll(free) : 63 - __builtin_clzll(free);
  a->colors |= (uint64_t)(a->inverse_mass > 0) << color;
  b->colors |= (uint64_t)(b->inverse_mass > 0) << color;
  return color;
}

// Colours the contacts, and sets `lanes` to where the first of each colour and kind goes.
static bool lay_out(Solver *solver, int lanes[COLORS][2]) {
  uint64_t used = 0;
  for (int i = 0; i < solver->contacts.count; i++) {
    Contact *contact = &solver->contacts.items[i];
    int color = take_color(&solver->bodies.items[contact->a], &solver->bodies.items[contact->b]);
    if (UNLIKELY(!(used >> color & 1))) lanes[color][0] = lanes[color][1] = 0;
    used |= UINT64_C(1) << color;
    contact->color = (uint8_t)color;
    lanes[color][contact->turns] += color == CROWDED ? LANES : 1;
  }

  solver->batches.count = 0;
  for (; used; used &= used - 1)
    for (int turns = 0; turns < 2; turns++) {
      int *lane = &lanes[__builtin_ctzll(used)][turns];
      int first = solver->batches.count, count = (*lane + LANES - 1) / LANES;
      if (!LIST_RESERVE(solver->world, solver->batches, first + count)) return false;
      solver->batches.count += count;
      *lane = first * LANES;

      for (int i = first; i < first + count; i++) {
        Batch *batch = &solver->batches.items[i];
        batch->turns = turns;
        if (i < first + count - 1 && __builtin_ctzll(used) != CROWDED) continue;
        for (int j = 0; j < LANES; j++) {
          batch->a[j] = batch->b[j] = solver->bodies.items;
          batch->manifolds[j] = &solver->blank;
        }
      }
    }
  return true;
}

bool batches_build(Solver *solver) {
  int lanes[COLORS][2];
  if (!lay_out(solver, lanes)) return false;

  for (int i = 0; i < solver->contacts.count; i++) {
    const Contact *contact = &solver->contacts.items[i];
    int *next = &lanes[contact->color][contact->turns];
    Batch *batch = &solver->batches.items[(unsigned)*next / LANES];
    unsigned lane = (unsigned)*next % LANES;
    batch->a[lane] = &solver->bodies.items[contact->a];
    batch->b[lane] = &solver->bodies.items[contact->b];
    batch->manifolds[lane] = contact->manifold;
    *next += contact->color == CROWDED ? LANES : 1;
  }

  for (int i = 0; i < solver->batches.count; i++) {
    Batch *batch = &solver->batches.items[i];
    if (batch->turns)
      prepare(batch, true);
    else
      prepare(batch, false);
  }
  work_charge(WORK_PER_CONTACT * (int64_t)solver->contacts.count);
  return true;
}

void batches_restart(Solver *solver) {
  for (int i = 0; i < solver->batches.count; i++) {
    Batch *batch = &solver->batches.items[i];
    batch->tangent_impulse = batch->cohesion = floats_all(0);
    for (int j = 0; j <= batch->turns; j++) {
      load_point(batch, j);
      batch->points[j].impulse = floats_all(0);
    }
  }
}

// Coulomb's law: the total is at most the load times the coefficient. Returns the change.
ALWAYS_INLINE Floats bound_friction(Batch *batch, Floats load, Floats wanted) {
  Floats limit = batch->friction * load + batch->cohesion, before = batch->tangent_impulse;
  batch->tangent_impulse = floats_min(floats_max(before + wanted, -limit), limit);
  return batch->tangent_impulse - before;
}

// With no levers the two rows do not disturb each other. Each of these returns the impulses'
// change.
ALWAYS_INLINE Floats solve_sliding(Batch *batch, bool with_friction) {
  Wide a = gather(batch->a), b = gather(batch->b);
  PointRows *point = &batch->points[0];
  Floats x = a.x - b.x, y = a.y - b.y, nx = batch->normal_x, ny = batch->normal_y;
  Floats along = floats_max((point->target - (x * nx + y * ny)) * point->mass, -point->impulse);
  point->impulse += along;

  Floats none = floats_all(0), across = none;
  if (with_friction) {
    across = bound_friction(batch, point->impulse, (x * ny - y * nx) * point->mass);
    apply(batch, false, &a, &b, nx * along - ny * across, ny * along + nx * across, none, none);
  } else {
    apply(batch, false, &a, &b, nx * along, ny * along, none, none);
  }
  scatter(batch->a, a);
  scatter(batch->b, b);
  return floats_max(floats_abs(along), floats_abs(across));
}

ALWAYS_INLINE Floats solve_turning(Batch *batch, bool with_friction) {
  Wide a = gather(batch->a), b = gather(batch->b);
  PointRows *first = &batch->points[0], *second = &batch->points[1];
  Floats nx = batch->normal_x, ny = batch->normal_y, across = floats_all(0);
  if (with_friction) {
    Floats slip = (a.y - b.y) * nx - (a.x - b.x) * ny +
                  (a.turn * batch->tangent_a - b.turn * batch->tangent_b);
    across = bound_friction(batch, first->impulse + second->impulse, -slip * batch->tangent_mass);
    apply_tangent(batch, &a, &b, across);
  }

  Floats parting = (a.x - b.x) * nx + (a.y - b.y) * ny;
  Floats lack_0 = first->target - parting - (a.turn * first->lever_a - b.turn * first->lever_b);
  Floats lack_1 = second->target - parting - (a.turn * second->lever_a - b.turn * second->lever_b);

  // Both points at once, so that a box that lands flat does not tip. The second's share of the
  // joint solution, bounded, gives the first's exact answer, and that gives the second's.
  Floats change_1 =
      floats_max(batch->inverse_01 * lack_0 + batch->inverse_11 * lack_1, -second->impulse);
  Floats change_0 =
      floats_max((lack_0 - batch->coupling * change_1) * first->mass, -first->impulse);
  change_1 = floats_max((lack_1 - batch->coupling * change_0) * second->mass, -second->impulse);
  first->impulse += change_0;
  second->impulse += change_1;

  apply_normal(batch, true, &a, &b, change_0, change_1);
  scatter(batch->a, a);
  scatter(batch->b, b);
  return floats_max(floats_abs(change_0) + floats_abs(change_1), floats_abs(across));
}

ALWAYS_INLINE float sweep_once(Solver *solver, bool with_friction) {
  Floats greatest = floats_all(0);
  int64_t work = 0;
  for (int i = 0; i < solver->batches.count; i++) {
    Batch *batch = &solver->batches.items[i];
    Floats change =
        batch->turns ? solve_turning(batch, with_friction) : solve_sliding(batch, with_friction);
    greatest = floats_max(greatest, change * (batch->inverse_mass_a + batch->inverse_mass_b));
    work += batch->turns ? WORK_PER_TURNING_BATCH : WORK_PER_BATCH;
  }
  work_charge(work);
  return floats_greatest(greatest);
}

float batches_sweep(Solver *solver, int most, bool with_friction) {
  float change = SETTLED;
  for (int i = 0; i < most && change >= SETTLED && !work_exhausted(); i++)
    change = with_friction ? sweep_once(solver, true) : sweep_once(solver, false);
  return change;
}

void batches_store(const Solver *solver) {
  for (int i = 0; i < solver->batches.count; i++) {
    const Batch *batch = &solver->batches.items[i];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
      Manifold *manifold = batch->manifolds[lane];
      manifold->tangent_impulse = batch->tangent_impulse[lane];
      manifold->points[0].impulse = batch->points[0].impulse[lane];
      if (batch->turns) manifold->points[1].impulse = batch->points[1].impulse[lane];
    }
  }
}

void batches_free(World *world, Solver *solver) {
  LIST_FREE(world, solver->batches);
}
