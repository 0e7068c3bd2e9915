// From touches to manifolds.
#include "runtime/physics/collision/contacts.h"

// Normals closer than this (a cosine) are the same, and points closer than this (in pixels).
#define SAME_NORMAL 0.99999
#define SAME_PLACE 0.05
// A point must stick out this far between its neighbours to be of any use.
#define BULGE 0.005
// A new contact goes on from an old one whose normal is at least this near.
#define SAME_CONTACT 0.8F
// The widest spike, in pixels, that an outline can close round.
#define SPIKE_WIDTH 6.0

enum { RECENT_GROUPS = 8, MATCH_WINDOW = 24, WORK_PER_POINT = 20, WORK_PER_COMPARISON = 2 };

// A walker's footing holds it straight up, so that slopes neither slow it nor slide it.
static void level_footing(World *world, const Body *walker, const Body *other, double side) {
  for (int i = 0; i < world->touches.count; i++) {
    Touch *touch = &world->touches.items[i];
    Vec normal = vec_scale(touch->normal, side);
    bool runs_into = normal.x * (walker->aim[X] - other->aim[X]) < -1e-4;
    if (!walker_stands(world, walker, other, touch, side) || (runs_into && !walker->walking))
      continue;

    touch->gap /= fabs(normal.y);
    if (walker->lift > 0) touch->gap = MAX(touch->gap - walker->lift, 0);
    touch->normal = (Vec){0, -side * world_down(world)};
  }
}

// Whether the touches face opposite sides of something thin.
static bool straddle(const Touch *a, const Touch *b) {
  Vec across = vec_sub(a->arm_b, b->arm_b);
  return vec_dot(a->normal, b->normal) < -SAME_CONTACT && vec_dot(across, a->normal) > 0 &&
         vec_dot(across, across) < SPIKE_WIDTH * SPIKE_WIDTH;
}

// The discs round a spike that is inside an outline are pushed opposite ways, which would rock the
// piece for ever. So they only hold it. Neighbouring discs are near each other in the list.
static void hold_on_spikes(Touch *touches, int count) {
  for (int i = 0; i < count; i++) {
    Touch *touch = &touches[i];
    if (touch->gap > -TOUCH_GAP) continue;

    for (int j = MAX(i - MATCH_WINDOW, 0); j < MIN(i + MATCH_WINDOW, count); j++) {
      if (touches[j].gap > 0 || !straddle(touch, &touches[j])) continue;
      touch->arm = vec_add_scaled(touch->arm, touch->normal, -touch->gap);
      touch->gap = 0;
      break;
    }
    work_charge(WORK_PER_POINT);
  }
}

static bool comes_before(const Touch *a, const Touch *b) {
  return a->group != b->group ? a->group < b->group : a->along < b->along;
}

// By the way that they face, and then along that surface. A group is named by its first touch.
// Where one body slides along the other, only the places on that one tell how it can tip.
static void sort_touches(Touch *touches, int count, bool along_b) {
  int recent[RECENT_GROUPS], groups = 0;
  for (int i = 0; i < count; i++) {
    Touch *touch = &touches[i];
    touch->group = i;
    for (int j = 0; j < MIN(groups, RECENT_GROUPS); j++)
      if (vec_dot(touches[recent[j]].normal, touch->normal) > SAME_NORMAL) touch->group = recent[j];
    if (touch->group == i) recent[groups++ % RECENT_GROUPS] = i;
    touch->along = vec_cross(touches[touch->group].normal, along_b ? touch->arm_b : touch->arm);
  }

  // Shell's sort: the lists are mostly short, and ties must fall the same way everywhere.
  for (int stride = count / 3 + 1;; stride = stride / 3 + 1) {
    for (int i = stride; i < count; i++)
      for (int j = i; j >= stride && comes_before(&touches[j], &touches[j - stride]); j -= stride) {
        Touch later = touches[j - stride];
        touches[j - stride] = touches[j];
        touches[j] = later;
      }
    if (stride == 1) return;
  }
}

// Whether `middle` adds nothing to the touches on either side of it.
static bool is_between(const Touch *first, const Touch *middle, const Touch *last) {
  double before = middle->along - first->along, after = last->along - middle->along;
  return first->group == last->group &&
         (middle->gap + BULGE) * (before + after) > first->gap * after + last->gap * before;
}

