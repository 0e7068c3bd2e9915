// The terrain: what its values stand for, and what a change to it means for the bodies near.
#include "runtime/physics/collision/contacts.h"

enum { PLANES = 3, WORK_PER_SLOT = 3, WORK_PER_BODY = 20, WORK_PER_LEGEND = 300 };

void legend_init(Legend *legend, uint8_t empty) {
  memset(legend->kinds, CELL_SOLID, sizeof legend->kinds);
  legend->kinds[empty] = CELL_EMPTY;
  for (size_t i = 0; i < COUNT_OF(legend->materials); i++)
    legend->materials[i] = (CellMaterial){.friction = 1};
}

void terrain_release(Terrain *terrain) {
  Grid *grid = terrain->piece.watch.grid;
  if (!grid) return;

  solid_free(&terrain->piece.solid);
  solid_free(&terrain->ledges);
  solid_free(&terrain->liquids);
  grid_unwatch(grid, &terrain->piece.watch);
  terrain->piece.watch = (GridWatch){0};
  grid_release(grid);
}

// Its contacts with the ground no longer hold, and it may have new ones.
static void disturb_ground(World *world, int index) {
  Body *body = world_body(world, index);
  body->searching = true;
  if (body->ground_pair) world_pair(world, body->ground_pair)->stale = true;
}

static void disturb_all(World *world) {
  for (int i = 1; i < world->bodies.count; i++)
    if (world_body(world, i)->dynamic) disturb_ground(world, i);
  work_charge(WORK_PER_SLOT * (int64_t)world->bodies.count);
  wake_all(world);
}

// The cells of one kind, or no grid if no value is of it.
static Solid plane_of(const World *world, const Grid *grid, CellKind kind) {
  const Legend *legend = &world->terrain.legend;
  Solid solid = {grid, .period = (int)(world->wrap / world->terrain.piece.cell), .endless = true,
                 .kinds = legend->kinds, .kind = (uint8_t)kind};
  int others = 0;
  for (size_t value = 0; value < sizeof legend->kinds; value++) {
    if (legend->kinds[value] == kind) continue;
    solid.empty = (uint8_t)value;
    others++;
  }

  if (others == 1) solid.kinds = NULL;
  return others < (int)sizeof legend->kinds || kind == CELL_SOLID ? solid : (Solid){0};
}

static bool materials_equal(const CellMaterial *a, const CellMaterial *b) {
  return a->friction == b->friction && a->bounce == b->bounce && a->density == b->density &&
         a->drag == b->drag;
}

void world_set_terrain(World *world, Grid *grid, Vec origin, int cell, const Legend *legend) {
  Terrain *terrain = &world->terrain;
  Piece *piece = &terrain->piece;
  bool same_cells = grid == piece->watch.grid && cell == piece->cell &&
                    memcmp(legend->kinds, terrain->legend.kinds, sizeof legend->kinds) == 0;
  bool same = same_cells && vec_equal(origin, piece->origin);
  for (size_t i = 0; i < COUNT_OF(legend->materials); i++)
    same &= materials_equal(&legend->materials[i], &terrain->legend.materials[i]);
  work_charge(WORK_PER_LEGEND);
  if (same) return;

  world_body(world, TERRAIN)->position = piece->origin = origin;
  terrain->legend = *legend;
  world->motion++;
  disturb_all(world);
  if (same_cells) return;

  if (grid) grid_retain(grid);
  terrain_release(terrain);
  piece->cell = cell;
  if (!grid) return;

  grid_watch(grid, &piece->watch);
  grid_watch_add(&piece->watch, grid_bounds(grid));
  piece->solid = plane_of(world, grid, CELL_SOLID);
  terrain->ledges = plane_of(world, grid, CELL_ONE_WAY);
  terrain->liquids = plane_of(world, grid, CELL_LIQUID);
}

