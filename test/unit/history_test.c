#include "runtime/console/history.h"

#include "runtime/base/digest.h"
#include "runtime/script/binding.h"
#include "runtime/script/script.h"
#include "test/unit/carts.h"
#include "test/unit/unit.h"
#include <stdlib.h>

enum { MILLION = 1000000 };

// Nothing that matters is in `state`.
static const char HIDDEN_STATE[] =
    "local x, trail = 64, {}\n"
    "local function counter() local n = 0 return function(by) n = n + by return n end end\n"
    "local score = counter()\n"
    "local walker = coroutine.wrap(function()\n"
    "  local y = 0\n"
    "  while true do for _ = 1, 7 do y = (y + random(9)) % 128 coroutine.yield(y) end end\n"
    "end)\n"
    "function update(_, input)\n"
    "  x = (x + (input.right and 3 or -1)) % 128\n"
    "  trail[#trail % 40 + 1] = {x, walker()}\n"
    "  if input.aPressed then score(x) log('scored') playPhrase(0) end\n"
    "  if input.b then error('boom') end\n"
    "end\n"
    "function draw()\n"
    "  rectFill(0, 0, 128, 8, 7) print(0, 0, score(1))\n"
    "  for i, p in ipairs(trail) do setPixel(p[1], p[2], i + getPixel(p[1], p[2])) end\n"
    "end\n";

static Console *console;
static History *history;
static int log_count;

static void count_line(void *context, const char *line, size_t size) {
  (void)context, (void)line, (void)size;
  log_count++;
}

// Each frame is counted as at least `price`, without taking that long.
static int64_t price;

static int spend(lua_State *L) {
  (void)L;
  work_charge(price);
  return 0;
}

static const ApiTopic SPENDING = {.functions =
                                      (const ApiFunction[]){{"spend", spend, "()", "", ""}, {0}}};

static void begin(const char *text, int64_t frame_price) {
  char *priced = text_format("%s\nlocal own = draw function draw() own() spend() end", text);
  price = frame_price;
  console = console_from_text(
      priced, &(ConsoleOptions){.seed = 5, .log = count_line, .host_api = &SPENDING});
  free(priced);
  assert_running(console, console_start(console, STEP_PLAIN));
  history = history_create(console, NULL);
}

static int end(void **state) {
  (void)state;
  history_destroy(history);
  console_discard(console);
  return 0;
}

static uint64_t shown(void) {
  uint8_t pixels[SCREEN_PIXELS];
  history_picture(history, history_frame(history), pixels);
  return digest_add(0, pixels, SCREEN_PIXELS);
}

static uint64_t on_console(const Console *which) {
  return digest_add(0, console_pixels(which), SCREEN_PIXELS);
}

static Input input_for(uint32_t frame) {
  return (Input){(frame / 13 % 2) << BUTTON_RIGHT | (frame % 31 == 0) << BUTTON_A};
}

static void play(uint32_t last, uint64_t *digests) {
  for (uint32_t frame = history_frame(history) + 1; frame <= last; frame++) {
    assert_running(console, history_step(history, input_for(frame), STEP_PLAIN));
    if (digests) digests[frame] = on_console(console);
  }
}

TEST(locals_closures_and_a_coroutine_give_the_same_frames_again) {
  enum { LAST = 3 * HISTORY_PICTURES };
  static uint64_t first[LAST + 1], again[LAST + 1];
  begin(HIDDEN_STATE, 100000);
  play(LAST, first);
  log_count = 0;
  for (uint32_t frame = LAST - 1; frame >= 1; frame--) {
    assert_true(history_step_back(history));
    assert_int_equal(shown(), first[frame]);
  }
  assert_false(history_step_back(history));
  assert_int_equal(log_count, 0);
  play(LAST, again);
  assert_memory_equal(first + 2, again + 2, (LAST - 1) * sizeof *first);
  assert_int_equal(log_count, LAST / 31);
}

