// The cart being edited, running under the same tools as in `dusk8 dev`, on files in memory.
#include "api/api.h"
#include "api/system/dev.h"
#include "runtime/dev/dev.h"
#include "runtime/os/clock.h"
#include "runtime/os/file.h"
#include "runtime/player/capture.h"
#include "tools/builtin_carts.h"
#include "tools/web/json.h"
#include "tools/web/web_session.h"
#include <string.h>

// The page's changes to the cart's files, and having the next tick take them in.
EXPORTED void studio_put(const char *file, const char *data, size_t size);
EXPORTED void studio_remove(const char *file);
EXPORTED void studio_reload(void);

// `input` is the text of an input file whose end is to be shown, or "". After a failure, which is
// then the trouble, it may be called again.
EXPORTED bool studio_start(const char *input, uint32_t seed);

// For after each tick.
EXPORTED void studio_follow_input(void);

// As dev_is_saved and dev_hear_out.
EXPORTED bool studio_is_saved(void);
EXPORTED void studio_hear_out(void);

// JSON, from malloc: see Trouble in studio.d.ts.
EXPORTED char *studio_trouble(void);

// Does what the key of the action with that name does.
EXPORTED void studio_capture(const char *action);

// In imports.js: an event for the page, with a file's name and some bytes.
void page_send(const char *event, const char *name, const void *data, size_t size);

static const double SEEK_SECONDS = 0.05; // on each tick

static CartFiles *files;
static bool (*write_to_memory)(CartFiles *files, const char *file, Bytes content, Error *error);
static bool (*remove_from_memory)(CartFiles *files, const char *file, Error *error);
static Session *session;
static Dev *dev;
static Error refusal;
static Recording script;
static bool is_seeking;

// The editors' writes go on to the page, which keeps the work.
static bool write_and_tell(CartFiles *own, const char *file, Bytes content, Error *error) {
  page_send("wrote", file, content.data, content.size);
  return write_to_memory(own, file, content, error);
}

static bool remove_and_tell(CartFiles *own, const char *file, Error *error) {
  page_send("removed", file, NULL, 0);
  return remove_from_memory(own, file, error);
}

static CartFiles *cart_files(void) {
  if (files) return files;

  files = cart_files_in_memory("");
  write_to_memory = files->write;
  remove_from_memory = files->remove;
  files->write = write_and_tell;
  files->remove = remove_and_tell;
  return files;
}

void studio_put(const char *file, const char *data, size_t size) {
  CartFiles *own = cart_files();
  write_to_memory(own, file, (Bytes){(char *)data, size}, &refusal);
}

void studio_remove(const char *file) {
  CartFiles *own = cart_files();
  remove_from_memory(own, file, &refusal);
}

// The page's saves are whole, so the watch need not wait for more of them.
void studio_reload(void) {
  Watch *watch = &dev->options.watch;
  if (cart_files_stamp(files) == watch->stamp) return;

  watch->stamp = cart_files_stamp(files);
  watch->wait = 1;
  watch->is_waiting_long = true;
  dev->last_busy_tick = dev->ticks;
}

static char *capture_for_page(Timeline *timeline, const char *location, Action action,
                              Error *error) {
  AUTO_FREE char *name = capture_to_file(timeline, location, action, error);
  AUTO(Bytes) content = {0};
  if (!name || !file_read(name, SIZE_MAX / 2, &content, error)) return NULL;

  page_send("captured", name, content.data, content.size);
  file_remove(name);
  return text_clone(name);
}

static bool open_in_page(CartFiles *own, const char *file, int line, Error *error) {
  (void)own, (void)error;
  AUTO_FREE char *number = text_format("%d", line);
  page_send("open", file, number, strlen(number));
  return true;
}

bool studio_start(const char *input, uint32_t seed) {
  is_seeking = *input;
  if (is_seeking && !recording_parse("input", input, strlen(input), &script, &refusal))
    return false;

  DevOptions tools = {.api = api_topics,
                      .overlay_api = &api_dev,
                      .watch = watch_files(cart_files()),
                      .log = text_log_line,
                      .open = open_in_page};
  tools.cart = cart_read(cart_files(), &refusal);
  if (tools.cart) tools.overlay = builtin_cart_load(builtin_cart_find("dev", true), &refusal);
  if (!tools.overlay) return false;

  SessionOptions options = {.location = "cart",
                            .capture = capture_for_page,
                            .fresh_seed = seed,
                            .without_fullscreen = true,
                            .script = is_seeking ? &script : NULL,
                            .has_seed = is_seeking,
                            .seed = script.seed};
  dev = dev_create(&tools, &options);
  session = web_begin(options, &refusal);
  return session;
}

void studio_follow_input(void) {
  if (!is_seeking) return;

  Timeline *timeline = session->timeline;
  double deadline = clock_seconds() + SEEK_SECONDS;
  while (timeline_is_scripted(timeline) && !timeline_fault(timeline)) {
    if (clock_seconds() > deadline) return;
    timeline_step(timeline, (Input){0});
  }

  is_seeking = false;
  if (!timeline_fault(timeline)) timeline_choose(timeline, MODE_PAUSED);
  if (timeline_history(timeline)) dev_look(dev);
}

bool studio_is_saved(void) {
  return !session || dev_is_saved(dev);
}

void studio_hear_out(void) {
  if (session && dev->session) dev_hear_out(dev);
}

char *studio_trouble(void) {
  const Error *trouble = &refusal;
  if (session)
    trouble = dev->trouble.kind != ERROR_NONE ? &dev->trouble : timeline_fault(session->timeline);
  if (!trouble) return text_format("null");

  Bytes out = text_begin();
  text_add_format(&out, "{\"line\":%d,\"file\":", trouble->line);
  json_add_text(&out, trouble->file);
  text_add(&out, ",\"message\":");
  json_add_text(&out, trouble->message);
  text_add(&out, "}");
  return out.data;
}

void studio_capture(const char *action) {
  Error error;
  AUTO_FREE char *name = NULL;
  if (!timeline_history(session->timeline))
    fail(&error, ERROR_CART, "there is no picture until the cart runs");
  else
    name = capture_for_page(session->timeline, session->location, action_named(action), &error);

  if (!name) page_send("notice", error.message, NULL, 0);
}
