#include "runtime/base/error.h"

#include "runtime/base/text.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool fail(Error *error, ErrorKind kind, const char *format, ...) {
  // Formatting into a copy lets callers quote the error that they are replacing.
  Error result = {.kind = kind};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result.message, sizeof result.message, format, arguments);
  va_end(arguments);
  *error = result;
  return false;
}

int error_report(const Error *error, FILE *stream) {
  text_write_plain(stream, error->message, strlen(error->message));
  fputc('\n', stream);
  text_write_plain(stream, error->trace, strlen(error->trace));
  return (int)error->kind;
}

void *or_abort(void *allocation) {
  if (allocation) return allocation;
  fputs("dusk8: the system is out of memory\n", stderr);
  exit(ERROR_CART);
}
