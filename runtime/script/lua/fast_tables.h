// Part of Lua's lvm.c: the common cases of the instructions on tables. See fast_paths.h.
#pragma once

#include "runtime/script/lua/copy_nodes.h"

// A look-up is charged for, so the cart may be stopped in it, and must know its line.
#define BEFORE_LOOKUP FORGET_OPERANDS savepc(L);

#define FINISH_GET(slot)                                                                           \
  {                                                                                                \
    SET_REGISTER(OPERAND(i, 1), (slot)->value_, (slot)->tt_)                                       \
    vmbreak;                                                                                       \
  }

#define FINISH_SET(table, slot)                                                                    \
  {                                                                                                \
    const TValue *source = RKC(i);                                                                 \
    TValue value = {source->value_, source->tt_};                                                  \
    setobj2t(L, slot, &value);                                                                     \
    luaC_barrierback(L, obj2gco(table), &value);                                                   \
    vmbreak;                                                                                       \
  }

#define FAST_LEN                                                                                   \
  if (ttistable(vRB(i)) && hvalue(vRB(i))->metatable == NULL) {                                    \
    savepc(L);                                                                                     \
    setivalue(s2v(RA(i)), l_castU2S(luaH_getn(hvalue(vRB(i)))));                                   \
    vmbreak;                                                                                       \
  }                                                                                                \
  if (ttisstring(vRB(i))) {                                                                        \
    lua_Integer length = (lua_Integer)tsslen(tsvalue(vRB(i)));                                     \
    setivalue(s2v(RA(i)), length);                                                                 \
    vmbreak;                                                                                       \
  }

ALWAYS_INLINE bool node_has_key(const Node *node, const TString *key) {
  return keyval(node).gc == (const GCObject *)key && keyisshrstr(node);
}

// The field's value; or NULL.
ALWAYS_INLINE TValue *find_field(const Table *table, const TString *key) {
  for (Node *node = gnode(table, key->hash & table->nodemask);; node += gnext(node)) {
    if (node_has_key(node, key)) return isempty(gval(node)) ? NULL : gval(node);
    if (gnext(node) == 0) return NULL;
    work_left -= 2;
  }
}

// An `if` for a key that lies at `index` in the array part of `table`.
#define IF_ARRAY_ITEM(table_word, key_word)                                                        \
  size_t owner = (table_word), key = (key_word);                                                   \
  Table *table;                                                                                    \
  lua_Unsigned index;                                                                              \
  if (l_likely(ttistable(REGISTER(owner)) && ttisinteger(REGISTER(key)) &&                         \
               (table = hvalue(REGISTER(owner)), index = l_castS2U(ivalue(REGISTER(key))) - 1,     \
                index < table->alimit)))

#define FAST_GETTABLE                                                                              \
  {                                                                                                \
    IF_ARRAY_ITEM(OPERAND(i, 2), OPERAND(i, 3)) {                                                  \
      const TValue *item = &table->array[index];                                                   \
      if (l_likely(!isempty(item))) FINISH_GET(item)                                               \
    }                                                                                              \
  }                                                                                                \
  BEFORE_LOOKUP                                                                                    \
  if (l_likely(ttistable(vRB(i)) && hvalue(vRB(i))->metatable == NULL)) {                          \
    Table *table = hvalue(vRB(i));                                                                 \
    const TValue *found =                                                                          \
        ttisshrstring(vRC(i)) ? find_field(table, tsvalue(vRC(i))) : luaH_get(table, vRC(i));      \
    if (!found || isempty(found)) found = &G(L)->nilvalue;                                         \
    FINISH_GET(found)                                                                              \
  }

#define FAST_SETTABLE                                                                              \
  {                                                                                                \
    IF_ARRAY_ITEM(OPERAND(i, 1), OPERAND(i, 2)) {                                                  \
      TValue *item = &table->array[index];                                                         \
      if (l_likely(!isempty(item) || table->metatable == NULL)) FINISH_SET(table, item)            \
    }                                                                                              \
  }                                                                                                \
  BEFORE_LOOKUP                                                                                    \
  if (ttistable(s2v(RA(i))) && ttisshrstring(vRB(i))) {                                            \
    Table *table = hvalue(s2v(RA(i)));                                                             \
    TValue *found = find_field(table, tsvalue(vRB(i)));                                            \
    if (found) FINISH_SET(table, found)                                                            \
  }

// Whether `node`, where this instruction last found its field, has that key. The processor guesses
// the test of the table's size, where it would have to wait for a mask.
#define IS_AT_HINT(table, key)                                                                     \
  (HINT(i) <= (table)->nodemask && node_has_key(node = gnode(table, HINT(i)), tsvalue(key)))

// What the first few tables of a chain of __index give, which may be nil; or NULL.
ALWAYS_INLINE const TValue *quick_inherited(lua_State *L, Table *metatable, const TString *key) {
  const TString *index = G(L)->tmname[TM_INDEX];
  for (int depth = 0; depth < 8; depth++) {
    const TValue *parent = metatable ? find_field(metatable, index) : NULL;
    if (parent == NULL) return &G(L)->nilvalue;
    if (!ttistable(parent)) return NULL;
    const TValue *found = find_field(hvalue(parent), key);
    if (l_likely(found)) return found;
    metatable = hvalue(parent)->metatable;
    work_left -= 4;
  }
  return NULL;
}

