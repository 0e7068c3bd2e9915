// Contacts between discs and cells: of circles and pieces, against the terrain and other pieces.
#include "runtime/physics/world_stages.h"

// How far a piece's outline looks for surfaces.
#define OUTLINE_MARGIN 0.75
// A circle that has moved less than this keeps its contacts with terrain that has not changed.
#define REUSE_DISTANCE 0.03

enum { MATCH_WINDOW = 12 };

// The discs of body `a` against the cells of body `b`.
typedef struct Gather {
  World *world;
  int a, b;
  const Piece *cells;
  Vec offset;            // from b's centre of mass to a's
  double radius, margin; // of the discs
  int first;             // the manifold's start in World.contacts
  double room;
  bool buried, failed;
} Gather;

void aim_contact(Vec offset, Vec move, double radius, Vec *normal, double *gap) {
  if (*gap <= 0 || vec_dot(offset, move) >= 0 || vec_dot(move, move) < PAIR_MARGIN * PAIR_MARGIN)
    return;
  bool hits;
  double fraction = vec_approach(offset, move, radius, &hits);
  *normal = vec_direction(vec_add_scaled(offset, move, MIN(fraction, 1)));
  *gap = vec_dot(*normal, offset) - radius;
}

// Whether `middle` adds nothing to the contacts on either side of it, along one flat surface.
static bool is_between(const Contact *first, const Contact *middle, const Contact *last) {
  Vec normal = vec_of(middle->normal);
  if (vec_dot(normal, vec_of(first->normal)) < 0.99999 ||
      vec_dot(normal, vec_of(last->normal)) < 0.99999)
    return false;
  double before = vec_cross(normal, vec_sub(vec_of(middle->arm_a), vec_of(first->arm_a)));
  double after = vec_cross(normal, vec_sub(vec_of(last->arm_a), vec_of(middle->arm_a)));
  if (before * after <= 0) return false;
  double level = (first->gap * after + last->gap * before) / (before + after);
  return middle->gap > level - 1e-3;
}

// `arm` leads to the disc's centre, and `travel` from there to where the disc meets the surface.
static void add_contact(Gather *gather, Vec arm, Vec normal, double gap, Vec travel) {
  ContactList *contacts = &gather->world->contacts;
  if (gather->failed || !LIST_RESERVE(gather->world, *contacts, contacts->count + 1)) {
    gather->failed = true;
    return;
  }
  Vec rim = vec_add_scaled(arm, normal, -gather->radius);
  Contact contact = {.normal = point_of(normal),
                     .gap = (float)gap,
                     .a = gather->a,
                     .b = gather->b,
                     .arm_a = point_of(rim),
                     .arm_b = point_of(vec_add(vec_add(gather->offset, rim), travel))};
  while (contacts->count - gather->first >= 2 &&
         is_between(&contacts->items[contacts->count - 2], &contacts->items[contacts->count - 1],
                    &contact))
    contacts->count--;
  contacts->items[contacts->count++] = contact;
  work_charge(30);
}

// Finds what a disc will hit beyond its margin, after sliding along the surfaces in `hits`.
static void look_ahead(Gather *gather, Vec arm, Vec local, Vec move, const SolidHit *hits,
                       int count) {
  const Piece *cells = gather->cells;
  Vec path = vec_scale(vec_unturn(move, cells->turn), 1 / cells->cell);
  for (int i = 0; i < count; i++) {
    double excess = vec_dot(path, hits[i].normal) + MAX(hits[i].gap, 0);
    if (excess < 0) path = vec_add_scaled(path, hits[i].normal, -excess);
  }
  SolidStop stop;
  if (!solid_sweep(&cells->solid, local, path, gather->radius / cells->cell, &stop)) return;
  Vec normal = vec_turn(stop.normal, cells->turn);
  Vec travel = vec_turn(vec_scale(path, stop.fraction * cells->cell), cells->turn);
  add_contact(gather, arm, normal, -vec_dot(normal, travel), travel);
}

