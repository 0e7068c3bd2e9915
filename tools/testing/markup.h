// The reports that are files: JUnit's XML and the HTML page.
#pragma once

#include "runtime/base/text.h"
#include "tools/testing/report.h"

// Writes text that stays text in an element or a quoted attribute, of XML or of HTML.
void markup_write(FILE *stream, const char *text);

// Frees `png`.
char *png_data_url(Bytes png);

void junit_write(FILE *stream, const Report *reports, size_t count);

// The page holds its own pictures, so it can be sent around alone.
void page_write(FILE *stream, const Report *reports, size_t count);
