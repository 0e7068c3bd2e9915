// The contacts that can turn a body, and joints.
#include "runtime/physics/world_solver.h"

// A sweep that changes speeds by less than this, in all, need not be repeated.
#define SETTLED 1e-4F

enum { MOST_SWEEPS = 4 };

static Axis axis_of(const Motion *a, const Motion *b, Vec arm_a, Vec arm_b, Vec direction) {
  float lever_a = (float)vec_cross(arm_a, direction), lever_b = (float)vec_cross(arm_b, direction);
  float give = a->inverse_mass + b->inverse_mass + a->inverse_inertia * lever_a * lever_a +
               b->inverse_inertia * lever_b * lever_b;
  return (Axis){lever_a, lever_b, give > 0 ? 1 / give : 0};
}

static Point tangent_of(const Row *row) {
  return (Point){-row->normal.y, row->normal.x};
}

// How fast the bodies part along the normal or across it: by their moves, or by their pushes.
ALWAYS_INLINE float parting(const Row *row, bool across, bool push) {
  const Motion *a = row->a, *b = row->b;
  const Axis *axis = across ? &row->across : &row->along;
  Point direction = across ? tangent_of(row) : row->normal;
  Floats move = a->move - b->move;
  return move[push ? 2 : 0] * direction.x + move[push ? 3 : 1] * direction.y +
         ((push ? a->push_turn : a->turn) * axis->lever_a -
          (push ? b->push_turn : b->turn) * axis->lever_b);
}

ALWAYS_INLINE void apply(const Row *row, bool across, float move, float push) {
  Motion *a = row->a, *b = row->b;
  const Axis *axis = across ? &row->across : &row->along;
  Point direction = across ? tangent_of(row) : row->normal;
  Floats change = {direction.x * move, direction.y * move, direction.x * push, direction.y * push};
  float turn_a = axis->lever_a * a->inverse_inertia, turn_b = axis->lever_b * b->inverse_inertia;
  a->move += change * a->inverse_mass;
  b->move -= change * b->inverse_mass;
  a->turn += move * turn_a;
  b->turn -= move * turn_b;
  a->push_turn += push * turn_a;
  b->push_turn -= push * turn_b;
}

Row *rows_add(World *world, int a, int b, Vec arm_a, Vec arm_b, Vec normal) {
  Motion *first = &world->motions.items[a], *second = &world->motions.items[b];
  Row *row = &world->rows.items[world->rows.count++];
  *row = (Row){first, second, point_of(normal), axis_of(first, second, arm_a, arm_b, normal),
               axis_of(first, second, arm_a, arm_b, vec_perpendicular(normal))};
  return row;
}

static void add_contact(World *world, Contact *contact) {
  const Body *a = world_body(world, contact->a), *b = world_body(world, contact->b);
  if (!(a->active || b->active) || (!a->piece && contact->b == TERRAIN)) return;
  Row *row = rows_add(world, contact->a, contact->b, vec_of(contact->arm_a), vec_of(contact->arm_b),
                      vec_of(contact->normal));
  Touch *touch = row->touch = &contact->touch;
  *touch = (Touch){row->normal.x, row->normal.y, touch->impulse, touch->grip,
                   -parting(row, false, false)};
  row->target = targets_for(floats_all(contact->gap), floats_all(touch->impulse))[0];
  row->push_target = push_targets_for(floats_all(contact->gap))[0];
  row->along.total = touch->impulse;
  double other = contact->b == TERRAIN ? a->material.friction : b->material.friction;
  if (a->piece) row->friction = (float)sqrt(a->material.friction * other);
  if (row->friction > 0) row->across.total = touch->grip;
  work_charge(40);
}

bool rows_build(World *world) {
  int contacts = world->pieces ? world->contacts.count : 0;
  world->rows.count = 0;
  if (!LIST_RESERVE(world, world->rows, contacts + 2 * world->joints.count)) return false;
  joints_add_rows(world);
  // Backwards, so that each sweep ends with the terrain, which cannot give way.
  for (int i = contacts - 1; i >= 0; i--) add_contact(world, &world->contacts.items[i]);
  return true;
}

void rows_start(World *world) {
  for (int i = 0; i < world->rows.count; i++) {
    const Row *row = &world->rows.items[i];
    apply(row, false, row->along.total, 0);
    apply(row, true, row->across.total, 0);
  }
}

// Returns how much it changed the bodies' speeds.
static float solve_row(Row *row) {
  Axis *along = &row->along, *across = &row->across;
  float change = 0;
  if (row->friction > 0 && (along->total > 0 || across->total != 0)) {
    float limit = row->friction * along->total,
          grip = across->total - parting(row, true, false) * across->mass;
    grip = CLAMP(grip, -limit, limit);
    apply(row, true, grip - across->total, 0);
    change = fabsf(grip - across->total);
    across->total = grip;
  }
  float total = along->total + (row->target - parting(row, false, false)) * along->mass;
  float push = row->push_total + (row->push_target - parting(row, false, true)) * along->mass;
  total = MAX(total, row->least);
  push = MAX(push, row->least);
  // Pushes matter less: the next step goes on with them.
  change += fabsf(total - along->total) + fabsf(push - row->push_total) / 16;
  if (change == 0) return 0;
  apply(row, false, total - along->total, push - row->push_total);
  along->total = total;
  row->push_total = push;
  return change * (row->a->inverse_mass + row->b->inverse_mass);
}

// Pieces lean on each other in more ways than circles, so a pass goes over them until they agree.
void rows_solve(World *world) {
  float change = SETTLED;
  for (int sweep = 0; sweep < MOST_SWEEPS && change >= SETTLED; sweep++) {
    change = 0;
    for (int i = 0; i < world->rows.count; i++) change += solve_row(&world->rows.items[i]);
    work_charge(12 * (int64_t)world->rows.count);
  }
}

static void conclude(Outcome *outcome, Row *row) {
  Touch *touch = row->touch;
  float speed = parting(row, false, false), gap = MAX(speed - row->target, 0);
  touch->impulse = row->along.total;
  touch->grip = row->across.total;
  touch->touching = touch->impulse > 0 || gap < TOUCH_GAP;
  if (fabsf(row->normal.y) > FOOTING && (touch->touching || speed < HOP_SPEED))
    offer_footing(outcome, row->a, row->b, touch);
  bool struck = touch->impulse > 0 && touch->speed >= outcome->bounce_speed;
  row->target = struck ? rebound(outcome, row->a, row->b, touch, row->target) : -gap;
}

void rows_conclude(Outcome *outcome) {
  const World *world = outcome->world;
  for (int i = 0; i < world->rows.count; i++) {
    Row *row = &world->rows.items[i];
    if (row->joint)
      row->joint->impulse =
          vec_add_scaled(row->joint->impulse, vec_of(row->normal), row->along.total);
    else
      conclude(outcome, row);
  }
  work_charge(10 * (int64_t)world->rows.count);
}
