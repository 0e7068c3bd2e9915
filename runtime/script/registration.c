// Turns the API's tables into Lua values, and finds the entry behind a running call.
#include "runtime/script/vm.h"

#include <string.h>

enum { WORK_PER_SEARCH = 200 };

// Pushes the table that the entry belongs in, and returns the entry's key there.
static const char *push_home(lua_State *L, int globals, const char *name) {
  size_t size = strcspn(name, ".:");
  if (name[size] == '\0') {
    lua_pushvalue(L, globals);
    return name;
  }
  if (name[size] == ':') {
    object_type_push(L, name, size);
  } else {
    luaL_getsubtable(L, globals, lua_pushlstring(L, name, size));
    lua_remove(L, -2);
  }
  return name + size + 1;
}

static void add_types(lua_State *L, const ApiTopic *topic) {
  for (const ApiType *const *type = topic->types; type && *type; type++)
    if ((*type)->object) object_type_add(L, *type);
}

static void add_members(lua_State *L, const ApiTopic *topic) {
  Script *script = script_of(L);
  if (script->topic_count == TOPIC_LIMIT) call_error(L, "too many API topics");
  script->topics[script->topic_count++] = topic;
  int globals = lua_gettop(L);
  for (const ApiFunction *function = topic->functions; function && function->name; function++) {
    const char *key = push_home(L, globals, function->name);
    lua_pushcfunction(L, function->call);
    lua_setfield(L, -2, key);
    lua_pop(L, 1);
  }
  for (const ApiGlobal *global = topic->globals; global && global->name; global++) {
    if (!global->push) continue;
    global->push(L);
    lua_setfield(L, globals, global->name);
  }
}

void register_topics(lua_State *L, const ApiTopic *const *topics) {
  // One topic may give methods to another's type.
  for (const ApiTopic *const *topic = topics; *topic; topic++) add_types(L, *topic);
  for (const ApiTopic *const *topic = topics; *topic; topic++) add_members(L, *topic);
}

void script_push_topic(lua_State *L, const ApiTopic *topic) {
  lua_newtable(L);
  register_topics(L, (const ApiTopic *const[]){topic, NULL});
}

static bool is_built_in(const CallInfo *call) {
  return isLua(call) && !clLvalue(s2v(call->func.p))->p->lineinfo;
}

const ApiFunction *find_entry(lua_State *L, const TValue *function) {
  const Script *script = script_of(L);
  for (int i = 0; ttislcf(function) && i < script->topic_count; i++)
    for (const ApiFunction *entry = script->topics[i]->functions; entry && entry->name; entry++)
      if (entry->call == fvalue(function)) return entry;
  return NULL;
}

const ApiFunction *running_function(lua_State *L) {
  // A built-in module, which has no lines, works for the function that called it.
  const CallInfo *call = L->ci;
  if (call->previous && is_built_in(call->previous)) {
    do call = call->previous;
    while (call->previous && is_built_in(call));
  }
  if (ttislcf(s2v(call->func.p))) work_charge(WORK_PER_SEARCH);
  return find_entry(L, s2v(call->func.p));
}

unsigned vm_builtin_identity(lua_State *L, lua_CFunction function) {
  lua_CFunction *printed = script_of(L)->printed_builtins;
  unsigned index = 0;
  while (index < BUILTIN_LIMIT - 1 && printed[index] && printed[index] != function) index++;
  printed[index] = function;
  work_charge(index);
  return 0xffff0000 + index;
}
