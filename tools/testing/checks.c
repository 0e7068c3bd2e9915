#include "tools/testing/checks.h"

#include "runtime/base/list.h"
#include "runtime/output/png.h"
#include "tools/command.h"
#include "tools/escape/base64.h"
#include "tools/monkey/monkey.h"
#include "tools/testing/cases.h"
#include "tools/testing/evidence.h"
#include "tools/testing/lcov.h"
#include "tools/testing/replays.h"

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

static void add_random_typing(Random *random, Input *input) {
  static const char *const TEXTS[] = {NULL, " text=\"e\"", " text=\"7 \"", " text=\"\\xc3\\x89\""};
  for (int key = 0; key < KEY_COUNT; key++)
    keys_set(&input->keys, key, random_up_to(random, 7) == 0);
  input->events = TEXTS[random_up_to(random, COUNT_OF(TEXTS) - 1)];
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
      if (subject->cart->has_keyboard) add_random_typing(&random, &input);
      change += 1 + random_up_to(&random, random_up_to(&random, LONGEST_RANDOM_HOLD - 1));
    }
    ran = trial_step(&trial, input);
    input.events = NULL;
  }
  subject->has_picture = false; // this run makes the better one
  check_conclude(&trial, (Evidence){0});
}

static void replay(Subject *subject, const char *path) {
  AUTO_FREE char *name = text_format("replay %s", path_name(path));
  if (begin_if_wanted(subject, name)) replay_check(subject, path);
}

static void run_checks(Subject *subject, const TestFile *files) {
  const Plan *plan = subject->plan;
  bool is_whole = !subject->target->only_file && !plan->input;
  if (is_whole) {
    smoke(subject, false);
    smoke(subject, true);
  }
  for (int i = 0; i < arrlen(files) && !subject->cannot_start; i++)
    if (!plan->input || files[i].error.kind != ERROR_NONE) test_file_run(subject, &files[i]);
  if (plan->input) replay(subject, plan->input);
  if (!is_whole) return;
  AUTO_TEXTS char **inputs = cart_input_files(subject->target->path);
  for (int i = 0; i < arrlen(inputs); i++) replay(subject, inputs[i]);
  // A cart that cannot start gets its `replay:` line all the same.
  if (plan->monkey_frames > 0 && subject->work_left >= 0 && check_is_wanted(subject, "monkey")) {
    check_begin(subject, "monkey");
    monkey_check(subject);
  }
}

static void check_loaded_cart(Subject *subject) {
  const Target *target = subject->target;
  AUTO_TEXTS char **paths = target->only_file ? NULL : cart_test_files(target->path);
  if (target->only_file) arrput(paths, text_clone(target->only_file));
  AUTO_LIST TestFile *files = NULL;
  for (int i = 0; i < arrlen(paths); i++) {
    arrput(files, test_file_list(subject, paths[i]));
    if (files[i].error.kind == ERROR_NONE && suite_has_rules(&files[i].declared))
      arrput(subject->rule_files, paths[i]);
  }
  run_checks(subject, files);
  for (int i = 0; i < arrlen(files); i++) suite_free(&files[i].declared);
  arrfree(subject->rule_files);
}

static Cart *load(const char *path, Error *error) {
  if (!text_ends_with(path, ".test.lua")) return command_load_cart(path, error);
  fail_at(error, ERROR_CART, path, 0, "there is no cart of the same name beside this test file");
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
  if (plan->coverage) note_send_and_free(notes, NOTE_LCOV, lcov_records(&subject));
  coverage_free(subject.coverage);
  if (subject.has_picture)
    note_send_and_free(notes, NOTE_PICTURE,
                       png_data_url(png_encode(subject.picture, subject.cart->palette, 1)));
  cart_free(subject.cart);
}
