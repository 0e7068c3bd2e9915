// The standard libraries that carts get: none reaches files, the clock, bytecode or the collector.
#include "runtime/script/vm.h"

#include <lualib.h>

void vm_refuse_finalizer(lua_State *L) {
  call_error(L, "__gc is not offered, since a cart must not depend on when garbage is collected");
}

// Upvalue 1 is Lua's own `load`.
static int load_text(lua_State *L) {
  lua_settop(L, MAX(lua_gettop(L), 3));
  lua_pushliteral(L, "t");
  lua_replace(L, 3);
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int math_random(lua_State *L) {
  Random *random = &machine_of(L)->random;
  int count = lua_gettop(L);
  if (count == 0) {
    lua_pushnumber(L, random_fraction(random));
    return 1;
  }
  if (count > 2) return luaL_error(L, "wrong number of arguments");
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
  if (count == 1 && high == 0) {
    lua_pushinteger(L, (lua_Integer)random_next(random));
    return 1;
  }
  luaL_argcheck(L, low <= high, count, "interval is empty");
  uint64_t offset = random_up_to(random, (uint64_t)high - (uint64_t)low);
  lua_pushinteger(L, luaL_intop(+, low, offset));
  return 1;
}

static lua_Integer check_seed(lua_State *L, int index) {
  if (lua_isinteger(L, index)) return lua_tointeger(L, index);
  return floor_saturated(luaL_checknumber(L, index));
}

static int math_randomseed(lua_State *L) {
  Random *random = &machine_of(L)->random;
  lua_Integer first = lua_isnone(L, 1) ? (lua_Integer)random_next(random) : check_seed(L, 1);
  lua_Integer second = lua_isnoneornil(L, 2) ? 0 : check_seed(L, 2);
  random->state = (uint64_t)first + (uint64_t)second * 0xd1342543de82ef95;
  lua_pushinteger(L, first);
  lua_pushinteger(L, second);
  return 2;
}

// Entries without a function are removed.
static void open_library(lua_State *L, const char *name, lua_CFunction open,
                         const luaL_Reg *changes) {
  luaL_requiref(L, name, open, true);
  for (; changes && changes->name; changes++) {
    if (changes->func)
      lua_pushcfunction(L, changes->func);
    else
      lua_pushnil(L);
    lua_setfield(L, -2, changes->name);
  }
  lua_pop(L, 1);
}

void sandbox_open(lua_State *L) {
  static const luaL_Reg base[] = {{"collectgarbage"}, {"dofile"}, {"loadfile"},
                                  {"print"},          {"warn"},   {0}};
  static const luaL_Reg string[] = {{"dump"}, {0}};
  static const luaL_Reg math[] = {{"random", math_random}, {"randomseed", math_randomseed}, {0}};
  open_library(L, LUA_GNAME, luaopen_base, base);
  open_library(L, LUA_STRLIBNAME, luaopen_string, string);
  open_library(L, LUA_MATHLIBNAME, luaopen_math, math);
  open_library(L, LUA_TABLIBNAME, luaopen_table, NULL);
  open_library(L, LUA_UTF8LIBNAME, luaopen_utf8, NULL);
  open_library(L, LUA_COLIBNAME, luaopen_coroutine, NULL);
  lua_getglobal(L, "load");
  lua_pushcclosure(L, load_text, 1);
  lua_setglobal(L, "load");
}
