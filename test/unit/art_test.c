// Carts with every kind of asset: packing them, playing them, and editing them as they run.
#include "api/api.h"
#include "runtime/base/palette.h"
#include "runtime/cart/files.h"
#include "runtime/cart/pack.h"
#include "runtime/console/editing.h"
#include "runtime/output/png.h"
#include "test/unit/rig.h"
#include <stdlib.h>

enum { TRIALS = 12 };

static Error error;
static Random dice;

static int roll(int low, int high) {
  return (int)random_between(&dice, low, high);
}

static void put(CartFiles *files, const char *file, Bytes content) {
  assert_true(files->write(files, file, content, &error));
  free(content.data);
}

static Bytes text_of(const char *text) {
  return (Bytes){text_format("%s", text), strlen(text)};
}

static Bytes random_png(const uint32_t *palette) {
  static uint8_t pixels[SCREEN_PIXELS];
  for (int i = 0; i < SCREEN_PIXELS; i++) pixels[i] = (uint8_t)roll(0, COLOR_COUNT - 1);
  return png_encode(pixels, palette, 1);
}

static Bytes random_tmx(const char *up) {
  int width = roll(1, 140), height = roll(1, 20), size = 8 * roll(1, 2);
  Bytes out = text_begin();
  text_add_format(
      &out, "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>",
      width, height, size, size);
  for (int i = 0; i < 2; i++)
    text_add_format(
        &out,
        "<tileset firstgid='%d' tilewidth='%d' tileheight='%d' spacing='%d'><image source='%s%s'/>"
        "<tile id='2' type='%d'/></tileset>",
        1 + 1000 * i, size, size, i * roll(0, 2), up, i ? "art/tiles.png" : "sprites.png",
        roll(0, 255));
  for (int layers = roll(0, LAYER_LIMIT); layers > 0; layers--) {
    text_add_format(&out, "<layer name='a \"%d]]#' visible='%d' width='%d' height='%d'><data>",
                    layers, roll(0, 3) > 0, width, height);
    for (int i = 0; i < width * height; i++)
      text_add_format(&out, "%u,",
                      roll(0, 2) ? 0U
                                 : (unsigned)roll(0, 7) << 29 |
                                       (unsigned)(1000 * roll(0, 1) + roll(1, 40)));
    text_add(&out, "</data></layer>");
  }
  text_add_format(
      &out,
      "<objectgroup><object name='&#10;\\x41--' x='%d.25' y='%d'><properties><property name='a b' "
      "type='float' value='1e-%d'/></properties></object></objectgroup></map>",
      roll(0, 99), roll(0, 99), roll(0, 30));
  return out;
}

static const char SHOW_ALL[] =
    "-- palette: art/own.hex\n"
    "local names, frame = { 'tiled', 'deep/typed', 'exported' }, 0\n"
    "function draw()\n"
    "  frame = frame + 1 loadMap(names[frame]) clear() map(-frame, 0)\n"
    "  Grid.image(frame % 2 == 0 and 'a.b' or 'typed'):draw(100, 100) Grid.map():draw(0, 90)\n"
    "  sprite(9, 9, 20 * frame, { columns = 2, rows = 3 }) playPhrase(0)\n"
    "  for _, o in ipairs(mapObjects()) do print(o.x, o.y, o.name .. o.properties['a b']) end\n"
    "end\n";

static Cart *random_cart(void) {
  CartFiles *files = cart_files_in_memory("game");
  uint32_t palette[COLOR_COUNT];
  Bytes hex = text_begin();
  for (int i = 0; i < COLOR_COUNT; i++)
    text_add_format(&hex, "%06x\n", palette[i] = (uint32_t)roll(0, 0xffffff));
  put(files, "art/own.hex", hex);
  put(files, "main.lua", text_of(SHOW_ALL));
  put(files, "sprites.png", random_png(palette));
  put(files, "sprites.txt", text_of(roll(0, 1) ? "@3 type=4" : "sheet margin=2 spacing=1"));
  put(files, "art/tiles.png", random_png(palette));
  put(files, "images/a.b.png", random_png(palette));
  put(files, "images/typed.txt", text_of("# a comment ]]\n0.7\n..."));
  put(files, "map.tmx", random_tmx(""));
  put(files, "maps/tiled.tmx", random_tmx("../"));
  put(files, "maps/deep/typed.txt",
      text_of(roll(0, 1) ? "" : "layer\nlayer name=b\n..x00a+101 # a comment"));
  put(files, "maps/exported.csv", text_of("-1,300\n2147483649"));
  put(files, "sound.txt", text_of("phrase 0\nC4 E4"));
  Cart *cart = cart_read(files, &error);
  if (!cart || arrlen(cart->refusals) > 0) fail_msg("%s", cart ? cart->warning : error.message);
  cart_files_free(files);
  return cart;
}

static Console *start(const Cart *cart) {
  Console *console = console_create(cart, &(ConsoleOptions){.api = api_topics});
  reload_prepare(console->machine);
  if (!console_start(console, STEP_PLAIN)) fail_msg("%s", console->fault.message);
  reload_take_baseline(console->machine);
  return console;
}

static void step(Console *console) {
  if (!console_step(console, (Input){0}, STEP_SOUND)) fail_msg("%s", console->fault.message);
}

