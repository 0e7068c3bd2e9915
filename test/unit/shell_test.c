// The launcher and the menus, worked as a player works them.
#include "test/unit/rig.h"

#include "runtime/base/list.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void click(int x, int y) {
  controls_mouse_move(&rig.session->controls, x, y);
  controls_mouse_button(&rig.session->controls, BUTTON_MOUSE_LEFT, true);
  controls_mouse_button(&rig.session->controls, BUTTON_MOUSE_LEFT, false);
  rig_tick(2);
}

static void open_controls(void) {
  rig_press("Escape Down Down Z");
  rig_tick(FRAME_RATE / 2);
}

// The rows of the pause menu, in a session with a launcher.
enum { RESUME_Y = 37, RESTART_Y = 46, CONTROLS_Y = 55 };

TEST(pausing_holds_the_game_and_menu_presses_never_reach_it) {
  rig_play(ECHO_CART);
  rig_tick(3);
  rig_press("Escape Down Up");
  assert_screen(SCREEN_PAUSED);
  assert_frame(3);
  rig_key("Z", true);
  rig_tick(5);
  assert_screen(SCREEN_PLAYING);
  rig_key("Z", false);
  rig_press("Escape Escape");
  assert_screen(SCREEN_PLAYING);
  assert_string_equal(rig_log(), "");
}

TEST(a_button_held_into_the_menu_chooses_nothing) {
  rig_play(ECHO_CART);
  rig_key("Z", true);
  rig_key("Down", true);
  rig_press("Escape");
  rig_tick(FRAME_RATE);
  assert_screen(SCREEN_PAUSED);
  rig_press("Return");
  assert_screen(SCREEN_PLAYING);
}

TEST(once_the_menu_is_known_the_picture_is_the_carts_alone) {
  rig_play("function draw() clear(2) end");
  rig_tick(1);
  assert_memory_not_equal(rig.session->picture, timeline_picture(rig.session->timeline),
                          SCREEN_PIXELS);
  rig_press("Escape");
  rig_play("function draw() clear(2) end");
  rig_tick(1);
  assert_memory_equal(rig.session->picture, timeline_picture(rig.session->timeline), SCREEN_PIXELS);
}

TEST(restart_takes_a_fresh_seed_unless_one_was_given) {
  for (int given = 0; given <= 1; given++) {
    rig.options.has_seed = given;
    rig_play("log(random(1 << 40)) function draw() end");
    char *first = text_format("%s", rig_log());
    rig_tick(9);
    rig_press("Escape Down Z");
    assert_frame(1);
    assert_int_equal(strcmp(first, rig_log()) == 0, given);
    free(first);
  }
}

static void hold_mouse(int x, int y, bool down) {
  controls_mouse_move(&rig.session->controls, x, y);
  controls_mouse_button(&rig.session->controls, BUTTON_MOUSE_LEFT, down);
  rig_tick(3);
}

TEST(a_menu_acts_on_release_and_only_over_the_row_that_was_pressed) {
  rig_play(ECHO_CART);
  rig_tick(50);
  rig_press("Escape");
  hold_mouse(40, RESTART_Y, true);
  assert_screen(SCREEN_PAUSED);
  hold_mouse(40, RESUME_Y, true);
  hold_mouse(40, RESUME_Y, false);
  assert_screen(SCREEN_PAUSED);
  assert_frame(50);

  hold_mouse(40, RESTART_Y, true);
  hold_mouse(42, RESTART_Y, false);
  assert_frame(2);
}

TEST(a_restart_can_be_undone_even_after_a_second_one) {
  rig_play("local n = 0 function update() n = n + 1 log(n) end");
  rig_tick(400);
  rig_press("Escape Down Z");
  assert_contains(rig.session->notice, "undo");
  rig_tick(20);
  rig_press("Escape Down Z");
  rig_tick(9);

  rig_press("Escape Down Down Z");
  assert_screen(SCREEN_PAUSED);
  assert_frame(400);
  rig_press("Down Down Z");
  assert_frame(10);
  rig_press("Down Down Z");
  rig_log();
  rig_press("Z");
  assert_string_equal(rig_log(), "401\n");
  rig_stop();
  assert_int_equal(rig.result.run.last_frame, 401);
}

