#include "test/unit/unit.h"

#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "runtime/grid/cell_bits.h"
#include "runtime/grid/flow.h"
#include "runtime/grid/grid_edit.h"
#include "runtime/grid/watch.h"
#include "test/unit/plain_labels.h"
#include <stdlib.h>

enum { ROCK = 1, SAND, WATER, OIL, SMOKE, SALT = 200 };

static const FlowRules PLAIN = {.phases = {[SAND] = PHASE_POWDER,
                                           [SALT] = PHASE_POWDER,
                                           [WATER] = PHASE_LIQUID,
                                           [OIL] = PHASE_LIQUID,
                                           [SMOKE] = PHASE_GAS}};

static Arena *arena;
static Grid *grid;
static Flow *flow;

static void begin(int width, int height, FlowRules rules, uint64_t seed) {
  if (arena) arena_destroy(arena);
  arena = arena_create();
  grid = grid_new(arena, width, height);
  rules.seed = seed;
  flow = flow_new(grid, &rules);
}

static int end(__attribute__((unused)) void **state) {
  arena_destroy(arena);
  return 0;
}

static void fill(uint8_t value, int x, int y, int width, int height) {
  grid_fill(grid, rect_intersect((Rect){x, y, x + width, y + height}, grid_bounds(grid)), value);
}

static int count(uint8_t value, Rect cells) {
  int total = 0;
  for (int y = cells.top; y < cells.bottom; y++)
    for (int x = cells.left; x < cells.right; x++) total += grid_get(grid, x, y) == value;
  return total;
}

static int total(uint8_t value) {
  return count(value, grid_bounds(grid));
}

static int settle(void) {
  int steps = 0;
  while (flow_step(flow, NULL) > 0) assert_in_range(++steps, 0, 5000);
  return steps;
}

static int64_t work_of_step(void) {
  int64_t before = work_left;
  flow_step(flow, NULL);
  return before - work_left;
}

static int surface(int x) {
  int y = 0;
  while (y < grid->height && (grid_get(grid, x, y) == 0 || grid_get(grid, x, y) == SMOKE)) y++;
  return y;
}

static void scribble(Random *random) {
  static const uint8_t VALUES[] = {0, 0, ROCK, ROCK, SAND, SALT, WATER, WATER, WATER, OIL, SMOKE};
  uint8_t value = VALUES[random_between(random, 0, COUNT_OF(VALUES) - 1)];
  int x = random_between(random, -5, grid->width), y = random_between(random, -5, grid->height);
  int width = random_between(random, 1, 30);
  fill(value, x, y, width, random_between(random, 1, value == ROCK ? 3 : 16));
}

// For each room that rock closes off, with no passage through corners, a digest of what it holds.
static void take_stock(bool wrap, uint64_t *stock) {
  int area = grid->width * grid->height, *rooms = calloc((size_t)area, sizeof *rooms);
  uint8_t *open = malloc((size_t)area);
  for (int i = 0; i < area; i++) open[i] = grid->cells[i] != ROCK;
  plain_labels(&(Grid){open, grid->width, grid->height}, (Connection){NOT_EMPTY, false, wrap},
               rooms);

  memset(stock, 0, ((size_t)area + 1) * sizeof *stock);
  for (int i = 0; i < area; i++)
    stock[rooms[i]] += random_next(&(Random){open[i] ? grid->cells[i] : 256 + (uint64_t)i});
  free(open);
  free(rooms);
}

static void step_and_check(bool wrap, GridWatch *watch) {
  enum { MOST_CELLS = 200 * 50 };
  static uint64_t before[MOST_CELLS + 1], after[MOST_CELLS + 1];
  static uint8_t cells[MOST_CELLS];
  size_t area = (size_t)rect_area(grid_bounds(grid));
  take_stock(wrap, before);
  memcpy(cells, grid->cells, area);
  grid_watch_clear(watch);

  int64_t moved = flow_step(flow, NULL);
  take_stock(wrap, after);
  assert_memory_equal(before, after, (area + 1) * sizeof *before);
  if (moved == 0) assert_memory_equal(cells, grid->cells, area);

  for (GridChanges changes = grid_changes(watch); grid_next_change(&changes);)
    for (int y = changes.cells.top; y < changes.cells.bottom; y++)
      memcpy(cells + (ptrdiff_t)y * grid->width + changes.cells.left,
             grid_row(grid, y) + changes.cells.left,
             (size_t)(changes.cells.right - changes.cells.left));
  assert_memory_equal(cells, grid->cells, area);
}

static bool is_air(int x, int y, bool wrap) {
  if (wrap) x = wrap_column(x, grid->width);
  return grid_contains(grid, x, y) && (grid_get(grid, x, y) == 0 || grid_get(grid, x, y) == SMOKE);
}

