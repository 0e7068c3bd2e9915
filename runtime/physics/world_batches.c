// The contacts of circles with circles and with the terrain, solved four at a time.
#include "runtime/base/random.h"
#include "runtime/physics/world_solver.h"

// Coulomb's coefficient between circles. With none, a pile would go on slipping for minutes.
#define CIRCLE_GRIP 0.25F

// The batch that is being filled.
typedef struct Filler {
  World *world;
  Motion *motions;
  Batch *batch;
  int number, lane; // the batch's, from 1, and its next
} Filler;

// Its lanes start as contacts of the terrain with itself, a pixel apart.
ALWAYS_INLINE Batch *open_batch(World *world) {
  if (!LIST_RESERVE(world, world->batches, world->batches.count + 1)) return NULL;
  Batch *batch = &world->batches.items[world->batches.count++];
  batch->normal_x = batch->normal_y = batch->share_a = floats_all(1);
  batch->target = batch->along = batch->across = batch->grip = batch->share_b = batch->speed =
      floats_all(0);
  for (int i = 0; i < LANES; i++) batch->a[i] = batch->b[i] = world->motions.items;
  return batch;
}

// The surfaces touch when `offset` is `reach` long. batches_start works out the rest, so until then
// the normal is the offset, the target is the reach, the grip is the load that it needs and the
// shares are inverse masses.
ALWAYS_INLINE bool add_lane(Filler *filler, int a, int b, Touch *touch, Vec offset, double reach,
                            Vec move) {
  Motion *first = &filler->motions[a], *second = &filler->motions[b];

  if (filler->lane == LANES || first->batch == filler->number ||
      (b != TERRAIN && second->batch == filler->number)) {
    filler->batch = open_batch(filler->world);
    filler->number = filler->world->batches.count;
    filler->lane = 0;
    if (!filler->batch) return false;
  }
  Batch *batch = filler->batch;
  int lane = filler->lane++;
  first->batch = second->batch = filler->number;
  batch->count = filler->lane;
  batch->normal_x[lane] = (float)offset.x;
  batch->normal_y[lane] = (float)offset.y;
  batch->target[lane] = (float)reach;
  batch->speed[lane] = (float)vec_dot(move, offset);
  batch->along[lane] = touch->impulse;
  batch->across[lane] = touch->grip;
  batch->grip[lane] = MAX(first->grip_load, second->grip_load);
  batch->share_a[lane] = first->inverse_mass;
  batch->share_b[lane] = second->inverse_mass;
  batch->a[lane] = first;
  batch->b[lane] = second;
  batch->touches[lane] = touch;
  return true;
}

// Bodies at one point part in a direction of their own, so that a heap spreads all round.
static Vec any_direction(const Pair *pair) {
  Random random = {(uint64_t)pair->a << 32 | (uint64_t)pair->b};
  double x = random_fraction(&random) - 0.5;
  return vec_direction((Vec){x, random_fraction(&random) - 0.5});
}

// For circles that are fast, or at one point.
static bool add_odd_pair(Filler *filler, Pair *pair) {
  const Body *a = world_body(filler->world, pair->a), *b = world_body(filler->world, pair->b);
  Vec offset = world_offset(filler->world, b->position, a->position),
      move = vec_sub(a->velocity, b->velocity);
  double distance = vec_length(offset), gap = distance - a->radius - b->radius;
  Vec normal = distance > 1e-6 ? vec_scale(offset, 1 / distance) : any_direction(pair);
  aim_contact(offset, move, a->radius + b->radius, &normal, &gap);
  return add_lane(filler, pair->a, pair->b, &pair->touch, normal, 1 - gap, move);
}

ALWAYS_INLINE bool add_pair(Filler *filler, Pair *pair) {
  const Body *a = world_body(filler->world, pair->a), *b = world_body(filler->world, pair->b);
  if (UNLIKELY(!(pair->of_circles & (a->active | b->active)))) return true;
  Vec offset = world_offset(filler->world, b->position, a->position),
      move = vec_sub(a->velocity, b->velocity);
  pair->near = circles_are_near(offset, move, a->radius + b->radius) && !(a->asleep | b->asleep);
  if (UNLIKELY(!pair->near)) {
    pair->touch = (Touch){0};
    return true;
  }

  if (LIKELY(vec_dot(move, move) < PAIR_MARGIN * PAIR_MARGIN && vec_dot(offset, offset) > 1e-12))
    return add_lane(filler, pair->a, pair->b, &pair->touch, offset, a->radius + b->radius, move);
  Filler copy = *filler; // so that the caller's can stay in registers
  bool added = add_odd_pair(&copy, pair);
  *filler = copy;
  return added;
}

