#include "runtime/console/editing.h"

#include "runtime/base/work.h"
#include <string.h>

ReloadResult console_reload(Console *console, const Cart *cart, Kept *kept, Error *error) {
  const ConsoleOptions *options = &console->options;
  ReloadRequest request = {.old_cart = console->host.cart,
                           .seed = options->seed,
                           .save = {(char *)options->save, options->save_size},
                           .work_limit = options->work_limit};
  AUTO(Snapshot) *before = console_snapshot(console, NULL);
  console_use_cart(console, cart);
  console->host.log = NULL;
  ReloadResult result = reload_machine(console->machine, &request, error);
  console->host.log = options->log;
  if (result != RELOAD_DONE) console_restore(console, before);
  *kept = request.kept;
  return result;
}

bool console_redraw(Console *console, Redraw what, uint8_t *pixels) {
  if (console->fault.kind != ERROR_NONE) return false;
  AUTO(Snapshot) *before = console_snapshot(console, NULL);
  Machine *machine = console->machine;
  WORK_SCOPE(console->options.work_limit);
  console->host.log = NULL;
  memcpy(machine->canvas.screen->cells, pixels, SCREEN_PIXELS);
  bool drew = inspect_draw(machine, what);
  if (drew) memcpy(pixels, console_pixels(console), SCREEN_PIXELS);
  console->host.log = console->options.log;
  console_restore(console, before);
  return drew;
}

StateRow *console_state_rows(Console *console, const uint64_t *open) {
  AUTO(Snapshot) *before = console_snapshot(console, NULL);
  StateRow *rows = inspect_state(console->machine, open);
  snapshot_restore(before, console->machine->arena);
  return rows;
}

// A frame that is run only to be watched.
typedef struct Retake {
  Console *console, before;
  Snapshot *snapshot;
  const Input *input;
} Retake;

static void run_retake(void *context) {
  const Retake *retake = context;
  WORK_SCOPE(retake->console->options.work_limit);
  retake->console->host.log = NULL;
  if (retake->input)
    console_step(retake->console, *retake->input, STEP_QUIET);
  else
    inspect_draw(retake->console->machine, REDRAW_SCREEN);
}

static void undo_retake(Retake *retake) {
  console_restore(retake->console, retake->snapshot);
  snapshot_free(retake->snapshot);
  *retake->console = retake->before;
}

Cause *console_why_pixel(Console *console, const Input *input, int x, int y) {
  Retake retake = {console, *console, console_snapshot(console, NULL), input};
  Cause *calls = why_pixel(console->machine, x, y, run_retake, &retake);
  undo_retake(&retake);
  return calls;
}

Cause console_why_value(Console *console, const Input *input, const StatePath *path) {
  Retake retake = {console, *console, console_snapshot(console, NULL), input};
  Cause cause = why_value(console->machine, path, run_retake, &retake);
  undo_retake(&retake);
  return cause;
}

bool console_try_line(Console *console, const char *line, Answer *answer, Error *error) {
  AUTO(Snapshot) *before = console_snapshot(console, NULL);
  WORK_SCOPE(console->options.work_limit);
  bool ran = prompt_run(console->machine, line, answer, error);
  if (!ran || !answer->may_change) console_restore(console, before);
  return ran;
}
