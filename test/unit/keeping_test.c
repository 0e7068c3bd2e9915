// Nothing of a player's is lost: not to a rewind, nor to another window on the same data folder.
#include "test/unit/rig.h"

#include "runtime/base/list.h"
#include "runtime/cart/save.h"
#include "runtime/console/replay.h"
#include <stdlib.h>

// `a` scores 100 and `b` 10, and `up` takes 9.5 seconds. It logs each new best that it sees.
static const char RECORDER[] =
    "-- id: game\n"
    "local seen = loadRecord('best') log('starts', seen, loadRecord('lap time'))\n"
    "function update(_, input)\n"
    "  if input.aPressed then saveRecord('best', 100) end\n"
    "  if input.bPressed then saveRecord('best', 10) end\n"
    "  if input.upPressed then saveRecord('lap time', 9.5, 'lowest') end\n"
    "  if input.downPressed then saveRecord('lap time', 12.0, 'lowest') end\n"
    "  if loadRecord('best') ~= seen then seen = loadRecord('best') log(seen) end\n"
    "end\n"
    "function draw() clear() print(0, 0, seen or 0, 0) end\n";

// The same with only a save. While `right` is held, it saves on every frame.
static const char SAVER[] = "-- id: game\n"
                            "log(loadData())\n"
                            "function update(_, input)\n"
                            "  local score = input.aPressed and 100 or input.bPressed and 10\n"
                            "  if score and score > (loadData() or 0) then saveData(score) end\n"
                            "  if input.right then saveData(1000 + random(1 << 40)) end\n"
                            "end\n";

static const char RECORDS[] = "data/saves/game.records", SAVE[] = "data/saves/game.save";
static const char KEPT[] = "data/saves/game.kept", SETTINGS[] = "data/settings.txt";

static Session *other;

static void switch_windows(void) {
  Session *session = rig.session;
  rig.session = other;
  other = session;
  rig.now += 1;
}

static void open_two_windows(const char *cart) {
  Error error;
  rig.options.result = NULL;
  rig_play(cart);
  rig.options.fresh_seed++;
  other = session_create(&rig.options, &error);
  rig_log();
}

static void close_both(void) {
  rig_stop();
  switch_windows();
  rig_stop();
}

static void rewind_for(int ticks) {
  rig_key("R", true);
  rig_tick(ticks);
  rig_key("R", false);
}

static int kept_count(void) {
  int lines = 0;
  for (const char *at = rig_read(KEPT); at && *at; at++) lines += *at == '\n';
  return MAX(lines - 1, 0);
}

TEST(a_record_outlasts_a_rewind_and_arrives_on_the_next_frame) {
  rig_play(RECORDER);
  rig_tick(5);
  rig_press("Z Up");
  rewind_for(6);
  rig_log();
  rig_tick(1);
  assert_string_equal(rig_log(), "100\n");

  rig_press("X Down");
  rig_start("game.cart");
  assert_string_equal(rig_log(), "starts\t100\t9.5\n");
}

TEST(a_recording_holds_the_records_that_its_run_began_with_and_heard_of) {
  rig_play(RECORDER);
  rig_press("X Down");
  rig_start("game.cart");
  rig_tick(5);
  rig_press("Z");
  rewind_for(4);
  rig_tick(20);
  rig_stop();

  Bytes text = recording_format(&rig.result.run);
  assert_contains(text.data, "\nknown record=\"best\",10 record=\"lap time\",12.0,lowest\n");
  assert_contains(text.data, "\n4 record=\"best\",100\n");

  Recording script;
  Error error;
  assert_true(recording_parse("run", text.data, text.size, &script, &error));
  rig_write(RECORDS, "dusk8 records 1\nrecord=\"best\",777\n");
  rig.options.script = &script;
  rig_log();
  rig_start("game.cart");
  rig_tick(23);
  rig_stop();
  assert_string_equal(rig_log(), "starts\t10\t12.0\n100\n");
  assert_string_equal(rig_messages(), "");
  assert_contains(rig_read(RECORDS), "777");
  recording_free(&script);
  free(text.data);
}

