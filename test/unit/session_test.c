// What a cart sees of the player, and what the player sees of a cart.
#include "test/unit/rig.h"

#include "runtime/player/capture.h"
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void tap(const char *label, const char *place) {
  controls_key_down(&rig.session->controls, 1, label, place);
  controls_key_up(&rig.session->controls, 1);
}

static void rewind_for(int ticks) {
  rig_key("R", true);
  rig_tick(ticks);
  rig_key("R", false);
}

TEST(a_tap_shorter_than_a_frame_is_one_press) {
  rig_play(ECHO_CART);
  tap("Z", "Z");
  rig_tick(5);
  assert_string_equal(rig_log(), "1 aPressed\n2 aReleased\n");
  for (int i = 0; i < 9; i++) tap("X", "X");
  rig_tick(30);
  assert_string_equal(rig_log(), "6 bPressed\n7 bReleased\n");
}

TEST(a_lift_shorter_than_a_frame_is_a_second_press) {
  rig_play(ECHO_CART);
  rig_key("Z", true);
  rig_tick(1);
  rig_key("Z", false);
  rig_key("Z", true);
  rig_tick(5);
  assert_string_equal(rig_log(), "1 aPressed\n2 aReleased\n3 aPressed\n");
}

TEST(a_button_is_held_until_its_last_key_comes_up) {
  rig_play(ECHO_CART);
  rig_key("Z", true);
  rig_press("A");
  rig_key("Z", false);
  rig_tick(1);
  assert_string_equal(rig_log(), "1 aPressed\n3 aReleased\n");
}

TEST(losing_focus_releases_keys) {
  rig_play(ECHO_CART);
  rig_key("Left", true);
  rig_tick(2);
  controls_release_keys(&rig.session->controls);
  rig_tick(2);
  assert_string_equal(rig_log(), "1 leftPressed\n3 leftReleased\n");
}

TEST(other_layouts_work_by_label_and_by_place) {
  static const char *const KEYS[][3] = {
      {"A", "Q", " aPressed"}, {"Z", "W", " aPressed"}, {"W", "Z", " aPressed"}, // AZERTY
      {"X", "B", " bPressed"}, {";", "Z", " aPressed"}, {"Q", "X", " bPressed"}, // Dvorak
      {"Я", "Z", " aPressed"},
  };
  rig_play(ECHO_CART);
  for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
    tap(KEYS[i][0], KEYS[i][1]);
    rig_tick(2);
    assert_contains(rig_log(), KEYS[i][2]);
  }
}

TEST(the_second_player_has_keys) {
  rig_play(ECHO_CART);
  rig_press("J U");
  assert_string_equal(rig_log(),
                      "1 p2.leftPressed\n2 p2.leftReleased\n3 p2.aPressed\n4 p2.aReleased\n");
}

TEST(a_cart_too_slow_to_catch_up_is_shown_after_every_frame) {
  rig_play("local n = 0 function update() n = n + 1\n"
           "  if n > 4 then for _ = 1, 400 do local _ = ('x'):rep(1 << 20) end end end");
  rig_tick(1);
  session_advance(rig.session, rig.now += 3.0 / FRAME_RATE);
  assert_frame(4);
  session_advance(rig.session, rig.now += 3.0 / FRAME_RATE);
  assert_frame(5);
}

TEST(rewinding_shows_earlier_frames_in_silence_and_play_goes_on_from_there) {
  rig_play("local n = 0 function update() n = n + 1 log(n) playPhrase(0) end\n"
           "function draw() clear(n) end\n--[[sound\nphrase 0\nC4 - - -\n]]");
  rig_tick(50);
  assert_int_not_equal(rig.session->sound.last_sample, 0);
  rig_log();
  rig_key("R", true);
  for (int frame = 49; frame >= 30; frame--) {
    rig_tick(1);
    assert_int_equal(rig.session->picture[0], frame % COLOR_COUNT);
    assert_int_equal(rig.session->sound.last_sample, 0);
  }
  rig_key("R", false);
  rig_tick(2);
  assert_string_equal(rig_log(), "31\n32\n");
}

