// The list of bodies that are near each other. It lasts from step to step, and so do its impulses.
#include "runtime/physics/world_stages.h"

#include <stdlib.h>

// A circle that is deep inside this many others of about its size stops looking for more, and looks
// again in the next step. A heap made at one point then costs no more than a pile.
enum { CROWD = 6 };

typedef struct Search {
  World *world;
  int body;
  int crowd;
  bool failed;
} Search;

static bool were_paired(const World *world, const Bound *a, const Bound *b) {
  return !a->reset && !b->reset && discs_overlap(world, &a->paired, &b->paired);
}

static bool can_collide(const World *world, int a, int b) {
  const Body *first = world_body(world, a), *second = world_body(world, b);
  return !(first->fixed && second->fixed) &&
         !(first->joints && second->joints && joints_forbid_collision(world, a, b));
}

static bool crowds(const World *world, const Body *body, const Body *other) {
  Vec offset = world_offset(world, body->position, other->position);
  double deep = 0.75 * (body->radius + other->radius);
  return vec_dot(offset, offset) < deep * deep && 2 * other->radius > body->radius &&
         !body->piece && !other->piece && !other->fixed;
}

static bool add_if_new(void *context, int other) {
  Search *search = context;
  World *world = search->world;
  int index = search->body;
  const Bound *bounds = world->bounds.items;
  if (other == index || were_paired(world, &bounds[index], &bounds[other])) return true;
  if (!can_collide(world, index, other)) return true;
  const Body *body = world_body(world, index), *neighbour = world_body(world, other);
  // When both are searching, the first adds the pair.
  if (index < other || !bounds[other].refitted) {
    search->failed = !LIST_RESERVE(world, world->pairs, world->pairs.count + 1);
    if (search->failed) return false;
    Pair *pair = &world->pairs.items[world->pairs.count++];
    memset(pair, 0, sizeof *pair);
    pair->a = MIN(index, other);
    pair->b = MAX(index, other);
    pair->of_circles = !body->piece && !neighbour->piece;
    work_charge(40);
  }
  return !crowds(world, body, neighbour) || ++search->crowd < CROWD;
}

static void wake_if_asleep(World *world, int index) {
  if (world_body(world, index)->asleep) body_wake(world, index);
}

static void drop_parted(World *world) {
  const Bound *bounds = world->bounds.items;
  Pair *pairs = world->pairs.items;
  int kept = 0;
  for (int i = 0; i < world->pairs.count; i++) {
    const Bound *a = &bounds[pairs[i].a], *b = &bounds[pairs[i].b];
    if (!(a->refitted || b->refitted) ||
        (!a->reset && !b->reset && discs_overlap(world, &a->disc, &b->disc))) {
      pairs[kept++] = pairs[i];
    } else if (pairs[i].near) {
      wake_if_asleep(world, pairs[i].a);
      wake_if_asleep(world, pairs[i].b);
    }
  }
  work_charge(4 * (int64_t)world->pairs.count);
  world->pairs.count = kept;
}

static int compare_pairs(const void *first, const void *second) {
  const Pair *a = first, *b = second;
  return a->a != b->a ? a->a - b->a : a->b - b->b;
}

bool pairs_update(World *world) {
  IndexList *refitted = &world->refitted;
  if (refitted->count == 0) return true;
  drop_parted(world);
  int old_count = world->pairs.count, crowded = 0;
  for (int i = 0; i < refitted->count; i++) {
    Search search = {world, refitted->items[i]};
    const Bound *bound = &world->bounds.items[search.body];
    if (bound->placed)
      bounds_find(world, bound->disc, world->layer_hits[bound->layer], add_if_new, &search);
    if (search.failed || work_exhausted()) return false;
    if (search.crowd < CROWD) continue;
    refitted->items[i] = refitted->items[crowded];
    refitted->items[crowded++] = search.body;
  }
  for (int i = 0; i < refitted->count; i++) {
    Bound *bound = &world->bounds.items[refitted->items[i]];
    bound->paired = bound->disc;
    bound->refitted = bound->reset = i < crowded;
  }
  refitted->count = crowded;
  // The order of the passes must not depend on where in the spatial grid the bodies are.
  if (world->pairs.count - old_count > 1)
    qsort(world->pairs.items + old_count, (size_t)(world->pairs.count - old_count), sizeof(Pair),
          compare_pairs);
  return true;
}

void pairs_forget(World *world) {
  world->pairs.count = world->contacts.count = 0;
  wake_all(world);
  for (int i = 1; i < world->bodies.count; i++) {
    world_body(world, i)->ground.count = 0;
    world_body(world, i)->probed_version = 0;
    bounds_reset(world, i);
  }
}
