#include "runtime/player/session.h"

#include "runtime/base/digest.h"
#include "runtime/player/viewport.h"
#include <stdlib.h>
#include <string.h>

enum {
  NOTICE_TICKS = 2 * FRAME_RATE,
  NOTICE_TICKS_PER_LETTER = 3,
  IDLE_TICKS = 3 * 60 * FRAME_RATE,
  SHORT_RUN = 5 * FRAME_RATE,
  // A cart that needs more than this cannot catch up, and would only be shown less often.
  CATCH_UP_WORK = 1000000000 / FRAME_RATE,
};

void session_notify(Session *session, const char *format, ...) {
  char text[256];
  FORMAT_INTO(text, sizeof text);
  free(session->notice);
  session->notice = text_clone(text);
  session->notice_ticks = NOTICE_TICKS + NOTICE_TICKS_PER_LETTER * (int)strlen(text);
}

// False if it is the one that was reported last.
static bool report(Session *session, const Error *error) {
  uint64_t digest = digest_add(0, error->message, strlen(error->message));
  if (digest == session->last_reported) return false;
  session->last_reported = digest;
  error_report(error, session->options.messages);
  return true;
}

void session_warn(Session *session, const Error *trouble) {
  if (report(session, trouble)) session_notify(session, "%s", trouble->message);
}

static bool is_first_cart(const Session *session) {
  return session->cart && session->cart == session->options.cart;
}

static void end_if_finished(Session *session) {
  const SessionOptions *options = &session->options;
  const Timeline *timeline = session->timeline;
  if (is_first_cart(session) && options->has_last_frame)
    session->over |= timeline_fault(timeline) || timeline_frame(timeline) >= options->last_frame;
}

static void note_fault(Session *session) {
  report(session, timeline_fault(session->timeline));
  if (is_first_cart(session) && session->options.result) session->options.result->failed = true;
}

static bool is_menu(Screen screen) {
  return screen != SCREEN_PLAYING && screen != SCREEN_REWINDING;
}

static void tell_controls(Session *session) {
  const Cart *cart = session->cart;
  Screen screen = session_screen(session);
  session->controls.context = (ControlsContext){
      .has_keyboard = cart && cart->has_keyboard,
      .forbids_rewind = cart && cart->forbids_rewind && !session->options.tool.view,
      .is_in_menu = is_menu(screen) && screen != SCREEN_ERROR};
}

static void start_game(Session *session) {
  const SessionOptions *options = &session->options;
  bool has_seed = is_first_cart(session) && options->has_seed;
  // Short enough to read out and type.
  uint64_t seed = has_seed ? options->seed : random_up_to(&session->seeds, 999999999);
  RunOptions run = {.cart = session->cart,
                    .console = {.api = options->api, .seed = seed, .log = options->log},
                    .script = is_first_cart(session) ? options->script : NULL,
                    .save = &session->save,
                    .controls = &session->controls,
                    .prepare = options->tool.prepare,
                    .context = options->tool.context,
                    .rewinds_console = options->tool.view};
  session->attempts++;
  tell_controls(session);
  if (!timeline_start(session->timeline, &run)) note_fault(session);
  end_if_finished(session);
}

// The run is put by, unless it is so short that this is a second slip after the first.
static void restart_game(Session *session) {
  bool is_short = timeline_frame(session->timeline) < SHORT_RUN;
  bool has_longer = timeline_frame(session->undone) > timeline_frame(session->timeline);
  if (!session->options.tool.view && !(is_short && has_longer)) {
    timeline_swap(session->timeline, session->undone);
    if (!is_short) session_notify(session, "restarted. The pause menu can undo that.");
  }
  session->has_undone = false;

  Error trouble;
  session_write(session);
  if (!save_slot_refresh_save(&session->save, &trouble) ||
      !save_slot_refresh_records(&session->save, &trouble))
    session_warn(session, &trouble);
  start_game(session);
}

static void undo_restart(Session *session) {
  timeline_swap(session->timeline, session->undone);
  timeline_choose(session->timeline, MODE_MENU);
  session->has_undone = !session->has_undone;
  session->notice_ticks = 0;
  session->attempts++;
}

static void bring_back_save(Session *session) {
  save_slot_bring_back(&session->save, session->requested_save);
  restart_game(session);
  if (!save_slot_is_unwritten(&session->save)) session_notify(session, "that save is back");
}

