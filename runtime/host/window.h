// The desktop host: a window, the sound device and gamepads around a session.
#pragma once

#include "runtime/base/error.h"

typedef struct SessionOptions SessionOptions;

// Runs a session, with storage in the user's data folder, until the player leaves it.
bool window_play(const SessionOptions *options, Error *error);
