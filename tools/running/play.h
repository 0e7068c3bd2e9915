// Playing in a window, from the command line.
#pragma once

#include "runtime/player/session.h"
#include "tools/command.h"

bool play_launcher(Error *error);

// Takes the options of `dusk8 run`. `frames` counts only if they have --frames.
bool play_cart(const Arguments *arguments, const Cart *cart, const Recording *input,
               uint32_t frames, Error *error);

// Opens a window, once it has added to `options` what every session of the command has: the API,
// the shell, the catalog, captures, and standard output and error. A session with a tool keeps to
// its one cart.
bool play_session(SessionOptions options, Error *error);
