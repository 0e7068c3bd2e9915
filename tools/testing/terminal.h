// The report on standard output, in the order of the carts whichever finishes first.
#pragma once

#include "tools/testing/report.h"

typedef struct Terminal {
  const Plan *plan;
  const Report *reports;
  size_t printed; // carts
  bool is_live;   // a person is watching: show progress, and a line a cart
  bool has_color;
  double next_draw; // of the progress line
} Terminal;

Terminal terminal_open(const Plan *plan, const Report *reports);

// Prints whatever is newly complete. `context` is the Terminal.
void terminal_update(void *context);

// `page` may be NULL.
void terminal_close(Terminal *terminal, const char *page);
