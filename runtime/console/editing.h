// What an author's tools do to a console between frames.
#pragma once

#include "runtime/console/console.h"
#include "runtime/inspect/prompt.h"
#include "runtime/inspect/why.h"
#include "runtime/reload/reload.h"

// Brings `cart`, which must outlive the console, into a running one that has a baseline: see
// reload.h. Unless the result is RELOAD_DONE, nothing has changed.
ReloadResult console_reload(Console *console, const Cart *cart, Kept *kept, Error *error);

// Draws on `pixels` in place of the screen, and leaves the console as it was. False on an error, or
// if there are no actors to draw.
bool console_redraw(Console *console, Redraw what, uint8_t *pixels);

// inspect_state, leaving the console as it was. It may have stopped.
StateRow *console_state_rows(Console *console, const uint64_t *open);

// These ask about the next frame, run with `input`, and leave the console as it was: see why.h.
// With NULL for `input`, the first asks about console_redraw of the screen.
Cause *console_why_pixel(Console *console, const Input *input, int x, int y);
Cause console_why_value(Console *console, const Input *input, const StatePath *path);

// prompt_run, with nothing changed unless it succeeds and `answer` says that it may have.
bool console_try_line(Console *console, const char *line, Answer *answer, Error *error);
