// `dusk8 dev` without a window: saves, time travel, replays and the overlay, driven by its keys.
#include "test/unit/dev_rig.h"

#include "runtime/base/list.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Two ticks for the files to rest, and one for the first frame under the new code.
enum { SAVE_TICKS = 3, GREEN = 9, RED = 8, METERS_BOTTOM = 76 };

static Dev *dev;
static Cart *cart, *overlay;
static char *folder;

#define MOVER(speed, color)                                                                        \
  "local SPEED, COLOR = " #speed ", " #color "\n"                                                  \
  "function init(s) s.x = 0 end\n"                                                                 \
  "function update(s, input) s.x = s.x + SPEED * (input.right and 100 or 1) end\n"                 \
  "function draw() clear(COLOR) end\n"

#define STORY(step)                                                                                \
  "function init(s) s.x = 0\n"                                                                     \
  "  s.story = coroutine.wrap(function() while true do\n"                                          \
  "    s.x = s.x + " step " coroutine.yield() end end) end\n"                                      \
  "function update(s) s.story() end\n"

static CartFiles *files;

static void develop(const char *source) {
  Error error;
  rig_write("game/main.lua", source);
  folder = text_format("%s", rig_path("game"));
  files = cart_files_on_disk(folder);
  cart = cart_read(files, &error);
  DevOptions tools = rig_dev_options(cart, files, &overlay);
  dev = rig_develop(&tools, folder);
}

static int tear_down(void **state) {
  Error error;
  int result = rig_tear_down(state);
  if (!dev_destroy(dev, &error)) result = error_report(&error, stderr);
  cart_free(cart);
  cart_free(overlay);
  cart_files_free(files);
  free(folder);
  return result;
}

#define DEV_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, tear_down)

static void save(const char *source) {
  rig_write("game/main.lua", source);
  rig_tick(SAVE_TICKS);
}

// The overlay reads the key on one tick, and its command runs on the next.
static void press(const char *key) {
  ToolEvent event = {TOOL_KEY, .text = key, .place = key, .is_down = true};
  rig.session->options.tool.hear(dev, &event);
  rig_tick(2);
}

static void point(int x, int y, int buttons, int wheel) {
  ToolEvent event = {TOOL_POINTER, x, y, .buttons = buttons, .wheel = wheel};
  rig.session->options.tool.hear(dev, &event);
}

static void click(int x, int y) {
  point(x, y, TOOL_LEFT, 0);
  rig_tick(1);
  point(x, y, 0, 0);
  rig_tick(1);
}

static void finish_replay(void) {
  while (dev->whole.is_set) rig_tick(1);
}

static int frame(void) {
  return (int)timeline_frame(rig.session->timeline);
}

static int state_x(void) {
  StateRow *rows = console_state_rows(timeline_console(rig.session->timeline), NULL);
  assert_string_equal(arrlast(rows).key, "x");
  int x = (int)strtol(arrlast(rows).value, NULL, 10);
  arrfree(rows);
  return x;
}

static int game_color(int x, int y) {
  return timeline_picture(rig.session->timeline)[y * SCREEN_SIZE + x];
}

// How many pixels have this colour of the overlay's, below the meters, which depend on the clock.
static int count_in_view(int color) {
  const uint8_t RGBA[][4] = {[RED] = {0xff, 0x6b, 0x6b, 0xff}, [GREEN] = {0x7e, 0xe0, 0x8a, 0xff}};
  int count = 0;
  const ToolView *view = &dev->desk.view;
  for (int i = METERS_BOTTOM * view->width; i < view->height * view->width; i++)
    count += memcmp(&view->rgba[i], RGBA[color], 4) == 0;
  return count;
}

TEST(a_save_takes_effect_within_three_ticks) {
  develop(MOVER(1, 1));
  rig_tick(10);
  save(MOVER(20, 2));
  assert_int_equal(game_color(0, 0), 2);
  assert_frame(13);
  assert_int_equal(state_x(), 11 + 2 * 20);
  assert_string_equal(rig_messages(), "reloaded\n");
}