int terrain_cell_at(const World *world, Vec offset) {
  const Piece *piece = &world->terrain.piece;
  const Solid *solid = &piece->solid;
  Vec at = piece->cell == 1 ? offset : vec_scale(offset, 1 / piece->cell);
  if (solid->period) at.x -= solid->period * floor(at.x / solid->period);
  if (!(at.x >= 0 && at.x < solid->width && at.y >= 0 && at.y < solid->height)) return -1;
  return (int)at.y * solid->grid->width + (int)at.x;
}

// Part of the terrain has been written to.
typedef struct Change {
  World *world;
  bool reshaped; // cells have come or gone, within `extent`
  Extent extent;
} Change;

static Extent extent_of(const World *world, Rect cells) {
  const Piece *piece = &world->terrain.piece;
  Vec half = vec_scale((Vec){cells.right - cells.left, cells.bottom - cells.top}, piece->cell / 2);
  Vec corner = vec_add_scaled(piece->origin, (Vec){cells.left, cells.top}, piece->cell);
  return (Extent){vec_add(corner, half), vec_add(half, (Vec){GROUND_MARGIN, GROUND_MARGIN})};
}

// Notes the values that it now touches. Returns whether any is of another material.
static bool read_materials(World *world, const Body *body) {
  const CellMaterial *materials = world->terrain.legend.materials;
  const Pair *pair = world_pair(world, body->ground_pair);
  bool differs = false;
  for (int i = 0; body->ground_pair && !pair->stale && i < pair->count; i++)
    for (int j = 0; j < pair->manifolds[i].count; j++) {
      ManifoldPoint *point = &pair->manifolds[i].points[j];
      uint8_t value = point->cell < 0 ? point->value : terrain_value(world, point->cell);
      differs |= !materials_equal(&materials[value], &materials[point->value]);
      point->value = value;
    }
  return differs;
}

static bool notice_change(void *context, int index) {
  const Change *change = context;
  World *world = change->world;
  const Body *body = world_body(world, index);
  work_charge(WORK_PER_BODY);
  if (!body->dynamic) return true;

  bool wakes = false;
  if (change->reshaped &&
      extents_overlap(world, &change->extent, &world->bounds.items[index].extent)) {
    disturb_ground(world, index);
    Extent shape = {body->position, vec_extent(body->half, body->turn)};
    wakes = extents_overlap(world, &change->extent, &shape);
  }
  if (!wakes && read_materials(world, body)) {
    disturb_ground(world, index);
    wakes = true;
  }
  if (!wakes && body->asleep && world->terrain.liquids.grid)
    wakes = fabs(liquid_displaced(world, body).mass - body->displaced) > 0.01 * body->mass;

  if (wakes && body->asleep) body_wake(world, index);
  return true;
}

static void read_cells(World *world, Rect written) {
  Terrain *terrain = &world->terrain;
  Rect changed = solid_read(&terrain->piece.solid, written);
  if (terrain->ledges.grid) changed = rect_union(changed, solid_read(&terrain->ledges, written));
  if (terrain->liquids.grid) solid_read(&terrain->liquids, written);

  Change change = {world, !rect_is_empty(changed), extent_of(world, changed)};
  bounds_find(world, extent_of(world, written), world->layer_hits[TERRAIN], notice_change, &change);
}

bool terrain_read_grid(World *world) {
  Terrain *terrain = &world->terrain;
  GridWatch *watch = &terrain->piece.watch;
  if (!watch->reframed && rect_is_empty(watch->written)) return true;

  Solid *const planes[PLANES] = {&terrain->piece.solid, &terrain->ledges, &terrain->liquids};
  for (int i = 0; i < PLANES; i++)
    if (planes[i]->grid && !solid_fits_grid(planes[i]) && !solid_resize(planes[i])) return false;
  if (watch->reframed) {
    grid_watch_add(watch, grid_bounds(watch->grid));
    disturb_all(world);
  }

  for (GridChanges changes = grid_changes(watch); grid_next_change(&changes) && !work_exhausted();)
    read_cells(world, changes.cells);
  grid_watch_clear(watch);
  return !work_exhausted();
}
