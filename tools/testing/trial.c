#include "tools/testing/trial.h"

#include "runtime/base/list.h"
#include "runtime/os/clock.h"
#include <inttypes.h>
#include <string.h>

#include "api/api.h"

bool check_is_wanted(const Subject *subject, const char *name) {
  if (!subject->plan->filter) return true;
  AUTO_FREE char *whole = text_format("%s: %s", subject->target->path, name);
  return strstr(whole, subject->plan->filter) != NULL;
}

void check_begin(Subject *subject, const char *name) {
  subject->check = text_clone(name);
  subject->check_began = clock_seconds();
  note_send(subject->notes, NOTE_NAME, name);
}

void check_end(Subject *subject) {
  double seconds = clock_seconds() - subject->check_began;
  note_send_and_free(subject->notes, NOTE_SECONDS, text_format("%.6f", seconds));
  fflush(subject->notes);
  free(subject->check);
  subject->check = NULL;
}

static void on_log(void *context, const char *line, size_t size) {
  suite_log(&((Trial *)context)->suite, line, size);
}

static void on_compiled(void *context, struct Proto *function, const Module *module) {
  coverage_watch(((Trial *)context)->subject->coverage, function, module);
}

void trial_open(Trial *trial, Subject *subject, const Recording *source) {
  *trial = (Trial){.subject = subject};
  ConsoleOptions options = {.api = api_topics, .log = on_log, .context = trial};
  replay_configure(source, &options);
  trial->console = trial->suite.console = console_create(subject->cart, &options);
  if (subject->coverage) trial->console->host.compiled = on_compiled;
  trial->replay = replay_begin(trial->console, source, false);
}

void trial_close(Trial *trial) {
  replay_end(&trial->replay);
  suite_free(&trial->suite);
  console_destroy(trial->console);
}

bool trial_charge(Trial *trial, int64_t work) {
  Subject *subject = trial->subject;
  subject->work_left -= work + trial->suite.work_spent;
  trial->suite.work_spent = 0;
  if (subject->work_left >= 0 || trial->error.kind != ERROR_NONE)
    return trial->error.kind == ERROR_NONE;
  return fail_at(&trial->error, ERROR_CART, subject->target->path, 0,
                 "too slow: its tests have spent their cap of %" PRId64
                 " units of work, and the rest are skipped (--work-cap raises it)",
                 subject->plan->work_cap);
}

bool trial_start(Trial *trial, char *const *files, size_t file_count) {
  Console *console = trial->console;
  bool ran = console_start(console, STEP_PLAIN) && console_check_callbacks(console);
  if (!ran) trial->error = console->fault;
  trial->suite.tree = trial->subject->target->tree;
  for (size_t i = 0; ran && i < file_count; i++)
    ran = suite_load(&trial->suite, files[i], &trial->error);
  return trial_charge(trial, console->frame_work + START_OVERHEAD);
}

bool trial_start_with_rules(Trial *trial) {
  char **files = trial->subject->rule_files;
  return trial_start(trial, files, arrlenu(files));
}

static bool after_frame(Trial *trial, bool ran) {
  Subject *subject = trial->subject;
  if (ran) {
    subject->heaviest_frame = MAX(subject->heaviest_frame, trial->console->frame_work);
    suite_check_rules(&trial->suite, &trial->error);
  } else {
    trial->error = trial->console->fault;
  }
  return trial_charge(trial,
                      trial->console->frame_work + trial->console->collector_work + FRAME_OVERHEAD);
}

bool trial_step(Trial *trial, Input input) {
  return after_frame(trial, replay_step_with(&trial->replay, input, STEP_PLAIN));
}

bool trial_step_unrecorded(Trial *trial, Input input) {
  return after_frame(trial, console_step(trial->console, input, STEP_QUIET));
}
