// Reporting a check: its failure, and the files and commands that let someone see it.
#pragma once

#include "tools/testing/trial.h"

typedef struct Evidence {
  const char *remark;      // may be NULL
  const uint8_t *expected; // a golden frame that the screen does not match, or NULL
  const char *replayed;    // the input file that the check played, or NULL
  bool is_case;            // its input alone may not reproduce it
  bool is_shrunk;
  bool needs_search; // only the monkey's whole search fails in this way
} Evidence;

// Ends the check, as the trial's error says, and closes the trial.
void check_conclude(Trial *trial, Evidence evidence);

// Ends a check that failed before it had a machine.
void check_fail(Subject *subject, const Error *error);
