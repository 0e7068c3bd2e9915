// The life of a cart's VM: opening it, starting the cart, and each frame's callbacks.
#include "runtime/script/vm.h"

#include "runtime/base/text.h"
#include "runtime/script/built_in.h"
#include <ltable.h>
#include <stdlib.h>
#include <string.h>

typedef struct Apis {
  const ApiTopic *const *api;
  const ApiTopic *host_api;
} Apis;

static int open_libraries(lua_State *L) {
  const Apis *apis = lua_touserdata(L, 1);
  identity_begin_opening(L);
  luaH_resizearray(L, hvalue(&G(L)->l_registry), SLOT_LAST);
  // luaL_ref hands out places after the last one in use.
  for (int slot = SLOT_STATE; slot <= SLOT_LAST; slot++) setbfvalue(registry_slot(L, slot));
  setivalue(registry_slot(L, SLOT_STATE - 1), 0);
  lua_newtable(L);
  lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_MODULES);
  // Room to spare keeps the chains short, since every API call starts with a look-up here.
  luaH_resize(L, hvalue(registry_slot(L, LUA_RIDX_GLOBALS)), 0, 256);
  short_cuts_make_words(L);
  sandbox_open(L);
  short_cuts_open(L);
  built_in_open(L);
  leaves_open(L);
  input_table_open(L);
  lua_pushglobaltable(L);
  register_topics(L, apis->api);
  register_topics(L, (const ApiTopic *const[]){apis->host_api, NULL});
  identity_end_opening(L);
  return 0;
}

void script_open(Machine *machine, const ApiTopic *const *api, const ApiTopic *host_api) {
  Script *script = machine->script = or_abort(arena_alloc(machine->arena, sizeof *script));
  lua_State *L = or_abort(lua_newstate(collector_allocate, machine->arena));
  *(Machine **)lua_getextraspace(L) = machine;
  script->main = script->running = L;
  script->observer = (Observer){
      {~machine->random.state}, {IDENTITIES_OBSERVED}, {IDENTITIES_OBSERVED + IDENTITIES_APART}};
  collector_open(L);
  Error error;
  if (script_protect(machine, open_libraries, &(Apis){api, host_api}, &error)) return;
  // Only a mistake in the API's tables gets here.
  error_report(&error, stderr);
  abort();
}

void script_push_state(lua_State *L) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, SLOT_STATE);
}

// Raw, so that a cart which forbids undefined globals can still leave a callback out.
static int push_global(lua_State *L, const char *name) {
  lua_pushglobaltable(L);
  lua_pushstring(L, name);
  int type = lua_rawget(L, -2);
  lua_remove(L, -2);
  return type;
}

// Pushes the callback and `state`, or nothing if the cart has no such callback.
static bool begin_callback(lua_State *L, const char *name) {
  int type = push_global(L, name);
  if (type == LUA_TNIL) {
    lua_pop(L, 1);
    return false;
  }
  if (type != LUA_TFUNCTION && luaL_getmetafield(L, -1, "__call") == LUA_TNIL)
    call_error(L, "the global '%s' must be a function, not a %s", name, lua_typename(L, type));
  if (type != LUA_TFUNCTION) lua_pop(L, 1);
  canvas_draw_to(&machine_of(L)->canvas, NULL);
  script_push_state(L);
  return true;
}

static int start(lua_State *L) {
  modules_run_main(L);
  int type = push_global(L, "initialState");
  if (type == LUA_TNIL)
    lua_newtable(L);
  else if (type != LUA_TTABLE)
    call_error(L, "the global 'initialState' must be a table, not a %s", lua_typename(L, type));
  lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_STATE);
  if (begin_callback(L, "init")) lua_call(L, 1, 0);
  check_work(L);
  return 0;
}

bool script_start(Machine *machine, Error *error) {
  return guard_run(machine, start, NULL, error);
}

static int run_frame(lua_State *L) {
  if (begin_callback(L, "update")) {
    int64_t debt = weak_pause(L);
    input_table_push(L);
    weak_resume(L, debt);
    lua_pushnumber(L, 1000.0 / FRAME_RATE);
    lua_call(L, 3, 0);
  }
  if (begin_callback(L, "draw")) lua_call(L, 1, 0);
  collector_end_frame(L);
  return 0;
}

bool script_frame(Machine *machine, Error *error) {
  return guard_run(machine, run_frame, NULL, error);
}

static bool is_near_miss(const char *name) {
  static const char *const NAMES[] = {"update", "update60", "draw", "tic", "render", "loop"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (text_same_letters(name + strspn(name, "_"), NAMES[i])) return true;
  return text_distance(name, "update") <= 2 || text_distance(name, "draw") <= 1;
}

#define NO_CALLBACKS "the cart defines neither update nor draw"

static int check_callbacks(lua_State *L) {
  if (push_global(L, "update") != LUA_TNIL || push_global(L, "draw") != LUA_TNIL) return 0;
  lua_pushglobaltable(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING || !ttisLclosure(s2v(L->top.p - 1))) continue;
    const char *name = lua_tostring(L, -2);
    if (lua_rawlen(L, -2) > 20 || !is_near_miss(name)) continue;
    lua_Debug info;
    lua_getinfo(L, ">S", &info);
    call_error(L, "%s:%d: " NO_CALLBACKS ", but has '%s': rename it", info.short_src,
               info.linedefined, name);
  }
  const char *source = machine_of(L)->host->cart->modules[0].source.data;
  bool local = strstr(source, "local function draw(") || strstr(source, "local function update(");
  call_error(L, NO_CALLBACKS "%s", local ? ": they must be global, not local" : "");
}

bool script_check_callbacks(Machine *machine, Error *error) {
  return script_protect(machine, check_callbacks, NULL, error);
}
