// What the command line does to a cart, on Emscripten's file system. Each job has a worker of its
// own, and the reason for a failure goes to standard error.
#include "runtime/base/list.h"
#include "runtime/cart/pack.h"
#include "tools/command.h"
#include "tools/testing/checks.h"
#include "tools/testing/report.h"
#include "tools/web/web_session.h"

// `dusk8 NAME OPERAND -o OUTPUT`, or without the option if `output` is "".
EXPORTED bool studio_command(const char *name, char *operand, char *output);

// Unlike `dusk8 pack`, it takes code with mistakes in it, which is worth keeping and sharing too.
EXPORTED bool studio_pack(const char *path, const char *output);

// Runs the cart's checks, or only the monkey if it has frames. Writes notes as report.h says.
EXPORTED bool studio_test(const char *path, double monkey_frames, uint32_t seed,
                          const char *notes_path);

// What Result in studio.d.ts calls the note with that tag; or "".
EXPORTED const char *studio_note_name(int tag);

static bool reported(bool succeeded, const Error *error) {
  if (!succeeded) error_report(error, stderr);
  return succeeded;
}

bool studio_command(const char *name, char *operand, char *output) {
  char *words[] = {operand, *output ? "-o" : NULL, output, NULL};
  const Command *command = command_find(name);
  Arguments arguments;
  Error error;

  bool ran = command_parse(command, words, &arguments, &error) && command->run(&arguments, &error);
  return reported(ran, &error);
}

bool studio_pack(const char *path, const char *output) {
  Error error;
  AUTO(Cart) *cart = cart_load(path, &error);
  return reported(cart && cart_write_file(cart, output, &error), &error);
}

bool studio_test(const char *path, double monkey_frames, uint32_t seed, const char *notes_path) {
  Plan plan = {.output = "results",
               .filter = monkey_frames > 0 ? ": monkey" : NULL,
               .seed = seed,
               .smoke_frames = DEFAULT_SMOKE_FRAMES,
               .monkey_frames = (uint64_t)monkey_frames,
               .work_cap = (int64_t)DEFAULT_WORK_CAP};
  Error error;
  bool planned = plan_add(&plan, path, &error);

  FILE *notes = or_abort(fopen(notes_path, "w"));
  for (ptrdiff_t i = 0; planned && i < arrlen(plan.targets); i++)
    check_cart(&plan, &plan.targets[i], notes);
  fclose(notes);
  plan_free(&plan);
  return reported(planned, &error);
}

const char *studio_note_name(int tag) {
  static const char *const NAMES[NOTE_COUNT] = {
      [NOTE_NAME] = "name",       [NOTE_MESSAGE] = "message",  [NOTE_TRACE] = "trace",
      [NOTE_REMARK] = "remark",   [NOTE_LOG] = "log",          [NOTE_INPUT] = "input",
      [NOTE_SHRUNK] = "input",    [NOTE_FRAME] = "frame",      [NOTE_EXPECTED] = "expected",
      [NOTE_SECONDS] = "seconds", [NOTE_PROGRESS] = "progress"};
  const char *name = NAMES[tag - FIRST_NOTE_TAG];
  return name ? name : "";
}
