// The expected numbers are those that the first release prints.
#include "runtime/script/binding.h"
#include "runtime/script/identity.h"
#include "test/unit/carts.h"
#include "test/unit/unit.h"

static int new_table(lua_State *L) {
  lua_newtable(L);
  return 1;
}

static int one_apart(lua_State *L) {
  lua_pushcfunction(L, new_table);
  identity_call_apart(L, 0, 1);
  return 1;
}

static int call_apart(lua_State *L) {
  identity_call_apart(L, 0, 1);
  return 1;
}

static const ApiTopic LATER_API = {
    .functions = (const ApiFunction[]){{"Later.one", one_apart}, {"Later.call", call_apart}, {0}}};

static void run(const char *text) {
  Console *console = console_from_text(text, &(ConsoleOptions){.host_api = &LATER_API});
  assert_running(console, console_start(console, STEP_PLAIN));
  console_discard(console);
}

TEST(more_api_changes_no_number_that_a_cart_sees) {
  run("local first, numbers = {}, {}\n"
      "for i, object in ipairs({first, _G, string, getmetatable(''), math, table, utf8, coroutine,"
      "    load, DynamicFill, Grid, screen, World, (coroutine.running())}) do\n"
      "  numbers[i] = tonumber(('%p'):format(object))\n"
      "end\n"
      "local text = table.concat(numbers, ' ')\n"
      "assert(text == '30 3 6 7 8 12 13 14 15 24 25 26 27 1', text)");
}

TEST(objects_apart_take_none_of_the_carts_numbers) {
  run("local function number(object) return tonumber(('%p'):format(object)) end\n"
      "local function make() return {{}, Later.one(), Later.call(function() return {} end)} end\n"
      "local function break_down() error({}) end\n"
      "local before = {}\n"
      "local one, made = Later.one(), Later.call(make)\n"
      "assert(not pcall(Later.call, break_down))\n"
      "local last = Later.one()\n"
      "assert(number({}) == number(before) + 1)\n"
      "local seen = {}\n"
      "for _, object in ipairs({Later, one, made, made[1], made[2], made[3], last}) do\n"
      "  assert(number(object) > 1 << 30 and not seen[number(object)])\n"
      "  seen[number(object)] = true\n"
      "end");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(more_api_changes_no_number_that_a_cart_sees),
      cmocka_unit_test(objects_apart_take_none_of_the_carts_numbers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
