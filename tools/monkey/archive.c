#include "tools/monkey/archive.h"

#include "api/test/survey.h"
#include "runtime/base/digest.h"
#include "runtime/base/list.h"

enum {
  MEMORY_LIMIT = 256 << 20,
  GAUGE_LIMIT = 2048,
  VARIABLE_SIGHT_LIMIT = 512,
  MIX_SIGHT_LIMIT = 4096,
  MODE_VALUES = 8,     // a variable with no more values than this is a mode
  EXACT_NUMBERS = 128, // beyond, each doubling has a quarter as many values
  STEPS_OF_RANGE = 16,
  // Each look pays for comparing this much memory, so that a large heap is copied less often.
  BYTES_PER_LOOK = 256 << 10,
};

// The gauges before GAUGE_VARIABLES are not variables.
enum { GAUGE_CODE, GAUGE_MODES, GAUGE_SITUATION, GAUGE_SCREEN, GAUGE_VARIABLES };

typedef struct Sight {
  Place *place; // NULL if it was dropped or never kept
  uint32_t bursts, last_burst;
} Sight;

typedef struct Gauge {
  Sight *sights; // a list from base/list.h
  struct {
    int64_t key;
    int value;
  } * numbers;        // each value's place in `sights`; a map from base/list.h
  int64_t value;      // the latest
  int latest;         // its place in `sights`, or -1
  int64_t exact;      // the latest, before rounding
  int64_t low, high;  // of a number
  uint32_t last_look; // when it was last read
  uint32_t idle_looks, idle_changes;
  uint32_t fewest_bursts; // of its sights, or less
} Gauge;

struct Archive {
  Position *position;
  Random *random;
  Gauge *gauges;
  struct {
    uint64_t key;
    int value;
  } * numbers; // each variable's place in `gauges`
  uint32_t burst, look;
  int64_t copy_credit;
  // Of the look under way.
  Habit habit;
  bool was_idle, found_news;
  uint64_t modes, situation;
};

Archive *archive_create(Position *position, Random *random) {
  Archive *archive = or_abort(malloc(sizeof *archive));
  *archive = (Archive){position, random, .burst = 1};
  for (int i = 0; i < GAUGE_VARIABLES; i++) arrput(archive->gauges, (Gauge){.latest = -1});
  return archive;
}

static void clear_gauge(Archive *archive, Gauge *gauge) {
  for (int i = 0; i < arrlen(gauge->sights); i++)
    place_release(archive->position, gauge->sights[i].place);
  arrfree(gauge->sights);
  hmfree(gauge->numbers);
  gauge->latest = -1;
}

void archive_free(Archive *archive) {
  for (int i = 0; i < arrlen(archive->gauges); i++) clear_gauge(archive, &archive->gauges[i]);
  arrfree(archive->gauges);
  hmfree(archive->numbers);
  free(archive);
}

static uint32_t below(Archive *archive, size_t count) {
  return (uint32_t)random_up_to(archive->random, count - 1);
}

static void keep_place(Archive *archive, Gauge *gauge, Sight *sight, bool is_vital) {
  Position *position = archive->position;
  const Machine *machine = position->console->machine;
  if (!position->last || position->last->frame != machine->frame) {
    if (archive->copy_credit < 0 && !is_vital) return;
    archive->copy_credit -= (int64_t)arena_bytes_used(machine->arena);
  }
  Place *place = place_take(position, archive->habit);
  place_release(position, sight->place);
  sight->place = place;
  gauge->fewest_bursts = MIN(gauge->fewest_bursts, sight->bursts);
}

// A sight moves to a place that is reached much sooner. Now and then it moves anyway, in case its
// place is a dead end, such as a moment before a death.
static bool wants_this_place(Archive *archive, const Sight *sight) {
  if (!sight->place) return sight->bursts < MODE_VALUES;
  uint32_t frame = archive->position->console->machine->frame;
  if (frame < sight->place->frame / 2) return true;
  return below(archive, (size_t)sight->bursts * 4) == 0;
}

