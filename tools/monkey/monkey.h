// Explores a cart in search of an error or a broken rule.
//
// The monkey plays in bursts. Each starts from a snapshot of a place where something rare was seen:
// new code, a new value of a variable, a new mix of them, or a new screen (archive.h, leads.h). It
// then plays in one style for a while (player.h). Input that fails is cut down (shrink.h).
#pragma once

#include "tools/testing/trial.h"

// Runs the open check to its end. The subject must have coverage, which this stops.
void monkey_check(Subject *subject);
