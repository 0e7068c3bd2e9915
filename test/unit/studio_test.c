// The editors on real files, as people save them, and with other programs writing them too.
#include "test/unit/dev_rig.h"

#include "runtime/base/list.h"
#include "runtime/base/random.h"
#include "runtime/cart/art/map_text.h"
#include "runtime/os/file.h"
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { WRITE_TICKS = 20, RETRY_TICKS = 60 };

static Dev *dev;
static Cart *cart, *overlay;
static CartFiles *files;
static bool (*real_write)(CartFiles *files, const char *file, Bytes content, Error *error);
static bool disk_is_full;
static char opened[256];

#define CODE "function draw() clear(7) map() sprite(0, 0, 0) end\n"
#define ROWS(row) row "\n" row "\n" row "\n" row "\n" row "\n" row "\n" row "\n" row "\n"
#define SPRITES                                                                                    \
  "# kept 1\n@1 type = 2  # a wall\n" ROWS("  01234567") "\n# kept 2\n@0\n" ROWS("........ # x")
#define MAP                                                                                        \
  "# kept 3\n0A..01  # the top\n# kept 4\n..H001\n\nLayer name=\"a # b\"  # walls\n..\n  0202\n\n" \
  "object name=\"hero\" x=8 y=8\n"
#define SOUND                                                                                      \
  "Phrase 0 Tempo = 3   # a tune\nc4 ... | Bb3:5 ---  # low\n# kept 5\nF#4\n\n# kept 6\n"          \
  "chain 0\n0\n . 0 | . .\nsong 0 name=theme\n0 . 0"

static bool write_unless_full(CartFiles *own, const char *file, Bytes content, Error *error) {
  if (disk_is_full) return fail(error, ERROR_USAGE, "%s: cannot write: the disk is full", file);
  return real_write(own, file, content, error);
}

static bool note_opening(CartFiles *in, const char *file, int line, Error *error) {
  (void)in, (void)error;
  snprintf(opened, sizeof opened, "%s:%d", file, line);
  return true;
}

static void develop(const char *name) {
  Error error;
  files = cart_files_on_disk(rig_path(name));
  real_write = files->write;
  files->write = write_unless_full;
  cart = cart_read(files, &error);
  if (!cart) fail_msg("%s", error.message);

  DevOptions tools = rig_dev_options(cart, files, &overlay);
  tools.open = note_opening;
  dev = rig_develop(&tools, files->name);
  rig_tick(1);
}

static void stop(void) {
  Error error;
  rig_stop();
  if (dev && !dev_destroy(dev, &error)) fail_msg("%s\n%s", error.message, error.trace);
  cart_free(cart);
  cart_free(overlay);
  cart_files_free(files);
  dev = NULL;
  cart = overlay = NULL;
  files = NULL;
  disk_is_full = false;
}

static int tear_down(void **state) {
  stop();
  return rig_tear_down(state);
}

#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, tear_down)

static void tell(ToolEvent event) {
  rig.session->options.tool.hear(dev, &event);
  while (arrlen(dev->desk.events) > 0 && !rig.session->over) rig_tick(1);
  if (dev->overlay->fault.kind != ERROR_NONE) fail_msg("%s", dev->overlay->fault.message);
}

// Keys such as "Ctrl+Z", which spaces part. "=TEXT" types, and "<TEXT" pastes.
static void press(const char *keys) {
  for (Span rest = span_of(keys), word; (word = span_take_word(&rest)).size > 0;) {
    ToolEventKind kind = span_take_prefix(&word, "=")   ? TOOL_TEXT
                         : span_take_prefix(&word, "<") ? TOOL_PASTE
                                                        : TOOL_KEY;
    int modifiers = span_take_prefix(&word, "Ctrl+") ? TOOL_CTRL : 0;
    modifiers |= span_take_prefix(&word, "Alt+") ? TOOL_ALT : 0;
    modifiers |= span_take_prefix(&word, "Shift+") ? TOOL_SHIFT : 0;

    char *name = text_copy(word.text, word.size);
    tell((ToolEvent){kind, .modifiers = modifiers, .text = name, .place = name, .is_down = true});
    if (kind == TOOL_KEY) tell((ToolEvent){TOOL_KEY, .text = name, .place = name});
    free(name);
  }
}

