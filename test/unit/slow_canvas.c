#include "test/unit/slow_canvas.h"

#include "runtime/base/work.h"
#include "test/unit/unit.h"

int trial_between(Trial *trial, int low, int high) {
  return random_between(&trial->random, low, high);
}

bool trial_chance(Trial *trial, int one_in) {
  return trial_between(trial, 1, one_in) == 1;
}

int64_t trial_x(Trial *trial, int margin) {
  return trial->canvas.camera_x + trial_between(trial, -margin, trial->expected->width + margin);
}

int64_t trial_y(Trial *trial, int margin) {
  return trial->canvas.camera_y + trial_between(trial, -margin, trial->expected->height + margin);
}

uint8_t trial_value(Trial *trial) {
  return canvas_value(&trial->canvas, trial_between(trial, 0, 255));
}

static bool covers(Rect rect, int64_t x, int64_t y) {
  return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

void slow_plot(Trial *trial, int64_t x, int64_t y, uint8_t value) {
  const Canvas *canvas = &trial->canvas;
  x -= canvas->camera_x;
  y -= canvas->camera_y;
  if (covers(canvas->clip, x, y) && canvas->dither >> (y % 4 * 4 + x % 4) & 1)
    grid_set(trial->expected, x, y, value);
}

void slow_shade(Trial *trial, int (*shade)(const void *shape, int64_t x, int64_t y),
                const void *shape) {
  int64_t left = trial->canvas.camera_x, top = trial->canvas.camera_y;
  for (int64_t y = top; y < top + trial->expected->height; y++) {
    for (int64_t x = left; x < left + trial->expected->width; x++) {
      int value = shade(shape, x, y);
      if (value >= 0) slow_plot(trial, x, y, (uint8_t)value);
    }
  }
}

static size_t bytes_with_slack(const Grid *grid) {
  return (size_t)grid->width * (size_t)grid->height + (size_t)2 * GRID_SLACK;
}

static Grid *copy_of(const Grid *grid) {
  Grid *copy = grid_new(grid->arena, grid->width, grid->height);
  memcpy(copy->cells - GRID_SLACK, grid->cells - GRID_SLACK, bytes_with_slack(grid));
  return copy;
}

static void draw_to_new_grid(Trial *trial, int width, int height) {
  Grid *grid = grid_new(trial->arena, width, height);
  canvas_draw_to(&trial->canvas, grid);
  grid_release(grid);
}

static void shuffle_state(Trial *trial) {
  Canvas *canvas = &trial->canvas;
  if (trial_chance(trial, 2)) {
    int width = trial_between(trial, 1, trial_chance(trial, 3) ? 20 : 150);
    draw_to_new_grid(trial, width, trial_between(trial, 1, 140));
  }
  if (trial_chance(trial, 2)) {
    canvas->camera_x = trial_between(trial, -2000, 2000);
    canvas->camera_y = trial_between(trial, -2000, 2000);
  }
  if (trial_chance(trial, 3)) {
    int x = trial_between(trial, 0, 60), y = trial_between(trial, 0, 60);
    int right = x + trial_between(trial, 0, 120), bottom = y + trial_between(trial, 0, 120);
    canvas_set_clip(canvas, (Rect){x, y, right, bottom});
  }
  if (trial_chance(trial, 4)) canvas_set_dither(canvas, (uint16_t)random_next(&trial->random));
  for (int swaps = trial_between(trial, -6, 6); swaps > 0; swaps--) {
    int from = trial_between(trial, 0, 7);
    canvas_swap(canvas, from, trial_between(trial, 0, 7));
  }
  if (trial_chance(trial, 3)) grid_watch(canvas->target, &trial->watch);
  uint8_t *bytes = canvas->target->cells - GRID_SLACK;
  for (size_t i = 0, count = bytes_with_slack(canvas->target); i < count; i++)
    bytes[i] = (uint8_t)(i + i / 13) & canvas->target->value_mask;
}

static void compare(const Trial *trial) {
  const Grid *got = trial->canvas.target, *expected = trial->expected;
  bool same =
      memcmp(got->cells - GRID_SLACK, expected->cells - GRID_SLACK, bytes_with_slack(got)) == 0;
  for (int y = 0; y < got->height && (got->watches || !same); y++) {
    for (int x = 0; x < got->width; x++) {
      int value = grid_row(got, y)[x], wanted = grid_row(expected, y)[x];
      if (value != wanted)
        fail_msg("trial %d: cell %d, %d is %d, not %d", trial->number, x, y, value, wanted);
      if (got->watches && value != grid_row(trial->before, y)[x] &&
          !covers(trial->watch.written, x, y))
        fail_msg("trial %d: the watch was not told of cell %d, %d", trial->number, x, y);
    }
  }
  if (!same) fail_msg("trial %d: the slack was changed", trial->number);
}

static void finish(Trial *trial, void (*draw)(Trial *trial)) {
  trial->before = copy_of(trial->canvas.target);
  trial->expected = copy_of(trial->canvas.target);
  work_left = INT64_MAX;
  draw(trial);
  compare(trial);
  grid_release(trial->before);
  grid_release(trial->expected);
  grid_release(trial->canvas.target);
  grid_release(trial->canvas.screen);
}

void run_trials(int count, void (*draw)(Trial *trial)) {
  Arena *arena = arena_create();
  for (int number = 0; number < count; number++) {
    Trial trial = {.number = number, .random = {(uint64_t)number}, .arena = arena};
    assert_true(canvas_init(&trial.canvas, arena));
    shuffle_state(&trial);
    finish(&trial, draw);
  }
  arena_destroy(arena);
}

void run_trial_on(int width, int height, void (*draw)(Trial *trial)) {
  Trial trial = {.arena = arena_create()};
  assert_true(canvas_init(&trial.canvas, trial.arena));
  draw_to_new_grid(&trial, width, height);
  finish(&trial, draw);
  arena_destroy(trial.arena);
}
