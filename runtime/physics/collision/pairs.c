// Making and dropping pairs.
#include "runtime/physics/collision/contacts.h"

#include <stdlib.h>

enum { WORK_PER_PAIR = 60, WORK_PER_LINK = 2, WORK_PER_BODY = 2 };

bool pair_is_allowed(const World *world, int a, int b) {
  const Body *first = world_body(world, a), *second = world_body(world, b);
  if (!layers_collide(world, first->layer, second->layer) || first->mass == 0) return false;
  if (b == TERRAIN) return first->dynamic && world->terrain.piece.solid.grid;
  if (second->mass == 0) return false;
  return (first->dynamic || second->dynamic || first->sensor || second->sensor) &&
         !joints_forbid_collision(world, a, b);
}

// It walks both lists at once, since a floor may have a very long one.
static bool pair_exists(const World *world, int a, int b) {
  if (b == TERRAIN) return world_body(world, a)->ground_pair;

  int i = world_body(world, a)->pairs, j = world_body(world, b)->pairs;
  for (; i && j; i = pair_next(world, i, a), j = pair_next(world, j, b)) {
    if (pair_other(world_pair(world, i), a) == b || pair_other(world_pair(world, j), b) == a)
      return true;
    work_charge(WORK_PER_LINK);
  }
  return false;
}

void pair_enlist(World *world, int index) {
  Pair *pair = world_pair(world, index);
  if (pair->listed) return;

  assert(world->awake_pairs.count < world->awake_pairs.capacity);
  pair->listed = true;
  world->awake_pairs.items[world->awake_pairs.count++] = index;
}

static int take_slot(World *world) {
  int index = world->free_pair;
  if (index) {
    world->free_pair = world_pair(world, index)->next[0];
    return index;
  }

  index = MAX(world->pairs.count, 1);
  if (!LIST_RESERVE(world, world->pairs, index + 1) ||
      !LIST_RESERVE(world, world->awake_pairs, 2 * index) ||
      !LIST_RESERVE(world, world->edges, index + 1))
    return 0;
  world->pairs.count = index + 1;
  return index;
}

static bool pair_create(World *world, int a, int b) {
  int index = take_slot(world);
  if (!index) return false;

  Pair *pair = world_pair(world, index);
  *pair = (Pair){.bodies = {a, b}, .stale = true};
  for (int side = 0; side < 2 && pair->bodies[side] != TERRAIN; side++) {
    Body *body = world_body(world, pair->bodies[side]);
    Pair *next = world_pair(world, body->pairs);
    if (body->pairs) next->previous[next->bodies[0] != pair->bodies[side]] = index;
    pair->next[side] = body->pairs;
    body->pairs = index;
  }

  if (b == TERRAIN) world_body(world, a)->ground_pair = index;
  pair_enlist(world, index);
  work_charge(WORK_PER_PAIR);
  return true;
}

static void free_manifolds(World *world, Pair *pair) {
  arena_free(world->arena, pair->manifolds, (size_t)pair->capacity * sizeof *pair->manifolds);
}

void pair_free_slot(World *world, int index) {
  *world_pair(world, index) = (Pair){.next[0] = world->free_pair};
  world->free_pair = index;
}

void pair_destroy(World *world, int index) {
  Pair *pair = world_pair(world, index);
  for (int side = 0; side < 2 && pair->bodies[side] != TERRAIN; side++) {
    int body = pair->bodies[side];
    Pair *next = world_pair(world, pair->next[side]);
    Pair *previous = world_pair(world, pair->previous[side]);
    if (pair->next[side]) next->previous[next->bodies[0] != body] = pair->previous[side];
    if (pair->previous[side])
      previous->next[previous->bodies[0] != body] = pair->next[side];
    else
      world_body(world, body)->pairs = pair->next[side];
  }

  if (pair->bodies[1] == TERRAIN) world_body(world, pair->bodies[0])->ground_pair = 0;
  free_manifolds(world, pair);
  *pair = (Pair){.listed = pair->listed};
  if (!pair->listed) pair_free_slot(world, index);
}

bool pair_reserve(World *world, Pair *pair, int manifolds) {
  if (manifolds <= pair->capacity) return true;

  int capacity = MAX(manifolds, 2 * pair->capacity);
  Manifold *block =
      arena_resize(world->arena, pair->manifolds, (size_t)pair->capacity * sizeof *block,
                   (uint64_t)capacity * sizeof *block);
  if (!block) return false;

  pair->manifolds = block;
  pair->capacity = capacity;
  return true;
}

void pairs_free(World *world) {
  for (int i = 1; i < world->pairs.count; i++) free_manifolds(world, world_pair(world, i));
  LIST_FREE(world, world->pairs);
}

// False if out of memory or work.
static bool propose(World *world, int a, int b) {
  if (b != TERRAIN && world_body(world, b)->generation < world_body(world, a)->generation) {
    int older = b;
    b = a;
    a = older;
  }
  if (pair_exists(world, a, b) || !pair_is_allowed(world, a, b)) return !work_exhausted();

  NewPair *pair = LIST_ADD(world, world->new_pairs);
  if (!pair) return false;
  *pair = (NewPair){{world_body(world, a)->generation, world_body(world, b)->generation}, {a, b}};
  work_charge(WORK_PER_PAIR);
  return !work_exhausted();
}

typedef struct Search {
  World *world;
  int body;
  int crowd;
  bool was_crowded, failed;
} Search;

