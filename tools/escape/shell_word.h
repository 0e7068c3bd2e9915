// For commands that are printed for the user to paste.
#pragma once

#include "runtime/base/text.h"

// Writes a space and then the word, in quotes if a shell needs them.
void write_shell_word(Bytes *out, const char *word);