static void gather_disc(Gather *gather, Vec arm) {
  const Piece *cells = gather->cells;
  const Body *a = world_body(gather->world, gather->a), *b = world_body(gather->world, gather->b);
  Vec from_b = vec_add(gather->offset, arm), local = piece_local(cells, from_b, cells->turn);
  Vec move = vec_sub(body_velocity_at(a, arm), body_velocity_at(b, from_b));
  SolidHit hits[SOLID_MAX_HITS];
  int count = solid_probe(&cells->solid, local, gather->radius / cells->cell,
                          gather->margin / cells->cell, hits);
  for (int i = 0; i < count; i++) {
    Vec normal = vec_turn(hits[i].normal, cells->turn);
    double gap = hits[i].gap * cells->cell;
    gather->buried |= hits[i].buried;
    if (!hits[i].buried) gather->room = MIN(gather->room, gap);
    if (hits[i].corner) {
      aim_contact(vec_scale(normal, gap + gather->radius), move, gather->radius, &normal, &gap);
      hits[i] = (SolidHit){vec_unturn(normal, cells->turn), gap / cells->cell};
    }
    add_contact(gather, arm, normal, gap, vec_scale(normal, -gap));
  }
  if (vec_dot(move, move) > gather->margin * gather->margin)
    look_ahead(gather, arm, local, move, hits, count);
}

// The farthest that any point of a body can be from where its centre's velocity takes it.
static double swing_of(const Body *body) {
  return body->piece ? fabs(body->spin) * RADIANS_PER_DEGREE * body->radius : 0;
}

static void gather_body(Gather *gather, double travel) {
  const Body *a = world_body(gather->world, gather->a);
  const Piece *cells = gather->cells, *outline = a->piece;
  double reach = (gather->margin + travel) / cells->cell;
  Vec centre = piece_local(cells, gather->offset, cells->turn);
  if (!solid_near(&cells->solid, centre, centre, a->radius / cells->cell + reach)) return;
  if (!outline) {
    gather_disc(gather, (Vec){0, 0});
    return;
  }
  reach += gather->radius / cells->cell;
  Vec turn = vec_scale(vec_unturn(outline->turn, cells->turn), outline->cell / cells->cell);
  for (int i = 0; i < outline->point_count && !work_exhausted(); i++) {
    Vec point = vec_of(outline->points[i]);
    Vec local = vec_add(centre, vec_turn(vec_sub(point, outline->balance), turn));
    if (solid_near(&cells->solid, local, local, reach))
      gather_disc(gather, piece_arm(outline, point, outline->turn));
  }
  work_charge(6 * (int64_t)outline->point_count);
}

// Appends the contacts. The result's `room` is how far `a` can move without coming near a cell.
static Gather gather_contacts(World *world, int a, int b, const Piece *cells) {
  const Body *body = world_body(world, a), *other = world_body(world, b);
  double radius = body->piece ? body->piece->point_radius : body->radius;
  double margin = body->piece ? OUTLINE_MARGIN : GROUND_MARGIN;
  double travel =
      vec_length(vec_sub(body->velocity, other->velocity)) + swing_of(body) + swing_of(other);
  Gather gather = {world,
                   a,
                   b,
                   cells,
                   .radius = radius,
                   .margin = margin,
                   .first = world->contacts.count,
                   .room = margin};
  Vec images[2];
  int count = world_images(world, other, world_offset(world, other->position, body->position),
                           body->radius + margin + travel, images);
  for (int i = 0; i < count; i++) {
    gather.offset = images[i];
    gather_body(&gather, travel);
  }
  gather.room += radius * (body->piece ? 0.8 : 0.4);
  work_charge(30);
  return gather;
}

// The body with fewer discs is tested against the other's cells.
static Gather gather_pair(World *world, const Pair *pair) {
  const Piece *a = world_body(world, pair->a)->piece, *b = world_body(world, pair->b)->piece;
  if (!a && !b) __builtin_unreachable(); // two circles have no cells
  if (a && (!b || b->point_count < a->point_count))
    return gather_contacts(world, pair->b, pair->a, a);
  return gather_contacts(world, pair->a, pair->b, b);
}

bool pair_has_contact(World *world, const Pair *pair) {
  Gather gather = gather_pair(world, pair);
  bool found = gather.failed || world->contacts.count > gather.first;
  world->contacts.count = gather.first;
  return found;
}

