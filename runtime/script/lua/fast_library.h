// Part of Lua's standard libraries: inline versions of the C API's commonest calls. Each handles
// plain values in the stack and leaves the rest to the real function.
#pragma once

#include "lgc.h"
#include "lobject.h"
#include "lstate.h"
#include "ltable.h"

// The value at an index in the stack; or NULL for any other index.
ALWAYS_INLINE TValue *peek(lua_State *L, int index) {
  if (index > 0)
    return l_likely(L->ci->func.p + index < L->top.p) ? s2v(L->ci->func.p + index) : NULL;
  return index > LUA_REGISTRYINDEX ? s2v(L->top.p + index) : NULL;
}

ALWAYS_INLINE void push(lua_State *L, const TValue *value) {
  setobj2s(L, L->top.p, value);
  L->top.p++;
}

ALWAYS_INLINE int quick_type(lua_State *L, int index) {
  const TValue *value = peek(L, index);
  return value ? ttype(value) : index > 0 ? LUA_TNONE : lua_type(L, index);
}

ALWAYS_INLINE int quick_isinteger(lua_State *L, int index) {
  const TValue *value = peek(L, index);
  return value ? ttisinteger(value) : lua_isinteger(L, index);
}

ALWAYS_INLINE int quick_toboolean(lua_State *L, int index) {
  const TValue *value = peek(L, index);
  return value ? !l_isfalse(value) : lua_toboolean(L, index);
}

ALWAYS_INLINE void quick_pushvalue(lua_State *L, int index) {
  const TValue *value = peek(L, index);
  if (value)
    push(L, value);
  else
    lua_pushvalue(L, index);
}

ALWAYS_INLINE void quick_pop(lua_State *L, int count) {
  if (l_likely(L->tbclist.p < L->top.p - count))
    L->top.p -= count;
  else
    lua_settop(L, -count - 1);
}

ALWAYS_INLINE lua_Integer quick_checkinteger(lua_State *L, int index) {
  const TValue *value = peek(L, index);
  return l_likely(value && ttisinteger(value)) ? ivalue(value) : luaL_checkinteger(L, index);
}

ALWAYS_INLINE lua_Integer quick_optinteger(lua_State *L, int index, lua_Integer fallback) {
  return quick_type(L, index) <= LUA_TNIL ? fallback : quick_checkinteger(L, index);
}

ALWAYS_INLINE lua_Number quick_checknumber(lua_State *L, int index) {
  const TValue *value = peek(L, index);
  if (l_unlikely(!value || !ttisnumber(value))) return luaL_checknumber(L, index);
  return nvalue(value);
}

ALWAYS_INLINE const char *quick_checklstring(lua_State *L, int index, size_t *size) {
  const TValue *value = peek(L, index);
  if (l_unlikely(!value || !ttisstring(value))) return luaL_checklstring(L, index, size);
  if (size) *size = tsslen(tsvalue(value));
  return getstr(tsvalue(value));
}

ALWAYS_INLINE int quick_compare(lua_State *L, int first, int second, int op) {
  const TValue *a = peek(L, first), *b = peek(L, second);
  if (op != LUA_OPLT || !a || !b || !ttisnumber(a) || rawtt(a) != rawtt(b))
    return lua_compare(L, first, second, op);
  work_left--;
  return ttisinteger(a) ? ivalue(a) < ivalue(b) : fltvalue(a) < fltvalue(b);
}

// The table at that index if it has no metatable; or NULL.
ALWAYS_INLINE Table *plain_table(lua_State *L, int index) {
  const TValue *value = peek(L, index);
  return l_likely(value && ttistable(value) && !hvalue(value)->metatable) ? hvalue(value) : NULL;
}

ALWAYS_INLINE lua_Integer quick_len(lua_State *L, int index) {
  Table *table = plain_table(L, index);
  return table ? l_castU2S(luaH_getn(table)) : luaL_len(L, index);
}

// The item's place in a plain table's array part; or NULL.
ALWAYS_INLINE TValue *plain_item(Table *table, lua_Integer key) {
  if (l_unlikely(!table)) return NULL;
  vm_spend(2);
  if (l_likely(l_castS2U(key) - 1 < table->alimit)) return &table->array[key - 1];
  return l_castS2U(key) - 1 < luaH_realasize(table) ? (TValue *)luaH_getint(table, key) : NULL;
}

ALWAYS_INLINE int quick_geti(lua_State *L, int index, lua_Integer key) {
  const TValue *item = plain_item(plain_table(L, index), key);
  if (l_unlikely(!item || isempty(item))) return lua_geti(L, index, key);
  push(L, item);
  return ttype(item);
}

ALWAYS_INLINE void quick_seti(lua_State *L, int index, lua_Integer key) {
  Table *table = plain_table(L, index);
  TValue *item = plain_item(table, key);
  if (l_unlikely(!item)) {
    lua_seti(L, index, key);
    return;
  }
  setobj2t(L, item, s2v(L->top.p - 1));
  L->top.p--;
  luaC_barrierback(L, obj2gco(table), item);
}

// Moves the items `first` to `last` of argument 1 along by `step`, if that is just moving memory.
ALWAYS_INLINE bool quick_shift(lua_State *L, lua_Integer first, lua_Integer last, int step) {
  Table *table = plain_table(L, 1);
  if (!table || first > last || last >= luaH_realasize(table) + (step < 0)) return false;
  vm_spend(4 + (last - first) / 2);
  memmove(table->array + first - 1 + step, table->array + first - 1,
          (size_t)(last - first + 1) * sizeof(TValue));
  return true;
}

ALWAYS_INLINE int quick_checkstack(lua_State *L, int count) {
  if (l_unlikely(count > LUA_MINSTACK || L->stack_last.p - L->top.p <= count))
    return lua_checkstack(L, count);
  if (L->ci->top.p < L->top.p + count) L->ci->top.p = L->top.p + count;
  return true;
}

ALWAYS_INLINE void quick_xmove(lua_State *from, lua_State *to, int count) {
  if (l_unlikely(from == to)) return;
  from->top.p -= count;
  for (int i = 0; i < count; i++) push(to, s2v(from->top.p + i));
}

ALWAYS_INLINE void quick_insert(lua_State *L, int index) {
  StkId place = index > 0 ? L->ci->func.p + index : L->top.p + index;
  TValue last = {s2v(L->top.p - 1)->value_, s2v(L->top.p - 1)->tt_};
  work_left -= L->top.p - place;
  for (StkId slot = L->top.p - 1; slot > place; slot--) setobjs2s(L, slot, slot - 1);
  setobj2s(L, place, &last);
}

#undef lua_insert
#define lua_insert quick_insert
#define lua_checkstack quick_checkstack
#define lua_xmove quick_xmove
#undef lua_pop
#define lua_pop quick_pop
#define lua_type quick_type
#define lua_isinteger quick_isinteger
#define lua_toboolean quick_toboolean
#define lua_pushvalue quick_pushvalue
#define lua_compare quick_compare
#define lua_geti quick_geti
#define lua_seti quick_seti
#define luaL_checkinteger quick_checkinteger
#define luaL_optinteger quick_optinteger
#define luaL_checknumber quick_checknumber
#define luaL_checklstring quick_checklstring
#define luaL_len quick_len
