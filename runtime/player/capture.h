// Files that a player takes away: a screenshot, a GIF of the last ten seconds, the run's input.
#pragma once

#include "runtime/player/keymap.h"
#include "runtime/player/timeline.h"

// Writes a new file in the current folder, named after the cart. Returns its name, from malloc; or
// NULL. `action` is one of the three capture actions, and the timeline has a history.
char *capture_to_file(Timeline *timeline, const char *location, Action action, Error *error);