TEST(a_broken_save_shows_its_error_and_the_old_code_runs_on) {
  develop(MOVER(1, 1));
  rig_tick(5);
  assert_int_equal(count_in_view(RED), 0);
  save(MOVER(20, 2) "x = = 1");
  assert_contains(rig_messages(), "main.lua:5: unexpected symbol");
  assert_true(count_in_view(RED) > 1000);
  save(MOVER(20, 2) "--[[sprites\n@1\n9\n]]");
  assert_contains(rig_messages(), "main.lua:7:");
  assert_int_equal(state_x(), 11);
  save(MOVER(1, 1));
  rig_tick(FRAME_RATE);
  assert_int_equal(count_in_view(RED), 0);
}

TEST(a_save_caught_halfway_loses_nothing_even_if_it_is_valid) {
#define FIRST_HALF "function update(s) s.x = (s.x or 0) + 1 end\n"
  develop(FIRST_HALF "function draw() clear(1) end");
  rig_tick(5);
  save("");
  save(FIRST_HALF);
  rig_tick(30);
  unlink(rig_path("game/main.lua"));
  rig_tick(10);
  assert_string_equal(rig_messages(), "");
  save(FIRST_HALF "function draw() clear(2) end");
  assert_int_equal(game_color(0, 0), 2);
  assert_int_equal(state_x(), frame());
  rig_messages();
  save(FIRST_HALF); // this time it is meant
  rig_tick(FRAME_RATE);
  assert_string_equal(rig_messages(), "reloaded\n");
}

TEST(modules_in_folders_are_watched_and_other_files_are_not) {
  rig_write("game/parts/ink.lua", "return 1");
  develop("local ink = require('parts.ink') function draw() clear(ink) end");
  rig_write("game/.main.lua.swp", "x");
  rig_write("game/test/a.lua", "x");
  rig_tick(5);
  assert_string_equal(rig_messages(), "");
  rig_write("game/parts/ink.lua", "return 2");
  rig_tick(SAVE_TICKS);
  assert_int_equal(game_color(0, 0), 2);
}

TEST(after_an_error_the_next_good_save_carries_on) {
  develop("function update(s) s.x = (s.x or 0) + 1 if s.x == 8 then oops() end end");
  rig_tick(20);
  assert_contains(rig_messages(), "main.lua:1: attempt to call a nil value (global 'oops')");
  assert_frame(8);
  assert_true(count_in_view(RED) > 1000);
  save("function update(s) s.x = (s.x or 0) + 1 end");
  assert_frame(9);
  assert_int_equal(state_x(), 9);
  assert_int_equal(count_in_view(RED), 0);
}

TEST(a_runaway_frame_can_be_fixed_too) {
  develop("function update(s) s.x = (s.x or 0) + 1\n"
          "while s.x == 3 do local _ = ('x'):rep(1 << 20) end end");
  press("F1");
  rig_tick(3);
  assert_contains(rig_messages(), "too much work");
  save("function update(s) s.x = (s.x or 0) + 1 end");
  assert_int_equal(state_x(), 4);
}

TEST(a_cart_that_fails_to_start_starts_once_it_is_fixed) {
  develop("function init() oops() end function draw() end");
  press("P");
  press("F5");
  press(",");
  assert_true(count_in_view(RED) > 1000);
  save(MOVER(1, 3));
  rig_tick(2);
  assert_contains(rig_messages(), "restarting\n");
  assert_int_equal(game_color(0, 0), 3);
  save(MOVER(1, 4));
  assert_int_equal(game_color(0, 0), 4);
}

TEST(the_keys_and_the_timeline_travel_in_silence) {
  develop(MOVER(1, 1) "local plain = update function update(...) plain(...) log('tick') end");
  rig_tick(99);
  press("P");
  rig_log();
  static const struct {
    const char *key;
    int frame;
  } MOVES[] = {{",", 99}, {"[", 39}, {".", 40}, {"[", 1}, {",", 1}, {"]", 61}, {"]", 100}};
  for (size_t i = 0; i < COUNT_OF(MOVES); i++) {
    press(MOVES[i].key);
    assert_int_equal(state_x(), MOVES[i].frame);
  }
  click(10 + 350 / 4, 290);
  assert_int_equal(state_x(), 25);
  assert_string_equal(rig_log(), "");
  press("]");
  press("]");
  rig_key("Right", true);
  press(".");
  assert_int_equal(state_x(), 200);
  assert_string_equal(rig_log(), "tick\n");
}