// No air lies beside or under a body of this liquid, lower than its top row.
static void assert_level(uint8_t liquid, bool wrap) {
  int area = grid->width * grid->height, *bodies = calloc((size_t)area, sizeof *bodies);
  int *first_cells = calloc((size_t)area + 1, sizeof *first_cells);
  plain_labels(grid, (Connection){{liquid, 0}, false, wrap}, bodies);
  for (int i = area - 1; i >= 0; i--) first_cells[bodies[i]] = i;

  for (int i = 0; i < area; i++) {
    int x = i % grid->width, y = i / grid->width, top = first_cells[bodies[i]] / grid->width;
    if (!bodies[i]) continue;
    assert_false(is_air(x, y + 1, wrap));
    if (y > top) assert_false(is_air(x - 1, y, wrap) || is_air(x + 1, y, wrap));
    if (y > top + 1) assert_false(is_air(x, y - 1, wrap));
  }
  free(first_cells);
  free(bodies);
}

TEST(rooms_keep_what_they_hold_and_all_comes_to_rest_through_edits_and_scrolls) {
  Random random = {1};
  for (int trial = 0; trial < 40; trial++) {
    FlowRules rules = PLAIN;
    rules.wrap = trial % 2;
    begin(trial < 8 ? (int[]){1, 2, 64, 65}[trial / 2] : random_between(&random, 3, 200),
          random_between(&random, 1, 50), rules, (uint64_t)trial);
    GridWatch watch;
    grid_watch(grid, &watch);
    for (int i = 0; i < 50; i++) scribble(&random);
    for (int i = 0; i < 40; i++) grid_set(grid, trial + i, i, ROCK);

    for (int round = 0; round < 40; round++) {
      int choice = random_between(&random, 0, 29), dx = random_between(&random, -9, 9);
      if (choice < 8) scribble(&random);
      if (choice == 8) grid_reframe(grid, grid->width, grid->height, dx, dx / 2);
      if (choice == 9) grid_roll(grid, dx, 1);
      if (choice == 10) grid_reframe(grid, CLAMP(grid->width + dx, 1, 200), grid->height, 0, 0);
      step_and_check(rules.wrap, &watch);
    }

    settle();
    assert_level(WATER, rules.wrap);
    assert_level(OIL, rules.wrap);
    assert_in_range(work_of_step(), 0, 50);
    // Nothing was left asleep that could have moved.
    grid_touch(grid, grid_bounds(grid));
    assert_int_equal(flow_step(flow, NULL), 0);
  }
}

TEST(neither_side_is_favoured) {
  const uint8_t values[] = {SAND, WATER, SMOKE};
  for (size_t i = 0; i < COUNT_OF(values); i++) {
    int lean = 0, poured = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
      // The spout is on the border of two words, or across the wrap.
      int middle = seed % 2 ? 64 : 0, spout = values[i] == SMOKE ? 29 : 0;
      FlowRules rules = PLAIN;
      rules.wrap = true;
      begin(128, 30, rules, seed);
      fill(ROCK, middle, 5, 1, 20);
      fill(ROCK, middle, values[i] == SMOKE ? 0 : 25, 1, 5);
      fill(ROCK, (middle + 64) % 128, 0, 1, 30);
      for (int round = 0; round < 100; round++, flow_step(flow, NULL))
        for (int dx = -1; dx <= 1; dx++) fill(values[i], (middle + dx + 128) % 128, spout, 1, 1);
      settle();
      lean += count(values[i], (Rect){1, 0, 64, 30}) * (middle ? -1 : 1) +
              count(values[i], (Rect){65, 0, 128, 30}) * (middle ? 1 : -1);
      poured += total(values[i]);
    }
    assert_in_range(abs(lean), 0, poured / 40);
  }
}

TEST(sand_makes_a_heap_with_slopes_of_one_in_one) {
  begin(101, 60, PLAIN, 1);
  for (int round = 0; round < 900; round++, flow_step(flow, NULL)) fill(SAND, 50, 0, 1, 1);
  settle();
  assert_int_equal(total(SAND), 900);
  for (int x = 0; x < 101; x++)
    assert_in_range(abs(60 - surface(x) - MAX(30 - abs(x - 50), 0)), 0, 2);
}

