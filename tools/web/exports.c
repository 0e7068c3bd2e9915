#include "tools/web/exports.h"

#include "api/api.h"
#include "api/system/system.h"
#include "runtime/output/rgba.h"
#include "runtime/player/viewport.h"
#include "tools/builtin_carts.h"
#include "tools/web/browser_storage.h"
#include <inttypes.h>
#include <string.h>

enum { TOUCH_PAD = 0 };

// A page plays one cart, so this and all that it points to last as long as the page.
static Session *session;

static void log_line(void *context, const char *line, size_t size) {
  (void)context;
  text_write_plain(stdout, line, size);
  putchar('\n');
}

static Session *create_session(const char *text, size_t size, const char *location, uint32_t seed,
                               Error *error) {
  SessionOptions options = {.api = api_topics,
                            .shell_api = &api_system,
                            .storage = BROWSER_STORAGE,
                            .log = log_line,
                            .messages = stderr,
                            .fresh_seed = seed};
  options.shell = builtin_cart_load(builtin_cart_find("shell", true), error);
  options.cart = options.shell ? cart_parse("main.lua", text, size, error) : NULL;
  if (!options.cart) return NULL;
  options.location = text_format("%s", location);
  return session_create(&options, error);
}

bool web_start(const char *text, size_t size, const char *location, uint32_t seed) {
  Error error;
  session = create_session(text, size, location, seed, &error);
  if (session)
    session->settings.fullscreen = false; // a browser grants it only after a gesture
  else
    error_report(&error, stderr);
  return session;
}

const uint32_t *web_advance(double now) {
  static uint32_t rgba[SCREEN_PIXELS];
  if (!session_advance(session, now)) return NULL;
  if (session->over) error_report(&session->shell->fault, stderr);
  rgba_from_colors(rgba, session->picture, SCREEN_PIXELS);
  return rgba;
}

bool web_is_over(void) {
  return session->over;
}

uint32_t web_frame(void) {
  return timeline_frame(session->timeline);
}

void web_suspend(void) {
  session_suspend(session);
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

int web_picture_side(int width, int height) {
  return viewport_fit(width, height, SCREEN_SIZE, SCREEN_SIZE).scale * SCREEN_SIZE;
}

bool web_fullscreen(void) {
  return session->settings.fullscreen;
}

void web_set_fullscreen(bool on) {
  session->settings.fullscreen = on;
}

bool web_key_down(int code, const char *label, const char *place, bool with_alt) {
  Controls *controls = &session->controls;
  if (with_alt && strcmp(label, "Return") != 0) return false;
  if (with_alt) label = controls->keymap->keys[ACTION_FULLSCREEN][0];
  controls_key_down(controls, code, label, place);
  bool used = controls->catching != ACTION_NONE;
  for (int i = 0; i < HELD_KEY_LIMIT; i++)
    used |= controls->keys[i].code == code && controls->keys[i].actions;
  return used;
}

void web_key_up(int code) {
  controls_key_up(&session->controls, code);
}

void web_release_keys(void) {
  controls_release_keys(&session->controls);
}

static int pixel_at(double share) {
  return (int)CLAMP(share * SCREEN_SIZE, 0, SCREEN_SIZE - 1);
}

void web_mouse_move(double x, double y) {
  controls_mouse_move(&session->controls, pixel_at(x), pixel_at(y));
}

void web_mouse_buttons(bool left, bool right) {
  controls_mouse_button(&session->controls, BUTTON_MOUSE_LEFT, left);
  controls_mouse_button(&session->controls, BUTTON_MOUSE_RIGHT, right);
}

void web_use_touch(void) {
  controls_pad_connect(&session->controls, TOUCH_PAD);
  session->controls.used_pad = true;
  session->settings.hints = false; // the buttons that they would name are in sight
}

void web_pad_plug(int id, bool connected) {
  (connected ? session_pad_connect : session_pad_disconnect)(session, id);
}

void web_pad_button(int id, PadButton button, bool down) {
  if (button < PAD_BUTTONS) controls_pad_button(&session->controls, id, button, down);
}

void web_pad_stick(int id, double x, double y) {
  controls_pad_stick(&session->controls, id, x, y);
}

char *web_input(void) {
  if (!timeline_console(session->timeline)) return NULL;
  Recording run = timeline_recording(session->timeline);
  Bytes text = recording_format(&run);
  recording_free(&run);
  return text.data;
}

static bool hash_replay(const Cart *cart, const char *input, int64_t work_limit, uint64_t *hash,
                        Error *error) {
  Recording run;
  if (!recording_parse("input", input, strlen(input), &run, error)) return false;
  ConsoleOptions options = {.api = api_topics, .work_limit = work_limit};
  replay_configure(&run, &options);
  Console *console = console_create(cart, &options);
  bool running = console_start(console, STEP_QUIET);
  for (uint32_t frame = 1; running && frame <= run.last_frame; frame++) {
    running = console_step(console, recording_input_at(&run, frame), STEP_SOUND | STEP_QUIET);
    *hash = console_digest_frame(console, *hash);
  }
  *error = console->fault;
  console_destroy(console);
  recording_free(&run);
  return running;
}

const char *web_hash(const char *input, const char *other_cart, double work_limit) {
  static char digits[17];
  Error error;
  Cart *other = *other_cart ? cart_parse("main.lua", other_cart, strlen(other_cart), &error) : NULL;
  const Cart *cart = *other_cart ? other : session->options.cart;
  uint64_t hash = 0;
  bool played = cart && hash_replay(cart, input, (int64_t)work_limit, &hash, &error);
  cart_free(other);
  if (!played) error_report(&error, stderr);
  snprintf(digits, sizeof digits, "%016" PRIx64, hash);
  return played ? digits : NULL;
}