// The model is a list of inputs and digests, checked at the end against a run that never rewound.
TEST(any_mix_of_moves_leaves_a_recording_of_the_final_timeline) {
  enum { ROOM = 4000 };
  static uint64_t digests[ROOM];
  begin(HIDDEN_STATE, 300000);
  digests[0] = shown();
  Random random = {1};
  uint32_t known = 0;
  for (int move = 0; move < 120; move++) {
    int kind = random_between(&random, 0, 4), count = random_between(&random, 1, 400);
    if (kind == 0) {
      history_seek(history, (uint32_t)random_between(&random, (int)known / 2, (int)known));
      assert_int_equal(on_console(console), digests[history_frame(history)]);
    }
    for (int i = 0; kind == 1 && i < 2 * count && history_step_back(history); i++)
      assert_int_equal(shown(), digests[history_frame(history)]);
    for (int i = 0; kind > 1 && i < count && history_frame(history) + 1 < ROOM; i++) {
      history_step(history, input_for((uint32_t)random_next(&random)), STEP_PLAIN);
      known = history_frame(history);
      digests[known] = on_console(console);
    }
    assert_int_equal(shown(), digests[history_frame(history)]);
  }
  Recording run = history_recording(history);
  assert_int_equal(run.last_frame, history_frame(history));
  assert_true(run.last_frame > HISTORY_PICTURES);
  Console *fresh = console_create(console->host.cart, &console->options);
  Replay replay = replay_begin(fresh, &run, false);
  assert_running(fresh, console_start(fresh, STEP_QUIET));
  for (uint32_t frame = 1; frame <= run.last_frame; frame++) {
    assert_running(fresh, replay_step(&replay, STEP_QUIET));
    assert_int_equal(on_console(fresh), digests[frame]);
  }
  assert_int_equal(replay.drift.kind, ERROR_NONE);
  replay_end(&replay);
  console_destroy(fresh);
  recording_free(&run);
}

TEST(an_error_is_recorded_and_can_be_rewound) {
  uint64_t digests[101];
  begin(HIDDEN_STATE, 0);
  play(100, digests);
  assert_false(history_step(history, (Input){1 << BUTTON_B}, STEP_PLAIN));
  assert_false(history_step(history, (Input){0}, STEP_PLAIN));
  assert_int_equal(history_replay(history)->run.last_frame, 101);
  assert_true(history_step_back(history));
  assert_int_equal(shown(), digests[100]);
  play(150, NULL);
}

TEST(a_seek_costs_the_same_however_long_the_run) {
  begin(HIDDEN_STATE, MILLION / 2);
  play(4000, NULL);
  for (uint32_t frame = 3999; frame > 150; frame -= 150) {
    int64_t before = history_replayed_work(history);
    history_seek(history, frame);
    assert_in_range(history_replayed_work(history) - before, 0, 20 * MILLION);
  }
}

TEST(playing_backwards_spreads_its_work_evenly) {
  begin(HIDDEN_STATE, MILLION);
  play(2500, NULL);
  for (int64_t before = 0; history_step_back(history); before = history_replayed_work(history)) {
    shown();
    assert_in_range(history_replayed_work(history) - before, 0, 3.3 * MILLION);
  }
}

// Writes a fresh mebibyte on every frame, beside `ballast` bytes that never change. Returns the
// most frames that a seek then runs.
static int64_t churn_to_the_cap(int ballast, uint32_t last) {
  char *text = text_format("local ballast, grid, n = ('x'):rep(%d), Grid.new(1024, 1024), 0\n"
                           "function update() n = n + 1 grid:fill(n %% 251) end\n"
                           "function draw() clear() print(0, 0, #ballast + grid:get(9, 999)) end",
                           ballast);
  begin(text, 20 * (int64_t)MILLION);
  free(text);
  uint64_t *digests = calloc(last + 1, sizeof *digests);
  for (uint32_t frame = 1; frame <= last; frame++) {
    play(frame, digests);
    assert_in_range(history_bytes(history), 0, HISTORY_CAP);
  }
  assert_true(history_bytes(history) > HISTORY_CAP * 0.9);
  int64_t longest = 0;
  for (uint32_t frame = last - 1; frame > 7; frame -= 7) {
    int64_t before = history_replayed_work(history);
    history_seek(history, frame);
    assert_int_equal(on_console(console), digests[frame]);
    assert_true(history_step(history, (Input){0}, STEP_PLAIN));
    assert_int_equal(on_console(console), digests[frame + 1]);
    longest = MAX(longest, (history_replayed_work(history) - before) / price);
  }
  free(digests);
  return longest;
}

