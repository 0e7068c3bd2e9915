// A flow's life, and the frame of its step.
#include "runtime/base/digest.h"
#include "runtime/grid/flow_state.h"
#include <assert.h>

enum { WORK_PER_STEP = 30, WORK_PER_WORD = 10, WORK_PER_SWAP = 25 };

// All zeros between steps. A small grid touches only the start of each.
static uint64_t scratch[SCRATCH_COUNT][(MOST_WORD_COLUMNS + 1) * GRID_MAX_SIDE];

void flow_open_scratch(const Flow *flow, Scratch which, CellSet *set) {
  *set = (CellSet){.words = scratch[which], .height = flow->layout.height};
}

static void free_sets(Flow *flow) {
  CellSet *sets[] = {&flow->awake,      &flow->falling,   &flow->waiting,
                     &flow->unlevelled, &flow->unreacted, &flow->leaning};
  for (size_t i = 0; i < COUNT_OF(sets); i++) {
    arena_free(flow->grid->arena, sets[i]->words, cell_set_words(flow->layout) * sizeof(uint64_t));
    *sets[i] = (CellSet){0};
  }
}

static bool make_set(const Flow *flow, CellSet *set) {
  set->words = arena_alloc(flow->grid->arena, cell_set_words(flow->layout) * sizeof(uint64_t));
  set->height = flow->layout.height;
  flow->grid->arena->nominal_debt += (int64_t)cell_set_words(flow->layout) * 8;
  return set->words;
}

// Empty sets, at the grid's present size.
static bool make_sets(Flow *flow) {
  const Grid *grid = flow->grid;
  free_sets(flow);
  flow->layout = (Layout){grid->width, grid->height, words_for(grid->width), flow->rules.wrap};
  return make_set(flow, &flow->awake) && make_set(flow, &flow->falling) &&
         make_set(flow, &flow->waiting) && make_set(flow, &flow->unlevelled) &&
         (flow->rules.reaction_count == 0 || make_set(flow, &flow->unreacted)) &&
         (!flow->rules.has_obstacles || make_set(flow, &flow->leaning));
}

// Wakes what is waiting within sight of a word.
static void wake_waiting(Flow *flow, Spot spot) {
  Layout layout = flow->layout;
  uint64_t own = UINT64_C(1) << spot.column, in_sight = own << 1 | own | own >> 1;
  if (layout.wrap && (spot.column == 0 || spot.column + 2 >= layout.columns)) in_sight = ALL_BITS;

  for (int y = MAX(spot.y - 1, 0); y <= MIN(spot.y + 1, layout.height - 1); y++)
    for (uint64_t columns = cell_set_columns(&flow->waiting, y) & in_sight; columns;)
      cell_set_add(&flow->awake, cell_set_take(&flow->waiting, bits_take(&columns, false), y));
}

ALWAYS_INLINE void wake(Flow *flow, Spot spot) {
  if (!cell_set_is_empty(&flow->waiting)) wake_waiting(flow, spot);
  flow_wake_around(&flow->awake, flow->layout, spot);
  if (flow->unreacted.words) flow_wake_around(&flow->unreacted, flow->layout, spot);
}

static void wake_rect(Flow *flow, Rect cells) {
  for (int column = cells.left / WORD_CELLS; column < words_for(cells.right); column++) {
    int x = column * WORD_CELLS;
    uint64_t bits = bits_first(cells.right - x) & ~bits_first(MAX(cells.left - x, 0));
    for (int y = cells.top; y < cells.bottom; y++) wake(flow, (Spot){bits, column, y});
    work_charge((int64_t)WORK_PER_WORD * (cells.bottom - cells.top));
  }
}

// The smallest range that covers the values, none of which is 0.
static CellRange range_over(const ValueSet *values) {
  int low = 1, high = 255;
  while (low < high && !values->has[low]) low++;
  while (high > low && !values->has[high]) high--;
  return (CellRange){(uint8_t)low, (uint8_t)(high - low)};
}

// With none at all it is the empty value, which no cell that is asked about holds.
static CellRange longest_heavy_run(const uint8_t *phases) {
  int best = 0, best_end = 0;
  for (int value = 1, run = 0; value < 256; value++) {
    run = phases[value] == PHASE_POWDER || phases[value] == PHASE_LIQUID ? run + 1 : 0;
    if (run <= best) continue;
    best = run;
    best_end = value;
  }
  return best ? (CellRange){(uint8_t)(best_end - best + 1), (uint8_t)(best - 1)} : (CellRange){0};
}