TEST(water_poured_into_a_u_ends_level_in_both_arms) {
  for (int width = 1; width < 60; width += 7) {
    begin(200, 90, PLAIN, 2);
    fill(ROCK, 0, 0, 200, 90);
    fill(0, 5, 0, 4, 85);
    fill(0, 130, 0, width, 85);
    fill(0, 5, 85, 125 + width, 1 + width % 3);
    for (int round = 0; round < 200 + 8 * width; round++, flow_step(flow, NULL))
      fill(WATER, 5, 0, 4, 1);
    settle();
    assert_in_range(surface(5), 5, 80);
    for (int x = 130; x < 130 + width; x++) assert_in_range(abs(surface(x) - surface(5)), 0, 1);
  }
}

TEST(a_fall_of_water_raises_no_heap_in_a_pool_or_on_a_shelf) {
  for (int width = 2; width < 24; width += 3) {
    begin(600, 100, PLAIN, (uint64_t)width);
    fill(ROCK, 380, 50, 30, 2);
    for (int round = 0; round < 300; round++, flow_step(flow, NULL)) {
      fill(WATER, 150, 0, width, 1);
      fill(WATER, 395 - width / 2, 0, width, 1);
    }
    assert_in_range(surface(110) - surface(147), 0, 4);
    assert_in_range(50 - surface(392 - width / 2), 0, width / 2 + 2); // half goes each way
  }
}

TEST(a_small_hole_in_a_tank_only_leaks) {
  begin(100, 100, PLAIN, 13);
  fill(WATER, 0, 0, 60, 40);
  fill(ROCK, 0, 40, 61, 1);
  fill(ROCK, 60, 0, 1, 39);
  for (int round = 0; round < 100; round++) flow_step(flow, NULL);
  assert_in_range(60 * 40 - count(WATER, (Rect){0, 0, 60, 40}), 50, 300);
}

TEST(water_runs_off_a_gentle_slope_and_a_wide_dam_empties_over_a_cliff) {
  begin(200, 120, PLAIN, 3);
  for (int x = 0; x < 100; x++) fill(ROCK, x, 50 + x / 9, 1, 120);
  fill(WATER, 0, 10, 100, 40);
  assert_in_range(settle(), 0, 300);
  assert_int_equal(count(WATER, (Rect){100, 80, 200, 120}), 4000);
}

TEST(heavy_things_end_under_light_ones) {
  begin(70, 12, PLAIN, 4);
  fill(SAND, 0, 0, 70, 3);
  fill(WATER, 0, 3, 70, 3);
  fill(SMOKE, 0, 9, 70, 3);
  settle();
  assert_int_equal(count(SMOKE, (Rect){0, 0, 70, 4}), 210);
  assert_int_equal(count(SAND, (Rect){0, 7, 70, 12}), 210);
  for (int x = 0; x < 70; x++)
    for (int y = 0; y < 11; y++)
      assert_true(grid_get(grid, x, y) != SAND || grid_get(grid, x, y + 1) == SAND);
}

TEST(a_gas_soon_lies_level_under_a_wide_roof) {
  begin(600, 60, PLAIN, 12);
  fill(SMOKE, 0, 0, 40, 45);
  assert_in_range(settle(), 0, 1500);
  assert_int_equal(count(SMOKE, (Rect){0, 0, 600, 3}), 1800);
}

TEST(each_moves_one_cell_a_step) {
  begin(1, 40, PLAIN, 5);
  fill(WATER, 0, 20, 1, 19);
  fill(SMOKE, 0, 39, 1, 1);
  fill(SAND, 0, 0, 1, 3);
  for (int step = 1; step < 10; step++) {
    assert_int_equal(flow_step(flow, NULL), 5);
    assert_int_equal(grid_get(grid, 0, 39 - step), SMOKE);
    assert_int_equal(count(SAND, (Rect){0, step, 1, step + 3}), 3);
  }
}

static FlowRules reacting(Reaction reaction) {
  FlowRules rules = PLAIN;
  rules.reactions[rules.reaction_count++] = reaction;
  return rules;
}

TEST(a_reaction_happens_with_its_chance_and_stays_awake_until_it_does) {
  begin(300, 200, reacting((Reaction){7, 8, 9, 8, 0.1f}), 6);
  for (int y = 0; y < 200; y += 2)
    for (int x = 0; x < 300; x += 3) {
      grid_set(grid, x + y / 2 % 2, y, 7);
      grid_set(grid, x + !(y / 2 % 2), y, 8);
    }
  assert_in_range(flow_step(flow, NULL), 900, 1100);
  assert_in_range(flow_step(flow, NULL), 800, 1000);
  for (int step = 0; step < 200; step++) flow_step(flow, NULL);
  assert_int_equal(total(9), 10000);
  assert_in_range(work_of_step(), 0, 50);
}

