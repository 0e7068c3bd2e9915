// Reading Lua's values in place, which is several times quicker than its C API: these reads are
// most of the cost of a small drawing call. A LuaValue lasts until the next call into Lua.
//
// They are inline, so this file needs Lua's own headers. It ends by taking their names away from
// every file that has not included vm.h first.
#pragma once

#include "runtime/base/common.h"

#include <lobject.h>
#include <lstate.h>
#include <ltable.h>

typedef TValue LuaValue;

// `index` is positive. Nil past the top of the stack.
ALWAYS_INLINE const LuaValue *argument_at(lua_State *L, int index) {
  StkId slot = L->ci->func.p + index;
  return slot < L->top.p ? s2v(slot) : &G(L)->nilvalue;
}

// `index` is negative.
ALWAYS_INLINE LuaValue *stack_value(lua_State *L, int index) {
  return s2v(L->top.p + index);
}

// clang-format off
ALWAYS_INLINE int value_type(const LuaValue *value) { return ttype(value); }
ALWAYS_INLINE bool value_is_nil(const LuaValue *value) { return ttisnil(value); }
ALWAYS_INLINE bool value_is_boolean(const LuaValue *value) { return ttisboolean(value); }
ALWAYS_INLINE bool value_is_true(const LuaValue *value) { return ttistrue(value); }
ALWAYS_INLINE bool value_is_integer(const LuaValue *value) { return ttisinteger(value); }
ALWAYS_INLINE bool value_is_float(const LuaValue *value) { return ttisfloat(value); }
ALWAYS_INLINE bool value_is_number(const LuaValue *value) { return ttisnumber(value); }
ALWAYS_INLINE bool value_is_string(const LuaValue *value) { return ttisstring(value); }
ALWAYS_INLINE bool value_is_table(const LuaValue *value) { return ttistable(value); }
ALWAYS_INLINE bool value_is_userdata(const LuaValue *value) { return ttisfulluserdata(value); }
ALWAYS_INLINE bool value_is_builtin(const LuaValue *value) { return ttislcf(value); }

// Each of these is for a value of its own type.
ALWAYS_INLINE lua_Integer value_integer(const LuaValue *value) { return ivalue(value); }
ALWAYS_INLINE double value_float(const LuaValue *value) { return fltvalue(value); }
ALWAYS_INLINE double value_number(const LuaValue *value) { return nvalue(value); }
ALWAYS_INLINE const char *value_text(const LuaValue *value) { return getstr(tsvalue(value)); }
ALWAYS_INLINE size_t value_text_size(const LuaValue *value) { return tsslen(tsvalue(value)); }
ALWAYS_INLINE void *value_userdata(const LuaValue *value) { return getudatamem(uvalue(value)); }
// clang-format on

// Where a table, closure, coroutine or userdata lies; NULL for anything else.
ALWAYS_INLINE const void *value_address(const LuaValue *value) {
  return iscollectable(value) && !ttisstring(value) ? gcvalue(value) : NULL;
}

// A table's item, without metamethods.
ALWAYS_INLINE const LuaValue *value_item(const LuaValue *table, lua_Integer i) {
  Table *list = hvalue(table);
  return (lua_Unsigned)i - 1 < list->alimit ? &list->array[i - 1] : luaH_getint(list, i);
}

// A table's field, whose name has at most 40 bytes; or NULL if a metatable may supply it.
ALWAYS_INLINE const LuaValue *value_field(const LuaValue *table, const LuaValue *name) {
  const LuaValue *own = luaH_getshortstr(hvalue(table), tsvalue(name));
  return !isempty(own) || !hvalue(table)->metatable ? own : NULL;
}

// Adds to the list on top of the stack, which has `length` items and no other keys.
static inline void append_numbers(lua_State *L, unsigned length, const double *numbers,
                                  unsigned count) {
  Table *list = hvalue(stack_value(L, -1));
  if (length + count > luaH_realasize(list)) luaH_resizearray(L, list, 2 * length + count);
  for (unsigned i = 0; i < count; i++) setfltvalue(&list->array[length + i], numbers[i]);
}

#ifndef SEES_LUA_INTERNALS
#pragma GCC poison TValue TString Udata GCObject StkId CallInfo LClosure global_State l_G
#endif
