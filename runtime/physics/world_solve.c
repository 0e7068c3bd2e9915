// The passes that correct the bodies' moves, and then their velocities after a blow.
#include "runtime/physics/world_solver.h"

// Surfaces that meet faster than this have crashed rather than settled.
#define CRASH_SPEED 0.5F

// The square of a speed that no collision can give.
#define RUNAWAY 1e12F

enum { IMPACT_PASSES = 3 };

// A circle on the ground gives no grip to just one other, which so rolls off it.
static float grip_load(const World *world, const Body *body) {
  if (body->material.friction == 0) return HUGE_VALF;
  return body->support == TERRAIN ? (float)(1.5 * fabs(world->gravity) * body->mass) : 0;
}

// A body that sleeps or is fixed has no inverse mass.
static void load_motions(World *world) {
  for (int i = 0; i < world->bodies.count; i++) {
    const Body *body = world_body(world, i);
    Motion *motion = &world->motions.items[i];
    Point start = point_of(body->velocity);
    // Only a body that is already on the ground can stand on what it does not touch.
    *motion = (Motion){.move = {start.x, start.y},
                       .start = start,
                       .grip_load = grip_load(world, body),
                       .footing = body->grounded ? 0 : 1,
                       .support = -1};

    if (body->piece) motion->turn = (float)(body->spin * RADIANS_PER_DEGREE);
    if (!body->active || !body_is_dynamic(body)) continue;
    motion->inverse_mass = 1 / (float)body->mass;
    // A piece that is a single disc would roll for ever.
    if (body->piece && body->piece->point_count > 1)
      motion->inverse_inertia = (float)(1 / (body->mass * body->piece->gyration));
  }
}

// Joints that cannot all be kept, between masses far apart, can drive the passes beyond any bound.
// The bodies that this reaches are halted.
static void halt_runaways(World *world) {
  for (int i = 0; i < world->bodies.count; i++) {
    Motion *motion = &world->motions.items[i];
    Floats squares = motion->move * motion->move;
    float turns = fabsf(motion->turn) + fabsf(motion->push_turn);
    if (LIKELY((squares[0] + squares[1]) + (squares[2] + squares[3]) + turns < RUNAWAY)) continue;
    motion->move = floats_all(0);
    motion->turn = motion->push_turn = 0;
    world->ran_away = true;
  }
}

// Each ends with the terrain, which cannot give way.
static void run_passes(World *world, int passes) {
  for (int pass = 0; pass < passes && !work_exhausted(); pass++) {
    batches_solve_pairs(world);
    rows_solve(world);
    batches_solve_terrain(world);
  }
  halt_runaways(world);
}

bool solve_moves(World *world) {
  if (!LIST_RESERVE(world, world->motions, world->bodies.count)) return false;
  load_motions(world);
  if (!batches_build(world) || !rows_build(world)) return false;
  batches_start(world);
  rows_start(world);
  run_passes(world, world->passes);
  return true;
}

static float bounce_of(const World *world, const Motion *motion) {
  return (float)world_body(world, (int)(motion - world->motions.items))->material.bounce;
}

float rebound(Outcome *outcome, const Motion *a, const Motion *b, Touch *touch, float target) {
  float bounce = MAX(bounce_of(outcome->world, a), bounce_of(outcome->world, b));
  bool crash = touch->speed > CRASH_SPEED;
  outcome->impacts |= bounce > 0 || (crash && target < -0.01F);
  // A blow is no load for the next step to start from.
  if (bounce > 0 || crash) touch->impulse = touch->grip = 0;
  return bounce * touch->speed;
}

void solve_impacts(World *world) {
  float bounce_speed = (float)(4 * fabs(world->gravity)) + 0.01F;
  Outcome outcome = {world, world->gravity < 0 ? 1 : -1, MIN(bounce_speed, CRASH_SPEED)};
  batches_conclude(&outcome);
  rows_conclude(&outcome);
  if (outcome.impacts) run_passes(world, MIN(world->passes, IMPACT_PASSES));
}
