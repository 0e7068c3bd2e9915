#include "tools/testing/report.h"

#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include "tools/testing/rerun.h"
#include <string.h>

void note_send(FILE *notes, Note note, const char *text) {
  fprintf(notes, "%c%s%c", FIRST_NOTE_TAG + note, text, '\0');
  // So that the main process knows which check a crash cut short.
  if (note == NOTE_NAME || note == NOTE_PROGRESS) fflush(notes);
}

void note_send_and_free(FILE *notes, Note note, char *text) {
  note_send(notes, note, text);
  free(text);
}

static void add_note(Report *report, Note note, const char *text) {
  if (note == NOTE_NAME) arrput(report->results, (Result){0});
  char **notes = note <= NOTE_SECONDS ? arrlast(report->results).notes : report->notes;
  free(notes[note]);
  notes[note] = text_clone(text);
}

size_t report_receive(Report *report, const char *bytes, size_t size) {
  size_t taken = 0;
  for (const char *end; (end = memchr(bytes + taken, '\0', size - taken));) {
    add_note(report, (Note)(bytes[taken] - FIRST_NOTE_TAG), bytes + taken + 1);
    taken = (size_t)(end - bytes) + 1;
  }
  return taken;
}

void report_complete(Report *report, const Plan *plan, const char *crash) {
  report->is_complete = true;
  if (crash) {
    if (arrlen(report->results) == 0 || arrlast(report->results).notes[NOTE_SECONDS])
      add_note(report, NOTE_NAME, "load");
    add_note(report, NOTE_MESSAGE, crash);
    add_note(report, NOTE_SECONDS, "0");
  }

  EACH(Result, result, report->results) {
    if (result_failed(result) && !result->notes[NOTE_RERUN])
      result->notes[NOTE_RERUN] = rerun_command(plan, report->target, NULL, NULL);
  }
}

void report_free(Report *report) {
  for (int i = 0; i < arrlen(report->results); i++)
    for (int note = 0; note <= NOTE_SECONDS; note++) free(report->results[i].notes[note]);
  for (int note = 0; note < NOTE_COUNT; note++) free(report->notes[note]);
  arrfree(report->results);
}

Tally reports_tally(const Report *reports, size_t count) {
  Tally tally = {0};
  for (size_t i = 0; i < count; i++) {
    EACH(const Result, result, reports[i].results) {
      const char *seconds = result->notes[NOTE_SECONDS];
      if (!seconds) continue;
      tally.failed += result_failed(result);
      tally.passed += !result_failed(result);
      tally.seconds += strtod(seconds, NULL);
    }
  }
  return tally;
}

// Every line starts with a label or an indent, so a cart's text cannot pass for the runner's own.
static void write_lines(Bytes *out, const char *label, const char *text) {
  for (Span line; line_next(&text, &line);) {
    text_add(out, label);
    text_add_plain(out, line.text, line.size);
    text_add_char(out, '\n');
  }
}

char *result_details(const Result *result) {
  static const char *const LABELS[NOTE_SECONDS] = {
      [NOTE_MESSAGE] = "  ",
      [NOTE_TRACE] = "  ",
      [NOTE_REMARK] = "  ",
      [NOTE_LOG] = "  log: ",
      [NOTE_INPUT] = "  input: ",
      [NOTE_SHRUNK] = "replay: ",
      [NOTE_FRAME] = "  frame: ",
      [NOTE_EXPECTED] = "  expected: ",
      [NOTE_DIFFERENCE] = "  difference: ",
      [NOTE_WATCH] = "  watch: ",
      [NOTE_RERUN] = "  rerun: ",
  };
  Bytes details = text_begin();
  for (int note = NOTE_MESSAGE; note < NOTE_SECONDS; note++)
    write_lines(&details, LABELS[note], result->notes[note]);
  return details.data;
}
