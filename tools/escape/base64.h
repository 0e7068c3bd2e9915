// Bytes as text, for pages that carry their own files.
#pragma once

#include "runtime/base/text.h"

void base64_write(Bytes *out, Bytes bytes);

// A `data:` URL from malloc. Frees `png`.
char *png_data_url(Bytes png);
