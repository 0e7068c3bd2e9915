// A cart whose files exist only in memory, as in a browser.
#include "test/unit/dev_rig.h"

enum { SAVE_TICKS = 3 };

#define BLOCK(row) "@1\n" row row row row row row row row

static Error error;

static void put(CartFiles *files, const char *file, const char *text) {
  assert_true(files->write(files, file, (Bytes){(char *)text, strlen(text)}, &error));
}

static int color_at(int x, int y) {
  return timeline_picture(rig.session->timeline)[y * SCREEN_SIZE + x];
}

TEST(it_is_played_edited_reloaded_and_rewound) {
  CartFiles *files = cart_files_in_memory("game");
  put(files, "main.lua",
      "local speed = require('rules.speed')\n"
      "function update(s) s.x = (s.x or 0) + speed.x end\n"
      "function draw(s) clear() sprite(s.x, 0, 1) end\n");
  put(files, "rules/speed.lua", "return { x = 1 }");
  put(files, "sprites.txt", BLOCK("2.......\n"));
  Cart *cart = cart_read(files, &error), *overlay;
  DevOptions tools = rig_dev_options(cart, files, &overlay);
  Dev *dev = rig_develop(&tools, files->name);
  rig_tick(20);
  assert_string_equal(rig_messages(), "");
  assert_frame(20);
  assert_int_equal(color_at(20, 0), 2);

  put(files, "rules/speed.lua", "return { x = 5 }");
  put(files, "sprites.txt", BLOCK("3.......\n"));
  rig_tick(SAVE_TICKS);
  assert_int_equal(color_at(21 + 2 * 5, 0), 3);

  put(files, "sprites.txt", BLOCK("9.......\n"));
  rig_tick(SAVE_TICKS);
  assert_contains(rig_messages(), "game/sprites.txt:2: '9'");

  rig_key("Backspace", true);
  while (timeline_frame(rig.session->timeline) > 10) rig_tick(1);
  assert_int_not_equal(color_at((int)timeline_frame(rig.session->timeline), 0), 7);
  assert_int_equal(color_at(21 + 2 * 5, 0), 7);

  rig_stop();
  assert_true(dev_destroy(dev, &error));
  cart_free(cart);
  cart_free(overlay);
  cart_files_free(files);
}

TEST(a_change_to_one_of_its_files_is_reported_and_to_another_file_is_not) {
  CartFiles *files = cart_files_in_memory("");
  put(files, "main.lua", "");
  uint64_t stamp = cart_files_stamp(files);
  put(files, "test/play.lua", "");
  assert_true(cart_files_stamp(files) == stamp);
  put(files, "bat.lua", "");
  assert_true(cart_files_stamp(files) != stamp);
  assert_true(files->remove(files, "bat.lua", &(Error){0}));
  assert_true(cart_files_stamp(files) == stamp);
  cart_files_free(files);
}

TEST(a_folder_takes_no_write_outside_itself) {
  rig_write("game/main.lua", "");
  CartFiles *files = cart_files_on_disk(rig_path("game"));
  put(files, "maps/cave.txt", "01\n");
  assert_string_equal(rig_read("game/maps/cave.txt"), "01\n");
  for (const char *const *file = (const char *[]){"../x", "new/../../x", NULL}; *file; file++)
    assert_false(files->write(files, *file, (Bytes){"", 0}, &error));
  assert_null(rig_read("x"));
  cart_files_free(files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(it_is_played_edited_reloaded_and_rewound),
      cmocka_unit_test(a_change_to_one_of_its_files_is_reported_and_to_another_file_is_not),
      RIG_TEST(a_folder_takes_no_write_outside_itself),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
