// Rays.
#include "runtime/physics/collision/contacts.h"

// A ray that starts this near to a surface starts on it.
#define ON_SURFACE 1e-6
// One that leaves a slope of pixels may pass through the steps for this many cells.
#define STEP_LENGTH 4.0

// A ray looks for bodies a stretch at a time, so that it can stop at the first.
enum { LEAST_STRETCH = 32, STRETCHES = 64, WORK_PER_CAST = 20 };

// One stretch of a ray.
typedef struct Cast {
  const World *world;
  Vec from, move;
  Vec start, direction; // of the whole ray
  bool is_first;
  double fraction; // of the nearest hit so far
  WorldRay *hit;
} Cast;

// The normal of the surface beside an empty point, by the slope that a body would meet there.
static bool surface_at(const Solid *solid, bool smooth, Vec outside, Vec *normal) {
  SolidHit hits[SOLID_MAX_HITS];
  if (!solid_probe(solid, outside, 0, 0.011, smooth, hits) || hits[0].buried) return false;
  *normal = hits[0].normal;
  return true;
}

// How many cells of a ray to skip, because it starts on the surface and leaves it.
static double leaving_length(const Solid *solid, bool smooth, Vec start, Vec direction) {
  int inside = 0;
  Vec outside = start, normal;
  for (int i = 0; i < 4; i++) {
    Vec corner = vec_add_scaled(start, (Vec){i % 2 ? 1 : -1, i / 2 ? 1 : -1}, ON_SURFACE);
    if (solid_holds(solid, corner))
      inside++;
    else
      outside = corner;
  }
  if (inside == 0 || inside == 4) return 0;

  double length = 100 * ON_SURFACE, clear = 0;
  bool leaves_slope =
      smooth && surface_at(solid, true, outside, &normal) && vec_dot(normal, direction) > 0;
  while (leaves_slope && length < STEP_LENGTH) {
    Vec from = vec_add_scaled(start, direction, length);
    if (!solid_holds(solid, from)) clear = length;
    SolidStop stop;
    if (!solid_ray(solid, from, vec_scale(direction, STEP_LENGTH - length), &stop)) break;

    // A wall that is so near is still a wall.
    double distance = stop.fraction * (STEP_LENGTH - length);
    outside = vec_add_scaled(vec_add_scaled(from, direction, distance), stop.normal, ON_SURFACE);
    if (distance > 0 && surface_at(solid, true, outside, &normal) &&
        vec_dot(normal, direction) <= 0)
      break;
    length += distance + STEP_LENGTH / 64;
  }
  return solid_holds(solid, vec_add_scaled(start, direction, length)) ? clear : length;
}

// From `skipped` of the way on. It passes through one-way cells unless it comes down on them.
static bool first_cell(const Solid *solid, Vec start, Vec path, double skipped, bool one_way,
                       SolidStop *stop) {
  while (skipped < 1 && !work_exhausted()) {
    Vec from = vec_add_scaled(start, path, skipped);
    if (!solid_ray(solid, from, vec_scale(path, 1 - skipped), stop)) return false;

    stop->fraction = skipped + stop->fraction * (1 - skipped);
    if (!one_way || (stop->normal.y == -1 && !solid_holds(solid, from))) return true;
    skipped = stop->fraction + 0.25 / vec_length(path);
    work_charge(WORK_PER_CAST);
  }
  return false;
}

// `from` is the offset from the body's centre of mass.
static bool cast_at_cells(const Cast *cast, const Body *body, const Solid *solid, Vec from,
                          SolidStop *stop) {
  const Piece *piece = body->piece;
  bool smooth = piece->cell < 2;
  Vec path = vec_scale(vec_unturn(cast->move, body->turn), 1 / piece->cell);
  Vec start = piece_local(piece, from, body->turn), normal;

  // Stretches overlap a little, so that no surface falls between two.
  double skipped =
      cast->is_first ? leaving_length(solid, smooth, start, vec_direction(path)) : -ON_SURFACE;
  if (skipped != 0) skipped /= MAX(vec_length(path), ON_SURFACE);
  if (!first_cell(solid, start, path, skipped, solid != &piece->solid, stop)) return false;

  Vec outside =
      vec_add_scaled(vec_add_scaled(start, path, stop->fraction), stop->normal, ON_SURFACE);
  if (surface_at(solid, smooth, outside, &normal) && vec_dot(normal, path) < 0)
    stop->normal = normal;
  stop->normal = vec_turn(stop->normal, body->turn);
  return true;
}

