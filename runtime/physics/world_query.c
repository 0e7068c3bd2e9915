// Bodies near a point, blasts and rays.
#include "runtime/physics/world_stages.h"

#include <stdlib.h>

// A ray looks for bodies a stretch at a time, so that it can stop at the first.
enum { LEAST_STRETCH = 32, STRETCHES = 64 };

typedef struct Near {
  World *world;
  Disc disc;

  bool by_centre, failed;
} Near;

static bool reaches(const World *world, const Body *body, Vec offset, double radius) {
  const Piece *piece = body->piece;
  if (vec_length(offset) > radius + body->radius) return false;
  if (!piece || vec_length(offset) + body->radius <= radius) return true;
  Vec images[2];
  for (int count = world_images(world, body, offset, radius, images); count > 0; count--)
    if (solid_within(&piece->solid, piece_local(piece, images[count - 1], piece->turn),
                     radius / piece->cell))
      return true;
  return false;
}

static bool add_if_near(void *context, int index) {
  Near *near = context;
  World *world = near->world;
  const Body *body = world_body(world, index);
  if (body->mass == 0) return true;
  Vec offset = world_offset(world, body->position, near->disc.centre);
  double distance = vec_length(offset);
  if (near->by_centre ? distance > near->disc.radius
                      : !reaches(world, body, offset, near->disc.radius))
    return true;
  near->failed = work_exhausted() || !LIST_RESERVE(world, world->found, world->found.count + 1);
  if (!near->failed) world->found.items[world->found.count++] = (WorldFind){index, distance};
  work_charge(80);
  return !near->failed;
}

static int compare_finds(const void *first, const void *second) {
  const WorldFind *a = first, *b = second;
  return a->distance < b->distance ? -1 : a->distance > b->distance ? 1 : a->body - b->body;
}

static bool find(World *world, Disc disc, uint32_t layers, bool by_centre) {
  world->found.count = 0;
  if (!world_read_grids(world)) return false;
  Near near = {world, disc, by_centre};
  bounds_find(world, disc, layers, add_if_near, &near);
  if (world->found.count > 1)
    qsort(world->found.items, (size_t)world->found.count, sizeof(WorldFind), compare_finds);
  return !near.failed;
}

bool world_near(World *world, Vec centre, double radius, uint32_t layers) {
  return find(world, (Disc){centre, radius}, layers, false);
}

bool world_blast(World *world, Vec centre, double radius, double force, uint32_t layers) {
  if (!find(world, (Disc){centre, radius}, layers, true)) return false;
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

// One stretch of a ray.
typedef struct Cast {
  const World *world;

  Vec from, move;
  Vec start;       // of the whole ray
  double fraction; // of the nearest hit so far
  WorldRay *hit;
} Cast;

// `from` is the offset from the body's centre of mass.
static bool cast_at(const Cast *cast, const Body *body, Vec from, SolidStop *stop) {
  const Piece *piece = body->piece;
  if (piece) {
    Vec path = vec_scale(vec_unturn(cast->move, piece->turn), 1 / piece->cell);
    Vec start = piece_local(piece, from, piece->turn);
    if (!solid_ray(&piece->solid, start, path, stop)) return false;
    // The slope that a body would meet there says more than the side of one cell.
    SolidHit hits[SOLID_MAX_HITS];
    Vec outside = vec_add_scaled(vec_add_scaled(start, path, stop->fraction), stop->normal, 0.01);
    if (solid_probe(&piece->solid, outside, 0, 0.011, hits) && !hits[0].buried &&
        vec_dot(hits[0].normal, path) < 0)
      stop->normal = hits[0].normal;
    stop->normal = vec_turn(stop->normal, piece->turn);
    return true;
  }
  bool hits = false;
  if (vec_dot(from, cast->move) >= 0) return false;
  double fraction = vec_approach(from, cast->move, body->radius, &hits);
  *stop = (SolidStop){MAX(fraction, 0), vec_direction(vec_add_scaled(from, cast->move, fraction))};
  return hits && fraction <= 1;
}

static bool cast_at_body(void *context, int index) {
  Cast *cast = context;
  const World *world = cast->world;
  const Body *body = world_body(world, index);

  Vec half = vec_scale(cast->move, 0.5), images[2];
  Vec middle = world_offset(world, body->position, vec_add(cast->from, half));
  for (int count = world_images(world, body, middle, vec_length(half), images); count > 0;
       count--) {
    SolidStop stop;
    if (!cast_at(cast, body, vec_sub(images[count - 1], half), &stop)) continue;
    if (stop.fraction > cast->fraction ||
        (stop.fraction == cast->fraction && index > cast->hit->body))
      continue;
    if (index != TERRAIN &&
        reaches(world, body, world_offset(world, body->position, cast->start), 0))
      break;
    cast->fraction = stop.fraction;
    *cast->hit =
        (WorldRay){index, vec_add_scaled(cast->from, cast->move, stop.fraction), stop.normal};
  }
  work_charge(20);
  return !work_exhausted();
}

bool world_ray(const World *world, Vec from, Vec to, uint32_t layers, WorldRay *hit) {
  Vec line = vec_sub(to, from);
  double length = vec_length(line), stretch = MAX(length / STRETCHES, LEAST_STRETCH);
  int count = (int)MAX(length / stretch, world->wrap > 0 ? 2 * fabs(line.x) / world->wrap : 0) + 1;
  Cast cast = {world, .start = from, .move = vec_scale(line, 1.0 / count), .fraction = 2,
               .hit = hit};
  for (int i = 0; i < count && !work_exhausted(); i++) {
    cast.from = vec_add_scaled(from, cast.move, i);
    if (world->terrain.solid.grid && layers >> TERRAIN & 1) cast_at_body(&cast, TERRAIN);
    bounds_find(world, (Disc){vec_add_scaled(cast.from, cast.move, 0.5), length / count / 2},
                layers, cast_at_body, &cast);
    work_charge(20);
    if (cast.fraction > 1) continue;
    hit->distance = (i + cast.fraction) * length / count;
    return true;
  }
  return false;
}
