#include "test/unit/api_driver.h"

#include "api/api.h"
#include "runtime/os/file.h"
#include "runtime/script/vm.h"
#include "test/unit/carts.h"
#include <stdlib.h>
#include <string.h>

#define DRIVER_PATH "test/unit/api_driver.lua"
#define LIBRARY_PATH "test/unit/api_driver_library.lua"

enum { CALL_WORK_LIMIT = 20000000 };

// starve(granted, function, ...) is pcall with the allocation after the `granted` first refused,
// and its further tries too. It first returns how many are still to be granted: negative after a
// refusal. Only sanitizer builds refuse any.
static int starve(lua_State *L) {
#ifdef POISONING
  arena_refusals = (struct ArenaRefusals){lua_tointeger(L, 1), 2 + G(L)->hasweak};
#endif
  int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
#ifdef POISONING
  arena_refusals.count = 0;
  luaL_checkstack(L, 1, NULL);
  lua_pushinteger(L, arena_refusals.after);
  lua_replace(L, 1);
#endif
  luaL_checkstack(L, 1, NULL);
  lua_pushboolean(L, status == LUA_OK);
  lua_insert(L, 2);
  return lua_gettop(L);
}

static int type_name(lua_State *L) {
  const ApiType *type = object_type(L, 1);
  lua_pushstring(L, type ? type->name : NULL);
  return 1;
}

static int methods_of(lua_State *L) {
  object_type_push(L, lua_tostring(L, 1), lua_rawlen(L, 1));
  return 1;
}

// Adds to the list at `functions`, and to the lists of field names by type that follow it.
static void add_topic(lua_State *L, const ApiTopic *topic, int functions) {
  for (const ApiFunction *entry = topic->functions; entry && entry->name; entry++) {
    lua_newtable(L);
    set_text(L, "name", entry->name);
    set_text(L, "signature", entry->signature);
    set_text(L, "source", entry->example);
    lua_rawseti(L, functions, luaL_len(L, functions) + 1);
  }
  for (const ApiType *const *type = topic->types; type && *type; type++) {
    lua_newtable(L);
    for (const ApiField *field = (*type)->fields; field && field->name; field++) {
      lua_pushlstring(L, field->name, field_name_size(field));
      lua_rawseti(L, -2, field - (*type)->fields + 1);
    }
    lua_setfield(L, functions + 1, (*type)->name);
  }
}

typedef struct Opening {
  Bytes source, library;
  int function_count;
} Opening;

static int load_driver(lua_State *L) {
  Opening *opening = lua_touserdata(L, 1);
  script_compile(L, DRIVER_PATH, opening->source.data, opening->source.size);
  lua_newtable(L);
  int functions = lua_gettop(L);
  lua_newtable(L);
  for (const ApiTopic *const *topic = api_topics; *topic; topic++) add_topic(L, *topic, functions);
  opening->function_count = (int)luaL_len(L, functions);
  lua_pushcfunction(L, methods_of);
  lua_pushcfunction(L, type_name);
  lua_pushcfunction(L, starve);
  script_compile(L, LIBRARY_PATH, opening->library.data, opening->library.size);
  lua_call(L, 6, 1);
  lua_setfield(L, LUA_REGISTRYINDEX, DRIVER_PATH);
  return 0;
}

static void require(bool succeeded, const Error *error) {
  if (succeeded) return;
  error_report(error, stderr);
  abort();
}

ApiDriver api_driver_open(void) {
  static const char TEXT[] =
      "-- id: driver\n--[[sprites\n@1\n0123456.\n1.....5.\n2.777.4.\n3.7...3.\n"
      "4.7.0.2.\n5.....1.\n6543210.\n.......0\n]]\n--[[map\n0101\n]]\n";
  Error error;
  Opening opening;
  Cart *cart = cart_parse("driver.cart", TEXT, strlen(TEXT), &error);
  require(cart && file_read(DRIVER_PATH, CART_SIZE_LIMIT, &opening.source, &error), &error);
  require(file_read(LIBRARY_PATH, CART_SIZE_LIMIT, &opening.library, &error), &error);
  Console *console = console_create(cart, &(ConsoleOptions){.api = api_topics});
  require(console_start(console, STEP_PLAIN), &console->fault);
  require(script_protect(console->machine, load_driver, &opening, &error), &error);
  free(opening.source.data);
  free(opening.library.data);
  console_collect(console);
  return (ApiDriver){console, console_snapshot(console, NULL), opening.function_count,
                     CALL_WORK_LIMIT};
}

void api_driver_close(ApiDriver *driver) {
  snapshot_free(driver->fresh);
  console_discard(driver->console);
}

typedef struct Call {
  const char *name;
  int number;
  const char *text;
  size_t size;
  bool result;
} Call;

static int call_driver(lua_State *L) {
  Call *call = lua_touserdata(L, 1);
  lua_getfield(L, LUA_REGISTRYINDEX, DRIVER_PATH);
  lua_getfield(L, -1, call->name);
  lua_pushinteger(L, call->number);
  lua_pushlstring(L, call->text, call->size);
  lua_call(L, 2, 1);
  call->result = lua_toboolean(L, -1);
  lua_gc(L, LUA_GCCOLLECT); // runs the destructors
  return 0;
}

bool api_driver_call(ApiDriver *driver, const char *name, int number, const void *text,
                     size_t size) {
  Machine *machine = driver->console->machine;
  Call call = {name, number, text, size, .result = true};
  Error error;
  console_restore(driver->console, driver->fresh);
  work_left = driver->work_limit;
  bool succeeded = script_protect(machine, call_driver, &call, &error);
  work_left = WORK_UNLIMITED;
#ifdef POISONING
  arena_refusals.count = 0;
#endif
  require(succeeded || machine->script->wrecked, &error);
  return call.result;
}
