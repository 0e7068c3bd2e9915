#include "tools/escape/markup.h"

#include <string.h>

void markup_write(Bytes *out, const char *text) {
  AUTO(Bytes) plain = text_begin();
  text_add_plain(&plain, text, strlen(text));
  for (const char *at = plain.data; *at; at++) {
    if (strchr("<>&\"'", *at)) {
      text_add_format(out, "&#%d;", *at);
    } else if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0) {
      text_add(out, "&#xfffd;"); // XML forbids these two characters, even as references
      at += 2;
    } else {
      text_add_char(out, *at);
    }
  }
}

void markup_write_between(Bytes *out, const char *before, const char *text, const char *after) {
  text_add(out, before);
  markup_write(out, text);
  text_add(out, after);
}