static void close_game(Session *session) {
  session_write(session);
  if (is_first_cart(session) && session->options.result && timeline_console(session->timeline))
    session->options.result->run = timeline_recording(session->timeline);

  timeline_stop(session->timeline);
  timeline_stop(session->undone);
  save_slot_free(&session->save);
  cart_free(session->opened_cart);
  free(session->opened_location);
  free(session->title);
  session->cart = session->opened_cart = NULL;
  session->location = session->opened_location = session->title = NULL;
}

static void open_game(Session *session, const Cart *cart, const char *location) {
  const SessionOptions *options = &session->options;
  session->cart = cart;
  session->location = location;
  session->title = cart_title(cart, location);
  Error trouble;
  CartLoader *load = options->catalog ? options->catalog->load : NULL;
  if (!options->without_saves && !options->script &&
      !save_slot_open(&session->save, &options->storage, cart, location, load, &trouble))
    session_warn(session, &trouble);
  if (options->catalog && !(is_first_cart(session) && options->script))
    settings_add_recent(session_change_settings(session), location);
  if (session->save.access != SAVE_CONTESTED) start_game(session);
}

void session_open(Session *session, const char *location) {
  session->attempts++;
  Cart *cart = session->options.catalog->load(location, &session->refusal);
  if (!cart) {
    report(session, &session->refusal);
    return;
  }
  char *own_location = text_clone(location); // `location` may be the shelf's
  session->refusal.kind = ERROR_NONE;
  close_game(session);
  shelf_free(&session->shelf);
  session->opened_cart = cart;
  session->opened_location = own_location;
  if (cart->warning) session_notify(session, "%s", cart->warning);
  open_game(session, cart, own_location);
}

static void open_launcher(Session *session) {
  close_game(session);
  shelf_fill(&session->shelf, session->options.catalog, session->settings.recent);
}

Session *session_create(const SessionOptions *options, Error *error) {
  Session *session = or_abort(calloc(1, sizeof *session));
  session->options = *options;
  session->seeds.state = options->fresh_seed;
  session_storage_open(session);
  controls_init(&session->controls, &session->settings.keymap);
  session->timeline = timeline_create();
  session->undone = timeline_create();
  ConsoleOptions shell = {
      .api = options->api, .host_api = options->shell_api, .log = options->log, .context = session};
  session->shell = console_create(options->shell, &shell);
  if (!console_start(session->shell, STEP_PLAIN)) {
    session_destroy(session, error);
    return NULL;
  }
  if (options->cart)
    open_game(session, options->cart, options->location);
  else
    open_launcher(session);
  tell_controls(session);
  return session;
}

bool session_destroy(Session *session, Error *error) {
  bool shell_ran = session->shell->fault.kind == ERROR_NONE;
  if (!shell_ran) *error = session->shell->fault;
  close_game(session);
  timeline_destroy(session->timeline);
  timeline_destroy(session->undone);
  shelf_free(&session->shelf);
  console_destroy(session->shell);
  session_storage_close(session);
  controls_free(&session->controls);
  free(session->notice);
  free(session);
  return shell_ran;
}

Screen session_screen(const Session *session) {
  if (session->refusal.kind != ERROR_NONE) return SCREEN_REFUSAL;
  if (!session->cart) return SCREEN_LAUNCHER;
  if (session->save.access == SAVE_CONTESTED) return SCREEN_QUESTION;

  Mode mode = timeline_mode(session->timeline);
  if (mode == MODE_FAILED && !session->options.tool.view) return SCREEN_ERROR;
  if (mode == MODE_REWINDING) return SCREEN_REWINDING;
  return mode == MODE_MENU ? SCREEN_PAUSED : SCREEN_PLAYING;
}

void session_request(Session *session, Request request, const char *location) {
  session->request = request;
  session->requested_location = location;
}

void session_request_kept_save(Session *session, size_t index) {
  session->request = REQUEST_KEPT_SAVE;
  session->requested_save = index;
}

void session_hold_rewind(Session *session) {
  session->holds_rewind = true;
}

bool session_is_playing(const Session *session) {
  return !is_menu(session_screen(session)) && !timeline_is_paused(session->timeline) &&
         session->idle_ticks < IDLE_TICKS;
}