static Bytes read_bytes(const char *path) {
  Bytes bytes;
  Error error;
  if (!file_read(path, CART_SIZE_LIMIT, &bytes, &error)) fail_msg("%s", error.message);
  return bytes;
}

static void copy_in(const char *path, const char *name) {
  Bytes bytes = read_bytes(path);
  assert_true(folder_create_for(rig_path(name), &(Error){0}));
  assert_true(file_write(rig_path(name), bytes.data, bytes.size, &(Error){0}));
  free(bytes.data);
}

static void write_for_windows(const char *name, const char *text) {
  Bytes saved = text_begin();
  text_add(&saved, "\xef\xbb\xbf");
  for (; *text; text++) text_add_format(&saved, *text == '\n' ? "\r\n" : "%c", *text);
  rig_write(name, saved.data);
  free(saved.data);
}

static void assert_same_maps(const TileMap *a, const TileMap *b) {
  Bytes first = text_begin(), second = text_begin();
  map_write(a, &first);
  map_write(b, &second);
  assert_string_equal(first.data, second.data);
  free(first.data);
  free(second.data);
}

// The game has what the editors show.
static void assert_files_load_as_shown(void) {
  Error error;
  Cart *loaded = cart_read(files, &error);
  if (!loaded) fail_msg("%s", error.message);

  const Cart *shown = dev->newest;
  assert_memory_equal(loaded->sprites.pixels, shown->sprites.pixels, sizeof shown->sprites.pixels);
  assert_memory_equal(loaded->sprites.types, shown->sprites.types, sizeof shown->sprites.types);
  assert_memory_equal(loaded->palette, shown->palette, sizeof shown->palette);
  assert_memory_equal(&loaded->score, &shown->score, sizeof shown->score);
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

TEST(an_edit_is_in_the_game_on_the_next_frame_and_in_its_file_within_a_second) {
  rig_write("game.cart", CODE "--[[sprites\n" SPRITES "]]\n");
  develop("game.cart");
  press("Ctrl+2 3");
  tell((ToolEvent){TOOL_KEY, .text = "Space", .place = "Space", .is_down = true});
  rig_tick(1);
  assert_int_equal(timeline_picture(rig.session->timeline)[0], 3);

  rig_tick(WRITE_TICKS);
  assert_non_null(strstr(rig_read("game.cart"), "@0\n3....... # x\n........ # x\n"));
  rig_tick(RETRY_TICKS + WRITE_TICKS);
  assert_string_equal(rig_messages(), "");
}

TEST(the_game_gets_keys_only_while_it_has_the_focus) {
  rig_write("game.cart", CODE);
  develop("game.cart");
  const ToolEvent up = {TOOL_KEY, .text = "Up", .place = "Up", .is_down = true};
  static const struct {
    const char *keys;
    bool has_focus;
  } STEPS[] = {{"", true}, {"Alt+2", false}, {"F3", true}, {"Ctrl+3", false}, {"Ctrl+1", true}};
  for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
    press(STEPS[i].keys);
    rig_tick(2);
    assert_int_equal(rig.session->options.tool.hear(dev, &up), STEPS[i].has_focus);
  }
}

static uint16_t *decode(const char *path, int *count) {
  Bytes png = read_bytes(path);
  int width, height;
  uint16_t *samples =
      stbi_load_16_from_memory((uint8_t *)png.data, (int)png.size, &width, &height, NULL, 4);
  *count = width * height;
  free(png.data);
  return samples;
}

