// Flood fill and labelling against a plain labelling.
#include "runtime/fill/flood.h"
#include "runtime/grid/grid_query.h"
#include "runtime/grid/watch.h"
#include "test/unit/plain_labels.h"
#include "test/unit/unit.h"

enum { WIDEST = 200, TALLEST = 24, TRIALS = 600, PAINT = 3 };

static int numbers[WIDEST * TALLEST];

static Grid *random_grid(Arena *arena, Random *random, int lowest_solid) {
  static const int WIDTHS[] = {1, 2, 7, 63, 64, 65, 128, 129, WIDEST};
  int width = WIDTHS[random_up_to(random, COUNT_OF(WIDTHS) - 1)];
  Grid *grid = grid_new(arena, width, random_between(random, 1, TALLEST));
  draw_shape(grid, random_between(random, 0, SHAPE_COUNT - 1), lowest_solid, random);
  return grid;
}

static void check_measures(Labels *labels, const Grid *grid, int number) {
  Rect bounds = {0};
  int size = 0;
  for (int cell = 0; cell < grid->width * grid->height; cell++) {
    int x = cell % grid->width, y = cell / grid->width;
    if (numbers[cell] == number) bounds = rect_union(bounds, (Rect){x, y, x + 1, y + 1});
    size += numbers[cell] == number;
  }
  assert_true(labels_measure(labels));
  PieceMeasures piece = labels->measures[number - 1];
  assert_int_equal(piece.size, size);
  assert_memory_equal((&(Rect){piece.left, piece.top, piece.right, piece.bottom}), &bounds,
                      sizeof bounds);
  Grid *copy = grid_new(grid->arena, piece.right - piece.left, piece.bottom - piece.top);
  labels_copy_piece(labels, number, grid, copy);
  for (int at = 0; at < rect_area(bounds); at++) {
    int cell = (piece.top + at / copy->width) * grid->width + piece.left + at % copy->width;
    assert_int_equal(copy->cells[at], numbers[cell] == number ? grid->cells[cell] : 0);
  }
  grid_release(copy);
}

TEST(labels_match_a_plain_labelling) {
  Arena *arena = arena_create();
  for (int trial = 0; trial < TRIALS; trial++) {
    Random random = {(uint64_t)trial};
    Connection connection = {trial & 1 ? NOT_EMPTY : range_above(99), trial & 2, trial & 4};
    Grid *grid = random_grid(arena, &random, connection.solid.low);
    Labels labels = {0};
    assert_true(labels_find(&labels, grid, connection));
    assert_int_equal(labels.count, plain_labels(grid, connection, numbers));
    for (int cell = 0; cell < grid->width * grid->height; cell++)
      assert_int_equal(labels_get(&labels, cell % grid->width, cell / grid->width), numbers[cell]);
    if (labels.count > 0) check_measures(&labels, grid, random_between(&random, 1, labels.count));
    labels_free(&labels);
    grid_release(grid);
  }
  arena_destroy(arena);
}

static bool rect_has(Rect rect, int x, int y) {
  return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

static void check_flood(Grid *grid, CellPlace start, Flood flood) {
  int area = grid->width * grid->height, expected = 0;
  uint8_t before[WIDEST * TALLEST], matches[WIDEST * TALLEST],
      old = grid_get(grid, start.x, start.y);
  memcpy(before, grid->cells, (size_t)area);
  for (int cell = 0; cell < area; cell++)
    matches[cell] =
        before[cell] == old && rect_has(flood.window, cell % grid->width, cell / grid->width);
  plain_labels(&(Grid){matches, grid->width, grid->height}, (Connection){NOT_EMPTY, flood.diagonal},
               numbers);

  GridWatch watch;
  grid_watch(grid, &watch);
  int changed = grid_flood(grid, start.x, start.y, flood);
  for (int cell = 0; cell < area; cell++) {
    int x = cell % grid->width, y = cell / grid->width;
    bool painted = numbers[cell] == numbers[start.y * grid->width + start.x] &&
                   flood.pattern >> (y % 4 * 4 + x % 4) & 1;
    assert_int_equal(grid->cells[cell], painted ? flood.value : before[cell]);
    assert_true(!painted || rect_has(watch.written, x, y));
    expected += painted;
  }
  assert_int_equal(changed, expected);
  grid_unwatch(grid, &watch);
}

TEST(floods_match_a_plain_labelling) {
  Arena *arena = arena_create();
  for (int trial = 0; trial < TRIALS; trial++) {
    Random random = {(uint64_t)trial};
    Grid *grid = random_grid(arena, &random, 1);
    CellPlace start = {random_between(&random, 0, grid->width - 1),
                       random_between(&random, 0, grid->height - 1)};
    Flood flood = {grid_bounds(grid), grid_get(grid, start.x, start.y) + 1, trial & 1};
    flood.pattern = trial & 2 ? FLOOD_EVERY_CELL : (uint16_t)random_next(&random);
    if (trial & 4)
      flood.window = (Rect){start.x / 3, start.y / 3, (start.x + grid->width) / 2 + 1,
                            (start.y + grid->height) / 2 + 1};
    check_flood(grid, start, flood);
    grid_release(grid);
  }
  arena_destroy(arena);
}

TEST(the_largest_spiral_comb_and_checkerboard_are_filled_completely) {
  static const Shape SHAPES[] = {SHAPE_SPIRAL, SHAPE_COMB, SHAPE_CHECKERBOARD};
  Arena *arena = arena_create();
  Grid *grid = grid_new(arena, GRID_MAX_SIDE, GRID_MAX_SIDE);
  for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
    draw_shape(grid, SHAPES[i], PAINT + 1, &(Random){0});
    CellRange solid = {grid->cells[0], 0};
    int size = grid_count(grid, grid_bounds(grid), solid);
    assert_true(size >= GRID_MAX_SIDE * GRID_MAX_SIDE / 2);
    Flood flood = {grid_bounds(grid), PAINT, SHAPES[i] == SHAPE_CHECKERBOARD, FLOOD_EVERY_CELL};
    assert_int_equal(grid_flood(grid, 0, 0, flood), size);
    assert_int_equal(grid_count(grid, grid_bounds(grid), solid), 0);
  }
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(labels_match_a_plain_labelling),
      cmocka_unit_test(floods_match_a_plain_labelling),
      cmocka_unit_test(the_largest_spiral_comb_and_checkerboard_are_filled_completely),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
