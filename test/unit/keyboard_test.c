// Keys, text, the wheel and the names of buttons: from the player to a cart and its recording.
#include "test/unit/rig.h"

#include <stdlib.h>

#define TYPIST                                                                                     \
  "local frame = 0\n"                                                                              \
  "function update(_, input)\n"                                                                    \
  "  frame = frame + 1\n"                                                                          \
  "  for key in pairs(input.keysPressed or {}) do log(frame .. ' ' .. key) end\n"                  \
  "  if (input.text or '') ~= '' then log(frame .. ' text ' .. input.text) end\n"                  \
  "  if input.wheel ~= 0 then log(frame .. ' wheel ' .. input.wheel) end\n"                        \
  "  if input.aPressed or input.p2.upPressed or input.startPressed then log('button') end\n"       \
  "end\n"

static const char KEYBOARD_CART[] = "-- keyboard: yes\n" TYPIST;

#define PROMPTER                                                                                   \
  "local last\n"                                                                                   \
  "function draw()\n"                                                                              \
  "  local now = table.concat({buttonName('a'), buttonName('start'), buttonName('a', 2),\n"        \
  "    buttonName('rewind'), buttonName('pause')}, ',')\n"                                         \
  "  if now ~= last then log(now) end\n"                                                           \
  "  last = now\n"                                                                                 \
  "end\n"

static void tap(const char *label, const char *place) {
  controls_key_down(&rig.session->controls, 1, label, place);
  controls_key_up(&rig.session->controls, 1);
  rig_tick(2);
}

// Ends the session, and plays its recording, through the text of a file. Returns that text.
static char *assert_replay_logs(const char *expected) {
  rig_stop();
  Bytes text = recording_format(&rig.result.run);
  Recording script;
  Error error;
  if (!recording_parse("run", text.data, text.size, &script, &error)) fail_msg("%s", error.message);

  rig_write("data/settings.txt", "key a P\n");
  rig.options.script = &script;
  rig_log();
  rig_start("game.cart");
  rig_tick((int)script.last_frame);
  rig_stop();
  assert_string_equal(rig_log(), expected);
  recording_free(&script);
  return text.data;
}

TEST(keys_go_by_place_and_letters_press_no_buttons) {
  rig_play(KEYBOARD_CART);
  tap("Z", "W");
  tap("I", "I");
  tap("Right Shift", "Right Shift");
  tap("ü", "[");
  tap("Keypad 7", "Keypad 7");
  tap("Return", "Return");
  tap("F9", "F9");
  assert_string_equal(rig_log(), "1 w\n3 i\n5 shift\n7 bracketleft\n9 numpad7\n11 enter\nbutton\n");
}

TEST(a_key_is_held_until_both_of_its_kind_are_up) {
  rig_play("-- keyboard: yes\nfunction update(_, input) log(input.keys.ctrl) end");
  rig_key("Left Ctrl", true);
  rig_press("Z");
  controls_key_down(&rig.session->controls, 1, "Right Ctrl", "Right Ctrl");
  rig_key("Left Ctrl", false);
  rig_tick(1);
  controls_release_keys(&rig.session->controls);
  rig_tick(1);
  assert_string_equal(rig_log(), "true\ntrue\ntrue\nnil\n");
}

TEST(with_the_keyboard_only_f4_rewinds_and_menus_keep_their_keys) {
  rig_play(KEYBOARD_CART);
  rig_press("R Backspace");
  assert_string_equal(rig_log(), "1 r\n3 backspace\n");
  rig_key("F4", true);
  rig_tick(2);
  rig_key("F4", false);
  assert_frame(2);

  rig_press("Escape");
  controls_text(&rig.session->controls, "z");
  rig_key("Z", true);
  rig_tick(5);
  assert_screen(SCREEN_PLAYING);
  assert_string_equal(rig_log(), "");
}

TEST(text_and_the_wheel_last_one_frame_and_are_recorded) {
  static const char LOG[] = "1 text a #\"É\\\n2 wheel -3\n4 q\n4 text Q\n";
  rig_play(KEYBOARD_CART);
  controls_text(&rig.session->controls, "a #\"");
  controls_text(&rig.session->controls, "É\\");
  rig_tick(1);
  controls_wheel(&rig.session->controls, -1);
  controls_wheel(&rig.session->controls, -2);
  rig_tick(2);
  controls_text(&rig.session->controls, "Q");
  rig_press("Q");
  assert_string_equal(rig_log(), LOG);

  char *text = assert_replay_logs(LOG);
  assert_contains(text,
                  "\n1 text=\"a #\\x22\\xc3\\x89\\x5c\"\n2 wheel=-3\n4 key.q text=\"Q\"\n5\n");
  free(text);
}

TEST(typed_text_is_there_again_after_a_rewind) {
  rig_play("-- keyboard: yes\nlocal all = ''\n"
           "function update(_, input) all = all .. input.text log(all) end");
  for (const char *const *text = (const char *const[]){"a", "b", "c", NULL}; *text; text++) {
    controls_text(&rig.session->controls, *text);
    rig_tick(1);
  }
  rig_key("F4", true);
  rig_tick(1);
  rig_key("F4", false);
  rig_log();
  rig_tick(1);
  assert_string_equal(rig_log(), "ab\n");
}