TEST(fire_spreads_one_cell_a_step_in_every_direction) {
  enum { WOOD = 7, FIRE };
  for (int order = 0; order < 2; order++) {
    begin(141, 41,
          reacting(order ? (Reaction){WOOD, FIRE, FIRE, FIRE, 1}
                         : (Reaction){FIRE, WOOD, FIRE, FIRE, 1}),
          7);
    fill(WOOD, 0, 0, 141, 41);
    grid_set(grid, 64, 20, FIRE);
    for (int step = 0; step < 15; step++) flow_step(flow, NULL);
    for (int i = 0; i < 141 * 41; i++)
      assert_int_equal(grid->cells[i] == FIRE, abs(i % 141 - 64) + abs(i / 141 - 20) <= 15);
  }
}

TEST(falling_cells_react_and_so_do_empty_ones) {
  begin(2, 50, reacting((Reaction){WATER, OIL, SALT, ROCK, 1}), 8);
  grid_set(grid, 0, 5, WATER);
  grid_set(grid, 0, 6, OIL);
  settle();
  assert_int_equal(grid_get(grid, 0, 6), ROCK);
  assert_int_equal(grid_get(grid, 1, 49), SALT);

  begin(30, 30, reacting((Reaction){0, SMOKE, 0, 0, 0.2f}), 9);
  fill(SMOKE, 5, 5, 9, 9);
  for (int step = 0; step < 300; step++) flow_step(flow, NULL);
  assert_int_equal(total(SMOKE), 0);
}

static void cover_shelf(void *shelf, const Grid *ground, Rect cells, uint64_t *bits) {
  assert_int_equal(rect_area(rect_intersect(cells, grid_bounds(ground))), rect_area(cells));
  Rect part = rect_intersect(cells, *(Rect *)shelf);
  for (int y = part.top; y < part.bottom; y++)
    for (int x = part.left; x < part.right; x++)
      bits[y - cells.top] |= UINT64_C(1) << (x - cells.left);
}

TEST(powder_lies_on_obstacles_until_they_move_and_water_goes_through) {
  FlowRules rules = PLAIN;
  rules.has_obstacles = true;
  begin(128, 80, rules, 10);
  Rect shelf = {40, 47, 90, 50};
  Obstacles obstacles = {cover_shelf, &shelf, 1};
  fill(SAND, 58, 0, 12, 12);
  fill(WATER, 45, 20, 4, 4);
  while (flow_step(flow, &obstacles)) assert_int_equal(count(SAND, shelf), 0);
  assert_int_equal(count(SAND, (Rect){0, 0, 128, 47}), 144);
  assert_int_equal(count(WATER, (Rect){0, 79, 128, 80}), 16);

  shelf = (Rect){0};
  obstacles.version++;
  while (flow_step(flow, &obstacles)) continue;
  assert_int_equal(count(SAND, (Rect){0, 60, 128, 80}), 144);
}

// The mean work of a step while a tap drips into a sea that fills the rest of the grid.
static int64_t work_of_drip(int side) {
  begin(side, side, PLAIN, 11);
  fill(WATER, 0, 40, side, side);
  settle();
  int64_t before = work_left;
  for (int round = 0; round < 3000; round++, flow_step(flow, NULL)) fill(WATER, 70, 0, 1, 1);
  return (before - work_left) / 3000;
}

TEST(work_follows_the_cells_that_move) {
  assert_in_range(work_of_drip(2048), 1, 2 * work_of_drip(256));
  assert_in_range(work_of_drip(2048), 1, 30000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rooms_keep_what_they_hold_and_all_comes_to_rest_through_edits_and_scrolls),
      cmocka_unit_test(neither_side_is_favoured),
      cmocka_unit_test(sand_makes_a_heap_with_slopes_of_one_in_one),
      cmocka_unit_test(water_poured_into_a_u_ends_level_in_both_arms),
      cmocka_unit_test(a_fall_of_water_raises_no_heap_in_a_pool_or_on_a_shelf),
      cmocka_unit_test(a_small_hole_in_a_tank_only_leaks),
      cmocka_unit_test(water_runs_off_a_gentle_slope_and_a_wide_dam_empties_over_a_cliff),
      cmocka_unit_test(heavy_things_end_under_light_ones),
      cmocka_unit_test(a_gas_soon_lies_level_under_a_wide_roof),
      cmocka_unit_test(each_moves_one_cell_a_step),
      cmocka_unit_test(a_reaction_happens_with_its_chance_and_stays_awake_until_it_does),
      cmocka_unit_test(fire_spreads_one_cell_a_step_in_every_direction),
      cmocka_unit_test(falling_cells_react_and_so_do_empty_ones),
      cmocka_unit_test(powder_lies_on_obstacles_until_they_move_and_water_goes_through),
      cmocka_unit_test(work_follows_the_cells_that_move),
  };
  return cmocka_run_group_tests(tests, NULL, end);
}