static __attribute__((noinline)) const TValue *missed_field(lua_State *L, Table *table,
                                                            const TString *key, uint8_t *hint) {
  const TValue *found = find_field(table, key);
  if (!found) return quick_inherited(L, table->metatable, key);
  *hint = (uint8_t)(nodefromval(found) - table->node);
  return found;
}

// A deleted key can linger in a second node, so an empty one is never taken on trust.
#define FAST_FIELD_OF(owner)                                                                       \
  if (l_likely(ttistable(owner))) {                                                                \
    Table *table = hvalue(owner);                                                                  \
    const Node *node;                                                                              \
    if (l_likely(IS_AT_HINT(table, KC(i)) && !isempty(gval(node)))) FINISH_GET(gval(node))         \
    FORGET_OPERANDS                                                                                \
    const TValue *found = missed_field(L, table, tsvalue(KC(i)), &HINT(i));                        \
    if (l_likely(found)) FINISH_GET(found)                                                         \
  }                                                                                                \
  FORGET_OPERANDS

#define FAST_GETTABUP                                                                              \
  {                                                                                                \
    const TValue *owner = UPVALUE(2)->v.p;                                                         \
    FAST_FIELD_OF(owner)                                                                           \
  }

#define FAST_GETFIELD                                                                              \
  {                                                                                                \
    size_t owner = OPERAND(i, 2);                                                                  \
    FAST_FIELD_OF(REGISTER(owner))                                                                 \
  }

ALWAYS_INLINE const TValue *quick_method(lua_State *L, const TValue *owner, const TString *key) {
  Table *metatable;
  if (l_likely(ttistable(owner))) {
    const TValue *own = find_field(hvalue(owner), key);
    if (own) return own;
    metatable = hvalue(owner)->metatable;
  } else if (ttisstring(owner)) {
    metatable = G(L)->mt[LUA_TSTRING];
  } else {
    const TValue *member = vm_is_object(owner) ? find_field(uvalue(owner)->metatable, key) : NULL;
    return member && ttislcf(member) ? member : NULL;
  }
  const TValue *found = quick_inherited(L, metatable, key);
  return found && !ttisnil(found) ? found : NULL;
}

#define FAST_SELF                                                                                  \
  if (l_likely(TESTARG_k(i) && ttisshrstring(KC(i)))) {                                            \
    const TValue *found = quick_method(L, vRB(i), tsvalue(KC(i)));                                 \
    setobjs2s(L, RA(i) + 1, RB(i));                                                                \
    if (l_likely(found)) FINISH_GET(found)                                                         \
  }                                                                                                \
  FORGET_OPERANDS

// The slot to store a field in, if that takes no new node and no metamethod; or NULL. Only a key
// that came from a shape has LUA_VEMPTY for its value: one that a cart deleted has nil.
ALWAYS_INLINE TValue *field_to_set(Table *table, TValue *slot) {
  if (l_likely(!isempty(slot))) return slot;
  if (rawtt(slot) != LUA_VEMPTY || table->metatable) return NULL;
  invalidateTMcache(table);
  return slot;
}

#define FAST_SETFIELD_OF(owner)                                                                    \
  if (l_likely(ttistable(owner))) {                                                                \
    Table *table = hvalue(owner);                                                                  \
    Node *node;                                                                                    \
    if (l_likely(IS_AT_HINT(table, KB(i)) && field_to_set(table, gval(node))))                     \
      FINISH_SET(table, gval(node))                                                                \
    BEFORE_LOOKUP                                                                                  \
    TValue *found = field_to_set(table, (TValue *)luaH_getshortstr(table, tsvalue(KB(i))));        \
    if (found) {                                                                                   \
      HINT(i) = (uint8_t)(nodefromval(found) - table->node);                                       \
      FINISH_SET(table, found)                                                                     \
    }                                                                                              \
    if (lacks_metamethod(table->metatable, TM_NEWINDEX)) {                                         \
      Protect(add_field(L, table, KB(i), RKC(i)));                                                 \
      vmbreak;                                                                                     \
    }                                                                                              \
  }                                                                                                \
  FORGET_OPERANDS

#define lacks_metamethod(metatable, event)                                                         \
  ((metatable) == NULL || (metatable)->flags & 1U << (event))

// The table is anchored by a register or an upvalue.
ALWAYS_INLINE void add_field(lua_State *L, Table *table, const TValue *key, TValue *value) {
  luaH_newkey(L, table, key, value);
  invalidateTMcache(table);
  luaC_barrierback(L, obj2gco(table), value);
}

#define FAST_SETFIELD                                                                              \
  {                                                                                                \
    size_t owner = OPERAND(i, 1);                                                                  \
    FAST_SETFIELD_OF(REGISTER(owner))                                                              \
  }

#define FAST_SETTABUP                                                                              \
  {                                                                                                \
    const TValue *owner = UPVALUE(1)->v.p;                                                         \
    FAST_SETFIELD_OF(owner)                                                                        \
  }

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
