// Turns contacts into the rows that the passes work on.
#include "runtime/base/random.h"
#include "runtime/sim/world_stages.h"

// An overlap this small is left alone, so that bodies at rest do not tremble.
#define SLOP 0.04F
// The share of an overlap that one step pushes away.
#define PUSH_RATE 0.6F
// A contact that bears a load keeps a gap this small. Closing it at once would set a pile ringing.
#define HELD_GAP 0.05F
// Coulomb's coefficient between circles. With none, a pile would go on slipping for minutes.
#define CIRCLE_GRIP 0.25F

ALWAYS_INLINE float target_for(const Touch *touch, float gap) {
  float target = (touch->impulse > 0 ? HELD_GAP : 0) - gap;
  return MIN(target, 0);
}

ALWAYS_INLINE float push_for(float gap) {
  float excess = -gap - SLOP, push = MIN(excess, excess * PUSH_RATE);
  return MIN(push, (float)(2 * MAX_PUSH));
}

// Friction is limited by the last step's load, so a blow glances off cleanly.
ALWAYS_INLINE void add_row(World *world, int a, int b, Touch *touch, float gap, float friction) {
  const Motion *first = &world->motions.items[a], *second = &world->motions.items[b];
  float inverse_mass = first->inverse_mass + second->inverse_mass, mass = 1 / inverse_mass;
  float x = touch->normal_x, y = touch->normal_y;
  float load = touch->impulse * inverse_mass, limit = load * friction;
  Row *row = &world->rows.items[world->rows.count++];
  *row = (Row){.cosine = {x, x, x, x},
               .sine = {y, -y, y, -y},
               .target = {target_for(touch, gap), 0, push_for(gap), 0},
               .total = {load, touch->grip * inverse_mass, 0, 0},
               .low = {0, -limit, 0, 0},
               .high = {HUGE_VALF, limit, HUGE_VALF, 0},
               .share_a = first->inverse_mass * mass,
               .share_b = second->inverse_mass * mass,
               .a = a,
               .b = b,
               .mass = mass,
               .touch = touch};
  touch->speed = -row_parting(row, first->move - second->move)[0];
}

// Bodies at one point part in a direction of their own, so that a heap spreads all round.
static Vec any_direction(const Pair *pair) {
  Random random = {(uint64_t)pair->a << 32 | (uint64_t)pair->b};
  double x = random_fraction(&random) - 0.5;
  return vec_direction((Vec){x, random_fraction(&random) - 0.5});
}

ALWAYS_INLINE void add_circles(World *world, Pair *pair) {
  const Body *a = world_body(world, pair->a), *b = world_body(world, pair->b);
  if (!a->active && !b->active) return;
  Vec offset = world_offset(world, b->position, a->position),
      move = vec_sub(a->velocity, b->velocity);
  double distance = vec_length(offset), gap = distance - a->radius - b->radius;
  Vec normal = LIKELY(distance > 1e-9) ? vec_scale(offset, 1 / distance) : any_direction(pair);
  double closing = -vec_dot(move, normal);
  pair->near = gap < PAIR_MARGIN + MAX(closing, 0) && !a->asleep && !b->asleep;
  if (!pair->near) {
    pair->touch.impulse = pair->touch.grip = 0;
    pair->touch.touching = false;
    return;
  }
  if (UNLIKELY(vec_dot(move, move) > PAIR_MARGIN * PAIR_MARGIN))
    aim_contact(offset, move, a->radius + b->radius, &normal, &gap);
  pair->touch.normal_x = (float)normal.x;
  pair->touch.normal_y = (float)normal.y;
  bool slippery = a->material.friction == 0 || b->material.friction == 0;
  add_row(world, pair->a, pair->b, &pair->touch, (float)gap, slippery ? 0 : CIRCLE_GRIP);
}

static Axis axis_of(const Motion *a, const Motion *b, Vec arm_a, Vec arm_b, Vec direction) {
  float lever_a = (float)vec_cross(arm_a, direction), lever_b = (float)vec_cross(arm_b, direction);
  float give = a->inverse_mass + b->inverse_mass + a->inverse_inertia * lever_a * lever_a +
               b->inverse_inertia * lever_b * lever_b;
  return (Axis){lever_a, lever_b, give > 0 ? 1 / give : 0};
}

