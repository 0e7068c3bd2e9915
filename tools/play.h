// Playing in a window, from the command line.
#pragma once

#include "tools/command.h"

// Takes the options of `dusk8 run`. Without an operand it opens the launcher.
bool play_in_window(const Arguments *arguments, Error *error);
