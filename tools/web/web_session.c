#include "tools/web/web_session.h"

#include "api/api.h"
#include "api/system/system.h"
#include "tools/builtin_carts.h"
#include "tools/web/browser_storage.h"
#include "tools/web/json.h"

enum { TOUCH_PAD = 0, FIRST_ACTION_CODE = 1 << 16 }; // the page's keys have lower codes

// A finger comes down somewhere new. The press waits a tick, so that the cart sees the mouse get
// there first, and does not take the way from the last touch for a drag.
typedef struct Landing {
  bool left, right;
  bool has_lifted;
} Landing;

static Session *session;
static Landing landing;

void web_log(void *context, const char *line, size_t size) {
  (void)context;
  text_write_plain(stdout, line, size);
  putchar('\n');
}

Session *web_begin(SessionOptions options, Error *error) {
  options.api = api_topics;
  options.shell_api = &api_system;
  options.storage = BROWSER_STORAGE;
  options.log = web_log;
  options.messages = stderr;
  options.shell = builtin_cart_load(builtin_cart_find("shell", true), error);

  session = options.shell ? session_create(&options, error) : NULL;
  if (session) web_set_fullscreen(false); // a browser grants it only after a gesture
  return session;
}

static void hold_mouse(bool left, bool right) {
  controls_mouse_button(&session->controls, BUTTON_MOUSE_LEFT, left);
  controls_mouse_button(&session->controls, BUTTON_MOUSE_RIGHT, right);
}

bool web_advance(double now) {
  if (!session_advance(session, now)) return false;
  if (session->over) error_report(&session->shell->fault, stderr);

  if (landing.left || landing.right) hold_mouse(landing.left, landing.right);
  if (landing.has_lifted) hold_mouse(false, false);
  landing = (Landing){0};
  return true;
}

bool web_is_over(void) {
  return session->over;
}

const uint32_t *web_picture(void) {
  static uint32_t rgba[SCREEN_PIXELS];
  session_rgba(session, rgba);
  return rgba;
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

static void add_keys(Bytes *out, const Keymap *keymap) {
  text_add(out, "\"keys\":{");
  for (Action action = 0; action < ACTION_COUNT; action++) {
    text_add_format(out, "%s\"%s\":", action ? "," : "", action_name(action));
    json_add_text(out, keymap->keys[action][0]);
  }

  // Menus also take the default keys.
  text_add(out, "},\"usedKeys\":[\"\"");
  for (int action = 0; action < ACTION_COUNT; action++)
    for (int i = 0; i < KEYS_PER_ACTION; i++) {
      const char *usual = action < PAD_BUTTON_COUNT ? DEFAULT_KEYMAP.keys[action][i] : "";
      text_add_char(out, ',');
      json_add_text(out, keymap->keys[action][i]);
      text_add_char(out, ',');
      json_add_text(out, usual);
    }
  text_add(out, "]");
}

char *web_status(void) {
  Screen screen = session_screen(session);
  Action catching = session->controls.catching;
  Bytes out = text_begin();

  text_add_format(&out,
                  "{\"frame\":%u,\"isPlaying\":%s,\"wantsFullscreen\":%s,\"isCatching\":%s,"
                  "\"wantedPadButton\":%d,",
                  (unsigned)timeline_frame(session->timeline),
                  json_flag(screen == SCREEN_PLAYING || screen == SCREEN_REWINDING),
                  json_flag(session->settings.fullscreen), json_flag(catching != ACTION_NONE),
                  pad_button_for(catching));
  add_keys(&out, &session->settings.keymap);
  text_add(&out, "}");
  return out.data;
}

char *web_input(void) {
  if (!timeline_console(session->timeline)) return NULL;

  Recording run = timeline_recording(session->timeline);
  Bytes text = recording_format(&run);
  recording_free(&run);
  return text.data;
}

void web_notify(const char *text) {
  session_notify(session, "%s", text);
}

void web_set_fullscreen(bool on) {
  if (session->settings.fullscreen != on) session_change_settings(session)->fullscreen = on;
}

void web_suspend(void) {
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

void web_key_down(int code, const char *label, const char *place) {
  controls_key_down(&session->controls, code, label, place);
}

void web_key_up(int code) {
  controls_key_up(&session->controls, code);
}

void web_release_keys(void) {
  controls_release_keys(&session->controls);
}

void web_action(const char *name, bool down) {
  Action action = action_named(name);
  const char *key = session->settings.keymap.keys[action][0];

  controls_key_up(&session->controls, FIRST_ACTION_CODE + action);
  if (down && session->controls.catching == ACTION_NONE)
    controls_key_down(&session->controls, FIRST_ACTION_CODE + action, key, key);
}

static int pixel_at(double share) {
  return (int)CLAMP(share * SCREEN_SIZE, 0, SCREEN_SIZE - 1);
}

void web_mouse_move(double x, double y) {
  controls_mouse_move(&session->controls, pixel_at(x), pixel_at(y));
}

void web_mouse_buttons(bool left, bool right, bool is_touch) {
  if (is_touch && right && session_screen(session) != SCREEN_PLAYING) {
    left = true; // in a menu, any tap chooses
    right = false;
  }

  if (landing.left || landing.right)
    landing.has_lifted = !left && !right;
  else if (is_touch && !session->controls.mouse_buttons)
    landing = (Landing){left, right};
  else
    hold_mouse(left, right);
}

void web_use_touch(void) {
  controls_pad_connect(&session->controls, TOUCH_PAD, DEVICE_TOUCH);
  controls_pad_use(&session->controls, TOUCH_PAD);
  session->settings.hints = false; // the buttons that they would name are in sight
}

void web_pad_plug(int id, bool connected) {
  if (connected)
    session_pad_connect(session, id, DEVICE_XBOX);
  else
    session_pad_disconnect(session, id);
}

void web_pad_button(int id, PadButton button, bool down) {
  if (button < PAD_BUTTONS) controls_pad_button(&session->controls, id, button, down);
}

void web_pad_stick(int id, double x, double y) {
  controls_pad_stick(&session->controls, id, x, y);
}

void web_pad_taught(void) {
  Action action = session->controls.catching;
  if (action == ACTION_NONE) return;

  session_notify(session, "that gamepad button is now %s", action_name(action));
  controls_catch(&session->controls, ACTION_NONE);
}
