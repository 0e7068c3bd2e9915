#include "test/unit/unit.h"

#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "runtime/fill/dynamic_fill.h"
#include "runtime/grid/grid_edit.h"
#include "runtime/grid/watch.h"

// Each write leaves cells that are not empty, and each look empties the changes that it is given.
static void look(Grid *grid, GridWatch *watch) {
  for (GridChanges changes = grid_changes(watch); grid_next_change(&changes);) {
    Rect cells = changes.cells;
    assert_int_equal(rect_area(rect_intersect(cells, watch->written)), rect_area(cells));
    for (int y = cells.top; y < cells.bottom; y++) {
      assert_null(memchr(grid_row(grid, y) + cells.left, 2, (size_t)(cells.right - cells.left)));
      memset(grid_row(grid, y) + cells.left, 2, (size_t)(cells.right - cells.left));
    }
  }

  size_t area = (size_t)rect_area(grid_bounds(grid));
  assert_null(memchr(grid->cells, 1, area));
  memset(grid->cells, 0, area);
  grid_watch_clear(watch);
  GridChanges none = grid_changes(watch);
  assert_false(grid_next_change(&none));
}

TEST(changes_cover_every_write_once_through_scrolls_and_resizes) {
  Arena *arena = arena_create();
  size_t empty = arena_bytes_used(arena);
  Random random = {3};
  Grid *grid = grid_new(arena, 300, 90);
  GridWatch watch;
  grid_watch(grid, &watch);

  for (int round = 0; round < 4000; round++) {
    int x = random_between(&random, -9, grid->width), y = random_between(&random, -9, grid->height);
    int side = 1 << random_between(&random, 0, 7), kind = random_between(&random, 0, 19);
    if (kind < 15)
      grid_fill(grid, rect_intersect(grid_bounds(grid), (Rect){x, y, x + side, y + side / 2 + 1}),
                1);
    else if (kind < 18)
      look(grid, &watch);
    else if (kind == 18)
      assert_true(grid_reframe(grid, grid->width, grid->height, x % 20 - 10, y % 20 - 10));
    else
      assert_true(grid_reframe(grid, random_between(&random, 1, 400),
                               random_between(&random, 1, 120), 0, 0));
  }

  grid_unwatch(grid, &watch);
  grid_release(grid);
  // The arena keeps an empty page for each size of small block.
  assert_in_range(arena_bytes_used(arena), empty, empty + ARENA_CLASSES * ARENA_PAGE_SIZE);
  arena_destroy(arena);
}

TEST(two_far_edits_are_two_cells) {
  Arena *arena = arena_create();
  Grid *grid = grid_new(arena, GRID_MAX_SIDE, GRID_MAX_SIDE);
  GridWatch watch;
  grid_watch(grid, &watch);
  grid_set(grid, 5, 7, 1);
  grid_set(grid, 4000, 4001, 1);
  grid_set(grid, 70, 7, 1);

  int cells = 0;
  for (GridChanges changes = grid_changes(&watch); grid_next_change(&changes);)
    cells += rect_area(changes.cells);
  assert_int_equal(cells, 3);
  arena_destroy(arena);
}

TEST(the_dynamic_fill_pays_only_for_the_tiles_that_changed) {
  Arena *arena = arena_create();
  Grid *grid = grid_new(arena, 2048, 2048);
  grid_fill(grid, grid_bounds(grid), 1);
  DynamicFill *fill = dynamic_fill_new(grid, (Connection){NOT_EMPTY}, (Anchors){0});
  grid_set(grid, 1, 1, 0);
  grid_set(grid, 2040, 2040, 0);

  int64_t before = work_left;
  dynamic_fill_catch_up(fill);
  assert_in_range(before - work_left, 1, 3000);
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(changes_cover_every_write_once_through_scrolls_and_resizes),
      cmocka_unit_test(two_far_edits_are_two_cells),
      cmocka_unit_test(the_dynamic_fill_pays_only_for_the_tiles_that_changed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