static bool cast_at(const Cast *cast, const Body *body, Vec from, SolidStop *stop) {
  if (body->piece) return cast_at_cells(cast, body, &body->piece->solid, from, stop);

  if (body->kind == BODY_BOX) {
    if (!box_ray(body->half, vec_unturn(from, body->turn), vec_unturn(cast->move, body->turn),
                 stop))
      return false;
    stop->normal = vec_turn(stop->normal, body->turn);
    return true;
  }

  bool hits = false;
  if (vec_dot(from, cast->move) >= 0) return false;
  double fraction = vec_approach(from, cast->move, body->radius, &hits);
  *stop = (SolidStop){MAX(fraction, 0), vec_direction(vec_add_scaled(from, cast->move, fraction))};
  return hits && fraction <= 1;
}

static bool starts_inside(const Cast *cast, const Body *body) {
  Vec step = vec_scale(cast->direction, 10 * ON_SURFACE);
  return body_reaches_disc(cast->world, body, vec_add(cast->start, step), 0) &&
         body_reaches_disc(cast->world, body, vec_sub(cast->start, step), 0);
}

static void note_hit(Cast *cast, int index, const SolidStop *stop) {
  if (stop->fraction > cast->fraction ||
      (stop->fraction == cast->fraction && index > cast->hit->body))
    return;

  cast->fraction = stop->fraction;
  *cast->hit =
      (WorldRay){index, vec_add_scaled(cast->from, cast->move, stop->fraction), stop->normal};
  if (index != TERRAIN) return;
  Vec middle = vec_scale((Vec){stop->x + 0.5, stop->y + 0.5}, cast->world->terrain.piece.cell);
  cast->hit->value = terrain_value(cast->world, terrain_cell_at(cast->world, middle));
}

static bool cast_at_body(void *context, int index) {
  Cast *cast = context;
  const World *world = cast->world;
  const Body *body = world_body(world, index);
  work_charge(WORK_PER_CAST);
  if (body->sensor) return true;

  Vec half = vec_scale(cast->move, 0.5), images[2];
  Vec middle = world_offset(world, body->position, vec_add(cast->from, half));
  for (int count = world_images(world, body, middle, vec_length(half), images); count > 0;
       count--) {
    SolidStop stop;
    if (!cast_at(cast, body, vec_sub(images[count - 1], half), &stop)) continue;
    if (body->one_way && body->fixed && stop.normal.y > -FOOTING) continue;
    if (index != TERRAIN && starts_inside(cast, body)) break;
    note_hit(cast, index, &stop);
  }
  return !work_exhausted();
}

static void cast_at_terrain(Cast *cast) {
  const World *world = cast->world;
  const Body *terrain = world_body(world, TERRAIN);
  cast_at_body(cast, TERRAIN);

  SolidStop stop;
  Vec from = world_offset(world, terrain->position, cast->from);
  if (world->terrain.ledges.grid && cast->move.y > 0 &&
      cast_at_cells(cast, terrain, &world->terrain.ledges, from, &stop))
    note_hit(cast, TERRAIN, &stop);
}

bool world_ray(const World *world, Vec from, Vec to, uint32_t layers, WorldRay *hit) {
  Vec line = vec_sub(to, from);
  double length = vec_length(line), stretch = MAX(length / STRETCHES, LEAST_STRETCH);
  int count = (int)MAX(length / stretch, world->wrap > 0 ? 2 * fabs(line.x) / world->wrap : 0) + 1;
  Cast cast = {world,         from,      vec_scale(line, 1.0 / count), from, vec_direction(line),
               .fraction = 2, .hit = hit};
  Vec half = {fabs(cast.move.x) / 2, fabs(cast.move.y) / 2};

  for (int i = 0; i < count && !work_exhausted(); i++) {
    cast.from = vec_add_scaled(from, cast.move, i);
    cast.is_first = i == 0;
    if (world->terrain.piece.solid.grid && layers >> TERRAIN & 1) cast_at_terrain(&cast);
    bounds_find(world, (Extent){vec_add_scaled(cast.from, cast.move, 0.5), half}, layers,
                cast_at_body, &cast);
    work_charge(WORK_PER_CAST);
    if (cast.fraction > 1) continue;

    hit->distance = (i + cast.fraction) * length / count;
    return true;
  }
  return false;
}
