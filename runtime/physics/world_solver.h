// What the files that correct the bodies' moves share.
//
// Each contact is a row with a running total, which may shrink but never pulls, and which starts
// from the last step's. So a pile carries its weight from the first pass on, and few passes are
// enough. A row has two targets for how fast its bodies part: one for the move that becomes their
// velocity, and one for the push that takes out overlap and adds no speed.
#pragma once

#include "runtime/physics/world_stages.h"

// An overlap this small is left alone, so that bodies at rest do not tremble.
#define SLOP 0.04F
// The share of an overlap that one step pushes away.
#define PUSH_RATE 0.6F
// A contact that bears a load keeps a gap this small. Closing it at once would set a pile ringing.
#define HELD_GAP 0.05F
// A gap smaller than this counts as touching.
#define TOUCH_GAP 0.1F
// A surface whose normal points up by less than this is a wall.
#define FOOTING 0.35F
// A body on the ground stays `grounded` over a bump unless it leaves faster than this.
#define HOP_SPEED 0.45F

// Up to four contacts of circles with circles or the terrain, which share no body but the terrain.
// They turn nothing, so their totals can be speeds rather than impulses.
typedef struct Batch {
  Floats normal_x, normal_y;
  Floats target, push_target;
  Floats along, across, push; // the totals
  Floats grip;                // the limit of `across`
  Floats share_a, share_b, mass;
  Floats speed;
  Motion *a[LANES], *b[LANES];
  Touch *touches[LANES];
  int count;
} Batch;

// One direction of a Row.
typedef struct Axis {
  float lever_a, lever_b, mass, total;
} Axis;

// A contact with a piece, or one direction of a joint.
typedef struct Row {
  Motion *a, *b;
  Point normal;
  Axis along, across;
  float target, push_target, push_total;
  float least; // of the totals: 0, or minus infinity for what can also pull
  float friction;
  Touch *touch;
  Joint *joint;
} Row;

ALWAYS_INLINE Floats targets_for(Floats gap, Floats load) {
  return floats_min(floats_if(load > 0, floats_all(HELD_GAP)) - gap, floats_all(0));
}

ALWAYS_INLINE Floats push_targets_for(Floats gap) {
  Floats excess = -gap - SLOP;
  return floats_min(floats_min(excess, excess * PUSH_RATE), floats_all((float)(2 * MAX_PUSH)));
}

// What the contacts have shown, once the bodies have moved.
typedef struct Outcome {
  World *world;
  float up;           // -1, or 1 if gravity is upwards
  float bounce_speed; // slower meetings do not bounce, or nothing would ever rest
  bool impacts;       // some velocities have yet to be corrected
} Outcome;

// Lets the upper body stand on the lower, unless it has a better footing.
ALWAYS_INLINE void offer_footing(const Outcome *outcome, Motion *a, Motion *b, const Touch *touch) {
  bool a_stands = touch->normal_y * outcome->up > 0;
  Motion *upper = a_stands ? a : b;
  float footing = fabsf(touch->normal_y) + (float)touch->touching, side = a_stands ? 1 : -1;
  if (footing <= upper->footing) return;
  upper->footing = footing;
  upper->support = (int)((a_stands ? b : a) - outcome->world->motions.items);
  upper->support_normal = (Point){touch->normal_x * side, touch->normal_y * side};
}

// The move only closed the gap, at the speed `target`. Returns the speed at which the bodies are
// to part after it.
float rebound(Outcome *outcome, const Motion *a, const Motion *b, Touch *touch, float target);

// world_batches.c
bool batches_build(World *world);
// Applies the totals that the rows start from.
void batches_start(World *world);
void batches_solve_pairs(World *world);
void batches_solve_terrain(World *world);
// Records the contacts, and sets their targets for the velocities after the move.
void batches_conclude(Outcome *outcome);

// world_rows.c, likewise
bool rows_build(World *world);
void rows_start(World *world);
void rows_solve(World *world);
void rows_conclude(Outcome *outcome);
// Adds a row whose targets and friction are zero. There must be room.
Row *rows_add(World *world, int a, int b, Vec arm_a, Vec arm_b, Vec normal);

// world_joint.c
void joints_add_rows(World *world);
