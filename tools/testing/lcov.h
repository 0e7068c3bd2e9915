// Line coverage in LCOV's tracefile format.
#pragma once

#include "tools/testing/trial.h"

// A record for each of the cart's modules. The caller frees the text.
char *lcov_records(Subject *subject);
