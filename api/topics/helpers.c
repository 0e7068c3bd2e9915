#include "api/support/state_machine.h"
#include "runtime/script/binding.h"
#include <math.h>

enum {
  // A terminal is slow. At these prices an endless loop logs at most 8 MB before it is stopped.
  LOG_LINE_WORK = 4000,
  LOG_BYTE_WORK = 250,
  ITEM_WORK = 8,
  RANGE_LIMIT = ARENA_SIZE / sizeof(LuaValue),
};

// The line is built and charged for even if nobody listens, so that a seek runs just the same.
static int log_line(lua_State *L) {
  int count = lua_gettop(L);
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&buffer, '\t');
    luaL_tolstring(L, i, NULL);
    luaL_addvalue(&buffer);
  }
  size_t size = luaL_bufflen(&buffer);
  work_charge(LOG_LINE_WORK + LOG_BYTE_WORK * (int64_t)size);
  check_work(L);
  luaL_pushresult(&buffer);
  const MachineHost *host = machine_of(L)->host;
  if (host->log) host->log(host->context, lua_tostring(L, -1), size);
  return 0;
}

// A number, with its exact value if it is whole and fits an integer.
typedef struct Bound {
  double value;
  bool is_whole;
  lua_Integer whole;
} Bound;

static const Bound ZERO = {0, true, 0}, ONE = {1, true, 1};

static Bound check_bound(lua_State *L, int index) {
  const LuaValue *argument = argument_at(L, index);
  if (LIKELY(value_is_integer(argument)))
    return (Bound){(double)value_integer(argument), true, value_integer(argument)};
  Bound bound = {check_finite(L, index)};
  bound.is_whole =
      bound.value == floor(bound.value) && lua_numbertointeger(bound.value, &bound.whole);
  return bound;
}

static uint64_t distance(lua_Integer a, lua_Integer b) {
  return (uint64_t)MAX(a, b) - (uint64_t)MIN(a, b);
}

// The offset is unsigned, since the sum may fit an integer when it does not.
static void push_offset(lua_State *L, lua_Integer start, uint64_t offset) {
  uint64_t sum = (uint64_t)start + offset;
  lua_pushinteger(L, (lua_Integer)sum);
}

static bool is_below(Bound a, Bound b) {
  return a.is_whole && b.is_whole ? a.whole < b.whole : a.value < b.value;
}

static double range_length(Bound from, Bound to, Bound step) {
  if (!(step.value > 0 ? is_below(from, to) : is_below(to, from))) return 0;
  if (!from.is_whole || !to.is_whole || !step.is_whole)
    return MAX(ceil((to.value - from.value) / step.value), 1);
  uint64_t steps = (distance(from.whole, to.whole) - 1) / distance(0, step.whole);
  return (double)steps + 1;
}

static int range(lua_State *L) {
  bool has_from = has_argument(L, 2) || has_argument(L, 3);
  Bound from = has_from ? check_bound(L, 1) : ZERO, to = check_bound(L, has_from ? 2 : 1);
  int direction = is_below(to, from) ? -1 : 1;
  Bound step = has_argument(L, 3) ? check_bound(L, 3) : (Bound){direction, true, direction};
  if (step.is_whole && step.whole == 0) argument_error(L, 3, "must not be 0");
  double length = range_length(from, to, step);
  if (length > RANGE_LIMIT) call_error(L, "%.14g numbers would not fit in memory", length);
  int count = (int)length;
  work_charge(ITEM_WORK * (int64_t)count);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    if (from.is_whole && step.is_whole) {
      push_offset(L, from.whole, (uint64_t)i * (uint64_t)step.whole);
    } else {
      double value = from.value + i * step.value;
      // Rounding may have made the length one too many.
      if (step.value > 0 ? value >= to.value : value <= to.value) break;
      lua_pushnumber(L, value);
    }
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

// Of the value on top of the stack. A record, such as {x = 1}, is not a list.
static bool is_list(lua_State *L) {
  if (!lua_istable(L, -1)) return false;
  if (lua_rawlen(L, -1) > 0) return true;
  lua_pushnil(L);
  if (!lua_next(L, -2)) return true;
  lua_pop(L, 2);
  return false;
}

// Moves the items of the list on top of the stack to the one at index 2, and pops it.
static void append_items(lua_State *L, lua_Integer *count, bool open_lists) {
  lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
  for (lua_Integer i = 1; i <= length; i++) {
    work_charge(2 * (int64_t)ITEM_WORK);
    check_work(L);
    if (lua_rawgeti(L, -1, i) == LUA_TNIL)
      lua_pop(L, 1);
    else if (open_lists && is_list(L))
      append_items(L, count, false);
    else
      lua_rawseti(L, 2, ++*count);
  }
  lua_pop(L, 1);
}

static int flatten(lua_State *L) {
  check_table(L, 1);
  lua_settop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, 1);
  append_items(L, &(lua_Integer){0}, true);
  return 1;
}

