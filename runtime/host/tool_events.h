// SDL's events, as an author's tool hears them.
#pragma once

#include "runtime/host/display.h"

// Returns whether the game is to get the event too.
bool tool_events_tell(const SessionTool *tool, Display *display, const SDL_Event *event);

// Tells the tool the window's size if that is news, and puts what it has copied on the clipboard.
void tool_events_sync(const SessionTool *tool, Display *display);
