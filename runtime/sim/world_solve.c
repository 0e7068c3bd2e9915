// The passes that correct the bodies' moves, and what follows from them: bounces and footing.
//
// Each row keeps a running total that may shrink but never pulls, and starts from the last step's.
// So a pile carries its weight from the first pass on, and few passes are enough.
#include "runtime/sim/world_stages.h"

// A surface whose normal points up by less than this is a wall.
#define FOOTING 0.35F
// A body on the ground stays `grounded` over a bump unless it leaves faster than this.
#define HOP_SPEED 0.45F
// Surfaces that meet faster than this have crashed rather than settled.
#define CRASH_SPEED 0.5F

// A sweep that changes speeds by less than this, in all, need not be repeated.
#define SETTLED 1e-4F

enum { IMPACT_PASSES = 3, TURNING_SWEEPS = 4 };

// Compilers make one instruction of each bound.
ALWAYS_INLINE Lanes lanes_clamp(Lanes value, Lanes low, Lanes high) {
  Lanes above, within;
  for (int i = 0; i < 4; i++) above[i] = value[i] > low[i] ? value[i] : low[i];
  for (int i = 0; i < 4; i++) within[i] = above[i] < high[i] ? above[i] : high[i];
  return within;
}

ALWAYS_INLINE Lanes row_push(const Row *row, Lanes change) {
  return change * row->cosine - lanes_swap(change) * row->sine;
}

// Rows against the terrain leave its slot alone, or each would have to wait for the last.
ALWAYS_INLINE void solve_row(Motion *motions, Row *row, bool terrain) {
  Motion *a = &motions[row->a], *b = &motions[row->b];
  Lanes move_a = a->move, move_b = terrain ? (Lanes){0} : b->move;
  Lanes wanted = row->total + row->target - row_parting(row, terrain ? move_a : move_a - move_b);
  Lanes total = lanes_clamp(wanted, row->low, row->high), push = row_push(row, total - row->total);
  float share_a = row->share_a, share_b = row->share_b;
  row->total = total;
  a->move = move_a + (terrain ? push : push * share_a);
  if (!terrain) b->move = move_b - push * share_b;
}

// How fast the bodies part along an axis: by their moves, or by their pushes.
ALWAYS_INLINE float parting(const Motion *a, const Motion *b, const Axis *axis, Point direction,
                            bool push) {
  Lanes move = a->move - b->move;
  return move[push ? 2 : 0] * direction.x + move[push ? 3 : 1] * direction.y +
         (push ? a->push_turn : a->turn) * axis->lever_a -
         (push ? b->push_turn : b->turn) * axis->lever_b;
}

ALWAYS_INLINE void apply_axis(Motion *a, Motion *b, const Axis *axis, Point direction, float move,
                              float push) {
  Lanes change = {direction.x * move, direction.y * move, direction.x * push, direction.y * push};
  a->move += change * a->inverse_mass;
  b->move -= change * b->inverse_mass;
  a->turn += move * axis->lever_a * a->inverse_inertia;
  b->turn -= move * axis->lever_b * b->inverse_inertia;
  a->push_turn += push * axis->lever_a * a->inverse_inertia;
  b->push_turn -= push * axis->lever_b * b->inverse_inertia;
}

static Point tangent_of(const TurningRow *row) {
  return (Point){-row->normal.y, row->normal.x};
}

// Returns how much it changed the bodies' speeds.
static float solve_turning_row(Motion *motions, TurningRow *row) {
  Motion *a = &motions[row->a], *b = &motions[row->b];
  Axis *along = &row->along, *across = &row->across;
  float change = 0;
  if (row->friction > 0 && (along->total > 0 || across->total != 0)) {
    float limit = row->friction * along->total;
    float grip = across->total - parting(a, b, across, tangent_of(row), false) * across->mass;
    grip = CLAMP(grip, -limit, limit);
    apply_axis(a, b, across, tangent_of(row), grip - across->total, 0);
    change = fabsf(grip - across->total);
    across->total = grip;
  }
  float total =
      along->total + (row->target - parting(a, b, along, row->normal, false)) * along->mass;
  float push =
      row->push_total + (row->push_target - parting(a, b, along, row->normal, true)) * along->mass;
  total = MAX(total, row->least);
  push = MAX(push, row->least);
  change += fabsf(total - along->total) + fabsf(push - row->push_total) / 16;
  if (change == 0) return 0;
  apply_axis(a, b, along, row->normal, total - along->total, push - row->push_total);
  along->total = total;
  row->push_total = push;
  return change * (a->inverse_mass + b->inverse_mass);
}

// Pieces lean on each other in more ways than circles, so a pass goes over them until they agree.
static void solve_turning_rows(World *world) {
  float change = SETTLED;
  for (int sweep = 0; sweep < TURNING_SWEEPS && change >= SETTLED; sweep++) {
    change = 0;
    for (int i = 0; i < world->turning_rows.count; i++)
      change += solve_turning_row(world->motions.items, &world->turning_rows.items[i]);
    work_charge(10 * (int64_t)world->turning_rows.count);
  }
}

