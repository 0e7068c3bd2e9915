// The desktop host: a window, the sound device and gamepads around a session.
#pragma once

#include "runtime/player/session.h"

enum { ICON_SIZE = 128 };

typedef struct Icon {
  uint8_t rgba[ICON_SIZE * ICON_SIZE * 4];
} Icon;

// False in a build without SDL.
extern const bool WINDOW_IS_BUILT_IN;

// Runs a session until it is over. Its storage is the user's data folder, and its fresh seed comes
// from the clock, whatever `options` has for those. With an `icon`, the window is a game's own, and
// does not name the console.
bool window_play(const SessionOptions *options, const Icon *icon, Error *error);
