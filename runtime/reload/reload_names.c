// Finds the values that a reload leaves as the game had them, and names them as the author would.
#include "runtime/reload/reloading.h"

enum { NAME_SIZE = 64 };

static void add_route(Reload *reload, Route route) {
  if (hmgeti(reload->routes, route.key) < 0) hmputs(reload->routes, route);
}

// Breadth first, so each name is as short as can be, and only as far as `wanted`.
static void find_routes(Reload *reload, GCObject *wanted) {
  lua_State *L = reload->L;
  add_route(reload, (Route){gcvalue(registry_slot(L, SLOT_STATE))});
  add_route(reload, (Route){gcvalue(registry_slot(L, LUA_RIDX_GLOBALS))});
  add_route(reload, (Route){gcvalue(registry_slot(L, SLOT_MODULES))});

  while (hmgeti(reload->routes, wanted) < 0 && reload->routes_followed < hmlen(reload->routes)) {
    GCObject *owner = reload->routes[reload->routes_followed++].key;
    EACH_ENTRY(L, slots_in(reload->base_slots, owner)) {
      const TValue *value = stack_value(L, -1);
      if (is_object(value)) add_route(reload, (Route){gcvalue(value), owner, *stack_value(L, -2)});
    }
  }
}

static void name_slot(Reload *reload, GCObject *owner, const TValue *slot, char *name);

static void name_object(Reload *reload, GCObject *object, char *name) {
  ptrdiff_t index = hmgeti(reload->routes, object);
  if (index >= 0 && reload->routes[index].owner) {
    Route route = reload->routes[index];
    name_slot(reload, route.owner, &route.slot, name);
  } else {
    snprintf(name, NAME_SIZE, "%s", index == 0 ? "state" : "");
  }
}

static void name_slot(Reload *reload, GCObject *owner, const TValue *slot, char *name) {
  if (owner->tt == LUA_VLCL) {
    snprintf(name, NAME_SIZE, "%s", getstr(gco2lcl(owner)->p->upvalues[ivalue(slot) - 1].name));
    return;
  }

  // A long chain is known by its last links.
  name[0] = '\0';
  if (reload->name_depth++ < NAME_SIZE / 8) name_object(reload, owner, name);
  reload->name_depth--;

  size_t used = strlen(name);
  bool is_module = owner == gcvalue(registry_slot(reload->L, SLOT_MODULES));
  if (ttisstring(slot)) {
    int size = (int)MIN(tsslen(tsvalue(slot)) - (is_module ? strlen(".lua") : 0), NAME_SIZE);
    snprintf(name + used, NAME_SIZE - used, "%s%.*s", used ? "." : "", size, getstr(tsvalue(slot)));
  } else if (ttisinteger(slot) && owner->tt == LUA_VTABLE) {
    snprintf(name + used, NAME_SIZE - used, "[%lld]", (long long)ivalue(slot));
  }
}

void reload_keep(Reload *reload, const char *name) {
  Kept *kept = &reload->request->kept;
  if (kept->count++ < KEPT_NAMES) TEXT_APPEND(kept->names, "%s%s", *kept->names ? ", " : "", name);
}

void reload_keep_slot(Reload *reload, GCObject *owner, const TValue *slot) {
  char name[NAME_SIZE] = "";
  if (reload->request->kept.count < KEPT_NAMES) {
    find_routes(reload, owner);
    name_slot(reload, owner, slot, name);
  }
  reload_keep(reload, name[0] ? name : "a value with no name");
}

// NULL for an item of a list, which the game may only have moved.
static const TValue *live_value(const Route *route) {
  if (route->owner->tt == LUA_VLCL)
    return gco2lcl(route->owner)->upvals[ivalue(&route->slot) - 1]->v.p;
  bool is_field = route->owner->tt == LUA_VTABLE && ttisstring(&route->slot);
  return is_field ? luaH_get(gco2t(route->owner), &route->slot) : NULL;
}

void reload_keep_if_replaced(Reload *reload, GCObject *object) {
  find_routes(reload, object);
  for (Route *route = hmgetp_null(reload->routes, object);
       route && route->owner && !route->is_checked;
       route = hmgetp_null(reload->routes, route->owner)) {
    route->is_checked = true;
    const TValue *live = live_value(route);
    if (live && is_object(live) && !is_in(reload->base_slots, gcvalue(live)) &&
        !is_in(reload->fresh_slots, gcvalue(live)))
      reload_keep_slot(reload, route->owner, &route->slot);
  }
}

// Those that only the old code has. Short strings are interned, and the outlines keep these alive.
static ObjectMap *find_old_words(Reload *reload) {
  ObjectMap *words = NULL;
  EACH(const Function, old, reload->old.functions) {
    const Proto *new = old->match < 0 ? NULL : reload->new.functions[old->match].proto;
    for (int i = 0; i < old->proto->sizek; i++) {
      const TValue *word = &old->proto->k[i];
      bool stays = new &&i < new->sizek &&reload_same(word, &new->k[i]);
      if (ttisshrstring(word) && !stays) hmput(words, gcvalue(word), NULL);
    }
  }
  EACH(const Function, new, reload->new.functions)
    for (int i = 0; hmlen(words) > 0 && i < new->proto->sizek; i++)
      if (ttisshrstring(&new->proto->k[i])) (void)hmdel(words, gcvalue(&new->proto->k[i]));
  return words;
}

static bool is_old_word(ObjectMap *words, const TValue *live, const TValue *base,
                        const TValue *fresh) {
  return ttisshrstring(live) && hmgeti(words, gcvalue(live)) >= 0 && reload_same(base, fresh) &&
         !reload_same(base, live);
}

static void keep_words(Reload *reload, ObjectMap *words) {
  lua_State *L = reload->L;
  EACH(const Pair, pair, reload->pairs) {
    if (pair->base->tt != LUA_VTABLE) continue;
    EACH_ENTRY(L, gco2t(pair->base)) {
      TValue key = *stack_value(L, -2);
      const TValue *base = luaH_get(pair->base_slots, &key);
      if (is_old_word(words, stack_value(L, -1), base, luaH_get(pair->fresh_slots, &key)))
        reload_keep_slot(reload, pair->base, &key);
    }
  }
  EACH(const VariablePair, pair, reload->variables)
    if (is_old_word(words, pair->base.cell->v.p, pair->base.start, pair->fresh.start))
      reload_keep(reload, getstr(pair->fresh.name));
}

void reload_keep_old_words(Reload *reload) {
  ObjectMap *words = find_old_words(reload);
  if (hmlen(words) > 0) keep_words(reload, words);
  hmfree(words);
}