TEST(a_long_rewind_speeds_up_and_stops_at_the_first_frame) {
  rig_play("local n = 0 function draw() n = n + 1 clear(n) end");
  rig_tick(1500);
  rewind_for(FRAME_RATE);
  assert_frame(1500 - FRAME_RATE);
  rig_tick(1);
  rewind_for(600);
  assert_frame(1);
}

TEST(a_rewind_skips_a_still_picture_and_slows_down_where_it_changed) {
  rig_play("local n = 0 function draw() n = n + 1 clear(7) print(0, 0, math.min(n, 100)) end");
  rig_tick(1000);
  rig_key("R", true);
  for (int tick = 0; tick < FRAME_RATE && timeline_frame(rig.session->timeline) >= 100; tick++)
    rig_tick(1);
  assert_frame(99);
  rig_tick(5);
  assert_frame(94);
}

TEST(the_result_is_the_final_timeline) {
  rig_play(ECHO_CART);
  rig_press("Left Right Up");
  rewind_for(4);
  rig_press("Down X");
  rewind_for(2);
  rig_stop();
  const Recording *run = &rig.result.run;
  assert_int_equal(run->last_frame, 4);
  assert_int_equal(recording_input_at(run, 1).buttons, 1 << BUTTON_LEFT);
  assert_int_equal(recording_input_at(run, 3).buttons, 1 << BUTTON_DOWN);
}

TEST(an_error_on_every_frame_is_reported_once_and_shown_and_can_be_rewound) {
  rig_play("local n = 0\nfunction update() n = n + 1 if n > 20 then error('boom') end end\n"
           "function draw() clear(1) end");
  rig_tick(100);
  assert_screen(SCREEN_ERROR);
  assert_int_not_equal(rig.session->picture[SCREEN_PIXELS / 2], 1);
  const char *report = rig_messages();
  assert_contains(report, "game.cart:2: boom\n");
  assert_null(strstr(strstr(report, "boom") + 1, "boom"));
  rewind_for(10);
  rig_tick(1);
  assert_screen(SCREEN_PLAYING);
  assert_int_equal(rig.session->picture[SCREEN_PIXELS / 2], 1);
  rig_tick(100);
  assert_screen(SCREEN_ERROR);
  assert_string_equal(rig_messages(), "");
  assert_true(rig.result.failed);
}

TEST(a_cart_without_callbacks_is_an_error_that_names_the_near_miss) {
  rig_play("function _draw() end");
  rig_press("R Escape F6");
  assert_screen(SCREEN_ERROR);
  assert_contains(rig_messages(), "_draw");
}

TEST(a_cart_has_no_system_table_even_under_the_shells_name) {
  rig_write("shell.cart", "-- title: dusk8\n-- id: shell\nlog(system) function draw() end");
  rig_start("shell.cart");
  assert_string_equal(rig_log(), "nil\n");
}

TEST(a_script_plays_and_then_the_player_takes_over) {
  Recording script;
  Error error;
  assert_true(recording_parse("x", "2 left\n4\n", 9, &script, &error));
  rig.options.script = &script;
  rig_play(ECHO_CART);
  rig_press("Z Z Z");
  assert_string_equal(rig_log(), "2 leftPressed\n4 leftReleased\n5 aPressed\n6 aReleased\n");
  rig_stop();
  recording_free(&script);
}

TEST(a_last_frame_ends_the_session_even_while_catching_up) {
  rig.options.has_last_frame = true;
  rig.options.last_frame = 2;
  rig_play(ECHO_CART);
  rig_tick(1);
  session_advance(rig.session, rig.now + 3.0 / FRAME_RATE);
  assert_true(rig.session->over);
  assert_frame(2);
}