TEST(two_windows_keep_the_best_of_each_record_and_hear_of_the_others) {
  open_two_windows(RECORDER);
  rig_press("Z Down");
  session_write(rig.session);
  switch_windows();
  rig_press("X Up");
  rig_log();
  rig_write(RECORDS, "dusk8 records 1\nrecord=\"best\",300\nrecord=\"lap time\",12.0,lowest\n");
  rig_tick(FRAME_RATE + 1);
  assert_string_equal(rig_log(), "300\n");

  close_both();
  assert_string_equal(rig_read(RECORDS),
                      "dusk8 records 1\nrecord=\"best\",300\nrecord=\"lap time\",9.5,lowest\n");
}

TEST(a_stranger_must_ask_for_records_too) {
  rig_play(RECORDER);
  rig_press("X");
  rig_write("other.cart", "-- id: game\nsaveRecord('best', 999) function draw() end");
  rig_start("other.cart");
  assert_screen(SCREEN_QUESTION);
  rig_tick(FRAME_RATE);
  rig_press("Z");
  assert_screen(SCREEN_PLAYING);
  rig_stop();
  assert_string_equal(rig_read(RECORDS), "dusk8 records 1\nrecord=\"best\",10\n");
}

TEST(damaged_records_are_set_aside_and_their_good_lines_stay) {
  rig_write(RECORDS, "\xef\xbb\xbf"
                     "dusk8 records 1 \r\nrecord=\"best\",55\r\nrecord=\"lap ti");
  rig_play(RECORDER);
  rig_stop();
  assert_contains(rig_messages(), "saves/game.records.damaged-1");
  assert_string_equal(rig_read(RECORDS), "dusk8 records 1\nrecord=\"best\",55\n");

  rig_write(RECORDS, "dusk8 records 2\n");
  rig_play(RECORDER);
  rig_press("Z");
  rig_stop();
  assert_contains(rig_messages(), "newer dusk8");
  assert_string_equal(rig_read(RECORDS), "dusk8 records 2\n");
}

TEST(a_record_whose_direction_is_edited_starts_afresh_and_loses_nothing) {
  rig_play("-- id: game\nsaveRecord('time', 30) function draw() end");
  rig_play("-- id: game\nsaveRecord('time', 40, 'lowest') log(loadRecord('time'))\n"
           "function draw() end");
  rig_play("-- id: game\nsaveRecord('time', 1) log(loadRecord('time')) function draw() end");
  assert_string_equal(rig_log(), "40\n30\n");
}

TEST(a_save_from_a_rewound_future_is_kept_and_the_menu_brings_it_back) {
  rig_play(SAVER);
  rig_tick(5);
  rig_press("Z");
  rewind_for(4);
  rig_press("X");
  rig_tick(FRAME_RATE);
  assert_contains(rig.session->notice, "pause menu");
  assert_contains(rig_read(SAVE), "\n10\n");
  assert_contains(rig_read(KEPT), " rewind 100\n");

  rig_start("game.cart");
  rig_log();
  rig_press("Escape Down Down Z");
  rig_tick(FRAME_RATE);
  rig_press("Z");
  assert_string_equal(rig_log(), "100\n");
  rig_stop();
  assert_contains(rig_read(SAVE), "\n100\n");
  assert_contains(rig_read(KEPT), " swap 10\n");
  assert_int_equal(kept_count(), 1);
}

TEST(saves_that_follow_from_each_other_keep_nothing) {
  rig_play(SAVER);
  rig_press("X Z");
  rig_tick(20);
  rewind_for(10);
  rig_key("Right", true);
  rig_tick(3 * FRAME_RATE);
  rig_press("Escape Down Z Right");
  rig_stop();
  assert_null(rig_read(KEPT));
  assert_string_equal(rig_messages(), "");
}

TEST(many_rewinds_keep_several_saves_and_the_first_of_them) {
  rig_play(SAVER);
  rig_tick(5);
  rig_press("Z");
  rig_key("Right", true);
  for (int i = 0; i < 3 * KEPT_LIMIT; i++) {
    rewind_for(4);
    rig_tick(9);
    assert_in_range(kept_count(), 0, i + 1);
  }
  rig_stop();
  assert_int_equal(kept_count(), KEPT_LIMIT);
  assert_contains(rig_read(KEPT), " rewind 100\n");
}

