// Part of Lua's lvm.c: the common cases of the instructions on tables. See fast_paths.h.
#pragma once

#include "runtime/script/lua/copy_nodes.h"

// A look-up is charged for, so the cart may be stopped in it, and must know its line.
#define BEFORE_LOOKUP FORGET_OPERANDS savepc(L);

#define FINISH_GET(slot)                                                                           \
  if (l_likely((slot) && !isempty(slot))) {                                                        \
    TValue value = {(slot)->value_, (slot)->tt_};                                                  \
    setobj2s(L, RA(i), &value);                                                                    \
    vmbreak;                                                                                       \
  }

#define FINISH_SET(slot)                                                                           \
  if (l_likely(slot)) {                                                                            \
    GCObject *owner = gcvalue(s2v(RA(i)));                                                         \
    TValue value = {RKC(i)->value_, RKC(i)->tt_};                                                  \
    setobj2t(L, slot, &value);                                                                     \
    luaC_barrierback(L, owner, &value);                                                            \
    vmbreak;                                                                                       \
  }

#define FAST_LEN                                                                                   \
  if (ttistable(vRB(i)) && hvalue(vRB(i))->metatable == NULL) {                                    \
    savepc(L);                                                                                     \
    setivalue(s2v(RA(i)), l_castU2S(luaH_getn(hvalue(vRB(i)))));                                   \
    vmbreak;                                                                                       \
  }

// The slot of an integer key in the array part, if it is not empty; or NULL.
ALWAYS_INLINE TValue *quick_array_item(const TValue *owner, const TValue *key) {
  if (l_unlikely(!ttistable(owner) || !ttisinteger(key))) return NULL;
  lua_Unsigned index = l_castS2U(ivalue(key)) - 1;
  if (l_unlikely(index >= hvalue(owner)->alimit)) return NULL;
  TValue *slot = &hvalue(owner)->array[index];
  if (slot == NULL) __builtin_unreachable();
  return l_likely(!isempty(slot)) ? slot : NULL;
}

#define FAST_GETTABLE                                                                              \
  {                                                                                                \
    const TValue *found = quick_array_item(vRB(i), vRC(i));                                        \
    FINISH_GET(found)                                                                              \
  }                                                                                                \
  BEFORE_LOOKUP

#define FAST_SETTABLE                                                                              \
  {                                                                                                \
    TValue *found = quick_array_item(s2v(RA(i)), vRB(i));                                          \
    FINISH_SET(found)                                                                              \
  }                                                                                                \
  BEFORE_LOOKUP

ALWAYS_INLINE bool node_has_key(const Node *node, const TString *key) {
  return keyval(node).gc == (const GCObject *)key && keyisshrstr(node);
}

// The field's slot, which may be empty. `hint` is the node where this instruction last found it.
// A deleted key can linger in a second node, so an empty one is never taken on trust.
ALWAYS_INLINE TValue *quick_field(Table *table, TString *key, uint8_t *hint) {
  Node *node = gnode(table, *hint & table->nodemask);
  if (l_likely(node_has_key(node, key) && !isempty(gval(node)))) return gval(node);
  TValue *slot = (TValue *)luaH_getshortstr(table, key);
  if (!isempty(slot)) *hint = (uint8_t)(nodefromval(slot) - table->node);
  return slot;
}

// The same in the first few tables of a chain of __index; or NULL.
ALWAYS_INLINE const TValue *quick_inherited(lua_State *L, Table *metatable, TString *key,
                                            uint8_t *hint) {
  for (int depth = 0; depth < 4; depth++) {
    if (metatable == NULL) return NULL;
    const TValue *parent = luaH_getshortstr(metatable, G(L)->tmname[TM_INDEX]);
    if (!ttistable(parent)) return NULL;
    const TValue *found = quick_field(hvalue(parent), key, hint);
    if (l_likely(!isempty(found))) return found;
    metatable = hvalue(parent)->metatable;
    work_left -= 4;
  }
  return NULL;
}

