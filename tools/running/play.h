// Playing in a window, from the command line.
#pragma once

#include "runtime/player/session.h"
#include "tools/command.h"

// Takes the options of `dusk8 run`. Without an operand it opens the launcher.
bool play_in_window(const Arguments *arguments, Error *error);

// Opens a window, once it has added to `options` what every session of the command has: the API,
// the shell, the catalog, captures, and standard output and error. A session with a tool keeps to
// its one cart.
bool play_session(SessionOptions options, Error *error);
