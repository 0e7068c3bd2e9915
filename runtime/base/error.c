#include "runtime/base/error.h"

#include "runtime/base/text.h"
#include <stdlib.h>
#include <string.h>

bool fail(Error *error, ErrorKind kind, const char *format, ...) {
  Error result = {.kind = kind};
  FORMAT_INTO(result.message, sizeof result.message);
  *error = result;
  return false;
}

bool fail_at(Error *error, ErrorKind kind, const char *file, int line, const char *format, ...) {
  Error result = {.kind = kind, .line = line};
  snprintf(result.file, sizeof result.file, "%s", file);
  snprintf(result.message, sizeof result.message, line > 0 ? "%s:%d: " : "%s: ", file, line);

  size_t used = strlen(result.message);
  FORMAT_INTO(result.message + used, sizeof result.message - used);
  *error = result;
  return false;
}

int error_report(const Error *error, FILE *stream) {
  if (*error->message) {
    text_write_plain(stream, error->message, strlen(error->message));
    fputc('\n', stream);
    text_write_plain(stream, error->trace, strlen(error->trace));
  }
  return error->kind == ERROR_USAGE ? 2 : 1;
}

void (*on_out_of_memory)(void) = abort;

void *or_abort(void *allocation) {
  if (allocation) return allocation;
  fputs("dusk8: the system is out of memory\n", stderr);
  on_out_of_memory();
  abort();
}
