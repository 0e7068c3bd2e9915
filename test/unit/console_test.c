#include "test/unit/unit.h"

#include "runtime/base/list.h"
#include "runtime/base/work.h"
#include "runtime/script/binding.h"
#include "runtime/script/script.h"
#include "test/unit/carts.h"
#include "test/unit/scratch.h"

enum { FRAMES = 240 };

static Input input_at(uint32_t frame) {
  Random random = {frame / 12};
  return (Input){(uint32_t)random_next(&random) % (1U << BUTTON_COUNT),
                 (int16_t)random_between(&random, 0, 127),
                 (int16_t)random_between(&random, 0, 127)};
}

static uint64_t run_to(Console *console, uint32_t last, uint64_t digest,
                       void (*between)(Console *)) {
  while (console->machine->frame < last) {
    assert_running(console,
                   console_step(console, input_at(console->machine->frame + 1), STEP_SOUND));
    digest = console_digest_frame(console, digest);
    if (between) between(console);
  }
  return digest;
}

static Console *start(const char *path) {
  Console *console = console_from_path(path, &(ConsoleOptions){.seed = 7});
  assert_running(console, console_start(console, STEP_PLAIN));
  return console;
}

static uint64_t digest_with(const char *path, void (*between)(Console *)) {
  Console *console = start(path);
  uint64_t digest = run_to(console, FRAMES, 0, between);
  console_discard(console);
  return digest;
}

static void for_each_cart(void (*check)(const char *path)) {
  char **found = paths_in("test/determinism", ".cart");
  arrput(found, text_format("carts/8bomb"));
  arrput(found, text_format("carts/mushroom"));
  for (size_t i = 0; i < arrlenu(found); i++) check(found[i]);
  texts_free(found);
}

static int meddle(lua_State *L) {
  const char source[] = "local seen = { [...] = math.random(), [{}] = function() end }\n"
                        "for key, value in pairs(...) do seen[value] = tostring(key) end";
  script_compile(L, "meddle.lua", source, sizeof source - 1);
  script_push_state(L);
  lua_call(L, 1, 0);
  return 0;
}

static void observe(Console *console) {
  Error error;
  if (!script_observe(console->machine, meddle, NULL, &error)) fail_msg("%s", error.message);
}

static void check_undisturbed(const char *path) {
  uint64_t plain = digest_with(path, NULL);
  if (digest_with(path, console_collect) != plain) fail_msg("%s follows the collector", path);
  if (digest_with(path, observe) != plain) fail_msg("%s notices an observer", path);
}

TEST(neither_the_collector_nor_an_observer_changes_a_frame) {
  for_each_cart(check_undisturbed);
}

static void check_restored(const char *path) {
  Console *console = start(path);
  Snapshot *first = console_snapshot(console, NULL);
  uint64_t half = run_to(console, FRAMES / 2, 0, NULL);
  Snapshot *middle = console_snapshot(console, first);
  uint64_t whole = run_to(console, FRAMES, half, NULL);
  int64_t work = console->frame_work;

  console_restore(console, first);
  snapshot_free(first);
  assert_int_equal(run_to(console, FRAMES / 2, 0, NULL), half);
  for (int i = 0; i < 9; i++) console_step(console, (Input){1U << BUTTON_A}, STEP_PLAIN);
  console_restore(console, middle);
  assert_int_equal(run_to(console, FRAMES, half, NULL), whole);
  assert_int_equal(console->frame_work, work);
  snapshot_free(middle);
  console_discard(console);
}

TEST(running_on_from_a_snapshot_gives_the_same_frames) {
  for_each_cart(check_restored);
}

TEST(a_snapshot_revives_a_cart_that_was_stopped) {
  Console *console = console_from_text("function update(_, input) while input.a do end end",
                                       &(ConsoleOptions){.work_limit = 1000000});
  assert_running(console, console_start(console, STEP_PLAIN));
  Snapshot *snapshot = console_snapshot(console, NULL);
  assert_false(console_step(console, (Input){1U << BUTTON_A}, STEP_PLAIN));
  assert_false(console_step(console, (Input){0}, STEP_PLAIN));
  console_restore(console, snapshot);
  assert_running(console, console_step(console, (Input){0}, STEP_PLAIN));
  assert_int_equal(console->machine->frame, 1);
  snapshot_free(snapshot);
  console_discard(console);
}

static size_t snapshot_size_after(const char *text, uint32_t frames) {
  Console *console = console_from_text(text, NULL);
  assert_running(console, console_start(console, STEP_PLAIN));
  while (console->machine->frame < frames)
    assert_running(console, console_step(console, (Input){0}, STEP_PLAIN));
  Snapshot *snapshot = console_snapshot(console, NULL);
  size_t size = snapshot_free(snapshot);
  console_discard(console);
  return size;
}

