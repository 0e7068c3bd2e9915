#include "test/unit/studio_rig.h"

#include "runtime/base/list.h"
#include "runtime/cart/art/map_text.h"
#include "runtime/os/file.h"

Studio studio;
Dev *dev;
CartFiles *files;

static Cart *cart, *overlay;
static bool (*real_write)(CartFiles *files, const char *file, Bytes content, Error *error);

static bool write_unless_full(CartFiles *own, const char *file, Bytes content, Error *error) {
  if (studio.disk_is_full)
    return fail(error, ERROR_USAGE, "%s: cannot write: the disk is full", file);
  return real_write(own, file, content, error);
}

static bool note_opening(CartFiles *in, const char *file, int line, Error *error) {
  (void)in, (void)error;
  snprintf(studio.opened, sizeof studio.opened, "%s:%d", file, line);
  return true;
}

static void take_files(CartFiles *given) {
  files = given;
  real_write = files->write;
  files->write = write_unless_full;
}

static void develop(void) {
  Error error;
  cart = cart_read(files, &error);
  if (!cart) fail_msg("%s", error.message);

  DevOptions tools = rig_dev_options(cart, files, &overlay);
  tools.open = note_opening;
  dev = rig_develop(&tools, files->name);
  rig_tick(1);
}

void develop_on_disk(const char *name) {
  take_files(cart_files_on_disk(rig_path(name)));
  develop();
}

void develop_in_memory(const char *source) {
  studio_put("main.lua", source);
  develop();
}

void studio_stop(void) {
  Error error;
  rig_stop();
  if (dev && !dev_destroy(dev, &error)) fail_msg("%s\n%s", error.message, error.trace);
  cart_free(cart);
  cart_free(overlay);
  cart_files_free(files);
  dev = NULL;
  cart = overlay = NULL;
  files = NULL;
  studio.disk_is_full = false;
}

int studio_tear_down(void **state) {
  studio_stop();
  return rig_tear_down(state);
}

void studio_put(const char *file, const char *text) {
  if (!files) take_files(cart_files_in_memory("game"));
  assert_true(real_write(files, file, (Bytes){(char *)text, strlen(text)}, &(Error){0}));
}

void studio_save(const char *source) {
  studio_put("main.lua", source);
  rig_tick(3);
}

void user_send(ToolEvent event) {
  rig.session->options.tool.hear(dev, &event);
  while (arrlen(dev->desk.events) > 0 && !rig.session->over) rig_tick(1);
  if (dev->overlay->fault.kind != ERROR_NONE) fail_msg("%s", dev->overlay->fault.message);
}

void user_point(int x, int y, int buttons) {
  user_send((ToolEvent){TOOL_POINTER, x, y, .buttons = buttons});
}

void user_click(int x, int y) {
  user_point(x, y, TOOL_LEFT);
  user_point(x, y, 0);
}

void user_hold(const char *key, bool is_down) {
  user_send((ToolEvent){TOOL_KEY, .text = key, .place = key, .is_down = is_down});
}

void user_press(const char *keys) {
  for (Span rest = span_of(keys), word; (word = span_take_word(&rest)).size > 0;) {
    ToolEventKind kind = span_take_prefix(&word, "=")   ? TOOL_TEXT
                         : span_take_prefix(&word, "<") ? TOOL_PASTE
                                                        : TOOL_KEY;
    int modifiers = span_take_prefix(&word, "Ctrl+") ? TOOL_CTRL : 0;
    modifiers |= span_take_prefix(&word, "Alt+") ? TOOL_ALT : 0;
    modifiers |= span_take_prefix(&word, "Shift+") ? TOOL_SHIFT : 0;

    char *name = text_copy(word.text, word.size);
    user_send(
        (ToolEvent){kind, .modifiers = modifiers, .text = name, .place = name, .is_down = true});
    if (kind == TOOL_KEY) user_hold(name, false);
    free(name);
  }
}

void user_enter(const char *text) {
  user_send((ToolEvent){TOOL_TEXT, .text = text});
  user_press("Return");
}

const char *user_try_line(const char *line) {
  rig_log();
  user_press("Ctrl+E");
  user_enter(line);
  return strchr(rig_log(), '\n') + 1;
}

int game_color(int x, int y) {
  return timeline_picture(rig.session->timeline)[y * SCREEN_SIZE + x];
}

Bytes read_bytes(const char *path) {
  Bytes bytes;
  Error error;
  if (!file_read(path, CART_SIZE_LIMIT, &bytes, &error)) fail_msg("%s", error.message);
  return bytes;
}

void copy_in(const char *path, const char *name) {
  Bytes bytes = read_bytes(path);
  assert_true(folder_create_for(rig_path(name), &(Error){0}));
  assert_true(file_write(rig_path(name), bytes.data, bytes.size, &(Error){0}));
  free(bytes.data);
}

void assert_file(const char *file, const char *expected) {
  Bytes content;
  Error error;
  assert_true(files->read(files, file, CART_SIZE_LIMIT, &content, &error));
  assert_string_equal(content.data, expected);
  free(content.data);
}

static void assert_same_maps(const TileMap *a, const TileMap *b) {
  Bytes first = text_begin(), second = text_begin();
  map_write(a, &first);
  map_write(b, &second);
  assert_string_equal(first.data, second.data);
  free(first.data);
  free(second.data);
}

void assert_files_load_as_shown(void) {
  Error error;
  Cart *loaded = cart_read(files, &error);
  if (!loaded) fail_msg("%s", error.message);

  const Cart *shown = dev->newest;
  assert_memory_equal(loaded->sprites.pixels, shown->sprites.pixels, sizeof shown->sprites.pixels);
  assert_memory_equal(loaded->sprites.types, shown->sprites.types, sizeof shown->sprites.types);
  assert_memory_equal(loaded->palette, shown->palette, sizeof shown->palette);
  assert_memory_equal(&loaded->score, &shown->score, sizeof shown->score);
  assert_int_equal(arrlen(loaded->maps), arrlen(shown->maps));
  assert_int_equal(arrlen(loaded->images), arrlen(shown->images));
  for (ptrdiff_t i = 0; i < arrlen(shown->maps); i++)
    assert_same_maps(cart_find_map(loaded, shown->maps[i].name), &shown->maps[i]);
  for (const Image *image = shown->images; image < shown->images + arrlen(shown->images); image++) {
    const Image *other = cart_find_image(loaded, image->name);
    assert_true(other->width == image->width && other->height == image->height);
    for (int i = 0; i < image->width * image->height; i++)
      assert_int_equal(cells_get(&other->cells, i % image->width, i / image->width),
                       cells_get(&image->cells, i % image->width, i / image->width));
  }
  cart_free(loaded);
}

void assert_rescued(const char *text) {
  const char *name = strstr(rig_messages(), "data/rescued/");
  assert_non_null(name);
  char *file = text_copy(name, strcspn(name, "\n"));
  assert_non_null(strstr(rig_read(file), text));
  free(file);
}
