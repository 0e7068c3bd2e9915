// Part of Lua's ltable.c. Each of these leaves a table just as Lua's own code would.
#pragma once

ALWAYS_INLINE bool is_full(const Table *table, unsigned size) {
  for (unsigned i = 0; i < size; i++)
    if (isempty(&table->array[i])) return false;
  return true;
}

// Adds a key to a table that has no nodes, without counting its keys first: the first field of an
// empty table, or the next item of a full list.
ALWAYS_INLINE bool quick_growth(lua_State *L, Table *table, const TValue *key, TValue *value) {
  enum { FIRST_NODES = 4, GROWTH_WORK = 20 };
  unsigned size = luaH_realasize(table);

  if (ttisshrstring(key) && size == 0) {
    setnodevector(L, table, FIRST_NODES);
    vm_nominal_debt(L) += VM_NOMINAL_SLOT * 2 * FIRST_NODES;
    Node *node = hashstr(table, tsvalue(key));
    setnodekey(L, node, key);
    setobj2t(L, gval(node), value);
    luaC_barrierback(L, obj2gco(table), key);
    return true;
  }

  if (!ttisinteger(key) || ivalue(key) != (lua_Integer)size + 1 || !is_full(table, size))
    return false;
  vm_spend(GROWTH_WORK + size);
  unsigned grown = size == 0 ? 1 : 2U << (31 - __builtin_clz(size));
  TValue *array =
      size == 0 ? luaM_newvector(L, grown, TValue)
                : luaM_saferealloc_(L, table->array, size * sizeof *array, grown * sizeof *array);
  vm_nominal_debt(L) += VM_NOMINAL_SLOT * grown;
  setobj2t(L, &array[size], value);
  for (unsigned i = size + 1; i < grown; i++) setempty(&array[i]);
  table->array = array;
  table->alimit = grown;
  setrealasize(table);
  return true;
}

ALWAYS_INLINE const TValue *quick_table_key(const Table *table, const TValue *key) {
  for (const Node *node = hashobject(table, hvalue(key)->identity);; node += gnext(node)) {
    if (keyval(node).gc == gcvalue(key) && keytt(node) == rawtt(key)) return gval(node);
    if (gnext(node) == 0) return &absentkey;
    vm_spend(2);
  }
}