static bool add_pairs(World *world) {
  // Neighbours in the list share bodies. Taking turns among its eighths fills the batches, and lets
  // the processor work on two at once.
  static const int TURNS[] = {0, 2, 4, 6, 1, 3, 5, 7};
  Filler filler = {world, world->motions.items, .lane = LANES};
  Pair *pairs = world->pairs.items;
  int count = world->pairs.count, eighth = (count + 7) / 8;
  for (int first = 0; first < eighth; first++)
    for (int turn = 0; turn < 8; turn++) {
      int i = first + TURNS[turn] * eighth;
      if (i < count && !add_pair(&filler, &pairs[i])) return false;
    }
  work_charge(6 * (int64_t)count);
  return true;
}

bool batches_build(World *world) {
  world->batches.count = 0;
  if (!add_pairs(world)) return false;
  world->pair_batches = world->batches.count;
  Filler filler = {world, world->motions.items, .lane = LANES};
  for (int i = 0; i < world->contacts.count; i++) {
    Contact *contact = &world->contacts.items[i];
    const Body *body = world_body(world, contact->a);
    if (contact->b != TERRAIN || body->piece || !body->active) continue;
    Vec normal = vec_of(contact->normal);
    double gap = contact->gap + vec_dot(vec_sub(body->position, body->probed), normal);
    if (!add_lane(&filler, contact->a, TERRAIN, &contact->touch, normal, 1 - gap, body->velocity))
      return false;
  }
  work_charge(5 * (int64_t)world->contacts.count + 20 * (int64_t)world->batches.count);
  return true;
}

// The moves, or the pushes, of a batch's bodies: x and y of two lanes in each vector.
typedef struct Moves {
  Floats a[2], b[2];
  Floats x, y; // how `a` moves against `b`
} Moves;

enum { MOVE = 0, PUSH = 1 }; // the halves of Motion.move

// Batches against the terrain leave its slot alone, or each would have to wait for the last.
ALWAYS_INLINE Moves load(const Batch *batch, int half, bool terrain) {
  Motion *const *a = batch->a, *const *b = batch->b;
  Moves moves = {.a = {floats_join(&a[0]->move, &a[1]->move, half),
                       floats_join(&a[2]->move, &a[3]->move, half)}};
  if (!terrain) {
    moves.b[0] = floats_join(&b[0]->move, &b[1]->move, half);
    moves.b[1] = floats_join(&b[2]->move, &b[3]->move, half);
  }
  Floats low = moves.a[0] - moves.b[0], high = moves.a[1] - moves.b[1];
  moves.x = __builtin_shufflevector(low, high, 0, 2, 4, 6);
  moves.y = __builtin_shufflevector(low, high, 1, 3, 5, 7);
  return moves;
}

ALWAYS_INLINE void store_side(Motion *const bodies[LANES], int half, const Floats old[2], Floats x,
                              Floats y) {
  floats_split(old[0] + __builtin_shufflevector(x, y, 0, 4, 1, 5), &bodies[0]->move,
               &bodies[1]->move, half);
  floats_split(old[1] + __builtin_shufflevector(x, y, 2, 6, 3, 7), &bodies[2]->move,
               &bodies[3]->move, half);
}

// Changes how the bodies move against each other by x, y.
ALWAYS_INLINE void store(const Batch *batch, int half, bool terrain, const Moves *old, Floats x,
                         Floats y) {
  Floats share_a = batch->share_a, share_b = -batch->share_b;
  store_side(batch->a, half, old->a, x * share_a, y * share_a);
  if (!terrain) store_side(batch->b, half, old->b, x * share_b, y * share_b);
}

ALWAYS_INLINE void apply(const Batch *batch, bool terrain, const Moves *old, Floats along,
                         Floats across) {
  Floats x = batch->normal_x, y = batch->normal_y;
  store(batch, MOVE, terrain, old, along * x - across * y, along * y + across * x);
}

