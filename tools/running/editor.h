// Opening a file at a line in the author's own editor.
#pragma once

#include "runtime/base/error.h"

// Starts $VISUAL, or else $EDITOR, and does not wait for it.
bool editor_open(const char *path, int line, Error *error);
