#include "test/unit/plain_labels.h"

#include "runtime/grid/grid_edit.h"
#include <stdlib.h>

static void spread(const Grid *grid, Connection connection, int *numbers, int *stack, int number) {
  for (int depth = 1; depth > 0;) {
    int cell = stack[--depth];
    for (int i = 0; i < 9; i++) {
      int x = cell % grid->width + i % 3 - 1, y = cell / grid->width + i / 3 - 1;
      if (connection.wrap) x = (x + grid->width) % grid->width;
      if (i % 2 == 0 && !connection.diagonal) continue;
      if (!grid_contains(grid, x, y) || numbers[y * grid->width + x]) continue;
      if (!range_has(connection.solid, grid_get(grid, x, y))) continue;
      numbers[stack[depth++] = y * grid->width + x] = number;
    }
  }
}

int plain_labels(const Grid *grid, Connection connection, int *numbers) {
  int area = grid->width * grid->height, count = 0;
  int *stack = malloc((size_t)area * sizeof *stack);
  memset(numbers, 0, (size_t)area * sizeof *numbers);
  for (int cell = 0; cell < area; cell++) {
    if (numbers[cell] || !range_has(connection.solid, grid->cells[cell])) continue;
    numbers[stack[0] = cell] = ++count;
    spread(grid, connection, numbers, stack, count);
  }
  free(stack);
  return count;
}

// Nested frames, each broken below its top left corner and bridged to the next one in.
static bool in_spiral(const Grid *grid, int x, int y, bool joined) {
  int depth = MIN(MIN(x, grid->width - 1 - x), MIN(y, grid->height - 1 - y));
  return (depth % 2 == 0) != (joined && x == depth && y == depth + 1);
}

void draw_shape(Grid *grid, Shape shape, int lowest_solid, Random *random) {
  Noise noise = {random_next(random), shape == SHAPE_BLOBS ? 6 : 1, 1, 0, 255};
  if (shape == SHAPE_BLOBS || shape == SHAPE_NOISE)
    grid_noise(grid, grid_bounds(grid), noise, BLEND_WITH(BLEND_REPLACE));
  int threshold = random_between(random, 50, 130);
  uint8_t solid = (uint8_t)random_between(random, lowest_solid, 255);
  for (int y = 0; y < grid->height; y++) {
    for (int x = 0; x < grid->width; x++) {
      uint8_t *cell = &grid_row(grid, y)[x];
      bool is_solid = shape == SHAPE_RINGS  ? in_spiral(grid, x, y, false) || y == grid->height / 2
                      : shape == SHAPE_COMB ? x % 2 == 0 || y == 0
                      : shape == SHAPE_SPIRAL       ? in_spiral(grid, x, y, true)
                      : shape == SHAPE_CHECKERBOARD ? (x + y) % 2 == 0
                                                    : *cell > threshold;
      *cell = is_solid ? solid : (uint8_t)(lowest_solid > 1 ? (x * 7 + y) % lowest_solid : 0);
    }
  }
  grid_touch(grid, grid_bounds(grid));
}