TEST(going_back_never_undoes_an_edit) {
  develop(MOVER(1, 1));
  rig_tick(80);
  save(MOVER(20, 2));
  press("[");
  assert_int_equal(state_x(), frame());
  assert_int_equal(game_color(0, 0), 2);
  int from = frame();
  press("P");
  assert_int_equal(state_x(), from + 20);
  rig_key("R", true);
  rig_tick(10);
  assert_int_equal(game_color(0, 0), 2);
  from = frame();
  rig_key("R", false);
  rig_tick(1);
  assert_int_equal(state_x(), from + 20);
}

TEST(a_paused_save_runs_the_last_two_seconds_again) {
  develop(MOVER(1, 1));
  rig_tick(148);
  rig_key("Right", true);
  rig_tick(1);
  rig_key("Right", false);
  press("P");
  assert_int_equal(state_x(), 149 + 100);
  save(MOVER(2, 1));
  assert_frame(150);
  assert_int_equal(state_x(), 30 + 2 * (119 + 100));
  save(MOVER(3, 1) "local plain = update function update(s, i) plain(s, i) assert(s.x < 99) end");
  assert_frame(53);
  save(MOVER(5, 1));
  assert_frame(150);
  assert_int_equal(state_x(), 30 + 5 * (119 + 100));
}

#define SPRITE                                                                                     \
  "--[[sprites\n@0\n0.......\n........\n........\n........\n........\n........\n........\n......." \
  ".\n]]"

TEST(trails_of_actors_show_the_past_and_the_future) {
#define ACTOR(speed)                                                                               \
  "function init(s) s.actors = {{x = 0, y = 5, sprite = 0}} end\n"                                 \
  "function update(s) s.actors[1].x = s.actors[1].x + " #speed " end\n"                            \
  "function draw(s) clear() drawActors(s) end\n" SPRITE
  develop(ACTOR(0.5));
  rig_tick(89);
  press("[");
  save(ACTOR(1));
  assert_int_equal(game_color(30, 5), 0);
  assert_int_equal(game_color(24, 5), 3);
  assert_int_equal(game_color(90, 5), 3);
  assert_int_equal(game_color(25, 5), 7);
  assert_int_equal(console_pixels(timeline_console(rig.session->timeline))[5 * SCREEN_SIZE + 24],
                   7);
  press("T");
  assert_int_equal(game_color(24, 5), 7);
}

TEST(ghosts_show_what_moved_and_not_the_scenery_that_scrolled) {
  develop("function update(s) s.x = (s.x or 0) + 1 end\n"
          "function draw(s) clear() camera(s.x // 3, 0) rectFill(60, 90, 9, 9, 2)\n"
          "  setPixel(s.x + 30, 5, 0) camera() end");
  rig_tick(59);
  press("T");
  assert_int_equal(game_color(70, 5), 0);
  assert_int_equal(game_color(64, 5), 3);
  for (int x = 0; x < SCREEN_SIZE; x++)
    assert_int_equal(game_color(x, 94), x >= 40 && x < 49 ? 2 : 7);
}

TEST(a_replay_on_request_gives_the_run_that_the_new_code_would_have) {
  develop(MOVER(1, 1) "log('top')");
  rig_key("Right", true);
  rig_tick(2);
  rig_key("Right", false);
  rig_tick(10);
  save(MOVER(2, 1) "log('top')");
  press("P");
  press("F5");
  finish_replay();
  assert_frame(16);
  assert_int_equal(state_x(), 2 * (14 + 200));
  assert_string_equal(rig_log(), "top\n");
  save(MOVER(3, 1) "log('top')");
  assert_int_equal(state_x(), 3 * (14 + 200));
}

