#include "runtime/script/built_in.h"

#include "runtime/script/identity.h"
#include "runtime/script/vm.h"
#include <lmem.h>

#define GLOBALS "built-in globals"

// Copies fields from the table on top of the stack to a new one, which replaces it.
static void keep_only(lua_State *L, const char *const *names) {
  lua_newtable(L);
  for (; *names; names++) {
    lua_getfield(L, -2, *names);
    lua_setfield(L, -2, *names);
  }
  lua_remove(L, -2);
}

void built_in_open(lua_State *L) {
  lua_pushglobaltable(L);
  keep_only(L, (const char *const[]){"next", "rawget", "type", NULL});
  lua_getglobal(L, "string");
  keep_only(L, (const char *const[]){"find", "gsub", "sub", "upper", NULL});
  lua_setfield(L, -2, "string");
  lua_setfield(L, LUA_REGISTRYINDEX, GLOBALS);
}

// Without lines and locals' names, a function is in no message or trace.
static void strip(lua_State *L, Proto *proto) {
  luaM_freearray(L, proto->lineinfo, (size_t)proto->sizelineinfo);
  luaM_freearray(L, proto->locvars, (size_t)proto->sizelocvars);
  proto->lineinfo = NULL;
  proto->locvars = NULL;
  proto->sizelineinfo = proto->sizelocvars = 0;
  for (int i = 0; i < proto->sizep; i++) strip(L, proto->p[i]);
}

// Takes the source, and then the module's arguments.
static int run_built_in(lua_State *L) {
  const char *source = lua_touserdata(L, 1);
  if (luaL_loadbufferx(L, source, strlen(source), "=built in", "t") != LUA_OK) lua_error(L);
  strip(L, clLvalue(stack_value(L, -1))->p);
  lua_getfield(L, LUA_REGISTRYINDEX, GLOBALS);
  lua_setupvalue(L, -2, 1);

  lua_replace(L, 1);
  lua_call(L, lua_gettop(L) - 1, 1);
  return 1;
}

int built_in_fail(lua_State *L) {
  call_error(L, "%s", lua_tostring(L, 1));
}

void built_in_require(lua_State *L, const char *source, int arguments) {
  int first = lua_gettop(L) - arguments + 1;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, source) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_pushcfunction(L, run_built_in);
    lua_pushlightuserdata(L, (void *)source);
    lua_rotate(L, first, 2);
    identity_call_apart(L, 1 + arguments, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, source);
  }
  lua_insert(L, first);
  lua_settop(L, first);
}
