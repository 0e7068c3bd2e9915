#include "runtime/dev/dev.h"

#include "runtime/base/list.h"
#include "runtime/dev/trails.h"
#include "runtime/os/clock.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { ROW_FRAMES = 6, REWIND_DOUBLING_TICKS = 2 * FRAME_RATE, REWIND_DOUBLINGS = 5 };

void dev_announce(Dev *dev, const char *format, ...) {
  Error line = {0};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line.message, sizeof line.message, format, arguments);
  va_end(arguments);
  error_report(&line, dev->session->options.messages);
  snprintf(dev->news, sizeof dev->news, "%.*s", DEV_LINE_SIZE - 1, line.message);
  dev->news_count++;
}

static void keep_line(void *context, const char *text, size_t size) {
  Dev *dev = context;
  if (dev->is_quiet) return;
  LogLine *line = &dev->log[dev->log_count++ % DEV_LOG_LINES];
  line->frame = dev->has_new_game ? 0 : dev->session->game.console->machine->frame;
  snprintf(line->text, sizeof line->text, "%.*s", (int)MIN(size, sizeof line->text), text);
  if (dev->options.log) dev->options.log(NULL, text, size);
}

void dev_prepare(Console *console, void *context) {
  console->host.log = console->options.log = keep_line;
  console->host.context = console->options.context = context;
  reload_prepare(console->machine);
  ((Dev *)context)->has_new_game = true;
}

uint32_t dev_last_frame(const Dev *dev) {
  const History *history = dev->session->game.history;
  return history ? history_replay(history)->run.last_frame : 0;
}

static void read_rows(Dev *dev) {
  arrfree(dev->rows);
  dev->rows = console_state_rows(dev->session->game.console, dev->open_rows);
  dev->rows_are_stale = false;
}

// Draws the present frame and reads its state as the latest code would have them.
static void preview(Dev *dev, uint8_t *picture) {
  Console *console = dev->session->game.console;
  const Cart *own = console->host.cart;
  bool is_old = own != dev->code && !dev_is_stopped(dev);
  Snapshot *before = is_old ? console_snapshot(console, NULL) : NULL;
  Error ignored; // the frame is then shown as it was
  if (is_old) console_reload(console, dev->code, &(int){0}, &ignored);
  if (picture) console_redraw(console, REDRAW_SCREEN, picture);
  read_rows(dev);
  if (!is_old) return;
  console_restore(console, before);
  console->host.cart = own;
  snapshot_free(before);
}

void dev_look(Dev *dev) {
  Game *game = &dev->session->game;
  uint32_t frame = game_frame(game);
  bool predates_edit = game->console->host.cart != dev->code ||
                       (arrlen(dev->edit_frames) > 0 && frame <= arrlast(dev->edit_frames));
  memcpy(game->picture, console_pixels(game->console), sizeof game->picture);
  preview(dev, predates_edit ? game->picture : NULL);
  dev->has_trails = false;
}

static void travel(Dev *dev, uint32_t frame) {
  Game *game = &dev->session->game;
  frame = MIN(MAX(frame, 1), dev_last_frame(dev));
  if (frame == game_frame(game)) return;
  dev_forget_rerun(&dev->recent);
  history_seek(game->history, frame);
  dev_look(dev);
}

static void greet_new_game(Dev *dev) {
  Game *game = &dev->session->game;
  dev->has_new_game = dev->paused = dev->has_trails = false;
  dev->code = game->cart;
  dev->probation_end = 0;
  if (cart_digest(dev->code) == cart_digest(dev->newest)) dev->trouble.kind = ERROR_NONE;
  dev->rows_are_stale = true;
  dev_end_replay(dev);
  dev_forget_rerun(&dev->recent);
  arrfree(dev->edit_frames);
  if (!game->history) return;
  reload_take_baseline(game->console->machine);
  history_amend(game->history);
}

// Returns whether a paused game is to run one frame.
static bool grant(Dev *dev, Wish wish) {
  Game *game = &dev->session->game;
  if (wish == WISH_RESTART) dev->session->request = REQUEST_RESTART;
  if (wish == WISH_CANCEL) dev_cancel_replay(dev);
  if (!game->history || dev->whole.is_set) return false;
  if (wish == WISH_REPLAY) dev_begin_replay(dev);
  if (wish == WISH_PLAY && dev_is_stopped(dev)) travel(dev, game_frame(game) - 1);
  if (wish == WISH_PLAY || wish == WISH_PAUSE || wish == WISH_SEEK || wish == WISH_TRAILS) {
    dev->paused = wish != WISH_PLAY;
    dev->session->paused = false;
    dev->rows_are_stale = true;
  }
  if (wish == WISH_TRAILS) {
    bool had_trails = dev->has_trails;
    history_seek(game->history, game_frame(game));
    dev_look(dev);
    dev->has_trails = !had_trails && !dev_is_stopped(dev);
    if (dev->has_trails) trails_draw(game);
  }
  if (wish != WISH_SEEK) return false;
  if (dev->wished_frame > dev_last_frame(dev) && game_frame(game) == dev_last_frame(dev))
    return true;
  travel(dev, dev->wished_frame);
  return false;
}

