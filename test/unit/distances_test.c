#include "test/unit/unit.h"

#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "runtime/fill/distances.h"
#include "runtime/grid/grid_edit.h"
#include <stdlib.h>

enum { WIDEST = 70, TALLEST = 30 };

static const Grid *grid;
static DistanceRules rules;
static int expected[TALLEST][WIDEST];

static int column_of(int x) {
  return rules.wrap ? wrap_column(x, grid->width) : x;
}

static bool is_empty(int x, int y) {
  return grid_contains(grid, column_of(x), y) && rules.empty.has[grid_get(grid, column_of(x), y)];
}

static bool is_open(int x, int y) {
  if (!grid_contains(grid, column_of(x), y)) return false;
  int across = abs(column_of(x) - column_of((int)rules.x)), down = abs(y - (int)rules.y);
  if (rules.wrap) across = MIN(across, grid->width - across);
  if (across == 0 && down == 0) return true;

  int radius = MAX(across, down) <= rules.radius ? 0 : rules.radius;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      if (!is_empty(x + dx, y + dy)) return false;
  return true;
}

static bool can_step(int x, int y, int dx, int dy) {
  return (rules.diagonal || !dx || !dy) && is_open(x + dx, y + dy) && is_open(x + dx, y) &&
         is_open(x, y + dy);
}

static void search_plainly(void) {
  static int queue[WIDEST * TALLEST];
  memset(expected, 0xff, sizeof expected);
  if (!is_open((int)rules.x, (int)rules.y)) return;
  int count = 0;
  queue[count++] = (int)rules.y * WIDEST + column_of((int)rules.x);
  expected[rules.y][column_of((int)rules.x)] = 0;

  for (int i = 0; i < count; i++) {
    int x = queue[i] % WIDEST, y = queue[i] / WIDEST;
    for (int way = 0; way < 9 && expected[y][x] < rules.limit; way++) {
      int dx = way % 3 - 1, dy = way / 3 - 1;
      if (!can_step(x, y, dx, dy) || expected[y + dy][column_of(x + dx)] >= 0) continue;
      expected[y + dy][column_of(x + dx)] = expected[y][x] + 1;
      queue[count++] = (y + dy) * WIDEST + column_of(x + dx);
    }
  }
}

static void compare(const DistanceField *field) {
  for (int y = -1; y <= grid->height; y++) {
    for (int x = -2; x < grid->width + 2; x++) {
      int distance = grid_contains(grid, column_of(x), y) ? expected[y][column_of(x)] : -1;
      if (distances_get(field, x, y) != distance)
        fail_msg("%d, %d of %dx%d is %d, not %d", x, y, grid->width, grid->height,
                 distances_get(field, x, y), distance);

      int dx = 0, dy = 0;
      assert_int_equal(distances_toward(field, x, y, &dx, &dy), distance > 0);
      if (distance <= 0) continue;
      assert_true(can_step(x, y, dx, dy));
      assert_int_equal(expected[y + dy][column_of(x + dx)], distance - 1);
    }
  }
}

TEST(distances_and_steps_match_a_plain_search) {
  Arena *arena = arena_create();
  Random random = {1};
  Grid *cave = grid_new(arena, 9, 9);
  grid = cave;
  for (int trial = 0; trial < 500; trial++) {
    int width = random_between(&random, 1, WIDEST), height = random_between(&random, 1, TALLEST);
    assert_true(grid_reframe(cave, width, height, trial % 5 - 2, trial % 3 - 1));
    Noise noise = {random_next(&random), random_between(&random, 1, 9), 1, -4, 4};
    if (trial % 3) grid_noise(cave, grid_bounds(cave), noise, BLEND_WITH(BLEND_REPLACE));

    rules = (DistanceRules){.diagonal = trial % 2, .wrap = trial / 2 % 2, .empty.has[0] = true};
    rules.empty.has[2] = trial % 7 < 3;
    rules.x = random_between(&random, -1, width);
    rules.y = random_between(&random, -1, height);
    rules.limit = trial % 5 < 2 ? random_between(&random, 0, 40) : INT32_MAX;
    rules.radius = trial % 11 < 5 ? random_between(&random, 1, 3) : 0;

    DistanceField field;
    assert_true(distances_measure(&field, cave, &rules));
    search_plainly();
    compare(&field);
    distances_free(&field);
  }
  arena_destroy(arena);
}

TEST(a_limit_bounds_the_work_and_a_maze_may_be_very_long) {
  Arena *arena = arena_create();
  Grid *cave = grid_new(arena, GRID_MAX_SIDE, GRID_MAX_SIDE);
  DistanceField field;
  int64_t before = work_left;
  rules = (DistanceRules){.empty.has[0] = true, .x = 2000, .y = 2000, .limit = 20, .radius = 2};
  assert_true(distances_measure(&field, cave, &rules));
  assert_in_range(before - work_left, 1, 20000);

  assert_true(grid_reframe(cave, 501, 401, 0, 0));
  for (int y = 1; y < 400; y += 2) grid_fill(cave, (Rect){y / 2 % 2, y, 500 + y / 2 % 2, y + 1}, 1);
  rules = (DistanceRules){.empty.has[0] = true, .limit = INT32_MAX};
  assert_true(distances_measure(&field, cave, &rules));
  assert_int_equal(distances_get(&field, 500, 400), 201 * 500 + 400);
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(distances_and_steps_match_a_plain_search),
      cmocka_unit_test(a_limit_bounds_the_work_and_a_maze_may_be_very_long),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
