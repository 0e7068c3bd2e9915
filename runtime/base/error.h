// How a failure travels up to the user: functions return false or NULL and fill in an Error.
#pragma once

#include "runtime/base/common.h"
#include <stdio.h>

typedef enum ErrorKind {
  ERROR_NONE,
  ERROR_CART,   // a cart or a test failed, or a file's content is malformed
  ERROR_USAGE,  // a wrong command line, or a file that cannot be opened or written
  ERROR_MEMORY, // a cart ran out of its memory
} ErrorKind;

typedef struct Error {
  ErrorKind kind;
  char file[512];     // as the message names it; empty if it names none
  int line;           // from 1; or 0
  char message[2048]; // "FILE:LINE: what went wrong", or as much of that as is known
  char trace[2048];   // the cart's functions, a line each; may be empty
} Error;

// These always return false, for `return fail(error, ...)`, and may quote the error that they
// replace. fail_at puts the place before the message; its `line` may be 0.
bool fail(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);
bool fail_at(Error *error, ErrorKind kind, const char *file, int line, const char *format, ...)
    PRINTF_LIKE(5);

// Writes the message, if any, and the trace as plain text. Returns the command's exit status.
int error_report(const Error *error, FILE *stream);

// For host memory, which carts do not control. If `allocation` is NULL, this says so and calls
// `on_out_of_memory`, which is abort unless the program sets another way to end.
void *or_abort(void *allocation) __attribute__((returns_nonnull));
extern void (*on_out_of_memory)(void);
