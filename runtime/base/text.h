// Text on the host's heap, and showing a cart's text safely.
#pragma once

#include "runtime/base/auto.h"
#include "runtime/base/common.h"
#include <stdio.h>
#include <string.h>

// Owns `data`, which comes from malloc and has a NUL after its `size` bytes.
typedef struct Bytes {
  char *data;
  size_t size;
  size_t capacity; // 0 unless text_add has made room
} Bytes;

DEFINE_AUTO(Bytes, Bytes *bytes, free(bytes->data))

// The string builder: start from text_begin, which is "", or from any Bytes, and add to it.
Bytes text_begin(void);
void text_add(Bytes *text, const char *more);
void text_add_char(Bytes *text, int character);
void text_add_bytes(Bytes *text, const void *data, size_t size);
int text_add_format(Bytes *text, const char *format, ...) PRINTF_LIKE(2); // the size added

// snprintf, onto the end of the text in an array.
#define TEXT_APPEND(array, ...)                                                                    \
  snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

// A new string from malloc.
char *text_format(const char *format, ...) PRINTF_LIKE(1);

// These bytes and a NUL, from malloc.
char *text_copy(const char *text, size_t size);
Bytes bytes_copy(const void *data, size_t size);

// A copy from malloc. NULL stays NULL.
char *text_clone(const char *text);

// For qsort and bsearch over strings, or over structs that begin with one.
int text_order(const void *first, const void *second);

// A finite number in 15 digits if those read back as the same, and otherwise in 17.
typedef struct Digits {
  char text[32];
} Digits;
Digits digits_of(double number);

// Frees a list from base/list.h and the strings in it.
void texts_free(char **texts);
DEFINE_AUTO(texts, char ***texts, texts_free(*texts))
#define AUTO_TEXTS __attribute__((cleanup(auto_texts)))

// The length of `text`, or `limit` if that is less.
size_t text_size_within(const char *text, size_t limit);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

// Where `wanted` first is in `size` bytes; or NULL.
const char *text_find(const char *text, size_t size, const char *wanted);

// These ignore the case of ASCII letters. The second looks at no more than `size` bytes.
bool text_same_letters(const char *a, const char *b);
bool text_start_same_letters(const char *a, const char *b, size_t size);

// How many slips of the hand (a letter added, dropped, changed or swapped with the next) lie
// between two names, ignoring case. Only their first 64 bytes count.
int text_distance(const char *a, const char *b);

// The length of the well-formed UTF-8 character that starts `text`, or 0 if there is none.
size_t text_character_size(const char *text, size_t size);
size_t text_decode(const char *text, size_t size, uint32_t *code); // also gives its code

// Gives text so that a terminal only shows it: malformed UTF-8 and control characters other than
// newline and tab come out as \xNN.
void text_add_plain(Bytes *out, const char *text, size_t size);
void text_write_plain(FILE *stream, const char *text, size_t size);

// For a cart's log: writes the line to standard output in that way.
void text_log_line(void *context, const char *line, size_t size);
