// Help for a terminal.
#pragma once

#include "runtime/base/error.h"

// Explains a command, function, type, global or topic on standard output; with NULL, dusk8 itself.
// For an unknown name the error lists near misses.
bool help_show(const char *name, Error *error);