// Keeps the convex hull of each group, which is all that a plane can touch. Returns how many.
static int keep_hulls(Touch *touches, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    const Touch *touch = &touches[i];
    if (kept > 0 && touches[kept - 1].group == touch->group &&
        touch->along - touches[kept - 1].along < SAME_PLACE) {
      if (touch->gap >= touches[kept - 1].gap) continue;
      kept--;
    }

    while (kept >= 2 && is_between(&touches[kept - 2], &touches[kept - 1], touch)) kept--;
    touches[kept++] = *touch;
  }
  return kept;
}

// A plain circle's own friction is no part of its contacts: see forces.c. It only grips what lies
// on it, a little. `fall` is how far the normal points down.
static float friction_between(const Body *a, const Body *b, double fall) {
  if (body_is_plain_circle(a) || body_is_plain_circle(b)) {
    const Body *circle = body_is_plain_circle(a) ? a : b, *load = circle == a ? b : a;
    bool bears = (circle == a ? fall : -fall) > FOOTING && circle->dynamic && load->dynamic &&
                 !body_is_plain_circle(load);
    return bears && circle->material.friction > 0
               ? MIN(CIRCLE_FRICTION, (float)load->material.friction)
               : 0;
  }
  if (b->kind == BODY_TERRAIN) return (float)a->material.friction;
  return (float)sqrt(a->material.friction * b->material.friction);
}

