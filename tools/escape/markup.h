// For a cart's text in XML and HTML.
#pragma once

#include "runtime/base/text.h"

// Writes text that stays text in an element or a quoted attribute.
void markup_write(Bytes *out, const char *text);

// The same between two pieces of markup.
void markup_write_between(Bytes *out, const char *before, const char *text, const char *after);
