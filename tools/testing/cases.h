// The cases of a cart's Lua test files.
#pragma once

#include "tools/testing/trial.h"

typedef struct TestFile {
  char *path;
  Suite declared; // only its `cases`, and whether it has rules
  Error error;    // why it has none; its kind is ERROR_NONE if it loaded
} TestFile;

// Runs the file's top level to learn what it declares.
TestFile test_file_list(Subject *subject, char *path);

void test_file_run(Subject *subject, const TestFile *file);