static void open_menu(Session *session) {
  Error trouble;
  timeline_choose(session->timeline, MODE_MENU);
  session->notice_ticks = 0; // it would cover the menu

  // The menu lists the kept saves, and other windows add to them.
  session_write(session);
  if (!save_slot_refresh_kept(&session->save, &trouble)) session_warn(session, &trouble);
}

void session_suspend(Session *session) {
  Timeline *timeline = session->timeline;
  controls_mute_held(&session->controls, true);
  timeline_rewind(timeline, false);

  if (session_screen(session) == SCREEN_PLAYING && timeline_mode(timeline) == MODE_PLAYING)
    open_menu(session);
  session_write(session);
  tell_controls(session);
}

void session_replace_cart(Session *session, const Cart *cart) {
  session->cart = session->options.cart = cart;
  session->last_reported = 0;
  free(session->title);
  session->title = cart_title(cart, session->location);
}

bool session_move_mouse(Session *session, int x, int y) {
  const ToolView *view = session->options.tool.view;
  Viewport game =
      view ? (Viewport){view->game_left, view->game_top, view->game_scale} : (Viewport){.scale = 1};
  bool inside = viewport_to_screen(game, &x, &y);
  controls_mouse_move(&session->controls, x, y);
  return inside || !view;
}

void session_pad_connect(Session *session, int id, Device device) {
  int player = controls_pad_connect(&session->controls, id, device);
  if (player) session_notify(session, "gamepad ready for player %d", player);
}

void session_pad_disconnect(Session *session, int id) {
  controls_pad_disconnect(&session->controls, id);
  session_notify(session, "gamepad unplugged");
}

bool session_can(const Session *session, Request request) {
  if (request == REQUEST_RESTART) return timeline_console(session->timeline);
  if (request == REQUEST_UNDO_RESTART) return timeline_history(session->undone);
  if (request == REQUEST_OPEN || request == REQUEST_LAUNCHER) return session->options.catalog;
  if (request == REQUEST_SHARE_SAVE || request == REQUEST_SKIP_SAVE)
    return session->save.access == SAVE_CONTESTED;
  return true;
}

static void make_cart(Session *session) {
  char *made = session->options.catalog->make(session->requested_location, &session->refusal);
  session->attempts++;
  session->options.result->made = made;
  if (made)
    session->over = true;
  else
    report(session, &session->refusal);
}

static void grant(Session *session, Request request) {
  if (request == REQUEST_OPEN) {
    session_open(session, session->requested_location);
  } else if (request == REQUEST_MAKE) {
    make_cart(session);
  } else if (request == REQUEST_RESUME) {
    if (session->refusal.kind == ERROR_NONE) timeline_choose(session->timeline, MODE_PLAYING);
    session->refusal.kind = ERROR_NONE;
  } else if (request == REQUEST_LAUNCHER) {
    open_launcher(session);
  } else if (request == REQUEST_QUIT) {
    session->over = true;
  } else if (request == REQUEST_RESTART) {
    restart_game(session);
  } else if (request == REQUEST_UNDO_RESTART) {
    undo_restart(session);
  } else if (request == REQUEST_KEPT_SAVE) {
    bring_back_save(session);
  } else {
    save_slot_decide(&session->save, request == REQUEST_SHARE_SAVE);
    start_game(session);
  }
}

static void capture(Session *session, Action action) {
  if (!session->options.capture || !timeline_history(session->timeline)) return;
  Error error;
  AUTO_FREE char *name =
      session->options.capture(session->timeline, session->location, action, &error);
  if (name) {
    session_notify(session, "saved %s", name);
    fprintf(session->options.messages, "saved %s\n", name);
  } else {
    session->last_reported = 0; // the player asked again, and gets an answer again
    session_warn(session, &error);
  }
}

static void bind_caught_key(Session *session) {
  Controls *controls = &session->controls;
  Keymap *keymap = &session_change_settings(session)->keymap;
  Action action = controls->catching, loser = keymap_find(keymap, controls->caught);

  if (!keymap_bind(keymap, action, controls->caught))
    session_notify(session, "that key has no name, so it cannot be used");
  else if (loser != ACTION_NONE && loser != action)
    session_notify(session, "%s was the key for '%s', which is now %s", controls->caught,
                   action_name(loser), keymap->keys[loser][0]);
  controls->has_caught = false;
  controls_catch(controls, ACTION_NONE);
}