TEST(a_double_click_or_press_on_controls_rebinds_nothing) {
  for (int by_mouse = 0; by_mouse <= 1; by_mouse++) {
    rig_play(ECHO_CART);
    rig_press(by_mouse ? "Escape" : "Escape Down Down");
    for (int i = 0; i < 2; i++) {
      if (by_mouse) click(40, CONTROLS_Y);
      if (!by_mouse) rig_press("Return");
      rig_tick(8);
    }
    rig_press("Down");
    assert_memory_equal(&rig.session->settings.keymap, &DEFAULT_KEYMAP, sizeof(Keymap));
  }
}

TEST(a_swap_is_shown_a_nameless_key_is_refused_and_waiting_ends) {
  rig_play(ECHO_CART);
  open_controls();
  rig_press("Z Down");
  assert_string_equal(rig.session->notice, "Down was the key for 'down', which is now Up");

  rig_press("Z");
  controls_key_down(&rig.session->controls, 1, "", "");
  rig_tick(1);
  assert_contains(rig.session->notice, "cannot be used");

  rig_press("Z");
  rig_tick(6 * FRAME_RATE);
  rig_press("Q");
  assert_string_equal(rig.session->settings.keymap.keys[BUTTON_UP][0], "Down");
}

TEST(backspace_goes_one_menu_back_and_rewind_leaves_no_inner_menu) {
  rig_play(ECHO_CART);
  rig_tick(30);
  open_controls();
  rig_press("R Backspace");
  assert_screen(SCREEN_PAUSED);
  rig_press("Down Left");
  assert_int_equal(rig.session->settings.volume, 7);

  rig_press("Backspace");
  assert_frame(31);
  rig_key("Backspace", true);
  rig_tick(5);
  assert_frame(26);
}

static bool is_uncovered(int top, int bottom) {
  size_t first = (size_t)top * SCREEN_SIZE, size = (size_t)(bottom - top) * SCREEN_SIZE;
  return memcmp(rig.session->picture + first, timeline_picture(rig.session->timeline) + first,
                size) == 0;
}

TEST(the_hint_bar_never_covers_a_score) {
  rig_play("local n = 0\n"
           "function draw() n = n + 1 clear(6)\n"
           "  if n > 10 then print(2, 2, n % 10, 0) end\n"
           "  if n > 99 then print(120, 121, n % 10, 3) end\n"
           "end");
  bool was_at_the_bottom = false;
  for (int frame = 1; frame < 300; frame++) {
    rig_tick(1);
    assert_int_equal(is_uncovered(0, 20), frame > 10);
    if (frame > 99) assert_true(is_uncovered(20, SCREEN_SIZE));
    was_at_the_bottom |= !is_uncovered(20, SCREEN_SIZE);
  }
  assert_true(was_at_the_bottom);
}

TEST(nor_does_the_pause_menu_or_a_notice) {
  rig_write("data/settings.txt", "hints off\n");
  rig_play("function draw() clear(7) print(2, 2, 88, 0) end");
  session_notify(rig.session, "a notice that is as wide as the screen and takes two lines");
  rig_tick(2);
  assert_true(is_uncovered(0, 20));

  rig_play("function draw() clear(7) print(2, 121, 88, 0) end");
  rig_tick(2);
  rig_press("Escape");
  for (int i = 120 * SCREEN_SIZE; i < SCREEN_PIXELS; i++)
    assert_int_equal(rig.session->picture[i],
                     MIN(timeline_picture(rig.session->timeline)[i] + 2, 7));
}

TEST(a_touch_screen_gets_no_hint_bar) {
  rig_play("function draw() clear(6) end");
  rig_tick(2);
  assert_false(is_uncovered(0, SCREEN_SIZE));

  rig.session->controls.devices[0] = DEVICE_TOUCH;
  rig_tick(1);
  assert_true(is_uncovered(0, SCREEN_SIZE));
}

