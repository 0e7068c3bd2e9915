// Assertions whose messages show what was expected, what was found, and where they part.
#include "api/test/bindings.h"
#include "runtime/script/built_in.h"
#include <math.h>

#include "difference.lua.inc"

#define DEFAULT_TOLERANCE 1e-6

// Lua's own 14 digits would show 0.1 + 0.2 and 0.3 as the same.
static const char *push_shown(lua_State *L, int index) {
  bool is_float = value_is_float(argument_at(L, index)) && isfinite(lua_tonumber(L, index));
  return is_float ? lua_pushstring(L, digits_of(lua_tonumber(L, index)).text)
                  : luaL_tolstring(L, index, NULL);
}

static int show_plain(lua_State *L) {
  push_shown(L, 1);
  return 1;
}

static _Noreturn void assertion_error(lua_State *L, int note, const char *text) {
  if (!has_argument(L, note)) call_error(L, "%s", text);
  call_error(L, "%s: %s", luaL_tolstring(L, note, NULL), text);
}

int test_equal(lua_State *L) {
  enum { ACTUAL = 1, EXPECTED, NOTE };
  lua_settop(L, NOTE);
  if (lua_rawequal(L, ACTUAL, EXPECTED)) return 0;

  lua_pushcfunction(L, built_in_fail);
  lua_pushcfunction(L, show_plain);
  built_in_require(L, DIFFERENCE_LUA, 2);
  lua_pushvalue(L, ACTUAL);
  lua_pushvalue(L, EXPECTED);
  lua_call(L, 2, 1);
  const char *text = lua_tostring(L, -1);
  if (!text) return 0;
  assertion_error(L, NOTE, *text == ':' ? text + 2 : lua_pushfstring(L, "at %s", text));
}

int test_near(lua_State *L) {
  double actual = check_number(L, 1), expected = check_number(L, 2);
  double tolerance = opt_number(L, 3, DEFAULT_TOLERANCE);
  if (!(tolerance >= 0)) argument_error(L, 3, "must be 0 or more");
  if (actual == expected || fabs(actual - expected) <= tolerance) return 0;
  lua_settop(L, 4);
  const char *got = push_shown(L, 1), *wanted = push_shown(L, 2);
  assertion_error(L, 4,
                  lua_pushfstring(L, "expected %s within %f, got %s", wanted, tolerance, got));
}

static int check_raised(lua_State *L, int status, lua_KContext unused) {
  (void)unused;
  check_work(L);
  if (status == LUA_OK || status == LUA_YIELD) call_error(L, "expected an error, and got none");
  const char *message = luaL_tolstring(L, -1, NULL);
  if (has_argument(L, 2) && !strstr(message, lua_tostring(L, 2)))
    call_error(L, "expected an error with \"%s\" in it, got: %s", lua_tostring(L, 2), message);
  return 1;
}

int test_errors(lua_State *L) {
  if (!lua_isfunction(L, 1)) type_error(L, 1, "a function");
  if (has_argument(L, 2)) check_string(L, 2, NULL);
  lua_settop(L, 2);
  lua_pushvalue(L, 1);
  return check_raised(L, lua_pcallk(L, 0, 0, 0, 0, check_raised), 0);
}
