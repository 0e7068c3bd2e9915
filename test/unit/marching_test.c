// Contours against the definition of a crossing, and the drawn region against the contours.
#include "runtime/grid/grid_edit.h"
#include "runtime/marching/marching.h"
#include "test/unit/plain_labels.h"
#include "test/unit/unit.h"

#include <math.h>

enum { WIDEST = 150, TALLEST = 8, MOST_NUMBERS = 8 * WIDEST * TALLEST, TRIALS = 120 };
enum { VIEW_WIDTH = 160, VIEW_HEIGHT = 20 };

typedef struct Outlines {
  double numbers[MOST_NUMBERS];
  int next[MOST_NUMBERS]; // for each point's index, that of the next on its outline
  int size, clockwise_count;
} Outlines;

static Outlines outlines;

static void trace(const Grid *grid, double level) {
  static uint64_t scratch[3 * TALLEST];
  outlines.size = outlines.clockwise_count = 0;
  for (Tracer tracer = tracer_new(grid, level, scratch); tracer_next_outline(&tracer);) {
    int start = outlines.size;
    while (!tracer.closed)
      outlines.size += tracer_walk(&tracer, outlines.numbers + outlines.size, 6);
    double area = 0;
    for (int i = start; i < outlines.size; i += 2) {
      outlines.next[i] = i + 2 < outlines.size ? i + 2 : start;
      const double *a = outlines.numbers + i, *b = outlines.numbers + outlines.next[i];
      area += a[0] * b[1] - a[1] * b[0];
    }
    outlines.clockwise_count += area > 0;
  }
}

// How many times the outlines wind clockwise round a point.
static int winding(double x, double y) {
  int turns = 0;
  for (int i = 0; i < outlines.size; i += 2) {
    const double *a = outlines.numbers + i, *b = outlines.numbers + outlines.next[i];
    if ((a[1] <= y) != (b[1] <= y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
      turns += a[1] < b[1] ? 1 : -1;
  }
  return turns;
}

static Grid *random_field(Arena *arena, Random *random, int widest) {
  int width = random_between(random, 1, widest);
  Grid *grid = grid_new(arena, width, random_between(random, 1, TALLEST));
  Noise noise = {random_next(random), random_between(random, 1, 5), 1, -50, 300};
  grid_noise(grid, grid_bounds(grid), noise, BLEND_WITH(BLEND_REPLACE));
  return grid;
}

TEST(outlines_pass_through_every_crossing_with_solid_on_the_right) {
  static int numbers[WIDEST * TALLEST];
  Arena *arena = arena_create();
  for (int trial = 0; trial < TRIALS; trial++) {
    Random random = {(uint64_t)trial};
    Grid *grid = random_field(arena, &random, WIDEST);
    double level = random_between(&random, 0, 254) + 0.25;
    trace(grid, level);
    int crossings = 0;
    for (int y = -1; y < grid->height; y++) {
      for (int x = -1; x < grid->width; x++) {
        bool solid = grid_get(grid, x, y) > level;
        crossings += solid != (grid_get(grid, x + 1, y) > level);
        crossings += solid != (grid_get(grid, x, y + 1) > level);
        assert_int_equal(winding(x, y), solid);
      }
    }
    assert_int_equal(outlines.size, 2 * crossings);
    for (int i = 0; i < outlines.size; i += 2) {
      double x = outlines.numbers[i], y = outlines.numbers[i + 1];
      double from = grid_get(grid, (int)floor(x), (int)floor(y));
      double to = grid_get(grid, (int)ceil(x), (int)ceil(y));
      assert_true(fabs(from + (to - from) * (x - floor(x) + y - floor(y)) - level) < 1e-9);
    }
    // A saddle joins its solid corners, so there is one outer outline to each diagonal piece.
    assert_int_equal(outlines.clockwise_count,
                     plain_labels(grid, (Connection){range_above(level), true}, numbers));
    grid_release(grid);
  }
  arena_destroy(arena);
}

typedef uint8_t View[VIEW_HEIGHT][VIEW_WIDTH];

static void count_pixels(void *context, Rect pixels) {
  assert_true(!rect_is_empty(pixels) && pixels.left >= 0 && pixels.top >= 0);
  assert_true(pixels.right <= VIEW_WIDTH && pixels.bottom <= VIEW_HEIGHT);
  for (int y = pixels.top; y < pixels.bottom; y++)
    for (int x = pixels.left; x < pixels.right; x++) (*(View *)context)[y][x]++;
}

static March random_march(Random *random, View *view) {
  March march = {.window = {0, 0, VIEW_WIDTH, VIEW_HEIGHT}, .fill = count_pixels, .context = view};
  march.x = random_fraction(random) * 40 - 30;
  march.y = random_fraction(random) * 10 - 5;
  march.cell_size = 0.4 + random_fraction(random) * 5;
  march.level = random_between(random, 0, 254) + 0.25;
  return march;
}

TEST(march_draws_each_pixel_inside_the_outlines_once) {
  Arena *arena = arena_create();
  for (int trial = 0; trial < TRIALS; trial++) {
    Random random = {(uint64_t)trial};
    Grid *grid = random_field(arena, &random, WIDEST);
    View view = {0};
    March march = random_march(&random, &view);
    grid_march(grid, march);
    trace(grid, march.level);
    for (int y = 0; y < VIEW_HEIGHT; y++)
      for (int x = 0; x < VIEW_WIDTH; x++)
        assert_int_equal(view[y][x],
                         winding((x - march.x) / march.cell_size, (y - march.y) / march.cell_size));
    grid_release(grid);
  }
  arena_destroy(arena);
}

TEST(a_wrapping_march_is_the_grid_laid_side_by_side) {
  Arena *arena = arena_create();
  for (int trial = 0; trial < TRIALS; trial++) {
    Random random = {(uint64_t)trial};
    Grid *grid = random_field(arena, &random, trial % 2 ? 5 : WIDEST);
    Grid *tiled = grid_new(arena, 1000, grid->height);
    for (int x = 0; x < tiled->width; x += grid->width)
      grid_copy(tiled, grid, grid_bounds(grid), x, 0, BLEND_WITH(BLEND_REPLACE));
    View wrapped = {0}, plain = {0};
    March march = random_march(&random, &plain);
    march.x -= 11;
    grid_march(tiled, march);
    march.x += random_between(&random, -50, 50) * grid->width * march.cell_size;
    march.wrap = true;
    march.context = &wrapped;
    grid_march(grid, march);
    assert_memory_equal(wrapped, plain, sizeof plain);
    grid_release(grid);
    grid_release(tiled);
  }
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(outlines_pass_through_every_crossing_with_solid_on_the_right),
      cmocka_unit_test(march_draws_each_pixel_inside_the_outlines_once),
      cmocka_unit_test(a_wrapping_march_is_the_grid_laid_side_by_side),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
