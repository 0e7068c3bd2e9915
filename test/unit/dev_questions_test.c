// Asking who drew a pixel or changed a value; plots and the prompt.
#include "test/unit/studio_rig.h"

#include "runtime/base/list.h"

// Places in the view.
enum { LIST_X = 330, STATE_ROWS_Y = 98, ROW = 11, GAME_X = 4, GAME_Y = 23 };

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
  develop_in_memory(COUNTER);
  rig_tick(8);
  user_click(GAME_X + 10, GAME_Y + 4);
  assert_int_equal(dev->question.kind, QUESTION_NONE); // the game has the mouse
  user_press("P");
  uint32_t frame = timeline_frame(rig.session->timeline);
  user_click(GAME_X + 10, GAME_Y + 4);
  assert_frame(frame);
  assert_int_equal(arrlen(dev->question.causes), 2);
  assert_string_equal(dev->question.causes[0].call, "rectFill(0, 0, 12, 9, 2)");
  assert_string_equal(dev->question.causes[1].call, "clear(7)");
  user_click(LIST_X, STATE_ROWS_Y + ROW);
  assert_string_equal(studio.opened, "main.lua:9");

  user_press(",");
  assert_int_equal(dev->question.kind, QUESTION_NONE);
}

TEST(a_frame_from_before_an_edit_is_explained_as_it_is_shown) {
  develop_in_memory(COUNTER);
  rig_tick(70);
  studio_save("\n" COUNTER "local old = draw function draw(s) old(s) setPixel(1, 1, 4) end");
  user_press("[");
  user_press("Ctrl+D");
  user_enter("1, 1");
  assert_int_equal(arrlen(dev->question.causes), 3);
  assert_int_equal(dev->question.causes[0].line, 12);
  assert_int_equal(dev->question.causes[2].line, 10);
}

TEST(a_click_on_a_value_goes_back_to_its_last_change) {
  develop_in_memory(COUNTER);
  rig_tick(120);
  user_point(LIST_X, STATE_ROWS_Y + ROW, TOOL_LEFT); // a drag asks nothing
  user_point(LIST_X + 10, STATE_ROWS_Y + ROW, TOOL_LEFT);
  user_point(LIST_X + 10, STATE_ROWS_Y + ROW, 0);
  rig_tick(3);
  assert_int_equal(dev->question.kind, QUESTION_NONE);
  user_click(LIST_X, STATE_ROWS_Y + ROW);
  wait_for_answer();
  assert_frame(30);
  assert_int_equal(dev->question.causes[0].line, 7);

  user_click(LIST_X, STATE_ROWS_Y + ROW);
  wait_for_answer();
  assert_frame(20);
  assert_int_equal(dev->question.causes[0].line, 5);
  assert_true(timeline_last_frame(rig.session->timeline) > 120);

  user_click(LIST_X, STATE_ROWS_Y);
  wait_for_answer();
  assert_false(dev->question.has_changed);
  assert_frame(20);
}

TEST(a_change_by_the_physics_or_by_an_edit_is_traced_too) {
  develop_in_memory("local world = World.new()\n"
                    "function init(s) s.ball, s.z = world:circle{x = 1, y = 1, radius = 1}, 1 end\n"
                    "function update(s)\n  world:step()\nend");
  rig_tick(9);
  user_try_line("state.z = 2");
  uint32_t edited = timeline_frame(rig.session->timeline);
  user_press("P");
  rig_tick(5);
  user_press("Ctrl+R");
  user_enter("");
  user_press("Ctrl+H");
  user_enter("ball.vy");
  wait_for_answer();
  assert_int_equal(dev->question.causes[0].line, 4);

  user_press("Ctrl+R");
  user_enter("");
  user_click(LIST_X, STATE_ROWS_Y + ROW);
  wait_for_answer();
  assert_frame(edited);
  assert_true(dev->question.has_changed);
  assert_null(dev->question.causes);
}

TEST(a_plot_has_the_past_and_follows_the_run) {
  develop_in_memory(COUNTER);
  rig_tick(100);
  user_click(460, STATE_ROWS_Y + 2 * ROW);
  rig_tick(30);
  const float *values = dev->plots[0].values;
  assert_int_equal(arrlen(values), timeline_frame(rig.session->timeline) + 1);
  for (int frame = 0; frame < arrlen(values); frame++) assert_true(values[frame] == (float)frame);

  user_press("[");
  uint32_t branch = timeline_frame(rig.session->timeline);
  user_try_line("STEP = -1");
  user_press("P");
  rig_tick(5);
  values = dev->plots[0].values;
  assert_int_equal(arrlen(values), timeline_frame(rig.session->timeline) + 1);
  assert_true(values[branch + 4] == (float)branch - 4);
}

TEST(the_prompt_looks_edits_and_fails_without_a_trace) {
  develop_in_memory(COUNTER);
  rig_tick(100);
  user_press("[");
  uint32_t last = timeline_last_frame(rig.session->timeline);
  assert_string_equal(user_try_line("state.b + 1, hits, {1, 2}, missing"), "= 9, 1, {1, 2}, nil\n");
  assert_contains(user_try_line("state.b = 0 error('no')"), "! no");
  assert_contains(user_try_line("state.b = 0 while true do Grid.new(4096, 4096) end"),
                  "too much work");
  assert_contains(user_try_line("1 +"), "! unexpected symbol");
  assert_string_equal(user_try_line("state.b"), "= 8\n");
  assert_int_equal(timeline_last_frame(rig.session->timeline), last);

  assert_string_equal(user_try_line("state.frame, hits = 100, 50"), "");
  assert_int_equal(game_color(99, 0), 2);
  assert_frame(timeline_last_frame(rig.session->timeline));
  assert_int_equal(arrlen(dev->edit_frames), 1);

  // It stays on the timeline, through a seek and a paused save.
  user_press(",");
  assert_string_equal(user_try_line("hits"), "= 1\n");
  user_press(".");
  studio_save(COUNTER "-- saved");
  assert_string_equal(user_try_line("state.frame, hits"), "= 100, 50\n");
}

TEST(an_error_opens_at_its_line) {
  studio_put("bat.lua", "\n\nreturn function() error('x') end");
  develop_in_memory("local bat = require('bat')\nfunction update() bat() end");
  user_press("Ctrl+G");
  assert_string_equal(studio.opened, "bat.lua:3");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(a_click_on_a_paused_pixel_lists_who_drew_it),
      STUDIO_TEST(a_frame_from_before_an_edit_is_explained_as_it_is_shown),
      STUDIO_TEST(a_click_on_a_value_goes_back_to_its_last_change),
      STUDIO_TEST(a_change_by_the_physics_or_by_an_edit_is_traced_too),
      STUDIO_TEST(a_plot_has_the_past_and_follows_the_run),
      STUDIO_TEST(the_prompt_looks_edits_and_fails_without_a_trace),
      STUDIO_TEST(an_error_opens_at_its_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
