// Tables of named options, as in World.new{gravity = 0.1}.
#include "runtime/script/vm.h"

#include <string.h>

enum { WORK_PER_KEY = 20, WORK_PER_OPTION = 8 };

static bool shape_has(const ApiType *shape, const char *key, size_t size) {
  for (const ApiField *field = shape->fields; field->name; field++) {
    const char *name = field->name;
    if (name[0] == key[0] && field_name_size(field) == size && memcmp(name, key, size) == 0)
      return true;
  }
  return false;
}

// The key is on top of the stack.
_Noreturn static void unknown_option(lua_State *L, const ApiType *shape) {
  const char *key = luaL_tolstring(L, -1, NULL);
  luaL_Buffer names;
  luaL_buffinit(L, &names);
  for (const ApiField *field = shape->fields; field->name; field++) {
    if (field != shape->fields) luaL_addstring(&names, ", ");
    luaL_addlstring(&names, field->name, field_name_size(field));
  }
  luaL_pushresult(&names);
  call_error(L, "there is no option '%.60s'; the options are %s", key, lua_tostring(L, -1));
}

void check_options(lua_State *L, int index, const ApiType *shape) {
  if (has_argument(L, index)) {
    check_table(L, index);
    for (lua_pushnil(L); lua_next(L, index);) {
      lua_pop(L, 1);
      work_charge(WORK_PER_KEY);
      size_t size = 0;
      const char *key = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
      if (!key || !shape_has(shape, key, size)) unknown_option(L, shape);
    }
  }
  for (const ApiField *field = shape->fields; field->name; field++) {
    if (strchr(field->name, '?')) continue;
    if (!push_option(L, index, field->name))
      call_error(L, "the option '%s' is missing", field->name);
    lua_pop(L, 1);
  }
}

// Raw, so that no cart code runs in the middle of a binding.
bool push_option(lua_State *L, int index, const char *name) {
  if (!lua_istable(L, index)) return false;
  index = lua_absindex(L, index);
  work_charge(WORK_PER_OPTION);
  lua_pushstring(L, name);
  if (lua_rawget(L, index) != LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

double option_number(lua_State *L, int index, const char *name, double low, double high,
                     double fallback) {
  if (!push_option(L, index, name)) return fallback;
  double value = field_number(L, name, low, high);
  lua_pop(L, 1);
  return value;
}

bool option_flag(lua_State *L, int index, const char *name, bool fallback) {
  if (!push_option(L, index, name)) return fallback;
  bool value = field_flag(L, name);
  lua_pop(L, 1);
  return value;
}

void set_options(lua_State *L, int index, const ApiField *fields, void *object) {
  for (const ApiField *field = fields; field->set; field++) {
    char trimmed[16] = {0}; // Lua finds a constant string by its address, which is quicker
    const char *name = strchr(field->name, '?')
                           ? memcpy(trimmed, field->name, field_name_size(field))
                           : field->name;
    if (!push_option(L, index, name)) continue;
    field->set(L, object);
    lua_pop(L, 1);
  }
}
