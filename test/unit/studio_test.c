// The editors beside a running game: the focus, undo, sound and the largest map.
#include "test/unit/studio_rig.h"

TEST(the_game_gets_keys_only_while_it_has_the_focus) {
  rig_write("game.cart", CODE);
  develop_on_disk("game.cart");
  const ToolEvent up = {TOOL_KEY, .text = "Up", .place = "Up", .is_down = true};
  static const struct {
    const char *keys;
    bool has_focus;
  } STEPS[] = {{"", true}, {"Alt+2", false}, {"F3", true}, {"Ctrl+3", false}, {"Ctrl+1", true}};
  for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
    user_press(STEPS[i].keys);
    rig_tick(2);
    assert_int_equal(rig.session->options.tool.hear(dev, &up), STEPS[i].has_focus);
  }
}

TEST(an_undo_from_the_play_tab_goes_to_the_editor_that_shows_it) {
  rig_write("game.cart", CODE "--[[map\n0101\n]]\n");
  develop_on_disk("game.cart");
  user_press("Ctrl+3 Space Ctrl+1 Ctrl+Z");
  user_press("Right Space");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game.cart"), CODE "--[[map\n0100\n]]\n");
}

TEST(a_dragged_number_is_undone_in_its_own_tab_and_no_asset_is) {
  rig_write("game/main.lua", "local SPEED = 2\nfunction draw() clear(SPEED) end\n");
  develop_on_disk("game");
  user_press("Ctrl+3 Space Ctrl+5");
  rig_tick(WRITE_TICKS);
  user_send((ToolEvent){TOOL_POINTER, .x = 350, .y = 53, .buttons = 1});
  user_send((ToolEvent){TOOL_POINTER, .x = 366, .y = 53, .buttons = 1});
  user_send((ToolEvent){TOOL_POINTER, .x = 366, .y = 53});
  rig_tick(WRITE_TICKS);
  assert_non_null(strstr(rig_read("game/main.lua"), "SPEED = 4"));

  user_press("Ctrl+Z Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_non_null(strstr(rig_read("game/main.lua"), "SPEED = 2"));
  assert_string_equal(rig_read("game/map.txt"), "00\n");
}

TEST(the_play_tab_opens_the_file_that_holds_the_code) {
  rig_write("game/main.lua", CODE);
  rig_write("game/actors.lua", "return {}\n");
  develop_on_disk("game");
  user_send((ToolEvent){TOOL_POINTER, .x = 430, .y = 85, .buttons = 1});
  assert_string_equal(studio.opened, "main.lua:1");
}

TEST(the_largest_map_is_edited_within_the_studios_memory) {
  Bytes text = text_begin();
  for (int y = 0; y < 2 * MAP_MAX_SIDE; y++) {
    if (y % MAP_MAX_SIDE == 0) text_add(&text, "layer\n");
    for (int x = 0; x < MAP_MAX_SIDE; x++) text_add(&text, (x + y) % 4 ? "01" : "h002");
    text_add_char(&text, '\n');
  }
  rig_write("game/main.lua", CODE);
  rig_write("game/map.txt", text.data);
  develop_on_disk("game");
  user_press("Ctrl+3 Space 2 Right");
  user_hold("Space", true);
  rig_tick(WRITE_TICKS);
  user_press("Right Space Ctrl+A Delete");
  rig_tick(WRITE_TICKS);
  assert_files_load_as_shown();

  rig_write("game/main.lua", CODE "-- saved again\n");
  rig_tick(WRITE_TICKS);
  user_press("Ctrl+Z Ctrl+Z Ctrl+Z");
  rig_tick(WRITE_TICKS);
  Bytes last = read_bytes(rig_path("game/map.txt"));
  assert_true(strcmp(last.data, text.data) == 0);
  free(last.data);
  free(text.data);
}

static int loudness(int ticks) {
  int most = 0;
  for (; ticks > 0; ticks--) {
    rig_tick(1);
    for (int i = 0; i < AUDIO_FRAME_SAMPLES; i++) most = MAX(most, dev->audition.samples[i]);
  }
  return most;
}

TEST(a_chain_loops_from_the_cursor_and_a_muted_channel_is_silent) {
  rig_write("game.cart",
            CODE "--[[sound\nphrase 0\nC4 C4 C4 C4\nchain 0 bpm=900 steps=4\n0\n0\n]]");
  develop_on_disk("game.cart");
  user_press("Ctrl+4 Tab Down Space");
  assert_int_equal(dev->audition.place.position, 1);
  assert_true(loudness(4) > 1000);
  assert_int_equal(dev->audition.place.position, 0);

  user_press("Q");
  rig_tick(10);
  assert_int_equal(loudness(20), 0);
  assert_true(dev->audition.place.playing);
}

TEST(the_work_bar_is_scaled_to_a_frame) {
  develop_in_memory("function update() for _ = 1, 1500000 do end end");
  rig_tick(2);
  const ToolView *view = &dev->desk.view;
  const uint32_t *bar = view->rgba + 52 * (ptrdiff_t)view->width + 309;
  int length = 0;
  while (bar[length] == bar[0]) length++;
  double share = (double)timeline_console(rig.session->timeline)->frame_work * FRAME_RATE / 1e9;
  assert_in_range(share * 100, 20, 80);
  assert_in_range(length, share * 83 - 2, share * 83 + 2);
}

TEST(the_prompt_knows_foreign_syntax) {
  develop_in_memory(CODE);
  assert_contains(user_try_line("x += 1"), "write x = x + 1");
}

TEST(a_paused_studio_rests_and_wakes) {
  develop_in_memory(CODE);
  user_press("P");
  rig_tick(200);
  uint32_t drawn = dev->overlay->machine->frame;
  rig_tick(200);
  assert_true(dev->overlay->machine->frame - drawn <= 10);

  studio_put("main.lua", CODE "function draw() clear(3) end");
  rig_tick(12 + 3);
  assert_int_equal(game_color(0, 0), 3);
  rig_tick(600);
  uint32_t frame = timeline_frame(rig.session->timeline);
  user_press(".");
  assert_frame(frame + 1);
}

TEST(a_game_that_reads_letters_gives_them_up_while_it_is_paused) {
  develop_in_memory("-- keyboard: yes\n"
                    "function update(_, input) if input.keys.p then log('p') end end");
  rig_tick(2);
  user_press("P");
  assert_false(dev_is_paused(dev));

  user_press("Ctrl+P");
  rig_tick(2);
  uint32_t frame = timeline_frame(rig.session->timeline);
  user_press(". .");
  rig_tick(1);
  assert_frame(frame + 2);
  assert_false(rig.session->options.tool.hear(dev, &(ToolEvent){TOOL_TEXT, .text = "p"}));
  user_press("P");
  rig_tick(1);
  assert_false(dev_is_paused(dev));
}

TEST(what_the_start_made_of_an_asset_follows_its_editor) {
  static const char *const CASES[][3] = {
      {"local kept = Grid.sprite(0):get(0, 0)", "Ctrl+2 3 Space", "= 11\n"},
      {"local kept = getTile(0, 0) and 1 or 0", "Ctrl+3 Space", "= 1\n"},
      {"setTile(0, 0, 0) local kept = Grid.map():get(0, 0)", "Ctrl+2 Y =5 Enter", "= 5\n"},
      {"local g = Grid.new(8, 8) drawTo(g) sprite(0, 0, 0) drawTo() local kept = g:get(0, 0)",
       "Ctrl+2 3 Space", "= 3\n"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    char *source =
        text_format("%s function draw() end function peek() return kept end", CASES[i][0]);
    develop_in_memory(source);
    user_press(CASES[i][1]);
    rig_tick(WRITE_TICKS);
    user_press("Ctrl+1");
    assert_string_equal(user_try_line("peek()"), CASES[i][2]);

    user_press("Ctrl+Z");
    rig_tick(WRITE_TICKS);
    user_press("Ctrl+1");
    assert_string_equal(user_try_line("peek()"), "= 0\n");
    studio_stop();
    free(source);
  }
}

TEST(an_edit_says_so_if_the_game_has_made_a_grid_of_the_asset_since_its_start) {
  develop_in_memory("local frame = 0 function update() frame = frame + 1\n"
                    "  Grid.sprite(0) if frame == 2 then Grid.map() end end");
  rig_tick(5);
  user_press("Ctrl+2 3 Space");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_messages(), "");

  user_press("Ctrl+3 Space");
  rig_tick(WRITE_TICKS);
  assert_contains(rig_messages(), "a grid of the old map in frame 2: F5 replays");

  studio_put("map.txt", "05\n");
  rig_tick(WRITE_TICKS);
  assert_contains(rig_messages(), "a grid of the old map in frame 2: F5 replays");
}

TEST(a_cart_that_lacked_an_image_starts_once_the_studio_has_made_it) {
  develop_in_memory("local level = Grid.image('level') function draw() clear(2) end");
  assert_contains(rig_messages(), "there is no image 'level'");
  user_press("Ctrl+2 M Up Enter =level Enter Enter");
  rig_tick(WRITE_TICKS);
  assert_int_equal(game_color(0, 0), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(the_game_gets_keys_only_while_it_has_the_focus),
      STUDIO_TEST(an_undo_from_the_play_tab_goes_to_the_editor_that_shows_it),
      STUDIO_TEST(a_dragged_number_is_undone_in_its_own_tab_and_no_asset_is),
      STUDIO_TEST(the_play_tab_opens_the_file_that_holds_the_code),
      STUDIO_TEST(the_largest_map_is_edited_within_the_studios_memory),
      STUDIO_TEST(a_chain_loops_from_the_cursor_and_a_muted_channel_is_silent),
      STUDIO_TEST(the_work_bar_is_scaled_to_a_frame),
      STUDIO_TEST(the_prompt_knows_foreign_syntax),
      STUDIO_TEST(a_paused_studio_rests_and_wakes),
      STUDIO_TEST(a_game_that_reads_letters_gives_them_up_while_it_is_paused),
      STUDIO_TEST(what_the_start_made_of_an_asset_follows_its_editor),
      STUDIO_TEST(an_edit_says_so_if_the_game_has_made_a_grid_of_the_asset_since_its_start),
      STUDIO_TEST(a_cart_that_lacked_an_image_starts_once_the_studio_has_made_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
