// The little JSON that the core writes for its worker.
#pragma once

#include "runtime/base/text.h"

// In quotes. Malformed UTF-8 is left for the worker's decoder to replace.
static inline void json_add_text(Bytes *out, const char *text) {
  text_add_char(out, '"');
  for (; *text; text++)
    if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
      text_add_format(out, "\\u%04x", *text);
    else
      text_add_char(out, *text);
  text_add_char(out, '"');
}
