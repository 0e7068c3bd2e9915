// Running a line that an author has typed, in a cart that is between two frames.
#pragma once

#include "runtime/machine/machine.h"

typedef struct Answer {
  char text[512];  // the line's values, if it is an expression
  bool may_change; // it assigns or calls something
} Answer;

// The line sees `state`, the globals, and the locals that the cart's functions share. It runs
// within `work_left`. After a failure, the machine must be restored from a snapshot.
bool prompt_run(Machine *machine, const char *line, Answer *answer, Error *error);
