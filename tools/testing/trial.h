// One check of a cart on a fresh machine, from its start to the files that a failure leaves.
#pragma once

#include "api/test/suite.h"
#include "runtime/console/replay.h"
#include "runtime/inspect/coverage.h"
#include "tools/testing/report.h"

// What is charged besides the cart's own work, so that idle frames and empty tests add up too.
enum { FRAME_OVERHEAD = 2000, START_OVERHEAD = 200000, FILE_OVERHEAD = 200000 };

// The cart under test, in its own process.
typedef struct Subject {
  const Plan *plan;
  const Target *target;
  Cart *cart;
  FILE *notes;
  Coverage *coverage;     // NULL when nothing needs it
  char **rule_files;      // the test files whose top level declares rules; a list from base/list.h
  int64_t work_left;      // of the cart's cap
  int64_t heaviest_frame; // of those that ran to their end
  char *check;            // the name of the one under way
  double check_began;
  bool cannot_start; // every further check would fail in the same way
  bool has_picture;
  uint8_t picture[SCREEN_PIXELS];
} Subject;

// It must not move while it is open.
typedef struct Trial {
  Subject *subject;
  Console *console;
  Replay replay;
  Suite suite;
  Error error; // its kind is ERROR_NONE until the check fails
} Trial;

// Whether --filter lets a check of this name run.
bool check_is_wanted(const Subject *subject, const char *name);

// A check is what the report counts: a smoke run, a case, a replay or the monkey.
void check_begin(Subject *subject, const char *name);
void check_end(Subject *subject);

// Makes the machine, with the seed and the save of `source`, which must outlive the trial.
void trial_open(Trial *trial, Subject *subject, const Recording *source);
void trial_close(Trial *trial);

// Runs the cart's code and `init`, then the top level of each file.
bool trial_start(Trial *trial, char *const *files, size_t file_count);

// The same with the subject's rule files.
bool trial_start_with_rules(Trial *trial);

// Runs a frame, and checks the rules and the cap. Only the first keeps the input in `replay.run`.
bool trial_step(Trial *trial, Input input);
bool trial_step_unrecorded(Trial *trial, Input input);

// Takes what the tests' own code has spent from the cap.
bool trial_charge(Trial *trial, int64_t work);
