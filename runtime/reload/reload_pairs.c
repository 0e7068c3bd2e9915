// Finds which object of the baseline each rehearsed one stands for: the one in the same place.
//
// An edit can point a name at another table, so objects that also look alike get the first claim.
#include "runtime/base/digest.h"
#include "runtime/reload/reloading.h"

// Of a closure, the new function that it is or becomes. Of anything else, what it holds itself.
static uint64_t look_of(Reload *reload, GCObject *object, bool is_fresh) {
  if (object->tt == LUA_VLCL) {
    const Proto *proto = gco2lcl(object)->p;
    Outline *outline = is_fresh ? &reload->new : &reload->old;
    const Function *function = reload_find_function(reload, outline, proto);
    if (!function) return reload_code_digest(reload, proto);
    return (uint64_t)(is_fresh ? function - outline->functions : function->match);
  }
  lua_State *L = reload->L;
  uint64_t look = object->tt;
  EACH_ENTRY(L, slots_in(is_fresh ? reload->fresh_slots : reload->base_slots, object)) {
    uint64_t value = reload_value_digest(stack_value(L, -1));
    look += digest_add(reload_value_digest(stack_value(L, -2)), &value, sizeof value);
  }
  return look;
}

static bool is_single(Reload *reload, Table *set, const TValue *value) {
  return is_object(value) && !partner_of(reload, gcvalue(value)) && is_in(set, gcvalue(value));
}

static bool can_pair(Reload *reload, Pair pair) {
  GCObject *base = pair.base, *fresh = pair.fresh;
  if (base->tt != fresh->tt || partner_of(reload, base) || partner_of(reload, fresh)) return false;
  if (base->tt == LUA_VLCL) return look_of(reload, base, false) == look_of(reload, fresh, true);
  if (base->tt == LUA_VCCL) return gco2ccl(base)->f == gco2ccl(fresh)->f;
  return api_type_of(base) == api_type_of(fresh);
}

static void make_partners(Reload *reload, GCObject *base, GCObject *fresh) {
  assert(!partner_of(reload, base) && !partner_of(reload, fresh));
  hmput(reload->partners, base, fresh);
  hmput(reload->partners, fresh, base);
}

static void accept(Reload *reload, Pair pair) {
  if (!can_pair(reload, pair)) return;
  make_partners(reload, pair.base, pair.fresh);
  pair.base_slots = slots_in(reload->base_slots, pair.base);
  pair.fresh_slots = slots_in(reload->fresh_slots, pair.fresh);
  arrput(reload->pairs, pair);
}

static bool are_singles(Reload *reload, const TValue *base, const TValue *fresh) {
  return is_single(reload, reload->base_slots, base) &&
         is_single(reload, reload->fresh_slots, fresh);
}

static bool look_alike(Reload *reload, Pair pair) {
  return look_of(reload, pair.base, false) == look_of(reload, pair.fresh, true);
}

static void propose(Reload *reload, const TValue *base, const TValue *fresh) {
  if (!are_singles(reload, base, fresh)) return;
  Pair pair = {gcvalue(base), gcvalue(fresh)};
  if (look_alike(reload, pair))
    accept(reload, pair);
  else
    arrput(reload->doubts, pair);
}

static void pair_variables(Reload *reload, Variable base, Variable fresh) {
  if (!base.cell || !fresh.cell || partner_of(reload, obj2gco(base.cell)) ||
      partner_of(reload, obj2gco(fresh.cell)))
    return;
  make_partners(reload, obj2gco(base.cell), obj2gco(fresh.cell));
  arrput(reload->variables, ((VariablePair){base, fresh}));
  propose(reload, base.start, fresh.start);
}

static Variable variable_of(Table *set, GCObject *closure, int upvalue) {
  return (Variable){gco2lcl(closure)->upvals[upvalue],
                    luaH_getint(slots_in(set, closure), upvalue + 1),
                    gco2lcl(closure)->p->upvalues[upvalue].name};
}

static void visit_closures(Reload *reload, Pair pair) {
  const Proto *old = gco2lcl(pair.base)->p, *new = gco2lcl(pair.fresh)->p;
  for (int i = 0; i < new->sizeupvalues; i++) {
    int old_index = reload_find_upvalue(old, new->upvalues[i].name);
    bool is_renamed =
        old_index < 0 && old->sizeupvalues == new->sizeupvalues &&
        old->sizecode == new->sizecode &&reload_find_upvalue(new, old->upvalues[i].name) < 0;
    if (is_renamed) old_index = i;
    if (old_index < 0) continue;
    pair_variables(reload, variable_of(reload->base_slots, pair.base, old_index),
                   variable_of(reload->fresh_slots, pair.fresh, i));
  }
}

// The objects in a list that have no partner yet.
static GCObject **single_items(Reload *reload, Table *set, Table *list) {
  GCObject **items = NULL;
  for (lua_Integer i = 1; !isempty(luaH_getint(list, i)); i++)
    if (is_single(reload, set, luaH_getint(list, i))) arrput(items, gcvalue(luaH_getint(list, i)));
  return items;
}

// Items that have only moved, as when one is inserted before them.
static void pair_moved_items(Reload *reload, Table *base, Table *fresh) {
  AUTO_LIST GCObject **olds = single_items(reload, reload->base_slots, base);
  AUTO_LIST GCObject **news = single_items(reload, reload->fresh_slots, fresh);
  struct {
    uint64_t key;
    GCObject *value;
  } *by_look = NULL;
  for (ptrdiff_t i = arrlen(olds); i-- > 0;) {
    uint64_t look = look_of(reload, olds[i], false);
    hmput(by_look, look, olds[i]);
  }
  for (ptrdiff_t i = 0; i < arrlen(news); i++) {
    uint64_t look = look_of(reload, news[i], true);
    GCObject *old = hmget(by_look, look);
    if (old) accept(reload, (Pair){old, news[i]});
  }
  hmfree(by_look);
}

