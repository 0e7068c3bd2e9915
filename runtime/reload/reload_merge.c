// The three-way merge: a value that the edit changed is taken, unless the game changed it too.
#include "runtime/reload/reloading.h"
#include <lstring.h>

#define WORLD_CHANGED "the edit changes which bodies, joints or other objects the game starts with"

static bool is_edited(Reload *reload, const TValue *base, const TValue *fresh) {
  TValue meant = reload_live_value(reload, fresh);
  return !reload_same(base, &meant);
}

static void merge_contents(Reload *reload, Pair pair) {
  if (!api_type_of(pair.base)->object->merge(contents_of(pair.base), contents_of(pair.fresh)))
    out_of_memory(reload->L);
}

static bool is_slot(const TValue *key, const char *slot) {
  return ttislightuserdata(key) && pvalue(key) == slot;
}

// For a grid that the game has changed too. Returns whether every edited cell was taken.
static bool merge_cells(Pair pair) {
  const TValue slot = {{.p = (void *)&SLOT_OF_CELLS}, LUA_VLIGHTUSERDATA};
  const TValue *copy = luaH_get(pair.base_slots, &slot);
  if (isempty(copy)) return false;

  const uint8_t *base = (const uint8_t *)getstr(tsvalue(copy));
  Grid *live = api_type_of(pair.base)->grid(contents_of(pair.base));
  const Grid *fresh = api_type_of(pair.base)->grid(contents_of(pair.fresh));
  int count = rect_area(grid_bounds(live)), played = 0;
  if (live->width != fresh->width || live->height != fresh->height ||
      tsslen(tsvalue(copy)) != (size_t)count)
    return false;

  // One that has changed this much has probably scrolled, or shows something else by now.
  for (int i = 0; i < count; i++) played += live->cells[i] != base[i];
  if (played > count / 4) return false;

  bool is_whole = true;
  for (int i = 0; i < count; i++) {
    if (fresh->cells[i] == base[i]) continue;
    if (live->cells[i] == base[i])
      grid_set(live, i % live->width, i / live->width, fresh->cells[i]);
    is_whole &= live->cells[i] == fresh->cells[i];
  }
  return is_whole;
}

static void set_slot(Reload *reload, Pair pair, const TValue *key, const TValue *value) {
  lua_State *L = reload->L;
  int top = lua_gettop(L);
  push_gc(L, pair.base);
  push_value(L, key);
  push_value(L, value);
  if (is_slot(key, &SLOT_OF_METATABLE))
    lua_setmetatable(L, -3);
  else if (is_slot(key, &SLOT_OF_DIGEST))
    merge_contents(reload, pair);
  else if (pair.base->tt == LUA_VTABLE)
    lua_rawset(L, -3);
  else if (pair.base->tt == LUA_VCCL)
    lua_setupvalue(L, -3, (int)ivalue(key));
  else if (ttisinteger(key))
    lua_setiuservalue(L, -3, (int)ivalue(key));
  else
    lua_settable(L, -3);
  lua_settop(L, top);
}

static bool is_stranger(Reload *reload, const TValue *key) {
  return is_object(key) && !partner_of(reload, gcvalue(key));
}

// Pushes a table whose keys are the slots that the edit changes, as the live object knows them,
// and whose values are their keys among the fresh slots. Returns false if there are none.
static bool push_edits(Reload *reload, Table *base, Table *fresh) {
  lua_State *L = reload->L;
  lua_newtable(L);
  int edits = lua_gettop(L), count = 0;
  bool has_strangers = false;
  EACH_ENTRY(L, base) {
    TValue key = reload_live_value(reload, stack_value(L, -2)); // partners work both ways
    has_strangers |= is_stranger(reload, &key);
    if (is_stranger(reload, &key) || !isempty(luaH_get(fresh, &key))) continue;
    lua_pushvalue(L, -2);
    push_value(L, &key);
    lua_rawset(L, edits);
    count++;
  }
  EACH_ENTRY(L, fresh) {
    // Members of a set that nothing else leads to cannot be told apart, so they stay as they are.
    if (has_strangers && is_stranger(reload, stack_value(L, -2))) continue;
    TValue key = reload_live_value(reload, stack_value(L, -2));
    if (!is_edited(reload, luaH_get(base, &key), stack_value(L, -1))) continue;
    push_value(L, &key);
    lua_pushvalue(L, -3);
    lua_rawset(L, edits);
    count++;
  }
  return count > 0;
}

// Items cannot be added to a list, or taken from it, by their places once the game has moved them.
static bool lists_clash(Table *base, Table *fresh, Table *live) {
  lua_Integer length = (lua_Integer)luaH_getn(base);
  if ((lua_Integer)luaH_getn(fresh) == length) return false;
  for (lua_Integer i = 1; i <= length + 1; i++)
    if (!reload_same(luaH_getint(base, i), luaH_getint(live, i))) return true;
  return false;
}

// One field's setter may move another, as a turn moves a corner.
static void settle_fields(Reload *reload, Pair pair) {
  lua_State *L = reload->L;
  Table *base = pair.base_slots, *fresh = pair.fresh_slots;
  for (const ApiField *field = api_type_of(pair.base)->fields; field && field->name; field++) {
    if (!field->set || (field->derived_in && field->derived_in(contents_of(pair.base)))) continue;
    TValue name = value_of(obj2gco(luaS_newlstr(L, field->name, field_name_size(field))));
    if (!reload_same(luaH_get(base, &name), luaH_get(pair.live, &name))) continue;

    push_gc(L, pair.base);
    push_value(L, &name);
    lua_gettable(L, -2);
    if (is_edited(reload, stack_value(L, -1), luaH_get(fresh, &name)))
      set_slot(reload, pair, &name, luaH_get(fresh, &name));
    lua_pop(L, 2);
  }
}

