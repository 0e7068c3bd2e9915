// The monkey's unit of input.
#pragma once

#include "runtime/machine/input.h"

typedef struct Move {
  Input input;
  uint32_t frames; // how long it is held; any events come on each of them
} Move;