static uint64_t frames_of(const Cart *cart) {
  Console *console = start(cart);
  uint64_t digest = 0;
  for (int i = 0; i < 4; i++) {
    step(console);
    digest = console_digest_frame(console, digest);
  }
  console_destroy(console);
  return digest;
}

static void assert_alike(Cart *other, const Cart *cart, Bytes packed) {
  if (!other) fail_msg("%s", error.message);
  Bytes again = cart_pack(other);
  assert_string_equal(again.data, packed.data);
  assert_true(cart_is_same(other, cart) && frames_of(other) == frames_of(cart));
  free(again.data);
  cart_free(other);
}

TEST(packing_and_unpacking_keep_the_bytes_and_the_frames) {
  for (int trial = 0; trial < TRIALS; trial++) {
    dice.state = (uint64_t)trial;
    Cart *cart = random_cart();
    Bytes packed = cart_pack(cart);
    Cart *parsed = cart_parse("packed", packed.data, packed.size, &error);
    if (!parsed) fail_msg("%s", error.message);
    char *folder = text_format("%s%d", rig_path("unpacked"), trial);
    assert_true(cart_write_folder(parsed, folder, &error));
    assert_alike(parsed, cart, packed);
    assert_alike(cart_load(folder, &error), cart, packed);
    free(folder);
    free(packed.data);
    cart_free(cart);
  }
}

static Cart *parse(const char *text) {
  Cart *cart = cart_parse("c", text, strlen(text), &error);
  if (!cart) fail_msg("%s", error.message);
  return cart;
}

static int cell_in_play(const Console *console, int x) {
  const Machine *machine = console->machine;
  return tile_at(&machine_map(machine)->layers->cells, machine->map.layers[0], x, 0) - 1;
}

#define DIGGER(first, set, row)                                                                    \
  "function init() loadMap('b') setTile(0, 0, 9) setTile(1, 0, " set ") end\n"                     \
  "function update() setTile(2, 0, 8) setTile(3, 0, 8) end\n" first "--[[dusk8:map b\n" row "\n]]"

TEST(an_edited_tile_wins_and_the_rest_stay_as_the_game_set_them) {
  Cart *old = parse(DIGGER("", "9", "0101010101"));
  Cart *new = parse(DIGGER("--[[dusk8:map a\n07\n]]\n", "6", "0201020102"));
  Console *console = start(old);
  step(console);
  Snapshot *before = console_snapshot(console, NULL);
  assert_int_equal(console_reload(console, new, &(Kept){0}, &error), RELOAD_DONE);
  for (int x = 0; x < 5; x++)
    assert_int_equal(cell_in_play(console, x), ((int[]){9, 6, 2, 8, 2})[x]);

  console_restore(console, before);
  for (int x = 0; x < 5; x++)
    assert_int_equal(cell_in_play(console, x), ((int[]){9, 9, 8, 8, 1})[x]);
  snapshot_free(before);
  console_destroy(console);
  cart_free(old);
  cart_free(new);
}

static size_t arena_bytes_of(const Cart *cart) {
  Console *console = start(cart);
  step(console);
  size_t size = arena_bytes_used(console->machine->arena);
  console_destroy(console);
  return size;
}

TEST(two_million_cells_take_no_room_in_a_snapshot_and_one_more_is_refused) {
  Bytes text = text_of("function draw() setTile(9, 9, 1) map() end\n--[[map\n");
  for (int layer = 0; layer < 2; layer++) {
    text_add(&text, "layer\n");
    for (int y = 1; y < MAP_MAX_SIDE; y++) text_add(&text, "..\n");
    for (int x = 0; x < MAP_MAX_SIDE; x++) text_add(&text, "01");
    text_add(&text, "\n");
  }
  text_add(&text, "]]\n");
  Cart *large = parse(text.data), *small = parse("function draw() setTile(9, 9, 1) map() end");
  assert_int_equal(map_cell_count(large->maps), CART_CELL_LIMIT);
  assert_int_equal(arena_bytes_of(large), arena_bytes_of(small));

  text_add(&text, "--[[dusk8:image dot\n0\n]]");
  assert_null(cart_parse("c", text.data, text.size, &error));
  assert_contains(error.message, "2097152 in all");
  free(text.data);
  cart_free(large);
  cart_free(small);
}

static int count_on_show(uint32_t rgb) {
  static uint32_t rgba[SCREEN_PIXELS];
  session_rgba(rig.session, rgba);
  int count = 0;
  for (int i = 0; i < SCREEN_PIXELS; i++)
    count += memcmp(&rgba[i], (uint8_t[]){rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff}, 3) == 0;
  return count;
}

TEST(menus_keep_their_colours_over_a_palette_of_one) {
  rig_play("-- palette: red.hex\nfunction draw() clear(0) end\n--[[dusk8:palette\nff0000\n]]");
  rig_tick(5);
  assert_true(count_on_show(0xff0000) > SCREEN_PIXELS * 3 / 4);
  rig_press("Escape");
  rig_tick(5);
  assert_screen(SCREEN_PAUSED);
  assert_int_equal(count_on_show(0xff0000), 0);
  assert_true(count_on_show(PALETTE[0]) > 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(packing_and_unpacking_keep_the_bytes_and_the_frames),
      cmocka_unit_test(an_edited_tile_wins_and_the_rest_stay_as_the_game_set_them),
      cmocka_unit_test(two_million_cells_take_no_room_in_a_snapshot_and_one_more_is_refused),
      RIG_TEST(menus_keep_their_colours_over_a_palette_of_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
