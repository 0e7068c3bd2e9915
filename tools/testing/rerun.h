// The commands that a report offers for a failure.
#pragma once

#include "tools/testing/plan.h"

// Plays the input file in a window. From malloc.
char *watch_command(const Target *target, const char *input);

// Tests the cart again: only with `filter` or `input` if there is one, or else as the plan did. Its
// report goes to a folder of its own, so that the first one stays. From malloc.
char *rerun_command(const Plan *plan, const Target *target, const char *filter, const char *input);
