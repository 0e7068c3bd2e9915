// The Numbers tab.
#include "test/unit/studio_rig.h"

#include "runtime/base/list.h"

// Places in the view.
enum { LIST_X = 330, NUMBER_ROWS_Y = 43, ROW = 11 };

static History *history(void) {
  return timeline_history(rig.session->timeline);
}

static void show_numbers(void) {
  user_press("Ctrl+5");
  rig_tick(3);
}

// Row 0 is the first file's name.
static void drag(int row, int pixels) {
  int y = NUMBER_ROWS_Y + row * ROW;
  user_point(LIST_X, y, TOOL_LEFT);
  for (int moved = 0; moved != pixels;)
    user_point(LIST_X + (moved += pixels > 0 ? 1 : -1), y, TOOL_LEFT);
  user_point(LIST_X + pixels, y, 0);
  rig_tick(3);
}

TEST(a_drag_changes_the_game_as_it_goes_and_only_its_number_in_the_file) {
#define TUNED(size)                                                                                \
  "\xef\xbb\xbf-- SIZE = 20\r\nlocal NAME, SIZE <const> = 'é = 20', " size " -- was 20\r\n"        \
  "function draw() clear(7) rectFill(0, 0, SIZE, 20, 1) end\r\n"
  develop_in_memory(TUNED("20"));
  show_numbers();
  user_point(LIST_X, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
  user_point(LIST_X + 20, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
  rig_tick(1);
  assert_int_equal(game_color(29, 0), 1);
  assert_int_equal(game_color(30, 0), 7);
  assert_file("main.lua", TUNED("20"));

  size_t bytes = history_bytes(history());
  for (int i = 0; i < 400; i++) user_point(LIST_X + 2 * (i % 101), NUMBER_ROWS_Y, TOOL_LEFT);
  assert_true(history_bytes(history()) < bytes + (256 << 10));
  assert_true(arrlen(dev->versions) <= 2);
  user_point(LIST_X + 200, 0, 0);
  rig_tick(10);
  assert_file("main.lua", TUNED("120"));
  assert_int_equal(arrlen(dev->edit_frames), 1);
  assert_int_equal(dev->dial.result, DIAL_SHOWS);
  assert_string_equal(rig_messages(), "");

  user_press("Ctrl+Z");
  assert_file("main.lua", TUNED("20"));
  assert_int_equal(game_color(20, 0), 7);
  rig_tick(3);
  user_press("Ctrl+Y");
  assert_file("main.lua", TUNED("120"));
}

TEST(a_paused_drag_runs_the_last_seconds_again_with_trails) {
  develop_in_memory("local SPEED = 0.25\nfunction update(s) s.x = (s.x or 0) + SPEED end\n"
                    "function draw(s) clear(7) rectFill(s.x, 0, 2, 2, 0) end");
  rig_tick(197);
  user_press("P");
  assert_frame(199);
  show_numbers();
  drag(1, 50);
  assert_frame(199);
  assert_true(dev->has_trails);
  assert_int_equal(arrlen(dev->edit_frames), 1);
  assert_int_equal(game_color((79 + 2 * 120) / 4 + 1, 0), 0);
}

TEST(the_list_has_constants_and_nothing_else) {
#define LISTED(a, b, c, d, e, f, g)                                                                \
  "local text, A, B = [[\nX = 1]], " a ", 3 * 2 --[=[ Y = 2\n]=] local C, D = f'Z = 3', " b "\n"   \
  "local score = 0 local level = { { x = 1 }, size = { w = " c " }, [2] = 5 }\n"                   \
  "level.depth = " d " for i = 1, 2 do end if A == 3 or A >= 4 then end\n"                         \
  "local world = World.new({ gravity = " e " }) MASK = " f "\n"                                    \
  "function update() local SPEED, y = " g ", 2 score = 1 local t = { z = 1 } end"
  develop_in_memory("f = tostring " LISTED("1", "-1", "0.5", "1e3", "0.06", "0x0F", "1200"));
  assert_string_equal(rig_messages(), "");
  studio_save("f = tostring " LISTED("1", "-1", "0.5", "1e3", "0.06", "0x0F", "1200") "\n");
  show_numbers();
  for (int row = 0; row < 7; row++) {
    user_press("Tab");
    user_press("+");
    rig_tick(35);
  }
  assert_file("main.lua",
              "f = tostring " LISTED("2", "0", "0.51", "1100.0", "0.061", "0x10", "1210") "\n");
}

TEST(a_number_in_a_packed_module_is_written_and_opened_where_it_is) {
#define PACKED(size)                                                                               \
  "local rules = require('rules')\nfunction draw() clear(rules.SIZE) end\n\n"                      \
  "--[[module rules.lua\nreturn {\n  SIZE = " size ",\n}\n]]\n"
  rig_write("game.cart", PACKED("1"));
  develop_on_disk("game.cart");
  show_numbers();
  user_press("Tab");
  user_press("Ctrl+E");
  user_enter("3");
  assert_file("main.lua", PACKED("3"));
  assert_int_equal(game_color(0, 0), 3);
  user_press("Ctrl+O");
  assert_string_equal(studio.opened, "main.lua:6");
}

TEST(a_value_that_the_game_has_copied_is_offered_a_replay) {
  develop_in_memory(
      "local WIDTH = 20\nlocal frame, level = 0\n"
      "function update() frame = frame + 1 if frame == 5 then level = {width = WIDTH} end end\n"
      "function draw() clear(7) rectFill(0, 0, level and level.width or 0, 9, 1) end");
  rig_tick(10);
  show_numbers();
  drag(1, 20);
  assert_int_equal(dev->dial.result, DIAL_COPIED);
  assert_int_equal(game_color(25, 0), 7);

  user_press("Ctrl+K");
  user_enter("new number");
  for (rig_tick(1); dev->whole.is_set;) rig_tick(1);
  assert_int_equal(game_color(25, 0), 1);
  assert_int_equal(dev->dial.result, DIAL_SHOWS);
}

TEST(a_drag_survives_values_that_fail_a_save_and_the_need_for_a_replay) {
#define WRAPPED(wrap, color)                                                                       \
  "local WRAP = " wrap "\nlocal world = World.new{wrap = WRAP}\n"                                  \
  "function draw() clear(" color ") setPixel(world.wrap - 100, 0, 0) end"
  develop_in_memory(WRAPPED("128", "7"));
  show_numbers();
  user_point(LIST_X, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
  user_point(LIST_X - 300, NUMBER_ROWS_Y, TOOL_LEFT);
  rig_tick(1);
  assert_int_equal(dev->trouble.kind, ERROR_CART);
  studio_save(WRAPPED("128", "6"));
  user_point(LIST_X + 20, NUMBER_ROWS_Y, TOOL_LEFT);
  user_point(LIST_X + 20, NUMBER_ROWS_Y, 0);
  for (rig_tick(1); dev->whole.is_set;) rig_tick(1);
  assert_file("main.lua", WRAPPED("138", "6"));
  assert_int_equal(game_color(38, 0), 0);
  assert_int_equal(dev->trouble.kind, ERROR_NONE);
}

#define COLORED(color) "local COLOR = " color "\nfunction draw() clear(COLOR) end\n"

TEST(each_step_by_a_key_is_written_at_once_and_they_are_undone_together) {
  develop_in_memory(COLORED("1"));
  show_numbers();
  user_press("Tab +");
  assert_file("main.lua", COLORED("2"));
  user_press("Shift++");
  assert_file("main.lua", COLORED("3"));

  rig_tick(FRAME_RATE);
  user_press("Ctrl+Z");
  assert_file("main.lua", COLORED("1"));
}

TEST(a_number_is_copied_and_pasted_and_no_undo_is_too_quick) {
  develop_in_memory(COLORED("1"));
  show_numbers();
  user_press("Tab Ctrl+C <seven <6");
  assert_string_equal(dev->desk.view.copied, "1");
  assert_file("main.lua", COLORED("6"));

  rig_tick(3);
  user_press("+ Ctrl+Z Ctrl+Z");
  rig_tick(10);
  assert_file("main.lua", COLORED("1"));
}

TEST(closing_in_the_middle_of_a_drag_writes_the_number_or_keeps_a_copy) {
  for (int is_full = 0; is_full <= 1; is_full++) {
    develop_in_memory(COLORED("1"));
    studio.disk_is_full = is_full;
    show_numbers();
    user_point(LIST_X, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
    user_point(LIST_X + 16, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
    assert_false(dev_is_saved(dev));

    user_send((ToolEvent){TOOL_CLOSE});
    assert_true(rig.session->over);
    if (is_full)
      assert_rescued(COLORED("3"));
    else
      assert_file("main.lua", COLORED("3"));
    studio_stop();
  }
}

TEST(a_number_that_cannot_be_written_is_reported_and_written_later) {
  develop_in_memory(COLORED("1"));
  studio.disk_is_full = true;
  show_numbers();
  drag(1, 16);
  assert_contains(rig_messages(), "3 is not saved: main.lua: cannot write: the disk is full");
  assert_int_equal(game_color(0, 0), 3);

  drag(1, 8);
  studio_save(COLORED("1") "-- saved");
  assert_false(dev_is_saved(dev));
  studio.disk_is_full = false;
  rig_tick(RETRY_TICKS);
  assert_file("main.lua", COLORED("4") "-- saved");
  assert_int_equal(game_color(0, 0), 4);
  assert_true(dev_is_saved(dev));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(a_drag_changes_the_game_as_it_goes_and_only_its_number_in_the_file),
      STUDIO_TEST(a_paused_drag_runs_the_last_seconds_again_with_trails),
      STUDIO_TEST(the_list_has_constants_and_nothing_else),
      STUDIO_TEST(a_number_in_a_packed_module_is_written_and_opened_where_it_is),
      STUDIO_TEST(a_value_that_the_game_has_copied_is_offered_a_replay),
      STUDIO_TEST(a_drag_survives_values_that_fail_a_save_and_the_need_for_a_replay),
      STUDIO_TEST(each_step_by_a_key_is_written_at_once_and_they_are_undone_together),
      STUDIO_TEST(a_number_is_copied_and_pasted_and_no_undo_is_too_quick),
      STUDIO_TEST(closing_in_the_middle_of_a_drag_writes_the_number_or_keeps_a_copy),
      STUDIO_TEST(a_number_that_cannot_be_written_is_reported_and_written_later),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
