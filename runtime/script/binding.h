// What a binding needs: the machine, checked arguments, errors and objects.
//
// Checks are strict (a string is not a number) and their errors name the function and the argument,
// from the API table. Any Lua call may raise an error or run out of memory and never return, so a
// binding first makes the object that will own an arena block, and then allocates the block.
#pragma once

#include "runtime/base/work.h"
#include "runtime/machine/machine.h"
#include "runtime/script/api_table.h"
#include "runtime/script/values.h"

#include <lauxlib.h>
#include <lua.h>

static inline Machine *machine_of(lua_State *L) {
  return *(Machine **)lua_getextraspace(L);
}

// Errors. The formats are printf's.

// "circFill: <text>"
_Noreturn void call_error(lua_State *L, const char *format, ...) PRINTF_LIKE(2);
// "circFill: argument 'radius' <text>", as in "must be from 1 to 64, not 0".
_Noreturn void argument_error(lua_State *L, int index, const char *format, ...) PRINTF_LIKE(3);
// "circFill: argument 'radius' must be <a number>, not nil"
_Noreturn void type_error(lua_State *L, int index, const char *expected);
_Noreturn void out_of_memory(lua_State *L);

// Stops the cart if its work is spent. A binding's own long loops call this as they go.
void check_work(lua_State *L);

// Arguments. Indices are positive. An `opt_` call gives its fallback for nil or nothing.

// What check_floor makes of NaN and the infinities: far outside every grid, and below FLOOR_LIMIT's
// range even after a few floors are added to it.
#define FLOOR_NONE (-(INT64_C(1) << 60))
#define FLOOR_LIMIT (INT64_C(1) << 53)

ALWAYS_INLINE bool has_argument(lua_State *L, int index) {
  return !value_is_nil(argument_at(L, index));
}

ALWAYS_INLINE int64_t floor_saturated(double value) {
  if (LIKELY(__builtin_fabs(value) < (double)FLOOR_LIMIT)) {
    int64_t whole = (int64_t)value;
    return whole - (value < (double)whole);
  }
  return !__builtin_isfinite(value) ? FLOOR_NONE : value < 0 ? -FLOOR_LIMIT : FLOOR_LIMIT;
}

// Any number, NaN and the infinities included.
ALWAYS_INLINE double check_number(lua_State *L, int index) {
  const LuaValue *value = argument_at(L, index);
  if (value_is_float(value)) return value_float(value);
  if (UNLIKELY(!value_is_integer(value))) type_error(L, index, "a number");
  return (double)value_integer(value);
}

// A number, floored and held within ±FLOOR_LIMIT; or FLOOR_NONE.
ALWAYS_INLINE int64_t check_floor(lua_State *L, int index) {
  const LuaValue *value = argument_at(L, index);
  if (LIKELY(value_is_integer(value))) {
    int64_t whole = value_integer(value);
    if (LIKELY(whole == (int32_t)whole)) return whole;
    return CLAMP(whole, -FLOOR_LIMIT, FLOOR_LIMIT);
  }
  if (UNLIKELY(!value_is_float(value))) type_error(L, index, "a number");
  return floor_saturated(value_float(value));
}

ALWAYS_INLINE double opt_number(lua_State *L, int index, double fallback) {
  return has_argument(L, index) ? check_number(L, index) : fallback;
}

ALWAYS_INLINE int64_t opt_floor(lua_State *L, int index, int64_t fallback) {
  return has_argument(L, index) ? check_floor(L, index) : fallback;
}

// true, false or nothing. Lua would read 0 as true, so other types are errors.
ALWAYS_INLINE bool opt_flag(lua_State *L, int index) {
  const LuaValue *value = argument_at(L, index);
  if (UNLIKELY(!value_is_nil(value) && !value_is_boolean(value)))
    type_error(L, index, "true or false");
  return value_is_true(value);
}

double check_finite(lua_State *L, int index);
// A number that floors to something from `low` to `high`.
int check_range(lua_State *L, int index, int low, int high);
int opt_range(lua_State *L, int index, int low, int high, int fallback);
const char *check_string(lua_State *L, int index, size_t *size);
void check_table(lua_State *L, int index);

// Options tables. `index` is an argument that is a table, or nil for all the fallbacks.

// Refuses keys that `shape` does not list, and the lack of one that it does not mark optional.
void check_options(lua_State *L, int index, const ApiType *shape);
// Pushes the field and returns true; or pushes nothing if it is nil.
bool push_option(lua_State *L, int index, const char *name);
// The errors name the field. Numbers must be finite and from `low` to `high`, which may be
// HUGE_VAL.
double option_number(lua_State *L, int index, const char *name, double low, double high,
                     double fallback);
bool option_flag(lua_State *L, int index, const char *name, bool fallback);
// Gives each option to the setter of that name, from `fields` to the first that has none.
void set_options(lua_State *L, int index, const ApiField *fields, void *object);
// The same checks on the value at index -1, for setters. `name` is as in "body.x".
double field_number(lua_State *L, const char *name, double low, double high);
bool field_flag(lua_State *L, const char *name);

// Results. For `return push_nil(L)`:
static inline int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

// Each sets a field of the table on top of the stack.

static inline void set_integer(lua_State *L, const char *name, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, name);
}

static inline void set_flag(lua_State *L, const char *name, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, name);
}

static inline void set_text(lua_State *L, const char *name, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, name);
}

// Objects: userdata of an ApiType. Carts may also store fields of their own on any of them.

typedef struct ObjectHead {
  _Alignas(8) const ApiType *type;
} ObjectHead;

// User values 1 to OBJECT_LINKS are the binding's, to keep related Lua values alive. Link every
// grid or object that the struct points to, so that a reload sees edits to it.
enum { OBJECT_LINKS = 2 };

// Pushes a new object, all zeros, and returns its struct.
void *push_object(lua_State *L, const ApiType *type);

// The object at any stack index, or NULL if that is something else.
void *to_object(lua_State *L, int index, const ApiType *type);

// For tools. The type of the object at any stack index, or NULL if that is something else.
const ApiType *object_type(lua_State *L, int index);
// Pushes the table of the fields that the cart stored on an object, if there is one.
bool push_own_fields(lua_State *L, int index);

// Visits every object of a type, also those that the collector has yet to free.
void each_object(lua_State *L, const ApiType *type, void (*visit)(void *context, void *object),
                 void *context);

_Noreturn void object_error(lua_State *L, int index, const ApiType *type);

ALWAYS_INLINE void *check_object(lua_State *L, int index, const ApiType *type) {
  const LuaValue *value = argument_at(L, index);
  if (LIKELY(value_is_userdata(value))) {
    ObjectHead *head = value_userdata(value);
    if (LIKELY(head->type == type)) return head + 1;
  }
  object_error(L, index, type);
}
