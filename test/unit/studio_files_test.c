// What the editors write, and when: to files that refuse it, and that other programs write too.
#include "test/unit/studio_rig.h"

#include "runtime/base/palette.h"
#include <stb_image.h>

TEST(an_edit_is_in_the_game_on_the_next_frame_and_in_its_file_within_a_second) {
  rig_write("game.cart", CODE "--[[map\n..\n]]\n");
  develop_on_disk("game.cart");
  user_press("Ctrl+2 3");
  user_hold("Space", true);
  rig_tick(1);
  assert_int_equal(timeline_picture(rig.session->timeline)[0], 3);

  rig_tick(WRITE_TICKS);
  assert_non_null(strstr(rig_read("game.cart"), "@0\n3.......\n"));
  rig_tick(RETRY_TICKS + WRITE_TICKS);
  assert_string_equal(rig_messages(), "");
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

TEST(a_stroke_is_in_its_file_on_the_frame_that_ends_it) {
  static const char *const EDITS[][3] = {{"Ctrl+2 3 Space", "sprites.txt", "3......."},
                                         {"Ctrl+3 Space", "map.txt", "00"},
                                         {"Ctrl+4 Z", "sound.txt", "C4"},
                                         {"Ctrl+2 C Left", "main.lua", "palette.hex"}};
  develop_in_memory(CODE);
  for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
    Bytes content;
    user_press(EDITS[i][0]);
    assert_true(dev_is_saved(dev));
    assert_true(files->read(files, EDITS[i][1], CART_SIZE_LIMIT, &content, &(Error){0}));
    assert_contains(content.data, EDITS[i][2]);
    free(content.data);
  }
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
    develop_on_disk("game");
    user_press("Ctrl+2 5 Space Right 6 Space Right E Space");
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

    studio_stop();
    void *blocks[] = {path, before, after, original.data, edited.data};
    for (size_t j = 0; j < COUNT_OF(blocks); j++) free(blocks[j]);
  }
}

TEST(an_index_past_the_palette_of_a_png_stays_black_when_colours_are_added) {
  rig_write("game/main.lua", CODE);
  copy_in("test/inputs/index-past-palette.png", "game/sprites.png");
  develop_on_disk("game");
  user_press("Ctrl+2 5 Space Right 6 Space");
  rig_tick(WRITE_TICKS);
  assert_files_load_as_shown();
  assert_memory_equal(dev->newest->sprites.pixels[0][0], "\5\6\0\1\7\7\7\7", 8);

  int count;
  uint16_t *after = decode(rig_path("game/sprites.png"), &count);
  for (ptrdiff_t i = 0; i < count; i++)
    if (i % 8 >= 4) assert_memory_equal(after + 4 * i, ((uint16_t[]){0, 0, 0, UINT16_MAX}), 8);
  free(after);
}

