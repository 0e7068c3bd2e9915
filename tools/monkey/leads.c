#include "tools/monkey/leads.h"

#include "runtime/base/list.h"

enum {
  CERTAIN = 1 << 16,
  LEAD_MEMORY = 32, // bursts
  PAYING_GAIN = 256,
  PAYING_LIMIT = 10,
  HALF_WORN = 32,
  WEAR_LIMIT = 192,
  FIRST_TRIES = 8,
};

static const uint64_t SHARES[LEAD_COUNT] = {
    [MEASURE_CODE] = 12,  [MEASURE_SINCE_CODE] = 15,   [MEASURE_EXTREMES] = 10,
    [MEASURE_MODES] = 8,  [MEASURE_IN_MODES] = 12,     [MEASURE_SITUATION] = 16,
    [MEASURE_SCREEN] = 3, [LEAD_TELLING_VALUE] = 10,   [LEAD_GROWING_VARIABLE] = 16,
    [LEAD_LATEST] = 8,    [LEAD_LATEST_SITUATION] = 8,
};

// Called for each of several things in turn, it leaves each chosen in proportion to its weight.
static bool takes_over(Random *random, uint64_t weight, uint64_t *total) {
  *total += weight;
  return random_up_to(random, *total - 1) < weight;
}

// A lead that sometimes pays is a good one, and one that always does is only turning up noise. One
// whose sights have all been tried many times has little left to give.
static uint64_t lead_weight(const Leads *leads, int lead) {
  uint64_t luck = leads->luck[lead];
  uint64_t gain = MIN(PAYING_GAIN * luck * (CERTAIN - luck) / CERTAIN / CERTAIN, PAYING_LIMIT);
  uint64_t wear = MIN(leads->last_bursts[lead], WEAR_LIMIT);
  return SHARES[lead] * (1 + gain) * CERTAIN / (HALF_WORN + wear);
}

static void choose_lead(Leads *leads, Random *random) {
  uint32_t *luck = &leads->luck[leads->current];
  *luck = (*luck * (LEAD_MEMORY - 1) + (leads->has_paid ? CERTAIN : 0)) / LEAD_MEMORY;
  leads->has_paid = false;
  uint64_t total = 0;
  for (int lead = 0; lead < LEAD_COUNT; lead++)
    if (takes_over(random, lead_weight(leads, lead), &total)) leads->current = lead;
}

// A rare value of a variable that has few says more than one of a variable that has hundreds.
static Sight *most_telling_value(Archive *archive) {
  for (;;) {
    Gauge *best = NULL;
    uint64_t lowest = UINT64_MAX;
    for (int i = 0; i < arrlen(archive->variables); i++) {
      Gauge *gauge = &archive->variables[i].gauge;
      uint64_t plainness = (uint64_t)gauge->fewest_bursts * arrlenu(gauge->sights);
      if (arrlen(gauge->sights) < 2 || plainness > lowest) continue;
      best = gauge;
      lowest = plainness;
    }
    if (!best) return NULL;
    uint32_t believed = best->fewest_bursts;
    Sight *sight = gauge_rarest(best);
    if (best->fewest_bursts == believed) return sight;
  }
}

// Favours variables that input has lately taken to new values.
static Sight *value_of_growing_variable(Archive *archive) {
  Random *random = archive->outing.random;
  Gauge *chosen = NULL;
  uint64_t total = 0;
  EACH(Tracked, variable, archive->variables) {
    if (arrlen(variable->gauge.sights) <= 2) continue;
    bool is_growing = variable->gauge.last_growth > archive->outing.burst / 2;
    if (takes_over(random, is_restless(variable) ? 1 : is_growing ? 16 : 2, &total))
      chosen = &variable->gauge;
  }
  return chosen ? gauge_choose(chosen, random) : most_telling_value(archive);
}

static Sight *sight_of_lead(Archive *archive, int lead) {
  Sight *situations = archive->measures[MEASURE_SITUATION].sights;
  switch (lead) {
  case LEAD_TELLING_VALUE:
    return most_telling_value(archive);
  case LEAD_GROWING_VARIABLE:
    return value_of_growing_variable(archive);
  case LEAD_LATEST:
    return archive->latest.place ? &archive->latest : NULL;
  case LEAD_LATEST_SITUATION:
    return situations && !archive->is_noisy[MEASURE_SITUATION] && arrlast(situations).place
               ? &arrlast(situations)
               : NULL;
  default:
    return gauge_choose(&archive->measures[lead], archive->outing.random);
  }
}

Place *leads_follow(Leads *leads, Archive *archive) {
  Outing *outing = &archive->outing;
  outing->burst++;
  archive->look++;
  choose_lead(leads, outing->random);
  Sight *sight = sight_of_lead(archive, leads->current);
  bool is_noisy = leads->current < MEASURE_COUNT && archive->is_noisy[leads->current];
  leads->last_bursts[leads->current] = !sight     ? WEAR_LIMIT
                                       : is_noisy ? MAX(sight->bursts, 2 * HALF_WORN)
                                                  : sight->bursts;
  if (!sight) sight = gauge_rarest(&archive->measures[MEASURE_CODE]);
  if (!sight) return NULL;
  archive->start_bursts = ++sight->bursts;
  sight->last_burst = outing->burst;
  // The more often a sight has been tried, the likelier it is to be a dead end.
  uint64_t roll = random_up_to(outing->random,
                               sight->bursts < FIRST_TRIES ? 4 * RUN_UP_COUNT : 2 * RUN_UP_COUNT);
  Place *place = roll < RUN_UP_COUNT && sight->run_ups[roll] ? sight->run_ups[roll] : sight->place;
  outing_jump(outing, sight, place);
  return place;
}
