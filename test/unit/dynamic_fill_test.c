// The dynamic flood fill's promise, against a plain labelling of the whole grid, under random
// interleavings of every kind of edit. FILL_OPERATIONS=5000000 in the environment runs it longer.
#include "runtime/fill/dynamic_fill.h"
#include "runtime/grid/grid_edit.h"
#include "runtime/grid/grid_query.h"
#include "test/unit/plain_labels.h"
#include "test/unit/unit.h"

#include <stdlib.h>

enum { WIDEST = 140, TALLEST = 24, OPERATIONS_PER_TRIAL = 200, ANCHOR_VALUE = 250 };

typedef struct Trial {
  uint64_t seed;
  Random random;
  Grid *grid;
  DynamicFill *fill;
  Connection connection;
  Anchors anchors;
  bool anchored;
  CellPlace cursor; // edits stay near one another, so that they meet the searches
  int numbers[WIDEST * TALLEST];
  int64_t *pieces_taken;
} Trial;

#define CHECK(condition)                                                                           \
  do {                                                                                             \
    if (!(condition)) fail_msg("seed %llu: %s", (unsigned long long)trial->seed, #condition);      \
  } while (0)

static int roll(Trial *trial, int low, int high) {
  return random_between(&trial->random, low, high);
}

static bool is_living(const Trial *trial, uint8_t value) {
  return range_has(trial->connection.solid, value);
}

static bool holds_anchor(const Trial *trial, int number) {
  const Grid *grid = trial->grid;
  const bool *sides = trial->anchors.sides;
  for (int cell = 0; cell < grid->width * grid->height; cell++) {
    if (trial->numbers[cell] != number) continue;
    int x = cell % grid->width, y = cell / grid->width;
    if ((sides[SIDE_TOP] && y == 0) || (sides[SIDE_BOTTOM] && y == grid->height - 1) ||
        (sides[SIDE_LEFT] && x == 0) || (sides[SIDE_RIGHT] && x == grid->width - 1) ||
        (trial->anchors.value_count > 0 && grid->cells[cell] == ANCHOR_VALUE))
      return true;
  }
  return false;
}

// Puts the piece's living cells back into `rebuilt`, and returns the label that they all had.
static int put_back(Trial *trial, const FoundPiece *found, const Grid *piece, uint8_t *rebuilt) {
  int number = 0, count = 0, width = trial->grid->width;
  for (int at = 0; at < piece->width * piece->height; at++) {
    int x = wrap_column(found->bounds.left + at % piece->width, width);
    int cell = (found->bounds.top + at / piece->width) * width + x;
    if (!is_living(trial, piece->cells[at])) {
      CHECK(piece->cells[at] == 0 || piece->cells[at] == trial->grid->cells[cell]);
      continue;
    }
    if (count++ == 0) number = trial->numbers[cell];
    CHECK(trial->numbers[cell] == number && rebuilt[cell] == 0);
    rebuilt[cell] = piece->cells[at];
  }
  CHECK(count > 0 && count == found->count);
  return number;
}

static void take_and_check(Trial *trial, const FoundPiece *found) {
  Grid *grid = trial->grid;
  int area = grid->width * grid->height;
  int pieces = plain_labels(grid, trial->connection, trial->numbers);
  Rect bounds = found->bounds;
  Grid *piece = grid_new(grid->arena, bounds.right - bounds.left, bounds.bottom - bounds.top);
  if (!piece) return;
  uint8_t before[WIDEST * TALLEST], after[WIDEST * TALLEST];
  memcpy(before, grid->cells, (size_t)area);
  dynamic_fill_take(trial->fill, found, piece);
  memcpy(after, grid->cells, (size_t)area);
  int number = put_back(trial, found, piece, grid->cells);
  CHECK(memcmp(before, grid->cells, (size_t)area) == 0);
  CHECK(trial->anchored ? !holds_anchor(trial, number) : pieces > 1);
  memcpy(grid->cells, after, (size_t)area);
  for (int cell = 0; cell < area; cell++) CHECK(trial->numbers[cell] != number || !after[cell]);
  if (trial->connection.solid.low == 1)
    CHECK(rect_area(grid_extent(piece, NOT_EMPTY)) == rect_area(bounds));
  grid_release(piece);
  ++*trial->pieces_taken;
}

static void step(Trial *trial, int64_t budget) {
  int64_t left = budget, visited = dynamic_fill_visited(trial->fill);
  dynamic_fill_catch_up(trial->fill);
  for (FoundPiece found; dynamic_fill_advance(trial->fill, &left, &found);)
    take_and_check(trial, &found);
  CHECK(left >= 0 && dynamic_fill_visited(trial->fill) - visited == budget - left);
}

static void check_if_idle(Trial *trial) {
  if (dynamic_fill_busy(trial->fill)) return;
  int pieces = plain_labels(trial->grid, trial->connection, trial->numbers);
  if (!trial->anchored) CHECK(pieces <= 1);
  for (int number = 1; trial->anchored && number <= pieces; number++)
    CHECK(holds_anchor(trial, number));
}

static void edit_from_outside(Trial *trial, int x, int y) {
  Grid *grid = trial->grid;
  int kind = roll(trial, 0, 19), values[] = {0, 0, 100, 255, 255, ANCHOR_VALUE};
  uint8_t value = (uint8_t)values[roll(trial, 0, 5)];
  int dx = roll(trial, -2, 2), dy = roll(trial, -2, 2);
  if (kind < 5) {
    grid_set(grid, x, y, value);
  } else if (kind < 10) {
    Rect area = {x, y, x + 1 + abs(dx) * 4, y + 1 + abs(dy) * 2};
    grid_fill(grid, rect_intersect(area, grid_bounds(grid)), value);
  } else if (kind < 14) {
    Brush brush = {x, y, 3 + dx, value ? 200 : -255, 2, trial->connection.wrap};
    grid_brush(grid, brush);
  } else if (kind < 16) {
    grid_reframe(grid, grid->width, grid->height, 0, dy);
  } else if (kind < 18) {
    int width = grid->width + roll(trial, -1, 4), height = grid->height + roll(trial, -1, 2);
    grid_reframe(grid, CLAMP(width, 1, WIDEST), CLAMP(height, 1, TALLEST), dx, dy);
  } else if (kind < 19) {
    grid_roll(grid, dx, dy);
  } else {
    draw_shape(grid, roll(trial, 0, SHAPE_NOISE), trial->connection.solid.low, &trial->random);
  }
}

static void operate(Trial *trial) {
  Grid *grid = trial->grid;
  int reach = roll(trial, 0, 7) ? 2 : WIDEST;
  int x = trial->cursor.x = wrap_column(trial->cursor.x + roll(trial, -reach, reach), grid->width);
  int y = trial->cursor.y = wrap_column(trial->cursor.y + roll(trial, -reach, reach), grid->height);
  int kind = roll(trial, 0, 99);
  if (kind < 30) {
    bool was_living = is_living(trial, grid_get(grid, x, y));
    CHECK(dynamic_fill_erase(trial->fill, x, y) == was_living && grid_get(grid, x, y) == 0);
  } else if (kind < 35) {
    dynamic_fill_erase_circle(trial->fill, x, y, roll(trial, 0, 6) / 2.0, INT32_MAX);
  } else if (kind < 58) {
    dynamic_fill_grow(trial->fill, x, y, 200);
  } else if (kind < 68) {
    edit_from_outside(trial, x, y);
  } else {
    step(trial, roll(trial, 0, 1 << roll(trial, 0, 10)));
  }
  check_if_idle(trial);
}

static void choose_rules(Trial *trial) {
  trial->connection.solid = roll(trial, 0, 2) ? NOT_EMPTY : range_above(127);
  trial->connection.diagonal = roll(trial, 0, 2) == 0;
  trial->connection.wrap = roll(trial, 0, 2) == 0;
  trial->anchored = roll(trial, 0, 2) == 0;
  if (!trial->anchored) return;
  int choices = roll(trial, 1, 31);
  if (roll(trial, 0, 1)) choices &= -choices;
  for (int side = 0; side < SIDE_COUNT; side++) trial->anchors.sides[side] = choices >> side & 1;
  trial->anchors.value_count = choices >> SIDE_COUNT;
  trial->anchors.values[0] = ANCHOR_VALUE;
}

// Sanitizer builds also run out of memory at random moments.
static void refuse_memory(Trial *trial, bool now_and_then) {
  int after = roll(trial, 0, 30), count = now_and_then && roll(trial, 0, 40) == 0;
#ifdef POISONING
  arena_refusals = (struct ArenaRefusals){after, count};
#else
  (void)after, (void)count;
#endif
}

static void run_trial(Arena *arena, Trial *trial) {
  int width = roll(trial, 0, 3) ? roll(trial, 1, 24) : roll(trial, 60, 132);
  trial->grid = grid_new(arena, width, roll(trial, 1, width > 24 ? 10 : 20));
  choose_rules(trial);
  draw_shape(trial->grid, roll(trial, 0, SHAPE_COUNT - 1), trial->connection.solid.low,
             &trial->random);
  trial->fill = dynamic_fill_new(trial->grid, trial->connection, trial->anchors);
  for (int i = 0; i < OPERATIONS_PER_TRIAL; i++) {
    refuse_memory(trial, true);
    operate(trial);
  }
  refuse_memory(trial, false);
  step(trial, (int64_t)4 * WIDEST * TALLEST);
  CHECK(!dynamic_fill_busy(trial->fill) && dynamic_fill_group_count(trial->fill) == 0);
  check_if_idle(trial);
  dynamic_fill_free(trial->fill);
  grid_release(trial->grid);
}

TEST(keeps_its_promise_under_any_edits_and_budgets) {
  const char *setting = getenv("FILL_OPERATIONS");
  int64_t operations = setting ? strtoll(setting, NULL, 10) : 200000, pieces_taken = 0;
  Arena *arena = arena_create();
  size_t empty = arena->pages_used;
  for (uint64_t seed = 0; seed < (uint64_t)operations / OPERATIONS_PER_TRIAL; seed++)
    run_trial(arena, &(Trial){.seed = seed, .random = {seed}, .pieces_taken = &pieces_taken});
  assert_true(pieces_taken > operations / 20);
  // Each size of block keeps one page.
  assert_in_range(arena->pages_used, empty, empty + ARENA_CLASSES);
  arena_destroy(arena);
}

// Scrolls endless ground up, makes the rows that come into view, and blasts a crater.
static void dig(Trial *trial, int depth) {
  enum { ROWS = 4 };
  Grid *grid = trial->grid;
  Blend blend = BLEND_WITH(BLEND_REPLACE);
  blend.wrap = true;
  grid_reframe(grid, grid->width, grid->height, 0, -ROWS);
  grid_noise(grid, (Rect){0, grid->height - ROWS, grid->width, grid->height},
             (Noise){1, 8, 1, 40, 300, .offset_y = (int64_t)depth * ROWS}, blend);
  grid_brush(grid, (Brush){roll(trial, 0, grid->width), 8, 7, -255, 2, true});
  step(trial, INT32_MAX);
  check_if_idle(trial);
}

TEST(endless_ground_has_flat_memory_and_pays_only_for_what_changed) {
  enum { SCROLLS = 2000 };
  int64_t pieces_taken = 0;
  Arena *arena = arena_create();
  Trial *trial = &(Trial){.connection = {range_above(127), true, true}, .anchored = true};
  trial->pieces_taken = &pieces_taken;
  trial->anchors.sides[SIDE_BOTTOM] = true;
  trial->grid = grid_new(arena, 64, TALLEST);
  trial->fill = dynamic_fill_new(trial->grid, trial->connection, trial->anchors);
  size_t early_pages = 0;
  for (int depth = 0; depth < SCROLLS; depth++) {
    dig(trial, depth);
    if (depth < SCROLLS / 10) early_pages = MAX(early_pages, arena->pages_used);
  }
  assert_in_range(arena->pages_used, 0, early_pages + 4);
  assert_true(pieces_taken > SCROLLS / 10);
  assert_in_range(dynamic_fill_visited(trial->fill) / SCROLLS, 1, 64 * TALLEST / 2);
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(keeps_its_promise_under_any_edits_and_budgets),
      cmocka_unit_test(endless_ground_has_flat_memory_and_pays_only_for_what_changed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
