// The surfaces that two moving bodies may meet in a step.
//
// The solver takes each touch as a plane that the bodies may approach but not cross: a speculative
// contact. For slow bodies the nearest planes will do. Fast ones would be stopped by planes that
// they should miss, and miss others. So they are advanced from hit to hit, sliding along what they
// meet, and each plane is taken from where they meet it. This is conservative advancement.
#include "runtime/physics/collision/contacts.h"

// A corner's plane is trusted only from this close.
#define CORNER_GAP 0.02
// How far to go past a ghost, to see what it turns into.
#define GHOST_STRIDE 0.25
// The most that a look at cells covers, in pixels, and that any look covers, in radians.
#define CELLS_STRIDE 4.0
#define TURN_STRIDE 0.15
// A body that is deeper than this in something one-way is passing through it.
#define LEDGE_DEPTH 0.3
#define SETTLING_SPEED 0.2
// Fixed bodies this close together are flush.
#define FLUSH 0.02
// A normal that leans less than this deflects nothing, at any speed.
#define LEAST_TILT 1e-5

enum { SPARE_LOOKS = 16, WORK_PER_LOOK = 30 };

double pair_margin(const Body *a, const Body *b) {
  bool on_cells = (a->shape == SHAPE_CIRCLE && b->shape == SHAPE_CELLS) ||
                  (a->shape == SHAPE_CELLS && b->shape == SHAPE_CIRCLE);
  return (on_cells ? GROUND_MARGIN : CONTACT_MARGIN) + a->lift + b->lift;
}

// Seams

// Whether a fixed body, or the terrain, holds a point of the world.
typedef struct Cover {
  const World *world;
  const Body *mover, *surface; // neither of these counts
  Vec point;
  double margin;
  bool found;
} Cover;

static bool note_cover(void *context, int index) {
  Cover *cover = context;
  const Body *body = world_body(cover->world, index);
  if (body->dynamic || body == cover->surface || body->sensor || body->mass == 0) return true;
  if (body->one_way && !cover->surface->one_way) return true;

  Vec offset = index == TERRAIN ? vec_sub(cover->point, body->position)
                                : world_offset(cover->world, body->position, cover->point);
  cover->found = body_reaches(body, offset, cover->margin);
  return !cover->found;
}

static bool is_covered(Cover cover, Vec point, double margin) {
  const World *world = cover.world;
  cover.point = point;
  cover.margin = margin;
  if (layers_collide(world, cover.mover->layer, TERRAIN)) note_cover(&cover, TERRAIN);
  if (!cover.found)
    bounds_find(world, (Extent){point, {0, 0}}, world->layer_hits[cover.mover->layer], note_cover,
                &cover);
  return cover.found;
}

// Where fixed bodies are flush, the sides between them are no surface, nor are their corners.
static bool is_hidden(Cover cover, Vec arm, Vec normal, bool corner) {
  Vec point = vec_add(cover.surface->position, arm);
  if (!corner) return is_covered(cover, vec_add_scaled(point, normal, 4 * FLUSH), FLUSH);

  // A true corner has room on both sides of its tangent.
  Vec out = vec_add_scaled(point, normal, LEAST_TILT / 4);
  Vec along = vec_scale(vec_perpendicular(normal), 0.25);
  return is_covered(cover, vec_add(out, along), 0) || is_covered(cover, vec_sub(out, along), 0);
}

// A tilted box's side may face a corner that is only a seam. It then meets the flat surface there.
// `side` is 1 if the surface is `b`, and -1 if it is `a`.
static void flatten_seam(Cover cover, Touch ends[2], double side) {
  Vec normal = vec_scale(ends->normal, side), local = vec_unturn(normal, cover.surface->turn);
  if (MIN(fabs(local.x), fabs(local.y)) < LEAST_TILT) return;
  const Touch *nearer = &ends[ends[1].gap < ends[0].gap];
  if (!is_hidden(cover, side > 0 ? nearer->arm_b : nearer->arm, normal, true)) return;

  Vec face = fabs(local.x) > fabs(local.y) ? (Vec){copysign(1, local.x), 0}
                                           : (Vec){0, copysign(1, local.y)};
  for (int i = 0; i < 2; i++) {
    ends[i].normal = vec_scale(vec_turn(face, cover.surface->turn), side);
    ends[i].gap *= vec_dot(face, local);
  }
}

