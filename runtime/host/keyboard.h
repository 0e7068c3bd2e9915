// SDL's keys and typed text, reported to a session.
#pragma once

#include "runtime/host/x11_keys.h"
#include "runtime/player/session.h"

// Ignores events of other kinds.
void keyboard_handle(X11Keys *x11, Session *session, const SDL_Event *event);
