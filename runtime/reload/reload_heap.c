// Gives every closure its new code, and points the whole heap at the objects that live on.
#include "runtime/reload/reloading.h"
#include <lfunc.h>

static GCObject *forwarded(Reload *reload, GCObject *object) {
  GCObject *other = hmget(reload->forwards, object);
  return other ? other : object;
}

static void forward_value(Reload *reload, TValue *value) {
  if (is_object(value)) value->value_.gc = forwarded(reload, gcvalue(value));
}

// The variable that an upvalue of the new function means for this closure; NULL if it has none.
static UpVal *find_variable(Reload *reload, LClosure *closure, const Function *old, int upvalue) {
  const Function *new = &reload->new.functions[old->match];
  GCObject *twin = partner_of(reload, obj2gco(closure));
  if (twin) return gco2upv(forwarded(reload, obj2gco(gco2lcl(twin)->upvals[upvalue])));
  uint64_t local = reload_local_name(&reload->new, new, upvalue);
  int index = reload_find_upvalue(closure->p, new->proto->upvalues[upvalue].name);
  if (index >= 0 && reload_local_name(&reload->old, old, index) == local)
    return closure->upvals[index];
  UpVal *fresh = local ? hmget(reload->fresh_locals, local).cell : NULL;
  return fresh ? gco2upv(forwarded(reload, obj2gco(fresh))) : NULL;
}

// A closure cannot grow, so another takes its place, and its identity.
static void renew_closure(Reload *reload, LClosure *closure) {
  const Function *old = reload_find_function(reload, &reload->old, closure->p);
  if (!old) return;
  hmput(reload->stale, closure->p, old->match >= 0);
  if (old->match < 0) return;
  Proto *proto = reload->new.functions[old->match].proto;
  LClosure *renewed = luaF_newLclosure(reload->L, proto->sizeupvalues);
  renewed->p = proto;
  renewed->identity = closure->identity;
  for (int i = 0; i < proto->sizeupvalues; i++)
    if (!(renewed->upvals[i] = find_variable(reload, closure, old, i))) return;
  hmput(reload->forwards, obj2gco(closure), obj2gco(renewed));
  GCObject *twin = partner_of(reload, obj2gco(closure));
  if (twin) hmput(reload->forwards, twin, obj2gco(renewed));
}

static void forward_table(Reload *reload, Table *table) {
  if (table->metatable) table->metatable = gco2t(forwarded(reload, obj2gco(table->metatable)));
  for (unsigned i = 0, size = luaH_realasize(table); i < size; i++)
    forward_value(reload, &table->array[i]);
  for (int i = 0; i < sizenode(table); i++) {
    Node *node = gnode(table, i);
    if (isempty(gval(node))) continue;
    forward_value(reload, gval(node));
    if (!keyiscollectable(node) || novariant(keytt(node)) == LUA_TSTRING) continue;
    GCObject *key = forwarded(reload, gckey(node));
    if (luaH_identity(key) == luaH_identity(gckey(node)))
      gckey(node) = key;
    else
      arrput(reload->moved_keys, ((Pair){obj2gco(table), gckey(node)}));
  }
}

// A call that is under way moves to the new function only if its instructions are the same.
static void forward_thread(Reload *reload, lua_State *thread) {
  CallInfo *call = thread->status > LUA_YIELD ? &thread->base_ci : thread->ci;
  for (StkId slot = thread->top.p; slot-- > thread->stack.p;) {
    while (call != &thread->base_ci && (call->func.p > slot || !isLua(call))) call = call->previous;
    if (call != &thread->base_ci && call->func.p == slot) {
      const Proto *old = clLvalue(s2v(slot))->p;
      const Proto *new = gco2lcl(forwarded(reload, gcvalue(s2v(slot))))->p;
      if (reload_own_digest(old) != reload_own_digest(new)) continue;
      call->u.l.savedpc = new->code + (call->u.l.savedpc - old->code);
    }
    forward_value(reload, s2v(slot));
  }
}

static void forward_within(Reload *reload, GCObject *object) {
  if (object->tt == LUA_VTABLE) {
    forward_table(reload, gco2t(object));
  } else if (object->tt == LUA_VTHREAD) {
    forward_thread(reload, gco2th(object));
  } else if (object->tt == LUA_VUPVAL) {
    if (!upisopen(gco2upv(object))) forward_value(reload, gco2upv(object)->v.p);
  } else if (object->tt == LUA_VLCL) {
    LClosure *closure = gco2lcl(object);
    for (int i = 0; i < closure->nupvalues && closure->upvals[i]; i++)
      closure->upvals[i] = gco2upv(forwarded(reload, obj2gco(closure->upvals[i])));
  } else if (object->tt == LUA_VCCL) {
    for (int i = 0; i < gco2ccl(object)->nupvalues; i++)
      forward_value(reload, &gco2ccl(object)->upvalue[i]);
  } else if (object->tt == LUA_VUSERDATA) {
    for (int i = 0; i < gco2u(object)->nuvalue; i++)
      forward_value(reload, &gco2u(object)->uv[i].uv);
  }
}

static void move_key(Reload *reload, GCObject *table, GCObject *key) {
  lua_State *L = reload->L;
  push_gc(L, table);
  push_gc(L, forwarded(reload, key));
  push_gc(L, key);
  lua_rawget(L, -3);
  push_gc(L, key);
  lua_pushnil(L);
  lua_rawset(L, -5);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

// The VM lists its objects from the newest to the oldest.
void reload_replace_objects(Reload *reload) {
  // Between two cycles every object is white, so stores need no barriers.
  assert(G(reload->L)->gcstate == GCSpause && G(reload->L)->gcstopem);

  EACH(const Pair, pair, reload->pairs) hmput(reload->forwards, pair->fresh, pair->base);
  EACH(const VariablePair, pair, reload->variables)
    hmput(reload->forwards, obj2gco(pair->fresh.cell), obj2gco(pair->base.cell));
  for (GCObject *object = reload->marker; object; object = object->next)
    if (object->tt == LUA_VLCL) renew_closure(reload, gco2lcl(object));
  for (GCObject *object = G(reload->L)->allgc; object; object = object->next)
    forward_within(reload, object);
  EACH(const Pair, moved, reload->moved_keys) move_key(reload, moved->base, moved->fresh);
}

static void check_function(Reload *reload, Proto *proto, const char *trouble) {
  if (hmgeti(reload->stale, proto) < 0) return;
  if (!hmget(reload->stale, proto)) trouble = "is gone, but the game still holds it";
  reload_give_up(reload, "the function that was at %s:%d %s", getstr(proto->source) + 1,
                 proto->linedefined, trouble);
}

void reload_check_leftovers(Reload *reload) {
  GCObject *objects = G(reload->L)->allgc;
  for (GCObject *object = objects; object; object = object->next) {
    lua_State *thread = object->tt == LUA_VTHREAD ? gco2th(object) : NULL;
    if (!thread || thread->status != LUA_YIELD) continue;
    for (CallInfo *call = thread->ci; call != &thread->base_ci; call = call->previous)
      if (isLua(call))
        check_function(reload, clLvalue(s2v(call->func.p))->p,
                       "has changed while a coroutine is in the middle of it");
  }
  for (GCObject *object = objects; object; object = object->next)
    if (object->tt == LUA_VLCL)
      check_function(reload, gco2lcl(object)->p, "now uses a local that it has not kept");
}