static void follow_keys(Session *session, uint64_t pressed) {
  if (session->controls.has_caught) bind_caught_key(session);
  if (actions_include(pressed, ACTION_FULLSCREEN) && !session->options.without_fullscreen)
    session_change_settings(session)->fullscreen = !session->settings.fullscreen;
  for (Action action = ACTION_SCREENSHOT; action <= ACTION_INPUT_FILE; action++)
    if (actions_include(pressed, action)) capture(session, action);
}

// Returns whether a frame was played.
static bool tick_game(Session *session, const Sample *sample) {
  Timeline *timeline = session->timeline;
  const SessionTool *tool = &session->options.tool;
  if (!timeline_history(timeline) || session_screen(session) == SCREEN_REFUSAL) return false;

  bool may_rewind = !session->controls.context.forbids_rewind && !session->holds_rewind;
  timeline_rewind(timeline, may_rewind && actions_include(sample->held, ACTION_REWIND));
  Mode mode = timeline_mode(timeline);
  if (mode == MODE_PLAYING && actions_include(sample->pressed, ACTION_MENU)) {
    if (session->settings.hints) session_change_settings(session)->hints = false;
    open_menu(session);
    return false;
  }
  if (mode != MODE_PLAYING && mode != MODE_STEPPING) return false;
  if (tool->allow_frame && !tool->allow_frame(tool->context)) return false;

  const Error *drift = &history_replay(timeline_history(timeline))->drift;
  bool had_drifted = drift->kind != ERROR_NONE, was_scripted = timeline_is_scripted(timeline);
  if (!timeline_step(timeline, sample->game)) note_fault(session);
  if (was_scripted && !timeline_is_scripted(timeline))
    session_notify(session, "replay over: your turn");
  if (!had_drifted && drift->kind != ERROR_NONE) session_warn(session, drift);
  end_if_finished(session);
  return true;
}

static void count_idling(Session *session, const Sample *sample) {
  Input still = {.mouse_x = session->shell->machine->input.mouse_x,
                 .mouse_y = session->shell->machine->input.mouse_y};
  bool is_idle = !sample->held && input_equals(sample->game, still) &&
                 !timeline_is_scripted(session->timeline);
  session->idle_ticks = is_idle ? MIN(session->idle_ticks + 1, IDLE_TICKS) : 0;
}

// Returns the work that the game did.
static int64_t tick(Session *session) {
  const SessionTool *tool = &session->options.tool;
  Sample sample = controls_sample(&session->controls);
  Screen screen = session_screen(session);
  follow_keys(session, sample.pressed);
  count_idling(session, &sample);
  bool held_still = tool->tick && tool->tick(session, &sample, tool->context);
  bool played = !held_still && tick_game(session, &sample);
  int64_t work = played ? timeline_console(session->timeline)->frame_work : 0;

  if (session_screen(session) != screen) sample.menu.buttons = 0;
  session->holds_rewind = false;
  session->over |= !console_step(session->shell, sample.menu, STEP_SOUND);
  memcpy(session->picture, console_pixels(session->shell), sizeof session->picture);
  if (tool->draw) session->over |= !tool->draw(session, tool->context);
  double volume = (double)session->settings.volume / VOLUME_LIMIT;
  const int16_t *heard = tool->sound ? tool->sound(tool->context) : NULL;
  if (!heard && played) heard = timeline_console(session->timeline)->samples;
  sound_feed_add(&session->sound, heard, session->shell->samples, volume * volume);

  if (session->request != REQUEST_NONE) grant(session, session->request);
  session->request = REQUEST_NONE;
  Screen next = session_screen(session);
  if (next != screen) session->controls.catching = ACTION_NONE;
  if (next != screen && next != SCREEN_REWINDING && (is_menu(screen) || is_menu(next)))
    controls_mute_held(&session->controls, false);
  tell_controls(session);
  if (next == SCREEN_LAUNCHER)
    shelf_work(&session->shelf, session->options.catalog, session->options.api);
  if (session->notice_ticks > 0) session->notice_ticks--;
  session_storage_tick(session);
  return work;
}

bool session_advance(Session *session, double now) {
  int ticks = pacer_take(&session->pacer, now);
  int64_t work = 0;
  session_storage_confirm(session);
  for (int i = 0; i < ticks && work < CATCH_UP_WORK && !session->over; i++) work += tick(session);
  return ticks > 0;
}