TEST(hiding_the_game_pauses_it_even_while_it_rewinds) {
  rig_play(ECHO_CART);
  rig_tick(30);
  rig_key("R", true);
  rig_tick(5);
  session_suspend(rig.session);
  rig_tick(5);
  assert_screen(SCREEN_PAUSED);
  assert_frame(25);
}

TEST(the_menu_leads_to_the_launcher_and_out) {
  rig_play(ECHO_CART);
  rig_press("Escape Up Up Z");
  assert_screen(SCREEN_LAUNCHER);
  rig_press("Escape Up");
  assert_false(rig.session->over);
  rig_press("Z");
  assert_true(rig.session->over);
}

TEST(volume_and_fullscreen_last) {
  rig_play(ECHO_CART);
  rig_press("Escape Down Down Down Left Left Left Down Z");
  rig_start(NULL);
  assert_int_equal(rig.session->settings.volume, 5);
  assert_true(rig.session->settings.fullscreen);
  rig_press("F11");
  assert_false(rig.session->settings.fullscreen);
}

TEST(a_rebound_key_lasts_and_menus_keep_the_usual_ones) {
  rig_play(ECHO_CART);
  open_controls();
  rig_press("Z W Down Z Escape Down Z Z");
  rig_play(ECHO_CART);
  rig_press("Up W Down Z A");
  assert_string_equal(rig_log(), "3 upPressed\n4 upReleased\n5 downPressed\n6 downReleased\n"
                                 "7 leftPressed\n8 leftReleased\n9 aPressed\n10 aReleased\n");
  rig_press("Escape Down Down Return Up Up Return");
  assert_memory_equal(&rig.session->settings.keymap, &DEFAULT_KEYMAP, sizeof(Keymap));
}

static void assert_same_keys(const Keymap *a, const Keymap *b) {
  for (Action action = 0; action < ACTION_COUNT; action++)
    for (int i = 0; i < KEYS_PER_ACTION; i++)
      assert_string_equal(a->keys[action][i], b->keys[action][i]);
}

TEST(any_rebinding_leaves_each_action_a_key_and_survives_the_file) {
  static const char *const KEYS[] = {"Z", "A",  "X", "B",      "Up",           "R",
                                     "#", "F6", "W", "Escape", "Keypad Enter", "Return"};
  Random random = {9};
  for (int trial = 0; trial < 150; trial++) {
    Settings settings = {.keymap = DEFAULT_KEYMAP}, read;
    for (int i = random_between(&random, 1, 12); i > 0; i--)
      keymap_bind(&settings.keymap, random_between(&random, 0, ACTION_COUNT - 1),
                  KEYS[random_up_to(&random, COUNT_OF(KEYS) - 1)]);
    for (Action action = 0; action < ACTION_COUNT; action++)
      if (DEFAULT_KEYMAP.keys[action][0][0])
        assert_int_equal(keymap_find(&settings.keymap, settings.keymap.keys[action][0]), action);
    Error error;
    remove(rig_path("data/settings.txt"));
    assert_true(settings_write(&settings, &(Settings){.keymap = DEFAULT_KEYMAP},
                               &rig.options.storage, &error));
    assert_true(settings_read(&read, &rig.options.storage, &error));
    assert_same_keys(&read.keymap, &settings.keymap);
  }
}

TEST(a_bad_line_of_settings_is_named_and_the_rest_count) {
  rig_write("data/settings.txt", "\xef\xbb\xbfVolume 3 \r\n\r\nvolume 99\r\nkey  a  q");
  rig_play(ECHO_CART);
  assert_contains(rig_messages(), "settings.txt:3: skipped 'volume 99'");
  assert_int_equal(rig.session->settings.volume, 3);
  rig_press("Q");
  assert_contains(rig_log(), "aPressed");
}

