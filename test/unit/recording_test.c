#include "runtime/base/list.h"
#include "runtime/cart/save.h"
#include "runtime/console/replay.h"
#include "test/unit/carts.h"
#include "test/unit/unit.h"
#include <stdlib.h>

static Error error;

static Recording parse(const char *text) {
  Recording recording;
  if (!recording_parse("i", text, strlen(text), &recording, &error)) fail_msg("%s", error.message);
  return recording;
}

static void assert_input(const Recording *recording, uint32_t frame, Input expected) {
  if (!input_equals(recording_input_at(recording, frame), expected))
    fail_msg("wrong input at frame %u", (unsigned)frame);
}

TEST(reads_a_file_however_it_was_saved) {
  static const char *const forms[] = {
      "# a comment\nseed 7\n60 a\n90 right p2.left\n120 mouse=64,-4 mouseLeft\n180\n",
      "\xef\xbb\xbfseed 7\r\n60 a\r\n90 right p2.left\r\n120 mouse=64,-4 mouseLeft\r\n180",
      "\n  SEED\t7 \r60 A # jump\r\r090  P2.LEFT  Right\r120 mouseleft MOUSE=64,-4\r180 \r\r",
  };
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    Recording recording = parse(forms[i]);
    assert_true(recording.has_seed && recording.seed == 7 && recording.last_frame == 180);
    assert_input(&recording, 59, (Input){0});
    assert_input(&recording, 60, (Input){1 << BUTTON_A});
    assert_input(&recording, 119, (Input){1 << BUTTON_RIGHT | 1 << (BUTTON_P2 + BUTTON_LEFT)});
    assert_input(&recording, 120, (Input){1 << BUTTON_MOUSE_LEFT, 64, -4});
    assert_input(&recording, 999, (Input){0, 64, -4});
    recording_free(&recording);
  }
}

TEST(frame_0_means_from_the_start) {
  Recording held = parse("0 a\n5"), replaced = parse("0 a mouse=1,2\n1 b");
  assert_input(&held, 1, (Input){1 << BUTTON_A});
  assert_input(&replaced, 1, (Input){1 << BUTTON_B, 1, 2});
  recording_free(&held);
  recording_free(&replaced);
}

TEST(names_the_line_and_cause_of_a_mistake) {
  static const char *const mistakes[][2] = {
      {"\n5 jump", "i:2: unknown button 'jump'"},
      {"5 p2.mouseLeft", "i:1: unknown button"},
      {"5 a\n4 b", "i:2: frame 4 comes after frame 5"},
      {"5 a\n5 b", "i:2: frame 5 comes after frame 5"},
      {"-1 a", "i:1: a line starts with"},
      {"1.5 a", "i:1: a line starts with"},
      {"4294967297 a", "i:1: a line starts with"},
      {"1 mouse=3", "i:1: 'mouse=3' is not a mouse position"},
      {"1 mouse=1,2,3", "i:1: 'mouse=1,2,3' is not"},
      {"1 mouse=40000,0", "i:1: 'mouse=40000,0' is not"},
      {"seed 18446744073709551616", "i:1: 'seed' takes a whole number"},
      {"seed 1\nseed 2", "i:2: 'seed' is given twice"},
      {"save {a=", "i:1: the save is malformed"},
      {"check 10 abc", "i:1: a checksum is four hex digits"},
      {"check 10 abcd abcd\ncheck 20 abcd", "i:2: a check line starts with"},
      {"\xff\xfe\x31", "i: this is UTF-16"},
  };
  for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
    Recording recording;
    assert_false(recording_parse("i", mistakes[i][0], strlen(mistakes[i][0]), &recording, &error));
    if (strncmp(error.message, mistakes[i][1], strlen(mistakes[i][1])) != 0)
      fail_msg("expected %s, not: %s", mistakes[i][1], error.message);
  }
}

// Replaces the recording with what its file would give.
static void write_and_read(Recording *recording) {
  Bytes text = recording_format(recording);
  recording_free(recording);
  *recording = parse(text.data);
  free(text.data);
}

