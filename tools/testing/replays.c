#include "tools/testing/replays.h"

#include "runtime/cart/lines.h"
#include "runtime/os/file.h"
#include "tools/testing/evidence.h"

static bool describes_the_run(Span line) {
  Span word = span_take_word(&line);
  return span_is(word, "cart") || span_is(word, "simulation") || span_is(word, "check");
}

// Writes the lines of `old`, with those that describe the run replaced by those of `fresh`.
static void write_merged(Bytes *out, Bytes old, Bytes fresh) {
  Lines old_lines = {.rest = span_of_bytes(old)}, fresh_lines = {.rest = span_of_bytes(fresh)};
  for (Span line; lines_next(&old_lines, &line);) {
    if (!describes_the_run(line)) {
      text_add_format(out, "%.*s\n", SPAN_WHOLE(line));
      continue;
    }
    while (lines_next(&fresh_lines, &line))
      if (describes_the_run(line)) text_add_format(out, "%.*s\n", SPAN_WHOLE(line));
  }
}

// The author's comments and input lines stay.
static bool record_again(const Recording *run, const char *path, Error *error) {
  AUTO(Bytes) old = {0}, merged = text_begin(), fresh = recording_format(run);
  if (!text_read(path, RECORDING_SIZE_LIMIT, &old, error)) return false;
  write_merged(&merged, old, fresh);
  return file_write(path, merged.data, merged.size, error);
}

void replay_check(Subject *subject, const char *path) {
  AUTO(Recording) file = {0};
  Error error;
  bool is_allowed =
      path == subject->plan->input || tree_check_file(subject->target->tree, path, &error);
  if (!is_allowed || !recording_read(path, &file, &error)) {
    check_fail(subject, &error);
    return;
  }
  Trial trial;
  trial_open(&trial, subject, &file);
  const Error *drift = &trial.replay.drift;
  bool ran = trial_start_with_rules(&trial);
  for (uint32_t frame = 1; ran && frame <= file.last_frame; frame++) {
    ran = trial_step(&trial, recording_input_at(&file, frame));
    if (ran && drift->kind != ERROR_NONE && !subject->plan->update)
      ran = fail_at(&trial.error, ERROR_CART, path, 0,
                    "%s\nIf that is meant, --update records it again.", drift->message);
  }
  bool wrote =
      ran && drift->kind != ERROR_NONE && record_again(&trial.replay.run, path, &trial.error);
  AUTO_FREE char *remark = wrote ? text_format("wrote %s", path) : NULL;
  check_conclude(&trial, (Evidence){remark, .replayed = path});
}
