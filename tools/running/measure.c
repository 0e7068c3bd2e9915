#include "tools/running/measure.h"

#include "api/api.h"
#include "runtime/console/replay.h"
#include "runtime/os/clock.h"
#include <stdlib.h>

enum { TIMED_RUNS = 5, ENOUGH_SAMPLES = 2500, SAMPLE_MICROSECONDS = 200 };

// Each kind of run is repeated only until it has taken this long.
static const double PATIENCE_SECONDS = 2;

// Sound is part of what a player's machine does each frame.
static const StepFlags FLAGS = STEP_SOUND | STEP_QUIET;

static Console *create_console(const Cart *cart, const Recording *input) {
  ConsoleOptions options = {.api = api_topics};
  replay_configure(input, &options);
  return console_create(cart, &options);
}

static bool finish(Console *console, Error *error) {
  bool ran = console->fault.kind == ERROR_NONE;
  if (!ran) *error = console->fault;
  console_destroy(console);
  return ran;
}

static bool time_run(const Cart *cart, const Recording *input, Measures *measures, Error *error) {
  Console *console = create_console(cart, input);
  bool running = true;
  for (uint32_t frame = 0; running && frame <= measures->frames; frame++) {
    Input held = frame > 0 ? recording_input_at(input, frame) : (Input){0};
    ProcessorTime before = clock_processor();
    double start = clock_seconds();
    running = frame > 0 ? console_step(console, held, FLAGS) : console_start(console, FLAGS);
    double elapsed = clock_seconds() - start;
    double on_processor = clock_processor().seconds - before.seconds + before.step;

    bool is_first = measures->timed_runs == 0;
    double seconds = MIN(elapsed, on_processor);
    if (is_first || seconds < measures->seconds[frame]) measures->seconds[frame] = seconds;
    if (is_first || elapsed < measures->elapsed[frame]) measures->elapsed[frame] = elapsed;
    measures->work[frame] = (double)console->frame_work;
    measures->peak_bytes = MAX(measures->peak_bytes, arena_bytes_used(console->machine->arena));
  }
  if (running && console_check_callbacks(console)) {
    console_collect(console);
    measures->live_bytes = arena_bytes_used(console->machine->arena);
  }
  measures->timed_runs++;
  return finish(console, error);
}

static bool sample_run(const Cart *cart, const Recording *input, Measures *measures, Error *error) {
  Console *console = create_console(cart, input);
  profile_attach(measures->profile, console->machine, &console->host);
  bool running = console_start(console, FLAGS);
  for (uint32_t frame = 1; running && frame <= measures->frames; frame++) {
    Input held = recording_input_at(input, frame);
    profile_resume(measures->profile);
    running = console_step(console, held, FLAGS);
    profile_pause(measures->profile);
  }
  return finish(console, error);
}

static Profile *sampled;

static void take_sample(void) {
  profile_sample(sampled);
}

static bool sample_runs(const Cart *cart, const Recording *input, Measures *measures,
                        Error *error) {
  sampled = measures->profile;
  clock_start_ticks(SAMPLE_MICROSECONDS, take_sample);
  double end = clock_seconds() + PATIENCE_SECONDS;
  bool ran;
  do ran = sample_run(cart, input, measures, error);
  while (ran && profile_sample_count(sampled) < ENOUGH_SAMPLES && clock_seconds() < end);
  clock_stop_ticks();
  return ran;
}

bool measure_cart(const Cart *cart, const Recording *input, uint32_t frames, Measures *measures,
                  Error *error) {
  *measures = (Measures){.frames = frames,
                         .seconds = or_abort(calloc((size_t)frames + 1, sizeof(double))),
                         .elapsed = or_abort(calloc((size_t)frames + 1, sizeof(double))),
                         .work = or_abort(calloc((size_t)frames + 1, sizeof(double))),
                         .profile = profile_create(cart)};
  double end = clock_seconds() + PATIENCE_SECONDS;
  do {
    if (!time_run(cart, input, measures, error)) return false;
  } while (measures->timed_runs < TIMED_RUNS && clock_seconds() < end);
  return sample_runs(cart, input, measures, error);
}

void measures_free(Measures *measures) {
  free(measures->seconds);
  free(measures->elapsed);
  free(measures->work);
  profile_free(measures->profile);
}
