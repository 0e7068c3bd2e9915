// The author's tools in `dusk8 dev`: many edits, assets, Numbers and asking why, on carts in
// memory.
#include "test/unit/dev_rig.h"

#include "runtime/base/list.h"
#include "runtime/cart/copy.h"
#include <stdlib.h>
#include <string.h>

// Places in the smallest view.
enum { LIST_X = 330, NUMBER_ROWS_Y = 43, STATE_ROWS_Y = 98, ROW = 11, GAME_X = 4, GAME_Y = 23 };

static Dev *dev;
static CartFiles *files;
static Cart *cart, *overlay;
static char opened[256];

static bool note_opening(CartFiles *in, const char *file, int line, Error *error) {
  (void)in, (void)error;
  snprintf(opened, sizeof opened, "%s:%d", file, line);
  return true;
}

static void put(const char *file, const char *text) {
  Error error;
  if (!files) files = cart_files_in_memory("game", false);
  assert_true(files->write(files, file, (Bytes){(char *)text, strlen(text)}, &error));
}

static void assert_file(const char *file, const char *expected) {
  Bytes content;
  Error error;
  assert_true(files->read(files, file, CART_SIZE_LIMIT, &content, &error));
  assert_string_equal(content.data, expected);
  free(content.data);
}

static void develop(const char *source) {
  Error error;
  put("main.lua", source);
  if (!(cart = cart_read(files, &error))) fail_msg("%s", error.message);
  DevOptions tools = rig_dev_options(cart, files, &overlay);
  tools.open = note_opening;
  dev = rig_develop(&tools, "game");
  rig_tick(1);
}

static int tear_down(void **state) {
  Error error;
  int result = rig_tear_down(state);
  if (!dev_destroy(dev, &error)) result = error_report(&error, stderr);
  cart_free(cart);
  cart_free(overlay);
  cart_files_free(files);
  files = NULL;
  return result;
}

#define DEV_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, tear_down)

static void send(ToolEvent event) {
  rig.session->options.tool.hear(dev, &event);
  rig_tick(1);
  if (dev->overlay->fault.kind != ERROR_NONE) fail_msg("%s", dev->overlay->fault.message);
}

static void press(int modifiers, const char *key) {
  send((ToolEvent){TOOL_KEY, .modifiers = modifiers, .text = key, .place = key, .is_down = true});
  rig_tick(2);
}

static void enter(const char *text) {
  send((ToolEvent){TOOL_TEXT, .text = text});
  press(0, "Return");
}

static void point(int x, int y, int buttons) {
  send((ToolEvent){TOOL_POINTER, x, y, .buttons = buttons});
}

static void click(int x, int y) {
  point(x, y, TOOL_LEFT);
  point(x, y, 0);
}

static void save(const char *source) {
  put("main.lua", source);
  rig_tick(3);
}

static void show_numbers(void) {
  press(TOOL_CTRL, "5");
  rig_tick(3);
}

// Row 0 is the first file's name.
static void drag(int row, int pixels) {
  int y = NUMBER_ROWS_Y + row * ROW;
  point(LIST_X, y, TOOL_LEFT);
  for (int moved = 0; moved != pixels;)
    point(LIST_X + (moved += pixels > 0 ? 1 : -1), y, TOOL_LEFT);
  point(LIST_X + pixels, y, 0);
  rig_tick(3);
}

static const char *try_line(const char *line) {
  rig_log();
  press(TOOL_CTRL, "E");
  enter(line);
  return strchr(rig_log(), '\n') + 1;
}

static History *history(void) {
  return timeline_history(rig.session->timeline);
}

static int game_color(int x, int y) {
  return timeline_picture(rig.session->timeline)[y * SCREEN_SIZE + x];
}

static size_t version_bytes(void) {
  size_t bytes = 0;
  for (ptrdiff_t i = 0; i < arrlen(dev->versions); i++) bytes += cart_bytes(dev->versions[i].cart);
  return bytes;
}

// Edits.

