#include "tools/testing/evidence.h"

#include "runtime/base/list.h"
#include "runtime/base/palette.h"
#include "runtime/os/file.h"
#include "runtime/output/png.h"
#include "tools/command.h"
#include "tools/testing/rerun.h"
#include <inttypes.h>
#include <string.h>

enum { LOG_LINES = 20, LOG_BYTES = 4000 };

static const char *const ENDINGS[] = {
    [NOTE_INPUT] = ".input",
    [NOTE_SHRUNK] = ".input",
    [NOTE_FRAME] = ".actual.png",
    [NOTE_EXPECTED] = ".expected.png",
    [NOTE_DIFFERENCE] = ".difference.png",
};

static char *evidence_path(const Subject *subject, Note note) {
  AUTO_FREE char *name = file_name_for(subject->check);
  return text_format("%s/%s%s", subject->target->folder, name, ENDINGS[note]);
}

// Files from an earlier run would pass for this one's.
static void remove_evidence(const Subject *subject) {
  if (!path_is_folder(subject->target->folder)) return;
  for (Note note = NOTE_SHRUNK; note <= NOTE_DIFFERENCE; note++) {
    AUTO_FREE char *path = evidence_path(subject, note);
    file_remove(path);
  }
  file_remove(subject->target->folder);
}

// Returns the file's path, or NULL with a warning if it could not be written.
static char *leave_file(const Subject *subject, Note note, Bytes content) {
  AUTO_FREE char *path = evidence_path(subject, note);
  Error error;
  bool written = folder_create(subject->target->folder, &error) &&
                 file_write(path, content.data, content.size, &error);
  free(content.data);
  if (written)
    note_send(subject->notes, note, path);
  else
    command_warn(error.message);
  return written ? text_clone(path) : NULL;
}

static void leave_picture(const Subject *subject, Note note, const uint8_t *pixels) {
  const uint32_t *palette = note == NOTE_DIFFERENCE ? PALETTE : subject->cart->palette;
  free(leave_file(subject, note, png_encode(pixels, palette, 1)));
}

// Pixels that differ are the lightest colour, over a dark ghost of the rest.
static void leave_difference(const Subject *subject, const uint8_t *expected,
                             const uint8_t *actual) {
  uint8_t pixels[SCREEN_PIXELS];
  for (int i = 0; i < SCREEN_PIXELS; i++)
    pixels[i] = expected[i] != actual[i] ? 0 : (uint8_t)(5 + actual[i] / 3);
  leave_picture(subject, NOTE_EXPECTED, expected);
  leave_picture(subject, NOTE_DIFFERENCE, pixels);
}

static void leave_evidence(const Trial *trial, Evidence evidence) {
  const Subject *subject = trial->subject;
  const uint8_t *pixels = console_pixels(trial->console);
  leave_picture(subject, NOTE_FRAME, pixels);
  if (evidence.expected) leave_difference(subject, evidence.expected, pixels);
  // Without checksums, the file passes as a regression test once the fault is mended.
  Recording run = trial->replay.run;
  run.checksums = NULL;
  Note note = evidence.is_shrunk ? NOTE_SHRUNK : NOTE_INPUT;
  AUTO_FREE char *input = leave_file(subject, note, recording_format(&run));
  if (input) note_send_and_free(subject->notes, NOTE_WATCH, watch_command(subject->target, input));

  // The cap is spent by all of the cart's checks together.
  if (subject->work_left >= 0 && !evidence.needs_search) {
    const char *filter = evidence.is_case ? subject->check : NULL;
    const char *replay = evidence.is_case ? NULL : evidence.replayed ? evidence.replayed : input;
    note_send_and_free(subject->notes, NOTE_RERUN,
                       rerun_command(subject->plan, subject->target, filter, replay));
  }
}

static void send_log(const Trial *trial) {
  const char *log = trial->suite.log;
  size_t size = arrlenu(log), from = size;
  if (size == 0) return;
  if (trial->subject->plan->verbose) from = 0;
  for (int lines = 0; from > 0 && size - from < LOG_BYTES; from--)
    if (log[from - 1] == '\n' && lines++ == LOG_LINES) break;
  Bytes plain = text_begin();
  text_add_plain(&plain, log + from, size - from);
  note_send_and_free(trial->subject->notes, NOTE_LOG, plain.data);
}

static void send_error(const Subject *subject, const Error *error) {
  note_send(subject->notes, NOTE_MESSAGE, error->message);
  note_send(subject->notes, NOTE_TRACE, error->trace);
}

void check_conclude(Trial *trial, Evidence evidence) {
  Subject *subject = trial->subject;
  uint32_t frame = trial->console->machine->frame;
  bool failed = trial->error.kind != ERROR_NONE;
  remove_evidence(subject);
  if (failed) {
    send_error(subject, &trial->error);
    leave_evidence(trial, evidence);
  }
  if (failed || subject->plan->verbose) send_log(trial);
  if (evidence.remark)
    note_send(subject->notes, NOTE_REMARK, evidence.remark);
  else if (failed && frame > 0)
    note_send_and_free(subject->notes, NOTE_REMARK, text_format("on frame %" PRIu32, frame));
  if (frame > 0 && !subject->has_picture) {
    memcpy(subject->picture, console_pixels(trial->console), SCREEN_PIXELS);
    subject->has_picture = true;
  }
  subject->cannot_start |= frame == 0 && trial->console->fault.kind != ERROR_NONE;
  trial_close(trial);
  check_end(subject);
}

void check_fail(Subject *subject, const Error *error) {
  send_error(subject, error);
  check_end(subject);
}
