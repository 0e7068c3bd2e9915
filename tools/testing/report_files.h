// The reports that are files: JUnit's XML and the HTML page.
#pragma once

#include "tools/testing/report.h"

void junit_write(Bytes *out, const Report *reports, size_t count);

// The page holds its own pictures, so it can be sent around alone.
void page_write(Bytes *out, const Report *reports, size_t count);
