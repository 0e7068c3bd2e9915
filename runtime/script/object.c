// The API's objects: their fields, their methods, and the fields that carts add.
//
// A type's metatable maps each method's name to its function, and each field's to its ApiField.
// The VM comes here directly for every access, without a metamethod's call.
#include "runtime/script/vm.h"

#include <ldo.h>
#include <lgc.h>
#include <ltable.h>
#include <string.h>

enum { OWN_FIELDS = OBJECT_LINKS + 1, ACCESS_ROOM = 10 };
_Static_assert((int)OWN_FIELDS == (int)VM_OBJECT_VALUES, "the VM knows objects by this count");

static int metatable_slot(lua_State *L, const ApiType *type) {
  const Script *script = script_of(L);
  for (int i = 0; i < script->type_count; i++)
    if (script->types[i] == type) return SLOT_METATABLES + i;
  call_error(L, "no API topic lists the type %s", type->name);
}

void object_type_add(lua_State *L, const ApiType *type) {
  Script *script = script_of(L);
  if (script->type_count == TYPE_LIMIT) call_error(L, "too many API types");
  lua_createtable(L, 0, 32);
  set_text(L, "__name", type->name);
  set_text(L, "__metatable", type->name);
  for (const ApiField *field = type->fields; field && field->name; field++) {
    lua_pushlstring(L, field->name, field_name_size(field));
    lua_pushlightuserdata(L, (void *)field);
    lua_rawset(L, -3);
  }
  lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_METATABLES + script->type_count);
  script->types[script->type_count++] = type;
}

void object_type_push(lua_State *L, const char *name, size_t size) {
  const Script *script = script_of(L);
  for (int i = 0; i < script->type_count; i++) {
    const char *candidate = script->types[i]->name;
    if (strncmp(candidate, name, size) != 0 || candidate[size] != '\0') continue;
    lua_rawgeti(L, LUA_REGISTRYINDEX, SLOT_METATABLES + i);
    return;
  }
  call_error(L, "no API topic lists the type of %s", name);
}

void *push_object(lua_State *L, const ApiType *type) {
  int slot = metatable_slot(L, type);
  collector_pace(L);
  machine_of(L)->arena->nominal_debt += VM_NOMINAL_API_OBJECT;
  ObjectHead *head = lua_newuserdatauv(L, sizeof *head + type->object->size, VM_OBJECT_VALUES);
  head->type = type;
  memset(head + 1, 0, type->object->size);
  lua_rawgeti(L, LUA_REGISTRYINDEX, slot);
  lua_setmetatable(L, -2);
  return head + 1;
}

void vm_object_destroy(void *memory) {
  ObjectHead *head = memory;
  if (head->type->object->destroy) head->type->object->destroy(head + 1);
}

static ObjectHead *head_of(Udata *object) {
  return (ObjectHead *)getudatamem(object);
}

// The method or the ApiField of that name, if this object has one. Otherwise NULL or empty.
static const TValue *find_member(Udata *object, const TValue *key) {
  if (!ttisshrstring(key)) return NULL;

  const TValue *member = luaH_getshortstr(object->metatable, tsvalue(key));
  const ApiField *field = ttislightuserdata(member) ? pvalue(member) : NULL;
  if (field && field->applies && !field->applies(head_of(object) + 1)) return NULL;
  if (isempty(member) || (field && field->set)) return member;

  const TValue *own = &object->uv[OWN_FIELDS - 1].uv;
  bool is_shadowed = ttistable(own) && !isempty(luaH_getshortstr(hvalue(own), tsvalue(key)));
  return is_shadowed ? NULL : member;
}

static bool is_shadowable(const ApiType *type, const char *name) {
  for (const char *const *each = type->shadowable; each && *each; each++)
    if (strcmp(*each, name) == 0) return true;
  return false;
}

static void make_room(lua_State *L) {
  if (UNLIKELY(L->stack_last.p - L->top.p <= ACCESS_ROOM)) luaD_growstack(L, ACCESS_ROOM, true);
}

void vm_object_get(lua_State *L, const TValue *target, const TValue *key, StkId result) {
  Udata *object = uvalue(target);
  const TValue *member = find_member(object, key);
  if (member && ttislightuserdata(member)) {
    const ApiField *field = pvalue(member);
    TValue anchor = *target;
    ptrdiff_t place = savestack(L, result);
    make_room(L);
    push_value(L, &anchor);
    field->get(L, head_of(object) + 1);
    setobjs2s(L, restorestack(L, place), L->top.p - 1);
    L->top.p -= 2;
    return;
  }
  const TValue *own = &object->uv[OWN_FIELDS - 1].uv;
  if (!member || isempty(member)) member = ttistable(own) ? luaH_get(hvalue(own), key) : own;
  setobj2s(L, result, isempty(member) ? &G(L)->nilvalue : member);
}

// The object, the key and the value are on top of the stack.
static void set_own_field(lua_State *L) {
  if (lua_getiuservalue(L, -3, OWN_FIELDS) != LUA_TTABLE) {
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, -5, OWN_FIELDS);
  }
  lua_insert(L, -3);
  lua_rawset(L, -3);
}

void vm_object_set(lua_State *L, const TValue *target, const TValue *key, const TValue *value) {
  Udata *object = uvalue(target);
  const TValue *member = find_member(object, key);
  const ApiField *field = member && ttislightuserdata(member) ? pvalue(member) : NULL;
  if (field ? !field->set : member && !isempty(member)) {
    const ApiType *type = head_of(object)->type;
    if (!is_shadowable(type, getstr(tsvalue(key))))
      call_error(L, "the '%s' of a %s cannot be set", getstr(tsvalue(key)), type->name);
    field = NULL;
  }
  TValue values[] = {*target, *key, *value}; // they may be in the stack, which may move
  ptrdiff_t top = savestack(L, L->top.p);
  make_room(L);
  for (size_t i = 0; i < COUNT_OF(values); i++) push_value(L, &values[i]);
  if (field)
    field->set(L, head_of(object) + 1);
  else
    set_own_field(L);
  L->top.p = restorestack(L, top);
}

bool push_own_fields(lua_State *L, int index) {
  if (lua_getiuservalue(L, index, OWN_FIELDS) == LUA_TTABLE) return true;
  lua_pop(L, 1);
  return false;
}

const ApiType *object_type(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TUSERDATA) return NULL;
  return api_type_of(gcvalue(argument_at(L, lua_absindex(L, index))));
}

void *to_object(lua_State *L, int index, const ApiType *type) {
  return object_type(L, index) == type ? (ObjectHead *)lua_touserdata(L, index) + 1 : NULL;
}

void each_object(lua_State *L, const ApiType *type, void (*visit)(void *context, void *object),
                 void *context) {
  for (GCObject *object = G(L)->allgc; object; object = object->next)
    if (api_type_of(object) == type) visit(context, contents_of(object));
}
