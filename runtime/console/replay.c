#include "runtime/console/replay.h"

#include <inttypes.h>

void replay_configure(const Recording *source, ConsoleOptions *options) {
  if (source->has_seed) options->seed = source->seed;
  options->save = source->save.data;
  options->save_size = source->save.size;
  options->first_events = source->first_events;
}

Replay replay_begin(Console *console, const Recording *source, bool record) {
  const ConsoleOptions *options = &console->options;
  Recording run = {.seed = options->seed, .has_seed = true, .simulation = SIMULATION_VERSION};
  run.cart_digest = cart_digest(console->host.cart);
  if (options->save) run.save = bytes_copy(options->save, options->save_size);
  run.first_events = text_clone(options->first_events);
  bool comparable = source && source->checksums && source->seed == options->seed;
  return (Replay){console, source, run, record || comparable, comparable ? UINT32_MAX : 0};
}

void replay_end(Replay *replay) {
  recording_free(&replay->run);
}

static const char *drift_cause(const Recording *source, const Recording *run) {
  if (!source->cart_digest || !source->simulation)
    return "the file does not say which cart and simulation recorded it";
  bool same_cart = source->cart_digest == run->cart_digest;
  if (source->simulation != run->simulation)
    return same_cart ? "dusk8's simulation has changed since it was recorded"
                     : "both the cart and dusk8's simulation have changed since it was recorded";
  return same_cart ? "neither the cart nor the simulation has changed, so the file was probably "
                     "edited; if so, record it again or delete its 'check' lines"
                   : "the cart has changed since it was recorded";
}

static void check_drift(Replay *replay) {
  uint32_t frame = replay->run.last_frame;
  const Checksum *expected = recording_checksum_at(replay->source, frame);
  if (!expected || expected->frame != frame) return;
  if (checksum_digits(expected) == checksum_digits(recording_checksum_at(&replay->run, frame)))
    return;
  const Checksum *matched = recording_checksum_at(replay->source, frame - 1);
  fail(&replay->drift, ERROR_CART,
       "the replay drifts from the recording in frames %" PRIu32 " to %" PRIu32 ": %s",
       matched ? matched->frame + 1 : 1, frame, drift_cause(replay->source, &replay->run));
}

bool replay_step_with(Replay *replay, Input input, StepFlags flags) {
  Console *console = replay->console;
  if (console->fault.kind != ERROR_NONE) return false;
  uint32_t frame = console->machine->frame + 1;
  recording_truncate(&replay->run, frame - 1);
  recording_append(&replay->run, input);
  if (frame <= replay->comparable_frames &&
      !input_equals(input, recording_input_at(replay->source, frame)))
    replay->comparable_frames = frame - 1;
  if (!console_step(console, input, flags)) return false;
  if (replay->with_checksums) recording_add_checksum(&replay->run, console_pixels(console));
  if (frame <= replay->comparable_frames && replay->drift.kind == ERROR_NONE) check_drift(replay);
  return true;
}

bool replay_step(Replay *replay, StepFlags flags) {
  uint32_t frame = replay->console->machine->frame + 1;
  Input input = replay->source ? recording_input_at(replay->source, frame) : (Input){0};
  return replay_step_with(replay, input, flags);
}