TEST(the_launcher_offers_built_in_nearby_and_recent_carts) {
  rig_write("b c.cart", "-- title: Bé\nfunction draw() end");
  rig_write("a/main.lua", "function draw() end");
  rig_write("notes.txt", "");
  rig_write(".hidden.cart", "");
#ifndef _WIN32 // whose folders hold no pipes
  assert_int_equal(mkfifo(rig_path("pipe.cart"), 0600), 0);
#endif
  rig_write("data/settings.txt", "recent /gone/away.cart\n");
  rig_start(NULL);
  assert_int_equal(arrlen(rig.session->shelf.rows[ROW_FOLDER]), 2);
  assert_int_equal(arrlen(rig.session->shelf.rows[ROW_RECENT]), 0);
  rig_press("Down Right Right Z");
  assert_string_equal(rig.session->title, "Bé");
  rig_start(NULL);
  rig_press("Z");
  assert_string_equal(rig.session->title, "echo");
  rig_start(NULL);
  rig_press("Up Right Return");
  assert_string_equal(rig.session->title, "Bé");
}

TEST(the_mouse_alone_works_the_launcher_and_the_menu) {
  rig_write("a.cart", "function draw() end");
  rig_write("b.cart", "function draw() end");
  rig_start(NULL);
  click(80, 23);
  click(120, 64);
  click(64, 64);
  assert_string_equal(rig.session->title, "b");
  rig_press("Escape");
  click(74, 64);
  assert_int_equal(rig.session->settings.volume, 1);
  click(40, 37);
  assert_screen(SCREEN_PLAYING);
}

TEST(previews_are_lazy_quiet_and_limited) {
  rig_write("0.cart", "log('heard') function draw() clear(1) end");
  rig_write("1.cart", "while true do local _ = ('x'):rep(1 << 20) end");
  rig_write("2.cart", "--[[sprites\nnonsense\n]]");
  rig_write("3.cart", "function draw() end");
  rig_start(NULL);
  const ShelfCart *carts = rig.session->shelf.rows[ROW_FOLDER];
  rig_tick(20);
  assert_int_equal(carts[0].state, PREVIEW_PENDING);
  rig_press("Down");
  rig_tick(20);
  assert_int_equal(rig.session->picture[64 * SCREEN_SIZE + 64], 1);
  assert_int_equal(carts[1].state, PREVIEW_NONE);
  assert_in_range(rig.session->shelf.work, 0, CONSOLE_WORK_LIMIT / 10);
  rig_press("Right");
  rig_tick(20);
  assert_int_equal(carts[2].state, PREVIEW_NONE);
  assert_int_equal(carts[3].state, PREVIEW_PENDING);
  assert_string_equal(rig_log(), "");
  assert_string_equal(rig_messages(), "");
}

TEST(a_preview_in_a_palette_of_its_own_keeps_its_light_and_dark) {
  rig_write("own/main.lua", "-- palette: own.hex\nfunction draw() clear(0) end");
  rig_write("own/own.hex", "000000\nffffff\n");
  rig_start(NULL);
  rig_press("Down");
  rig_tick(20);
  assert_int_equal(rig.session->shelf.rows[ROW_FOLDER][0].preview[0], COLOR_COUNT - 1);
}

TEST(a_file_that_is_no_cart_is_refused_and_the_game_waits) {
  rig_play(ECHO_CART);
  rig_tick(7);
  rig_write("photo.cart", "\x89PNG\r\n\x1a\n");
  session_open(rig.session, rig_path("photo.cart"));
  rig_tick(FRAME_RATE);
  assert_screen(SCREEN_REFUSAL);
  assert_contains(rig_messages(), "PNG");
  rig_press("Escape");
  assert_screen(SCREEN_PLAYING);
  assert_frame(8);
}

TEST(a_second_failure_replaces_the_first_on_screen) {
  static const char *const PAIRS[][2] = {{"error('one')", "error('two')"},
                                         {"--[[map\nzz\n]]", "--[[sprites\nzz\n]]"}};
  rig_start(NULL);
  for (size_t pair = 0; pair < COUNT_OF(PAIRS); pair++) {
    uint8_t pictures[2][SCREEN_PIXELS];
    for (int i = 0; i < 2; i++) {
      rig_write("bad.cart", PAIRS[pair][i]);
      session_open(rig.session, rig_path("bad.cart"));
      rig_tick(1);
      memcpy(pictures[i], rig.session->picture, SCREEN_PIXELS);
    }
    assert_memory_not_equal(pictures[0], pictures[1], SCREEN_PIXELS);
  }
}

