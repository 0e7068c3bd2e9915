#include "test/unit/rig.h"

#include "api/api.h"
#include "api/system/system.h"
#include "runtime/base/digest.h"
#include "runtime/os/file.h"
#include "test/unit/scratch.h"
#include "tools/builtin_carts.h"
#include <stdlib.h>
#include <string.h>

Rig rig;

const char ECHO_CART[] =
    "local frame = 0\n"
    "local function echo(prefix, input)\n"
    "  for _, name in ipairs({'up', 'down', 'left', 'right', 'a', 'b', 'start', 'select'}) do\n"
    "    for _, edge in ipairs({'Pressed', 'Released'}) do\n"
    "      if input[name .. edge] then log(frame .. ' ' .. prefix .. name .. edge) end\n"
    "    end\n"
    "  end\n"
    "end\n"
    "function update(_, input) frame = frame + 1 echo('', input) echo('p2.', input.p2) end\n"
    "function draw() clear(frame) print(0, 0, frame, frame + 4) end\n";

typedef struct Transcript {
  FILE *stream;
  Bytes text;
  size_t taken;
} Transcript;

static Transcript log_lines, messages;
static char *last_path, *cart_location;
static Bytes last_file;
static Catalog catalog;

static const char *take(Transcript *transcript) {
  fseek(transcript->stream, (long)transcript->taken, SEEK_SET);
  text_add(&transcript->text, "");
  for (int byte; (byte = fgetc(transcript->stream)) != EOF;) text_add_char(&transcript->text, byte);
  fseek(transcript->stream, 0, SEEK_END);

  const char *fresh = transcript->text.data + transcript->taken;
  transcript->taken = transcript->text.size;
  return fresh;
}

const char *rig_log(void) {
  return take(&log_lines);
}

const char *rig_messages(void) {
  return take(&messages);
}

static void keep_line(void *context, const char *line, size_t size) {
  (void)context;
  fprintf(log_lines.stream, "%.*s\n", (int)size, line);
}

static Cart *load(const char *location, Error *error) {
  return strcmp(location, "echo") == 0 ? cart_parse(location, ECHO_CART, strlen(ECHO_CART), error)
                                       : cart_load(location, error);
}

static bool write_counted(void *folder, const char *name, const void *data, size_t size,
                          Error *error) {
  rig.writes++;
  if (rig.disk_is_full) return fail(error, ERROR_USAGE, "%s: cannot write: the disk is full", name);
  return storage_in_folder(folder).write(folder, name, data, size, error);
}

int rig_set_up(void **state) {
  (void)state;
  static const char *const BUILT_IN[] = {"echo", NULL};
  rig = (Rig){.folder = scratch_create(), .now = 1000};
  rig.data_folder = text_format("%s/data", rig.folder);
  log_lines = messages = (Transcript){0};
  log_lines.stream = fopen(rig_path(".log"), "w+b");
  messages.stream = fopen(rig_path(".messages"), "w+b");
  catalog = (Catalog){.built_in = BUILT_IN, .folder = rig.folder, .load = load};
  Error error;
  rig.options =
      (SessionOptions){.api = api_topics,
                       .shell = builtin_cart_load(builtin_cart_find("shell", true), &error),
                       .shell_api = &api_system,
                       .catalog = &catalog,
                       .storage = storage_in_folder(rig.data_folder),
                       .log = keep_line,
                       .messages = messages.stream,
                       .result = &rig.result};
  rig.options.storage.write = write_counted;
  return rig.options.shell ? 0 : error_report(&error, stderr);
}

int rig_tear_down(void **state) {
  (void)state;
  rig_stop();
  recording_free(&rig.result.run);
  cart_free(rig.cart);
  cart_free((Cart *)rig.options.shell);
  fclose(log_lines.stream);
  fclose(messages.stream);
  free(log_lines.text.data);
  free(messages.text.data);
  int status = scratch_remove(rig.folder);
  free(rig.data_folder);
  return status;
}

const char *rig_path(const char *name) {
  free(last_path);
  last_path = text_format("%s/%s", rig.folder, name);
  return last_path;
}

void rig_write(const char *name, const char *text) {
  Error error;
  assert_true(storage_in_folder(rig.folder).write(rig.folder, name, text, strlen(text), &error));
}

const char *rig_read(const char *name) {
  Error error;
  free(last_file.data);
  assert_true(storage_in_folder(rig.folder).read(rig.folder, name, &last_file, &error));
  return last_file.data;
}

void rig_stop(void) {
  Error error;
  Session *session = rig.session;
  rig.session = NULL;
  if (session && !session_destroy(session, &error)) fail_msg("%s\n%s", error.message, error.trace);
}

void rig_start(const char *name) {
  Error error;
  rig_stop();
  cart_free(rig.cart);
  free(cart_location);
  recording_free(&rig.result.run);
  rig.result.failed = false;
  rig.options.location = cart_location = name ? text_format("%s", rig_path(name)) : NULL;
  rig.options.cart = rig.cart = name ? cart_load(cart_location, &error) : NULL;
  if (rig.cart || !name) rig.session = session_create(&rig.options, &error);
  if (!rig.session) fail_msg("%s", error.message);
}

void rig_play(const char *text) {
  rig_write("game.cart", text);
  rig_start("game.cart");
}

void rig_tick(int count) {
  for (int i = 0; i < count; i++) {
    rig.now += 1.0 / FRAME_RATE;
    assert_true(session_advance(rig.session, rig.now));
    const Error *fault = &rig.session->shell->fault;
    if (fault->kind != ERROR_NONE) fail_msg("%s\n%s", fault->message, fault->trace);
  }
}

void rig_key(const char *name, bool down) {
  int code = (int)(digest_add(0, name, strlen(name)) >> 40);
  if (down)
    controls_key_down(&rig.session->controls, code, name, name);
  else
    controls_key_up(&rig.session->controls, code);
}

void rig_press(const char *names) {
  char name[KEY_NAME_SIZE];
  for (int size = 0; sscanf(names, "%23s%n", name, &size) == 1; names += size) {
    rig_key(name, true);
    rig_tick(1);
    rig_key(name, false);
    rig_tick(1);
  }
}