TEST(a_png_keeps_its_kind_and_every_other_pixel) {
  static const char *const SHEETS[] = {"16-bit",  "colour-shifted",    "colour-under-transparency",
                                       "indexed", "indexed-reordered", "interlaced",
                                       "rgba"};
  enum { DEPTH_AT = 24, TYPE_AT = 25 };
  for (size_t i = 0; i < COUNT_OF(SHEETS); i++) {
    char *path = text_format("test/inputs/sheets/%s.png", SHEETS[i]);
    rig_write("game/main.lua", CODE);
    copy_in(path, "game/sprites.png");
    develop("game");
    press("Ctrl+2 5 Space Right 6 Space Right E Space");
    rig_tick(WRITE_TICKS);
    assert_files_load_as_shown();
    assert_memory_equal(dev->newest->sprites.pixels[0][0], "\5\6\xff", 3);

    int count, new_count;
    uint16_t *before = decode(path, &count),
             *after = decode(rig_path("game/sprites.png"), &new_count);
    assert_int_equal(count, new_count);
    assert_memory_equal(before + 12, after + 12, 8 * ((size_t)count - 3));
    Bytes original = read_bytes(path), edited = read_bytes(rig_path("game/sprites.png"));
    assert_memory_equal(original.data + DEPTH_AT, edited.data + DEPTH_AT, TYPE_AT - DEPTH_AT + 1);

    stop();
    void *blocks[] = {path, before, after, original.data, edited.data};
    for (size_t j = 0; j < COUNT_OF(blocks); j++) free(blocks[j]);
  }
}

TEST(a_padded_sheet_is_painted_in_its_place_and_in_its_own_transparent_colour) {
  rig_write("game/main.lua", CODE);
  rig_write("game/sprites.txt", "sheet margin=1 spacing=2 transparent=f6d6bd\n");
  copy_in("test/inputs/sheets/indexed.png", "game/sprites.png");
  develop("game");
  press("Ctrl+2 PageDown 4 R X Space Right Right Down Space E Space Ctrl+Down P Space");
  rig_tick(WRITE_TICKS);
  assert_files_load_as_shown();
  assert_memory_equal(dev->newest->sprites.pixels[1][1], "\4\4\xff", 3);
}

TEST(an_edit_that_cannot_be_written_is_reported_and_kept) {
  rig_write("game/main.lua", CODE);
  develop("game");
  disk_is_full = true;
  press("Ctrl+2 Space Ctrl+4 Z");
  rig_tick(3 * RETRY_TICKS);
  assert_string_equal(rig_messages(), "not saved: sprites.txt: cannot write: the disk is full\n");

  rig_write("game/main.lua", CODE "-- a save from the code editor\n");
  rig_tick(WRITE_TICKS);
  assert_int_equal(timeline_picture(rig.session->timeline)[0], 0);

  disk_is_full = false;
  rig_tick(RETRY_TICKS);
  assert_files_load_as_shown();
  assert_non_null(strstr(rig_read("game/sound.txt"), "C4"));
}

static void assert_rescued(const char *text) {
  const char *name = strstr(rig_messages(), "data/rescued/");
  assert_non_null(name);
  char *file = text_copy(name, strcspn(name, "\n"));
  assert_non_null(strstr(rig_read(file), text));
  free(file);
}

TEST(closing_writes_at_once_or_else_keeps_a_copy_or_else_asks) {
  rig_write("game.cart", CODE);
  develop("game.cart");
  press("Ctrl+2 Space");
  tell((ToolEvent){TOOL_CLOSE});
  assert_true(rig.session->over);
  assert_non_null(strstr(rig_read("game.cart"), "@0\n0......."));
  stop();

  develop("game.cart");
  disk_is_full = rig.disk_is_full = true;
  press("Ctrl+2 4 Space");
  tell((ToolEvent){TOOL_CLOSE});
  assert_false(rig.session->over);

  rig.disk_is_full = false;
  press("Return");
  tell((ToolEvent){TOOL_CLOSE});
  assert_true(rig.session->over);
  assert_rescued("@0\n4.......");
}

