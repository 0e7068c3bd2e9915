// What becomes of a save: a reload, the last seconds again, or a replay of the whole run.
#include "runtime/dev/dev.h"

#include "runtime/base/list.h"
#include "runtime/dev/trails.h"
#include "runtime/os/clock.h"
#include <inttypes.h>
#include <stdlib.h>

// The rest of a tick is the window's.
static const double REPLAY_SECONDS = 0.012;

void dev_forget_rerun(Rerun *rerun) {
  recording_free(&rerun->input);
  rerun->is_set = false;
}

static void dev_forget_edits_after(Dev *dev, uint32_t frame) {
  while (arrlen(dev->edit_frames) > 0 && arrlast(dev->edit_frames) > frame)
    (void)arrpop(dev->edit_frames);
}

static Rerun rerun_up_to(const Game *game, uint32_t frames_ahead) {
  Rerun rerun = {recording_copy(&history_replay(game->history)->run), game_frame(game), true};
  recording_truncate(&rerun.input, MIN(rerun.input.last_frame, rerun.present + frames_ahead));
  return rerun;
}

static bool rerun_frame(Game *game, const Rerun *rerun) {
  Input input = recording_input_at(&rerun->input, game_frame(game) + 1);
  return history_step(game->history, input, STEP_QUIET);
}

static void refuse(Dev *dev, const Error *error) {
  dev->trouble = *error;
  error_report(error, dev->session->options.messages);
}

// Makes it the cart that a replay or a restart uses.
static void choose(Dev *dev, const Cart *cart) {
  Session *session = dev->session;
  session->game.cart = session->options.cart = cart;
  session->last_reported = 0;
  free(session->title);
  session->title = cart_title(cart, session->game.location);
  dev->trouble.kind = ERROR_NONE;
}

// Reloads at that frame, which becomes the last. Otherwise nothing changes.
static ReloadResult reload_at(Dev *dev, uint32_t frame, const Cart *cart, int *kept, Error *error) {
  Game *game = &dev->session->game;
  uint32_t present = game_frame(game);
  history_seek(game->history, frame);
  ReloadResult result = console_reload(game->console, cart, kept, error);
  if (result != RELOAD_DONE) {
    history_seek(game->history, present);
    return result;
  }
  history_amend(game->history);
  dev->code = cart;
  dev_forget_edits_after(dev, frame);
  arrput(dev->edit_frames, frame);
  return result;
}

static void show_result(Dev *dev) {
  dev_look(dev);
  dev->has_trails = dev->paused && !dev_is_stopped(dev);
  if (dev->has_trails) trails_draw(&dev->session->game);
}

// The input is kept, so that each further save gets the same, even if this one fails halfway.
static void rerun_recent(Dev *dev) {
  Game *game = &dev->session->game;
  bool running = true;
  while (running && game_frame(game) < dev->recent.input.last_frame)
    running = rerun_frame(game, &dev->recent);
  if (!running) error_report(&game->console->fault, dev->session->options.messages);
  if (running) history_seek(game->history, dev->recent.present);
}

static void replay_because(Dev *dev, const Error *reason) {
  dev_announce(dev, "replaying: %s", reason->message);
  dev_begin_replay(dev);
}

static void reload(Dev *dev, const Cart *cart) {
  Game *game = &dev->session->game;
  uint32_t frame = game_frame(game) - dev_is_stopped(dev);
  if (dev->paused) {
    if (!dev->recent.is_set) dev->recent = rerun_up_to(game, TRAIL_FRAMES);
    frame = MIN(frame, dev->recent.present - MIN(dev->recent.present, TRAIL_FRAMES));
  }
  Error error;
  int kept = 0;
  ReloadResult result = reload_at(dev, frame, cart, &kept, &error);
  if (result == RELOAD_BROKEN) {
    refuse(dev, &error);
    return;
  }
  choose(dev, cart);
  if (result == RELOAD_NEEDS_REPLAY) {
    replay_because(dev, &error);
    return;
  }
  dev->probation_end = (dev->paused ? dev->recent.input.last_frame : frame) + FRAME_RATE;
  if (dev->paused) rerun_recent(dev);
  show_result(dev);
  if (kept == 0)
    dev_announce(dev, "reloaded");
  else
    dev_announce(dev, "reloaded, but kept %d value%s that the game had changed", kept,
                 kept == 1 ? "" : "s");
}

