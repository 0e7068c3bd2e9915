// SDL's events, passed on to the parts of the host and to the session.
#pragma once

#include "runtime/host/display.h"
#include "runtime/host/speaker.h"

// Handles every event that is waiting.
void events_handle(Session *session, Display *display, Speaker *speaker);
