// What many saves and strokes leave in the game and on its timeline.
#include "test/unit/studio_rig.h"

#include "runtime/base/list.h"
#include "runtime/cart/copy.h"

static History *history(void) {
  return timeline_history(rig.session->timeline);
}

static size_t version_bytes(void) {
  size_t bytes = 0;
  for (ptrdiff_t i = 0; i < arrlen(dev->versions); i++) bytes += cart_bytes(dev->versions[i].cart);
  return bytes;
}

TEST(a_thousand_edits_stay_within_the_cap) {
#define BULKY(step)                                                                                \
  "local bulk = {} for i = 1, 8 do bulk[i] = Grid.new(128, 128) bulk[i]:noise{seed = " step        \
  ", size = 1} end\n"                                                                              \
  "function update(s) s.frames = (s.frames or 0) + 1 s.bulk = bulk s.step = " step " end\n"
  develop_in_memory(BULKY("0"));
  for (int edit = 1; edit <= 1000; edit++) {
    Error error;
    char *source = text_format(BULKY("%d"), edit, edit);
    dev_take_save(dev, cart_parse("game", source, strlen(source), &error), &error);
    free(source);
    timeline_step(rig.session->timeline, (Input){0});
    assert_true(history_bytes(history()) <= HISTORY_CAP);
  }
  assert_true(version_bytes() < history_bytes(history()));
  assert_true(arrlen(dev->versions) < 500);

  // What is still within reach is as it was, and a replay still has the whole run.
  uint32_t first = history_first_frame(history());
  assert_in_range(first, 500, 950);
  timeline_choose(rig.session->timeline, MODE_PAUSED);
  dev->command = DEV_SEEK;
  dev->seek_frame = 1;
  rig_tick(1);
  assert_frame(first);
  user_press(".");
  assert_int_equal(strtol(user_try_line("state.step - state.frames") + 2, NULL, 10), -1);
  user_press("F5");
  while (dev->whole.is_set) rig_tick(1);
  assert_string_equal(user_try_line("state.step"), "= 1000\n");
}

TEST(kept_values_are_named) {
#define LIVES(lives)                                                                               \
  "local speed, config = " lives ", require('config') score = " lives "\n"                         \
  "function init(s) s.players = {{lives = " lives "}} config.level = " lives " end\n"              \
  "function update(s) s.players[1].lives, speed, score, config.level = 0, 0, 0, 0 end\n"
  studio_put("config.lua", "return {}");
  develop_in_memory(LIVES("3"));
  studio_save(LIVES("5"));
  const char *news = rig_messages();
  assert_contains(news, "reloaded, but kept what the game had changed: ");
  const char *const NAMES[] = {"state.players[1].lives", " speed", " score", " config.level"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) assert_contains(news, NAMES[i]);
}

TEST(a_warning_comes_with_the_save_that_causes_it_and_no_other) {
  rig_write("game/main.lua", CODE);
  develop_on_disk("game");
  copy_in("test/inputs/sheets/colour-shifted.png", "game/sprites.png");
  rig_tick(WRITE_TICKS);
  assert_contains(dev->news, "sprites.png");
  rig_messages();
  studio_save(CODE "function update() end");
  assert_string_equal(rig_messages(), "reloaded\n");
}

TEST(trails_show_only_the_new_code) {
#define SQUARE(color) "function draw() clear() rectFill(30, 30, 60, 60, " color ") end"
  develop_in_memory(SQUARE("5"));
  rig_tick(180);
  user_press("P");
  studio_save(SQUARE("0"));
  assert_true(dev->has_trails);
  assert_int_equal(game_color(50, 50), 0);

  for (int second = 0; second < 3; second++) {
    user_press("[");
    user_press("T");
    assert_true(dev->has_trails);
    assert_int_equal(game_color(50, 50), 0);
  }
}

#define FULL "11111111\n"

static void paint(int color, bool continues) {
  Error error;
  char *text =
      text_format("--[[sprites\n@0\n%d.......\n" FULL FULL FULL FULL FULL FULL FULL "]]", color);
  Cart *painted = cart_parse("game", text, strlen(text), &error), *code = cart_copy(dev->newest);
  if (!painted) fail_msg("%s", error.message);
  Module *modules = painted->modules;
  painted->modules = code->modules;
  code->modules = modules;
  cart_free(code);
  free(text);
  dev_take_assets(dev, painted, continues);
}

TEST(a_stroke_shows_at_once_runs_no_code_and_is_one_edit) {
  develop_in_memory("local start = math.random(1 << 40) function init(s) s.start = start end\n"
                    "function draw() clear(7) sprite(0, 0, 0) end\n");
  rig_tick(10);
  for (int i = 0; i < 300; i++) {
    paint(i % 7, i > 0);
    rig_tick(1);
    assert_int_equal(game_color(0, 0), i % 7);
  }
  assert_int_equal(arrlen(dev->edit_frames), 1);
  assert_true(arrlen(dev->versions) <= 2);
  assert_string_equal(rig_messages(), "");

  // Paused in the past, it keeps the future. It shows beside a broken save too.
  user_press("[");
  uint32_t last = timeline_last_frame(rig.session->timeline);
  studio_save("function draw() clear(7) sprite(0, 0, 0) end x = = 1");
  rig_tick(FRAME_RATE);
  assert_int_equal(dev->trouble.kind, ERROR_CART);
  paint(2, false);
  rig_tick(1);
  assert_int_equal(game_color(0, 0), 2);
  assert_int_equal(timeline_last_frame(rig.session->timeline), last);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(a_thousand_edits_stay_within_the_cap),
      STUDIO_TEST(kept_values_are_named),
      STUDIO_TEST(a_warning_comes_with_the_save_that_causes_it_and_no_other),
      STUDIO_TEST(trails_show_only_the_new_code),
      STUDIO_TEST(a_stroke_shows_at_once_runs_no_code_and_is_one_edit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
