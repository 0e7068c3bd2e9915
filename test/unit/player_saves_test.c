// Whose save it is, and when it is read and written.
#include "test/unit/rig.h"

#include "runtime/os/file.h"
#include <stdlib.h>
#include <string.h>

// Logs its count as it starts. `a` adds one, and `b` erases the save.
#define COUNTER(id, variant)                                                                       \
  "-- id: " id "\n-- title: " variant "\n"                                                         \
  "local count = loadData() or 0 log(count) local _ = '" variant "'\n"                             \
  "function update(_, input)\n"                                                                    \
  "  if input.aPressed then count = count + 1 saveData(count) end\n"                               \
  "  if input.bPressed then saveData(nil) end\n"                                                   \
  "end\n"

static const char SAVE[] = "data/saves/counter.save";
enum { DIALOG_TICKS = 40 };

static void start(const char *name, const char *text) {
  rig_write(name, text);
  rig_start(name);
}

static void save_two(void) {
  start("a.cart", COUNTER("counter", "first"));
  rig_press("Z Z");
  rig_stop();
  rig_log();
}

static void assert_saved(const char *line) {
  rig_log();
  rig.options.script = NULL;
  rig.options.without_saves = false;
  rig_start("a.cart");
  assert_string_equal(rig_log(), line);
}

TEST(a_save_lasts_through_restarts_and_sessions) {
  save_two();
  assert_saved("2\n");
  rig_press("Z Escape Down Z");
  assert_string_equal(rig_log(), "3\n");
  rig_press("X");
  assert_saved("0\n");
  assert_string_equal(rig_messages(), "");
}

TEST(a_save_reaches_the_disk_within_a_second_without_wearing_it_out) {
  rig_play(
      "-- id: counter\nlocal n = 0 function update() n = n + 1 saveData(math.min(n, 200)) end");
  rig_tick(200 + FRAME_RATE);
  assert_contains(rig_read(SAVE), "\n200\n");
  int writes = rig.writes;
  assert_in_range(writes, 2, 7);
  rig_tick(200);
  assert_int_equal(rig.writes, writes);
}

TEST(a_cart_keeps_its_save_when_edited_or_moved_in_turn) {
  save_two();
  start("a.cart", COUNTER("counter", "edited"));
  assert_true(file_remove(rig_path("a.cart")));
  start("b.cart", COUNTER("counter", "edited"));
  start("b.cart", COUNTER("counter", "edited again"));
  assert_string_equal(rig_log(), "2\n2\n2\n");
}

TEST(a_copy_shares_the_save_until_it_is_edited) {
  save_two();
  start("copy.cart", COUNTER("counter", "first"));
  rig_press("Z");
  assert_string_equal(rig_log(), "2\n");

  start("copy.cart", COUNTER("counter", "rewritten"));
  assert_screen(SCREEN_QUESTION);
  start("a.cart", COUNTER("counter", "the original, edited"));
  assert_string_equal(rig_log(), "3\n");

  rig_start("copy.cart");
  rig_tick(DIALOG_TICKS);
  rig_press("Down Z");
  start("copy.cart", COUNTER("counter", "rewritten again"));
  assert_screen(SCREEN_PLAYING);
}

TEST(two_carts_have_separate_saves) {
  save_two();
  start("b.cart", COUNTER("other", "first"));
  assert_string_equal(rig_log(), "0\n");
  rig_press("Z");
  assert_saved("2\n");
}

static void start_stranger(void) {
  save_two();
  start("b.cart", COUNTER("counter", "stranger"));
  rig_press("Z R F6"); // too soon to be an answer
  rig_tick(DIALOG_TICKS);
  assert_screen(SCREEN_QUESTION);
  assert_string_equal(rig.session->save.last_owner, "first");
  assert_string_equal(rig_log(), "");
}

TEST(a_stranger_that_is_refused_neither_reads_nor_writes) {
  start_stranger();
  rig_press("Z Z Z Z Z");
  assert_string_equal(rig_log(), "0\n");
  assert_saved("2\n");
}

TEST(a_stranger_that_is_allowed_shares_from_then_on) {
  start_stranger();
  rig_press("Down Z Z");
  assert_string_equal(rig_log(), "2\n");
  assert_saved("3\n");
  rig_start("b.cart");
  assert_string_equal(rig_log(), "3\n");
}

TEST(watching_a_replay_leaves_the_save_alone) {
  save_two();
  rig_start("a.cart");
  rig_press("Z");
  rig_stop();
  Recording script = recording_copy(&rig.result.run);
  rig_start("a.cart");
  rig_press("Z Z");
  rig_log();
  rig.options.script = &script;
  rig_start("a.cart");
  assert_string_equal(rig_log(), "2\n"); // the save that the recording started from
  rig_press("Z Z Z Z Z X");
  assert_saved("5\n");
  recording_free(&script);
}

