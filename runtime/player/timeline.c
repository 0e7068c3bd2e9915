#include "runtime/player/timeline.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
  REWIND_WORK_PER_TICK = 6000000,
  REWIND_DOUBLING_TICKS = 3 * FRAME_RATE,
  REWIND_DOUBLINGS = 5,
};

typedef struct Run {
  RunOptions options;
  Console *console;
  History *history;
  char *first_save; // what it started from
  uint8_t picture[SCREEN_PIXELS];
} Run;

struct Timeline {
  Run run;
  Mode chosen;
  int rewind_ticks; // how long the key has been held
};

Timeline *timeline_create(void) {
  Timeline *timeline = or_abort(calloc(1, sizeof *timeline));
  timeline_stop(timeline);
  return timeline;
}

void timeline_destroy(Timeline *timeline) {
  timeline_stop(timeline);
  free(timeline);
}

// Only live frames come here, so a seek never reaches the real save.
static bool finish_frame(Run *run, uint32_t saves_before) {
  const Machine *machine = run->console->machine;
  if (machine->save_count != saves_before)
    save_slot_put(run->options.save, machine->save, machine->save_size);
  memcpy(run->picture, console_pixels(run->console), SCREEN_PIXELS);
  return run->console->fault.kind == ERROR_NONE;
}

bool timeline_start(Timeline *timeline, const RunOptions *options) {
  Run *run = &timeline->run;
  timeline_stop(timeline);
  run->options = *options;

  Bytes save = options->script ? options->script->save : options->save->text;
  run->first_save = save.data ? text_format("%s", save.data) : NULL;
  run->options.console.save = run->first_save;
  run->options.console.save_size = save.size;
  run->console = console_create(options->cart, &run->options.console);
  if (options->prepare) options->prepare(run->console, options->context);

  uint32_t saves_before = run->console->machine->save_count;
  if (console_start(run->console, STEP_PLAIN) && console_check_callbacks(run->console))
    run->history = history_create(run->console, options->script);
  return finish_frame(run, saves_before);
}

void timeline_stop(Timeline *timeline) {
  history_destroy(timeline->run.history);
  console_destroy(timeline->run.console);
  free(timeline->run.first_save);
  *timeline = (Timeline){.chosen = MODE_PLAYING};
  memset(timeline->run.picture, COLOR_COUNT - 1, SCREEN_PIXELS);
}

void timeline_swap(Timeline *a, Timeline *b) {
  Run run = a->run;
  a->run = b->run;
  b->run = run;
}

Mode timeline_mode(const Timeline *timeline) {
  if (timeline_fault(timeline)) return MODE_FAILED;
  return timeline->rewind_ticks > 0 ? MODE_REWINDING : timeline->chosen;
}

void timeline_choose(Timeline *timeline, Mode mode) {
  assert(mode < MODE_REWINDING);
  timeline->chosen = mode;
}

bool timeline_is_paused(const Timeline *timeline) {
  return timeline->chosen == MODE_PAUSED || timeline->chosen == MODE_STEPPING;
}

bool timeline_step(Timeline *timeline, Input input) {
  Run *run = &timeline->run;
  uint32_t frame = timeline_frame(timeline);
  if (timeline->chosen == MODE_STEPPING) timeline->chosen = MODE_PAUSED;
  if (timeline_is_scripted(timeline)) input = recording_input_at(run->options.script, frame + 1);

  history_seek(run->history, frame); // after a rewind, the console is elsewhere
  uint32_t saves_before = run->console->machine->save_count;
  history_step(run->history, input, STEP_SOUND);
  return finish_frame(run, saves_before);
}

void timeline_rewind(Timeline *timeline, bool key_is_held) {
  Run *run = &timeline->run;
  timeline->rewind_ticks = key_is_held ? timeline->rewind_ticks + 1 : 0;
  if (!key_is_held) return;
  if (timeline->chosen == MODE_MENU) timeline->chosen = MODE_PLAYING;

  uint32_t frame = timeline_frame(timeline), speed = (uint32_t)timeline_rewind_speed(timeline);
  if (run->options.rewinds_console) {
    timeline_seek(timeline, frame - MIN(frame, speed));
    return;
  }

  // By fewer frames if more would hold up the window.
  int64_t limit = history_replayed_work(run->history) + REWIND_WORK_PER_TICK;
  while (speed-- > 0 && history_replayed_work(run->history) < limit)
    history_step_back(run->history);
  history_picture(run->history, timeline_frame(timeline), run->picture);
}

int timeline_rewind_speed(const Timeline *timeline) {
  return 1 << MIN(timeline->rewind_ticks / REWIND_DOUBLING_TICKS, REWIND_DOUBLINGS);
}

void timeline_seek(Timeline *timeline, uint32_t frame) {
  history_seek(timeline->run.history, MAX(frame, 1));
  memcpy(timeline->run.picture, console_pixels(timeline->run.console), SCREEN_PIXELS);
}

uint32_t timeline_frame(const Timeline *timeline) {
  return timeline->run.history ? history_frame(timeline->run.history) : 0;
}

uint32_t timeline_last_frame(const Timeline *timeline) {
  return timeline->run.history ? history_replay(timeline->run.history)->run.last_frame : 0;
}

bool timeline_is_scripted(const Timeline *timeline) {
  const Recording *script = timeline->run.options.script;
  return script && timeline_frame(timeline) < script->last_frame;
}

const Error *timeline_fault(const Timeline *timeline) {
  const Console *console = timeline->run.console;
  bool is_present = console && console->machine->frame == timeline_frame(timeline);
  return is_present && console->fault.kind != ERROR_NONE ? &console->fault : NULL;
}

Recording timeline_recording(const Timeline *timeline) {
  const Run *run = &timeline->run;
  return run->history ? history_recording(run->history)
                      : replay_begin(run->console, NULL, false).run;
}

const RunOptions *timeline_options(const Timeline *timeline) {
  return &timeline->run.options;
}

Console *timeline_console(const Timeline *timeline) {
  return timeline->run.console;
}

History *timeline_history(const Timeline *timeline) {
  return timeline->run.history;
}

uint8_t *timeline_picture(Timeline *timeline) {
  return timeline->run.picture;
}