TurningRow *rows_add_turning(World *world, int a, int b, Vec arm_a, Vec arm_b, Vec normal) {
  const Motion *first = &world->motions.items[a], *second = &world->motions.items[b];
  TurningRow *row = &world->turning_rows.items[world->turning_rows.count++];
  *row = (TurningRow){a, b, point_of(normal), axis_of(first, second, arm_a, arm_b, normal),
                      axis_of(first, second, arm_a, arm_b, vec_perpendicular(normal))};
  return row;
}

static void add_turning_contact(World *world, Contact *contact) {
  const Body *a = world_body(world, contact->a), *b = world_body(world, contact->b);
  Touch *touch = &contact->touch;
  Vec normal = touch_normal(touch), arm_a = vec_of(contact->arm_a), arm_b = vec_of(contact->arm_b);
  TurningRow *row = rows_add_turning(world, contact->a, contact->b, arm_a, arm_b, normal);
  touch->speed =
      (float)vec_dot(vec_sub(body_velocity_at(b, arm_b), body_velocity_at(a, arm_a)), normal);
  row->contact = contact;
  row->target = target_for(touch, touch->gap);
  row->push_target = push_for(touch->gap);
  row->along.total = touch->impulse;
  row->across.total = touch->grip;
  if (a->piece)
    row->friction =
        (float)(contact->b == TERRAIN ? a->material.friction
                                      : sqrt(a->material.friction * b->material.friction));
}

// A body that sleeps or is fixed has no inverse mass.
static void load_motions(World *world) {
  for (int i = 0; i < world->bodies.count; i++) {
    const Body *body = world_body(world, i);
    Motion *motion = &world->motions.items[i];
    Point start = point_of(body->velocity);
    *motion = (Motion){.move = {start.x, start.y}, .start = start, .was_grounded = body->grounded};
    if (body->piece) motion->turn = (float)(body->spin * RADIANS_PER_DEGREE);
    if (!body->active || !body_is_dynamic(body)) continue;
    motion->inverse_mass = 1 / (float)body->mass;
    // A piece that is a single disc would roll for ever.
    if (body->piece && body->piece->point_count > 1)
      motion->inverse_inertia = (float)(1 / (body->mass * body->piece->gyration));
  }
}

bool rows_build(World *world) {
  int turning = (world->pieces ? world->contacts.count : 0) + 2 * world->joints.count;
  if (!LIST_RESERVE(world, world->motions, world->bodies.count) ||
      !LIST_RESERVE(world, world->rows, world->pairs.count + world->contacts.count) ||
      !LIST_RESERVE(world, world->turning_rows, turning))
    return false;
  load_motions(world);
  world->rows.count = world->turning_rows.count = 0;
  // Neighbours in the list share bodies. Taking turns among its quarters lets the processor work on
  // several rows at once.
  int count = world->pairs.count, quarter = (count + 3) / 4;
  for (int first = 0; first < quarter; first++)
    for (int i = first; i < count; i += quarter)
      if (world->pairs.items[i].of_circles) add_circles(world, &world->pairs.items[i]);
  world->pair_rows = world->rows.count;
  joints_add_rows(world);
  // Backwards, so that each pass ends with the terrain, which cannot give way.
  for (int i = world->contacts.count - 1; i >= 0; i--) {
    Contact *contact = &world->contacts.items[i];
    const Body *a = world_body(world, contact->a), *b = world_body(world, contact->b);
    if (!a->active && !b->active) continue;
    if (a->piece || contact->b != TERRAIN) {
      add_turning_contact(world, contact);
      continue;
    }
    double drift = vec_dot(vec_sub(a->position, a->probed), touch_normal(&contact->touch));
    add_row(world, contact->a, TERRAIN, &contact->touch, contact->touch.gap + (float)drift, 0);
  }
  work_charge(10 * ((int64_t)count + world->contacts.count));
  return true;
}