TEST(a_new_palette_moves_no_pixel_that_is_off_the_old_one) {
  static const char SHEET[] = "test/inputs/sheets/colour-shifted.png";
  rig_write("game/main.lua", CODE);
  copy_in(SHEET, "game/sprites.png");
  develop_on_disk("game");
  int count;
  uint16_t *before = decode(SHEET, &count);

  user_press("Ctrl+2 C <000000,200000,400000,600000,800000,a00000,c00000,e00000");
  rig_tick(WRITE_TICKS);
  assert_int_equal(dev->newest->palette[7], 0xe00000);
  assert_files_load_as_shown();
  uint16_t *after = decode(rig_path("game/sprites.png"), &count);
  int off_palette = 0;
  for (const uint16_t *old = before; old < before + 4 * (ptrdiff_t)count; old += 4) {
    uint32_t rgb = (uint32_t)(old[0] >> 8 << 16 | old[1] >> 8 << 8 | old[2] >> 8);
    bool is_off = true;
    for (int i = 0; i < COLOR_COUNT; i++) is_off &= rgb != PALETTE[i];
    if (is_off) assert_memory_equal(old, after + (old - before), 4 * sizeof *old);
    off_palette += is_off && old[3] > 0;
  }
  assert_true(off_palette > 0);

  user_press("Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_files_load_as_shown();
  Bytes original = read_bytes(SHEET), undone = read_bytes(rig_path("game/sprites.png"));
  assert_int_equal(original.size, undone.size);
  assert_memory_equal(original.data, undone.data, original.size);
  void *blocks[] = {before, after, original.data, undone.data};
  for (size_t i = 0; i < COUNT_OF(blocks); i++) free(blocks[i]);
}

TEST(a_colour_that_a_png_cannot_tell_from_another_is_shown_as_it_will_load) {
  rig_write("game/main.lua", "-- palette: two.hex\n" CODE);
  rig_write("game/two.hex", "ffffff\n000000\n");
  copy_in("test/inputs/sheets/rgba.png", "game/sprites.png");
  develop_on_disk("game");
  int first = dev->newest->sprites.pixels[0][0][0];
  user_press("Ctrl+2 6 Space");
  rig_tick(WRITE_TICKS);
  user_press("Right 0 Space");
  rig_tick(WRITE_TICKS);
  assert_memory_equal(dev->newest->sprites.pixels[0][0], "\1\0", 2);
  assert_files_load_as_shown();

  user_press("Ctrl+Z Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_int_equal(dev->newest->sprites.pixels[0][0][0], first);
  assert_files_load_as_shown();
}

TEST(a_sheet_of_another_width_leaves_a_copy_of_the_edited_one) {
  rig_write("game/main.lua", CODE);
  copy_in("test/inputs/sheets/rgba.png", "game/sprites.png");
  develop_on_disk("game");
  user_press("Ctrl+2 6 Space");
  copy_in("test/inputs/tiled/json-zlib/sprites.png", "game/sprites.png");
  rig_tick(WRITE_TICKS);
  assert_contains(rig_messages(),
                  "width has changed, which ends its undo. Your last version is in");
  assert_files_load_as_shown();
}

TEST(a_further_map_or_an_image_that_is_half_written_is_waited_for) {
  rig_write("game/main.lua", "function update() loadMap('cave') end");
  rig_write("game/maps/cave.csv", "1,2\n");
  develop_on_disk("game");
  rig_write("game/maps/cave.csv", "");
  rig_tick(WRITE_TICKS);
  rig_write("game/maps/cave.csv", "1,3\n");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_messages(), "reloaded\n");
}

TEST(a_padded_sheet_is_painted_in_its_place_and_in_its_own_transparent_colour) {
  rig_write("game/main.lua", CODE);
  rig_write("game/sprites.txt", "sheet margin=1 spacing=2 transparent=f6d6bd\n");
  copy_in("test/inputs/sheets/indexed.png", "game/sprites.png");
  develop_on_disk("game");
  user_press("Ctrl+2 PageDown 4 R X Space Right Right Down Space E Space Ctrl+Down P Space");
  rig_tick(WRITE_TICKS);
  assert_files_load_as_shown();
  assert_memory_equal(dev->newest->sprites.pixels[1][1], "\4\4\xff", 3);
}

TEST(an_edit_that_cannot_be_written_is_reported_and_kept) {
  rig_write("game/main.lua", CODE);
  develop_on_disk("game");
  studio.disk_is_full = true;
  user_press("Ctrl+2 Space Ctrl+4 Z");
  rig_tick(3 * RETRY_TICKS);
  assert_string_equal(rig_messages(), "not saved: sprites.txt: cannot write: the disk is full\n");

  rig_write("game/main.lua", CODE "-- a save from the code editor\n");
  rig_tick(WRITE_TICKS);
  assert_int_equal(timeline_picture(rig.session->timeline)[0], 0);

  studio.disk_is_full = false;
  rig_tick(RETRY_TICKS);
  assert_files_load_as_shown();
  assert_non_null(strstr(rig_read("game/sound.txt"), "C4"));
}

TEST(closing_writes_at_once_or_else_keeps_a_copy_or_else_asks) {
  rig_write("game.cart", CODE);
  develop_on_disk("game.cart");
  user_press("Ctrl+2");
  user_hold("Space", true);
  user_send((ToolEvent){TOOL_CLOSE});
  assert_true(rig.session->over);
  assert_non_null(strstr(rig_read("game.cart"), "@0\n0......."));
  studio_stop();

  develop_on_disk("game.cart");
  studio.disk_is_full = rig.disk_is_full = true;
  user_press("Ctrl+2 4 Space");
  user_send((ToolEvent){TOOL_CLOSE});
  assert_false(rig.session->over);

  rig.disk_is_full = false;
  user_press("Return");
  user_send((ToolEvent){TOOL_CLOSE});
  assert_true(rig.session->over);
  assert_rescued("@0\n4.......");
}

TEST(quitting_from_the_games_menu_is_closing) {
  rig_write("game.cart", CODE);
  develop_on_disk("game.cart");
  studio.disk_is_full = true;
  user_press("Ctrl+2 4 Space");
  session_request(rig.session, REQUEST_QUIT, NULL);
  rig_tick(1);
  assert_true(rig.session->over);
  assert_rescued("@0\n4.......");
}

TEST(if_both_have_changed_a_file_neither_version_is_lost) {
  rig_write("game/main.lua", CODE);
  rig_write("game/map.txt", "010101\n");
  develop_on_disk("game");
  user_press("Ctrl+3");
  user_hold("Space", true);
  rig_write("game/map.txt", "010102 # theirs\n");
  user_hold("Space", false);
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game/map.txt"), "000102 # theirs\n");

  user_press("Right");
  user_hold("Space", true);
  rig_write("game/map.txt", "000702\n");
  user_hold("Space", false);
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game/map.txt"), "000002\n");
  assert_string_equal(rig_read("game/map.txt.theirs"), "000702\n");
}

TEST(edits_that_an_older_version_is_saved_over_can_be_brought_back) {
  const char *older = CODE "--[[map\n0101\n]]\n";
  rig_write("game.cart", older);
  develop_on_disk("game.cart");
  user_press("Ctrl+3 Space");
  rig_tick(WRITE_TICKS);
  rig_write("game.cart", older);
  rig_tick(WRITE_TICKS);
  assert_rescued("0001");

  user_press("Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game.cart"), CODE "--[[map\n0001\n]]\n");
}

