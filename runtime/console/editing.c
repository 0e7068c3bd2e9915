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
  CONSOLE_DETOUR(console);
  WORK_SCOPE(console->options.work_limit);
  memcpy(console->machine->canvas.screen->cells, pixels, SCREEN_PIXELS);
  if (!inspect_draw(console->machine, what)) return false;
  memcpy(pixels, console_pixels(console), SCREEN_PIXELS);
  return true;
}

StateRow *console_state_rows(Console *console, const uint64_t *open) {
  CONSOLE_DETOUR(console);
  return inspect_state(console->machine, open);
}

// A frame that is run only to be watched.
typedef struct Retake {
  Console *console;
  const Input *input;
} Retake;

static void run_retake(void *context) {
  const Retake *retake = context;
  WORK_SCOPE(retake->console->options.work_limit);
  if (retake->input)
    console_step(retake->console, *retake->input, STEP_QUIET);
  else
    inspect_draw(retake->console->machine, REDRAW_SCREEN);
}

Cause *console_why_pixel(Console *console, const Input *input, int x, int y) {
  CONSOLE_DETOUR(console);
  return why_pixel(console->machine, x, y, run_retake, &(Retake){console, input});
}

Cause console_why_value(Console *console, const Input *input, const StatePath *path) {
  CONSOLE_DETOUR(console);
  return why_value(console->machine, path, run_retake, &(Retake){console, input});
}

bool console_try_line(Console *console, const char *line, Answer *answer, Error *error) {
  AUTO(Snapshot) *before = console_snapshot(console, NULL);
  WORK_SCOPE(console->options.work_limit);
  bool ran = prompt_run(console->machine, line, answer, error);
  if (!ran || !answer->may_change) console_restore(console, before);
  return ran;
}