TEST(at_the_cap_a_small_heap_is_packed_before_any_keyframe_goes) {
  assert_int_equal(churn_to_the_cap(0, 100), 0);
}

TEST(at_the_cap_keyframes_thin_out_evenly) {
  enum { LAST = 400, KEYFRAMES_THAT_FIT = 45 };
  assert_in_range(churn_to_the_cap(5 << 20, LAST), 1, 2 * LAST / KEYFRAMES_THAT_FIT);
}

static const char COUNTING[] = "n = 0 function draw() n = n + 1 clear() print(0, 0, n) end";

static int skip_ahead(lua_State *L) {
  lua_getglobal(L, "n");
  lua_pushinteger(L, lua_tointeger(L, -1) + 5000);
  lua_setglobal(L, "n");
  return 0;
}

TEST(an_amended_frame_is_never_run_past) {
  enum { AMENDED = 700, LAST = 2000 };
  static uint64_t digests[LAST + 1];
  begin(COUNTING, 100000);
  play(AMENDED + 300, digests);
  history_seek(history, AMENDED);
  const Cart *old_cart = console->host.cart, new_cart = *old_cart;
  Error error;
  assert_true(script_protect(console->machine, skip_ahead, NULL, &error));
  console_use_cart(console, &new_cart);
  history_amend(history);
  assert_int_equal(history_replay(history)->run.last_frame, AMENDED);
  uint64_t without_the_change = digests[AMENDED + 1];
  play(LAST, digests);
  assert_int_not_equal(digests[AMENDED + 1], without_the_change);
  while (history_step_back(history)) assert_int_equal(shown(), digests[history_frame(history)]);
  for (uint32_t frame = AMENDED - 1; frame <= AMENDED + 1; frame++) {
    history_seek(history, frame);
    assert_int_equal(on_console(console), digests[frame]);
    assert_ptr_equal(console->host.cart, frame < AMENDED ? old_cart : &new_cart);
  }
  history_seek(history, 0);
}

static size_t bytes_after_a_while(const char *text) {
  begin(text, 20 * (int64_t)MILLION);
  play(200, NULL);
  return history_bytes(history);
}

TEST(keyframes_share_what_has_not_changed) {
  size_t bytes = bytes_after_a_while("local big = string.rep('x', 8 << 20) function draw() "
                                     "print(0, 0, #big + random(9)) end");
  assert_in_range(bytes, 8 << 20, 32 << 20);
}

TEST(memory_dropped_at_load_costs_nothing) {
  size_t plain = bytes_after_a_while("local big = {} big = nil function draw() end");
  end(NULL);
  size_t dropped =
      bytes_after_a_while("local big = {} for i = 1, 40 do big[i] = "
                          "string.rep('x', 1 << 20) end big = nil function draw() end");
  assert_in_range(dropped, 0, plain + (64 << 10));
}

#define HISTORY_TEST(name) cmocka_unit_test_teardown(name, end)

int main(void) {
  const struct CMUnitTest tests[] = {
      HISTORY_TEST(locals_closures_and_a_coroutine_give_the_same_frames_again),
      HISTORY_TEST(any_mix_of_moves_leaves_a_recording_of_the_final_timeline),
      HISTORY_TEST(an_error_is_recorded_and_can_be_rewound),
      HISTORY_TEST(a_seek_costs_the_same_however_long_the_run),
      HISTORY_TEST(playing_backwards_spreads_its_work_evenly),
      HISTORY_TEST(at_the_cap_a_small_heap_is_packed_before_any_keyframe_goes),
      HISTORY_TEST(at_the_cap_keyframes_thin_out_evenly),
      HISTORY_TEST(an_amended_frame_is_never_run_past),
      HISTORY_TEST(keyframes_share_what_has_not_changed),
      HISTORY_TEST(memory_dropped_at_load_costs_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
