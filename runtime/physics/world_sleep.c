// Bodies that touch fall asleep together, once all of them are at rest, and wake together.
#include "runtime/physics/world_stages.h"

enum { SLEEP_INTERVAL = 8 }; // frames between looks for bodies that can sleep

void body_wake(World *world, int index) {
  Body *body = world_body(world, index);
  body->rest = 0;
  for (; body->asleep; body = world_body(world, body->next)) {
    body->asleep = false;
    body->rest = 0;
    world->sleeper_count--;
    work_charge(4);
  }
}

void wake_all(World *world) {
  if (world->sleeper_count == 0) return;
  for (int i = 1; i < world->bodies.count; i++) body_wake(world, i);
  work_charge(3 * (int64_t)world->bodies.count);
}

typedef struct Change {
  World *world;
  Vec centre, half; // of a box
} Change;

static bool wake_if_near(void *context, int index) {
  const Change *change = context;
  const Body *body = world_body(change->world, index);
  Vec offset = world_offset(change->world, change->centre, body->position);
  double reach = body->radius + GROUND_MARGIN;
  if (body->asleep && fabs(offset.x) <= change->half.x + reach &&
      fabs(offset.y) <= change->half.y + reach)
    body_wake(change->world, index);
  return true;
}

void wake_near_terrain(World *world, Rect changed) {
  if (world->sleeper_count == 0) return;
  double cell = world->terrain.cell;
  Vec half = vec_scale((Vec){changed.right - changed.left, changed.bottom - changed.top}, cell / 2);
  Vec corner = vec_add_scaled(world->terrain.origin, (Vec){changed.left, changed.top}, cell);
  Change change = {world, vec_add(corner, half), half};
  bounds_find(world, (Disc){change.centre, vec_length(half) + GROUND_MARGIN},
              world->layer_hits[TERRAIN], wake_if_near, &change);
}

static bool is_near(World *world, const Pair *pair) {
  if (!pair->of_circles) return pair_has_contact(world, pair);
  const Body *a = world_body(world, pair->a), *b = world_body(world, pair->b);
  return circles_are_near(world_offset(world, b->position, a->position),
                          vec_sub(a->velocity, b->velocity), a->radius + b->radius);
}

// Which of the two sleeps while the other takes part in this step, or 0.
static int sleeper_of(const World *world, int a, int b) {
  const Body *first = world_body(world, a), *second = world_body(world, b);
  return first->asleep && second->active ? a : second->asleep && first->active ? b : 0;
}

void wake_touched(World *world) {
  for (int i = 0; i < world->pairs.count && !work_exhausted(); i++) {
    const Pair *pair = &world->pairs.items[i];
    int sleeper = sleeper_of(world, pair->a, pair->b);
    if (sleeper && (pair->near || is_near(world, pair))) body_wake(world, sleeper);
  }
  for (int i = 1; i < world->joints.count; i++) {
    const Joint *joint = &world->joints.items[i];
    int sleeper = joint->kind ? sleeper_of(world, joint->ends[0].body, joint->ends[1].body) : 0;
    if (sleeper) body_wake(world, sleeper);
  }
  work_charge(3 * ((int64_t)world->pairs.count + world->joints.count));
}

// Islands are a union-find forest. The terrain's slot is the root of all that must stay awake.
static int island_of(Motion *motions, int index) {
  while (motions[index].island != index)
    index = motions[index].island = motions[motions[index].island].island;
  return index;
}

static void join(World *world, int a, int b) {
  const Body *first = world_body(world, a), *second = world_body(world, b);
  if (first->asleep || second->asleep) return;
  if (!body_is_dynamic(first) || !body_is_dynamic(second)) {
    // A fixed body joins nothing together, but one that moves keeps what it carries awake.
    const Body *fixed = body_is_dynamic(first) ? second : first;
    if (fixed->spin == 0 && vec_equal(fixed->velocity, (Vec){0, 0})) return;
  }
  Motion *motions = world->motions.items;
  a = island_of(motions, a);
  b = island_of(motions, b);
  motions[MAX(a, b)].island = MIN(a, b);
}

void sleep_resting(World *world) {
  if (world->steps % SLEEP_INTERVAL != 0 || world->sleeper_count == world->body_count) return;
  Motion *motions = world->motions.items;
  for (int i = 0; i < world->bodies.count; i++) {
    const Body *body = world_body(world, i);
    motions[i].island =
        body_is_dynamic(body) && !body->asleep && body->rest >= SLEEP_FRAMES ? i : TERRAIN;
  }
  for (int i = 0; i < world->pairs.count; i++)
    if (world->pairs.items[i].near) join(world, world->pairs.items[i].a, world->pairs.items[i].b);
  for (int i = 1; i < world->joints.count; i++) {
    const Joint *joint = &world->joints.items[i];
    if (joint->kind) join(world, joint->ends[0].body, joint->ends[1].body);
  }
  // A root has the lowest number of its island, so it starts the ring.
  for (int i = 1; i < world->bodies.count; i++) {
    int root = island_of(motions, i);
    if (root == TERRAIN) continue;
    Body *body = world_body(world, i);
    body->next = root == i ? i : world_body(world, root)->next;
    world_body(world, root)->next = i;
    body->asleep = true;
    body->velocity = (Vec){0, 0};
    body->spin = 0;
    world->sleeper_count++;
  }
  work_charge(8 * ((int64_t)world->bodies.count + world->pairs.count + world->joints.count));
}
