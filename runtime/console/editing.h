// What an author's tools do to a console between frames.
#pragma once

#include "runtime/console/console.h"
#include "runtime/inspect/inspect.h"
#include "runtime/reload/reload.h"

// Brings `cart`, which must outlive the console, into a running one that has a baseline: see
// script/reload.h. Unless the result is RELOAD_DONE, nothing has changed. `kept` gets the number
// of edited values that stay as the game had changed them.
ReloadResult console_reload(Console *console, const Cart *cart, int *kept, Error *error);

// Draws on `pixels` in place of the screen, and leaves the console as it was. False on an error, or
// if there are no actors to draw.
bool console_redraw(Console *console, Redraw what, uint8_t *pixels);

// inspect_state, leaving the console as it was. It may have stopped.
StateRow *console_state_rows(Console *console, const uint64_t *open);
