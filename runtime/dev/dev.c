#include "runtime/dev/dev.h"

#include "runtime/base/list.h"
#include "runtime/dev/source.h"
#include "runtime/dev/trails.h"
#include "runtime/os/clock.h"
#include <stdlib.h>
#include <string.h>

enum { ROW_FRAMES = 6 };

// A game that stands still, in a window where nothing happens, is looked after less often.
enum { TICKS_TO_REST = 90, RESTING_DRAW_TICKS = 30, RESTING_WATCH_TICKS = 12 };

void dev_announce(Dev *dev, const char *format, ...) {
  Error line = {0};
  FORMAT_INTO(line.message, sizeof line.message);
  error_report(&line, dev->session->options.messages);
  snprintf(dev->news, sizeof dev->news, "%.*s", DEV_LINE_SIZE - 1, line.message);
  dev->news_count++;
}

void dev_show_line(Dev *dev, Span text) {
  LogLine *line = &dev->log[dev->log_count++ % DEV_LOG_LINES];
  line->frame = dev->has_new_game ? 0 : dev_console(dev)->machine->frame;
  snprintf(line->text, sizeof line->text, "%.*s", (int)MIN(text.size, DEV_LINE_SIZE), text.text);
}

static void keep_line(void *context, const char *text, size_t size) {
  Dev *dev = context;
  if (dev->is_quiet) return;
  dev_show_line(dev, (Span){text, size});
  if (dev->options.log) dev->options.log(NULL, text, size);
}

void dev_log(Dev *dev, const char *format, ...) {
  char text[2 * PROMPT_SIZE];
  FORMAT_INTO(text, sizeof text);
  keep_line(dev, text, strlen(text));
}

void dev_open(Dev *dev, const char *file, int line) {
  CartFiles *files = dev->options.watch.files;
  SavedLine saved = {0};
  Error error;
  if (!source_find_saved(files, source_module(dev->newest, file), line, &saved, &error) ||
      (dev->options.open && !dev->options.open(files, saved.file, saved.line, &error)))
    dev_announce(dev, "%s", error.message);
  free(saved.content.data);
}

static void prepare(Console *console, void *context) {
  console->host.log = console->options.log = keep_line;
  console->host.context = console->options.context = context;
  reload_prepare(console->machine);
  ((Dev *)context)->has_new_game = true;
}

static void read_rows(Dev *dev) {
  arrfree(dev->rows);
  dev->rows = console_state_rows(dev_console(dev), dev->open_rows);
  dev->rows_are_stale = false;
}

bool dev_predates_edit(const Dev *dev) {
  return dev_console(dev)->host.cart != dev->code ||
         (arrlen(dev->edit_frames) > 0 && dev_frame(dev) <= arrlast(dev->edit_frames));
}

Snapshot *dev_begin_preview(Dev *dev) {
  Console *console = dev_console(dev);
  if (console->host.cart == dev->code || dev_is_stopped(dev)) return NULL;
  Snapshot *before = console_snapshot(console, NULL);
  dev_bring_in(dev, dev->code, &(Kept){0}, &(Error){0}); // the frame is then shown as it was
  return before;
}

void dev_end_preview(Dev *dev, Snapshot *before) {
  if (before) console_restore(dev_console(dev), before);
  snapshot_free(before);
}

// Draws the present frame, or reads its state, as the latest code would have them.
static void preview(Dev *dev, uint8_t *pixels, bool with_rows) {
  Console *console = dev_console(dev);
  bool redraws = pixels && dev_predates_edit(dev);
  if (pixels) memcpy(pixels, console_pixels(console), SCREEN_PIXELS);

  Snapshot *before = dev_begin_preview(dev);
  if (redraws) console_redraw(console, REDRAW_SCREEN, pixels);
  if (with_rows) read_rows(dev);
  dev_end_preview(dev, before);
}

void dev_draw_present(Dev *dev, uint8_t *pixels) {
  preview(dev, pixels, false);
}

void dev_look(Dev *dev) {
  preview(dev, timeline_picture(dev->session->timeline), true);
  dev->has_trails = dev->picture_is_stale = false;
}

