// One frame, stage by stage.
#include "runtime/physics/solver/solver.h"

// A blow that passes along a row of bodies with gaps takes a round for each.
enum { MOST_ROUNDS = 40, WORK_PER_STEP = 100 };

static bool raise_walkers(World *world) {
  for (int i = 0; i < world->awake.count && world->any_walking; i++)
    if (world_body(world, world->awake.items[i])->walking &&
        !walker_climb(world, world->awake.items[i]))
      return false;
  return true;
}

static bool land_walkers(World *world) {
  for (int i = 0; i < world->awake.count && world->any_walking; i++)
    if (world_body(world, world->awake.items[i])->walking &&
        !walker_land(world, world->awake.items[i]))
      return false;
  return true;
}

// Contacts were found for the moves that the bodies set out on. One that has been struck may now
// run into something else, and its island is then solved again.
static bool solve(World *world) {
  bool more = true;
  for (int round = 0; more; round++) {
    more = false;
    if (!islands_solve(world, round)) return false;
    if (round < MOST_ROUNDS && !contacts_extend(world, &more)) return false;
  }
  return true;
}

bool world_step(World *world) {
  if (!world_read_grids(world)) return false;
  world->steps++;
  work_charge(WORK_PER_STEP);

  awake_prune(world);
  bodies_trim(world);
  if (world->awake.count == 0) return contacts_update(world);

  world->any_walking = false;
  bodies_start(world);
  bool solved = pairs_find(world) && raise_walkers(world) && contacts_update(world) && solve(world);
  bodies_move(world, solved);
  if (!solved || !land_walkers(world) || !contacts_sense(world)) return false;

  if (world->sleeping) islands_sleep(world);
  return !work_exhausted();
}
