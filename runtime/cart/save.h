// The text of a save: a line with the version and a checksum, then the value on a line of its own.
//
//   dusk8 save 1 0123456789abcdef
//   {10,20,[true]=0.5,best=120,name="Ada\x0a"}
//
// It is printable ASCII, and equal data always gives equal text.
#pragma once

#include "runtime/cart/lines.h"

enum {
  SAVE_VERSION = 1,
  SAVE_VALUE_LIMIT = 64 << 10,
  SAVE_HEAD_SIZE = 30, // the first line
  SAVE_SIZE_LIMIT = SAVE_HEAD_SIZE + SAVE_VALUE_LIMIT + 1,
  SAVE_DEPTH_LIMIT = 100,
  SAVE_NUMBER_ROOM = 32, // for a number's digits and a NUL
};

// Whether loadData can read the text. The error, which names no file, says what is wrong.
bool save_check(const char *text, size_t size, Error *error);

// Puts the first line before the `value_size` bytes at `text + SAVE_HEAD_SIZE`, and a newline after
// them. Returns the size of the whole.
size_t save_seal(char *text, size_t value_size);

// The whole text for a value's line, from malloc.
Bytes save_of_value(Span value);

// The value's line, without its newline, in a text that save_check accepts.
Span save_value(const char *text, size_t size);

// Reading a value gives the steps that build it on a stack.
typedef enum SaveStepKind {
  SAVE_BOOLEAN, // these five push a value
  SAVE_INTEGER,
  SAVE_FLOAT,
  SAVE_STRING,
  SAVE_TABLE,
  SAVE_STORE, // pops a value and its key into the table below them
} SaveStepKind;

typedef struct SaveStep {
  SaveStepKind kind;
  int64_t integer; // also a boolean's 0 or 1
  double number;
  Span escaped; // a string, for span_unescape
} SaveStep;

typedef void SaveVisitor(void *context, const SaveStep *step);

// False if the value is malformed. `visit` may be NULL, and need not return: nothing is allocated.
bool save_walk(Span value, SaveVisitor *visit, void *context);

// Whether a key can be written bare, as in {best=120}.
bool save_is_name(Span text);