// The cell behind a touch. At a corner, or at the very end of a side, it may lie to one side.
static int cell_behind(const World *world, const Touch *touch, Vec towards_middle) {
  const Vec nudges[] = {towards_middle, {0, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
  Vec inside = vec_add_scaled(touch->arm_b, touch->normal, -0.01);
  for (size_t i = 0; i < COUNT_OF(nudges); i++) {
    int cell = terrain_cell_at(world, vec_add_scaled(inside, nudges[i], 0.1));
    CellKind kind = cell < 0 ? CELL_EMPTY : world->terrain.legend.kinds[terrain_value(world, cell)];
    if (kind == CELL_SOLID || kind == CELL_ONE_WAY) return cell;
  }
  return terrain_cell_at(world, vec_add_scaled(inside, touch->normal, -1));
}

static void apply_materials(const World *world, Manifold *manifold, const Touch *touches) {
  float friction = 0;
  for (int i = 0; i < manifold->count; i++) {
    ManifoldPoint *point = &manifold->points[i];
    Vec across = vec_sub(touches[manifold->count - 1 - i].arm_b, touches[i].arm_b);
    point->cell = cell_behind(world, &touches[i], vec_limit(across, 1));
    point->value = point->cell < 0 ? 0 : terrain_value(world, point->cell);

    const CellMaterial *material = &world->terrain.legend.materials[point->value];
    manifold->bounce = MAX(manifold->bounce, material->bounce);
    friction += material->friction;
  }
  manifold->friction *= friction / (float)manifold->count;
}

// A fixed body is not turned by contacts, but may turn by itself.
static bool has_lever(const Body *body) {
  return body->kind != BODY_TERRAIN && !body->upright && !body_is_plain_circle(body);
}

static Manifold manifold_of(const World *world, const Body *a, const Body *b, const Touch *touches,
                            int count) {
  Vec normal = touches[0].normal, tangent = vec_perpendicular(normal);
  double turns_a = has_lever(a), turns_b = has_lever(b);
  Manifold manifold = {.normal = point_of(normal),
                       .friction = friction_between(a, b, normal.y * world_down(world)),
                       .bounce = (float)MAX(a->material.bounce, b->material.bounce),
                       .count = (uint8_t)count,
                       .turns = has_lever(a) || has_lever(b) || count == 2};

  // A circle's normals pass through its centre.
  double levers_a = a->shape == SHAPE_CIRCLE ? 0 : turns_a,
         levers_b = b->shape == SHAPE_CIRCLE ? 0 : turns_b;
  for (int i = 0; i < count; i++) {
    const Touch *touch = &touches[i];
    manifold.points[i] =
        (ManifoldPoint){.lever_a = (float)(levers_a * vec_cross(touch->arm, normal)),
                        .lever_b = (float)(levers_b * vec_cross(touch->arm_b, normal)),
                        .gap = (float)touch->gap,
                        .found_gap = (float)touch->gap,
                        .arm = point_of(touch->arm)};
  }

  // Friction acts at the point that is nearer to touching.
  const Touch *nearer = &touches[touches[count - 1].gap < touches[0].gap];
  manifold.tangent_a = (float)(turns_a * vec_cross(nearer->arm, tangent));
  manifold.tangent_b = (float)(turns_b * vec_cross(nearer->arm_b, tangent));

  // It must be the same point of both, or two that are jammed together would brake their turning.
  if (body_can_tip(a) && body_can_tip(b)) manifold.tangent_b += MIN((float)nearer->gap, TOUCH_GAP);
  return manifold;
}

bool manifolds_make(World *world, int index_a, int index_b) {
  const Body *a = world_body(world, index_a), *b = world_body(world, index_b);
  Touch *touches = world->touches.items;
  int count = world->touches.count;
  world->manifolds.count = 0;
  if (count == 0) return true;

  if (body_is_walker(a) && !b->sensor) level_footing(world, a, b, 1);
  if (body_is_walker(b) && !a->sensor) level_footing(world, b, a, -1);
  if (a->shape == SHAPE_CELLS && b->shape == SHAPE_CELLS) hold_on_spikes(touches, count);
  sort_touches(touches, count, body_can_tip(b) && (!body_can_tip(a) || b->radius < a->radius));
  work_charge(WORK_PER_POINT * (int64_t)count);
  count = keep_hulls(touches, count);
  if (!LIST_RESERVE(world, world->manifolds, count)) return false;

  for (int i = 0; i < count;) {
    int points = i + 1 < count && touches[i + 1].group == touches[i].group ? 2 : 1;
    Manifold *manifold = &world->manifolds.items[world->manifolds.count++];
    *manifold = manifold_of(world, a, b, &touches[i], points);
    if (index_b == TERRAIN) apply_materials(world, manifold, &touches[i]);
    i += points;
  }
  return true;
}

// Hands an old point's impulses to the nearest new one that faces the same way. Both lists follow
// the outline, so the search stays near `cursor`.
static void inherit(World *world, const Manifold *old, const ManifoldPoint *from, int cursor) {
  Manifold *heir = NULL;
  ManifoldPoint *heir_point = NULL;
  float nearest = HUGE_VALF;
  int end = MIN(cursor + MATCH_WINDOW, world->manifolds.count);
  for (int i = MAX(cursor - MATCH_WINDOW, 0); i < end; i++) {
    Manifold *manifold = &world->manifolds.items[i];
    float facing = old->normal.x * manifold->normal.x + old->normal.y * manifold->normal.y;
    if (facing < SAME_CONTACT) continue;

    manifold->was_touching |= from->touching;
    for (int j = 0; j < manifold->count; j++) {
      float x = manifold->points[j].arm.x - from->arm.x,
            y = manifold->points[j].arm.y - from->arm.y;
      float distance = x * x + y * y + 1 - facing;
      if (distance >= nearest) continue;
      nearest = distance;
      heir = manifold;
      heir_point = &manifold->points[j];
    }
    work_charge(WORK_PER_COMPARISON);
  }
  if (!heir || from->impulse == 0) return;

  heir_point->impulse += from->impulse;
  heir->tangent_impulse +=
      old->tangent_impulse * from->impulse / (old->points[0].impulse + old->points[1].impulse);
}

bool manifolds_replace(World *world, Pair *pair) {
  int count = world->manifolds.count;
  if (!pair_reserve(world, pair, count)) return false;

  bool was_touching = false;
  for (int i = 0; i < pair->count && count > 0; i++) {
    const Manifold *old = &pair->manifolds[i];
    was_touching |= manifold_touches(old);
    for (int j = 0; j < old->count; j++)
      if (old->points[j].touching)
        inherit(world, old, &old->points[j], (int)((int64_t)i * count / pair->count));
  }

  // Two bodies have one contact however it moves, but each wall of the terrain is a new one.
  for (int i = 0; i < count; i++) {
    pair->manifolds[i] = world->manifolds.items[i];
    if (pair->bodies[1] != TERRAIN || pair->sensing) pair->manifolds[i].was_touching = was_touching;
  }
  pair->count = count;
  return true;
}