// Hands each old contact's impulses to the nearest new one that faces the same way. Both lists
// follow the outline, so the search stays near the last match.
static void inherit(World *world, Manifold old, Manifold new) {
  Contact *contacts = world->contacts.items;
  int cursor = 0;
  for (int i = 0; i < old.count; i++) {
    const Contact *from = &world->old_contacts.items[old.first + i];
    if (from->touch.impulse == 0) continue;
    int best = -1, end = MIN(cursor + 4 * MATCH_WINDOW, new.count);
    double nearest = HUGE_VAL;
    for (int j = MAX(cursor - MATCH_WINDOW, 0); j < end; j++) {
      const Contact *to = &contacts[new.first + j];
      double facing = vec_dot(vec_of(from->normal), vec_of(to->normal));
      Vec apart = vec_sub(vec_of(from->arm_a), vec_of(to->arm_a));
      double distance = vec_dot(apart, apart) + 1 - facing;
      if (to->a != from->a || facing < 0.8 || distance >= nearest) continue;
      nearest = distance;
      best = j;
    }
    work_charge(4 * (int64_t)MIN(new.count, 5 * MATCH_WINDOW));
    if (best < 0) continue;
    cursor = best;
    contacts[new.first + best].touch.impulse += from->touch.impulse;
    contacts[new.first + best].touch.grip += from->touch.grip;
  }
}

static bool replace(World *world, Manifold *manifold, const Gather *gather) {
  Manifold new = {gather->first, world->contacts.count - gather->first};
  inherit(world, *manifold, new);
  *manifold = new;
  return !gather->failed && !work_exhausted();
}

static bool keep(World *world, Manifold *manifold) {
  ContactList *contacts = &world->contacts;
  if (manifold->count == 0) return true;
  if (!LIST_RESERVE(world, *contacts, contacts->count + manifold->count)) return false;
  for (int i = 0; i < manifold->count; i++)
    contacts->items[contacts->count + i] = world->old_contacts.items[manifold->first + i];
  manifold->first = contacts->count;
  contacts->count += manifold->count;
  work_charge(3 * (int64_t)manifold->count);
  return true;
}

static bool collide_terrain(World *world, int index) {
  Body *body = world_body(world, index);
  Vec drift = vec_sub(body->position, body->probed);
  bool still = !body->piece && body->probed_version == world->terrain_version &&
               vec_dot(drift, drift) < REUSE_DISTANCE * REUSE_DISTANCE &&
               vec_dot(body->velocity, body->velocity) < PAIR_MARGIN * PAIR_MARGIN;
  if (still) return keep(world, &body->ground);
  body->probed = body->position;
  body->ground_room = HUGE_VALF;
  if (!world->terrain.solid.grid || !layers_collide(world, body->layer, TERRAIN)) {
    body->ground.count = 0;
    return true;
  }
  Gather gather = gather_contacts(world, index, TERRAIN, &world->terrain);
  body->ground_room = (float)(gather.room - REUSE_DISTANCE);
  // Contacts that were aimed along a fast move do not hold for a slow one.
  bool slow = vec_dot(body->velocity, body->velocity) < PAIR_MARGIN * PAIR_MARGIN;
  body->probed_version = slow && !gather.buried ? world->terrain_version : 0;
  if (gather.buried && !body->piece) body->velocity = (Vec){0, 0};
  return replace(world, &body->ground, &gather);
}

static bool collide_pair(World *world, Pair *pair) {
  Body *a = world_body(world, pair->a), *b = world_body(world, pair->b);
  if (!a->active && !b->active) return keep(world, &pair->manifold);
  Gather gather = gather_pair(world, pair);
  // The discs are the other body's half of the time, so only the gap between the two is known.
  double room = gather.room - (a->piece && b->piece ? 0.8 * gather.radius : 0);
  if (body_stops(b, a)) a->room = MIN(a->room, (float)room);
  if (body_stops(a, b)) b->room = MIN(b->room, (float)room);
  pair->near = world->contacts.count > gather.first;
  return replace(world, &pair->manifold, &gather);
}

bool collide_cells(World *world) {
  ContactList spare = world->old_contacts;
  world->old_contacts = world->contacts;
  world->contacts = spare;
  world->contacts.count = 0;
  for (int i = 1; i < world->bodies.count; i++) {
    Body *body = world_body(world, i);
    if (!body_is_dynamic(body))
      body->ground.count = 0;
    else if (!(body->active ? collide_terrain(world, i) : keep(world, &body->ground)))
      return false;
    body->room = world->pieces ? MIN(body->ground_room, (float)GROUND_MARGIN) : body->ground_room;
  }
  for (int i = 0; world->pieces && i < world->pairs.count; i++)
    if (!world->pairs.items[i].of_circles && !collide_pair(world, &world->pairs.items[i]))
      return false;
  return true;
}