static void mark_seams(World *world, const Body *a, const Body *b, int first) {
  const Body *surface = a->dynamic ? b : a;
  bool has_neighbours = world->fixed_count > (surface->kind != BODY_TERRAIN) ||
                        (surface->kind != BODY_TERRAIN && world->terrain.piece.solid.grid);
  if (surface->dynamic || surface->shape == SHAPE_CIRCLE || !has_neighbours) return;

  // Boxes touch in twos, and the middle of those speaks for the side.
  Cover cover = {world, surface == a ? b : a, surface};
  bool in_twos = MIN(a->shape, b->shape) == SHAPE_BOX;
  double side = surface == a ? -1 : 1;
  for (int i = first; i < world->touches.count; i++) {
    Touch *touch = &world->touches.items[i];
    if (touch->buried) continue;
    Touch *last = in_twos ? &world->touches.items[++i] : touch;
    if (touch->ghost) continue;

    Vec arms = surface == a ? vec_add(touch->arm, last->arm) : vec_add(touch->arm_b, last->arm_b);
    touch->ghost = last->ghost =
        is_hidden(cover, vec_scale(arms, 0.5), vec_scale(touch->normal, side), touch->corner);
    if (in_twos && !touch->ghost) flatten_seam(cover, touch, side);
  }
}

// One-way surfaces

// Keeps what stops a body from above. `side` is 1 if that body is `a`, and -1 if it is `b`.
static void mark_ledges(World *world, int first, double side, bool is_one_body) {
  Touch *touches = world->touches.items;
  double lowest_inside = -HUGE_VAL;
  for (int i = first; i < world->touches.count; i++)
    if (touches[i].gap < -LEDGE_DEPTH && !touches[i].ghost)
      lowest_inside = is_one_body ? HUGE_VAL : MAX(lowest_inside, touches[i].arm.y);

  // A body may stand on one ledge of the terrain with its head in another.
  for (int i = first; i < world->touches.count; i++) {
    Touch *touch = &touches[i];
    touch->ghost |= touch->normal.y * side > -FOOTING || touch->gap < -LEDGE_DEPTH ||
                    touch->arm.y < lowest_inside + 1;
  }
}

// The advance

typedef struct Advance {
  World *world;
  const Body *a, *b;
  Shape shapes[2];
  bool on_ledges; // shapes[1] is the terrain's one-way cells
  bool may_tip;   // one is fixed, and the other has corners and can turn
  bool stops;
  double margin;
  Vec start; // from b's centre to a's
  Vec moved; // since then
  double turned[2];
  Vec velocity; // of `a`, as `b` sees it
  double turning[2];
  double left; // the share of the step
} Advance;

static double parting(const Touch *touch, Vec move, const double turns[2]) {
  return vec_dot(touch->normal, move) + turns[0] * vec_cross(touch->arm, touch->normal) -
         turns[1] * vec_cross(touch->arm_b, touch->normal);
}

static double closing_speed(const Advance *advance, const Touch *touch) {
  return -parting(touch, advance->velocity, advance->turning);
}

static double travel_of(const Advance *advance) {
  return vec_length(advance->velocity) + body_swing(advance->a, advance->turning[0]) +
         body_swing(advance->b, advance->turning[1]);
}

// Appends the touches of the shapes as they are now.
static bool look(Advance *advance, double reach) {
  World *world = advance->world;
  const Body *a = advance->a, *b = advance->b;
  int first = world->touches.count;
  if (advance->turned[0] != 0) advance->shapes[0].turn = vec_turn_by(a->turn, advance->turned[0]);
  if (advance->turned[1] != 0) advance->shapes[1].turn = vec_turn_by(b->turn, advance->turned[1]);

  Collision collision = {world,
                         &advance->shapes[0],
                         &advance->shapes[1],
                         vec_add(advance->start, advance->moved),
                         reach,
                         reach < advance->margin + SETTLING_SPEED};
  collide_shapes(&collision);
  work_charge(WORK_PER_LOOK);
  if (collision.failed) return false;
  if (world->touches.count == first || a->sensor || b->sensor) return true;

  if (!advance->on_ledges) mark_seams(world, a, b, first);
  if (advance->on_ledges || (b->one_way && b->fixed))
    mark_ledges(world, first, 1, !advance->on_ledges);
  else if (a->one_way && a->fixed)
    mark_ledges(world, first, -1, true);
  return true;
}