void dev_take_save(Dev *dev, Cart *cart, const Error *error) {
  if (!cart) {
    refuse(dev, error);
    return;
  }
  bool was_replaying = dev->whole.is_set && !dev->replay_is_trial;
  dev_end_replay(dev);
  arrput(dev->versions, cart);
  dev->newest = cart;
  if (cart->warning) dev_announce(dev, "%s", cart->warning);
  if (!dev->session->game.history) {
    choose(dev, cart);
    dev->session->request = REQUEST_RESTART;
  } else if (cart_digest(cart) == cart_digest(dev->code)) {
    choose(dev, dev->code);
    dev_announce(dev, "nothing has changed");
  } else {
    reload(dev, cart);
  }
  if (was_replaying && !dev->whole.is_set && dev->trouble.kind == ERROR_NONE) dev_begin_replay(dev);
}

bool dev_catch_up(Dev *dev) {
  Game *game = &dev->session->game;
  history_seek(game->history, game_frame(game));
  dev_forget_rerun(&dev->recent);
  dev_forget_edits_after(dev, game_frame(game));
  if (game->console->host.cart == dev->code) return true;
  Error error;
  if (reload_at(dev, game_frame(game), dev->code, &(int){0}, &error) == RELOAD_DONE) return true;
  replay_because(dev, &error);
  return false;
}

void dev_end_replay(Dev *dev) {
  game_stop(&dev->replay);
  dev_forget_rerun(&dev->whole);
  dev->replay_is_trial = false;
}

// The old game is still there. If it is in the past and cannot take the latest code, playing on
// would only ask for the same replay again.
static void abandon_replay(Dev *dev) {
  dev->paused |= dev->session->game.console->host.cart != dev->code;
  dev_end_replay(dev);
}

void dev_cancel_replay(Dev *dev) {
  if (!dev->whole.is_set) return;
  abandon_replay(dev);
  dev_announce(dev, "replay cancelled");
  if (dev->session->game.cart != dev->code)
    fail(&dev->trouble, ERROR_CART, "The last edit needs a replay or a restart to take effect.");
}

void dev_begin_replay(Dev *dev) {
  const Game *game = &dev->session->game;
  dev_end_replay(dev);
  dev->probation_end = 0;
  if (dev->recent.is_set)
    dev->whole = (Rerun){recording_copy(&dev->recent.input), dev->recent.present, true};
  else
    dev->whole = rerun_up_to(game, dev->paused ? TRAIL_FRAMES : 0);
  dev->replay = (Game){.cart = game->cart, .location = game->location, .script = game->script};
  dev->replay.prepare = dev_prepare;
  dev->replay.prepare_context = dev;
  dev->is_quiet = true;
  bool started = game_start(&dev->replay, game->console->options);
  dev->is_quiet = dev->has_new_game = false;
  if (!started) return;
  reload_take_baseline(dev->replay.console->machine);
  history_amend(dev->replay.history);
}

// Objects made before an edit lack the fields that the new code gives them.
void dev_try_replay(Dev *dev) {
  if (!dev_is_stopped(dev) || game_frame(&dev->session->game) >= dev->probation_end) return;
  dev_begin_replay(dev);
  dev->replay_is_trial = true;
}

static void adopt_replay(Dev *dev) {
  Game *game = &dev->session->game, old = *game;
  bool was_trial = dev->replay_is_trial;
  history_seek(dev->replay.history, dev->whole.present);
  *game = dev->replay;
  dev->replay = old;
  dev_end_replay(dev);
  dev_forget_rerun(&dev->recent);
  arrfree(dev->edit_frames);
  dev->code = game->cart;
  if (cart_digest(dev->code) == cart_digest(dev->newest)) dev->trouble.kind = ERROR_NONE;
  show_result(dev);
  dev_announce(dev, "replayed %" PRIu32 " frames%s", game_frame(game),
               was_trial ? ", since the edit failed on the state that the old code left" : "");
}

void dev_continue_replay(Dev *dev) {
  Game *replay = &dev->replay;
  double deadline = clock_seconds() + REPLAY_SECONDS;
  bool running = replay->history;
  while (running && game_frame(replay) < dev->whole.input.last_frame) {
    if (clock_seconds() > deadline) return;
    running = rerun_frame(replay, &dev->whole);
  }
  if (running) {
    adopt_replay(dev);
    return;
  }
  if (!dev->replay_is_trial) {
    refuse(dev, &replay->console->fault);
    dev_announce(dev, "the replay stopped at frame %" PRIu32, game_frame(replay));
  }
  abandon_replay(dev);
}