TEST(a_session_without_saves_neither_reads_nor_writes) {
  save_two();
  rig.options.without_saves = true;
  rig_start("a.cart");
  assert_string_equal(rig_log(), "0\n");
  rig_press("Z");
  assert_saved("2\n");
}

TEST(a_rewind_writes_nothing_and_the_next_live_save_counts) {
  start("a.cart", COUNTER("counter", "first"));
  rig_press("Z Z Z");
  rig_key("R", true);
  rig_tick(4);
  rig_key("R", false);
  rig_tick(2 * FRAME_RATE);
  assert_contains(rig_read(SAVE), "\n3\n");
  rig_press("Z");
  assert_saved("2\n");
}

TEST(a_preview_writes_nothing) {
  rig_write("a.cart", "-- id: counter\nsaveData(1) function update() saveData(2) end");
  rig_start(NULL);
  rig_press("Down");
  rig_tick(2 * FRAME_RATE);
  assert_int_equal(rig.session->shelf.rows[ROW_FOLDER][0].state, PREVIEW_READY);
  rig_stop();
  assert_null(rig_read(SAVE));
}

TEST(each_damaged_save_is_set_aside_with_a_message) {
  save_two();
  char *flipped = text_format("%s", rig_read(SAVE)), *cut = text_format("%.20s", flipped);
  strstr(flipped, "\n2\n")[1] = '9';
  char *huge = text_format("%2000000s", "x");
  const char *damaged[] = {flipped, cut, "", "\xff\xfe junk", huge};
  for (int i = 0; i < (int)COUNT_OF(damaged); i++) {
    rig_stop();
    rig_write(SAVE, damaged[i]);
    assert_saved("0\n");
    char *aside = text_format("%s.damaged-%d", SAVE, i + 1);
    assert_contains(rig_messages(), aside + strlen("data/"));
    assert_contains(rig.session->notice, "damaged");
    rig_press("Z");
    assert_saved("1\n");
    if (damaged[i] != huge) assert_string_equal(rig_read(aside), damaged[i]);
    free(aside);
  }
  free(flipped);
  free(cut);
  free(huge);
}

TEST(a_save_that_an_editor_has_written_again_still_loads) {
  save_two();
  char copy[512] = "\xef\xbb\xbf", *end = copy + strlen(copy);
  for (const char *at = rig_read(SAVE); *at; at++)
    end += *at == '\n' ? sprintf(end, " \r\n") : sprintf(end, "%c", *at);
  rig_write(SAVE, copy);
  assert_saved("2\n");
}

TEST(a_save_from_a_newer_version_is_left_as_it_is) {
  rig_write(SAVE, "dusk8 save 99 something new\n");
  start("a.cart", COUNTER("counter", "first"));
  rig_press("Z");
  rig_stop();
  assert_contains(rig_messages(), "newer dusk8");
  assert_string_equal(rig_read(SAVE), "dusk8 save 99 something new\n");
}

TEST(a_full_disk_is_reported_once_and_the_save_is_written_when_there_is_room) {
  save_two();
  rig_start("a.cart");
  rig_tick(1);
  rig.disk_is_full = true;
  rig_press("Z");
  rig_tick(4 * FRAME_RATE);
  assert_string_equal(rig_messages(), "saves/counter.save: cannot write: the disk is full\n");
  assert_contains(rig_read(SAVE), "\n2\n");
  rig.disk_is_full = false;
  rig_tick(FRAME_RATE);
  assert_contains(rig_read(SAVE), "\n3\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_save_lasts_through_restarts_and_sessions),
      RIG_TEST(a_save_reaches_the_disk_within_a_second_without_wearing_it_out),
      RIG_TEST(a_cart_keeps_its_save_when_edited_or_moved_in_turn),
      RIG_TEST(a_copy_shares_the_save_until_it_is_edited),
      RIG_TEST(two_carts_have_separate_saves),
      RIG_TEST(a_stranger_that_is_refused_neither_reads_nor_writes),
      RIG_TEST(a_stranger_that_is_allowed_shares_from_then_on),
      RIG_TEST(watching_a_replay_leaves_the_save_alone),
      RIG_TEST(a_session_without_saves_neither_reads_nor_writes),
      RIG_TEST(a_rewind_writes_nothing_and_the_next_live_save_counts),
      RIG_TEST(a_preview_writes_nothing),
      RIG_TEST(each_damaged_save_is_set_aside_with_a_message),
      RIG_TEST(a_save_that_an_editor_has_written_again_still_loads),
      RIG_TEST(a_save_from_a_newer_version_is_left_as_it_is),
      RIG_TEST(a_full_disk_is_reported_once_and_the_save_is_written_when_there_is_room),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
