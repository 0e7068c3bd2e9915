// Each shape against the slow method that defines it.
#include "runtime/base/work.h"
#include "runtime/gfx/shapes.h"
#include "test/unit/slow_canvas.h"
#include "test/unit/unit.h"

#include <math.h>
#include <stdlib.h>

enum { TRIALS = 1200, EXACT_LIMIT = 32767 };

static void pixels_and_spans(Trial *trial) {
  for (int i = 0; i < 100; i++) {
    int64_t x = trial_x(trial, 140), y = trial_y(trial, 3), color = trial_between(trial, -300, 300);
    uint8_t value = canvas_value(&trial->canvas, color);
    int length = trial_chance(trial, 2) ? 1 : trial_between(trial, -2, 200);
    if (length == 1)
      canvas_set_pixel(&trial->canvas, x, y, color);
    else
      gfx_rect_fill(&trial->canvas, x, y, x + length, y + 1, value);
    for (int step = 0; step < length; step++) slow_plot(trial, x + step, y, value);
  }
}

static void slow_line(Trial *trial, int64_t x1, int64_t y1, int64_t x2, int64_t y2, uint8_t value) {
  bool steep = llabs(y2 - y1) > llabs(x2 - x1);
  if (steep ? y2 < y1 : x2 < x1) {
    slow_line(trial, x2, y2, x1, y1, value);
    return;
  }
  int64_t longer = steep ? y2 - y1 : x2 - x1, across = steep ? x2 - x1 : y2 - y1;
  for (int64_t along = 0, aside = 0, error = 0; along <= longer; along++) {
    slow_plot(trial, x1 + (steep ? aside : along), y1 + (steep ? along : aside), value);
    error += 2 * llabs(across);
    if (error > longer) {
      aside += across < 0 ? -1 : 1;
      error -= 2 * longer;
    }
  }
}

// Lines of every length that pass near a point in sight.
static void lines(Trial *trial) {
  for (int i = 0; i < 8; i++) {
    int reach = i == 0 ? EXACT_LIMIT : 1 << trial_between(trial, 1, 11);
    int64_t x = trial_x(trial, 9), y = trial_y(trial, 9);
    int dx = trial_between(trial, -reach, reach), dy = trial_between(trial, -reach, reach);
    if (trial_chance(trial, 6)) dy = dx / 2 * trial_between(trial, -2, 2); // ties and flat lines
    int back = trial_between(trial, 0, 1);
    int64_t x1 = x - (int64_t)dx * back + trial_between(trial, 0, 1), y1 = y - (int64_t)dy * back;
    uint8_t value = trial_value(trial);
    gfx_line(&trial->canvas, x1, y1, x + dx, y + dy, value);
    slow_line(trial, x1, y1, x + dx, y + dy, value);
  }
}

static void rectangles(Trial *trial) {
  for (int i = 0; i < 6; i++) {
    int64_t left = trial_x(trial, 30), top = trial_y(trial, 30);
    int64_t right = left + trial_between(trial, -1, 4 << i);
    int64_t bottom = top + trial_between(trial, -1, 40);
    uint8_t value = trial_value(trial);
    bool filled = trial_chance(trial, 2);
    if (filled)
      gfx_rect_fill(&trial->canvas, left, top, right, bottom, value);
    else
      gfx_rect_stroke(&trial->canvas, left, top, right, bottom, value);
    for (int64_t y = top; y < bottom; y++)
      for (int64_t x = left; x < right; x++)
        if (filled || x == left || x == right - 1 || y == top || y == bottom - 1)
          slow_plot(trial, x, y, value);
  }
}

typedef struct Circle {
  int64_t x, y, radius;
  bool filled;
  uint8_t value;
} Circle;

// Plots the two points `dx` from the middle of a row, and what is in sight between them if filled.
static void slow_chord(Trial *trial, Circle circle, int64_t dx, int64_t dy) {
  int64_t y = circle.y + dy, left = trial->canvas.camera_x;
  if (!grid_contains(trial->expected, 0, y - trial->canvas.camera_y)) return;
  for (int64_t x = left; x < left + trial->expected->width; x++)
    if (circle.filled ? llabs(x - circle.x) <= dx : llabs(x - circle.x) == dx)
      slow_plot(trial, x, y, circle.value);
}