TEST(appending_and_rewinding_match_a_plain_array) {
  static Input plain[2001];
  uint64_t bits = 1;
  Recording recording = {.seed = UINT64_MAX, .has_seed = true};
  for (int step = 0; step < 2000; step++) {
    bits = bits * 6364136223846793005U + 1442695040888963407U;
    uint32_t last = recording.last_frame;
    if (bits >> 58 == 0) recording_truncate(&recording, last -= MIN(last, (bits >> 40) % 30));
    Input input = plain[last];
    if (bits >> 62 == 1) input.buttons = (bits >> 20) % (1 << BUTTON_COUNT);
    if (bits >> 61 == 7)
      input = (Input){input.buttons, (int16_t)(bits >> 20), (int16_t)(bits >> 36)};
    recording_append(&recording, plain[last + 1] = input);
  }
  Recording copy = recording_copy(&recording);
  write_and_read(&copy);
  assert_true(copy.seed == UINT64_MAX && copy.last_frame == recording.last_frame);
  for (uint32_t frame = 1; frame <= copy.last_frame; frame++)
    assert_input(&copy, frame, plain[frame]);
  recording_free(&copy);
  recording_free(&recording);
}

// Frame `odd_frame` alone has one more pixel.
static Console *start_cart(int odd_frame, const Recording *source) {
  char *text = text_format("local frame, x = 0, (loadData() or {x = 0}).x + random(50)\n"
                           "function update(_, input)\n"
                           "  frame, x = frame + 1, x + (input.right and 1 or 0)\n"
                           "  assert(not input.b)\n"
                           "end\n"
                           "function draw()\n"
                           "  clear() setPixel(x, 0) setPixel(0, frame == %d and 9 or -1)\n"
                           "end",
                           odd_frame);
  ConsoleOptions options = {0};
  replay_configure(source, &options);
  Console *console = console_from_text(text, &options);
  free(text);
  assert_running(console, console_start(console, STEP_PLAIN));
  return console;
}

static void replay_run(Replay *replay, uint32_t last_frame) {
  while (replay->console->machine->frame < last_frame && replay_step(replay, STEP_PLAIN)) continue;
}

// Plays `source` and returns the run as its file would give it. Leaves any drift in `error`.
static Recording play(int odd_frame, const Recording *source) {
  Console *console = start_cart(odd_frame, source);
  Replay replay = replay_begin(console, source, true);
  replay_run(&replay, source->last_frame);
  error = replay.drift;
  Recording run = recording_copy(&replay.run);
  write_and_read(&run);
  replay_end(&replay);
  console_discard(console);
  return run;
}

static void assert_drift(int odd_frame, const Recording *source, const char *expected) {
  Recording run = play(odd_frame, source);
  recording_free(&run);
  if (expected ? !strstr(error.message, expected) : error.kind != ERROR_NONE)
    fail_msg("expected %s, not: %s", expected ? expected : "no drift", error.message);
}

TEST(drift_names_the_frames_and_what_changed) {
  Recording typed = parse("seed 3\nsave {x=20}\n5 right\n15\n205"), file = play(0, &typed);
  assert_drift(0, &file, NULL);
  assert_drift(999, &file, NULL);
  assert_drift(1, &file, "frames 1 to 10: the cart has changed");
  assert_drift(190, &file, "frames 181 to 190: the cart has changed");
  assert_drift(203, &file, "frames 201 to 205");
  file.changes[1].frame++;
  assert_drift(0, &file, "frames 11 to 20: neither");
  file.simulation++;
  assert_drift(0, &file, ": dusk8's simulation has changed");
  assert_drift(999, &file, ": both");
  recording_free(&file);
  recording_free(&typed);
}

