// Declaring cases and running frames.
#include "api/support/save_data.h"
#include "api/test/bindings.h"
#include "runtime/base/list.h"
#include "runtime/machine/recording.h"
#include "runtime/os/path.h"
#include <string.h>

enum { DEFAULT_WAIT = 600 };

static uint64_t option_seed(lua_State *L) {
  if (!lua_isinteger(L, -1) || lua_tointeger(L, -1) < 0)
    call_error(L, "option 'seed' must be a whole number from 0 up");
  return (uint64_t)lua_tointeger(L, -1);
}

static void check_case_name(lua_State *L, const Suite *suite, const char *name) {
  if (!*name) argument_error(L, 1, "must not be empty");
  for (int i = 0; i < arrlen(suite->cases); i++)
    if (strcmp(suite->cases[i].name, name) == 0)
      call_error(L, "there is already a test called \"%s\"", name);
}

int test_case(lua_State *L) {
  Suite *suite = suite_of(L);
  if (suite->thread) call_error(L, "tests do not nest: declare this one at the top of the file");
  const char *name = check_string(L, 1, NULL);
  Span save = {0};
  check_case_name(L, suite, name);
  int body = lua_istable(L, 2) ? 3 : 2;
  if (!lua_isfunction(L, body)) type_error(L, body, "a function");
  TestCase declared = {0};
  if (body == 3) {
    check_options(L, 2, &test_options_type);
    declared.has_seed = push_option(L, 2, "seed");
    if (declared.has_seed) declared.seed = option_seed(L);
    if (push_option(L, 2, "save")) save = save_data_encode(L, lua_gettop(L));
  }
  lua_pushvalue(L, body);
  suite_append(L, LIST_CASES);
  declared.name = text_clone(name);
  if (save.text) declared.save = bytes_copy(save.text, save.size);
  arrput(suite->cases, declared);
  return 0;
}

int test_limit_work(lua_State *L) {
  Suite *suite = suite_of(L);
  suite->frame_work_limit = opt_range(L, 1, 1, (int)CONSOLE_WORK_LIMIT, 0);
  caller_place(L, suite->frame_work_where, sizeof suite->frame_work_where);
  return 0;
}

// Pushes the path of a file that the test file names.
static const char *push_path(lua_State *L, const char *name) {
  const char *file = suite_of(L)->file;
  lua_pushlstring(L, file, path_is_absolute(name) ? 0 : (size_t)(path_name(file) - file));
  lua_pushstring(L, name);
  lua_concat(L, 2);
  return lua_tostring(L, -1);
}

int test_load(lua_State *L) {
  suite_push_file(L, push_path(L, check_string(L, 1, NULL)));
  lua_call(L, 0, 1);
  return 1;
}

static Request *begin_request(lua_State *L, RequestKind kind) {
  Suite *suite = suite_of(L);
  if (L != suite->thread || !lua_isyieldable(L))
    call_error(L, "this belongs in the body of a test.case, outside coroutines and callbacks");
  caller_place(L, suite->request.where, sizeof suite->request.where);
  suite->request.kind = kind;
  return &suite->request;
}

// `words` is the index of the argument that says what to hold, or 0 for nothing.
static void request_frames(lua_State *L, int words, int frames) {
  size_t size = 0;
  const char *text = words ? check_string(L, words, &size) : "";
  Input input = machine_of(L)->input;
  Error error;
  if (!input_parse(text, size, &input, &suite_of(L)->request.events, &error))
    call_error(L, "%s", error.message);
  Request *request = begin_request(L, REQUEST_FRAMES);
  request->input = input;
  request->frames = frames;
}

int test_step(lua_State *L) {
  request_frames(L, 0, opt_range(L, 1, 0, INT32_MAX, 1));
  return lua_yield(L, 0);
}

int test_hold(lua_State *L) {
  request_frames(L, 1, opt_range(L, 2, 0, INT32_MAX, 1));
  return lua_yield(L, 0);
}

static int release(lua_State *L, int status, lua_KContext unused) {
  (void)status, (void)unused;
  request_frames(L, 0, 1);
  return lua_yield(L, 0);
}

int test_press(lua_State *L) {
  request_frames(L, 1, 1);
  return lua_yieldk(L, 0, 0, release);
}

static int wait_on(lua_State *L, int status, lua_KContext waited) {
  (void)status;
  int limit = opt_range(L, 2, 0, INT32_MAX, DEFAULT_WAIT);
  lua_settop(L, 3);
  lua_pushvalue(L, 1);
  lua_call(L, 0, 1);
  if (lua_toboolean(L, -1)) {
    lua_pushinteger(L, waited);
    return 1;
  }
  if (waited == limit) call_error(L, "the condition is still false after %d frames", limit);
  request_frames(L, has_argument(L, 3) ? 3 : 0, 1);
  return lua_yieldk(L, 0, waited + 1, wait_on);
}

int test_wait_until(lua_State *L) {
  if (!lua_isfunction(L, 1)) type_error(L, 1, "a function");
  return wait_on(L, LUA_OK, 0);
}

static int request_file(lua_State *L, RequestKind kind, const char *path) {
  Error error;
  if (!tree_check_file(suite_of(L)->tree, path, &error)) call_error(L, "%s", error.message);
  Request *request = begin_request(L, kind);
  if (strlen(path) >= sizeof request->path) argument_error(L, 1, "is too long for a path");
  snprintf(request->path, sizeof request->path, "%s", path);
  return lua_yield(L, 0);
}

int test_play(lua_State *L) {
  return request_file(L, REQUEST_PLAY, push_path(L, check_string(L, 1, NULL)));
}

static bool is_beside(const char *test_file, const char *path) {
  AUTO_FREE char *folder = path_parent(test_file), *real_folder = path_real(folder);
  return real_folder && path_is_inside(path, real_folder);
}

static int request_golden(lua_State *L, const char *path) {
  if (!is_beside(suite_of(L)->file, path))
    call_error(L, "%s: refused: a golden frame lies in its test's own folder", path);
  return request_file(L, REQUEST_GOLDEN, path);
}

int test_golden(lua_State *L) {
  const char *name = check_string(L, 1, NULL), *file = suite_of(L)->file;
  suite_of(L)->request.is_own_name = !text_ends_with(name, ".png");
  if (text_ends_with(name, ".png")) return request_golden(L, push_path(L, name));
  if (!*name || strchr(name, '/'))
    argument_error(L, 1, "must be a name without slashes, or a path that ends in .png");
  const char *ending = text_ends_with(file, ".test.lua") ? ".test.lua" : ".lua";
  const char *stem = lua_pushlstring(L, file, strlen(file) - strlen(ending));
  return request_golden(L, lua_pushfstring(L, "%s.%s.png", stem, name));
}

int test_frame(lua_State *L) {
  lua_pushinteger(L, machine_of(L)->frame);
  return 1;
}

int test_work(lua_State *L) {
  lua_pushinteger(L, suite_of(L)->console->frame_work);
  return 1;
}

int test_logs(lua_State *L) {
  Suite *suite = suite_of(L);
  lua_newtable(L);
  for (int count = 1; suite->log_read < arrlenu(suite->log); count++) {
    const char *line = suite->log + suite->log_read;
    const char *end = memchr(line, '\n', arrlenu(suite->log) - suite->log_read);
    lua_pushlstring(L, line, (size_t)(end - line));
    lua_rawseti(L, -2, count);
    suite->log_read += (size_t)(end - line) + 1;
  }
  return 1;
}
