#include "tools/testing/checks.h"

#include "runtime/base/file.h"
#include "runtime/base/list.h"
#include "runtime/output/png.h"
#include "tools/command.h"
#include "tools/monkey/monkey.h"
#include "tools/testing/cases.h"
#include "tools/testing/evidence.h"
#include "tools/testing/lcov.h"
#include "tools/testing/markup.h"
#include <string.h>

enum { LONGEST_RANDOM_HOLD = 30 };

static bool begin_if_wanted(Subject *subject, const char *name) {
  if (subject->cannot_start || subject->work_left < 0 || !check_is_wanted(subject, name))
    return false;
  check_begin(subject, name);
  return true;
}

// Each button is down a quarter of the time.
static Input random_input(Random *random) {
  uint64_t bits = random_next(random);
  Input input = {.buttons = (uint32_t)(bits & bits >> 32) & ((1U << BUTTON_COUNT) - 1)};
  input.mouse_x = (int16_t)random_between(random, 0, SCREEN_SIZE - 1);
  input.mouse_y = (int16_t)random_between(random, 0, SCREEN_SIZE - 1);
  return input;
}

static void smoke(Subject *subject, bool is_random) {
  if (!begin_if_wanted(subject, is_random ? "random input" : "no input")) return;
  const Plan *plan = subject->plan;
  Recording start = {.seed = plan->seed, .has_seed = true};
  Random random = {~plan->seed};
  Trial trial;
  trial_open(&trial, subject, &start);
  Input input = {0};
  bool ran = trial_start_with_rules(&trial);
  for (uint64_t frame = 0, change = 0; ran && frame < plan->smoke_frames; frame++) {
    if (is_random && frame == change) {
      input = random_input(&random);
      change += 1 + random_up_to(&random, random_up_to(&random, LONGEST_RANDOM_HOLD - 1));
    }
    ran = trial_step(&trial, input);
  }
  subject->has_picture = false; // this run makes the better one
  check_conclude(&trial, (Evidence){0});
}

// Returns whether the file has changed.
static bool record_again(Trial *trial, const char *path) {
  Bytes old = {0}, fresh = recording_format(&trial->replay.run);
  bool is_changed = file_read(path, RECORDING_SIZE_LIMIT, &old, &trial->error) &&
                    strcmp(old.data, fresh.data) != 0 &&
                    file_write(path, fresh.data, fresh.size, &trial->error);
  free(old.data);
  free(fresh.data);
  return is_changed;
}

static void replay_file(Subject *subject, const char *path) {
  Recording file;
  Error error;
  if (!recording_read(path, &file, &error)) {
    check_fail(subject, &error);
    return;
  }
  bool update = subject->plan->update;
  Trial trial;
  trial_open(&trial, subject, &file);
  trial.replay.with_checksums |= update;
  const Error *drift = &trial.replay.drift;
  bool ran = trial_start_with_rules(&trial);
  for (uint32_t frame = 1; ran && frame <= file.last_frame; frame++) {
    ran = trial_step(&trial, recording_input_at(&file, frame));
    if (ran && !update && drift->kind != ERROR_NONE)
      ran = fail(&trial.error, ERROR_CART, "%s: %s\nIf that is meant, --update records it again.",
                 path, drift->message);
  }
  char *remark = ran && update && record_again(&trial, path) ? text_format("wrote %s", path) : NULL;
  check_conclude(&trial, (Evidence){remark});
  free(remark);
  recording_free(&file);
}

static void replay(Subject *subject, const char *path) {
  char *name = text_format("replay %s", path_name(path));
  if (begin_if_wanted(subject, name)) replay_file(subject, path);
  free(name);
}

static void run_checks(Subject *subject, const TestFile *files) {
  const char *only_file = subject->target->only_file;
  if (subject->plan->input) {
    replay(subject, subject->plan->input);
    return;
  }
  if (!only_file) {
    smoke(subject, false);
    smoke(subject, true);
  }
  for (int i = 0; i < arrlen(files) && !subject->cannot_start; i++)
    if (!only_file || path_is_same(only_file, files[i].path)) test_file_run(subject, &files[i]);
  if (only_file) return;
  char **inputs = cart_input_files(subject->target->path);
  for (int i = 0; i < arrlen(inputs); i++) replay(subject, inputs[i]);
  paths_free(inputs);
  // A cart that cannot start gets its `replay:` line all the same.
  if (subject->plan->monkey_frames > 0 && subject->work_left >= 0 &&
      check_is_wanted(subject, "monkey")) {
    check_begin(subject, "monkey");
    monkey_check(subject);
  }
}

static void check_loaded_cart(Subject *subject) {
  char **paths = cart_test_files(subject->target->path);
  TestFile *files = NULL;
  for (int i = 0; i < arrlen(paths); i++) {
    arrput(files, test_file_list(subject, paths[i]));
    if (files[i].error.kind == ERROR_NONE && suite_has_rules(&files[i].declared))
      arrput(subject->rule_files, paths[i]);
  }
  run_checks(subject, files);
  for (int i = 0; i < arrlen(files); i++) suite_free(&files[i].declared);
  arrfree(files);
  arrfree(subject->rule_files);
  paths_free(paths);
}

static Cart *load(const char *path, Error *error) {
  if (!text_ends_with(path, ".test.lua")) return command_load_cart(path, error);
  fail(error, ERROR_CART, "%s: there is no cart of the same name beside this test file", path);
  return NULL;
}

void check_cart(const Plan *plan, const Target *target, FILE *notes) {
  Subject subject = {plan, target, .notes = notes, .work_left = plan->work_cap};
  Error error;
  subject.cart = load(target->path, &error);
  if (!subject.cart) {
    check_begin(&subject, "load");
    check_fail(&subject, &error);
    return;
  }
  if (subject.cart->title) note_send(notes, NOTE_TITLE, subject.cart->title);
  if (plan->coverage || plan->monkey_frames > 0) subject.coverage = coverage_create(subject.cart);
  check_loaded_cart(&subject);
  if (plan->coverage) {
    char *records = lcov_records(&subject);
    note_send(notes, NOTE_LCOV, records);
    free(records);
  }
  coverage_free(subject.coverage);
  if (subject.has_picture) {
    char *url = png_data_url(png_encode(subject.picture, 1));
    note_send(notes, NOTE_PICTURE, url);
    free(url);
  }
  cart_free(subject.cart);
}
