// A machine that calls the whole API in odd ways, as api_driver.lua describes. It learns how to
// call each function from its example, so it covers whatever the API tables list.
#pragma once

#include "runtime/console/console.h"

typedef struct ApiDriver {
  Console *console;
  Snapshot *fresh;
  int function_count;
  int64_t work_limit; // for each call
} ApiDriver;

ApiDriver api_driver_open(void);
void api_driver_close(ApiDriver *driver);

// Calls one of the functions that api_driver.lua returns, with a number and a string, on a fresh
// machine, and returns whether that returned true. Aborts if it raises an error. Running out of
// work is a right result, and counts as true.
bool api_driver_call(ApiDriver *driver, const char *name, int number, const void *text,
                     size_t size);
