// Names the values that a reload leaves as the game had them, as the author would write them.
#include "runtime/reload/reloading.h"

enum { NAME_SIZE = 64 };

static void add_route(Reload *reload, Route route) {
  if (hmgeti(reload->routes, route.key) < 0) hmputs(reload->routes, route);
}

// Breadth first, so each name is as short as can be.
static void find_routes(Reload *reload) {
  lua_State *L = reload->L;
  add_route(reload, (Route){gcvalue(registry_slot(L, SLOT_STATE))});
  add_route(reload, (Route){gcvalue(registry_slot(L, LUA_RIDX_GLOBALS))});
  add_route(reload, (Route){gcvalue(registry_slot(L, SLOT_MODULES))});

  for (ptrdiff_t i = 0; i < hmlen(reload->routes); i++) {
    GCObject *owner = reload->routes[i].key;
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
  if (kept->count++ >= KEPT_NAMES) return;
  size_t used = strlen(kept->names);
  snprintf(kept->names + used, sizeof kept->names - used, "%s%s", used ? ", " : "", name);
}

void reload_keep_slot(Reload *reload, GCObject *owner, const TValue *slot) {
  char name[NAME_SIZE] = "";
  if (reload->request->kept.count < KEPT_NAMES) {
    if (!reload->routes) find_routes(reload);
    name_slot(reload, owner, slot, name);
  }
  reload_keep(reload, name[0] ? name : "a value with no name");
}