void dev_look_at_new_frame(Dev *dev) {
  dev_forget_rerun(&dev->recent);
  dev_look(dev);
}

static void travel(Dev *dev, uint32_t frame) {
  Timeline *timeline = dev->session->timeline;
  if (MIN(MAX(frame, 1), timeline_last_frame(timeline)) == dev_frame(dev)) return;
  timeline_seek(timeline, frame);
  dev_look_at_new_frame(dev);
}

static void greet_new_game(Dev *dev) {
  dev->has_new_game = dev->has_trails = false;
  dev_begin_run(dev);
  dev->suspect_until = 0;
  dev->rows_are_stale = true;
  dev_end_replay(dev);
  if (!dev_history(dev)) return;
  reload_take_baseline(dev_console(dev)->machine);
  history_amend(dev_history(dev));
}

static void run_command(Dev *dev, DevCommand command) {
  Timeline *timeline = dev->session->timeline;
  if (command == DEV_RESTART) session_request(dev->session, REQUEST_RESTART, NULL);
  if (command == DEV_CANCEL) dev_cancel_replay(dev);
  if (!dev_history(dev) || dev->whole.is_set) return;
  if (command == DEV_REPLAY) dev_begin_replay(dev);
  if (command == DEV_PLAY && dev_is_stopped(dev)) travel(dev, dev_frame(dev) - 1);
  if (command == DEV_PLAY || command == DEV_PAUSE || command == DEV_SEEK || command == DEV_TRAILS) {
    timeline_choose(timeline, command == DEV_PLAY ? MODE_PLAYING : MODE_PAUSED);
    dev->rows_are_stale = true;
  }
  if (command == DEV_TRAILS) {
    bool had_trails = dev->has_trails;
    dev_look(dev);
    dev->has_trails = !had_trails && !dev_is_stopped(dev);
    if (dev->has_trails) trails_draw(dev);
  }
  if (command != DEV_SEEK) return;

  uint32_t last = timeline_last_frame(timeline);
  if (dev->seek_frame > last && dev_frame(dev) == last)
    timeline_choose(timeline, MODE_STEPPING);
  else
    travel(dev, dev->seek_frame);
}

static bool rests(const Dev *dev, int period) {
  return dev->desk.view.is_resting && dev->ticks % (uint64_t)period != 0;
}

static void look_for_saves(Dev *dev) {
  Watch *watch = &dev->options.watch;
  if (!watch->files || rests(dev, RESTING_WATCH_TICKS)) return;
  Cart *saved = NULL;
  Error error;
  if (watch_poll(watch, dev->newest, &saved, &error)) dev_take_save(dev, saved, &error);
  if (watch->wait > 0) dev->last_busy_tick = dev->ticks;
}

static bool tick(Session *session, const Sample *sample, void *context) {
  Dev *dev = context;
  (void)sample;
  dev->session = session;
  if (dev->has_new_game) greet_new_game(dev);
  dev->ticks++;
  look_for_saves(dev);
  dev_settle_assets(dev);
  dial_tick(dev);
  run_command(dev, dev->command);
  dev->command = DEV_NONE;
  prompt_tick(dev);
  question_tick(dev);
  dev_try_replay(dev);
  if (!dev->whole.is_set) return false;
  dev_continue_replay(dev);
  return true;
}

static bool allow_frame(void *context) {
  Dev *dev = context;
  if (!dev_catch_up(dev)) return false;
  dev->has_trails = dev->picture_is_stale = false;
  dev->timed_frame = dev_frame(dev) + 1;
  dev->tick_began = clock_seconds();
  return true;
}

static bool is_busy(const Dev *dev) {
  Mode mode = timeline_mode(dev->session->timeline);
  return (mode != MODE_PAUSED && mode != MODE_FAILED) || dev->whole.is_set ||
         arrlen(dev->desk.events) > 0 || dev->desk.is_stale || dev->audition.place.playing ||
         dev->desk.view.version != dev->shown_version ||
         (dev->question.kind != QUESTION_NONE && !dev->question.is_answered);
}