static void visit_lists(Reload *reload, Table *base, Table *fresh) {
  for (lua_Integer i = 1; !isempty(luaH_getint(fresh, i)); i++) {
    const TValue *old = luaH_getint(base, i), *new = luaH_getint(fresh, i);
    if (!are_singles(reload, old, new)) continue;
    Pair pair = {gcvalue(old), gcvalue(new)};
    if (look_alike(reload, pair)) accept(reload, pair);
  }
  pair_moved_items(reload, base, fresh);
  AUTO_LIST GCObject **olds = single_items(reload, reload->base_slots, base);
  AUTO_LIST GCObject **news = single_items(reload, reload->fresh_slots, fresh);
  for (ptrdiff_t i = 0; i < MIN(arrlen(olds), arrlen(news)); i++)
    arrput(reload->doubts, ((Pair){olds[i], news[i]}));
}

static void visit(Reload *reload, Pair pair) {
  if (pair.base->tt == LUA_VLCL) {
    visit_closures(reload, pair);
    return;
  }
  lua_State *L = reload->L;
  Table *base = pair.base_slots, *fresh = pair.fresh_slots;
  if (pair.base->tt == LUA_VTABLE) visit_lists(reload, base, fresh);
  EACH_ENTRY(L, fresh) {
    TValue key = reload_live_value(reload, stack_value(L, -2));
    propose(reload, luaH_get(base, &key), stack_value(L, -1));
  }
}

// The modules' top-level locals, as far as any function can reach them.
static NamedVariable *find_locals(Reload *reload, Outline *outline, Table *set) {
  lua_State *L = reload->L;
  NamedVariable *locals = NULL;
  EACH_ENTRY(L, set) {
    if (!ttisLclosure(stack_value(L, -2))) continue;
    GCObject *closure = gcvalue(stack_value(L, -2));
    const Function *function = reload_find_function(reload, outline, gco2lcl(closure)->p);
    for (int i = 0; function && i < function->proto->sizeupvalues; i++) {
      uint64_t name = reload_local_name(outline, function, i);
      if (!name) continue;
      Variable variable = variable_of(set, closure, i);
      if (hmgeti(locals, name) >= 0 && hmget(locals, name).cell != variable.cell)
        variable.cell = NULL;
      hmput(locals, name, variable);
    }
  }
  return locals;
}

static void pair_locals(Reload *reload) {
  NamedVariable *base_locals = find_locals(reload, &reload->old, reload->base_slots);
  reload->fresh_locals = find_locals(reload, &reload->new, reload->fresh_slots);
  for (ptrdiff_t i = 0; i < hmlen(base_locals); i++)
    pair_variables(reload, base_locals[i].value, hmget(reload->fresh_locals, base_locals[i].key));
  hmfree(base_locals);
}

TValue reload_live_value(Reload *reload, const TValue *fresh) {
  GCObject *partner = is_object(fresh) ? partner_of(reload, gcvalue(fresh)) : NULL;
  return partner ? value_of(partner) : *fresh;
}

typedef struct ClosureOfFunction {
  uint64_t key;
  GCObject *value; // NULL if there are several
} ClosureOfFunction;

static ClosureOfFunction *single_closures(Reload *reload, Table *set) {
  lua_State *L = reload->L;
  ClosureOfFunction *closures = NULL;
  EACH_ENTRY(L, set) {
    const TValue *value = stack_value(L, -2);
    if (!ttisLclosure(value) || !is_single(reload, set, value)) continue;
    uint64_t look = look_of(reload, gcvalue(value), set == reload->fresh_slots);
    GCObject *only = hmgeti(closures, look) < 0 ? gcvalue(value) : NULL;
    hmput(closures, look, only);
  }
  return closures;
}

// A function that was renamed or moved is in another place, but is the only closure of its code.
static void pair_moved_closures(Reload *reload) {
  ClosureOfFunction *olds = single_closures(reload, reload->base_slots);
  ClosureOfFunction *news = single_closures(reload, reload->fresh_slots);
  for (ptrdiff_t i = 0; i < hmlen(olds); i++) {
    Pair pair = {olds[i].value, hmget(news, olds[i].key)};
    if (pair.base && pair.fresh) accept(reload, pair);
  }
  hmfree(olds);
  hmfree(news);
}

// Returns whether it found more pairs.
static bool visit_all(Reload *reload) {
  ptrdiff_t known = arrlen(reload->pairs), visited = 0, settled = 0;
  while (visited < arrlen(reload->pairs) || settled < arrlen(reload->doubts)) {
    if (visited < arrlen(reload->pairs))
      visit(reload, reload->pairs[visited++]);
    else
      accept(reload, reload->doubts[settled++]);
  }
  arrfree(reload->doubts);
  pair_moved_closures(reload);
  return arrlen(reload->pairs) > known;
}

void reload_pair_up(Reload *reload) {
  lua_State *L = reload->L;
  reload_push_note(L, NOTE_OTHER_ROOTS);
  for (int i = 0; i < (int)COUNT_OF(RELOAD_ROOTS); i++) {
    const TValue *fresh = luaH_getint(hvalue(stack_value(L, -1)), i + 1);
    accept(reload, (Pair){gcvalue(registry_slot(L, RELOAD_ROOTS[i])), gcvalue(fresh)});
  }
  lua_pop(L, 1);
  pair_locals(reload);
  // A value under an object as its key can be found only once that object has a partner.
  while (visit_all(reload)) continue;
}