static void keep_at(KeptSave **kept, int64_t time) {
  char value[32];
  snprintf(value, sizeof value, "%d", (int)time);
  KeptSave save = {time, KEPT_REWIND, save_of_value(span_of(value))};
  kept_add(kept, &save);
  free(save.text.data);
}

TEST(the_first_save_of_today_outlasts_a_full_list_and_an_evening_of_rewinds) {
  enum { DAY = 86400, TODAY = 100 * DAY };
  KeptSave *kept = NULL;
  for (int day = 0; day < 100; day += 3) keep_at(&kept, (int64_t)day * DAY);
  for (int i = 0; i < 500; i++) keep_at(&kept, TODAY + 20 * i);

  bool has_first = false;
  for (int i = 0; i < KEPT_LIMIT; i++) has_first |= kept[i].time == TODAY;
  assert_true(has_first);
  kept_free(&kept);
}

TEST(another_windows_save_is_kept) {
  open_two_windows(SAVER);
  rig_press("Z");
  session_write(rig.session);
  switch_windows();
  rig_press("X");
  close_both();
  assert_contains(rig_messages(), "a save was replaced");
  assert_contains(rig_read(SAVE), "\n10\n");
  assert_contains(rig_read(KEPT), " window 100\n");
}

TEST(a_save_that_is_repeated_replaces_another_windows_but_not_itself) {
  open_two_windows("-- id: game\n"
                   "function update(_, input)\n"
                   "  if input.a or input.b then saveData(input.a and 100 or 10) end\n"
                   "end");
  const char *const keys[] = {"Z", "X", "Z"};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    if (i > 0) switch_windows();
    rig_press(keys[i]);
    session_write(rig.session);
  }
  assert_contains(rig_read(SAVE), "\n100\n");
  assert_contains(rig_read(KEPT), " window 10\n");

  int writes = rig.writes;
  rig_press("Z");
  session_write(rig.session);
  assert_int_equal(rig.writes, writes);
  close_both();
}

TEST(two_windows_that_save_in_turn_keep_only_each_others_latest) {
  open_two_windows(SAVER);
  for (int i = 0; i < 40; i++) {
    rig_press("Right");
    session_write(rig.session);
    switch_windows();
  }
  assert_int_equal(kept_count(), 1);
  Span latest = save_value(rig.session->save.text.data, rig.session->save.text.size);
  assert_memory_equal(strstr(rig_read(KEPT), "window ") + strlen("window "), latest.text,
                      latest.size);
  close_both();
}

TEST(a_restart_takes_up_another_windows_save) {
  open_two_windows(SAVER);
  rig_press("Z");
  session_write(rig.session);
  switch_windows();
  rig_press("Escape Down Z Right");
  assert_string_equal(rig_log(), "100\n");
  close_both();
  assert_null(rig_read(KEPT));
}

TEST(a_save_that_cannot_be_kept_is_not_replaced) {
  open_two_windows(SAVER);
  rig_press("Z");
  session_write(rig.session);
  switch_windows();
  rig_write(KEPT, "dusk8 kept 2\n");
  rig_press("X");
  close_both();
  assert_contains(rig_messages(), "game.kept is from a newer dusk8");
  assert_contains(rig_read(SAVE), "\n100\n");
}

TEST(no_damage_to_the_files_upsets_the_menu_or_a_write) {
  static const char *const FILES[] = {SAVE, RECORDS, KEPT};
  static const char BYTES[] = "\"\\,\n -.e9{}x\xff";
  char *whole[COUNT_OF(FILES)];
  rig_play("-- id: game\nsaveRecord('a \"b\"', 1.5, 'lowest')\n"
           "function update(_, input) if input.a then saveData({random(999), 'é'}) end end");
  rig_press("Left Z Z");
  rewind_for(3);
  rig_press("Z");
  rig_stop();
  for (size_t i = 0; i < COUNT_OF(FILES); i++) whole[i] = text_format("%s", rig_read(FILES[i]));

  Random random = {5};
  for (int trial = 0; trial < 45; trial++) {
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
      char *text = text_format("%s", whole[i]);
      text[random_up_to(&random, strlen(text) - 1)] =
          BYTES[random_up_to(&random, sizeof BYTES - 1)];
      rig_write(FILES[i], i == (size_t)trial % COUNT_OF(FILES) ? text : whole[i]);
      free(text);
    }
    rig_start("game.cart");
    rig_press("Z Escape Down Down Z Down Up Z");
    rig_stop();
  }
  assert_contains(rig_messages(), "game.kept.damaged-1");
  for (size_t i = 0; i < COUNT_OF(FILES); i++) free(whole[i]);
}

