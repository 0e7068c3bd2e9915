#include "tools/escape/markup.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/base/error.h"
#include "runtime/base/text.h"

void markup_write(FILE *stream, const char *text) {
  Bytes plain;
  FILE *buffer = or_abort(open_memstream(&plain.data, &plain.size));
  text_write_plain(buffer, text, strlen(text));
  fclose(buffer);
  for (const char *at = plain.data; *at; at++) {
    if (strchr("<>&\"'", *at)) {
      fprintf(stream, "&#%d;", *at);
    } else if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0) {
      fputs("&#xfffd;", stream); // XML forbids these two characters, even as references
      at += 2;
    } else {
      fputc(*at, stream);
    }
  }
  free(plain.data);
}