#define MAKE_SKY "Ctrl+2 M Up Return =sky Return =2x1 Return"

TEST(undoing_a_new_image_removes_its_file_unless_another_program_has_written_that) {
  rig_write("game/main.lua", CODE);
  develop_on_disk("game");
  user_press(MAKE_SKY " 3 Space Ctrl+Z Ctrl+Z");
  assert_null(rig_read("game/images/sky.txt"));
  assert_null(cart_find_image(dev->newest, "sky"));

  studio_save(CODE "-- saved\n");
  user_press("Ctrl+Y Ctrl+Y");
  assert_string_equal(rig_read("game/images/sky.txt"), "3.\n");

  rig_write("game/images/sky.txt", "3. # theirs\n");
  rig_tick(WRITE_TICKS);
  user_press("Ctrl+Z Ctrl+Z");
  assert_string_equal(rig_read("game/images/sky.txt"), ".. # theirs\n");
}

TEST(another_programs_image_takes_the_place_of_one_that_was_undone) {
  rig_write("game/main.lua", CODE);
  develop_on_disk("game");
  user_press(MAKE_SKY " Ctrl+Z");
  rig_write("game/images/sky.txt", "456\n");
  rig_tick(WRITE_TICKS);
  user_press("Ctrl+Y Ctrl+Z");
  assert_string_equal(rig_read("game/images/sky.txt"), "456\n");
  assert_files_load_as_shown();
}

TEST(a_file_that_does_not_load_is_left_alone_until_it_does) {
  rig_write("game/main.lua", CODE);
  rig_write("game/map.txt", "01\n");
  develop_on_disk("game");
  user_press("Ctrl+3 Right");
  user_hold("Space", true);
  rig_write("game/map.txt", "02\nhalf typed");
  user_hold("Space", false);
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
  develop_on_disk("game");
  user_press("Ctrl+2 C Left Ctrl+3 Space");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game/palette.hex"), "123456\n");
  assert_string_equal(rig_read("game/main.lua"), "-- palette: palette-2.hex\n" CODE);
  assert_non_null(strstr(rig_messages(), "not saved: Map.txt is in the way of map.txt"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(an_edit_is_in_the_game_on_the_next_frame_and_in_its_file_within_a_second),
      STUDIO_TEST(a_stroke_is_in_its_file_on_the_frame_that_ends_it),
      STUDIO_TEST(a_png_keeps_its_kind_and_every_other_pixel),
      STUDIO_TEST(an_index_past_the_palette_of_a_png_stays_black_when_colours_are_added),
      STUDIO_TEST(a_new_palette_moves_no_pixel_that_is_off_the_old_one),
      STUDIO_TEST(a_colour_that_a_png_cannot_tell_from_another_is_shown_as_it_will_load),
      STUDIO_TEST(a_sheet_of_another_width_leaves_a_copy_of_the_edited_one),
      STUDIO_TEST(a_further_map_or_an_image_that_is_half_written_is_waited_for),
      STUDIO_TEST(a_padded_sheet_is_painted_in_its_place_and_in_its_own_transparent_colour),
      STUDIO_TEST(an_edit_that_cannot_be_written_is_reported_and_kept),
      STUDIO_TEST(closing_writes_at_once_or_else_keeps_a_copy_or_else_asks),
      STUDIO_TEST(quitting_from_the_games_menu_is_closing),
      STUDIO_TEST(if_both_have_changed_a_file_neither_version_is_lost),
      STUDIO_TEST(edits_that_an_older_version_is_saved_over_can_be_brought_back),
      STUDIO_TEST(undoing_a_new_image_removes_its_file_unless_another_program_has_written_that),
      STUDIO_TEST(another_programs_image_takes_the_place_of_one_that_was_undone),
      STUDIO_TEST(a_file_that_does_not_load_is_left_alone_until_it_does),
      STUDIO_TEST(a_new_file_never_replaces_one_that_the_cart_does_not_use),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