static void run_passes(World *world, int passes) {
  Motion *motions = world->motions.items;
  Row *rows = world->rows.items;
  int pair_rows = world->pair_rows, count = world->rows.count;
  for (int pass = 0; pass < passes && !work_exhausted(); pass++) {
    for (int i = 0; i < pair_rows; i++) solve_row(motions, &rows[i], false);
    solve_turning_rows(world);
    for (int i = pair_rows; i < count; i++) solve_row(motions, &rows[i], true);
    work_charge(3 * (int64_t)count);
  }
}

void solve_moves(World *world) {
  Motion *motions = world->motions.items;
  for (int i = 0; i < world->rows.count; i++) {
    const Row *row = &world->rows.items[i];
    Lanes push = row_push(row, row->total);
    motions[row->a].move += push * row->share_a;
    motions[row->b].move -= push * row->share_b;
  }
  for (int i = 0; i < world->turning_rows.count; i++) {
    const TurningRow *row = &world->turning_rows.items[i];
    apply_axis(&motions[row->a], &motions[row->b], &row->along, row->normal, row->along.total, 0);
    apply_axis(&motions[row->a], &motions[row->b], &row->across, tangent_of(row), row->across.total,
               0);
  }
  run_passes(world, world->passes);
}

// What one step's contacts have shown so far.
typedef struct Outcome {
  World *world;
  float up;           // -1, or 1 if gravity is upwards
  float bounce_speed; // slower meetings do not bounce, or nothing would ever rest
  bool impacts;
} Outcome;

ALWAYS_INLINE void offer_footing(Motion *motion, int support, Point normal, float footing,
                                 bool touching) {
  if (footing <= motion->footing || !(touching || motion->was_grounded)) return;
  motion->footing = footing;
  motion->support = support;
  motion->support_normal = normal;
}

// Records a contact, and returns its target for the velocities after the move. The move only closed
// the gap: now a crash loses the rest of its speed, or rebounds.
ALWAYS_INLINE float conclude(Outcome *outcome, int a, int b, Touch *touch, Point impulse,
                             float target, float parting_speed) {
  float gap = MAX(parting_speed - target, 0), footing = touch->normal_y * outcome->up;
  touch->touching = impulse.x > 0 || gap < TOUCH_GAP;
  touch->impulse = impulse.x;
  touch->grip = impulse.y;
  if (fabsf(footing) > FOOTING && (touch->touching || parting_speed < HOP_SPEED)) {
    Motion *motions = outcome->world->motions.items;
    float side = footing > 0 ? 1 : -1;
    Point normal = {touch->normal_x * side, touch->normal_y * side};
    offer_footing(&motions[footing > 0 ? a : b], footing > 0 ? b : a, normal,
                  fabsf(footing) + (float)touch->touching, touch->touching);
  }
  if (LIKELY(touch->speed < outcome->bounce_speed || impulse.x <= 0)) return -gap;
  float bounce = (float)MAX(world_body(outcome->world, a)->material.bounce,
                            world_body(outcome->world, b)->material.bounce);
  outcome->impacts |= bounce > 0 || (target < -0.01F && touch->speed > CRASH_SPEED);
  // A blow is no load for the next step to start from.
  if (bounce > 0 || touch->speed > CRASH_SPEED) touch->impulse = touch->grip = 0;
  return bounce * touch->speed;
}

void solve_impacts(World *world) {
  float bounce_speed = (float)(4 * fabs(world->gravity)) + 0.01F;
  Outcome outcome = {world, world->gravity < 0 ? 1 : -1, MIN(bounce_speed, CRASH_SPEED)};
  Motion *motions = world->motions.items;
  for (int i = 0; i < world->rows.count; i++) {
    Row *row = &world->rows.items[i];
    float speed = row_parting(row, motions[row->a].move - motions[row->b].move)[0];
    Lanes impulse = row->total * row->mass;
    row->target[0] = conclude(&outcome, row->a, row->b, row->touch, (Point){impulse[0], impulse[1]},
                              row->target[0], speed);
  }
  for (int i = 0; i < world->turning_rows.count; i++) {
    TurningRow *row = &world->turning_rows.items[i];
    if (row->joint) {
      row->joint->impulse =
          vec_add_scaled(row->joint->impulse, vec_of(row->normal), row->along.total);
      continue;
    }
    float speed = parting(&motions[row->a], &motions[row->b], &row->along, row->normal, false);
    row->target = conclude(&outcome, row->a, row->b, &row->contact->touch,
                           (Point){row->along.total, row->across.total}, row->target, speed);
  }
  work_charge(6 * ((int64_t)world->rows.count + world->turning_rows.count));
  if (outcome.impacts) run_passes(world, MIN(world->passes, IMPACT_PASSES));
}