static Table *live_slots(lua_State *L, GCObject *object) {
  reload_push_slots(L, object);
  Table *slots = hvalue(stack_value(L, -1));
  lua_pop(L, 1); // the collector is stopped
  return slots;
}

static void merge_pair(Reload *reload, Pair pair) {
  lua_State *L = reload->L;
  Table *base = pair.base_slots, *fresh = pair.fresh_slots;
  if (push_edits(reload, base, fresh)) {
    reload_keep_if_replaced(reload, pair.base);
    Table *edits = hvalue(stack_value(L, -1));
    if (!pair.live) pair.live = live_slots(L, pair.base);
    bool clash = pair.base->tt == LUA_VTABLE && lists_clash(base, fresh, pair.live);
    if (clash) reload_keep_slot(reload, pair.base, &G(L)->nilvalue);
    EACH_ENTRY(L, edits) {
      TValue key = *stack_value(L, -2);
      const TValue *value = luaH_get(fresh, stack_value(L, -1));
      if ((clash && ttisinteger(&key)) || is_slot(&key, &SLOT_OF_CELLS)) continue;
      if (reload_same(luaH_get(base, &key), luaH_get(pair.live, &key)))
        set_slot(reload, pair, &key, value);
      else if (is_edited(reload, luaH_get(pair.live, &key), value) &&
               !(is_slot(&key, &SLOT_OF_DIGEST) && merge_cells(pair)))
        reload_keep_slot(reload, pair.base, &key);
    }
  }
  lua_pop(L, 1);
  if (pair.live && api_type_of(pair.base)) settle_fields(reload, pair);
}

// What an API object cannot take from the new start.
static void check_fixed_parts(Reload *reload, Pair pair) {
  const ApiType *type = api_type_of(pair.base);
  Table *base = pair.base_slots, *fresh = pair.fresh_slots;
  for (const ApiField *field = type->fields; field && field->name; field++) {
    if (field->set) continue;
    TString *name = luaS_newlstr(reload->L, field->name, field_name_size(field));
    if (is_edited(reload, luaH_getstr(base, name), luaH_getstr(fresh, name)))
      reload_give_up(reload, "the edit changes the '%s' of a %s", getstr(name), type->name);
  }

  const TValue digest = {{.p = (void *)&SLOT_OF_DIGEST}, LUA_VLIGHTUSERDATA};
  if (!type->object->merge && !reload_same(luaH_get(base, &digest), luaH_get(fresh, &digest)))
    reload_give_up(reload, "the edit changes how a %s is set up", type->name);
}

// An API object's links mirror pointers in C, such as a world's to its bodies.
static void check_links(Reload *reload, Pair pair) {
  for (int link = 1; link <= OBJECT_LINKS; link++) {
    const TValue *base = luaH_getint(pair.base_slots, link);
    const TValue *fresh = luaH_getint(pair.fresh_slots, link);
    if (is_edited(reload, base, fresh)) reload_give_up(reload, WORLD_CHANGED);
    if (!ttistable(base)) continue;
    if (push_edits(reload, slots_in(reload->base_slots, gcvalue(base)),
                   slots_in(reload->fresh_slots, gcvalue(fresh))))
      reload_give_up(reload, WORLD_CHANGED);
    lua_pop(reload->L, 1);
  }
}

// Only an object that can merge stands alone. Any other may belong to the rehearsal's world.
static void check_singles(Reload *reload, Table *set) {
  lua_State *L = reload->L;
  EACH_ENTRY(L, set) {
    GCObject *object = gcvalue(stack_value(L, -2));
    const ApiType *type = api_type_of(object);
    if (type && !type->object->merge && !partner_of(reload, object))
      reload_give_up(reload, WORLD_CHANGED);
  }
}

static bool is_grid(GCObject *object) {
  return api_type_of(object) && api_type_of(object)->grid;
}

void reload_merge(Reload *reload) {
  check_singles(reload, reload->base_slots);
  check_singles(reload, reload->fresh_slots);

  EACH(Pair, pair, reload->pairs) {
    if (!api_type_of(pair->base)) continue;
    check_links(reload, *pair);
    check_fixed_parts(reload, *pair);
    for (int link = 0; link < OBJECT_LINKS; link++) {
      const TValue *used = &gco2u(pair->base)->uv[link].uv;
      if (is_object(used) && is_grid(gcvalue(used))) pair->live = live_slots(reload->L, pair->base);
    }
  }

  // Grids go first, since a field may follow one, as a piece's mass does.
  EACH(Pair, pair, reload->pairs)
    if (is_grid(pair->base)) merge_pair(reload, *pair);
  EACH(Pair, pair, reload->pairs)
    if (!is_grid(pair->base) && pair->base->tt != LUA_VLCL && pair->base->tt != LUA_VTHREAD)
      merge_pair(reload, *pair);

  reload_keep_old_words(reload);
  EACH(const VariablePair, pair, reload->variables) {
    Variable base = pair->base, fresh = pair->fresh;
    if (!is_edited(reload, base.start, fresh.start)) continue;
    if (reload_same(base.start, base.cell->v.p)) {
      setobj(reload->L, base.cell->v.p,
             isempty(fresh.start) ? &G(reload->L)->nilvalue : fresh.start);
    } else if (is_edited(reload, base.cell->v.p, fresh.start)) {
      reload_keep(reload, getstr(fresh.name));
    }
  }
}
