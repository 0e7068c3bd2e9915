#include "api/test/bindings.h"
#include "api/test/test.h"
#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include "runtime/os/path.h"
#include "runtime/script/script.h"
#include <inttypes.h>
#include <stdlib.h>

enum { LOG_LIMIT = 1 << 20 };

static Suite *running;

// Only their addresses matter: they are keys in the registry.
static char topic_key, globals_key;

// An invariant takes three places in its list.
enum { INVARIANT_NAME = 1, INVARIANT_PLACE, INVARIANT_CHECK, INVARIANT_SIZE = INVARIANT_CHECK };

Suite *suite_of(lua_State *L) {
  if (!running) call_error(L, "only a test may call this, not the cart's own frame");
  return running;
}

void suite_free(Suite *suite) {
  free(suite->request.events.data);
  for (int i = 0; i < arrlen(suite->cases); i++) {
    free(suite->cases[i].name);
    free(suite->cases[i].save.data);
  }
  arrfree(suite->cases);
  arrfree(suite->log);
  free(suite->source.data);
}

void suite_log(Suite *suite, const char *line, size_t size) {
  if (arrlenu(suite->log) > LOG_LIMIT) {
    const char *from = suite->log + arrlenu(suite->log) - LOG_LIMIT / 2;
    size_t dropped = (size_t)((const char *)memchr(from, '\n', LOG_LIMIT / 2) + 1 - suite->log);
    arrdeln(suite->log, 0, dropped);
    suite->log_read -= MIN(suite->log_read, dropped);
  }
  char *room = arraddnptr(suite->log, size + 1);
  memcpy(room, line, size);
  room[size] = '\n';
}

static void push_list(lua_State *L, SuiteList list) {
  static const char *const KEYS[] = {"test cases", "test invariants", "test threads"};
  luaL_getsubtable(L, LUA_REGISTRYINDEX, KEYS[list]);
}

void suite_append(lua_State *L, SuiteList list) {
  push_list(L, list);
  lua_insert(L, -2);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

void caller_place(lua_State *L, char *place, size_t size) {
  lua_Debug call;
  for (int level = 1; lua_getstack(L, level, &call); level++) {
    lua_getinfo(L, "Sl", &call);
    if (call.currentline <= 0) continue;
    snprintf(place, size, "%s:%d", call.source + 1, call.currentline);
    return;
  }
  // A tail call has left no caller.
  snprintf(place, size, "%s", suite_of(L)->file);
}

// `body` gets `error` as its argument, and may fill it in rather than raise one.
static bool observe(Suite *suite, lua_CFunction body, Error *error) {
  running = suite;
  WORK_SCOPE(CONSOLE_WORK_LIMIT);
  error->kind = ERROR_NONE;
  script_observe(suite->console->machine, body, error, error);
  suite->work_spent += CONSOLE_WORK_LIMIT - work_left;
  running = NULL;
  return error->kind == ERROR_NONE;
}

bool tree_check_file(const char *tree, const char *path, Error *error) {
  return path_is_inside(path, tree) ||
         fail_at(error, ERROR_CART, path, 0,
                 "refused: it is outside %s, the tree that is being tested", tree);
}

// Lua's errors quote their source, and a file of settings such as KEY="secret" even runs.
static bool leads_to_other_than_lua(const char *path) {
  AUTO_FREE char *real = path_real(path);
  return real && !text_ends_with(real, ".lua");
}

void suite_push_file(lua_State *L, const char *path) {
  Error error;
  if (!tree_check_file(suite_of(L)->tree, path, &error)) call_error(L, "%s", error.message);
  if (leads_to_other_than_lua(path)) call_error(L, "%s: refused: it is not a .lua file", path);
  // The suite owns the text, because compiling may never return.
  Bytes *text = &suite_of(L)->source;
  free(text->data);
  *text = (Bytes){0};
  if (!text_read(path, CART_SIZE_LIMIT, text, &error)) luaL_error(L, "%s", error.message);
  script_compile(L, path, text->data, text->size);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &globals_key);
  lua_setupvalue(L, -2, 1);
}