static int gif_hundredths(const char *path) {
  int status = 0, total = 0;
  GifFileType *gif = DGifOpenFileName(path, &status);
  assert_true(gif && DGifSlurp(gif) == GIF_OK);
  for (int i = 0; i < gif->ImageCount; i++) {
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(gif, i, &control);
    total += control.DelayTime;
  }
  DGifCloseFile(gif, &status);
  return total;
}

TEST(captures_get_fresh_names_and_leave_the_game_alone) {
  rig.options.capture = capture_to_file;
  rig_write("game-1.png", "mine");
  rig_play("local n = 0 function draw() n = n + 1 setPixel(n // 20, 0, 0) log(n) end");
  rig_tick(1100);
  rewind_for(300); // past some of the pictures that are kept
  char *home = getcwd(NULL, 0);
  assert_int_equal(chdir(rig.folder), 0);
  uint32_t frame = timeline_frame(rig.session->timeline);
  rig_log();
  rig_press("F7 F6 F8");
  assert_int_equal(chdir(home), 0);
  free(home);
  assert_int_equal(strtol(rig_log(), NULL, 10), frame + 1);
  assert_string_equal(rig_messages(), "saved game-1.gif\nsaved game-2.png\nsaved game-1.input\n");
  assert_string_equal(rig_read("game-1.png"), "mine");
  assert_memory_equal(rig_read("game-2.png"), "\x89PNG", 4);
  assert_in_range(gif_hundredths(rig_path("game-1.gif")), 998, 1002);
  Recording run;
  Error error;
  assert_true(recording_read(rig_path("game-1.input"), &run, &error));
  assert_int_equal(run.last_frame, frame + 4);
  recording_free(&run);
}

static bool hold_on_select(Session *session, const Sample *sample, void *context) {
  (void)session, (void)context;
  return actions_include(sample->held, (Action)BUTTON_SELECT);
}

static bool mark_corner(Session *session, void *context) {
  (void)context;
  session->picture[0] = 3;
  return true;
}

TEST(a_tool_can_hold_the_game_and_draw_where_the_cart_cannot_see) {
  rig.options.tool = (SessionTool){.tick = hold_on_select, .draw = mark_corner};
  rig_play("function draw() log(getPixel(0, 0)) end");
  rig_press("Space Space");
  assert_string_equal(rig_log(), "7\n7\n");
  assert_int_equal(rig.session->picture[0], 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_tap_shorter_than_a_frame_is_one_press),
      RIG_TEST(a_lift_shorter_than_a_frame_is_a_second_press),
      RIG_TEST(a_button_is_held_until_its_last_key_comes_up),
      RIG_TEST(losing_focus_releases_keys),
      RIG_TEST(other_layouts_work_by_label_and_by_place),
      RIG_TEST(the_second_player_has_keys),
      RIG_TEST(a_cart_too_slow_to_catch_up_is_shown_after_every_frame),
      RIG_TEST(rewinding_shows_earlier_frames_in_silence_and_play_goes_on_from_there),
      RIG_TEST(a_long_rewind_speeds_up_and_stops_at_the_first_frame),
      RIG_TEST(a_rewind_skips_a_still_picture_and_slows_down_where_it_changed),
      RIG_TEST(the_result_is_the_final_timeline),
      RIG_TEST(an_error_on_every_frame_is_reported_once_and_shown_and_can_be_rewound),
      RIG_TEST(a_cart_without_callbacks_is_an_error_that_names_the_near_miss),
      RIG_TEST(a_cart_has_no_system_table_even_under_the_shells_name),
      RIG_TEST(a_script_plays_and_then_the_player_takes_over),
      RIG_TEST(a_last_frame_ends_the_session_even_while_catching_up),
      RIG_TEST(captures_get_fresh_names_and_leave_the_game_alone),
      RIG_TEST(a_tool_can_hold_the_game_and_draw_where_the_cart_cannot_see),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
