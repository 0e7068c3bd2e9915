// The desktop host: a window, the sound device and gamepads around a session.
#pragma once

#include "runtime/player/session.h"

// Runs a session until it is over. Its storage is the user's data folder, and its fresh seed comes
// from the clock, whatever `options` has for those.
bool window_play(const SessionOptions *options, Error *error);
