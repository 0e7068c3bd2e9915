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

enum { IMPACT_PASSES = 3, TURNING_SWEEPS = 2 };

typedef int32_t LaneFlags __attribute__((vector_size(16), aligned(8)));

ALWAYS_INLINE void apply_row(Motion *motions, const Row *row, Lanes change, bool terrain) {
  Lanes push = row->normal * change;
  motions[row->a].move += terrain ? push : push * row->share_a;
  if (!terrain) motions[row->b].move -= push * row->share_b;
}

ALWAYS_INLINE void solve_row(Motion *motions, Row *row, bool terrain) {
  Lanes parts =
      (terrain ? motions[row->a].move : motions[row->a].move - motions[row->b].move) * row->normal;
  Lanes total =
      row->total + row->target - (parts + (Lanes){parts[1], parts[0], parts[3], parts[2]});
  total = (Lanes)((LaneFlags)total & (total > 0));
  Lanes change = total - row->total;
  row->total = total;
  apply_row(motions, row, change, terrain);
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

static void solve_turning_row(Motion *motions, TurningRow *row) {
  Motion *a = &motions[row->a], *b = &motions[row->b];
  Axis *along = &row->along, *across = &row->across;
  if (row->friction > 0 && (along->total > 0 || across->total != 0)) {
    float limit = row->friction * along->total;
    float grip = across->total - parting(a, b, across, tangent_of(row), false) * across->mass;
    grip = CLAMP(grip, -limit, limit);
    apply_axis(a, b, across, tangent_of(row), grip - across->total, 0);
    across->total = grip;
  }
  float total =
      along->total + (row->target - parting(a, b, along, row->normal, false)) * along->mass;
  float push =
      row->push_total + (row->push_target - parting(a, b, along, row->normal, true)) * along->mass;
  total = MAX(total, row->least);
  push = MAX(push, row->least);
  if (total == along->total && push == row->push_total) return;
  apply_axis(a, b, along, row->normal, total - along->total, push - row->push_total);
  along->total = total;
  row->push_total = push;
}

static void run_passes(World *world, int passes) {
  Motion *motions = world->motions.items;
  Row *rows = world->rows.items;
  TurningRow *turning = world->turning_rows.items;
  int pair_rows = world->pair_rows, count = world->rows.count,
      turning_count = world->turning_rows.count;
  for (int pass = 0; pass < passes && !work_exhausted(); pass++) {
    for (int i = 0; i < pair_rows; i++) solve_row(motions, &rows[i], false);
    for (int sweep = 0; sweep < TURNING_SWEEPS; sweep++)
      for (int i = 0; i < turning_count; i++) solve_turning_row(motions, &turning[i]);
    for (int i = pair_rows; i < count; i++) solve_row(motions, &rows[i], true);
    work_charge(3 * (int64_t)count + (int64_t)turning_count * 15 * TURNING_SWEEPS);
  }
}

void solve_moves(World *world) {
  Motion *motions = world->motions.items;
  for (int i = 0; i < world->rows.count; i++)
    apply_row(motions, &world->rows.items[i], world->rows.items[i].total, i >= world->pair_rows);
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
ALWAYS_INLINE float conclude(Outcome *outcome, int a, int b, Touch *touch, float impulse,
                             float target, float parting_speed) {
  float gap = MAX(parting_speed - target, 0), footing = touch->normal_y * outcome->up;
  touch->touching = impulse > 0 || gap < TOUCH_GAP;
  touch->impulse = touch->speed > CRASH_SPEED ? 0 : impulse;
  if (fabsf(footing) > FOOTING && (touch->touching || parting_speed < HOP_SPEED)) {
    Motion *motions = outcome->world->motions.items;
    float side = footing > 0 ? 1 : -1;
    Point normal = {touch->normal_x * side, touch->normal_y * side};
    offer_footing(&motions[footing > 0 ? a : b], footing > 0 ? b : a, normal,
                  fabsf(footing) + (float)touch->touching, touch->touching);
  }
  if (LIKELY(touch->speed < outcome->bounce_speed || impulse <= 0)) return -gap;
  float bounce = (float)MAX(world_body(outcome->world, a)->material.bounce,
                            world_body(outcome->world, b)->material.bounce);
  outcome->impacts |= bounce > 0 || (target < -0.01F && touch->speed > CRASH_SPEED);
  if (bounce > 0) touch->impulse = 0;
  return bounce * touch->speed;
}

void solve_impacts(World *world) {
  float bounce_speed = (float)(4 * fabs(world->gravity)) + 0.01F;
  Outcome outcome = {world, world->gravity < 0 ? 1 : -1, MIN(bounce_speed, CRASH_SPEED)};
  Motion *motions = world->motions.items;
  for (int i = 0; i < world->rows.count; i++) {
    Row *row = &world->rows.items[i];
    Lanes parts = (motions[row->a].move - motions[row->b].move) * row->normal;
    float target = conclude(&outcome, row->a, row->b, row->touch, row->total[0] * row->mass,
                            row->target[0], parts[0] + parts[1]);
    row->target = (Lanes){target, target};
  }
  for (int i = 0; i < world->turning_rows.count; i++) {
    TurningRow *row = &world->turning_rows.items[i];
    if (row->joint) {
      row->joint->impulse =
          vec_add_scaled(row->joint->impulse, vec_of(row->normal), row->along.total);
      continue;
    }
    float speed = parting(&motions[row->a], &motions[row->b], &row->along, row->normal, false);
    row->target = conclude(&outcome, row->a, row->b, &row->contact->touch, row->along.total,
                           row->target, speed);
    row->contact->grip = row->contact->touch.impulse > 0 ? row->across.total : 0;
  }
  work_charge(6 * ((int64_t)world->rows.count + world->turning_rows.count));
  if (outcome.impacts) run_passes(world, MIN(world->passes, IMPACT_PASSES));
}