TEST(an_edit_that_cannot_be_merged_is_replayed) {
  develop(STORY("1"));
  rig_tick(20);
  save(STORY("10"));
  finish_replay();
  assert_contains(rig_messages(), "replaying: the function that was at main.lua:2 has changed");
  assert_int_equal(state_x(), 10 * frame());
}

TEST(an_edit_that_fails_on_old_objects_is_replayed) {
  develop("function update(s) s.bat = s.bat or {} s.x = (s.x or 0) + 1 end");
  rig_tick(20);
  save("function update(s) s.bat = s.bat or {speed = 2} s.x = (s.x or 0) + s.bat.speed end");
  finish_replay();
  assert_contains(rig_messages(), "replayed 22 frames, since the edit failed");
  assert_int_equal(state_x(), 2 * frame());
}

TEST(music_changes_as_it_plays) {
#define SONG(note)                                                                                 \
  "playChain(0, true) function draw() end\n--[[sound\nphrase 0\n" note "\nchain 0\n0\n]]"
  develop(SONG(". . C4"));
  rig_tick(5);
  save(SONG(". C4 C4"));
  assert_int_equal(rig.session->sound.last_sample, 0);
  rig_tick(20); // a step takes 25 frames
  assert_int_not_equal(rig.session->sound.last_sample, 0);
}

TEST(a_replay_that_fails_leaves_the_old_game) {
  develop(STORY("1"));
  rig_tick(20);
  save(STORY("assert(s.x < 5 and 1)"));
  finish_replay();
  assert_contains(rig_messages(), "main.lua:3: assertion failed");
  assert_int_equal(state_x(), frame());
}

TEST(a_replay_can_be_cancelled) {
  develop(STORY("1"));
  rig_tick(200);
  // Far more than a tick's share of time on any processor.
  save(STORY("10 for _ = 1, 3e6 do end"));
  int from = frame();
  press("Escape");
  assert_contains(rig_messages(), "replay cancelled");
  assert_int_equal(state_x(), from + 1);
  assert_true(count_in_view(RED) > 1000);
  press("F2");
  rig_tick(2);
  assert_int_equal(state_x(), 10 * frame());
  assert_int_equal(count_in_view(RED), 0);
}

TEST(the_real_save_is_neither_read_nor_written) {
#define SAVER "-- id: keeper\nlog(loadData()) function update() saveData(5) end"
  rig_play("-- id: keeper\nfunction update() saveData(1) end");
  rig_tick(2);
  rig_stop();
  int writes = rig.writes;
  develop(SAVER);
  rig_tick(FRAME_RATE + 1);
  press("F2");
  rig_stop();
  assert_string_equal(rig_log(), "nil\nnil\n");
  assert_int_equal(rig.writes, writes);
}

static void assert_rows(const char *expected) {
  char text[1024] = "";
  for (const StateRow *row = dev->rows; row < dev->rows + arrlen(dev->rows); row++)
    snprintf(text + strlen(text), sizeof text - strlen(text), "%*s%s %s\n", row->depth, "",
             row->key, row->value);
  assert_string_equal(text, expected);
}

TEST(a_click_opens_a_row_of_the_state_without_running_the_cart) {
  develop("function init(s) s.a = {1.5, 'two', s} s.grid = Grid.new(2, 3) s.at = {y = 2, x = 1}\n"
          "  setmetatable(s, {__pairs = error, __index = error}) end function draw() end");
  rig_tick(1);
  assert_rows("a 3 items\nat {x=1, y=2}\ngrid Grid\n");
  click(300, 120);
  click(300, 98);
  assert_rows("a 3 items\n [1] 1.5\n [2] \"two\"\n [3] 3 fields\nat {x=1, y=2}\n"
              "grid Grid\n height 3\n width 2\n");
}

TEST(bodies_and_contacts_are_drawn_outside_the_canvas) {
  develop("local world, ground = World.new{gravity = 0.2}, Grid.new(128, 8) ground:fill(1)\n"
          "world:terrain(ground, {y = 1064}) world:circle{x = 64, y = 1059, radius = 5}\n"
          "function update() world:step() end function draw() camera(0, 1000) camera() end");
  rig_tick(5);
  press("P");
  int green = count_in_view(GREEN);
  press("F1");
  assert_in_range(count_in_view(GREEN) - green, 40, 80);
  assert_in_range(count_in_view(RED), 8, 20);
  for (int i = 0; i < SCREEN_PIXELS; i++)
    assert_int_equal(console_pixels(timeline_console(rig.session->timeline))[i], 7);
}

