// A world's life, its settings and its terrain.
#include "runtime/physics/world_solver.h"

bool world_init(World *world, Arena *arena, double wrap) {
  *world = (World){.arena = arena, .gravity = 0.06, .wrap = wrap, .passes = 5, .sleeping = true};
  memset(world->layer_hits, 0xff, sizeof world->layer_hits);
  world->terrain = (Piece){.cell = 1, .turn = {1, 0}, .was_turn = {1, 0}};
  world->terrain_version = 1;
  if (!LIST_RESERVE(world, world->bodies, 1) || !bounds_reserve(world, 1)) return false;
  world->bodies.items[world->bodies.count++] =
      (Body){.kind = BODY_TERRAIN, .fixed = true, .piece = &world->terrain};
  return true;
}

void world_free(World *world) {
  if (!world->arena) return;
  while (world->pieces) piece_free(world, world->pieces);
  solid_detach(&world->terrain.solid);
  LIST_FREE(world, world->bodies);
  LIST_FREE(world, world->joints);
  LIST_FREE(world, world->found);
  LIST_FREE(world, world->bounds);
  LIST_FREE(world, world->buckets);
  LIST_FREE(world, world->refitted);
  LIST_FREE(world, world->pairs);
  LIST_FREE(world, world->contacts);
  LIST_FREE(world, world->old_contacts);
  LIST_FREE(world, world->motions);
  LIST_FREE(world, world->rows);
  LIST_FREE(world, world->batches);
  LIST_FREE(world, world->listed);
  LIST_FREE(world, world->listed_starts);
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
    if (!body_exists(body) || (body->layer != a && body->layer != b)) continue;
    body_disturb(world, i);
    bounds_reset(world, i);
  }
  work_charge(3 * (int64_t)world->bodies.count);
}

void world_set_terrain(World *world, Grid *grid, Vec origin, uint8_t empty, int cell) {
  Piece *terrain = &world->terrain;
  Solid *solid = &terrain->solid;
  bool same_cells =
      grid == solid->grid && (!grid || (empty == solid->empty && cell == terrain->cell));
  if (same_cells && vec_equal(origin, terrain->origin)) return;
  world_body(world, TERRAIN)->position = terrain->origin = origin;
  world->terrain_version++;
  wake_all(world);
  if (same_cells) return;
  solid_detach(solid);
  terrain->cell = cell;
  if (!grid) return;
  *solid = (Solid){
      .period = (int)world->wrap / cell, .empty = empty, .smooth = cell == 1, .endless = true};
  solid_attach(solid, grid);
}

bool world_read_grids(World *world) {
  for (Piece *piece = world->pieces; piece; piece = piece->next) {
    if (work_exhausted() || !piece_read_grid(world, piece)) return false;
    work_charge(6);
  }
  return solid_update(&world->terrain.solid, &world->terrain_changed);
}

int world_images(const World *world, const Body *b, Vec offset, double reach, Vec images[2]) {
  images[0] = offset;
  if (world->wrap == 0 || b->kind == BODY_TERRAIN) return 1;
  images[1] = (Vec){offset.x + (offset.x < 0 ? world->wrap : -world->wrap), offset.y};
  return fabs(images[1].x) < reach + b->radius ? 2 : 1;
}
