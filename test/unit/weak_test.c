// Weak tables. test/determinism/weak.cart also has its hash pinned for every kind of build.
#include "runtime/console/editing.h"
#include "runtime/script/binding.h"
#include "runtime/script/script.h"
#include "test/unit/carts.h"
#include "test/unit/unit.h"

#define CHURNING "test/determinism/weak.cart"

enum { FRAMES = 240, FLAT_BYTES = 8 << 20 };

static uint64_t play(Console *console, void (*between)(Console *)) {
  uint64_t digest = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    assert_running(console, console_step(console, (Input){0}, STEP_SOUND));
    digest = console_digest_frame(console, digest);
    if (between) between(console);
    assert_in_range(arena_bytes_used(console->machine->arena), 0, FLAT_BYTES);
  }
  console_discard(console);
  return digest;
}

static Console *started(Console *console) {
  assert_running(console, console_start(console, STEP_PLAIN));
  return console;
}

// Keeps every object in `state.held` for good, and churns a weak table of its own meanwhile.
static int hoard(lua_State *L) {
  const char source[] = "local hoard, state = ...\n"
                        "for _, object in ipairs(state.held) do hoard[object] = true end\n"
                        "local own = setmetatable({ {} }, { __mode = 'v' })\n"
                        "while own[1] do local _ = ('x'):rep(50000) end";
  script_compile(L, "hoard.lua", source, sizeof source - 1);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, "hoard");
  script_push_state(L);
  lua_call(L, 2, 0);
  return 0;
}

static void observe(Console *console) {
  Error error;
  if (!script_observe(console->machine, hoard, NULL, &error)) fail_msg("%s", error.message);
}

TEST(what_an_observer_holds_keeps_no_entry_alive) {
  assert_int_equal(play(started(console_from_path(CHURNING, NULL)), observe),
                   play(started(console_from_path(CHURNING, NULL)), NULL));
}

TEST(neither_does_the_baseline_of_live_reload) {
  Console *console = console_from_path(CHURNING, NULL);
  reload_prepare(console->machine);
  reload_take_baseline(started(console)->machine);
  assert_int_equal(play(console, NULL), play(started(console_from_path(CHURNING, NULL)), NULL));
}

static int check_flat(lua_State *L) {
  if (arena_bytes_used(machine_of(L)->arena) > FLAT_BYTES) call_error(L, "the heap has grown");
  return 0;
}

static const ApiTopic FLAT = {.functions = (const ApiFunction[]){{"flat", check_flat}, {0}}};

static void run(const char *text) {
  console_discard(started(console_from_text(text, &(ConsoleOptions){.host_api = &FLAT})));
}

TEST(memory_stays_flat_within_one_frame) {
  run("local function numbers() local list = {} for i = 1, 4000 do list[i] = i end return list "
      "end\n"
      "for _, make in ipairs { numbers, function() return Grid.new(256, 256) end,\n"
      "    function() return { ('x'):rep(64, ('y'):rep(1000)) } end } do\n"
      "  local cache = setmetatable({}, { __mode = 'v' })\n"
      "  for i = 1, 300 do cache[i] = make() flat() end\n"
      "end");
}

TEST(an_object_that_only_a_register_holds_keeps_its_entry) {
  run("local private = setmetatable({}, { __mode = 'k' })\n"
      "local function new() local object = {} private[object] = { object } return object end\n"
      "local function wait()\n"
      "  local dropped = setmetatable({ {} }, { __mode = 'v' })\n"
      "  while dropped[1] do local _ = {} end\n"
      "  return new\n"
      "end\n"
      "local function check(a, _, b) assert(private[a][1] == a and private[b or a]) end\n"
      "local slow = setmetatable({}, { __index = wait, __newindex = wait, __add = wait,\n"
      "  __lt = wait, __len = wait, __concat = wait, __call = wait, __close = wait })\n"
      "check(new(), slow.x) check(new(), slow + 1) check(new(), slow < slow) check(new(), #slow)\n"
      "check(new(), slow .. 'x') check(new(), slow(new())) check(new(), slow:method(), new())\n"
      "check((function(...) wait() return ... end)(new(), 0, new()))\n"
      "check((function() local _ <close> = slow return new(), 0, new() end)())\n"
      "local kept kept, slow.x = new(), 1 check(kept)\n"
      "local paused = coroutine.wrap(function()\n"
      "  check(new(), setmetatable({}, { __index = coroutine.yield }).x)\n"
      "end)\n"
      "paused() wait() paused()");
}

TEST(strings_and_numbers_stay_and_a_late_mode_counts) {
  run("local mode = {}\n"
      "local mixed = setmetatable({ 'a' .. #mode, 2, {}, [{}] = 1, [print] = type }, mode)\n"
      "mode['__' .. 'mode'] = 'kv'\n"
      "while mixed[3] do local _ = {} end\n"
      "local count = 0 for _ in pairs(mixed) do count = count + 1 end\n"
      "assert(count == 3 and mixed[1] == 'a0' and mixed[2] == 2 and mixed[print] == type)");
}

TEST(a_long_chain_of_ephemerons_is_kept_whole_in_little_work) {
  run("local after, first = setmetatable({}, { __mode = 'k' }), {}\n"
      "local key, count = first, 0\n"
      "for _ = 1, 100000 do after[key] = {} key = after[key] end\n"
      "while first do first, count = after[first], count + 1 end\n"
      "assert(count == 100001)");
}

TEST(weak_tables_give_way_before_memory_runs_out) {
  run("local cache = setmetatable({}, { __mode = 'v' })\n"
      "local grids = {}\n"
      "for i = 1, 3 do grids[i] = Grid.new(4096, 4096) cache[i] = grids[i] end\n"
      "grids = nil\n"
      "Grid.new(4096, 4096)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_an_observer_holds_keeps_no_entry_alive),
      cmocka_unit_test(neither_does_the_baseline_of_live_reload),
      cmocka_unit_test(memory_stays_flat_within_one_frame),
      cmocka_unit_test(an_object_that_only_a_register_holds_keeps_its_entry),
      cmocka_unit_test(strings_and_numbers_stay_and_a_late_mode_counts),
      cmocka_unit_test(a_long_chain_of_ephemerons_is_kept_whole_in_little_work),
      cmocka_unit_test(weak_tables_give_way_before_memory_runs_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