// The session's own rewinding would show old pictures.
static bool follow_rewind_key(Dev *dev, const Sample *sample) {
  if (!actions_include(sample->held, ACTION_REWIND)) dev->rewind_ticks = -1;
  if (++dev->rewind_ticks == 0) return false;
  uint32_t frame = game_frame(&dev->session->game);
  uint32_t speed = 1U << MIN(dev->rewind_ticks / REWIND_DOUBLING_TICKS, REWIND_DOUBLINGS);
  dev->session->paused = false;
  travel(dev, frame - MIN(frame, speed));
  return true;
}

static bool tick(Session *session, const Sample *sample, void *context) {
  Dev *dev = context;
  dev->session = session;
  session->game.fault.kind = ERROR_NONE; // the overlay shows the console's, in place of the shell
  if (dev->has_new_game) greet_new_game(dev);
  Cart *saved = NULL;
  Error error;
  if (dev->options.watch.path && watch_poll(&dev->options.watch, dev->newest, &saved, &error))
    dev_take_save(dev, saved, &error);
  bool steps = grant(dev, dev->wish);
  dev->wish = WISH_NONE;
  dev_try_replay(dev);
  if (dev->whole.is_set) {
    dev_continue_replay(dev);
    return true;
  }
  if (!session->game.history || follow_rewind_key(dev, sample)) return true;
  history_seek(session->game.history, game_frame(&session->game)); // a GIF leaves it elsewhere
  if (dev_is_stopped(dev) || (dev->paused && !steps) || session->paused) return true;
  if (!dev_catch_up(dev)) return true;
  dev->has_trails = false;
  dev->timed_frame = game_frame(&session->game) + 1;
  dev->tick_began = clock_seconds();
  return false;
}

static void draw(Session *session, void *context) {
  Dev *dev = context;
  uint32_t frame = game_frame(&session->game);
  if (dev->timed_frame == frame && frame > 0) {
    dev->frame_seconds = clock_seconds() - dev->tick_began;
    dev->rows_are_stale |= dev->paused || frame % ROW_FRAMES == 1 || dev_is_stopped(dev);
  }
  dev->timed_frame = 0;
  session->game.fault.kind = ERROR_NONE;
  if (dev->rows_are_stale) preview(dev, NULL);
  session->over |= !console_step(dev->overlay, (Input){0}, STEP_PLAIN);
  dev->key_count = dev->pointer.wheel = 0;
  dev->pointer.was_pressed = false;
}

static void take_key(void *context, const char *label, bool down) {
  Dev *dev = context;
  bool is_rebinding = dev->session && dev->session->controls.catching != ACTION_NONE;
  if (down && !is_rebinding && dev->key_count < DEV_KEY_LIMIT)
    snprintf(dev->keys[dev->key_count++], KEY_NAME_SIZE, "%s", label);
}

static void take_pointer(void *context, int x, int y, bool left_down, int wheel) {
  Dev *dev = context;
  dev->pointer.was_pressed |= left_down && !dev->pointer.is_down;
  dev->pointer.is_down = left_down;
  dev->pointer.x = x;
  dev->pointer.y = y;
  dev->pointer.wheel += wheel;
}

Dev *dev_create(const DevOptions *options, SessionOptions *session) {
  Dev *dev = or_abort(calloc(1, sizeof *dev));
  dev->options = *options;
  dev->newest = dev->code = options->cart;
  dev->view = (ToolView){DEV_WIDTH,       DEV_HEIGHT,      dev->rgba,
                         DEV_GAME_MARGIN, DEV_GAME_MARGIN, DEV_GAME_SCALE};
  ConsoleOptions overlay = {.api = options->api, .host_api = options->overlay_api, .context = dev};
  dev->overlay = console_create(options->overlay, &overlay);
  console_start(dev->overlay, STEP_PLAIN); // a failure ends the session on its first tick
  session->cart = options->cart;
  session->without_saves = true;
  session->tool = (SessionTool){.context = dev,
                                .tick = tick,
                                .draw = draw,
                                .prepare = dev_prepare,
                                .view = &dev->view,
                                .key = take_key,
                                .pointer = take_pointer};
  return dev;
}

bool dev_destroy(Dev *dev, Error *error) {
  bool overlay_ran = dev->overlay->fault.kind == ERROR_NONE;
  if (!overlay_ran) *error = dev->overlay->fault;
  dev_end_replay(dev);
  dev_forget_rerun(&dev->recent);
  console_destroy(dev->overlay);
  for (ptrdiff_t i = 0; i < arrlen(dev->versions); i++) cart_free(dev->versions[i]);
  arrfree(dev->versions);
  arrfree(dev->edit_frames);
  arrfree(dev->rows);
  arrfree(dev->open_rows);
  free(dev);
  return overlay_ran;
}
