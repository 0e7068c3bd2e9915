// Reading the text formats a line and a word at a time, whichever editor saved them.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include <string.h>

// A stretch of someone else's text, with no NUL after it.
typedef struct Span {
  const char *text;
  size_t size;
} Span;

// For "%.*s". The second is for a message, which has no room for a very long line.
#define SPAN_WHOLE(span) (int)(span).size, (span).text
#define SPAN_SHOWN(span) (int)MIN((span).size, 60), (span).text

typedef struct Lines {
  const char *file;
  int number; // of the line that lines_next last gave
  Span rest;  // from text_clean
  Error *error;
} Lines;

// A copy with "\n" line ends and no byte-order mark. Names what the file is if it is not text.
bool text_clean(const char *file, Span text, Bytes *clean, Error *error);

// The same for a file of up to `limit` bytes.
bool text_read(const char *path, size_t limit, Bytes *clean, Error *error);

// The next line, trimmed and perhaps empty. False at the end.
bool lines_next(Lines *lines, Span *line);

// Reads a line as it is, without its end, and moves `*text` past it. False after the last, or for
// NULL.
bool line_next(const char **text, Span *line);

// Fails with "FILE:LINE: message".
#define lines_fail(lines, ...)                                                                     \
  fail_at((lines)->error, ERROR_CART, (lines)->file, (lines)->number, __VA_ARGS__)

static inline Span span_of(const char *text) {
  return (Span){text, strlen(text)};
}

static inline Span span_of_bytes(Bytes bytes) {
  return (Span){bytes.data, bytes.size};
}

static inline Span span_after(Span span, size_t count) {
  return (Span){span.text + count, span.size - count};
}

Span span_trim(Span span);
Span span_trim_end(Span span);

// What comes before the first `separator`, or everything, trimmed. `rest` keeps what follows.
Span span_take_until(Span *rest, char separator);

// The next word; empty if there is none.
Span span_take_word(Span *rest);

// Takes `prefix` off the front if it is there, in any letter case.
bool span_take_prefix(Span *rest, const char *prefix);

// The first compares in any letter case.
bool span_is(Span span, const char *word);
bool span_is_exactly(Span span, const char *word);

// Reads digits, and nothing else, in base 10 or 16. False if they exceed `high`.
bool span_whole(Span span, unsigned base, uint64_t high, uint64_t *number);

// Reads decimal digits with an optional sign.
bool span_signed(Span span, int64_t *number);

// Reads a number that is spelt in under 40 of these `characters`.
bool span_float(Span span, const char *characters, double *number);

// Takes one byte of a quoted text, in which \xNN is any. -1 is a backslash that starts no such
// escape.
int span_take_byte(Span *rest);

// Writes the bytes of a quoted text, at most `text.size`, and returns how many.
size_t span_unescape(Span text, char *out);