bool dev_is_saved(const Dev *dev) {
  return arrlen(dev->desk.events) == 0 && !dev->desk.is_owing && dial_is_saved(&dev->dial);
}

void dev_hear_out(Dev *dev) {
  // A frame acts on one key or click, and the editors read one ahead.
  for (ptrdiff_t frames = 2 * (arrlen(dev->desk.events) + 1); frames > 0; frames--)
    if (dev_is_saved(dev) || !console_step(dev->overlay, (Input){0}, STEP_PLAIN)) return;
}

static bool draw(Session *session, void *context) {
  Dev *dev = context;
  // The game's menu leaves as the window does, once the edits are safe.
  if (session->request == REQUEST_QUIT) {
    session->request = REQUEST_NONE;
    desk_hear(&dev->desk, &(ToolEvent){TOOL_CLOSE}, false);
  }

  uint32_t frame = timeline_frame(session->timeline);
  if (dev->timed_frame == frame && frame > 0) {
    dev->frame_seconds = clock_seconds() - dev->tick_began;
    dev->rows_are_stale |= dev_is_paused(dev) || frame % ROW_FRAMES == 1 || dev_is_stopped(dev);
    plots_note_present(dev);
  }
  dev->timed_frame = 0;

  if (timeline_mode(session->timeline) == MODE_REWINDING) dev_look_at_new_frame(dev);
  if (dev->picture_is_stale && timeline_history(session->timeline)) dev_look(dev);
  if (dev->rows_are_stale) preview(dev, NULL, true);

  if (plots_fill(dev) || is_busy(dev)) dev->last_busy_tick = dev->ticks;
  dev->shown_version = dev->desk.view.version;
  dev->desk.view.is_resting = dev->ticks - dev->last_busy_tick > TICKS_TO_REST;
  return rests(dev, RESTING_DRAW_TICKS) || console_step(dev->overlay, (Input){0}, STEP_PLAIN);
}

static const int16_t *sound(void *context) {
  Audition *audition = &((Dev *)context)->audition;
  if (!audition->is_on) return NULL;
  audition_advance(audition);
  return audition->samples;
}

static bool hear(void *context, const ToolEvent *event) {
  Dev *dev = context;
  bool is_rebinding = dev->session && dev->session->controls.catching != ACTION_NONE;
  return (is_rebinding && event->kind == TOOL_KEY) ||
         desk_hear(&dev->desk, event, dev->code->has_keyboard);
}

Dev *dev_create(const DevOptions *options, SessionOptions *session) {
  Dev *dev = or_abort(calloc(1, sizeof *dev));
  dev->options = *options;
  dev->newest = dev->code = options->cart;
  dev_take_art_changes(dev);
  dev->replay = timeline_create();
  desk_init(&dev->desk);
  ConsoleOptions overlay = {.api = options->api, .host_api = options->overlay_api, .context = dev};
  dev->overlay = console_create(options->overlay, &overlay);
  console_start(dev->overlay, STEP_PLAIN); // a failure ends the session on its first tick
  session->cart = options->cart;
  session->without_saves = true;
  session->tool = (SessionTool){.context = dev,
                                .tick = tick,
                                .allow_frame = allow_frame,
                                .draw = draw,
                                .sound = sound,
                                .prepare = prepare,
                                .view = &dev->desk.view,
                                .hear = hear};
  return dev;
}

bool dev_destroy(Dev *dev, Error *error) {
  bool overlay_ran = dev->overlay->fault.kind == ERROR_NONE;
  if (!overlay_ran) *error = dev->overlay->fault;
  dev_end_replay(dev);
  dev_forget_rerun(&dev->recent);
  timeline_destroy(dev->replay);
  console_destroy(dev->overlay);
  desk_free(&dev->desk);
  for (ptrdiff_t i = 0; i < arrlen(dev->versions); i++) cart_free(dev->versions[i].cart);
  arrfree(dev->versions);
  arrfree(dev->edit_frames);
  arrfree(dev->dial.unwritten);
  question_drop(dev);
  plots_free(dev);
  arrfree(dev->rows);
  arrfree(dev->open_rows);
  free(dev);
  return overlay_ran;
}
