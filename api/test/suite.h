// Test files, loaded into a started cart's own VM.
//
// Each file has globals of its own that fall back to the cart's, and its own random numbers. A case
// is a coroutine: it yields a request for whatever needs frames or files, and the runner resumes
// it.
#pragma once

#include "runtime/console/console.h"

typedef struct TestCase {
  char *name;
  uint64_t seed;
  bool has_seed;
  Bytes save; // the save text to start from; its data is NULL for none
} TestCase;

typedef enum RequestKind { REQUEST_DONE, REQUEST_FRAMES, REQUEST_PLAY, REQUEST_GOLDEN } RequestKind;

typedef struct Request {
  RequestKind kind;
  Input input; // to hold for `frames`; its events are for the first of them
  Bytes events;
  int frames;
  char path[4096];  // the input file or the golden frame
  bool is_own_name; // of a golden frame: it is named after the test file
  char where[1024]; // the test's "FILE:LINE"
} Request;

// Starts as all zeros but for `console` and `tree`.
typedef struct Suite {
  Console *console;
  const char *tree; // the real path of the folder that tests may not leave
  const char *file; // the last one loaded, which relative paths start from
  TestCase *cases;  // in the order of their declarations; a list from base/list.h
  int invariant_count;
  int64_t frame_work_limit; // 0 for none
  char frame_work_where[1024];
  int64_t work_spent; // by the tests' own code; the caller may reset it
  Request request;
  Bytes source;
  char *log; // the cart's latest log lines; a list from base/list.h
  size_t log_read;
  int chosen; // the running case
  lua_State *thread;
} Suite;

void suite_free(Suite *suite);

void suite_log(Suite *suite, const char *line, size_t size);

// Fails unless the file is in the tree, wherever links point.
bool tree_check_file(const char *tree, const char *path, Error *error);

// Runs the file's top level, which declares cases and rules. `path` must outlive the suite.
bool suite_load(Suite *suite, const char *path, Error *error);

// Starts or continues a case, until it fails or makes its next `request`.
bool suite_resume(Suite *suite, int index, Error *error);

// Rules are what must hold after every frame: invariants, and the limit on its work.
static inline bool suite_has_rules(const Suite *suite) {
  return suite->invariant_count > 0 || suite->frame_work_limit > 0;
}

bool suite_check_rules(Suite *suite, Error *error);
