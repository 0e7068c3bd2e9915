// How a failure travels up to the user: functions return false or NULL and fill in an Error.
#pragma once

#include "runtime/base/common.h"
#include <stdio.h>

// The values are the command's exit statuses.
typedef enum ErrorKind {
  ERROR_NONE = 0,
  ERROR_CART = 1,  // a cart or a test failed, or a file's content is malformed
  ERROR_USAGE = 2, // a wrong command line, or a file that cannot be opened or written
} ErrorKind;

typedef struct Error {
  ErrorKind kind;
  char message[2048]; // "FILE:LINE: what went wrong", or as much of that as is known
  char trace[2048];   // the cart's functions, a line each; may be empty
} Error;

// Always returns false, for `return fail(error, ...)`.
bool fail(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);

// Writes the message and the trace as plain text, and returns the exit status.
int error_report(const Error *error, FILE *stream);

// For host memory, which carts do not control: ends the process if `allocation` is NULL.
void *or_abort(void *allocation) __attribute__((returns_nonnull));
