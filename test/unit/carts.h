// Consoles for tests, from a cart's text or path.
#pragma once

#include "runtime/console/console.h"

// Both fail the test if the cart does not load. `options` may be NULL; `api` is filled in.
Console *console_from_text(const char *text, const ConsoleOptions *options);
Console *console_from_path(const char *path, const ConsoleOptions *options);

// Frees the cart too.
void console_discard(Console *console);

// Fails the test with the console's fault unless `running`.
void assert_running(const Console *console, bool running);
