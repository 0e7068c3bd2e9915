// Places in a cart's code, and where they are in the files that its author saved.
#pragma once

#include "runtime/cart/files.h"

// The module that errors call `file`, which may have lost its folders. Failing that, the main one.
const Module *source_module(const Cart *cart, const char *file);

// Where a line starts, counting from 1, whatever ends the lines; or the text's size.
size_t source_line_start(Bytes text, int line);

typedef struct SavedLine {
  const char *file; // in the cart's files
  Bytes content;    // of that file, which the caller frees
  int line;
} SavedLine;

// A packed cart has its modules in one file.
bool source_find_saved(CartFiles *files, const Module *module, int line, SavedLine *saved,
                       Error *error);
