#include "tools/testing/cases.h"

#include "runtime/base/list.h"
#include "runtime/os/file.h"
#include "runtime/output/png.h"
#include "tools/outputs.h"
#include "tools/testing/evidence.h"
#include <string.h>

typedef struct CaseRun {
  Trial trial;
  const TestCase *declared;
  Recording start;   // only its seed and its save
  bool must_restart; // `start` has changed
  bool has_restarted;
  Bytes written; // a line for each golden frame that --update wrote; its data is NULL for none
  bool has_expected;
  uint8_t expected[SCREEN_PIXELS];
} CaseRun;

TestFile test_file_list(Subject *subject, char *path) {
  TestFile file = {.path = path};
  Trial trial;
  trial_open(&trial, subject, &(Recording){0});
  if (!trial_start(&trial, &path, 1))
    file.error = trial.error;
  else if (!trial.suite.cases && !suite_has_rules(&trial.suite))
    fail_at(&file.error, ERROR_CART, path, 0,
            "no tests: declare one with test.case(\"name\", function() "
            "... end), or move a file of helpers to a subfolder");
  file.declared = trial.suite;
  trial.suite = (Suite){0};
  trial_close(&trial);
  return file;
}

// Puts the test's line before the message.
static bool fail_request(Trial *trial) {
  return fail(&trial->error, ERROR_CART, "%s: %s", trial->suite.request.where,
              trial->error.message);
}

// The test is not on the cart's stack, so its line is added to the trace.
static bool step_for_request(Trial *trial, Input input) {
  if (trial_step(trial, input)) return true;
  TEXT_APPEND(trial->error.trace, "  %s: in the test\n", trial->suite.request.where);
  return false;
}

static bool take_start_from(CaseRun *run, Recording *file) {
  if (!run->declared->has_seed && file->seed != run->start.seed) {
    run->start.seed = file->seed;
    run->must_restart = true;
  }
  if (!run->start.save.data && file->save.data) {
    run->start.save = file->save;
    file->save = (Bytes){0};
    run->must_restart = true;
  }
  if (file->first_events) {
    run->start.first_events = file->first_events;
    file->first_events = NULL;
    run->must_restart = true;
  }
  return run->must_restart;
}

static bool play(CaseRun *run, const char *path) {
  Trial *trial = &run->trial;
  AUTO(Recording) file = {0};
  if (!recording_read(path, &file, &trial->error)) return fail_request(trial);
  bool is_first = trial->console->machine->frame == 0 && !run->has_restarted;
  if (is_first && take_start_from(run, &file)) return false;

  for (uint32_t frame = 1; frame <= file.last_frame; frame++)
    if (!step_for_request(trial, recording_input_at(&file, frame))) return false;
  return true;
}

// Other pictures may lie beside a test. Only under the test's own name is one surely a frame.
static bool check_replaceable(Trial *trial, const char *path, bool is_frame) {
  FileInfo info = file_info(path);
  if (info.kind == FILE_ABSENT || (trial->suite.request.is_own_name && !info.is_link)) return true;
  if (is_frame) return output_check(path, OUTPUT_PNG, &trial->error);
  return fail_at(&trial->error, ERROR_CART, path, 0,
                 "refusing to overwrite a file that is not a golden frame");
}

static bool write_golden(CaseRun *run, const char *path, bool is_frame) {
  Trial *trial = &run->trial;
  if (!check_replaceable(trial, path, is_frame) || !folder_create_for(path, &trial->error) ||
      !png_write(path, console_pixels(trial->console), trial->subject->cart->palette, 1,
                 &trial->error))
    return fail_request(trial);
  text_add_format(&run->written, "wrote %s\n", path);
  return true;
}