static bool is_at_hand(const Advance *advance, const Touch *touch) {
  if (touch->gap >= (touch->corner ? CORNER_GAP : advance->margin)) return false;
  if (!advance->may_tip) return true;

  // How a body that skims a wall tips depends on how much of the wall is under it when they meet.
  double closing = closing_speed(advance, touch);
  double skimming = fabs(vec_cross(touch->normal, advance->velocity));
  return closing * advance->left <= touch->gap || touch->gap * skimming <= closing * GHOST_STRIDE;
}

// Takes out of the velocity what would cross the surfaces at hand. Returns whether one was hit.
static bool slide(Advance *advance, int first) {
  bool hit = false;
  for (int i = first; i < advance->world->touches.count; i++) {
    Touch *touch = &advance->world->touches.items[i];
    double excess = closing_speed(advance, touch) - MAX(touch->gap, 0) / advance->left;
    touch->needed = !touch->ghost && excess > 1e-6 && is_at_hand(advance, touch);
  }

  for (int i = first; i < advance->world->touches.count; i++) {
    const Touch *touch = &advance->world->touches.items[i];
    if (!touch->needed) continue;
    double speed = closing_speed(advance, touch),
           excess = speed - MAX(touch->gap, 0) / advance->left;
    if (excess > 0) advance->velocity = vec_add_scaled(advance->velocity, touch->normal, excess);
    hit |= speed > CONTACT_MARGIN;
  }
  return hit;
}

// The share of the step until the next hit, or `most`.
static double time_to_hit(const Advance *advance, int first, double most) {
  for (int i = first; i < advance->world->touches.count; i++) {
    const Touch *touch = &advance->world->touches.items[i];
    double speed = closing_speed(advance, touch), gap = touch->gap;
    if (touch->ghost)
      gap = gap < -LEDGE_DEPTH ? CELLS_STRIDE / 2 : MAX(gap, 0) + GHOST_STRIDE;
    else if (is_at_hand(advance, touch))
      continue;
    if (speed * most > gap) most = gap / speed;
  }
  return most;
}

// Whether a corner that is not yet at hand may be met before all that is.
static bool corner_comes_first(const Advance *advance, int first) {
  double times[2] = {advance->left, advance->left};
  for (int i = first; i < advance->world->touches.count; i++) {
    const Touch *touch = &advance->world->touches.items[i];
    double speed = closing_speed(advance, touch), gap = MAX(touch->gap, 0);
    double *time = &times[is_at_hand(advance, touch)];
    if (!touch->ghost && speed * *time > gap + 1e-6) *time = gap / speed;
  }
  return times[0] < times[1];
}

// Drops the touches from `first` on that the solver does not need, and takes the others' gaps back
// to the start of the step.
static void keep_needed(const Advance *advance, int first, bool is_start, bool is_last) {
  TouchList *touches = &advance->world->touches;
  bool in_twos = MAX(advance->a->shape, advance->b->shape) == SHAPE_BOX &&
                 advance->a->shape == advance->b->shape;
  bool any_needed = false;
  for (int i = first; i < touches->count; i++) {
    Touch *touch = &touches->items[i];
    double end_gap = touch->gap - closing_speed(advance, touch) * advance->left;
    bool is_harmless = end_gap >= 0 && MIN(touch->gap, end_gap) < advance->margin;
    touch->needed |=
        (is_start && (is_harmless || is_at_hand(advance, touch))) || (is_last && end_gap < 0);
    any_needed |= touch->needed;
  }

  // The far end of a box's side costs nothing, and may come down as the box tips.
  int kept = first;
  for (int i = first; i < touches->count; i++) {
    Touch touch = touches->items[i];
    if (touch.ghost || !(in_twos ? any_needed : touch.needed)) continue;
    if (!is_start) touch.gap = MAX(touch.gap - parting(&touch, advance->moved, advance->turned), 0);
    touches->items[kept++] = touch;
  }
  touches->count = kept;
}

