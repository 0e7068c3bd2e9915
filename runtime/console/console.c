#include "runtime/console/console.h"

#include "runtime/base/digest.h"
#include "runtime/script/script.h"
#include "runtime/script/vm_hooks.h"
#include <stdlib.h>

Console *console_create(const Cart *cart, const ConsoleOptions *options) {
  Console *console = or_abort(calloc(1, sizeof *console));
  console->options = *options;
  if (options->work_limit == 0) console->options.work_limit = CONSOLE_WORK_LIMIT;
  console->host = (MachineHost){.cart = cart, .log = options->log, .context = options->context};
  console->host.first_events = options->first_events;
  WORK_SCOPE(WORK_UNLIMITED);
  Machine *machine = machine_create(&console->host, options->seed);
  console->machine =
      or_abort(machine_set_save(machine, options->save, options->save_size) ? machine : NULL);
  script_open(machine, options->api, options->host_api);
  return console;
}

void console_destroy(Console *console) {
  if (!console) return;
  machine_destroy(console->machine);
  free(console);
}

static bool run(Console *console, bool (*part)(Machine *, Error *), StepFlags flags) {
  if (console->fault.kind != ERROR_NONE) return false;
  WORK_SCOPE(console->options.work_limit); // a console may run inside another's frame
  int64_t collecting = vm_collecting_work;
  if (flags & STEP_QUIET) console->host.log = NULL;
  bool running = part(console->machine, &console->fault);
  console->host.log = console->options.log;
  console->collector_work = vm_collecting_work - collecting;
  int64_t spent = console->options.work_limit - work_left - console->collector_work;
  console->frame_work = MAX(spent, 0);
  vm_collecting_work = collecting;
  return running;
}

void console_collect(Console *console) {
  WORK_SCOPE(CONSOLE_WORK_LIMIT);
  script_collect(console->machine);
}

bool console_start(Console *console, StepFlags flags) {
  if (!run(console, script_start, flags)) return false;
  console_collect(console); // what loading dropped stays out of every snapshot
  return true;
}

bool console_step(Console *console, Input input, StepFlags flags) {
  if (console->fault.kind != ERROR_NONE) return false;
  Machine *machine = console->machine;
  machine->frame++;
  machine->previous_input = machine->input;
  machine->input = input;
  if (input.events) machine_hear(machine, input.events);

  bool running = run(console, script_frame, flags);
  machine->input.events = NULL;
  if (!running) return false;
  audio_advance(&machine->audio, &console->host.cart->score,
                flags & STEP_SOUND ? console->samples : NULL);
  return true;
}

bool console_check_callbacks(Console *console) {
  int64_t work = console->frame_work;
  bool defined = run(console, script_check_callbacks, STEP_QUIET);
  console->frame_work = work;
  return defined;
}

void console_use_cart(Console *console, const Cart *cart) {
  console->host.cart = console->machine->cart = cart;
}

Snapshot *console_snapshot(const Console *console, const Snapshot *earlier) {
  return snapshot_take(console->machine->arena, earlier, NULL);
}

void console_restore(Console *console, const Snapshot *snapshot) {
  snapshot_restore(snapshot, console->machine->arena);
  console_use_cart(console, console->machine->cart);
  console->fault.kind = ERROR_NONE;
}

Detour detour_begin(Console *console) {
  Detour detour = {console, *console, console_snapshot(console, NULL)};
  console->host.log = NULL;
  return detour;
}

void detour_end(Detour *detour) {
  console_restore(detour->console, detour->snapshot);
  snapshot_free(detour->snapshot);
  *detour->console = detour->before;
}

uint64_t console_digest_frame(const Console *console, uint64_t digest) {
  digest = digest_add(digest, console_pixels(console), SCREEN_PIXELS);
  return digest_add(digest, console->samples, sizeof console->samples);
}
