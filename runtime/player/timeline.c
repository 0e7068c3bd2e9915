#include "runtime/player/timeline.h"

#include "runtime/player/prompts.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
  REWIND_WORK_PER_TICK = 6000000,
  REWIND_DOUBLING_TICKS = 3 * FRAME_RATE,
  REWIND_DOUBLINGS = 5,
  REWIND_STILL_TICKS = FRAME_RATE / 2,
};

typedef struct Run {
  RunOptions options;
  Console *console;
  History *history;
  char *first_save, *first_events; // what it started from
  uint8_t picture[SCREEN_PIXELS];
} Run;

struct Timeline {
  Run run;
  Mode chosen;
  int rewind_ticks; // how long the key has been held
  int still_ticks;  // and how long that has shown one picture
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

// The machine's save as a frame begins.
typedef struct SaveMark {
  uint32_t count;
  uint64_t digest;
} SaveMark;

static SaveMark mark_save(const Machine *machine) {
  return (SaveMark){machine->save_count, save_digest(machine->save, machine->save_size)};
}

// Only live frames come here, so a seek never reaches the real save.
static bool finish_frame(Run *run, SaveMark before) {
  const Machine *machine = run->console->machine;
  if (machine->save_count != before.count)
    save_slot_put(run->options.save, before.digest, machine->save, machine->save_size);
  save_slot_put_records(run->options.save, &machine->heard.records);

  memcpy(run->picture, console_pixels(run->console), SCREEN_PIXELS);
  return run->console->fault.kind == ERROR_NONE;
}

// Adds the records and names that a machine has yet to hear of. `heard` is NULL for a new one.
static void add_news(Bytes *events, const RunOptions *options, const Heard *heard) {
  const Records *records = &options->save->records;
  for (int i = 0; i < records->count; i++) {
    const Record *record = &records->items[i];
    if (!heard || record_beats(record, records_find(&heard->records, record, i)))
      events_add_record(events, record);
  }

  for (int prompt = 0; prompt < PROMPT_COUNT; prompt++) {
    const char *name = prompt_name(options->controls, prompt);
    const char *known = heard ? heard->names[prompt] : prompt_default_name(options->cart, prompt);
    if (strcmp(name, known) != 0) events_add_name(events, prompt, name);
  }
}

static void choose_start(Run *run) {
  RunOptions *options = &run->options;
  const Recording *script = options->script;
  Bytes save = script ? script->save : options->save->text, events = {0};

  if (options->save->access == SAVE_CLOSED) records_free(&options->save->records, NULL);
  if (!script)
    add_news(&events, options, NULL);
  else if (script->first_events)
    text_add(&events, script->first_events);

  options->console.save = run->first_save = save.data ? text_copy(save.data, save.size) : NULL;
  options->console.save_size = save.size;
  options->console.first_events = run->first_events = events.data;
}

bool timeline_start(Timeline *timeline, const RunOptions *options) {
  Run *run = &timeline->run;
  timeline_stop(timeline);
  run->options = *options;
  choose_start(run);
  run->console = console_create(options->cart, &run->options.console);
  if (options->prepare) options->prepare(run->console, options->context);

  SaveMark before = mark_save(run->console->machine);
  if (console_start(run->console, STEP_PLAIN) && console_check_callbacks(run->console))
    run->history = history_create(run->console, options->script);
  return finish_frame(run, before);
}

void timeline_stop(Timeline *timeline) {
  history_destroy(timeline->run.history);
  console_destroy(timeline->run.console);
  free(timeline->run.first_save);
  free(timeline->run.first_events);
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
  history_seek(run->history, frame); // after a rewind, the console is elsewhere

  AUTO(Bytes) events = {0};
  if (timeline_is_scripted(timeline)) {
    input = recording_input_at(run->options.script, frame + 1);
  } else {
    if (input.events) text_add(&events, input.events);
    add_news(&events, &run->options, &run->console->machine->heard);
    input.events = events.data;
  }

  SaveMark before = mark_save(run->console->machine);
  history_step(run->history, input, STEP_SOUND);
  return finish_frame(run, before);
}

// Returns whether the picture has changed.
static bool show_rewound_frame(Run *run) {
  uint8_t before[SCREEN_PIXELS];
  memcpy(before, run->picture, SCREEN_PIXELS);
  history_picture(run->history, history_frame(run->history), run->picture);
  return memcmp(before, run->picture, SCREEN_PIXELS) != 0;
}

// Rewinding through a still picture, such as a result screen, would seem to do nothing.
static bool is_skipping(const Timeline *timeline) {
  return timeline->still_ticks >= REWIND_STILL_TICKS;
}

void timeline_rewind(Timeline *timeline, bool key_is_held) {
  Run *run = &timeline->run;
  timeline->rewind_ticks = key_is_held ? timeline->rewind_ticks + 1 : 0;
  if (!key_is_held) {
    timeline->still_ticks = 0;
    return;
  }
  if (timeline->chosen == MODE_MENU) timeline->chosen = MODE_PLAYING;

  uint32_t frame = timeline_frame(timeline), speed = (uint32_t)timeline_rewind_speed(timeline);
  if (run->options.rewinds_console) {
    timeline_seek(timeline, frame - MIN(frame, speed));
    return;
  }

  // By fewer frames if more would hold up the window.
  int64_t limit = history_replayed_work(run->history) + REWIND_WORK_PER_TICK;
  bool has_changed = false;
  while (speed-- > 0 && !has_changed && history_replayed_work(run->history) < limit) {
    history_step_back(run->history);
    has_changed = is_skipping(timeline) && show_rewound_frame(run);
  }
  timeline->still_ticks = has_changed || show_rewound_frame(run) ? 0 : timeline->still_ticks + 1;
}

int timeline_rewind_speed(const Timeline *timeline) {
  if (is_skipping(timeline)) return 1 << REWIND_DOUBLINGS;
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