TEST(no_text_of_the_cart_upsets_the_overlay) {
  develop(
      "-- title: \xc3\xa9\xc3\xa9 a very long title, a very long title, a very long title, yes\n"
      "function init(s) s[('k'):rep(999)] = ('\\xff'):rep(999) s[0.5] = 0/0 s[s] = log\n"
      "  for i = 1, 5000 do s[i] = {} end end\n"
      "function update(s) for _ = 1, 300 do log('\\0\\27\\n', ('w'):rep(500)) end\n"
      "  error(('\\xe2w'):rep(900) .. ':99999999999999999999999:', 0) end");
  point(300, 100, 0, -999);
  rig_tick(2);
  point(300, 230, 0, 999);
  rig_tick(2);
  assert_true(count_in_view(RED) > 1000);
}

// In every version `x` keeps step with the frame, whatever happened before.
TEST(no_order_of_keys_and_saves_loses_count_of_the_frames) {
  static const char *const KEYS[] = {"P", ",", ".", "[", "]", "T", "F1", "F2", "F5", "Escape"};
  static const char *const SAVES[] = {
      STORY("1"),
      STORY("(2 - #{0})"),
      STORY("1") "function draw() clear(2) end",
      STORY("1") "function draw(s) assert(s.x % 50 > 0) end",
      STORY("1") "x = =",
      MOVER(1, 1),
  };
  Random random = {11};
  develop(SAVES[0]);
  for (int i = 0; i < 120; i++) {
    size_t choice = (size_t)random_up_to(&random, COUNT_OF(KEYS) + COUNT_OF(SAVES) + 3);
    if (choice < COUNT_OF(KEYS))
      press(KEYS[choice]);
    else if (choice < COUNT_OF(KEYS) + COUNT_OF(SAVES))
      save(SAVES[choice - COUNT_OF(KEYS)]);
    else
      rig_tick(20);
    assert_int_equal(state_x(), frame());
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DEV_TEST(a_save_takes_effect_within_three_ticks),
      DEV_TEST(a_broken_save_shows_its_error_and_the_old_code_runs_on),
      DEV_TEST(a_save_caught_halfway_loses_nothing_even_if_it_is_valid),
      DEV_TEST(modules_in_folders_are_watched_and_other_files_are_not),
      DEV_TEST(after_an_error_the_next_good_save_carries_on),
      DEV_TEST(a_runaway_frame_can_be_fixed_too),
      DEV_TEST(a_cart_that_fails_to_start_starts_once_it_is_fixed),
      DEV_TEST(the_keys_and_the_timeline_travel_in_silence),
      DEV_TEST(going_back_never_undoes_an_edit),
      DEV_TEST(a_paused_save_runs_the_last_two_seconds_again),
      DEV_TEST(trails_of_actors_show_the_past_and_the_future),
      DEV_TEST(ghosts_show_what_moved_and_not_the_scenery_that_scrolled),
      DEV_TEST(a_replay_on_request_gives_the_run_that_the_new_code_would_have),
      DEV_TEST(an_edit_that_cannot_be_merged_is_replayed),
      DEV_TEST(an_edit_that_fails_on_old_objects_is_replayed),
      DEV_TEST(music_changes_as_it_plays),
      DEV_TEST(a_replay_that_fails_leaves_the_old_game),
      DEV_TEST(a_replay_can_be_cancelled),
      DEV_TEST(the_real_save_is_neither_read_nor_written),
      DEV_TEST(a_click_opens_a_row_of_the_state_without_running_the_cart),
      DEV_TEST(bodies_and_contacts_are_drawn_outside_the_canvas),
      DEV_TEST(no_text_of_the_cart_upsets_the_overlay),
      DEV_TEST(no_order_of_keys_and_saves_loses_count_of_the_frames),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