static bool advance_through_step(Advance *advance) {
  const TouchList *touches = &advance->world->touches;
  bool convex = MAX(advance->a->shape, advance->b->shape) != SHAPE_CELLS;
  double travel = travel_of(advance);
  double fastest_turn = MAX(fabs(advance->turning[0]), fabs(advance->turning[1]));
  int looks = travel <= CONTACT_MARGIN ? 1 : SPARE_LOOKS + (int)(travel / (CELLS_STRIDE / 2));

  for (int count = 1; !work_exhausted(); count++) {
    int first = touches->count;
    double stride = convex ? travel * advance->left : MIN(travel * advance->left, CELLS_STRIDE);
    if (!look(advance, advance->margin + stride)) return false;

    if (count == looks) {
      keep_needed(advance, first, count == 1, true);
      break;
    }

    bool waits = advance->stops && corner_comes_first(advance, first);
    bool hit = !waits && slide(advance, first);
    travel = travel_of(advance);
    double time = advance->left;
    if (travel * time > stride + advance->margin) time = (stride + advance->margin) / travel;
    if (fastest_turn * time > TURN_STRIDE) time = TURN_STRIDE / fastest_turn;
    time = time_to_hit(advance, first, time);

    keep_needed(advance, first, count == 1, false);
    if (time >= advance->left || (hit && advance->stops)) break;

    advance->moved = vec_add_scaled(advance->moved, advance->velocity, time);
    for (int i = 0; i < 2; i++) advance->turned[i] += advance->turning[i] * time;
    advance->left -= time;
  }
  return true;
}

// All but `start`.
ALWAYS_INLINE void begin_advance(Advance *advance, World *world, const Sweep *sweep) {
  const Body *a = world_body(world, sweep->a), *b = world_body(world, sweep->b);
  advance->world = world;
  advance->a = a;
  advance->b = b;
  advance->shapes[0] = shape_of(a);
  advance->shapes[1] = shape_of(b);
  advance->on_ledges = false;
  advance->may_tip = a->dynamic != b->dynamic && body_can_tip(a->dynamic ? a : b);
  advance->stops = sweep->stops;
  advance->margin = pair_margin(a, b);
  advance->moved = (Vec){0, 0};
  advance->turned[0] = advance->turned[1] = 0;
  advance->velocity = linear_of(sweep->move_a - sweep->move_b);
  advance->turning[0] = a->shape == SHAPE_CIRCLE ? 0 : sweep->move_a[TURN];
  advance->turning[1] = b->shape == SHAPE_CIRCLE ? 0 : sweep->move_b[TURN];
  advance->left = 1;

  // A walker takes each pixel as a step.
  if (body_is_walker(a) || body_is_walker(b))
    advance->shapes[0].smooth = advance->shapes[1].smooth = false;
}

bool sweep_touches(World *world, const Sweep *sweep) {
  const Body *a = world_body(world, sweep->a), *b = world_body(world, sweep->b);
  world->touches.count = 0;
  if ((a->dropping && b->one_way && b->fixed) || (b->dropping && a->one_way && a->fixed))
    return true;

  Advance advance;
  begin_advance(&advance, world, sweep);

  Vec images[2], from = vec_add(a->position, sweep->shift);
  int count = 1;
  images[0] =
      sweep->b == TERRAIN ? vec_sub(from, b->position) : world_offset(world, b->position, from);
  if (world->wrap > 0)
    count =
        world_images(world, b, images[0], a->radius + advance.margin + travel_of(&advance), images);
  for (int i = 0; i < count; i++) {
    if (i > 0) begin_advance(&advance, world, sweep);
    advance.start = images[i];
    if (!advance_through_step(&advance)) return false;
  }

  if (sweep->b != TERRAIN || !world->terrain.ledges.grid || a->dropping) return true;
  begin_advance(&advance, world, sweep);
  advance.start = images[0];
  advance.shapes[1].solid = &world->terrain.ledges;
  advance.on_ledges = true;
  return advance_through_step(&advance);
}