TEST(a_run_across_a_rewind_replays_its_final_timeline) {
  Recording typed = parse("1 right\n60"), file = play(0, &typed);
  Console *console = start_cart(0, &file);
  Replay replay = replay_begin(console, &file, true);
  replay_run(&replay, 23);
  Snapshot *snapshot = console_snapshot(console, NULL);
  replay_run(&replay, 50);
  console_restore(console, snapshot);
  for (int i = 0; i < 12; i++) replay_step_with(&replay, (Input){0}, STEP_PLAIN);
  assert_int_equal(replay.drift.kind, ERROR_NONE); // other input is not drift
  write_and_read(&replay.run);
  assert_true(replay.run.last_frame == 35 && arrlen(replay.run.checksums) == 4);
  assert_input(&replay.run, 24, (Input){0});
  assert_drift(0, &replay.run, NULL);
  snapshot_free(snapshot);
  replay_end(&replay);
  console_discard(console);
  recording_free(&file);
  recording_free(&typed);
}

TEST(a_run_keeps_the_frame_that_failed) {
  Recording typed = parse("14 b\n100"), file = play(0, &typed);
  assert_int_equal(file.last_frame, 14);
  assert_input(&file, 14, (Input){1 << BUTTON_B});
  recording_free(&file);
  recording_free(&typed);
}

TEST(an_hour_of_checksums_takes_under_128_kib) {
  Recording hour = {.last_frame = 3600 * FRAME_RATE};
  for (uint32_t frame = 1; frame <= hour.last_frame; frame++)
    arrput(hour.checksums, ((Checksum){frame, frame}));
  Bytes text = recording_format(&hour);
  assert_in_range(text.size, hour.last_frame / CHECKSUM_INTERVAL * 4, 128 << 10);
  free(text.data);
  recording_free(&hour);
}

TEST(any_damage_to_a_save_is_noticed) {
  Recording file = parse("save {1,best=120,name=\"a # b\"}");
  Bytes save = file.save;
  assert_true(save_check(save.data, save.size, &error));
  // Only the last newline carries nothing.
  for (size_t i = 0; i < save.size - 1; i++) {
    assert_false(save_check(save.data, i, &error));
    save.data[i] ^= 0x11;
    assert_false(save_check(save.data, save.size, &error));
    save.data[i] ^= 0x11;
  }
  *strchr(save.data, '1') = '2';
  assert_false(save_check(save.data, save.size, &error));
  assert_contains(error.message, "version 2");
  recording_free(&file);
}

TEST(saving_without_an_id_says_what_to_add) {
  Console *console = console_from_text("assert(loadData() == nil)\nsaveData(1)", NULL);
  assert_false(console_start(console, STEP_PLAIN));
  assert_contains(console->fault.message, ":2: saveData:");
  assert_contains(console->fault.message, "'-- id: my-game'");
  console_discard(console);
}

TEST(malformed_values_are_refused) {
  static const char *const values[] = {"",       "nil",     "{",        "{1,}",      "{}{}",
                                       "{1 2}",  "{a=}",    "{[{}]=1}", "{[nan]=1}", "{1a=1}",
                                       "\"open", "\"\\n\"", "\"\\x4\"", "0x10",      "1e"};
  for (size_t i = 0; i < COUNT_OF(values); i++)
    if (save_walk(span_of(values[i]), NULL, NULL)) fail_msg("accepted %s", values[i]);
  char deep[2 * (SAVE_DEPTH_LIMIT + 1)];
  for (size_t i = 0; i < sizeof deep; i++) deep[i] = i < sizeof deep / 2 ? '{' : '}';
  assert_false(save_walk((Span){deep, sizeof deep}, NULL, NULL));
  assert_true(save_walk((Span){deep + 1, sizeof deep - 2}, NULL, NULL));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_a_file_however_it_was_saved),
      cmocka_unit_test(frame_0_means_from_the_start),
      cmocka_unit_test(names_the_line_and_cause_of_a_mistake),
      cmocka_unit_test(appending_and_rewinding_match_a_plain_array),
      cmocka_unit_test(drift_names_the_frames_and_what_changed),
      cmocka_unit_test(a_run_across_a_rewind_replays_its_final_timeline),
      cmocka_unit_test(a_run_keeps_the_frame_that_failed),
      cmocka_unit_test(an_hour_of_checksums_takes_under_128_kib),
      cmocka_unit_test(any_damage_to_a_save_is_noticed),
      cmocka_unit_test(saving_without_an_id_says_what_to_add),
      cmocka_unit_test(malformed_values_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
