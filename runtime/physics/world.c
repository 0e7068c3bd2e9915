// A world's life and its settings.
#include "runtime/physics/solver/solver.h"

enum { WORK_PER_SLOT = 3 };

bool world_init(World *world, Arena *arena, double wrap) {
  *world = (World){.arena = arena, .gravity = 0.06, .wrap = wrap, .passes = 5, .sleeping = true};
  memset(world->layer_hits, 0xff, sizeof world->layer_hits);
  world->terrain.piece.cell = 1;
  legend_init(&world->terrain.legend, 0);
  if (!LIST_RESERVE(world, world->bodies, 1) || !bounds_reserve(world, 1) ||
      !LIST_RESERVE(world, world->pairs, 1))
    return false;

  world->bodies.items[world->bodies.count++] = (Body){.kind = BODY_TERRAIN,
                                                      .shape = SHAPE_CELLS,
                                                      .fixed = true,
                                                      .turn = {1, 0},
                                                      .mass = 1,
                                                      .piece = &world->terrain.piece};
  return true;
}

void world_free(World *world) {
  if (!world->arena) return;

  for (int i = 1; i < world->bodies.count; i++)
    if (world_body(world, i)->piece) piece_free(world, world_body(world, i)->piece);
  terrain_release(&world->terrain);
  solver_free(world);
  pairs_free(world);

  LIST_FREE(world, world->bodies);
  LIST_FREE(world, world->awake);
  LIST_FREE(world, world->joints);
  LIST_FREE(world, world->bounds);
  LIST_FREE(world, world->buckets);
  LIST_FREE(world, world->awake_pairs);
  LIST_FREE(world, world->edges);
  LIST_FREE(world, world->found);
  LIST_FREE(world, world->new_pairs);
  LIST_FREE(world, world->paths);
  LIST_FREE(world, world->path_tree);
  LIST_FREE(world, world->touches);
  LIST_FREE(world, world->manifolds);
}

void world_set_gravity(World *world, double gravity) {
  if (gravity != world->gravity) wake_all(world);
  world->gravity = gravity;
}

void world_set_sleeping(World *world, bool sleeping) {
  if (!sleeping) wake_all(world);
  world->sleeping = sleeping;
}

void world_set_layers_collide(World *world, int a, int b, bool collide) {
  if (layers_collide(world, a, b) == collide) return;
  world->layer_hits[a] ^= UINT32_C(1) << b;
  if (a != b) world->layer_hits[b] ^= UINT32_C(1) << a;

  for (int i = 1; i < world->bodies.count; i++) {
    const Body *body = world_body(world, i);
    if (body_exists(body) && (body->layer == a || body->layer == b)) body_changed(world, i);
  }
  work_charge(WORK_PER_SLOT * (int64_t)world->bodies.count);
}

bool world_read_grids(World *world) {
  while (world->stale_pieces)
    if (work_exhausted() || !piece_read_grid(world, world->stale_pieces)) return false;
  return terrain_read_grid(world);
}

int world_images(const World *world, const Body *b, Vec offset, double reach, Vec images[2]) {
  images[0] = offset;
  if (world->wrap == 0 || b->kind == BODY_TERRAIN) return 1;

  images[1] = (Vec){offset.x + (offset.x < 0 ? world->wrap : -world->wrap), offset.y};
  return fabs(images[1].x) < reach + b->radius ? 2 : 1;
}
