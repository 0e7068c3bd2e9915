#include "tools/monkey/gauge.h"

#include "runtime/base/list.h"

enum {
  BYTES_PER_LOOK = 512 << 10, // so that a large heap is copied less often
  MOVING_ODDS = 4,
  STILL_RARE = 8, // bursts
};

// And up to twice as many.
static const uint32_t RUN_UP_FRAMES[RUN_UP_COUNT] = {16, 64};

static Place *this_place(Outing *outing) {
  Position *position = outing->position;
  const Machine *machine = position->console->machine;
  if (!position->last || position->last->frame != machine->frame) {
    if (outing->copy_credit < 0) return NULL;
    outing->copy_credit -= (int64_t)arena_bytes_used(machine->arena);
  }
  return position_place(position, outing->habit);
}

static void set_run_up(Outing *outing, int index, Place *run_up, Place *next) {
  place_assign(outing->position, &outing->run_ups[index], run_up);
  place_assign(outing->position, &outing->next_run_ups[index], next);
}

void outing_jump(Outing *outing, const Sight *sight, Place *place) {
  for (int i = 0; i < RUN_UP_COUNT; i++) {
    Place *run_up = sight ? sight->run_ups[i] : NULL;
    set_run_up(outing, i, run_up && run_up->frame <= place->frame ? run_up : place, place);
  }
}

void outing_advance(Outing *outing) {
  outing->copy_credit = MIN(outing->copy_credit + BYTES_PER_LOOK, ARENA_SIZE);
  uint32_t frame = outing->position->console->machine->frame;
  // Sights have the first claim on the credit.
  for (int i = 0; i < RUN_UP_COUNT && outing->copy_credit >= ARENA_SIZE / 4; i++) {
    Place *next = outing->next_run_ups[i];
    if (!next || frame - next->frame >= RUN_UP_FRAMES[i])
      set_run_up(outing, i, next, this_place(outing));
  }
}

void sight_keep(Outing *outing, Sight *sight) {
  Place *place = this_place(outing);
  if (!place) return;
  place_assign(outing->position, &sight->place, place);
  for (int i = 0; i < RUN_UP_COUNT; i++)
    place_assign(outing->position, &sight->run_ups[i], outing->run_ups[i]);
}

void sight_drop(Outing *outing, Sight *sight) {
  place_assign(outing->position, &sight->place, NULL);
  for (int i = 0; i < RUN_UP_COUNT; i++) place_assign(outing->position, &sight->run_ups[i], NULL);
}

// A sight moves to a place that is reached much sooner. Now and then it moves anyway, in case its
// place is a dead end.
static bool should_move(Outing *outing, const Sight *sight) {
  if (!sight->place) return sight->bursts < STILL_RARE;
  if (outing->position->console->machine->frame < sight->place->frame / 2) return true;
  return random_up_to(outing->random, (uint64_t)sight->bursts * MOVING_ODDS) == 0;
}

static Sight *add_sight(Outing *outing, Gauge *gauge, int64_t value) {
  hmput(gauge->indices, index_key((uint64_t)value), (int)arrlen(gauge->sights));
  arrput(gauge->sights, (Sight){0});
  gauge->last_growth = outing->burst;
  return &arrlast(gauge->sights);
}

bool gauge_see(Outing *outing, Gauge *gauge, int64_t value, int limit) {
  if (!gauge->sights || value != gauge->value) {
    ptrdiff_t entry = hmgeti(gauge->indices, index_key((uint64_t)value));
    if (entry >= 0)
      gauge->current = &gauge->sights[gauge->indices[entry].value];
    else
      gauge->current = arrlen(gauge->sights) < limit ? add_sight(outing, gauge, value) : NULL;
    gauge->value = value;
  }
  Sight *sight = gauge->current;
  if (!sight || sight->last_burst == outing->burst) return false;
  sight->last_burst = outing->burst;
  bool is_new = sight->bursts++ == 0;
  if (is_new || (arrlen(gauge->sights) > 1 && should_move(outing, sight))) {
    sight_keep(outing, sight);
    gauge->fewest_bursts = MIN(gauge->fewest_bursts, sight->bursts);
  }
  return is_new;
}

void gauge_clear(Outing *outing, Gauge *gauge) {
  for (int i = 0; i < arrlen(gauge->sights); i++) sight_drop(outing, &gauge->sights[i]);
  arrfree(gauge->sights);
  hmfree(gauge->indices);
  *gauge = (Gauge){0};
}

static Sight *rarer(Sight *old, Sight *other) {
  return other->place && (!old || other->bursts <= old->bursts) ? other : old;
}

Sight *gauge_rarest(Gauge *gauge) {
  Sight *rarest = NULL;
  for (int i = 0; i < arrlen(gauge->sights); i++) rarest = rarer(rarest, &gauge->sights[i]);
  gauge->fewest_bursts = rarest ? rarest->bursts : UINT32_MAX;
  return rarest;
}

Sight *gauge_choose(Gauge *gauge, Random *random) {
  enum { RAREST, RAREST_OF_SOME, RECENT };
  size_t count = arrlenu(gauge->sights);
  uint64_t way = random_up_to(random, RECENT);
  if (count < 4 || way == RAREST) return gauge_rarest(gauge);
  size_t some = (size_t)2 << random_up_to(random, 62U - (unsigned)__builtin_clzll(count));
  size_t draws = way == RECENT ? 2 : some, among = way == RECENT ? some : count;
  Sight *chosen = NULL;
  while (draws-- > 0)
    chosen = rarer(chosen, &gauge->sights[count - 1 - random_up_to(random, among - 1)]);
  return chosen;
}