TEST(if_both_have_changed_a_file_neither_version_is_lost) {
  rig_write("game/main.lua", CODE);
  rig_write("game/map.txt", "010101\n");
  develop("game");
  press("Ctrl+3 Space");
  rig_write("game/map.txt", "010102 # theirs\n");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game/map.txt"), "000102 # theirs\n");

  press("Right Space");
  rig_write("game/map.txt", "000702\n");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game/map.txt"), "000002\n");
  assert_string_equal(rig_read("game/map.txt.theirs"), "000702\n");
}

TEST(edits_that_an_older_version_is_saved_over_can_be_brought_back) {
  const char *older = CODE "--[[map\n0101\n]]\n";
  rig_write("game.cart", older);
  develop("game.cart");
  press("Ctrl+3 Space");
  rig_tick(WRITE_TICKS);
  rig_write("game.cart", older);
  rig_tick(WRITE_TICKS);
  assert_rescued("0001");

  press("Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game.cart"), CODE "--[[map\n0001\n]]\n");
}

TEST(an_undo_from_the_play_tab_goes_to_the_editor_that_shows_it) {
  rig_write("game.cart", CODE "--[[map\n0101\n]]\n");
  develop("game.cart");
  press("Ctrl+3 Space Ctrl+1 Ctrl+Z");
  press("Right Space");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game.cart"), CODE "--[[map\n0100\n]]\n");
}