#define HOARD "local hoard = {} for i = 1, 2e5 do hoard[i] = { i, 'text' .. i } end "

TEST(memory_that_a_cart_dropped_leaves_its_snapshots) {
  size_t plain = snapshot_size_after("function draw() end", 0);
  assert_true(snapshot_size_after(HOARD "function draw() return hoard end", 0) > 100 * plain);
  assert_in_range(snapshot_size_after(HOARD "function draw() end", 0), 0, plain * 3 / 2);
  assert_in_range(snapshot_size_after(HOARD "function draw() hoard = nil end", 3000), 0, plain * 2);
}

TEST(snapshots_share_the_pages_that_did_not_change) {
  Console *console = console_from_text(HOARD "function draw() hoard[1][1] = 0 end", NULL);
  assert_running(console, console_start(console, STEP_PLAIN));
  Snapshot *first = console_snapshot(console, NULL);
  assert_running(console, console_step(console, (Input){0}, STEP_PLAIN));
  Snapshot *second = console_snapshot(console, first);
  size_t total = snapshot_added_bytes(first) + snapshot_added_bytes(second);
  assert_true(snapshot_added_bytes(second) < total / 100);
  size_t released = snapshot_free(first);
  assert_int_equal(released + snapshot_free(second), total);
  console_discard(console);
}

TEST(a_snapshot_uses_the_room_made_for_it_and_needs_no_more_than_there_is) {
  Console *console = console_from_text(HOARD "function draw() hoard = #hoard end", NULL);
  assert_running(console, console_start(console, STEP_PLAIN));
  Arena *arena = console->machine->arena;
  SnapshotRoom room = {0};

  snapshot_room_resize(&room, arena->pages_used * 3 / 2);
  snapshot_free(snapshot_take(arena, NULL, &room));
  assert_int_equal(arrlenu(room.pages), arena->pages_used / 2);
  Snapshot *snapshot = snapshot_take(arena, NULL, &room);
  assert_int_equal(arrlenu(room.pages), 0);
  snapshot_room_resize(&room, 0);

  for (int i = 0; i < 2; i++) { // a second frame without a restore would fail
    assert_running(console, console_step(console, (Input){0}, STEP_PLAIN));
    console_restore(console, snapshot);
  }
  snapshot_free(snapshot);
  console_discard(console);
}

// Pseudo-random numbers, which pack badly, of which each frame changes a few on every page.
#define NOISE                                                                                      \
  "local noise = {} for i = 1, 1 << 14 do noise[i] = random(1 << 30) end "                         \
  "function draw() for i = random(64), #noise, 128 do noise[i] = random(1 << 30) end "             \
  "local sum = 0 for i = 1, #noise do sum = sum * 31 + noise[i] end clear() print(0, 0, sum) end"

TEST(packed_snapshots_hold_only_their_changes_and_outlive_those_they_came_from) {
  enum { COUNT = 40 };
  Console *console = console_from_text(NOISE, NULL);
  assert_running(console, console_start(console, STEP_PLAIN));
  Snapshot *snapshots[COUNT];
  uint64_t next_frames[COUNT];
  size_t bytes = 0;
  for (uint32_t i = 0; i < COUNT; i++) {
    snapshots[i] = console_snapshot(console, i > 0 ? snapshots[i - 1] : NULL);
    bytes += snapshot_added_bytes(snapshots[i]);
    next_frames[i] = run_to(console, i + 1, 0, NULL);
  }

  size_t unpacked = bytes;
  for (int i = 0; i < COUNT; i++)
    bytes -= (size_t)snapshot_compact(snapshots[i], i > 0 ? snapshots[i - 1] : NULL);
  assert_in_range(bytes, 0, unpacked / 6);

  for (uint32_t turn = 0; turn < COUNT; turn++) {
    uint32_t i = turn * 7 % COUNT;
    console_restore(console, snapshots[i]);
    assert_int_equal(run_to(console, i + 1, 0, NULL), next_frames[i]);
    bytes -= snapshot_free(snapshots[i]);
  }
  assert_int_equal(bytes, 0);
  console_discard(console);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(neither_the_collector_nor_an_observer_changes_a_frame),
      cmocka_unit_test(running_on_from_a_snapshot_gives_the_same_frames),
      cmocka_unit_test(a_snapshot_revives_a_cart_that_was_stopped),
      cmocka_unit_test(memory_that_a_cart_dropped_leaves_its_snapshots),
      cmocka_unit_test(snapshots_share_the_pages_that_did_not_change),
      cmocka_unit_test(a_snapshot_uses_the_room_made_for_it_and_needs_no_more_than_there_is),
      cmocka_unit_test(packed_snapshots_hold_only_their_changes_and_outlive_those_they_came_from),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