// Returns whether the value is new.
static bool see(Archive *archive, Gauge *gauge, int64_t value, int limit) {
  if (gauge->latest < 0 || value != gauge->value) {
    ptrdiff_t entry = hmgeti(gauge->numbers, value);
    gauge->latest = entry < 0 ? -1 : gauge->numbers[entry].value;
    gauge->value = value;
  }
  if (gauge->latest >= 0) {
    Sight *sight = &gauge->sights[gauge->latest];
    if (sight->last_burst == archive->burst) return false;
    sight->last_burst = archive->burst;
    sight->bursts++;
    if (arrlen(gauge->sights) > 1 && wants_this_place(archive, sight))
      keep_place(archive, gauge, sight, false);
    return false;
  }
  if (arrlen(gauge->sights) == limit) return false;
  gauge->latest = (int)arrlen(gauge->sights);
  hmput(gauge->numbers, value, gauge->latest);
  arrput(gauge->sights, ((Sight){NULL, 1, archive->burst}));
  keep_place(archive, gauge, &arrlast(gauge->sights), gauge == &archive->gauges[GAUGE_CODE]);
  return true;
}

// Small numbers keep their fractions, middling ones are whole, and large ones lose their low bits.
static int64_t rounded(int64_t parts) {
  if (parts < 0) return -rounded(-parts) - 1;
  if (parts < 2 * SURVEY_PARTS) return parts;
  int64_t unit = SURVEY_PARTS;
  if (parts >= EXACT_NUMBERS * SURVEY_PARTS)
    while (parts / unit >= EXACT_NUMBERS / 2) unit *= 2;
  return parts - parts % unit;
}

static uint64_t mixed(uint64_t name, int64_t value) {
  return random_next(&(Random){name + (uint64_t)value * 0x2545f4914f6cdd1d});
}

// Which part of its range the variable is in. The parts change only when the range doubles.
static int64_t step_of_range(Gauge *gauge, int64_t value) {
  gauge->low = MIN(gauge->low, value);
  gauge->high = MAX(gauge->high, value);
  int shift = 0;
  while ((gauge->high - gauge->low) >> shift > STEPS_OF_RANGE) shift++;
  return value >> shift;
}

static Gauge *gauge_of(Archive *archive, Variable variable) {
  ptrdiff_t entry = hmgeti(archive->numbers, variable.name);
  if (entry >= 0) return &archive->gauges[archive->numbers[entry].value];
  if (arrlen(archive->gauges) == GAUGE_LIMIT) return NULL;
  hmput(archive->numbers, variable.name, (int)arrlen(archive->gauges));
  arrput(archive->gauges, (Gauge){.latest = -1});
  return &arrlast(archive->gauges);
}

static void see_variable(void *context, Variable variable) {
  Archive *archive = context;
  Gauge *gauge = gauge_of(archive, variable);
  if (!gauge) return;
  if (gauge->last_look + 1 == archive->look && archive->was_idle) {
    gauge->idle_looks++;
    gauge->idle_changes += variable.value != gauge->exact;
  }
  if (gauge->last_look != archive->look) gauge->exact = variable.value;
  gauge->last_look = archive->look;
  int64_t value = variable.is_number ? rounded(variable.value) : variable.value;
  archive->found_news |= see(archive, gauge, value, VARIABLE_SIGHT_LIMIT);
  // Clocks and animations would make every mix a new one. A variable's first value adds nothing, so
  // that the mixes stay as they were when it turns out to have a second.
  if (gauge->latest == 0 || gauge->idle_changes * 2 > gauge->idle_looks) return;
  bool is_mode = arrlen(gauge->sights) <= MODE_VALUES;
  if (is_mode) archive->modes += mixed(variable.name, value);
  if (is_mode || variable.is_number)
    archive->situation +=
        mixed(variable.name, is_mode ? value : step_of_range(gauge, variable.value));
}

// Drops places at random, but the more often their sights have been passed, the sooner.
static void make_room(Archive *archive) {
  Position *position = archive->position;
  for (uint32_t rarity = 1U << 16; position->bytes > MEMORY_LIMIT / 4 * 3 && rarity > 0;
       rarity /= 4) {
    for (int i = 0; i < arrlen(archive->gauges); i++) {
      Gauge *gauge = &archive->gauges[i];
      for (int j = 0; j < arrlen(gauge->sights) && position->bytes > MEMORY_LIMIT / 4 * 3; j++) {
        Sight *sight = &gauge->sights[j];
        uint64_t plainness =
            (uint64_t)sight->bursts * (i == GAUGE_CODE ? 1 : arrlenu(gauge->sights));
        if (plainness < rarity) continue;
        place_release(position, sight->place);
        sight->place = NULL;
      }
    }
  }
}