static void slow_mirrors(Trial *trial, Circle circle, int64_t x, int64_t y) {
  slow_chord(trial, circle, x, y);
  slow_chord(trial, circle, x, -y);
  slow_chord(trial, circle, y, x);
  slow_chord(trial, circle, y, -x);
}

static void slow_circle(Trial *trial, Circle circle) {
  int64_t r = circle.radius;
  if (r >= 1 && r <= 3) {
    slow_mirrors(trial, circle, r - 1, 0);
    if (r == 3) slow_mirrors(trial, circle, 2, 1);
    return;
  }
  for (int64_t x = r - 1, y = 0, dx = 1, dy = 1, error = 1 - 2 * r; x >= y;) {
    slow_mirrors(trial, circle, x, y);
    if (error <= 0) y++, error += dy, dy += 2;
    if (error > 0) x--, dx += 2, error += dx - 2 * r;
  }
}

// Circles of every size whose rims pass near a point in sight.
static void circles(Trial *trial) {
  for (int i = 0; i < 3; i++) {
    int radius = trial_between(trial, -1, (int[]){EXACT_LIMIT, 100, 12}[i]);
    double angle = trial_between(trial, 0, 15) * M_PI / 8;
    Circle circle = {.radius = radius, .filled = trial_chance(trial, 2)};
    circle.x = trial_x(trial, 4) + (int64_t)(radius * cos(angle));
    circle.y = trial_y(trial, 4) + (int64_t)(radius * sin(angle));
    circle.value = trial_value(trial);
    (circle.filled ? gfx_circle_fill : gfx_circle_stroke)(&trial->canvas, circle.x, circle.y,
                                                          radius, circle.value);
    slow_circle(trial, circle);
  }
}

static Vertex vertex_after(Polygon polygon, size_t i) {
  if (!polygon.vertices[i].ends_outline) return polygon.vertices[i + 1];
  while (i > 0 && !polygon.vertices[i - 1].ends_outline) i--;
  return polygon.vertices[i];
}

// Counts the edges at or to the left of the point. Vertices are in quarters, so this is exact.
static int shade_polygon(const void *shape, int64_t column, int64_t row) {
  const Polygon *polygon = shape;
  double x = (double)column, y = (double)row;
  bool inside = false;
  for (size_t i = 0; i < polygon->count; i++) {
    Vertex a = polygon->vertices[i], b = vertex_after(*polygon, i);
    if ((a.y <= y) == (b.y <= y)) continue;
    double side = (x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x);
    inside ^= a.y < b.y ? side >= 0 : side <= 0;
  }
  return inside ? 5 : -1;
}

static Polygon random_polygon(Trial *trial, Vertex vertices[static 10]) {
  size_t count = (size_t)trial_between(trial, 1, 10);
  int margin = trial_chance(trial, 4) ? 30000 : 20, quarters = trial_chance(trial, 2) ? 3 : 0;
  for (size_t i = 0; i < count; i++) {
    vertices[i].x = (double)trial_x(trial, margin) + trial_between(trial, 0, quarters) / 4.0;
    vertices[i].y = (double)trial_y(trial, margin) + trial_between(trial, 0, quarters) / 4.0;
    vertices[i].ends_outline = i == count - 1 || trial_chance(trial, 6);
  }
  return (Polygon){vertices, count};
}

static void filled_polygons(Trial *trial) {
  Vertex vertices[10];
  Polygon polygon = random_polygon(trial, vertices);
  gfx_polygon_fill(&trial->canvas, polygon, 5);
  slow_shade(trial, shade_polygon, &polygon);
}

static int64_t half_up(double value) {
  return (int64_t)floor(value + 0.5);
}

static void outlined_polygons(Trial *trial) {
  Vertex vertices[10];
  Polygon polygon = random_polygon(trial, vertices);
  gfx_polygon_stroke(&trial->canvas, polygon, 5);
  for (size_t i = 0; i < polygon.count; i++) {
    Vertex a = vertices[i], b = vertex_after(polygon, i);
    slow_line(trial, half_up(a.x), half_up(a.y), half_up(b.x), half_up(b.y), 5);
  }
}

