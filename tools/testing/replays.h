// Input files as regression tests.
#pragma once

#include "tools/testing/trial.h"

// Runs the open check to its end.
void replay_check(Subject *subject, const char *path);
