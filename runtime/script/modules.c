// Compiling and running the cart's modules.
#include "runtime/script/vm.h"

#include <string.h>

enum { WORK_PER_CALLER = 4, WORK_PER_REQUIRE = 100, WORK_PER_NAME_BYTE = 4, WORK_PER_MODULE = 10 };

void script_push_modules(lua_State *L) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, SLOT_MODULES);
}

void script_compile(lua_State *L, const char *file, const char *source, size_t size) {
  const char *chunk_name = lua_pushfstring(L, "@%s", file);
  if (luaL_loadbufferx(L, source, size, chunk_name, "t") != LUA_OK) lua_error(L);
  lua_remove(L, -2);
}

static void push_compiled(lua_State *L, const Module *module) {
  const MachineHost *host = machine_of(L)->host;
  script_compile(L, module->file, module->source.data, module->source.size);
  if (host->compiled) host->compiled(host->context, clLvalue(s2v(L->top.p - 1))->p, module);
}

void modules_run_main(lua_State *L) {
  push_compiled(L, &machine_of(L)->host->cart->modules[0]);
  lua_call(L, 0, 0);
}

static int compile_modules(lua_State *L) {
  const Cart *cart = machine_of(L)->host->cart;
  for (size_t i = 0; i < arrlenu(cart->modules); i++) {
    push_compiled(L, &cart->modules[i]);
    lua_pop(L, 1);
  }
  return 0;
}

bool script_check_syntax(Machine *machine, Error *error) {
  return script_protect(machine, compile_modules, NULL, error);
}

// Whether a call further out is the top level of that file.
static bool is_loading(lua_State *L, const char *file) {
  for (CallInfo *call = L->ci; call != &L->base_ci; call = call->previous) {
    work_charge(WORK_PER_CALLER);
    if (!isLua(call)) continue;
    const Proto *function = clLvalue(s2v(call->func.p))->p;
    const char *source = getstr(function->source);
    if (function->linedefined == 0 && source[0] == '@' && strcmp(source + 1, file) == 0)
      return true;
  }
  return false;
}

static const Module *find_module(lua_State *L, const char *name) {
  const Cart *cart = machine_of(L)->host->cart;
  size_t size = strlen(name);
  work_charge(WORK_PER_REQUIRE + WORK_PER_NAME_BYTE * (int64_t)size +
              WORK_PER_MODULE * (int64_t)arrlenu(cart->modules));
  if (name[0] == '/' || name[0] == '\\' || strstr(name, ".."))
    call_error(L, "'%.200s' is outside the cart, and only its own modules can be required", name);
  const Module *module = cart_find_module(cart, name);
  if (module) return module;

  const char *hint = "capitals count, and a module's path has no dot but that of .lua";
  if (text_ends_with(name, ".lua")) hint = "leave out the .lua";
  call_error(L, "the cart has no module '%.200s'; %s%s", name,
             arrlenu(cart->modules) == 1 ? "modules are files in a cart folder; " : "", hint);
}

void script_require(lua_State *L, const char *name) {
  const Module *module = find_module(L, name);
  script_push_modules(L);
  if (lua_getfield(L, -1, module->file) == LUA_TNIL) {
    lua_pop(L, 1);
    if (is_loading(L, module->file))
      call_error(L, "'%s' is still loading: modules cannot require each other in a circle", name);
    push_compiled(L, module);
    lua_pushstring(L, name);
    lua_pushstring(L, module->file);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1)) {
      lua_pop(L, 1);
      lua_pushboolean(L, true);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, module->file);
  }
  lua_remove(L, -2);
}