TEST(a_thousand_edits_stay_within_the_cap) {
#define BULKY(step)                                                                                \
  "local bulk = {} for i = 1, 8 do bulk[i] = Grid.new(128, 128) bulk[i]:noise{seed = " step        \
  ", size = 1} end\n"                                                                              \
  "function update(s) s.frames = (s.frames or 0) + 1 s.bulk = bulk s.step = " step " end\n"
  develop(BULKY("0"));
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
  dev->wish = WISH_SEEK;
  dev->wished_frame = 1;
  rig_tick(1);
  assert_frame(first);
  press(0, ".");
  assert_int_equal(strtol(try_line("state.step - state.frames") + 2, NULL, 10), -1);
  press(0, "F5");
  while (dev->whole.is_set) rig_tick(1);
  assert_string_equal(try_line("state.step"), "= 1000\n");
}

TEST(kept_values_are_named) {
#define LIVES(lives)                                                                               \
  "local speed, config = " lives ", require('config') score = " lives "\n"                         \
  "function init(s) s.players = {{lives = " lives "}} config.level = " lives " end\n"              \
  "function update(s) s.players[1].lives, speed, score, config.level = 0, 0, 0, 0 end\n"
  put("config.lua", "return {}");
  develop(LIVES("3"));
  save(LIVES("5"));
  const char *news = rig_messages();
  assert_contains(news, "reloaded, but kept what the game had changed: ");
  const char *const NAMES[] = {"state.players[1].lives", " speed", " score", " config.level"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) assert_contains(news, NAMES[i]);
}

TEST(trails_show_only_the_new_code) {
#define SQUARE(color) "function draw() clear() rectFill(30, 30, 60, 60, " color ") end"
  develop(SQUARE("5"));
  rig_tick(180);
  press(0, "P");
  save(SQUARE("0"));
  assert_true(dev->has_trails);
  assert_int_equal(game_color(50, 50), 0);

  for (int second = 0; second < 3; second++) {
    press(0, "[");
    press(0, "T");
    assert_true(dev->has_trails);
    assert_int_equal(game_color(50, 50), 0);
  }
}