TEST(a_stale_window_writes_only_the_settings_that_it_changed) {
  rig_write(SETTINGS, "# mine\nvolume 4\nof a later version\n");
  open_two_windows(ECHO_CART);
  keymap_bind(&session_change_settings(rig.session)->keymap, (Action)BUTTON_A, "Q");
  session_change_settings(rig.session)->volume = 2;
  settings_add_recent(session_change_settings(rig.session), "echo");
  session_write(rig.session);

  switch_windows();
  keymap_bind(&session_change_settings(rig.session)->keymap, (Action)BUTTON_B, "E");
  rig_press("Escape");
  close_both();
  assert_contains(rig_read(SETTINGS), "volume 2\nfullscreen off\nhints off\nkey a Q\nkey b E\n");
  assert_contains(rig_read(SETTINGS), "recent echo\n");
  assert_contains(rig_read(SETTINGS), "# mine\nof a later version\n");
}

// As a page does, when another tab got in between its reading and its writing.
TEST(a_round_of_writes_that_was_dropped_is_merged_again) {
  open_two_windows("-- id: game\n"
                   "function update(_, input)\n"
                   "  local score = input.aPressed and 100 or input.bPressed and 10\n"
                   "  if score then saveData(score) saveRecord(score .. '', 1) end\n"
                   "end");
  session_write(other);
  rig_key("X", true);
  rig_tick(1);
  session_change_settings(rig.session)->volume = 1;
  session_write(rig.session);
  assert_int_equal(remove(rig_path(SAVE)) | remove(rig_path(RECORDS)) | remove(rig_path(SETTINGS)),
                   0);

  switch_windows();
  rig_press("Z F11");
  session_write(rig.session);
  session_write_again(other);
  close_both();
  assert_contains(rig_read(SAVE), "\n10\n");
  assert_contains(rig_read(KEPT), " window 100\n");
  assert_contains(rig_read(RECORDS), "record=\"10\",1\nrecord=\"100\",1\n");
  assert_contains(rig_read(SETTINGS), "volume 1\nfullscreen on\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_record_outlasts_a_rewind_and_arrives_on_the_next_frame),
      RIG_TEST(a_recording_holds_the_records_that_its_run_began_with_and_heard_of),
      RIG_TEST(two_windows_keep_the_best_of_each_record_and_hear_of_the_others),
      RIG_TEST(a_stranger_must_ask_for_records_too),
      RIG_TEST(damaged_records_are_set_aside_and_their_good_lines_stay),
      RIG_TEST(a_record_whose_direction_is_edited_starts_afresh_and_loses_nothing),
      RIG_TEST(a_save_from_a_rewound_future_is_kept_and_the_menu_brings_it_back),
      RIG_TEST(saves_that_follow_from_each_other_keep_nothing),
      RIG_TEST(many_rewinds_keep_several_saves_and_the_first_of_them),
      RIG_TEST(the_first_save_of_today_outlasts_a_full_list_and_an_evening_of_rewinds),
      RIG_TEST(another_windows_save_is_kept),
      RIG_TEST(a_save_that_is_repeated_replaces_another_windows_but_not_itself),
      RIG_TEST(two_windows_that_save_in_turn_keep_only_each_others_latest),
      RIG_TEST(a_restart_takes_up_another_windows_save),
      RIG_TEST(a_save_that_cannot_be_kept_is_not_replaced),
      RIG_TEST(no_damage_to_the_files_upsets_the_menu_or_a_write),
      RIG_TEST(a_stale_window_writes_only_the_settings_that_it_changed),
      RIG_TEST(a_round_of_writes_that_was_dropped_is_merged_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