// Makes the table on top of the stack fall back to the one below it, which it replaces.
static void set_fallback(lua_State *L) {
  lua_newtable(L);
  lua_rotate(L, -3, -1);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
}

static void make_globals(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &topic_key) == LUA_TNIL) {
    lua_pushglobaltable(L);
    script_push_topic(L, &api_test);
    set_fallback(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &topic_key);
  }
  lua_newtable(L);
  set_fallback(L);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &globals_key);
}

static int load_file(lua_State *L) {
  make_globals(L);
  suite_push_file(L, running->file);
  lua_call(L, 0, 0);
  return 0;
}

bool suite_load(Suite *suite, const char *path, Error *error) {
  suite->file = path;
  return observe(suite, load_file, error);
}

static int resume_case(lua_State *L) {
  Error *error = lua_touserdata(L, 1);
  int argument_count = 0, result_count = 0;
  if (!running->thread) {
    running->thread = lua_newthread(L);
    suite_append(L, LIST_THREADS);
    push_list(L, LIST_CASES);
    lua_rawgeti(L, -1, running->chosen + 1);
    script_push_state(L);
    lua_xmove(L, running->thread, 2);
    argument_count = 1;
  }
  running->request.kind = REQUEST_DONE;
  int status = lua_resume(running->thread, L, argument_count, &result_count);
  if (status != LUA_OK && status != LUA_YIELD) script_describe_coroutine(L, running->thread, error);
  if (status == LUA_YIELD && running->request.kind == REQUEST_DONE)
    fail_at(error, ERROR_CART, running->file, 0, "a test cannot yield: test.step runs a frame");
  return 0;
}

bool suite_resume(Suite *suite, int index, Error *error) {
  suite->chosen = index;
  return observe(suite, resume_case, error);
}

int test_invariant(lua_State *L) {
  Suite *suite = suite_of(L);
  check_string(L, 1, NULL);
  if (!lua_isfunction(L, 2)) type_error(L, 2, "a function");
  char place[sizeof suite->request.where];
  caller_place(L, place, sizeof place);
  lua_settop(L, 2);
  lua_pushstring(L, place);
  lua_insert(L, INVARIANT_PLACE);
  push_list(L, LIST_INVARIANTS);
  for (int part = 1; part <= INVARIANT_SIZE; part++) {
    lua_pushvalue(L, part);
    lua_rawseti(L, -2, suite->invariant_count * INVARIANT_SIZE + part);
  }
  suite->invariant_count++;
  return 0;
}

static int check_invariants(lua_State *L) {
  Error *broken = lua_touserdata(L, 1);
  push_list(L, LIST_INVARIANTS);
  for (int at = 0; at < running->invariant_count * INVARIANT_SIZE; at += INVARIANT_SIZE) {
    lua_settop(L, 2);
    lua_rawgeti(L, 2, at + INVARIANT_CHECK);
    script_push_state(L);
    lua_call(L, 1, 1);
    if (!lua_isboolean(L, -1) || lua_toboolean(L, -1)) continue;
    lua_rawgeti(L, 2, at + INVARIANT_PLACE);
    lua_rawgeti(L, 2, at + INVARIANT_NAME);
    return fail(broken, ERROR_CART, "%s: the invariant \"%s\" is broken", lua_tostring(L, -2),
                lua_tostring(L, -1));
  }
  return 0;
}

bool suite_check_rules(Suite *suite, Error *error) {
  int64_t work = suite->console->frame_work, limit = suite->frame_work_limit;
  if (limit > 0 && work > limit)
    return fail(error, ERROR_CART, "%s: a frame's work was %" PRId64 ", over the limit of %" PRId64,
                suite->frame_work_where, work, limit);
  return suite->invariant_count == 0 || observe(suite, check_invariants, error);
}