// A gauge of mixes that is full starts again: most of its sights date from before the monkey knew
// which variables matter.
static void see_mix(Archive *archive, int index, uint64_t mix) {
  Gauge *gauge = &archive->gauges[index];
  if (arrlen(gauge->sights) == MIX_SIGHT_LIMIT) clear_gauge(archive, gauge);
  see(archive, gauge, (int64_t)mix, MIX_SIGHT_LIMIT);
}

bool archive_look(Archive *archive, CoverageNews news, Habit habit, bool was_idle) {
  Console *console = archive->position->console;
  archive->look++;
  archive->copy_credit = MIN(archive->copy_credit + BYTES_PER_LOOK, ARENA_SIZE);
  archive->habit = habit;
  archive->was_idle = was_idle;
  archive->found_news = news != COVERAGE_NOTHING_NEW;
  archive->modes = archive->situation = 0;
  if (archive->found_news) see(archive, &archive->gauges[GAUGE_CODE], archive->look, INT32_MAX);
  survey_variables(console->machine, see_variable, archive);
  see_mix(archive, GAUGE_MODES, archive->modes);
  see_mix(archive, GAUGE_SITUATION, archive->situation);
  uint64_t screen = digest_add(0, console_pixels(console), (size_t)SCREEN_SIZE * SCREEN_SIZE);
  see(archive, &archive->gauges[GAUGE_SCREEN], (int64_t)screen, VARIABLE_SIGHT_LIMIT);
  if (archive->position->bytes > MEMORY_LIMIT) make_room(archive);
  return archive->found_news;
}

// The newest of the sights that the fewest bursts have passed; or NULL.
static Sight *rarest_sight(Gauge *gauge) {
  Sight *rarest = NULL;
  for (int i = 0; i < arrlen(gauge->sights); i++) {
    Sight *sight = &gauge->sights[i];
    if (sight->place && (!rarest || sight->bursts <= rarest->bursts)) rarest = sight;
  }
  gauge->fewest_bursts = rarest ? rarest->bursts : UINT32_MAX;
  return rarest;
}

static uint64_t plainness(const Gauge *gauge) {
  return arrlen(gauge->sights) < 2 ? UINT64_MAX
                                   : gauge->fewest_bursts * (uint64_t)arrlen(gauge->sights);
}

// A rare value of a variable that has few says more than one of a variable that has hundreds.
static Sight *most_telling_sight(Archive *archive) {
  for (;;) {
    Gauge *best = NULL;
    for (int i = GAUGE_VARIABLES; i < arrlen(archive->gauges); i++)
      if (!best || plainness(&archive->gauges[i]) <= plainness(best)) best = &archive->gauges[i];
    if (!best) return NULL;
    uint32_t believed = best->fewest_bursts;
    Sight *sight = rarest_sight(best);
    if (best->fewest_bursts == believed) return sight;
  }
}

static Sight *sight_of_any_variable(Archive *archive) {
  Gauge *chosen = NULL;
  size_t count = 0;
  for (int i = GAUGE_VARIABLES; i < arrlen(archive->gauges); i++)
    if (arrlen(archive->gauges[i].sights) > MODE_VALUES && below(archive, ++count) == 0)
      chosen = &archive->gauges[i];
  return chosen ? rarest_sight(chosen) : most_telling_sight(archive);
}

static Sight *choose_sight(Archive *archive) {
  uint32_t roll = below(archive, 100);
  if (roll < 25) return most_telling_sight(archive);
  if (roll < 45) return sight_of_any_variable(archive);
  int gauge = roll < 60   ? GAUGE_CODE
              : roll < 75 ? GAUGE_MODES
              : roll < 96 ? GAUGE_SITUATION
                          : GAUGE_SCREEN;
  return rarest_sight(&archive->gauges[gauge]);
}

Place *archive_choose(Archive *archive) {
  archive->burst++;
  archive->look++; // the next look does not follow from the last
  Sight *sight = choose_sight(archive);
  if (!sight) sight = rarest_sight(&archive->gauges[GAUGE_CODE]);
  if (!sight) return NULL;
  sight->bursts++;
  sight->last_burst = archive->burst;
  return sight->place;
}
