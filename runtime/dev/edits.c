// What becomes of a save: a reload, the last seconds again, or a replay of the whole run.
#include "runtime/dev/dev.h"

#include "runtime/base/list.h"
#include "runtime/dev/trails.h"
#include "runtime/os/clock.h"
#include <inttypes.h>

// The rest of a tick is the window's.
static const double REPLAY_SECONDS = 0.012;

void dev_forget_rerun(Rerun *rerun) {
  recording_free(&rerun->input);
  rerun->is_set = false;
}

static void forget_future(Dev *dev) {
  uint32_t frame = dev_frame(dev);
  while (arrlen(dev->edit_frames) > 0 && arrlast(dev->edit_frames) > frame) {
    (void)arrpop(dev->edit_frames);
    dev->is_gesturing = false;
  }
  if (dev->tried_frame > frame) dev->tried_frame = 0;
  plots_forget_from(dev, frame + 1);
}

void dev_note_edit(Dev *dev) {
  History *history = dev_history(dev);
  uint32_t frame = history_frame(history);
  forget_future(dev);
  if (dev->is_gesturing) {
    history_amend_again(history);
    (void)arrpop(dev->edit_frames);
  } else {
    history_amend(history);
  }

  if (arrlen(dev->edit_frames) == 0 || arrlast(dev->edit_frames) < frame)
    arrput(dev->edit_frames, frame);
  while (dev->edit_frames[0] < history_first_frame(history)) arrdel(dev->edit_frames, 0);
  plots_note_present(dev);
  question_drop(dev);
}

static Rerun rerun_up_to(const Timeline *timeline, uint32_t frames_ahead) {
  Rerun rerun = {recording_copy(&history_replay(timeline_history(timeline))->run),
                 timeline_frame(timeline), true};
  recording_truncate(&rerun.input, MIN(rerun.input.last_frame, rerun.present + frames_ahead));
  return rerun;
}

static bool rerun_frame(Timeline *timeline, const Rerun *rerun) {
  Input input = recording_input_at(&rerun->input, timeline_frame(timeline) + 1);
  return history_step(timeline_history(timeline), input, STEP_QUIET);
}

static void refuse(Dev *dev, const Error *error) {
  dev->trouble = *error;
  error_report(error, dev->session->options.messages);
}

// Makes it the cart that a replay or a restart uses.
static void choose(Dev *dev, const Cart *cart) {
  session_replace_cart(dev->session, cart);
  dev->trouble.kind = ERROR_NONE;
}

// Reloads at that frame, which becomes the last. Otherwise nothing changes.
static ReloadResult reload_at(Dev *dev, uint32_t frame, const Cart *cart, Kept *kept,
                              Error *error) {
  uint32_t present = dev_frame(dev);
  history_seek(dev_history(dev), frame);
  ReloadResult result = dev_bring_in(dev, cart, kept, error);
  if (result != RELOAD_DONE) {
    history_seek(dev_history(dev), present);
    return result;
  }
  dev->code = cart;
  dev_note_edit(dev);
  return result;
}

void dev_show_result(Dev *dev) {
  dev_look(dev);
  dev->has_trails = dev_is_paused(dev) && !dev_is_stopped(dev);
  if (dev->has_trails) trails_draw(dev);
}

// The input is kept, so that each further save gets the same, even if this one fails halfway.
static void rerun_recent(Dev *dev) {
  Timeline *timeline = dev->session->timeline;
  bool running = true;
  while (running && dev_frame(dev) < dev->recent.input.last_frame) {
    running = rerun_frame(timeline, &dev->recent);
    plots_note_present(dev);
  }
  if (!running && !dev->dial.is_turning)
    error_report(timeline_fault(timeline), dev->session->options.messages);
  if (running) history_seek(dev_history(dev), dev->recent.present);
}

static void replay_because(Dev *dev, const Error *reason) {
  dev_announce(dev, "replaying: %s", reason->message);
  dev_begin_replay(dev);
}

