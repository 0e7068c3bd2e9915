#include "tools/monkey/archive.h"

#include "api/test/survey.h"
#include "runtime/base/digest.h"
#include "runtime/base/list.h"

enum {
  MEMORY_LIMIT = 256 << 20,
  MEMORY_TARGET = MEMORY_LIMIT / 4 * 3,
  VARIABLE_LIMIT = 2048,
  VALUE_LIMIT = 512,
  MIX_LIMIT = 4096,
  NOISY_MIXES = 512,
  EXACT_NUMBERS = 128,
  STEPS_OF_RANGE = 16,
};

typedef struct Look {
  Archive *archive;
  bool was_idle;
  Finding finding;
  uint64_t modes, edges, situation;
  int previous; // of the variables
} Look;

void archive_free(Archive *archive) {
  Outing *outing = &archive->outing;
  for (int i = 0; i < MEASURE_COUNT; i++) gauge_clear(outing, &archive->measures[i]);
  for (int i = 0; i < arrlen(archive->variables); i++)
    gauge_clear(outing, &archive->variables[i].gauge);
  sight_drop(outing, &archive->latest);
  outing_jump(outing, NULL, NULL);
  arrfree(archive->variables);
  hmfree(archive->indices);
}

static void find(Look *look, Finding finding) {
  look->finding = MAX(look->finding, finding);
}

// Small numbers keep their fractions, middling ones are whole, and large ones lose their low bits.
static int64_t rounded(int64_t parts) {
  if (parts < 0) return -rounded(-parts) - 1;
  if (parts < 2 * SURVEY_PARTS) return parts;
  int64_t unit = SURVEY_PARTS;
  while (parts / unit >= EXACT_NUMBERS) unit *= 2;
  return parts - parts % unit;
}

// Which part of its range the number is in. The parts change only when the range doubles.
static int64_t step_of_range(const Tracked *variable, int64_t parts) {
  int64_t unit = 1;
  while ((variable->high - variable->low) / unit > STEPS_OF_RANGE) unit *= 2;
  return parts & -unit;
}

static uint64_t mixed(uint64_t name, int64_t value) {
  return random_next(&(Random){name + (uint64_t)value * 0x2545f4914f6cdd1d});
}

static Tracked *track(Archive *archive, Variable variable) {
  ptrdiff_t entry = hmgeti(archive->indices, index_key(variable.name));
  if (entry >= 0) return &archive->variables[archive->indices[entry].value];
  if (arrlen(archive->variables) == VARIABLE_LIMIT) return NULL;
  hmput(archive->indices, index_key(variable.name), (int)arrlen(archive->variables));
  int64_t number = variable.is_number ? variable.value : 0;
  arrput(archive->variables, ((Tracked){variable.name, .low = number, .high = number}));
  return &arrlast(archive->variables);
}

// Surveys mostly go in the same order, which spares a search for each variable.
static Tracked *track_next(Look *look, Variable seen) {
  Archive *archive = look->archive;
  Tracked *variable =
      archive->variables ? &archive->variables[archive->variables[look->previous].next] : NULL;
  if (!variable || variable->name != seen.name) variable = track(archive, seen);
  if (!variable) return NULL;

  int index = (int)(variable - archive->variables);
  archive->variables[look->previous].next = index;
  look->previous = index;
  return variable;
}

// Bugs gather at limits. A number that keeps passing its own earns more bursts, and so goes
// further.
static void see_extremes(Archive *archive, Tracked *variable, int64_t value) {
  if (value >= variable->low && value <= variable->high) return;
  bool is_high = value > variable->high;
  variable->high = MAX(variable->high, value);
  variable->low = MIN(variable->low, value);
  if (arrlen(variable->gauge.sights) < MODE_VALUES) return;
  Gauge *extremes = &archive->measures[MEASURE_EXTREMES];
  if (variable->extremes == 0) {
    variable->extremes = (int)arrlen(extremes->sights) + 1;
    for (int side = 0; side < 2; side++) arrput(extremes->sights, (Sight){0});
  }
  Sight *sight = &extremes->sights[variable->extremes - 1 + is_high];
  if (sight->last_burst != archive->outing.burst && !is_restless(variable)) sight->bursts /= 2;
  sight->last_burst = archive->outing.burst;
  sight_keep(&archive->outing, sight);
}

static void note_restlessness(const Look *look, Tracked *variable, int64_t value) {
  if (variable->last_look == look->archive->look) return; // a later item of the same list
  if (variable->last_look + 1 == look->archive->look && look->was_idle) {
    variable->idle_looks++;
    variable->idle_changes += value != variable->exact;
  }
  variable->exact = value;
  variable->last_look = look->archive->look;
}

static void see_mix(Look *look, Measure measure, uint64_t mix) {
  Archive *archive = look->archive;
  Gauge *gauge = &archive->measures[measure];
  // Most of a full gauge dates from before the monkey knew which variables matter.
  if (arrlen(gauge->sights) == MIX_LIMIT) gauge_clear(&archive->outing, gauge);
  archive->is_noisy[measure] |= arrlen(gauge->sights) == NOISY_MIXES;
  if (gauge_see(&archive->outing, gauge, (int64_t)mix, MIX_LIMIT) && !archive->is_noisy[measure])
    find(look, FOUND_NEW_MIX);
  if (gauge->current->bursts <= 2 * archive->start_bursts) find(look, FOUND_RARE_MIX);
}

