// Bodies that touch fall asleep together, once all of them are at rest, and wake together. A step
// looks only at the bodies in World.awake, and at their pairs.
#include "runtime/physics/collision/contacts.h"

enum { WORK_PER_WAKING = 10, WORK_PER_PAIR = 3, WORK_PER_SLOT = 3 };

// Puts a body in World.awake, without waking those that it sleeps with.
static void body_enlist(World *world, int index) {
  Body *body = world_body(world, index);
  if (body->awake_at || index == TERRAIN) return;

  assert(world->awake.count < world->awake.capacity);
  world->awake.items[world->awake.count++] = index;
  body->awake_at = world->awake.count;
  for (int i = body->pairs; i; i = pair_next(world, i, index)) {
    pair_enlist(world, i);
    work_charge(WORK_PER_PAIR);
  }
}

void body_wake(World *world, int index) {
  Body *body = world_body(world, index);
  body->rest = 0;
  body_enlist(world, index);
  while (body->asleep) {
    body->asleep = false;
    body->rest = 0;
    world->sleeper_count--;
    body_enlist(world, body->next);
    body = world_body(world, body->next);
    work_charge(WORK_PER_WAKING);
  }
}

void wake_all(World *world) {
  if (world->sleeper_count == 0) return;

  for (int i = 1; i < world->bodies.count; i++)
    if (world_body(world, i)->asleep) body_wake(world, i);
  work_charge(WORK_PER_SLOT * (int64_t)world->bodies.count);
}

static void wake_if_asleep(World *world, int index) {
  if (world_body(world, index)->asleep) body_wake(world, index);
  work_charge(WORK_PER_PAIR);
}

void wake_jointed(World *world, int index) {
  for (int i = world_body(world, index)->joints; i; i = joint_end_on(world, i, index)->next)
    for (int side = 0; side < 2; side++)
      wake_if_asleep(world, world->joints.items[i].ends[side].body);
}

void wake_around(World *world, int index) {
  const Body *body = world_body(world, index);
  body_wake(world, index);
  if (body->dynamic) return;

  wake_jointed(world, index);
  for (int i = body->pairs; i; i = pair_next(world, i, index)) {
    const Pair *pair = world_pair(world, i);
    if (pair->count > 0 && !pair->sensing) wake_if_asleep(world, pair_other(pair, index));
  }
}

// Outside a step's list, a body counts as still.
static void halt(World *world, int index) {
  Body *body = world_body(world, index);
  body->start = body->aim = body->move = body->end = floats_all(0);
  body->fall = 0;
  body->strayed = false;
  if (body->fast) bounds_refit(world, index, body->aim);
}

void sleep_if_resting(World *world, const int *bodies, int count) {
  for (int i = 0; i < count; i++)
    if (world_body(world, bodies[i])->rest < SLEEP_FRAMES) return;

  for (int i = 0; i < count; i++) {
    Body *body = world_body(world, bodies[i]);
    body->next = bodies[(i + 1) % count];
    body->asleep = true;
    body->velocity = (Vec){0, 0};
    body->spin = 0;
    halt(world, bodies[i]);
  }
  world->sleeper_count += count;
}

// A fixed body takes part while it moves, and for one step after the cart has changed it.
static bool takes_part(const Body *body) {
  if (body->dynamic) return !body->asleep;
  return body->rest == 0 || body->searching || body->fast;
}

void awake_prune(World *world) {
  int kept = 0;
  for (int i = 0; i < world->awake.count; i++) {
    int index = world->awake.items[i];
    if (index == TERRAIN) continue;

    Body *body = world_body(world, index);
    if (takes_part(body)) {
      world->awake.items[kept++] = index;
      body->awake_at = kept;
    } else {
      body->awake_at = 0;
      halt(world, index);
    }
  }
  world->awake.count = kept;
}
