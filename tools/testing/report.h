// What became of a cart's checks, and how a cart's process sends that to the main one.
#pragma once

#include "tools/testing/plan.h"

typedef enum Note {
  // Of one check. NOTE_NAME opens it and NOTE_SECONDS closes it.
  NOTE_NAME,
  NOTE_MESSAGE, // only a failure has one
  NOTE_TRACE,
  NOTE_REMARK, // such as "on frame 12" or "wrote title.png"
  NOTE_LOG,
  NOTE_INPUT, // these are paths
  NOTE_SHRUNK,
  NOTE_FRAME,
  NOTE_EXPECTED,
  NOTE_DIFFERENCE,
  NOTE_WATCH, // these are commands
  NOTE_RERUN,
  NOTE_SECONDS,
  // Of the whole cart.
  NOTE_TITLE,
  NOTE_PICTURE, // a data URL
  NOTE_LCOV,
  NOTE_PROGRESS,
  NOTE_COUNT,
} Note;

// Each note is NULL until it arrives.
typedef struct Result {
  char *notes[NOTE_SECONDS + 1];
} Result;

typedef struct Report {
  const Target *target;
  Result *results; // a list from base/list.h
  char *notes[NOTE_COUNT];
  bool is_complete;
} Report;

typedef struct Tally {
  int passed, failed;
  double seconds;
} Tally;

// On the wire, a note is this plus its number, then its text, then a NUL.
enum { FIRST_NOTE_TAG = 'A' };

// The text must hold no NUL.
void note_send(FILE *notes, Note note, const char *text);
void note_send_and_free(FILE *notes, Note note, char *text);

// Takes in the whole notes at the start of `bytes`, and returns their size.
size_t report_receive(Report *report, const char *bytes, size_t size);

// Fails the check that was under way, if `crash` is not NULL. A failure that has no narrower
// command to rerun it gets that of the whole cart.
void report_complete(Report *report, const Plan *plan, const char *crash);

void report_free(Report *report);

static inline bool result_failed(const Result *result) {
  return result->notes[NOTE_MESSAGE] != NULL;
}

Tally reports_tally(const Report *reports, size_t count);

// A failure's message, trace, log, files and commands, as the terminal and JUnit show them.
char *result_details(const Result *result);
