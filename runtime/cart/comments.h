// Finds the comments in Lua source. Like Lua, it sees none inside a string or another comment.
#pragma once

#include "runtime/cart/lines.h"

typedef struct Comment {
  Span whole, body; // the body is without the dashes and brackets
  int line;
  bool is_long;
} Comment;

typedef struct Scanner {
  const char *file;
  const char *start, *at; // in text from text_clean
  int line;
  bool seen_code;
  Error *error;
} Scanner;

typedef enum ScanResult { SCAN_COMMENT, SCAN_END, SCAN_ERROR } ScanResult;

// The errors are text in another language, and a string or comment that runs off the end.
ScanResult scan_comment(Scanner *scanner, Comment *comment);

// A number of `=` for long brackets that `text` would not close.
size_t long_bracket_level(const char *text);