static bool compare_golden(CaseRun *run, const char *path) {
  Trial *trial = &run->trial;
  const uint8_t *actual = console_pixels(trial->console);
  Error unread;
  const uint32_t *palette = trial->subject->cart->palette;
  bool is_read = png_read(path, run->expected, palette, &unread);
  // A picture cannot tell two colours apart that the palette makes the same.
  for (int i = 0; is_read && i < SCREEN_PIXELS; i++)
    if (palette[run->expected[i]] == palette[actual[i]]) run->expected[i] = actual[i];
  if (is_read && memcmp(actual, run->expected, SCREEN_PIXELS) == 0) return true;
  if (trial->subject->plan->update) return write_golden(run, path, is_read);
  if (is_read) {
    int count = 0, first = 0;
    for (int i = 0; i < SCREEN_PIXELS; i++)
      if (actual[i] != run->expected[i] && count++ == 0) first = i;
    fail(&trial->error, ERROR_CART, "the screen differs from %s in %d pixel%s, the first at %d,%d",
         path, count, count == 1 ? "" : "s", first % SCREEN_SIZE, first / SCREEN_SIZE);
    run->has_expected = true;
  } else if (!path_exists(path)) {
    fail(&trial->error, ERROR_CART, "there is no golden frame %s: --update writes it", path);
  } else {
    trial->error = unread;
  }
  return fail_request(trial);
}

// False once the case is over, for whatever reason.
static bool serve(CaseRun *run) {
  const Request *request = &run->trial.suite.request;
  switch (request->kind) {
  case REQUEST_FRAMES:
    for (int i = 0; i < request->frames; i++) {
      Input input = request->input;
      if (i > 0) input.events = NULL;
      if (!step_for_request(&run->trial, input)) return false;
    }
    return true;
  case REQUEST_PLAY:
    return play(run, request->path);
  case REQUEST_GOLDEN:
    return compare_golden(run, request->path);
  default:
    return false;
  }
}

// The top level runs again for each case, and another seed could change what it declares.
static int find_case(Trial *trial, const char *name) {
  for (int i = 0; i < arrlen(trial->suite.cases); i++)
    if (strcmp(trial->suite.cases[i].name, name) == 0) return i;
  fail_at(&trial->error, ERROR_CART, trial->suite.file, 0,
          "with this test's seed and save, the file no longer "
          "declares it");
  return -1;
}

static void attempt(CaseRun *run, Subject *subject, const TestFile *file) {
  Trial *trial = &run->trial;
  trial_open(trial, subject, &run->start);
  int index = trial_start(trial, &file->path, 1) ? find_case(trial, run->declared->name) : -1;
  if (index < 0) return;
  while (suite_resume(&trial->suite, index, &trial->error)) {
    bool is_for_frames = trial->suite.request.kind == REQUEST_FRAMES;
    if (!trial_charge(trial, is_for_frames ? FRAME_OVERHEAD : FILE_OVERHEAD) || !serve(run)) return;
  }
  trial_charge(trial, 0);
}

static void run_case(Subject *subject, const TestFile *file, const TestCase *declared) {
  CaseRun run = {.declared = declared};
  run.start = recording_copy(
      &(Recording){.seed = declared->seed, .has_seed = true, .save = declared->save});
  attempt(&run, subject, file);
  if (run.must_restart) {
    trial_close(&run.trial);
    run.has_restarted = true;
    attempt(&run, subject, file);
  }
  check_conclude(&run.trial, (Evidence){run.written.data, run.has_expected ? run.expected : NULL,
                                        .is_case = true});
  recording_free(&run.start);
  free(run.written.data);
}

void test_file_run(Subject *subject, const TestFile *file) {
  const char *file_name = path_name(file->path);
  if (file->error.kind != ERROR_NONE) {
    // Whatever the filter: the tests that it would match may be in this file.
    check_begin(subject, file_name);
    check_fail(subject, &file->error);
    return;
  }
  for (int i = 0; i < arrlen(file->declared.cases) && subject->work_left >= 0; i++) {
    const TestCase *declared = &file->declared.cases[i];
    AUTO_FREE char *name = text_format("%s: %s", file_name, declared->name);
    if (check_is_wanted(subject, name)) {
      check_begin(subject, name);
      run_case(subject, file, declared);
    }
  }
}