TEST(a_session_of_one_cart_offers_no_way_to_others) {
  rig.options.catalog = NULL;
  rig_play(ECHO_CART);
  rig_press("Escape Up Z");
  assert_true(rig.session->settings.fullscreen);
}

// Every tick fails the test if the shell does.
TEST(no_input_and_no_text_breaks_the_shell) {
  static const char *const KEYS[] = {"Up", "Down", "Left", "Right",  "Z",
                                     "X",  "R",    "F6",   "Escape", "Return"};
  char *odd = text_format("-- id: x\n-- title: é%%s\t%0300d\n-- author: %300s\n"
                          "saveData(1) function update(_, input)\n"
                          "  if input.b then error(('\\xff\\x80 é\\n%%'):rep(random(900))) end\n"
                          "  if input.left then error(('\\x80'):rep(3000), 0) end end",
                          7, "x");
  rig_write("odd.cart", odd);
  free(odd);
  rig_write("rival.cart", "-- id: x\nsaveData(2) function draw() end");
  rig_write("syntax.cart", "function (");
  rig_write("assets.cart", "--[[map\nzz\n]]");
  rig_start(NULL);
  Random random = {4};
  unsigned screens = 0;
  for (int i = 0; i < 2500; i++) {
    if (random_up_to(&random, 5) == 0)
      click(random_between(&random, 0, 127), random_between(&random, 0, 127));
    else
      rig_key(KEYS[random_up_to(&random, COUNT_OF(KEYS) - 1)], true);
    if (i % 100 == 0) {
      static const char *const DROPS[] = {"odd.cart", "rival.cart", "syntax.cart", "assets.cart"};
      session_open(rig.session, rig_path(DROPS[i / 100 % 4]));
    }
    rig_tick(1);
    screens |= 1U << session_screen(rig.session);
    controls_release_keys(&rig.session->controls);
    rig.session->over = false;
  }
  assert_int_equal(screens, (2U << SCREEN_ERROR) - 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(pausing_holds_the_game_and_menu_presses_never_reach_it),
      RIG_TEST(a_button_held_into_the_menu_chooses_nothing),
      RIG_TEST(once_the_menu_is_known_the_picture_is_the_carts_alone),
      RIG_TEST(restart_takes_a_fresh_seed_unless_one_was_given),
      RIG_TEST(a_menu_acts_on_release_and_only_over_the_row_that_was_pressed),
      RIG_TEST(a_restart_can_be_undone_even_after_a_second_one),
      RIG_TEST(a_double_click_or_press_on_controls_rebinds_nothing),
      RIG_TEST(a_swap_is_shown_a_nameless_key_is_refused_and_waiting_ends),
      RIG_TEST(backspace_goes_one_menu_back_and_rewind_leaves_no_inner_menu),
      RIG_TEST(the_hint_bar_never_covers_a_score),
      RIG_TEST(nor_does_the_pause_menu_or_a_notice),
      RIG_TEST(a_touch_screen_gets_no_hint_bar),
      RIG_TEST(hiding_the_game_pauses_it_even_while_it_rewinds),
      RIG_TEST(the_menu_leads_to_the_launcher_and_out),
      RIG_TEST(volume_and_fullscreen_last),
      RIG_TEST(a_rebound_key_lasts_and_menus_keep_the_usual_ones),
      RIG_TEST(any_rebinding_leaves_each_action_a_key_and_survives_the_file),
      RIG_TEST(a_bad_line_of_settings_is_named_and_the_rest_count),
      RIG_TEST(the_launcher_offers_built_in_nearby_and_recent_carts),
      RIG_TEST(the_mouse_alone_works_the_launcher_and_the_menu),
      RIG_TEST(previews_are_lazy_quiet_and_limited),
      RIG_TEST(a_preview_in_a_palette_of_its_own_keeps_its_light_and_dark),
      RIG_TEST(a_file_that_is_no_cart_is_refused_and_the_game_waits),
      RIG_TEST(a_second_failure_replaces_the_first_on_screen),
      RIG_TEST(a_session_of_one_cart_offers_no_way_to_others),
      RIG_TEST(no_input_and_no_text_breaks_the_shell),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