TEST(the_work_bar_is_scaled_to_a_frame) {
  develop("function update() for _ = 1, 1500000 do end end");
  rig_tick(2);
  const ToolView *view = &dev->desk.view;
  const uint32_t *bar = view->rgba + 52 * (ptrdiff_t)view->width + 309;
  int length = 0;
  while (bar[length] == bar[0]) length++;
  double share = (double)timeline_console(rig.session->timeline)->frame_work * FRAME_RATE / 1e9;
  assert_in_range(share * 100, 20, 80);
  assert_in_range(length, share * 83 - 2, share * 83 + 2);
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
  develop("local start = math.random(1 << 40) function init(s) s.start = start end\n"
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
  press(0, "[");
  uint32_t last = timeline_last_frame(rig.session->timeline);
  save("function draw() clear(7) sprite(0, 0, 0) end x = = 1");
  rig_tick(FRAME_RATE);
  assert_int_equal(dev->trouble.kind, ERROR_CART);
  paint(2, false);
  rig_tick(1);
  assert_int_equal(game_color(0, 0), 2);
  assert_int_equal(timeline_last_frame(rig.session->timeline), last);
}

// Numbers.

TEST(a_drag_changes_the_game_as_it_goes_and_only_its_number_in_the_file) {
#define TUNED(size)                                                                                \
  "\xef\xbb\xbf-- SIZE = 20\r\nlocal NAME, SIZE <const> = 'é = 20', " size " -- was 20\r\n"        \
  "function draw() clear(7) rectFill(0, 0, SIZE, 20, 1) end\r\n"
  develop(TUNED("20"));
  show_numbers();
  point(LIST_X, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
  point(LIST_X + 20, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
  rig_tick(1);
  assert_int_equal(game_color(29, 0), 1);
  assert_int_equal(game_color(30, 0), 7);
  assert_file("main.lua", TUNED("20"));

  size_t bytes = history_bytes(history());
  for (int i = 0; i < 400; i++) point(LIST_X + 2 * (i % 101), NUMBER_ROWS_Y, TOOL_LEFT);
  assert_true(history_bytes(history()) < bytes + (256 << 10));
  assert_true(arrlen(dev->versions) <= 2);
  point(LIST_X + 200, 0, 0);
  rig_tick(10);
  assert_file("main.lua", TUNED("120"));
  assert_int_equal(arrlen(dev->edit_frames), 1);
  assert_int_equal(dev->dial.result, DIAL_SHOWS);
  assert_string_equal(rig_messages(), "");

  press(TOOL_CTRL, "Z");
  assert_file("main.lua", TUNED("20"));
  assert_int_equal(game_color(20, 0), 7);
  rig_tick(3);
  press(TOOL_CTRL, "Y");
  assert_file("main.lua", TUNED("120"));
}

TEST(a_paused_drag_runs_the_last_seconds_again_with_trails) {
  develop("local SPEED = 0.25\nfunction update(s) s.x = (s.x or 0) + SPEED end\n"
          "function draw(s) clear(7) rectFill(s.x, 0, 2, 2, 0) end");
  rig_tick(197);
  press(0, "P");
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
  develop("f = tostring " LISTED("1", "-1", "0.5", "1e3", "0.06", "0x0F", "1200"));
  assert_string_equal(rig_messages(), "");
  save("f = tostring " LISTED("1", "-1", "0.5", "1e3", "0.06", "0x0F", "1200") "\n");
  show_numbers();
  for (int row = 0; row < 7; row++) {
    press(0, "Tab");
    press(0, "+");
    rig_tick(35);
  }
  assert_file("main.lua",
              "f = tostring " LISTED("2", "0", "0.51", "1100.0", "0.061", "0x10", "1210") "\n");
}

TEST(a_number_in_a_packed_module_is_written_and_opened_where_it_is) {
#define PACKED(size)                                                                               \
  "local rules = require('rules')\nfunction draw() clear(rules.SIZE) end\n\n"                      \
  "--[[module rules.lua\nreturn {\n  SIZE = " size ",\n}\n]]\n"
  files = cart_files_in_memory("game.cart", true);
  develop(PACKED("1"));
  show_numbers();
  press(0, "Tab");
  press(TOOL_CTRL, "E");
  enter("3");
  assert_file("main.lua", PACKED("3"));
  assert_int_equal(game_color(0, 0), 3);
  press(TOOL_CTRL, "O");
  assert_string_equal(opened, "main.lua:6");
}

TEST(a_value_that_the_game_has_copied_is_offered_a_replay) {
  develop("local WIDTH = 20\nlocal frame, level = 0\n"
          "function update() frame = frame + 1 if frame == 5 then level = {width = WIDTH} end end\n"
          "function draw() clear(7) rectFill(0, 0, level and level.width or 0, 9, 1) end");
  rig_tick(10);
  show_numbers();
  drag(1, 20);
  assert_int_equal(dev->dial.result, DIAL_COPIED);
  assert_int_equal(game_color(25, 0), 7);

  press(TOOL_CTRL, "K");
  enter("new number");
  while (dev->whole.is_set) rig_tick(1);
  assert_int_equal(game_color(25, 0), 1);
  assert_int_equal(dev->dial.result, DIAL_SHOWS);
}

TEST(a_drag_survives_values_that_fail_a_save_and_the_need_for_a_replay) {
#define WRAPPED(wrap, color)                                                                       \
  "local WRAP = " wrap "\nlocal world = World.new{wrap = WRAP}\n"                                  \
  "function draw() clear(" color ") setPixel(world.wrap - 100, 0, 0) end"
  develop(WRAPPED("128", "7"));
  show_numbers();
  point(LIST_X, NUMBER_ROWS_Y + ROW, TOOL_LEFT);
  point(LIST_X - 300, NUMBER_ROWS_Y, TOOL_LEFT);
  rig_tick(1);
  assert_int_equal(dev->trouble.kind, ERROR_CART);
  save(WRAPPED("128", "6"));
  point(LIST_X + 20, NUMBER_ROWS_Y, TOOL_LEFT);
  point(LIST_X + 20, NUMBER_ROWS_Y, 0);
  for (rig_tick(1); dev->whole.is_set;) rig_tick(1);
  assert_file("main.lua", WRAPPED("138", "6"));
  assert_int_equal(game_color(38, 0), 0);
  assert_int_equal(dev->trouble.kind, ERROR_NONE);
}

static bool refuse_write(CartFiles *in, const char *file, Bytes content, Error *error) {
  (void)in, (void)content;
  return fail(error, ERROR_USAGE, "%s: the disk is full", file);
}

TEST(a_number_that_cannot_be_written_is_reported_and_stays_in_effect) {
  develop("local COLOR = 1\nfunction draw() clear(COLOR) end");
  files->write = refuse_write;
  show_numbers();
  drag(1, 16);
  assert_contains(rig_messages(), "3 is not saved: main.lua: the disk is full");
  assert_int_equal(game_color(0, 0), 3);
}

// Asking why.

#define COUNTER                                                                                    \
  "local STEP, hits = 1, 0\n"                                                                      \
  "function init(s) s.a, s.b, s.frame = 7, 0, 0 end\n"                                             \
  "function update(s) s.frame = s.frame + STEP\n"                                                  \
  "  for _ = 1, 200000 do end\n"                                                                   \
  "  if s.frame == 20 then s.b = 5 end\n"                                                          \
  "  if s.frame == 30 then s.b = 6\n"                                                              \
  "    s.b = 8 s.b = 8 hits = hits + 1\n"                                                          \
  "    s.b = 8 end end\n"                                                                          \
  "function draw(s) clear(7)\n"                                                                    \
  "  rectFill(0, 0, s.frame, 9, 2) end\n"

static void wait_for_answer(void) {
  for (int i = 0; i < 100 && !dev->question.is_answered; i++) rig_tick(1);
  assert_true(dev->question.is_answered);
}

TEST(a_click_on_a_paused_pixel_lists_who_drew_it) {
  develop(COUNTER);
  rig_tick(8);
  click(GAME_X + 10, GAME_Y + 4);
  assert_int_equal(dev->question.kind, QUESTION_NONE); // the game has the mouse
  press(0, "P");
  uint32_t frame = timeline_frame(rig.session->timeline);
  click(GAME_X + 10, GAME_Y + 4);
  assert_frame(frame);
  assert_int_equal(arrlen(dev->question.causes), 2);
  assert_string_equal(dev->question.causes[0].call, "rectFill(0, 0, 12, 9, 2)");
  assert_string_equal(dev->question.causes[1].call, "clear(7)");
  click(LIST_X, STATE_ROWS_Y + ROW);
  assert_string_equal(opened, "main.lua:9");

  press(0, ",");
  assert_int_equal(dev->question.kind, QUESTION_NONE);
}

TEST(a_frame_from_before_an_edit_is_explained_as_it_is_shown) {
  develop(COUNTER);
  rig_tick(70);
  save("\n" COUNTER "local old = draw function draw(s) old(s) setPixel(1, 1, 4) end");
  press(0, "[");
  press(TOOL_CTRL, "D");
  enter("1, 1");
  assert_int_equal(arrlen(dev->question.causes), 3);
  assert_int_equal(dev->question.causes[0].line, 12);
  assert_int_equal(dev->question.causes[2].line, 10);
}

TEST(a_click_on_a_value_goes_back_to_its_last_change) {
  develop(COUNTER);
  rig_tick(120);
  drag(6, 10); // over the same row, which asks nothing
  assert_int_equal(dev->question.kind, QUESTION_NONE);
  click(LIST_X, STATE_ROWS_Y + ROW);
  wait_for_answer();
  assert_frame(30);
  assert_int_equal(dev->question.causes[0].line, 7);

  click(LIST_X, STATE_ROWS_Y + ROW);
  wait_for_answer();
  assert_frame(20);
  assert_int_equal(dev->question.causes[0].line, 5);
  assert_true(timeline_last_frame(rig.session->timeline) > 120);

  click(LIST_X, STATE_ROWS_Y);
  wait_for_answer();
  assert_false(dev->question.has_changed);
  assert_frame(20);
}

TEST(a_change_by_the_physics_or_by_an_edit_is_traced_too) {
  develop("local world = World.new()\n"
          "function init(s) s.ball, s.z = world:circle{x = 1, y = 1, radius = 1}, 1 end\n"
          "function update(s)\n  world:step()\nend");
  rig_tick(9);
  try_line("state.z = 2");
  uint32_t edited = timeline_frame(rig.session->timeline);
  press(0, "P");
  rig_tick(5);
  press(TOOL_CTRL, "R");
  enter("");
  press(TOOL_CTRL, "H");
  enter("ball.vy");
  wait_for_answer();
  assert_int_equal(dev->question.causes[0].line, 4);

  press(TOOL_CTRL, "R");
  enter("");
  click(LIST_X, STATE_ROWS_Y + ROW);
  wait_for_answer();
  assert_frame(edited);
  assert_true(dev->question.has_changed);
  assert_null(dev->question.causes);
}

TEST(a_plot_has_the_past_and_follows_the_run) {
  develop(COUNTER);
  rig_tick(100);
  click(460, STATE_ROWS_Y + 2 * ROW);
  rig_tick(30);
  const float *values = dev->plots[0].values;
  assert_int_equal(arrlen(values), timeline_frame(rig.session->timeline) + 1);
  for (int frame = 0; frame < arrlen(values); frame++) assert_true(values[frame] == (float)frame);

  press(0, "[");
  uint32_t branch = timeline_frame(rig.session->timeline);
  try_line("STEP = -1");
  press(0, "P");
  rig_tick(5);
  values = dev->plots[0].values;
  assert_int_equal(arrlen(values), timeline_frame(rig.session->timeline) + 1);
  assert_true(values[branch + 4] == (float)branch - 4);
}

TEST(the_prompt_looks_edits_and_fails_without_a_trace) {
  develop(COUNTER);
  rig_tick(100);
  press(0, "[");
  uint32_t last = timeline_last_frame(rig.session->timeline);
  assert_string_equal(try_line("state.b + 1, hits, {1, 2}, missing"), "= 9, 1, {1, 2}, nil\n");
  assert_contains(try_line("state.b = 0 error('no')"), "! no");
  assert_contains(try_line("state.b = 0 while true do Grid.new(4096, 4096) end"), "too much work");
  assert_contains(try_line("1 +"), "! unexpected symbol");
  assert_string_equal(try_line("state.b"), "= 8\n");
  assert_int_equal(timeline_last_frame(rig.session->timeline), last);

  assert_string_equal(try_line("state.frame, hits = 100, 50"), "");
  assert_int_equal(game_color(99, 0), 2);
  assert_frame(timeline_last_frame(rig.session->timeline));
  assert_int_equal(arrlen(dev->edit_frames), 1);

  // It stays on the timeline, through a seek and a paused save.
  press(0, ",");
  assert_string_equal(try_line("hits"), "= 1\n");
  press(0, ".");
  save(COUNTER "-- saved");
  assert_string_equal(try_line("state.frame, hits"), "= 100, 50\n");
}

TEST(an_error_opens_at_its_line) {
  put("bat.lua", "\n\nreturn function() error('x') end");
  develop("local bat = require('bat')\nfunction update() bat() end");
  press(TOOL_CTRL, "G");
  assert_string_equal(opened, "bat.lua:3");
}

TEST(a_paused_studio_rests_and_wakes) {
  develop(COUNTER);
  press(0, "P");
  rig_tick(200);
  uint32_t drawn = dev->overlay->machine->frame;
  rig_tick(200);
  assert_true(dev->overlay->machine->frame - drawn <= 10);

  put("main.lua", COUNTER "function draw() clear(3) end");
  rig_tick(12 + 3);
  assert_int_equal(game_color(0, 0), 3);
  rig_tick(600);
  uint32_t frame = timeline_frame(rig.session->timeline);
  press(0, ".");
  assert_frame(frame + 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DEV_TEST(a_thousand_edits_stay_within_the_cap),
      DEV_TEST(kept_values_are_named),
      DEV_TEST(trails_show_only_the_new_code),
      DEV_TEST(the_work_bar_is_scaled_to_a_frame),
      DEV_TEST(a_stroke_shows_at_once_runs_no_code_and_is_one_edit),
      DEV_TEST(a_drag_changes_the_game_as_it_goes_and_only_its_number_in_the_file),
      DEV_TEST(a_paused_drag_runs_the_last_seconds_again_with_trails),
      DEV_TEST(the_list_has_constants_and_nothing_else),
      DEV_TEST(a_number_in_a_packed_module_is_written_and_opened_where_it_is),
      DEV_TEST(a_value_that_the_game_has_copied_is_offered_a_replay),
      DEV_TEST(a_drag_survives_values_that_fail_a_save_and_the_need_for_a_replay),
      DEV_TEST(a_number_that_cannot_be_written_is_reported_and_stays_in_effect),
      DEV_TEST(a_click_on_a_paused_pixel_lists_who_drew_it),
      DEV_TEST(a_frame_from_before_an_edit_is_explained_as_it_is_shown),
      DEV_TEST(a_click_on_a_value_goes_back_to_its_last_change),
      DEV_TEST(a_change_by_the_physics_or_by_an_edit_is_traced_too),
      DEV_TEST(a_plot_has_the_past_and_follows_the_run),
      DEV_TEST(the_prompt_looks_edits_and_fails_without_a_trace),
      DEV_TEST(an_error_opens_at_its_line),
      DEV_TEST(a_paused_studio_rests_and_wakes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