static bool propose_neighbour(void *context, int other) {
  Search *search = context;
  World *world = search->world;

  if (other == search->body) return true;
  bool is_known = world->bounds.items[other].partner == search->body;
  if (is_known && !search->was_crowded) return true;

  // One that has yet to search will find this body in turn, if it is slow and gets that far.
  const Body *body = world_body(world, search->body), *neighbour = world_body(world, other);
  bool crowds = bodies_crowd(world, body, neighbour);
  if (neighbour->searching && neighbour->awake_at && !body->fast && !crowds) return true;

  search->failed = !propose(world, search->body, other);
  search->crowd += crowds;
  return !search->failed && search->crowd < CROWD;
}

static bool is_still_crowded(Search *search) {
  const World *world = search->world;
  const Body *body = world_body(world, search->body);
  int count = 0;
  for (int i = body->pairs; i && body->crowded && count < CROWD;
       i = pair_next(world, i, search->body)) {
    count += bodies_crowd(world, body,
                          world_body(world, pair_other(world_pair(world, i), search->body)));
    work_charge(WORK_PER_LINK);
  }

  search->crowd = count == CROWD ? count : 0;
  return count == CROWD;
}

// Starts with those that follow it in its own bucket, so that a crowd's bodies do not all pair up
// with the same few. Returns whether that ends the search.
static bool propose_crowd(Search *search) {
  World *world = search->world;
  const Bound *bounds = world->bounds.items;
  int crowd[CROWD], count = 0, next = bounds[search->body].next;
  for (int seen = 0; next && seen < 2 * CROWD && count < CROWD; seen++, next = bounds[next].next)
    if (bodies_crowd(world, world_body(world, search->body), world_body(world, next)) &&
        layers_collide(world, bounds[search->body].layer, bounds[next].layer))
      crowd[count++] = next;
  if (count < CROWD) return false;

  search->crowd = count;
  for (int i = 0; i < count; i++) search->failed |= !propose(world, search->body, crowd[i]);
  return true;
}

static bool is_near_terrain(const World *world, Extent extent) {
  const Terrain *terrain = &world->terrain;
  double scale = 1 / terrain->piece.cell;
  Vec centre = vec_scale(vec_sub(extent.centre, terrain->piece.origin), scale);
  Vec half = vec_scale(extent.half, scale);
  Vec low = vec_sub(centre, half), high = vec_add(centre, half);
  return solid_near(&terrain->piece.solid, low, high, GROUND_MARGIN * scale) ||
         solid_near(&terrain->ledges, low, high, GROUND_MARGIN * scale);
}

// Most of what a search finds is already paired with its body.
static void mark_partners(World *world, int index, int mark) {
  const Body *body = world_body(world, index);
  for (int i = body->pairs; i; i = pair_next(world, i, index)) {
    world->bounds.items[pair_other(world_pair(world, i), index)].partner = mark;
    work_charge(WORK_PER_LINK);
  }
}

static bool search_around(World *world, int index) {
  Body *body = world_body(world, index);
  Extent extent = world->bounds.items[index].extent;
  if (body->fast) {
    Vec half_path = vec_scale(linear_of(body->aim), 0.5);
    extent.centre = vec_add(extent.centre, half_path);
    extent.half = vec_add(extent.half, (Vec){fabs(half_path.x), fabs(half_path.y)});
  }

  if (is_near_terrain(world, extent)) {
    if (!propose(world, index, TERRAIN)) return false;
  } else if (body->ground_pair && world_pair(world, body->ground_pair)->count == 0) {
    pair_destroy(world, body->ground_pair);
  }

  Search search = {world, index, .was_crowded = body->crowded};
  mark_partners(world, index, index);
  if (!is_still_crowded(&search) && !propose_crowd(&search))
    bounds_find_slow(world, extent, world->layer_hits[body->layer], propose_neighbour, &search);
  mark_partners(world, index, 0);
  body->crowded = search.crowd == CROWD;
  return !search.failed;
}

static int compare_new_pairs(const void *first, const void *second) {
  const NewPair *a = first, *b = second;
  int side = a->generations[0] == b->generations[0];
  return (a->generations[side] > b->generations[side]) -
         (a->generations[side] < b->generations[side]);
}

// The order of pairs decides how the solver rounds. Sorting by age keeps far bodies out of that.
static bool create_proposed(World *world) {
  NewPair *pairs = world->new_pairs.items;
  if (world->new_pairs.count > 1)
    qsort(pairs, (size_t)world->new_pairs.count, sizeof *pairs, compare_new_pairs);

  for (int i = 0; i < world->new_pairs.count; i++) {
    if (i > 0 && compare_new_pairs(&pairs[i - 1], &pairs[i]) == 0) continue;
    if (!pair_create(world, pairs[i].bodies[0], pairs[i].bodies[1])) return false;
  }
  return true;
}

bool pairs_find(World *world) {
  bool done = true, any_fast = false;
  world->new_pairs.count = 0;
  for (int i = 0; i < world->awake.count && done; i++) {
    Body *body = world_body(world, world->awake.items[i]);
    any_fast |= body->fast;
    if (!body->searching && !body->fast) continue;

    done = search_around(world, world->awake.items[i]);
    body->searching = false;
    done &= !work_exhausted();
  }
  work_charge(WORK_PER_BODY * (int64_t)world->awake.count);

  if (done && (!any_fast || paths_find_pairs(world, propose)) && create_proposed(world))
    return true;
  for (int i = 0; i < world->awake.count; i++)
    world_body(world, world->awake.items[i])->searching = world->awake.items[i] != TERRAIN;
  return false;
}