// The longest runs that fixed point has to last for, and a polygon of several bands.
static void shapes_across_a_wide_grid(Trial *trial) {
  Vertex corners[] = {{-50, 3}, {4200, 90.5}, {1000.25, 320}, {3000, -9, true}};
  Polygon polygon = {corners, COUNT_OF(corners)};
  gfx_polygon_fill(&trial->canvas, polygon, 5);
  slow_shade(trial, shade_polygon, &polygon);
  for (int i = 0; i < 60; i++) {
    int y = trial_between(trial, -900, 900), end = EXACT_LIMIT - i;
    gfx_line(&trial->canvas, -EXACT_LIMIT, 150 + y, end, 150 - y + i, (uint8_t)i);
    slow_line(trial, -EXACT_LIMIT, 150 + y, end, 150 - y + i, (uint8_t)i);
  }
}

// Whatever the numbers, a shape stays in its window and costs no more than that window would.
static void extreme_shapes(Trial *trial) {
  static const double EXTREMES[] = {0, 60, 0x1p31, 1e10, 0x1p53, 1e30, 1.7e308, HUGE_VAL, NAN};
  Vertex corners[3];
  int64_t whole[4];
  for (int i = 0; i < 6; i++) {
    double number = EXTREMES[trial_between(trial, 0, COUNT_OF(EXTREMES) - 1)];
    if (trial_chance(trial, 2)) number = -number;
    *(i % 2 ? &corners[i / 2].y : &corners[i / 2].x) = number;
    corners[i / 2].ends_outline = i / 2 == 2;
    if (i < 4) whole[i] = isnan(number) ? 0 : (int64_t)CLAMP(number, -0x1p53, 0x1p53);
  }
  Canvas *canvas = &trial->canvas;
  work_left = 0x10000;
  gfx_line_between(canvas, corners[0], corners[1], 1);
  gfx_polygon_fill(canvas, (Polygon){corners, 3}, 2);
  gfx_polygon_stroke(canvas, (Polygon){corners, 3}, 3);
  gfx_circle_fill(canvas, whole[0], whole[1], whole[2], 4);
  gfx_circle_stroke(canvas, whole[1], whole[2], whole[3], 5);
  gfx_rect_stroke(canvas, whole[0], whole[1], whole[2], whole[3], 6);
  assert_false(work_exhausted());

  const int64_t limit = COORDINATE_LIMIT;
  gfx_rect_fill(canvas, -limit, -limit, limit, limit, 5);
  Vertex everywhere[] = {{-1e5, -1e5}, {1e5, -1e5}, {0, 1e5, true}};
  slow_shade(trial, shade_polygon, &(Polygon){everywhere, 3});
}

TEST(pixels_and_spans_match) {
  run_trials(TRIALS / 4, pixels_and_spans);
}

TEST(lines_are_bresenhams) {
  run_trials(TRIALS, lines);
}

TEST(rectangles_match) {
  run_trials(TRIALS, rectangles);
}

TEST(circles_are_midpoint_circles) {
  run_trials(TRIALS, circles);
}

TEST(polygons_fill_even_odd) {
  run_trials(TRIALS / 3, filled_polygons);
}

TEST(polygon_outlines_are_lines) {
  run_trials(TRIALS / 3, outlined_polygons);
}

TEST(shapes_are_exact_on_the_widest_grid) {
  run_trial_on(GRID_MAX_SIDE, 300, shapes_across_a_wide_grid);
}

TEST(extreme_numbers_are_safe_and_cheap) {
  run_trials(TRIALS / 2, extreme_shapes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(pixels_and_spans_match),
      cmocka_unit_test(lines_are_bresenhams),
      cmocka_unit_test(rectangles_match),
      cmocka_unit_test(circles_are_midpoint_circles),
      cmocka_unit_test(polygons_fill_even_odd),
      cmocka_unit_test(polygon_outlines_are_lines),
      cmocka_unit_test(shapes_are_exact_on_the_widest_grid),
      cmocka_unit_test(extreme_numbers_are_safe_and_cheap),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