#define FAST_GETTABUP                                                                              \
  {                                                                                                \
    const TValue *owner = UPVALUE(2)->v.p;                                                         \
    if (l_likely(ttistable(owner))) {                                                              \
      const TValue *found = quick_field(hvalue(owner), tsvalue(KC(i)), &HINT(i));                  \
      FINISH_GET(found)                                                                            \
    }                                                                                              \
  }

#define FAST_GETFIELD                                                                              \
  if (l_likely(ttistable(vRB(i)))) {                                                               \
    Table *table = hvalue(vRB(i));                                                                 \
    const TValue *found = quick_field(table, tsvalue(KC(i)), &HINT(i));                            \
    FINISH_GET(found)                                                                              \
    if (table->metatable == NULL) {                                                                \
      setnilvalue(s2v(RA(i)));                                                                     \
      vmbreak;                                                                                     \
    }                                                                                              \
  }

// A method is rarely in the object itself, so the hint serves its class, or the API object's type.
ALWAYS_INLINE const TValue *quick_method(lua_State *L, const TValue *owner, TString *key,
                                         uint8_t *hint) {
  if (ttistable(owner)) {
    const TValue *own = luaH_getshortstr(hvalue(owner), key);
    return isempty(own) ? quick_inherited(L, hvalue(owner)->metatable, key, hint) : own;
  }
  if (ttisstring(owner)) return quick_inherited(L, G(L)->mt[LUA_TSTRING], key, hint);
  const TValue *member =
      vm_is_object(owner) ? quick_field(uvalue(owner)->metatable, key, hint) : NULL;
  return member && ttislcf(member) ? member : NULL;
}

#define FAST_SELF                                                                                  \
  if (l_likely(TESTARG_k(i) && ttisshrstring(KC(i)))) {                                            \
    const TValue *found = quick_method(L, vRB(i), tsvalue(KC(i)), &HINT(i));                       \
    setobjs2s(L, RA(i) + 1, RB(i));                                                                \
    FINISH_GET(found)                                                                              \
  }

// The slot to store a field in, if that takes no new node and no metamethod; or NULL. Only a key
// that came from a shape has LUA_VEMPTY for its value: one that a cart deleted has nil.
ALWAYS_INLINE TValue *quick_field_to_set(Table *table, TString *key, uint8_t *hint) {
  TValue *slot = gval(gnode(table, *hint & table->nodemask));
  if (l_unlikely(!node_has_key(nodefromval(slot), key) || ttisstrictnil(slot))) {
    slot = (TValue *)luaH_getshortstr(table, key);
    if (isabstkey(slot) || ttisstrictnil(slot)) return NULL;
    *hint = (uint8_t)(nodefromval(slot) - table->node);
  }
  if (!isempty(slot)) return slot;
  invalidateTMcache(table);
  return table->metatable == NULL ? slot : NULL;
}

#define FAST_SETFIELD                                                                              \
  if (l_likely(ttistable(s2v(RA(i))))) {                                                           \
    TValue *found = quick_field_to_set(hvalue(s2v(RA(i))), tsvalue(KB(i)), &HINT(i));              \
    FINISH_SET(found)                                                                              \
  }                                                                                                \
  FORGET_OPERANDS

// Whether an integer key's empty slot can simply be filled, as in `list[#list + 1] = item`.
ALWAYS_INLINE bool quick_empty_item(const TValue *owner, const TValue *slot) {
  return slot != NULL && !isabstkey(slot) && hvalue(owner)->metatable == NULL;
}

// luaH_resize for a table that has no parts yet. `shape` is 0, or 1 + the index of a constant.
ALWAYS_INLINE void quick_first_parts(lua_State *L, Table *table, int items, int size,
                                     const TValue *constants, int shape) {
  if (shape == 0 && size > 0) {
    luaH_resize(L, table, cast_uint(items), cast_uint(size));
    return;
  }
  vm_nominal_debt(L) += VM_NOMINAL_SLOT * (items + 2 * (int64_t)size);
  if (shape > 0) copy_nodes(L, table, hvalue(&constants[shape - 1]), false);
  if (items > 0) {
    TValue *array = luaM_newvector(L, items, TValue);
    for (int n = 0; n < items; n++) setempty(&array[n]);
    table->array = array;
    table->alimit = cast_uint(items);
  }
}