TEST(other_carts_get_the_wheel_but_no_keys) {
  rig_play(TYPIST);
  controls_text(&rig.session->controls, "z");
  controls_wheel(&rig.session->controls, 1);
  rig_press("Z F4");
  assert_string_equal(rig_log(), "1 wheel 1\nbutton\n");
  rig_stop();
  Bytes text = recording_format(&rig.result.run);
  assert_contains(text.data, "\n1 a wheel=1\n2\n4\n");
  free(text.data);
}

TEST(a_file_may_be_typed_by_hand) {
  static const char FILE_TEXT[] = "1 KEY.W Text=\"Zoë #1\" # a \"comment\r\n3 key.w wheel=+2\r\n5";
  Recording script;
  Error error;
  assert_true(recording_parse("x", FILE_TEXT, strlen(FILE_TEXT), &script, &error));
  rig.options.script = &script;
  rig_play(KEYBOARD_CART);
  rig_tick(5);
  rig_stop();
  assert_string_equal(rig_log(), "1 w\n1 text Zoë #1\n3 wheel 2\n");
  recording_free(&script);

  static const char *const BAD[][2] = {{"1 key.escape", "x:1: unknown key 'escape'"},
                                       {"1 text=hi", "text=\"Hello\""},
                                       {"1 text=\"a\\n\"", "backslash"},
                                       {"1 text=\"open", "is malformed"},
                                       {"1 wheel=1.5", "whole notches"},
                                       {"1 record=\"a\",nan", "a name and a number"},
                                       {"1 name.jump=\"A\"", "write a button"},
                                       {"known a", "'known' takes records"}};
  for (size_t i = 0; i < COUNT_OF(BAD); i++) {
    assert_false(recording_parse("x", BAD[i][0], strlen(BAD[i][0]), &script, &error));
    assert_contains(error.message, BAD[i][1]);
  }
}

TEST(names_follow_rebinding_and_pads_and_a_replay_reads_only_its_own) {
  static const char LOG[] = "Q,Enter,U,R,Esc\nW,Enter,U,R,Esc\nB,+,U,L,X\nB,+,Cross,L,X\n"
                            "W,Enter,Cross,R,Esc\n";
  rig_write("data/settings.txt", "key a Q\n");
  rig_play(PROMPTER);
  rig_tick(1);
  keymap_bind(&session_change_settings(rig.session)->keymap, (Action)BUTTON_A, "W");
  session_pad_connect(rig.session, 7, DEVICE_NINTENDO);
  rig_tick(1);
  controls_pad_button(&rig.session->controls, 7, PAD_LEFT, true);
  rig_tick(1);
  session_pad_connect(rig.session, 8, DEVICE_PLAYSTATION);
  rig_tick(1);
  rig_press("Up");
  assert_string_equal(rig_log(), LOG);

  char *text = assert_replay_logs(LOG);
  assert_contains(text, "\nknown name.a=\"Q\"\n");
  assert_contains(text, "\n2 name.a=\"W\"\n");
  free(text);
}

TEST(the_default_keys_have_the_names_of_a_headless_run) {
  static const char *const CARTS[][2] = {{PROMPTER, "Z,Enter,U,R,Esc\n"},
                                         {"-- keyboard: yes\n" PROMPTER, ",Enter,,F4,Esc\n"},
                                         {"-- rewind: no\n" PROMPTER, "Z,Enter,U,,Esc\n"}};
  for (size_t i = 0; i < COUNT_OF(CARTS); i++) {
    rig_play(CARTS[i][0]);
    rig_tick(2);
    rig_stop();
    assert_string_equal(rig_log(), CARTS[i][1]);
    assert_null(rig.result.run.first_events);
    assert_null(rig.result.run.events);
  }
}

TEST(a_cart_can_turn_rewind_off) {
  rig_play("-- rewind: no\nlocal n = 0 function update() n = n + 1 assert(n < 20) end");
  rig_key("R", true);
  rig_tick(10);
  assert_frame(10);
  rig_press("Escape");
  assert_screen(SCREEN_PAUSED);
  rig_press("Escape");
  rig_tick(30);
  assert_screen(SCREEN_ERROR);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(keys_go_by_place_and_letters_press_no_buttons),
      RIG_TEST(a_key_is_held_until_both_of_its_kind_are_up),
      RIG_TEST(with_the_keyboard_only_f4_rewinds_and_menus_keep_their_keys),
      RIG_TEST(text_and_the_wheel_last_one_frame_and_are_recorded),
      RIG_TEST(typed_text_is_there_again_after_a_rewind),
      RIG_TEST(other_carts_get_the_wheel_but_no_keys),
      RIG_TEST(a_file_may_be_typed_by_hand),
      RIG_TEST(names_follow_rebinding_and_pads_and_a_replay_reads_only_its_own),
      RIG_TEST(the_default_keys_have_the_names_of_a_headless_run),
      RIG_TEST(a_cart_can_turn_rewind_off),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