TEST(a_dragged_number_is_undone_in_its_own_tab_and_no_asset_is) {
  rig_write("game/main.lua", "local SPEED = 2\nfunction draw() clear(SPEED) end\n");
  develop("game");
  press("Ctrl+3 Space Ctrl+5");
  rig_tick(WRITE_TICKS);
  tell((ToolEvent){TOOL_POINTER, .x = 350, .y = 53, .buttons = 1});
  tell((ToolEvent){TOOL_POINTER, .x = 366, .y = 53, .buttons = 1});
  tell((ToolEvent){TOOL_POINTER, .x = 366, .y = 53});
  rig_tick(WRITE_TICKS);
  assert_non_null(strstr(rig_read("game/main.lua"), "SPEED = 4"));

  press("Ctrl+Z Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_non_null(strstr(rig_read("game/main.lua"), "SPEED = 2"));
  assert_string_equal(rig_read("game/map.txt"), "00\n");
}

TEST(the_play_tab_opens_the_file_that_holds_the_code) {
  rig_write("game/main.lua", CODE);
  rig_write("game/actors.lua", "return {}\n");
  develop("game");
  tell((ToolEvent){TOOL_POINTER, .x = 430, .y = 85, .buttons = 1});
  assert_string_equal(opened, "main.lua:1");
}

TEST(a_file_that_does_not_load_is_left_alone_until_it_does) {
  rig_write("game/main.lua", CODE);
  rig_write("game/map.txt", "01\n");
  develop("game");
  press("Ctrl+3 Right Space");
  rig_write("game/map.txt", "02\nhalf typed");
  rig_tick(2 * RETRY_TICKS);
  assert_string_equal(rig_read("game/map.txt"), "02\nhalf typed");

  rig_write("game/map.txt", "02\n03");
  rig_tick(2 * RETRY_TICKS);
  assert_string_equal(rig_read("game/map.txt"), "0200\n03");
}

TEST(a_new_file_never_replaces_one_that_the_cart_does_not_use) {
  rig_write("game/main.lua", CODE);
  rig_write("game/palette.hex", "123456\n");
  rig_write("game/Map.txt", "01\n");
  develop("game");
  press("Ctrl+2 C Left Ctrl+3 Space");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game/palette.hex"), "123456\n");
  assert_string_equal(rig_read("game/main.lua"), "-- palette: palette-2.hex\n" CODE);
  assert_non_null(strstr(rig_messages(), "not saved: Map.txt is in the way of map.txt"));
}

TEST(the_largest_map_is_edited_within_the_studios_memory) {
  Bytes text = text_begin();
  for (int y = 0; y < 2 * MAP_MAX_SIDE; y++) {
    if (y % MAP_MAX_SIDE == 0) text_add(&text, "layer\n");
    for (int x = 0; x < MAP_MAX_SIDE; x++) text_add(&text, (x + y) % 4 ? "01" : "h002");
    text_add_char(&text, '\n');
  }
  rig_write("game/main.lua", CODE);
  rig_write("game/map.txt", text.data);
  develop("game");
  press("Ctrl+3 Space 2 Right");
  tell((ToolEvent){TOOL_KEY, .text = "Space", .place = "Space", .is_down = true});
  rig_tick(WRITE_TICKS);
  press("Right Space Ctrl+A Delete");
  rig_tick(WRITE_TICKS);
  assert_files_load_as_shown();

  rig_write("game/main.lua", CODE "-- saved again\n");
  rig_tick(WRITE_TICKS);
  press("Ctrl+Z Ctrl+Z Ctrl+Z");
  rig_tick(WRITE_TICKS);
  Bytes last = read_bytes(rig_path("game/map.txt"));
  assert_true(strcmp(last.data, text.data) == 0);
  free(last.data);
  free(text.data);
}

static int loudness(int ticks) {
  int most = 0;
  for (; ticks > 0; ticks--) {
    rig_tick(1);
    for (int i = 0; i < AUDIO_FRAME_SAMPLES; i++) most = MAX(most, dev->audition.samples[i]);
  }
  return most;
}

TEST(a_chain_loops_from_the_cursor_and_a_muted_channel_is_silent) {
  rig_write("game.cart",
            CODE "--[[sound\nphrase 0\nC4 C4 C4 C4\nchain 0 bpm=900 steps=4\n0\n0\n]]");
  develop("game.cart");
  press("Ctrl+4 Tab Down Space");
  assert_int_equal(dev->audition.place.position, 1);
  assert_true(loudness(4) > 1000);
  assert_int_equal(dev->audition.place.position, 0);

  press("Q");
  rig_tick(10);
  assert_int_equal(loudness(20), 0);
  assert_true(dev->audition.place.playing);
}

static const char *const MOVES[] = {
    "Ctrl+2 1 P Space Right",
    "Ctrl+2 6 L Space Down Right Right Space",
    "Ctrl+2 3 F Space",
    "Ctrl+2 E Space Up Left",
    "Ctrl+2 T Shift+Down",
    "Ctrl+2 Delete",
    "Ctrl+2 PageDown",
    "Ctrl+2 PageUp",
    "Ctrl+2 Ctrl+Down",
    "Ctrl+2 Y =3 Return",
    "Ctrl+2 Y =0 Return",
    "Ctrl+2 M Up Up Return",
    "Ctrl+2 Z =5x3 Return",
    "Ctrl+2 C 2 Shift+Right",
    "Ctrl+3 P Space Right",
    "Ctrl+3 Down T P Space",
    "Ctrl+3 PageDown Shift+Right Down Down R Space Up Left Space",
    "Ctrl+3 C E Space Right Space",
    "Ctrl+3 <01h002..+1ff Shift+Down",
    "Ctrl+3 N",
    "Ctrl+3 1 W",
    "Ctrl+3 2 Shift+N =top Return",
    "Ctrl+3 Alt+Down",
    "Ctrl+3 Shift+Delete",
    "Ctrl+3 Z =130x66 Return",
    "Ctrl+4 Z Return X",
    "Ctrl+4 1 Down Right 0",
    "Ctrl+4 Shift+V Shift+Down Left Left Left",
    "Ctrl+4 Delete",
    "Ctrl+4 Ctrl+I Ctrl+Up",
    "Ctrl+4 Ctrl+Delete",
    "Ctrl+4 Tab",
    "Ctrl+4 PageDown",
    "Ctrl+4 PageUp",
    "Ctrl+4 Shift+L",
    "Ctrl+4 Shift+T =133 Return",
    "Ctrl+4 Shift+N =tune Return",
    "Ctrl+4 Shift+Delete",
    "Ctrl+4 <Bb2:3",
    "Ctrl+Z",
    "Ctrl+Z Ctrl+Z Ctrl+Z",
    "Ctrl+Y",
};

static const char *make_cart(int variant) {
  if (variant == 0) {
    write_for_windows("game/one.cart",
                      "--[==[sprites\n" SPRITES "]==]\n" CODE "--[[map\n" MAP "--]]\n"
                      "--[[dusk8:image sky\n01.\n# kept 7\n.23\n]]\n--[[sound\n" SOUND "]]");
    return "game/one.cart";
  }
  if (variant == 1) {
    rig_write("game/bare.cart", "-- kept 1\n" CODE "-- kept 2");
    return "game/bare.cart";
  }

  rig_write("game/main.lua", CODE);
  write_for_windows("game/sound.txt", SOUND);
  if (variant == 2) {
    rig_write("game/sprites.txt", "# kept 1\n@1 type=7\n# kept 2");
    rig_write("game/map.txt", MAP);
    copy_in("test/inputs/sheets/indexed-reordered.png", "game/sprites.png");
    copy_in("test/inputs/sheets/colour-shifted.png", "game/images/sky.png");
  } else {
    write_for_windows("game/sprites.txt", SPRITES);
    write_for_windows("game/map.csv", "1;\"2\";-1\n;3.0; 4");
  }
  return "game";
}

typedef struct Saved {
  char *name;
  Bytes content;
} Saved;

static Saved *read_all(void) {
  char **names;
  Saved *all = NULL;
  assert_true(cart_files_list(files, &names, &(Error){0}));
  for (ptrdiff_t i = 0; i < arrlen(names); i++) {
    Saved saved = {names[i]};
    assert_true(files->read(files, names[i], CART_SIZE_LIMIT, &saved.content, &(Error){0}));
    arrput(all, saved);
  }
  arrfree(names);
  return all;
}

static void free_all(Saved *all) {
  for (ptrdiff_t i = 0; i < arrlen(all); i++) {
    free(all[i].name);
    free(all[i].content.data);
  }
  arrfree(all);
}

// Its comments are there in order, and its line ends are all of one kind.
static void assert_kept(const Saved *first, Bytes now) {
  const char *at = now.data;
  for (const char *mark = first->content.data; (mark = strstr(mark, " kept ")); mark++) {
    char comment[sizeof " kept 1"];
    snprintf(comment, sizeof comment, "%s", mark);
    assert_non_null(at = strstr(at, comment));
  }
  bool is_for_windows = strchr(first->content.data, '\r');
  for (at = now.data + 1; (at = strchr(at, '\n')); at++)
    assert_int_equal(at[-1] == '\r', is_for_windows);
}

static int check_files(const Saved *first, bool must_be_the_same) {
  int changed = 0;
  assert_files_load_as_shown();
  for (ptrdiff_t i = 0; i < arrlen(first); i++) {
    Bytes now, old = first[i].content;
    assert_true(files->read(files, first[i].name, CART_SIZE_LIMIT, &now, &(Error){0}));
    changed += now.size != old.size || memcmp(now.data, old.data, now.size) != 0;
    if (must_be_the_same && changed) fail_msg("%s is now:\n%s", first[i].name, now.data);
    if (!text_ends_with(first[i].name, ".png")) assert_kept(&first[i], now);
    free(now.data);
  }
  return changed;
}

// As a text editor that has the latest version would: one digit or note becomes another.
static void change_outside(const Saved *first, Random *random) {
  static const char *const SWAPS[][2] = {{"01234567", "71234567"}, {"0A", "0B"}, {"F#4", "G5"},
                                         {"(7)", "(6)"},           {"C4", "D4"}, {"\n01", "\n21"}};
  const char *name = first[random_up_to(random, arrlenu(first) - 1)].name;
  const char *const *swap = SWAPS[random_up_to(random, COUNT_OF(SWAPS) - 1)];
  Bytes old, edited = text_begin();
  assert_true(files->read(files, name, CART_SIZE_LIMIT, &old, &(Error){0}));

  const char *at = text_ends_with(name, ".png") ? NULL : strstr(old.data, swap[0]);
  if (at) {
    text_add_format(&edited, "%.*s%s%s", (int)(at - old.data), old.data, swap[1],
                    at + strlen(swap[0]));
    assert_true(real_write(files, name, edited, &(Error){0}));
  }
  free(old.data);
  free(edited.data);
}

static void edit_at_random(uint64_t seed) {
  enum { MOVE_COUNT = 40 };
  Random random = {seed};
  bool has_rival = seed / 4 % 2;
  develop(make_cart((int)(seed % 4)));
  Saved *first = read_all();

  int changed = 0;
  for (int move = 0; move < MOVE_COUNT; move++) {
    press(MOVES[random_up_to(&random, COUNT_OF(MOVES) - 1)]);
    press("Escape");
    if (has_rival && random_up_to(&random, 3) == 0) change_outside(first, &random);
    if (random_up_to(&random, 3) > 0) continue;
    rig_tick(has_rival ? RETRY_TICKS + WRITE_TICKS : WRITE_TICKS);
    changed += check_files(first, false);
  }
  assert_true(changed > 0);

  for (int move = 0; move < 4 * MOVE_COUNT; move++) press("Ctrl+Z");
  rig_tick(RETRY_TICKS + WRITE_TICKS);
  check_files(first, !has_rival);

  Saved *last = read_all();
  for (ptrdiff_t i = 0; i < arrlen(last); i++) {
    char *path = cart_files_path(files, last[i].name);
    file_remove(path);
    free(path);
  }
  free_all(first);
  free_all(last);
  stop();
}

TEST(after_any_edits_undos_and_outside_changes_the_files_load_as_shown_and_nothing_else_moves) {
  const char *wanted = getenv("STUDIO_SEEDS");
  for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : 16); seed++) {
    if (wanted) print_message("seed %d\n", (int)seed);
    edit_at_random(seed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(an_edit_is_in_the_game_on_the_next_frame_and_in_its_file_within_a_second),
      STUDIO_TEST(the_game_gets_keys_only_while_it_has_the_focus),
      STUDIO_TEST(a_png_keeps_its_kind_and_every_other_pixel),
      STUDIO_TEST(a_padded_sheet_is_painted_in_its_place_and_in_its_own_transparent_colour),
      STUDIO_TEST(an_edit_that_cannot_be_written_is_reported_and_kept),
      STUDIO_TEST(closing_writes_at_once_or_else_keeps_a_copy_or_else_asks),
      STUDIO_TEST(if_both_have_changed_a_file_neither_version_is_lost),
      STUDIO_TEST(edits_that_an_older_version_is_saved_over_can_be_brought_back),
      STUDIO_TEST(an_undo_from_the_play_tab_goes_to_the_editor_that_shows_it),
      STUDIO_TEST(a_dragged_number_is_undone_in_its_own_tab_and_no_asset_is),
      STUDIO_TEST(the_play_tab_opens_the_file_that_holds_the_code),
      STUDIO_TEST(a_file_that_does_not_load_is_left_alone_until_it_does),
      STUDIO_TEST(a_new_file_never_replaces_one_that_the_cart_does_not_use),
      STUDIO_TEST(the_largest_map_is_edited_within_the_studios_memory),
      STUDIO_TEST(a_chain_loops_from_the_cursor_and_a_muted_channel_is_silent),
      STUDIO_TEST(
          after_any_edits_undos_and_outside_changes_the_files_load_as_shown_and_nothing_else_moves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