static void index_rules(Flow *flow) {
  FlowRules *rules = &flow->rules;
  ValueSet mobile = {0}, reactive = {0};
  for (int value = 1; value < 256; value++) mobile.has[value] = rules->phases[value] != PHASE_SOLID;
  rules->phases[0] = PHASE_EMPTY;

  for (int i = rules->reaction_count - 1; i >= 0; i--) {
    Reaction *reaction = &rules->reactions[i];
    // A reaction is looked for from its `a`, and empty cells are too many to look from.
    if (reaction->a == 0)
      *reaction = (Reaction){reaction->b, 0, reaction->into_b, reaction->into_a, reaction->chance};
    assert(reaction->a != 0);
    if (reaction->chance == 0 ||
        (reaction->a == reaction->into_a && reaction->b == reaction->into_b))
      continue;

    reactive.has[reaction->a] = true;
    flow->next_reaction[i] = flow->first_reaction[reaction->a];
    flow->first_reaction[reaction->a] = (uint8_t)(i + 1);
  }
  flow->mobile = range_over(&mobile);
  flow->heavy = longest_heavy_run(rules->phases);
  flow->reactive = range_over(&reactive);
}

Flow *flow_new(Grid *grid, const FlowRules *rules) {
  Flow *flow = arena_alloc(grid->arena, sizeof *flow);
  if (!flow) return NULL;
  flow->grid = grid_retain(grid);
  flow->rules = *rules;
  flow->random.state = rules->seed;
  index_rules(flow);

  grid_watch(grid, &flow->watch);
  grid_watch_add(&flow->watch, grid_bounds(grid));
  if (make_sets(flow)) return flow;
  flow_free(flow);
  return NULL;
}

void flow_free(Flow *flow) {
  if (!flow) return;
  Grid *grid = flow->grid;
  free_sets(flow);
  grid_unwatch(grid, &flow->watch);
  arena_free(grid->arena, flow, sizeof *flow);
  grid_release(grid);
}

uint64_t flow_digest(const Flow *flow) {
  const FlowRules *rules = &flow->rules;
  uint64_t digest = digest_add(rules->wrap + 2U * rules->has_obstacles, rules->phases, 256);
  return digest_add(digest, rules->reactions, (size_t)rules->reaction_count * sizeof(Reaction));
}

ALWAYS_INLINE void tell_others(Flow *flow, Spot top, int rows) {
  if (flow->grid->watches == &flow->watch && !flow->watch.next) return;
  Rect written = spot_bounds(top);
  written.bottom = written.top + rows;
  grid_tell_watches(flow->grid, written, &flow->watch);
}

void flow_note_written(Flow *flow, Spot written) {
  wake(flow, written);
  tell_others(flow, written, 1);
}

// Where the cells have landed, they can free nothing, but they may have something new to react
// with.
void flow_note_fallen(Flow *flow, Spot from) {
  wake(flow, from);
  if (flow->unreacted.words)
    flow_wake_around(&flow->unreacted, flow->layout, (Spot){from.bits, from.column, from.y + 1});
  tell_others(flow, from, 2);
}

void flow_swap(FlowStep *step, int x, int y, int other_x, int other_y) {
  Flow *flow = step->flow;
  uint8_t *cell = flow_cell(flow, x, y), *other = flow_cell(flow, other_x, other_y);
  uint8_t value = *cell, other_value = *other;
  *cell = other_value;
  *other = value;

  step->changed += (value != 0) + (other_value != 0);
  flow_note_written(flow, spot_of_cell(x, y));
  flow_note_written(flow, spot_of_cell(other_x, other_y));
  work_charge(WORK_PER_SWAP);
}

// Wakes what is near the cells that others have written. False if out of memory.
static bool catch_up(Flow *flow) {
  GridWatch *watch = &flow->watch;
  if (watch->reframed) {
    if (!make_sets(flow)) return false;
    wake_rect(flow, grid_bounds(flow->grid));
  } else if (rect_is_empty(watch->written)) {
    return true;
  } else {
    for (GridChanges changes = grid_changes(watch); grid_next_change(&changes);)
      wake_rect(flow, changes.cells);
  }
  grid_watch_clear(watch);
  return true;
}

static void wake_leaning(Flow *flow, const Obstacles *obstacles) {
  if (obstacles->version == flow->obstacles_version) return;
  flow->obstacles_version = obstacles->version;
  while (!cell_set_is_empty(&flow->leaning)) {
    cell_set_add(&flow->awake, cell_set_take_first(&flow->leaning));
    work_charge(WORK_PER_WORD);
  }
}

int64_t flow_step(Flow *flow, const Obstacles *obstacles) {
  assert(!obstacles == !flow->rules.has_obstacles);
  work_charge(WORK_PER_STEP);
  if (!catch_up(flow)) return -1;
  if (obstacles) wake_leaning(flow, obstacles);

  // `covers` is too large to clear on every step.
  FlowStep step;
  step.flow = flow;
  step.changed = 0;
  step.obstacles = obstacles;
  step.covered_columns = 0;
  flow_open_scratch(flow, SCRATCH_SPENT, &step.spent);

  flow_react(&step);
  cell_set_clear(&step.spent);
  flow_move(&step);
  flow_level(&step);
  cell_set_clear(&step.spent);
  return step.changed;
}
