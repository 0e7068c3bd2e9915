// Errors that name the call and its argument, and the checks that are not inline.
#include "runtime/script/vm.h"

#include <ctype.h>
#include <ldo.h>
#include <lmem.h>
#include <math.h>
#include <string.h>

enum { WORK_PER_ERROR = 500 };

enum { TEXT_SIZE = 512, NAME_SIZE = 64 };

// As in Grid:new(8, 8), which passes the table that holds the function as its first argument.
static bool called_with_colon(lua_State *L, const ApiFunction *function) {
  const char *dot = function ? strchr(function->name, '.') : NULL;
  if (!dot || !push_option(L, 1, dot + 1)) return false;
  return lua_tocfunction(L, -1) == function->call;
}

void call_error(lua_State *L, const char *format, ...) {
  char place[LUA_IDSIZE + 16], text[2 * TEXT_SIZE];
  FORMAT_INTO(text, sizeof text);
  work_charge(WORK_PER_ERROR);
  traceback_place(L, place, sizeof place);
  const ApiFunction *function = running_function(L);
  if (called_with_colon(L, function))
    snprintf(text, sizeof text, "call it with '.', as in %s(...)", function->name);
  lua_pushfstring(L, "%s%s%s%s", place, function ? function->name : "", function ? ": " : "", text);
  lua_error(L);
  __builtin_unreachable();
}

void out_of_memory(lua_State *L) {
  luaM_error(L);
}

// Finds parameter `wanted` (from 1) of the form that starts `form`, and returns how many it has.
static int scan_form(const char *form, int wanted, const char **parameter) {
  int count = 0, depth = 0;
  for (const char *at = form; *at && *at != '\n'; at++) {
    if (strchr("({[<", *at)) depth++;
    if (strchr(")}]>", *at) && --depth == 0) break;
    if (depth != 1 || (at != form && *at != ',') || at[1] == ')') continue;
    const char *name = at + 1 + strspn(at + 1, " ");
    if (++count == wanted || (count < wanted && *name == '.')) *parameter = name;
  }
  return count;
}

// Of several forms, the shortest that has room for the call's arguments names them.
static const char *find_parameter(const char *signature, int position, int given) {
  const char *best = NULL;
  int best_distance = INT32_MAX;
  for (const char *form = signature; form; form = strchr(form, '\n')) {
    form += *form == '\n';
    const char *parameter = NULL;
    int count = scan_form(form, position, &parameter);
    int distance = count >= given ? count - given : 100 + given - count;
    if (!parameter || distance >= best_distance) continue;
    best = parameter;
    best_distance = distance;
  }
  return best;
}

static bool is_method(const ApiFunction *function) {
  return function && strchr(function->name, ':');
}

// Writes "'radius'", or the argument's number if it has no name.
static void name_argument(lua_State *L, int index, char name[static NAME_SIZE]) {
  const ApiFunction *function = running_function(L);
  int position = index - is_method(function), given = lua_gettop(L) - is_method(function);
  const char *parameter = function ? find_parameter(function->signature, position, given) : NULL;
  if (parameter && *parameter != '.')
    snprintf(name, NAME_SIZE, "'%.*s'", (int)strcspn(parameter, "?:,)"), parameter);
  else
    snprintf(name, NAME_SIZE, "%d", position);
}

void argument_error(lua_State *L, int index, const char *format, ...) {
  char name[NAME_SIZE], text[TEXT_SIZE];
  FORMAT_INTO(text, sizeof text);
  name_argument(L, index, name);
  call_error(L, "argument %s %s", name, text);
}

// As in "must be a number, not ...".
static const char *describe_type(lua_State *L, int index) {
  if (lua_isnoneornil(L, index)) return "nil";
  const ApiType *type = object_type(L, index);
  return lua_pushfstring(L, "a %s", type ? type->name : luaL_typename(L, index));
}

static void mismatch(lua_State *L, int index, const char *expected, char text[static TEXT_SIZE]) {
  int top = lua_gettop(L);
  snprintf(text, TEXT_SIZE, "must be %s, not %s", expected, describe_type(L, index));
  lua_settop(L, top);
}

void type_error(lua_State *L, int index, const char *expected) {
  char text[TEXT_SIZE];
  if (lua_isnone(L, index)) argument_error(L, index, "is missing: it must be %s", expected);
  mismatch(L, index, expected, text);
  argument_error(L, index, "%s", text);
}

void object_error(lua_State *L, int index, const ApiType *type) {
  const ApiFunction *function = running_function(L);
  if (index == 1 && is_method(function)) {
    const char *method = strchr(function->name, ':');
    call_error(L, "call it on a %s with ':', as in %c%s%s(...)", type->name,
               tolower((unsigned char)type->name[0]), type->name + 1, method);
  }
  char expected[NAME_SIZE];
  snprintf(expected, sizeof expected, "a %s", type->name);
  type_error(L, index, expected);
}

// Whether `value` is finite and in range. If not, says so in `text`.
static bool in_range(double value, double low, double high, char text[static TEXT_SIZE]) {
  if (isfinite(value) && value >= low && value <= high) return true;
  value = vm_plain_nan(value);
  if (isfinite(low) && isfinite(high))
    snprintf(text, TEXT_SIZE, "must be from %.14g to %.14g, not %.14g", low, high, value);
  else if (!isfinite(value))
    snprintf(text, TEXT_SIZE, "must be a finite number, not %.14g", value);
  else
    snprintf(text, TEXT_SIZE, "must be at %s %.14g, not %.14g", value < low ? "least" : "most",
             value < low ? low : high, value);
  return false;
}

double check_finite(lua_State *L, int index) {
  char text[TEXT_SIZE];
  double value = check_number(L, index);
  if (!in_range(value, -HUGE_VAL, HUGE_VAL, text)) argument_error(L, index, "%s", text);
  return value;
}

int check_range(lua_State *L, int index, int low, int high) {
  int64_t whole = check_floor(L, index);
  if (LIKELY(whole >= low && whole <= high)) return (int)whole;
  char text[TEXT_SIZE];
  in_range(check_number(L, index), low, high, text);
  argument_error(L, index, "%s", text);
}

int opt_range(lua_State *L, int index, int low, int high, int fallback) {
  return has_argument(L, index) ? check_range(L, index, low, high) : fallback;
}

const char *check_string(lua_State *L, int index, size_t *size) {
  if (lua_type(L, index) != LUA_TSTRING) type_error(L, index, "a string");
  return lua_tolstring(L, index, size);
}

void check_table(lua_State *L, int index) {
  if (!lua_istable(L, index)) type_error(L, index, "a table");
}

double field_number(lua_State *L, const char *name, double low, double high) {
  char text[TEXT_SIZE];
  if (lua_type(L, -1) != LUA_TNUMBER)
    mismatch(L, -1, "a number", text);
  else if (in_range(lua_tonumber(L, -1), low, high, text))
    return lua_tonumber(L, -1);
  call_error(L, "'%s' %s", name, text);
}

bool field_flag(lua_State *L, const char *name) {
  if (lua_isboolean(L, -1)) return lua_toboolean(L, -1);
  char text[TEXT_SIZE];
  mismatch(L, -1, "true or false", text);
  call_error(L, "'%s' %s", name, text);
}
