// Text on the host's heap, and showing a cart's text safely.
#pragma once

#include "runtime/base/common.h"
#include <stdio.h>

// Owns `data`, which comes from malloc and has a NUL after its `size` bytes.
typedef struct Bytes {
  char *data;
  size_t size;
} Bytes;

// A new string from malloc.
char *text_format(const char *format, ...) PRINTF_LIKE(1);

bool text_ends_with(const char *text, const char *suffix);

// How many slips of the hand (a letter added, dropped, changed or swapped with the next) lie
// between two names, ignoring case. Only their first 64 bytes count.
int text_distance(const char *a, const char *b);

// The length of the well-formed UTF-8 character that starts `text`, or 0 if there is none.
size_t text_character_size(const char *text, size_t size);

// Writes text so that a terminal only shows it: malformed UTF-8 and control characters other than
// newline and tab come out as \xNN.
void text_write_plain(FILE *stream, const char *text, size_t size);
