// SDL's game controllers, reported to a session as they come, move and go.
#pragma once

#include "runtime/host/sdl.h"
#include "runtime/player/session.h"

// Without gamepad support, play goes on with the keyboard.
void gamepads_start(void);

// Ignores events of other kinds.
void gamepads_handle(Session *session, const SDL_Event *event);
