// Bodies near a point, blasts, covered cells, and the last step's contacts.
#include "runtime/physics/collision/contacts.h"

#include <stdlib.h>

enum { WORK_PER_FIND = 80, WORK_PER_CELL = 8, WORK_PER_PAIR = 4 };

typedef struct Near {
  World *world;
  Vec centre;
  double radius;
  bool by_centre, failed;
} Near;

bool body_reaches_disc(const World *world, const Body *body, Vec centre, double radius) {
  Vec offset = world_offset(world, body->position, centre), images[2];
  double distance = vec_length(offset);
  if (distance > radius + body->radius) return false;
  if (distance + body->radius <= radius) return true;

  for (int count = world_images(world, body, offset, radius, images); count > 0; count--)
    if (body_reaches(body, images[count - 1], radius)) return true;
  return false;
}

static bool add_if_near(void *context, int index) {
  Near *near = context;
  World *world = near->world;
  const Body *body = world_body(world, index);
  if (body->mass == 0) return true;

  double distance = vec_length(world_offset(world, body->position, near->centre));
  if (near->by_centre ? distance > near->radius
                      : !body_reaches_disc(world, body, near->centre, near->radius))
    return true;

  WorldFind *find = work_exhausted() ? NULL : LIST_ADD(world, world->found);
  if (find) *find = (WorldFind){index, distance};
  work_charge(WORK_PER_FIND);
  near->failed = !find;
  return !near->failed;
}

static int compare_finds(const void *first, const void *second) {
  const WorldFind *a = first, *b = second;
  return a->distance < b->distance ? -1 : a->distance > b->distance ? 1 : a->body - b->body;
}

static bool find(Near near, uint32_t layers) {
  World *world = near.world;
  world->found.count = 0;
  if (!world_read_grids(world)) return false;

  bounds_find(world, (Extent){near.centre, {near.radius, near.radius}}, layers, add_if_near, &near);
  if (world->found.count > 1)
    qsort(world->found.items, (size_t)world->found.count, sizeof(WorldFind), compare_finds);
  return !near.failed;
}

bool world_near(World *world, Vec centre, double radius, uint32_t layers) {
  return find((Near){world, centre, radius}, layers);
}

bool world_blast(World *world, Vec centre, double radius, double force, uint32_t layers) {
  if (!find((Near){world, centre, radius, .by_centre = true}, layers)) return false;

  for (int i = 0; i < world->found.count; i++) {
    WorldFind found = world->found.items[i];
    const Body *body = world_body(world, found.body);
    if (body->fixed) continue;

    double distance = MAX(found.distance, 1);
    Vec offset = world_offset(world, centre, body->position);
    body_set_velocity(world, found.body,
                      vec_add_scaled(body->velocity, offset, force / (distance * distance)),
                      body->spin);
  }
  return true;
}

typedef struct Covering {
  const World *world;
  Vec first; // the centre of the top left cell
  double cell;
  int width, height;
  uint64_t *bits;
} Covering;

static bool cover_with(void *context, int index) {
  const Covering *covering = context;
  const Body *body = world_body(covering->world, index);
  if (body->sensor || body->mass == 0) return true;

  Vec half = vec_extent(body->half, body->turn);
  double top = (body->position.y - half.y - covering->first.y) / covering->cell;
  double bottom = (body->position.y + half.y - covering->first.y) / covering->cell;
  int first_row = (int)CLAMP(top, 0, covering->height);
  int end_row = (int)CLAMP(bottom + 1, 0, covering->height);

  for (int x = 0; x < covering->width; x++) {
    Vec column = {covering->first.x + x * covering->cell, covering->first.y};
    Vec offset = world_offset(covering->world, body->position, column);
    if (fabs(offset.x) > half.x) continue;
    for (int y = first_row; y < end_row; y++)
      if (body_reaches(body, (Vec){offset.x, offset.y + y * covering->cell}, 0))
        covering->bits[y] |= UINT64_C(1) << x;
    work_charge(WORK_PER_CELL * (int64_t)(end_row - first_row));
  }
  work_charge(covering->width);
  return !work_exhausted();
}

// NOLINTNEXTLINE(readability-non-const-parameter): the visitor writes them
void world_cover(const World *world, const Grid *ground, Rect cells, uint64_t *bits) {
  assert(cells.right - cells.left <= 64);
  const Piece *terrain = &world->terrain.piece;
  bool is_terrain = ground == terrain->solid.grid;
  double cell = is_terrain ? terrain->cell : 1;
  Vec origin = is_terrain ? terrain->origin : (Vec){0, 0};

  Covering covering = {world,
                       vec_add_scaled(origin, (Vec){cells.left + 0.5, cells.top + 0.5}, cell),
                       cell,
                       cells.right - cells.left,
                       cells.bottom - cells.top,
                       bits};
  Vec half = vec_scale((Vec){covering.width - 1, covering.height - 1}, cell / 2);
  bounds_find(world, (Extent){vec_add(covering.first, half), half}, UINT32_MAX, cover_with,
              &covering);
}

// With the body on `side` as `a`.
static void visit_pair(const World *world, const Pair *pair, int side, ContactVisitor *visit,
                       void *context) {
  bool is_current = pair->step == world->steps;
  const Body *first = world_body(world, pair->bodies[0]);
  work_charge(WORK_PER_PAIR);
  for (int i = 0; i < pair->count; i++) {
    const Manifold *manifold = &pair->manifolds[i];
    for (int j = 0; j < manifold->count; j++) {
      const ManifoldPoint *point = &manifold->points[j];
      if (!point->touching) continue;

      WorldContact contact = {pair->bodies[side],
                              pair->bodies[!side],
                              vec_add(first->position, vec_of(point->arm)),
                              vec_scale(vec_of(manifold->normal), side ? -1 : 1),
                              is_current ? MAX(point->speed, 0) : 0,
                              is_current && !manifold->was_touching,
                              point->value};
      visit(context, &contact);
    }
  }
}

void world_each_contact(const World *world, ContactVisitor *visit, void *context) {
  for (int index = 1; index < world->bodies.count; index++)
    for (int i = world_body(world, index)->pairs; i; i = pair_next(world, i, index))
      if (world_pair(world, i)->bodies[0] == index)
        visit_pair(world, world_pair(world, i), 0, visit, context);
  work_charge(WORK_PER_PAIR * (int64_t)world->bodies.count);
}

void body_each_contact(const World *world, int index, ContactVisitor *visit, void *context) {
  for (int i = world_body(world, index)->pairs; i; i = pair_next(world, i, index)) {
    const Pair *pair = world_pair(world, i);
    visit_pair(world, pair, pair->bodies[0] != index, visit, context);
  }
}
