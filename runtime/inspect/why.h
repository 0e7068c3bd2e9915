// Asking why: running a frame again, an instruction at a time, to see which line did something.
// Do it on a snapshot that is thrown away.
#pragma once

#include "runtime/inspect/inspect.h"

enum { WHY_CALL_LIMIT = 1000 };

// A line of the cart's.
typedef struct Cause {
  char file[512]; // as errors name it
  int line;       // 0 if there is none
  char call[256]; // of a drawing: "circFill(64, 64, 8, 2)"
} Cause;

// Runs a frame, or `draw` alone.
typedef void FrameRunner(void *context);

// A list (base/list.h) of the last calls in `run` that drew a pixel of the screen, last first. One
// that drew the colour which was already there counts too, unless it reads the screen.
Cause *why_pixel(Machine *machine, int x, int y, FrameRunner *run, void *context);

// The last line in `run` that changed a value.
Cause why_value(Machine *machine, const StatePath *path, FrameRunner *run, void *context);

// What is at a path just now.
typedef struct Reading {
  uint64_t digest; // 0 for nil
  double number;   // NaN for anything else
} Reading;

Reading why_read(Machine *machine, const StatePath *path);
