// The fields that follow a heading's first word, such as: name="old mill" x=2.5 keys={gold=true}
//
// A key or a text needs quotes unless it is one plain word. Inside them, \xNN is any byte.
#pragma once

#include "runtime/cart/lines.h"

enum { FIELD_DEPTH_LIMIT = 16 };

typedef enum FieldKind {
  FIELD_END, // of the line, or a comment
  FIELD_MALFORMED,
  FIELD_TEXT,
  FIELD_INTEGER,
  FIELD_FLOAT,
  FIELD_FLAG,
  FIELD_OPEN,  // "key={"
  FIELD_CLOSE, // "}", which has no key
} FieldKind;

typedef struct Field {
  FieldKind kind;
  Span key, value; // without quotes, but still with escapes
  int64_t integer; // for a flag, 0 or 1
  double number;   // an integer's too
} Field;

// Takes the next one off the front of `line`.
Field field_next(Span *line);

// The value as a string from malloc, whatever its kind.
char *field_text(Field field);

// Reads a field that is a whole number from `low` to `high`, or fails with its name.
bool field_whole(const Lines *lines, Field field, int low, int high, int *number);

// Fails, and says that the line may have only `known` fields.
bool field_refuse(const Lines *lines, Field field, const char *known);

// Writes `key=`.
void field_write_key(Bytes *out, const char *key);
void field_write_text(Bytes *out, const char *text);