void batches_start(World *world) {
  Floats most_push = floats_all(0);
  for (int i = 0; i < world->batches.count; i++) {
    Batch *batch = &world->batches.items[i];
    Floats distance =
        floats_sqrt(batch->normal_x * batch->normal_x + batch->normal_y * batch->normal_y);
    Floats scale = 1 / distance, gap = distance - batch->target,
           inverse_mass = batch->share_a + batch->share_b;
    batch->normal_x *= scale;
    batch->normal_y *= scale;
    batch->speed *= -scale;
    batch->mass = 1 / inverse_mass;
    batch->share_a *= batch->mass;
    batch->share_b *= batch->mass;
    // Friction is limited by the last step's load, so a blow glances off cleanly.
    batch->grip = floats_if(batch->along > batch->grip, batch->along * inverse_mass * CIRCLE_GRIP);
    batch->along *= inverse_mass;
    batch->across *= inverse_mass;
    batch->push = floats_all(0);
    batch->target = targets_for(gap, batch->along);
    batch->push_target = push_targets_for(gap);
    most_push = floats_max(most_push, batch->push_target);
    Moves moves = load(batch, MOVE, false);
    apply(batch, false, &moves, batch->along, batch->across);
  }
  // With no overlap to speak of, the passes can leave the pushes out.
  world->pushing = world->rows.count > 0;
  for (int i = 0; i < LANES; i++) world->pushing |= most_push[i] > SLOP / 4;
}

ALWAYS_INLINE void solve_move(Batch *batch, bool terrain) {
  Moves move = load(batch, MOVE, terrain);
  Floats x = batch->normal_x, y = batch->normal_y, old_along = batch->along,
         old_across = batch->across;
  Floats along = floats_max(old_along + batch->target - (move.x * x + move.y * y), floats_all(0));
  Floats across =
      floats_min(floats_max(old_across - (move.y * x - move.x * y), -batch->grip), batch->grip);
  batch->along = along;
  batch->across = across;
  apply(batch, terrain, &move, along - old_along, across - old_across);
}

ALWAYS_INLINE void solve_push(Batch *batch, bool terrain) {
  Moves push = load(batch, PUSH, terrain);
  Floats x = batch->normal_x, y = batch->normal_y, old = batch->push;
  Floats total = floats_max(old + batch->push_target - (push.x * x + push.y * y), floats_all(0));
  batch->push = total;
  store(batch, PUSH, terrain, &push, (total - old) * x, (total - old) * y);
}

ALWAYS_INLINE void solve_run(const World *world, int from, int to, bool terrain) {
  Batch *batches = world->batches.items;
  bool pushing = world->pushing;
  for (int i = from; i < to; i++) {
    solve_move(&batches[i], terrain);
    if (pushing) solve_push(&batches[i], terrain);
  }
  work_charge(8 * (int64_t)(to - from));
}

void batches_solve_pairs(World *world) {
  solve_run(world, 0, world->pair_batches, false);
}

void batches_solve_terrain(World *world) {
  solve_run(world, world->pair_batches, world->batches.count, true);
}

ALWAYS_INLINE void conclude(Outcome *outcome, Batch *batch) {
  Moves move = load(batch, MOVE, false);
  Floats parting = move.x * batch->normal_x + move.y * batch->normal_y, target = batch->target;
  Floats gap = floats_max(parting - target, floats_all(0));
  Floats impulse = batch->along * batch->mass, grip = batch->across * batch->mass;
  FloatFlags touching = (impulse > 0) | (gap < TOUCH_GAP);
  FloatFlags level =
      (batch->normal_y * batch->normal_y > FOOTING * FOOTING) & (touching | (parting < HOP_SPEED));
  FloatFlags struck = (impulse > 0) & (batch->speed >= outcome->bounce_speed);
  batch->target = -gap;
#pragma GCC unroll 4
  for (int i = 0; i < LANES; i++) {
    if (i == batch->count) break;
    Touch touch = {batch->normal_x[i], batch->normal_y[i], impulse[i], grip[i],
                   batch->speed[i],    touching[i] & 1};
    *batch->touches[i] = touch;
    if (level[i]) offer_footing(outcome, batch->a[i], batch->b[i], &touch);
    if (UNLIKELY(struck[i]))
      batch->target[i] = rebound(outcome, batch->a[i], batch->b[i], batch->touches[i], target[i]);
  }
}

void batches_conclude(Outcome *outcome) {
  const World *world = outcome->world;
  for (int i = 0; i < world->batches.count; i++) conclude(outcome, &world->batches.items[i]);
  work_charge(20 * (int64_t)world->batches.count);
}
