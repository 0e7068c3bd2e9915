#include "tools/web/web_session.h"

#include "api/api.h"
#include "api/system/system.h"
#include "tools/builtin_carts.h"
#include "tools/web/browser_storage.h"
#include "tools/web/json.h"
#include "tools/web/web_events.h"

static Session *session;

Session *web_begin(SessionOptions options, Error *error) {
  options.api = api_topics;
  options.shell_api = &api_system;
  options.storage = BROWSER_STORAGE;
  options.log = text_log_line;
  options.messages = stderr;
  options.shell = builtin_cart_load(builtin_cart_find("shell", true), error);

  session = options.shell ? session_create(&options, error) : NULL;
  if (session) web_set_fullscreen(false); // a browser grants it only after a gesture
  return session;
}

Session *web_session(void) {
  return session;
}

bool web_advance(double now) {
  if (!session_advance(session, now)) return false;
  if (session->over) error_report(&session->shell->fault, stderr);

  web_land_touch();
  return true;
}

bool web_is_over(void) {
  return session->over;
}

const uint32_t *web_picture(void) {
  static uint32_t rgba[SCREEN_PIXELS];
  static uint64_t shown_version;
  const ToolView *view = session->options.tool.view;
  if (!view) {
    session_rgba(session, rgba);
    return rgba;
  }

  bool is_new = view->version != shown_version;
  shown_version = view->version;
  return is_new ? view->rgba : NULL;
}

const char *web_copied(void) {
  static uint64_t copy_count;
  const ToolView *view = session->options.tool.view;
  if (!view || view->copy_count == copy_count) return NULL;

  copy_count = view->copy_count;
  return view->copied;
}

static int pad_button_for(Action action) {
  static const PadButton BUTTONS[PAD_BUTTON_COUNT] = {
      [BUTTON_UP] = PAD_UP,       [BUTTON_DOWN] = PAD_DOWN,  [BUTTON_LEFT] = PAD_LEFT,
      [BUTTON_RIGHT] = PAD_RIGHT, [BUTTON_A] = PAD_SOUTH,    [BUTTON_B] = PAD_EAST,
      [BUTTON_START] = PAD_START, [BUTTON_SELECT] = PAD_BACK};
  int button = (int)action >= BUTTON_P2 ? (int)action - BUTTON_P2 : (int)action;

  if (action == ACTION_REWIND) return PAD_LEFT_SHOULDER;
  return button >= 0 && button < PAD_BUTTON_COUNT ? (int)BUTTONS[button] : -1;
}

static void add_keys(Bytes *out, const Controls *controls) {
  text_add(out, "\"keys\":{");
  for (Action action = 0; action < ACTION_COUNT; action++) {
    bool is_taken = action == ACTION_REWIND && controls->context.has_keyboard;
    text_add_format(out, "%s\"%s\":", action ? "," : "", action_name(action));
    json_add_text(out, is_taken ? TYPING_REWIND_KEY : controls->keymap->keys[action][0]);
  }

  // Menus also take the default keys.
  text_add(out, "},\"usedKeys\":[");
  json_add_text(out, controls->context.has_keyboard ? TYPING_REWIND_KEY : "");
  for (int action = 0; action < ACTION_COUNT; action++)
    for (int i = 0; i < KEYS_PER_ACTION; i++) {
      const char *usual = action < PAD_BUTTON_COUNT ? DEFAULT_KEYMAP.keys[action][i] : "";
      text_add_char(out, ',');
      json_add_text(out, controls->keymap->keys[action][i]);
      text_add_char(out, ',');
      json_add_text(out, usual);
    }
  text_add(out, "]");
}

static void add_flag(Bytes *out, const char *name, bool flag) {
  text_add_format(out, "\"%s\":%s,", name, flag ? "true" : "false");
}

char *web_status(void) {
  const Controls *controls = &session->controls;
  const ToolView *view = session->options.tool.view;
  Screen screen = session_screen(session);
  Bytes out = text_begin();

  text_add_format(&out, "{\"frame\":%u,\"wantedPadButton\":%d,",
                  (unsigned)timeline_frame(session->timeline), pad_button_for(controls->catching));
  text_add_format(&out, "\"view\":{\"width\":%d,\"height\":%d,\"scale\":%d},",
                  view ? view->width : SCREEN_SIZE, view ? view->height : SCREEN_SIZE,
                  view ? view->scale : 1);

  add_flag(&out, "isInMenu", screen != SCREEN_PLAYING && screen != SCREEN_REWINDING);
  add_flag(&out, "isPlaying", session_is_playing(session));
  add_flag(&out, "isCatching", controls->catching != ACTION_NONE);
  add_flag(&out, "canRewind", !controls->context.forbids_rewind);
  add_flag(&out, "hasKeyboard", controls->context.has_keyboard);
  add_flag(&out, "hasTool", view);
  add_flag(&out, "wantsFullscreen", session->settings.fullscreen);
  add_keys(&out, controls);

  text_add(&out, "}");
  return out.data;
}

char *web_input(void) {
  if (!timeline_console(session->timeline)) return NULL;

  AUTO(Recording) run = timeline_recording(session->timeline);
  return recording_format(&run).data;
}

void web_notify(const char *text) {
  session_notify(session, "%s", text);
}

void web_set_fullscreen(bool on) {
  if (session->settings.fullscreen != on) session_change_settings(session)->fullscreen = on;
}

void web_suspend(void) {
  // An author who looks at another tab wants no pause menu, but does want edits written.
  if (session->options.tool.view)
    web_release_keys();
  else
    session_suspend(session);
}

void web_write(void) {
  session_write(session);
}

void web_write_again(void) {
  session_write_again(session);
}

size_t web_take_sound(size_t backlog) {
  return sound_feed_take(&session->sound, backlog, session->pacer.lateness);
}

const int16_t *web_samples(void) {
  return session->sound.output;
}

int web_sample_rate(void) {
  return AUDIO_RATE;
}
