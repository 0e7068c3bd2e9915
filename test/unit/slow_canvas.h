// A canvas in a random state, beside a copy of its cells that a test draws on a pixel at a time.
#pragma once

#include "runtime/base/random.h"
#include "runtime/gfx/canvas.h"
#include "runtime/grid/watch.h"

typedef struct Trial {
  int number; // the seed
  Random random;
  Arena *arena;
  Canvas canvas;
  Grid *before, *expected;
  GridWatch watch;
} Trial;

// Calls `draw` on `count` canvases, each with its own target, camera, clip, swaps and dither. Fails
// unless the target then equals `expected`, its slack is intact and its watch covers every change.
void run_trials(int count, void (*draw)(Trial *trial));

// The same on one empty grid, seen plainly.
void run_trial_on(int width, int height, void (*draw)(Trial *trial));

// Draws a pixel on `expected`, through the camera, the clip and the dither.
void slow_plot(Trial *trial, int64_t x, int64_t y, uint8_t value);

// Calls slow_plot with what `shade` gives each coordinate in sight, unless that is negative.
void slow_shade(Trial *trial, int (*shade)(const void *shape, int64_t x, int64_t y),
                const void *shape);

int trial_between(Trial *trial, int low, int high);
bool trial_chance(Trial *trial, int one_in);

// A coordinate up to `margin` out of sight.
int64_t trial_x(Trial *trial, int margin);
int64_t trial_y(Trial *trial, int margin);

// A value that the target can hold.
uint8_t trial_value(Trial *trial);
