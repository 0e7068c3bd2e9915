// Assertions whose messages show what was expected, what was found, and where they part.
#include "api/test/bindings.h"
#include "runtime/cart/save.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_TEXT = 200, SHOWN_ENTRIES = 8, SHOWN_DEPTH = 2, DEPTH_LIMIT = 200 };
enum { ENTRY_WORK = 50, STACK_PER_LEVEL = 12 };

#define DEFAULT_TOLERANCE 1e-6

static const char *push_shown(lua_State *L, int index, int depth);

static bool is_name(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TSTRING &&
         save_is_name((Span){lua_tostring(L, index), lua_rawlen(L, index)});
}

// Pushes "name" after `dot`, or "[key]".
static void push_key(lua_State *L, int index, const char *dot) {
  if (is_name(L, index)) {
    lua_pushfstring(L, "%s%s", dot, lua_tostring(L, index));
    return;
  }
  lua_pushfstring(L, "[%s]", push_shown(L, index, 0));
  lua_remove(L, -2);
}

static void push_shown_table(lua_State *L, int table, int depth) {
  luaL_checkstack(L, STACK_PER_LEVEL, NULL);
  lua_pushliteral(L, "{");
  int text = lua_gettop(L), key = text + 1, value = text + 2;
  lua_pushnil(L);
  for (int count = 0; lua_next(L, table); count++) {
    lua_pushfstring(L, "%s%s", lua_tostring(L, text), count > 0 ? ", " : "");
    bool is_cut = depth == 0 || count == SHOWN_ENTRIES;
    if (!is_cut && !(lua_isinteger(L, key) && lua_tointeger(L, key) == count + 1)) {
      push_key(L, key, "");
      lua_pushliteral(L, " = ");
    }
    if (is_cut) lua_pushliteral(L, "...");
    if (!is_cut) push_shown(L, value, depth - 1);
    lua_concat(L, lua_gettop(L) - value);
    lua_replace(L, text);
    lua_settop(L, key);
    if (is_cut) break;
  }
  lua_settop(L, text);
  lua_pushliteral(L, "}");
  lua_concat(L, 2);
}

// Pushes the value as Lua source would write it, abridged. `index` is positive.
static const char *push_shown(lua_State *L, int index, int depth) {
  char digits[32];
  if (lua_istable(L, index)) {
    push_shown_table(L, index, depth);
  } else if (lua_type(L, index) == LUA_TSTRING) {
    size_t size = lua_rawlen(L, index);
    const char *start = lua_pushlstring(L, lua_tostring(L, index), MIN(size, SHOWN_TEXT));
    lua_pushfstring(L, "\"%s\"%s", luaL_gsub(L, start, "\n", "\\n"),
                    size > SHOWN_TEXT ? "..." : "");
    lua_replace(L, -3);
    lua_pop(L, 1);
  } else if (lua_type(L, index) == LUA_TNUMBER && !lua_isinteger(L, index) &&
             isfinite(lua_tonumber(L, index))) {
    // Lua's own 14 digits would show 0.1 + 0.2 and 0.3 as the same.
    double number = lua_tonumber(L, index);
    snprintf(digits, sizeof digits, "%.15g", number);
    if (strtod(digits, NULL) != number) snprintf(digits, sizeof digits, "%.17g", number);
    lua_pushstring(L, digits);
  } else {
    luaL_tolstring(L, index, NULL);
  }
  return lua_tostring(L, -1);
}

static bool is_nan(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TNUMBER && isnan(lua_tonumber(L, index));
}

// The arguments of test.equal, and two more slots.
enum { ACTUAL = 1, EXPECTED, NOTE, COMPARING, DIFFERENCE };

static bool differs(lua_State *L, int actual, int expected, int depth);

// Compares the two tables at each key of `keys`, which is one of them.
static bool differs_at_keys(lua_State *L, int keys, int actual, int expected, int depth) {
  int key = lua_gettop(L) + 1;
  for (lua_pushnil(L); lua_next(L, keys); lua_settop(L, key)) {
    work_charge(ENTRY_WORK);
    check_work(L);
    lua_pushvalue(L, key);
    bool is_in_actual = lua_rawget(L, actual) != LUA_TNIL;
    lua_pushvalue(L, key);
    lua_rawget(L, expected);
    if (keys == expected && is_in_actual) continue; // the first pass has seen it
    if (!differs(L, key + 2, key + 3, depth + 1)) continue;
    push_key(L, key, ".");
    lua_pushvalue(L, DIFFERENCE);
    lua_concat(L, 2);
    lua_replace(L, DIFFERENCE);
    return true;
  }
  return false;
}

static void set_comparing(lua_State *L, int actual, int expected) {
  lua_pushvalue(L, actual);
  lua_pushvalue(L, expected);
  lua_rawset(L, COMPARING);
}

// On a difference, leaves "PATH: expected A, got B" at DIFFERENCE.
static bool differs(lua_State *L, int actual, int expected, int depth) {
  luaL_checkstack(L, STACK_PER_LEVEL, NULL);
  if (lua_compare(L, actual, expected, LUA_OPEQ) || (is_nan(L, actual) && is_nan(L, expected)))
    return false;
  if (!lua_istable(L, actual) || !lua_istable(L, expected)) {
    const char *wanted = push_shown(L, expected, SHOWN_DEPTH);
    lua_pushfstring(L, ": expected %s, got %s", wanted, push_shown(L, actual, SHOWN_DEPTH));
    lua_replace(L, DIFFERENCE);
    return true;
  }
  // Meeting a pair again closes a cycle.
  lua_pushvalue(L, actual);
  lua_rawget(L, COMPARING);
  if (lua_rawequal(L, -1, expected)) return false;
  if (depth == DEPTH_LIMIT) call_error(L, "the tables are nested over %d deep", DEPTH_LIMIT);
  set_comparing(L, actual, expected);
  return differs_at_keys(L, actual, actual, expected, depth) ||
         differs_at_keys(L, expected, actual, expected, depth);
}

static _Noreturn void assertion_error(lua_State *L, int note, const char *text) {
  if (!has_argument(L, note)) call_error(L, "%s", text);
  call_error(L, "%s: %s", luaL_tolstring(L, note, NULL), text);
}

int test_equal(lua_State *L) {
  lua_settop(L, NOTE);
  lua_newtable(L);
  lua_settop(L, DIFFERENCE);
  if (!differs(L, ACTUAL, EXPECTED, 0)) return 0;
  const char *text = lua_tostring(L, DIFFERENCE);
  assertion_error(L, NOTE, *text == ':' ? text + 2 : lua_pushfstring(L, "at %s", text));
}

int test_near(lua_State *L) {
  double actual = check_number(L, 1), expected = check_number(L, 2);
  double tolerance = opt_number(L, 3, DEFAULT_TOLERANCE);
  if (!(tolerance >= 0)) argument_error(L, 3, "must be 0 or more");
  if (actual == expected || fabs(actual - expected) <= tolerance) return 0;
  lua_settop(L, 4);
  const char *got = push_shown(L, 1, 0), *wanted = push_shown(L, 2, 0);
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
