// The one rule for every file that a command is told to write: it replaces only a file of its own
// kind, and never a part of a cart.
#pragma once

#include "runtime/base/error.h"

typedef enum OutputKind {
  OUTPUT_INPUT_FILE,
  OUTPUT_PNG,
  OUTPUT_GIF,
  OUTPUT_WAV,
  OUTPUT_GAME_PAGE,
  OUTPUT_GAME_PROGRAM,
  OUTPUT_STUDIO_PAGE,
  OUTPUT_REPORT_PAGE,
  OUTPUT_JUNIT,
  OUTPUT_LCOV,
} OutputKind;

// Call it before the work begins, so that no run is wasted.
bool output_check(const char *path, OutputKind kind, Error *error);