static void see_variable(void *context, Variable seen) {
  Look *look = context;
  Archive *archive = look->archive;
  archive->surveyed++;
  Tracked *variable = track_next(look, seen);
  if (!variable) return;
  Gauge *gauge = &variable->gauge;
  note_restlessness(look, variable, seen.value);
  if (seen.is_number) see_extremes(archive, variable, seen.value);
  int64_t value = seen.is_number ? rounded(seen.value) : seen.value;
  bool has_changed = gauge->sights && value != gauge->value;
  if (gauge_see(&archive->outing, gauge, value, VALUE_LIMIT))
    find(look, is_restless(variable) ? FOUND_NEW_TIME : FOUND_NEW_GROUND);
  bool is_mode = arrlen(gauge->sights) <= MODE_VALUES;
  int64_t step = is_mode || !seen.is_number ? 0 : step_of_range(variable, seen.value);
  if (has_changed && !is_mode && seen.is_number)
    see_mix(look, MEASURE_IN_MODES, mixed(seen.name + archive->modes, step));
  if (is_restless(variable)) return; // it would make every mix a new one
  if (has_changed &&
      archive->outing.position->era == arrlen(archive->measures[MEASURE_CODE].sights))
    see_mix(look, MEASURE_SINCE_CODE, mixed(seen.name, value));
  if (!is_mode && seen.is_number) {
    look->situation += mixed(seen.name, step);
    if (seen.value == variable->low || seen.value == variable->high)
      look->edges += mixed(seen.name, seen.value == variable->high);
  } else if (is_mode && gauge->current != gauge->sights) {
    // A first value adds nothing, so the mixes stay as they are when a second turns up.
    look->modes += mixed(seen.name, value);
  }
}

static void see_code(Look *look) {
  Archive *archive = look->archive;
  Outing *outing = &archive->outing;
  outing->position->era = (int)arrlen(archive->measures[MEASURE_CODE].sights) + 1;
  outing->copy_credit = MAX(outing->copy_credit, 0); // this one is kept whatever it costs
  gauge_clear(outing, &archive->measures[MEASURE_SINCE_CODE]);
  archive->is_noisy[MEASURE_SINCE_CODE] = false;
  gauge_see(outing, &archive->measures[MEASURE_CODE], outing->position->era, INT32_MAX);
  find(look, FOUND_NEW_GROUND);
}

static void see_screen(Archive *archive) {
  Gauge *gauge = &archive->measures[MEASURE_SCREEN];
  // Only a cart with few screens says anything by them.
  if (arrlen(gauge->sights) == VALUE_LIMIT) return;
  const uint8_t *pixels = console_pixels(archive->outing.position->console);
  uint64_t digest = digest_add(0, pixels, SCREEN_PIXELS);
  gauge_see(&archive->outing, gauge, (int64_t)digest, VALUE_LIMIT);
}

// Drops the places of sights whose bursts, times `weight`, come to `plainness` or more.
static void drop_plain_sights(Archive *archive, Gauge *gauge, uint64_t weight, uint64_t plainness) {
  for (int i = 0; i < arrlen(gauge->sights) && archive->outing.position->bytes > MEMORY_TARGET; i++)
    if (gauge->sights[i].bursts * weight >= plainness)
      sight_drop(&archive->outing, &gauge->sights[i]);
}

static void make_room(Archive *archive) {
  for (uint64_t plainness = 1 << 20; plainness > 0; plainness /= 4) {
    for (int i = 0; i < arrlen(archive->variables); i++) {
      Gauge *gauge = &archive->variables[i].gauge;
      drop_plain_sights(archive, gauge, arrlenu(gauge->sights), plainness);
    }
    for (int i = MEASURE_COUNT - 1; i >= 0; i--) {
      Gauge *gauge = &archive->measures[i];
      drop_plain_sights(archive, gauge,
                        i == MEASURE_CODE ? 1 : MIN(arrlenu(gauge->sights), VALUE_LIMIT),
                        plainness - 1);
    }
  }
}

Finding archive_look(Archive *archive, bool ran_new_code, Habit habit, bool was_idle) {
  Look look = {archive, was_idle};
  Outing *outing = &archive->outing;
  archive->look++;
  outing->habit = habit;
  if (ran_new_code) see_code(&look);
  outing_advance(outing);
  archive->surveyed = 0;
  survey_variables(outing->position->console->machine, see_variable, &look);
  see_mix(&look, MEASURE_MODES, look.modes + look.edges);
  see_mix(&look, MEASURE_SITUATION, look.modes + look.situation);
  archive->modes = look.modes;
  see_screen(archive);
  if (look.finding == FOUND_NEW_GROUND) {
    sight_keep(outing, &archive->latest);
    archive->latest.bursts = 0;
  }
  if (outing->position->bytes > MEMORY_LIMIT) make_room(archive);
  return look.finding;
}
