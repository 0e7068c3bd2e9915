#include "runtime/console/editing.h"

#include "runtime/base/work.h"
#include <string.h>

ReloadResult console_reload(Console *console, const Cart *cart, int *kept, Error *error) {
  const ConsoleOptions *options = &console->options;
  ReloadRequest request = {.old_cart = console->host.cart,
                           .seed = options->seed,
                           .save = {(char *)options->save, options->save_size},
                           .work_limit = options->work_limit};
  Snapshot *before = console_snapshot(console, NULL);
  console_use_cart(console, cart);
  console->host.log = NULL;
  ReloadResult result = reload_machine(console->machine, &request, error);
  console->host.log = options->log;
  if (result != RELOAD_DONE) console_restore(console, before);
  snapshot_free(before);
  *kept = request.kept;
  return result;
}

bool console_redraw(Console *console, Redraw what, uint8_t *pixels) {
  if (console->fault.kind != ERROR_NONE) return false;
  Snapshot *before = console_snapshot(console, NULL);
  Machine *machine = console->machine;
  WORK_SCOPE(console->options.work_limit);
  console->host.log = NULL;
  memcpy(machine->canvas.screen->cells, pixels, SCREEN_PIXELS);
  bool drew = inspect_draw(machine, what);
  if (drew) memcpy(pixels, console_pixels(console), SCREEN_PIXELS);
  console->host.log = console->options.log;
  console_restore(console, before);
  snapshot_free(before);
  return drew;
}

StateRow *console_state_rows(Console *console, const uint64_t *open) {
  Snapshot *before = snapshot_take(console->machine->arena, NULL);
  StateRow *rows = inspect_state(console->machine, open);
  snapshot_restore(before, console->machine->arena);
  snapshot_free(before);
  return rows;
}