// Integers are compared as integers, since a double cannot hold them all.
ALWAYS_INLINE bool is_less(lua_State *L, int first, int second) {
  const LuaValue *a = argument_at(L, first), *b = argument_at(L, second);
  if (value_is_integer(a) && value_is_integer(b)) return value_integer(a) < value_integer(b);
  return check_number(L, first) < check_number(L, second);
}

static int clamp(lua_State *L) {
  enum { X = 1, LOW };
  int high = lua_gettop(L) > LOW ? LOW + 1 : LOW;
  for (int i = X; i <= high; i++) check_number(L, i);
  int chosen = is_less(L, high, X) ? high : X;
  lua_pushvalue(L, high > LOW && is_less(L, chosen, LOW) ? LOW : chosen);
  return 1;
}

static int random_number(lua_State *L) {
  Bound a = lua_isnone(L, 1) ? ONE : check_bound(L, 1),
        b = has_argument(L, 2) ? check_bound(L, 2) : ZERO;
  Random *random = &machine_of(L)->random;
  if (a.is_whole && b.is_whole) {
    push_offset(L, MIN(a.whole, b.whole), random_up_to(random, distance(a.whole, b.whole)));
    return 1;
  }
  double low = MIN(a.value, b.value), high = MAX(a.value, b.value);
  double share = random_fraction(random), value = low * (1 - share) + high * share;
  lua_pushnumber(L, CLAMP(value, low, high));
  return 1;
}

static const ApiFunction functions[] = {
    {"log", log_line, "(...: any)",
     "Writes a line to standard output. The values are shown as `tostring` shows them, with tabs "
     "between.",
     "log(\"lives\", 3)"},
    {"range", range, "(to: number): number[]\n(from: number, to: number, step?: number): number[]",
     "A list of the numbers from `from` up to, but not including, `to`. It starts at 0 by default. "
     "The step is 1 by default, or -1 if `to` is below `from`.",
     "for _, x in ipairs(range(0, 128, 16)) do\n  log(x)\nend"},
    {"flatten", flatten, "(list: any[]): any[]",
     "A new list in which each inner list is replaced by its items, one level deep. Records such "
     "as `{x = 1}` stay whole, and `nil` is left out.",
     "log(table.concat(flatten({ 1, { 2, 3 }, {}, { 4 } }), \" \")) -- 1 2 3 4"},
    {"clamp", clamp,
     "(x: number, low: number, high: number): number\n(x: number, high: number): number",
     "`x`, held between `low` and `high`. If they cross, `low` wins. With only `high`, there is no "
     "lower limit.",
     "log(clamp(140, 0, 127)) -- 127"},
    {"random", random_number, "(high?: number): number\n(low: number, high: number): number",
     "A random number from `low` to `high`, both included. `low` is 0 by default, and `high` 1. "
     "The result is whole unless a bound has a fraction, so use `math.random()` for a share from 0 "
     "to 1. Both follow the run's seed.",
     "local die, angle = random(1, 6), random(2 * math.pi)\nlog(die, angle)"},
    {"StateMachine", state_machine_new, "(options: StateMachineOptions): table",
     "Makes a state machine, for a game's screens or an enemy's moods. It has `state`, "
     "`is(state)`, `can(transition)`, `cannot(transition)` and a method for each transition, which "
     "returns `false` if a callback cancelled it. A transition that the present state does not "
     "have is an error.",
     "local screens = StateMachine({\n"
     "  init = \"title\",\n"
     "  transitions = { { name = \"play\", from = \"title\", to = \"game\" } },\n"
     "  methods = {\n"
     "    onEnterGame = function()\n"
     "      playSong(0, true)\n"
     "    end,\n"
     "  },\n"
     "})\n"
     "if screens:can(\"play\") then\n"
     "  screens:play()\n"
     "end\n"
     "log(screens.state) -- game"},
    {0},
};

const ApiTopic api_helpers = {
    .title = "Helpers",
    .order = 50,
    .summary = "SCRIPT-8's small helpers, in their Lua form: lists count from 1.",
    .functions = functions,
    .types = (const ApiType *const[]){&state_machine_options, &state_machine_transition, NULL},
};
