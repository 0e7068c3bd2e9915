// The rows of contacts: one for each point, and one for friction.
#include "runtime/physics/solver/rows.h"

// A row that misses its target by this much is being crushed, and its impulse means nothing.
#define CRUSH_SPEED 0.05
// A contact that is this near to closing is guessed to bear a load, as all of a new tower's do.
#define NEARLY_CLOSED 1e-3

static void add_friction(Solver *solver, const Contact *contact, double load, double impulse) {
  const Manifold *manifold = contact->manifold;
  Row *row = rows_add(solver, contact->a, contact->b, contact->link,
                      vec_perpendicular(vec_of(manifold->normal)), manifold->tangent_a,
                      manifold->tangent_b, 0, RIGID * solver->tally.mass);
  row->load_rows = manifold->count;
  row->friction = manifold->friction;
  row->cohesion = manifold->cohesion;
  row->high = row->friction * load + row->cohesion;
  row->low = -row->high;
  row_make_rigid(solver, row, CLAMP(impulse, row->low, row->high));
  if (fabs(impulse) >= 0.999 * row->high) row->state = impulse < 0 ? ROW_AT_LOW : ROW_AT_HIGH;
}

static bool has_friction(const Manifold *manifold) {
  return manifold->friction > 0 || manifold->cohesion > 0;
}

static void add_contact(Solver *solver, const Contact *contact, Stage stage) {
  const Manifold *manifold = contact->manifold;
  double stiffness = (stage == STAGE_PUSH ? PUSH_STIFFNESS : RIGID) * solver->tally.mass, load = 0;
  for (int i = 0; i < manifold->count; i++) {
    const ManifoldPoint *point = &manifold->points[i];
    Row *row = rows_add(solver, contact->a, contact->b, contact->link, vec_of(manifold->normal),
                        point->lever_a, point->lever_b, point->target, stiffness);
    row->low = 0;
    row_make_rigid(solver, row, stage == STAGE_MOVE ? point->impulse : 0);
    load += row->anchor;

    bool is_known = stage != STAGE_MOVE || manifold->was_touching;
    if (row->anchor == 0 && row->target < (is_known ? SPEED_TOLERANCE : -NEARLY_CLOSED))
      row->state = ROW_AT_LOW;
  }

  if (stage != STAGE_PUSH && has_friction(manifold))
    add_friction(solver, contact, load, stage == STAGE_MOVE ? manifold->tangent_impulse : 0);
  else if (stage == STAGE_MOVE)
    contact->manifold->tangent_impulse = 0;
}

void contacts_add_rows(Solver *solver, Stage stage) {
  for (int i = 0; i < solver->contacts.count; i++)
    if (solver->contacts.items[i].link >= 0) add_contact(solver, &solver->contacts.items[i], stage);
}

void contacts_store_rows(const Solver *solver) {
  const Row *row = solver->rows.items + solver->joint_rows;
  for (int i = 0; i < solver->contacts.count; i++) {
    Manifold *manifold = solver->contacts.items[i].manifold;
    if (solver->contacts.items[i].link < 0) continue;

    for (int j = 0; j < manifold->count; j++, row++) {
      bool crushed = solver->factored && row->lack > CRUSH_SPEED;
      manifold->points[j].impulse = crushed ? 0 : (float)row->impulse;
    }
    if (has_friction(manifold)) manifold->tangent_impulse = (float)row++->impulse;
  }
}