// A paused game takes the edit two seconds back, and runs on from there.
static ReloadResult reload_newest(Dev *dev, Kept *kept, Error *error) {
  uint32_t frame = dev_frame(dev) - dev_is_stopped(dev);
  if (dev_is_paused(dev)) {
    if (!dev->recent.is_set) dev->recent = rerun_up_to(dev->session->timeline, TRAIL_FRAMES);
    uint32_t earlier = dev->recent.present - MIN(dev->recent.present, TRAIL_FRAMES);
    frame = MIN(frame, dev->tried_frame <= frame ? MAX(earlier, dev->tried_frame) : earlier);
  }
  ReloadResult result = reload_at(dev, frame, dev->newest, kept, error);
  if (result != RELOAD_DONE) return result;

  choose(dev, dev->newest);
  dev->suspect_until = (dev_is_paused(dev) ? dev->recent.input.last_frame : frame) + FRAME_RATE;
  if (dev_is_paused(dev)) rerun_recent(dev);
  if (!dev->dial.is_turning) dev_show_result(dev);
  return result;
}

static void announce_reload(Dev *dev, const Kept *kept) {
  if (kept->count == 0)
    dev_announce(dev, "reloaded");
  else if (kept->count <= KEPT_NAMES)
    dev_announce(dev, "reloaded, but kept what the game had changed: %s", kept->names);
  else
    dev_announce(dev, "reloaded, but kept what the game had changed: %s and %d more", kept->names,
                 kept->count - KEPT_NAMES);
}

Kept dev_try_newest(Dev *dev) {
  Kept kept = {0};
  if (!dev_history(dev) || dev->whole.is_set) return kept;
  Error error;
  ReloadResult result = reload_newest(dev, &kept, &error);
  dev->is_gesturing |= result == RELOAD_DONE;
  if (result == RELOAD_BROKEN) dev->trouble = error;
  return kept;
}

void dev_apply_newest(Dev *dev) {
  bool was_replaying = dev->whole.is_set && !dev->replay_is_trial;
  dev_end_replay(dev);
  dev->is_gesturing = false;

  Kept kept;
  Error error;
  if (!dev_history(dev)) {
    choose(dev, dev->newest);
    session_request(dev->session, REQUEST_RESTART, NULL);
    dev_announce(dev, "restarting");
  } else if (dev_has_same_code(dev, dev->newest, dev->code)) {
    choose(dev, dev->code);
    dev_announce(dev, "nothing has changed");
  } else {
    ReloadResult result = reload_newest(dev, &kept, &error);
    if (result == RELOAD_DONE) announce_reload(dev, &kept);
    if (result == RELOAD_BROKEN) refuse(dev, &error);
    if (result == RELOAD_NEEDS_REPLAY) {
      choose(dev, dev->newest);
      replay_because(dev, &error);
    }
  }
  if (was_replaying && !dev->whole.is_set && dev->trouble.kind == ERROR_NONE) dev_begin_replay(dev);
}

void dev_take_save(Dev *dev, Cart *cart, const Error *error) {
  if (!cart) {
    refuse(dev, error);
    return;
  }

  dev_add_version(dev, cart, cart_is_same(cart, dev->code) ? dev->code : NULL);
  const char *known = dev->newest->warning ? dev->newest->warning : "";
  bool warns = cart->warning && strcmp(cart->warning, known) != 0;
  dev->newest = cart;
  dev_apply_newest(dev);
  if (warns) dev_announce(dev, "%s", cart->warning);
  // After a stroke, the editors' own turn is yet to come.
  if (!dev->settle_tick) dev_announce_old_copies(dev, dev_take_art_changes(dev));
  dev_drop_old_versions(dev);
}

bool dev_catch_up(Dev *dev) {
  dev_forget_rerun(&dev->recent);
  forget_future(dev);
  if (dev_console(dev)->host.cart == dev->code) return true;
  Error error;
  bool is_stroke = dev_has_same_code(dev, dev_console(dev)->host.cart, dev->code);
  dev->is_gesturing &= is_stroke;
  if (reload_at(dev, dev_frame(dev), dev->code, &(Kept){0}, &error) == RELOAD_DONE) {
    dev->is_gesturing = is_stroke;
    return true;
  }
  replay_because(dev, &error);
  return false;
}

