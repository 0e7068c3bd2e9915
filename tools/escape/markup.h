// For a cart's text in XML and HTML.
#pragma once

#include <stdio.h>

// Writes text that stays text in an element or a quoted attribute.
void markup_write(FILE *stream, const char *text);