void dev_begin_run(Dev *dev) {
  const Cart *started = timeline_options(dev->session->timeline)->cart;
  dev->code = dev_has_same_code(dev, started, dev->session->cart) ? dev->session->cart : started;
  if (dev_has_same_code(dev, dev->code, dev->newest)) dev->trouble.kind = ERROR_NONE;

  dev_forget_rerun(&dev->recent);
  arrfree(dev->edit_frames);
  dev->is_gesturing = false;
  dev->tried_frame = 0;
  if (dev->dial.result == DIAL_COPIED) dev->dial.result = DIAL_SHOWS;
  plots_forget_from(dev, 0);
  question_drop(dev);
}

void dev_end_replay(Dev *dev) {
  timeline_stop(dev->replay);
  dev_forget_rerun(&dev->whole);
  dev->replay_is_trial = false;
}

// The old game is still there. If it is in the past and cannot take the latest code, playing on
// would only ask for the same replay again.
static void abandon_replay(Dev *dev) {
  if (dev_console(dev)->host.cart != dev->code)
    timeline_choose(dev->session->timeline, MODE_PAUSED);
  dev_end_replay(dev);
}

void dev_cancel_replay(Dev *dev) {
  if (!dev->whole.is_set) return;
  abandon_replay(dev);
  dev_announce(dev, "replay cancelled");
  if (dev->session->cart != dev->code)
    fail(&dev->trouble, ERROR_CART, "The last edit needs a replay or a restart to take effect.");
}

void dev_begin_replay(Dev *dev) {
  const Timeline *timeline = dev->session->timeline;
  dev_end_replay(dev);
  dev->suspect_until = 0;
  if (dev->recent.is_set)
    dev->whole = (Rerun){recording_copy(&dev->recent.input), dev->recent.present, true};
  else
    dev->whole = rerun_up_to(timeline, dev_is_paused(dev) ? TRAIL_FRAMES : 0);
  RunOptions run = *timeline_options(timeline);
  run.cart = dev->session->cart;
  dev->is_quiet = true;
  bool started = timeline_start(dev->replay, &run);
  dev->is_quiet = dev->has_new_game = false;
  if (!started) return;
  reload_take_baseline(timeline_console(dev->replay)->machine);
  history_amend(timeline_history(dev->replay));
}

// Objects made before an edit lack the fields that the new code gives them.
void dev_try_replay(Dev *dev) {
  if (dev->dial.is_turning) return;
  if (!dev_is_stopped(dev) || dev_frame(dev) >= dev->suspect_until) return;
  dev_begin_replay(dev);
  dev->replay_is_trial = true;
}

static void adopt_replay(Dev *dev) {
  bool was_trial = dev->replay_is_trial;
  history_seek(timeline_history(dev->replay), dev->whole.present);
  timeline_swap(dev->session->timeline, dev->replay);
  dev_end_replay(dev);
  dev_begin_run(dev);
  dev_show_result(dev);
  if (dev->log_count > 0) dev_show_line(dev, span_of("(the above is from before the replay)"));
  dev_announce(dev, "replayed %" PRIu32 " frames%s", dev_frame(dev),
               was_trial ? ", since the edit failed on the state that the old code left" : "");
}

void dev_continue_replay(Dev *dev) {
  Timeline *replay = dev->replay;
  double deadline = clock_seconds() + REPLAY_SECONDS;
  bool running = timeline_history(replay);
  while (running && timeline_frame(replay) < dev->whole.input.last_frame) {
    if (clock_seconds() > deadline) return;
    running = rerun_frame(replay, &dev->whole);
  }
  if (running) {
    adopt_replay(dev);
    return;
  }
  if (!dev->replay_is_trial) {
    refuse(dev, timeline_fault(replay));
    dev_announce(dev, "the replay stopped at frame %" PRIu32, timeline_frame(replay));
  }
  abandon_replay(dev);
}
