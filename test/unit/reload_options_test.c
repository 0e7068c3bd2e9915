// No edit to an object is ignored. For every call in the API table that makes or sets up an object,
// this runs its example, edits each option and each field in turn, and reloads.
#include "api/api.h"
#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/console/editing.h"
#include "runtime/script/binding.h"
#include "runtime/script/script.h"
#include "test/unit/carts.h"
#include "test/unit/unit.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The call under test, which the carts reach through `stand_in`.
static struct {
  const ApiFunction *function;
  int options; // the argument that an edit goes into, or 0 for a field of the result
  const ApiField *field;
  bool holds_result; // or only the object that it was called on, as a cart may
} trial;

static const ApiTopic *api[64];
static int edits_seen;

static const ApiType *type_named(const char *name, bool is_object) {
  size_t size = 0;
  while (isalnum((unsigned char)name[size])) size++;
  for (const ApiTopic *const *topic = api_topics; *topic; topic++)
    for (const ApiType *const *type = (*topic)->types; type && *type; type++)
      if (strlen((*type)->name) == size && strncmp((*type)->name, name, size) == 0)
        return !(*type)->object == !is_object ? *type : NULL;
  return NULL;
}

static void hold(lua_State *L, int index) {
  if (!object_type(L, index)) return;
  lua_getglobal(L, "HELD");
  lua_pushvalue(L, index);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

static void apply_edit(lua_State *L, int target) {
  lua_pushlstring(L, trial.field->name, field_name_size(trial.field));
  if (lua_getglobal(L, "EDIT") == LUA_TNIL) {
    lua_pop(L, 2);
    return;
  }
  lua_call(L, 0, 1);
  lua_settable(L, target);
}

static void edit_object(lua_State *L, int target) {
  bool (*applies)(const void *object) = trial.field->applies;
  bool is_edited = lua_getglobal(L, "EDIT") != LUA_TNIL;
  lua_pop(L, 1);
  if (is_edited && applies && !applies(to_object(L, target, object_type(L, target))))
    luaL_error(L, "this kind has no such field");
  apply_edit(L, target);
}

static int stand_in(lua_State *L) {
  bool is_method = strchr(trial.function->name, ':');
  if (strncmp(trial.function->name, "Grid:", strlen("Grid:")) == 0) {
    lua_getglobal(L, "SPECKLED"); // on which every option makes a difference
    lua_replace(L, 1);
  }
  if (is_method) hold(L, 1);
  if (trial.options) {
    lua_settop(L, MAX(lua_gettop(L), trial.options));
    if (!lua_istable(L, trial.options)) {
      lua_newtable(L);
      lua_replace(L, trial.options);
    }
    apply_edit(L, trial.options);
  }

  int count = trial.function->call(L);
  for (int result = lua_gettop(L) - count + 1; result <= lua_gettop(L); result++) {
    if (!trial.options && object_type(L, result)) edit_object(L, result);
    if (trial.holds_result || !is_method) hold(L, result);
  }

  // The rest of the example might set the same field again.
  lua_pushliteral(L, "done");
  return lua_error(L);
}

static void put_stand_in_for(const ApiFunction *function) {
  static ApiTopic copy;
  static ApiFunction functions[128];
  trial.function = function;
  for (size_t i = 0; api_topics[i]; i++) {
    api[i] = api_topics[i];
    size_t count = 0;
    while (api[i]->functions && api[i]->functions[count].name) count++;
    for (size_t k = 0; k < count; k++) {
      if (&api_topics[i]->functions[k] != function) continue;
      memcpy(functions, api[i]->functions, (count + 1) * sizeof *functions);
      functions[k].call = stand_in;
      copy = *api[i];
      copy.functions = functions;
      api[i] = &copy;
    }
  }
}

static Cart *cart_with(const char *value) {
  char *text =
      text_format("HELD, SPECKLED = {}, Grid.new(64, 64)\n"
                  "for i = 0, 4095, 3 do SPECKLED:set(i %% 64, i // 64, i * 7 %% 256) end\n"
                  "%s%s%s\n"
                  "local _, reason = pcall(function()\n"
                  "  do\n%s\nend\n"
                  "  for _, callback in pairs{ init, update, draw } do callback({}, {}) end\n"
                  "end)\n"
                  "assert(reason == 'done', reason)\n"
                  "init, update, draw = nil, function() end, nil\n",
                  value ? "function EDIT() return " : "", value ? value : "", value ? " end" : "",
                  trial.function->example);
  Error error;
  Cart *cart = cart_parse("example.cart", text, strlen(text), &error);
  if (!cart) fail_msg("%s", error.message);
  free(text);
  return cart;
}

// NULL if the call refuses the value.
static Console *play(const Cart *cart) {
  Console *console = console_create(cart, &(ConsoleOptions){.api = api});
  reload_prepare(console->machine);
  if (!console_start(console, STEP_PLAIN)) {
    console_destroy(console);
    return NULL;
  }
  reload_take_baseline(console->machine);
  assert_running(console, console_step(console, (Input){0}, STEP_PLAIN));
  return console;
}

static int get_field(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

// Of the value on top of the stack, which it pops.
static uint64_t add_value(lua_State *L, uint64_t digest, int depth) {
  int value = lua_gettop(L);
  const ApiType *type = object_type(L, value);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  if (lua_istable(L, value) && depth > 0) {
    for (lua_pushnil(L); lua_next(L, value);) digest = add_value(L, digest, depth - 1);
  } else if (type && depth > 0) {
    digest += type->object->digest(to_object(L, value, type));
    for (const ApiField *field = type->fields; field && field->name; field++) {
      lua_pushcfunction(L, get_field);
      lua_pushvalue(L, value);
      lua_pushlstring(L, field->name, field_name_size(field));
      if (lua_pcall(L, 2, 1, 0) == LUA_OK && !field->is_derived)
        digest = add_value(L, digest, depth - 1);
      lua_settop(L, value);
    }
    for (int link = 1; link <= OBJECT_LINKS; link++) {
      lua_getiuservalue(L, value, link);
      digest = add_value(L, digest, depth - 1);
    }
  } else if (lua_type(L, value) == LUA_TNUMBER) {
    int64_t thousandths = floor_saturated(lua_tonumber(L, value) * 1000 + 0.37); // setters round
    digest = digest_add(digest, &thousandths, sizeof thousandths);
  } else if (lua_type(L, value) <= LUA_TSTRING) {
    size_t size;
    const char *text = luaL_tolstring(L, value, &size);
    digest = digest_add(digest, text, size);
  }
  lua_settop(L, value - 1);
  return digest;
}

static int digest_held(lua_State *L) {
  uint64_t *digest = lua_touserdata(L, 1);
  lua_getglobal(L, "HELD");
  *digest = add_value(L, *digest, 4);
  return 0;
}

static uint64_t look_at(Console *console) {
  uint64_t digest = digest_add(0, console_pixels(console), SCREEN_PIXELS);
  Error error;
  if (!script_observe(console->machine, digest_held, &digest, &error))
    fail_msg("%s", error.message);
  return digest;
}

typedef enum Outcome { REFUSED, UNNOTICED, NOTICED } Outcome;

static Outcome try_value(const char *value) {
  Cart *old = cart_with(NULL), *new = cart_with(value);
  Console *running = play(old), *restarted = play(new);
  if (!running) fail_msg("the example of %s does not start", trial.function->name);

  Outcome outcome = REFUSED;
  if (restarted) {
    uint64_t before = look_at(running);
    Error error;
    ReloadResult result = console_reload(running, new, &(Kept){0}, &error);
    assert_int_not_equal(result, RELOAD_BROKEN);
    if (result == RELOAD_DONE && look_at(running) != look_at(restarted))
      fail_msg("%s: after a reload with %s = %s, it is not as after a restart",
               trial.function->name, trial.field->name, value);
    outcome = result == RELOAD_NEEDS_REPLAY || look_at(running) != before ? NOTICED : UNNOTICED;
  }

  console_destroy(running);
  console_destroy(restarted);
  cart_free(old);
  cart_free(new);
  return outcome;
}

// A list of Lua expressions that may suit the field.
static char **values_for(const ApiField *field) {
  static const char *const BY_TYPE[][8] = {
      {"boolean", "true", "false"},
      {"number", "2", "0.375", "7", "40", "200", "-3"},
      {"integer", "2", "7", "1", "64", "200", "255"},
      {"[]", "{ 2 }", "{ 1, 255 }", "{ 0, 0, 9, 0, 0, 9 }"},
      {"table", "{ 2, 3, 4 }", "{ [1] = 0.5, [255] = 3 }"},
      {"Material>", "{ [1] = { friction = 0 } }"},
      {"Grid", "Grid.new(7, 5, 3)"},
  };
  char **values = NULL;
  for (size_t i = 0; i < COUNT_OF(BY_TYPE); i++)
    for (int k = 1; strstr(field->type, BY_TYPE[i][0]) && BY_TYPE[i][k]; k++)
      arrput(values, text_format("%s", BY_TYPE[i][k]));

  const ApiType *item = type_named(field->type, false);
  if (item) {
    Bytes text = text_begin();
    for (const ApiField *part = item->fields; part->name; part++)
      text_add_format(&text, "%.*s = %d, ", (int)field_name_size(part), part->name,
                      1 + (part == item->fields));
    arrput(values, text_format(strstr(field->type, "[]") ? "{ { %s } }" : "{ %s }", text.data));
    free(text.data);
  }

  // A choice of words is quoted in the type or the summary.
  char *words = text_format("%s %s", field->type, field->summary);
  for (char *at = words; strpbrk(field->type, "\"s") && (at = strpbrk(at, "`\"")); at++)
    if (isalpha((unsigned char)at[1]))
      arrput(values, text_format("'%.*s'", (int)strcspn(at + 1, "`\"'"), at + 1));
  free(words);
  return values;
}

static void edit_field(const ApiField *field) {
  trial.field = field;
  char **values = values_for(field);
  Outcome best = REFUSED;
  for (ptrdiff_t i = 0; i < arrlen(values); i++) {
    Outcome outcome = best == NOTICED ? NOTICED : try_value(values[i]);
    best = MAX(best, outcome);
    free(values[i]);
  }
  arrfree(values);

  // Other objects are compared as links, and some kinds of an object lack some of its fields.
  bool may_refuse = type_named(field->type, true) || !trial.options;
  edits_seen += best == NOTICED;
  if (best == UNNOTICED || (best == REFUSED && !may_refuse)) {
    print_error("%s: %s '%s'\n", trial.function->name,
                best == REFUSED ? "this test has no value for" : "a reload ignores", field->name);
    edits_seen = INT32_MIN;
  }
}

// The first object type among the results; or NULL.
static const ApiType *made_by(const char *signature) {
  const char *results = strstr(signature, "): ");
  for (const char *at = results; at && *at && *at != '\n'; at++)
    if (*at == ' ' && at[strcspn(at, "[,")] != '[' && type_named(at + 1, true))
      return type_named(at + 1, true);
  return NULL;
}

static void edit_options(const ApiFunction *function) {
  bool is_method = strchr(function->name, ':');
  int position = 1 + is_method;
  for (const char *at = function->signature; *at; at++) {
    if (*at == '\n') position = 1 + is_method;
    if (*at == '<' || *at == '{') at += strcspn(at, ">}");
    position += *at == ',';
    bool is_parameter = at[0] == ':' && at[-1] != ')';
    const ApiType *options = is_parameter ? type_named(at + 2, false) : NULL;
    trial.options = position;
    for (const ApiField *field = options ? options->fields : NULL; field && field->name; field++)
      edit_field(field);
  }
}

static void edit_call(const ApiFunction *function) {
  const ApiType *made = made_by(function->signature);
  bool sets_up = strchr(function->name, ':') && !strstr(function->signature, "): ");
  bool draws = strstr(function->name, ":draw") || strstr(function->name, ":march");
  if (draws || (!made && !sets_up)) return;

  put_stand_in_for(function);
  for (int holds = 0; holds <= (made && strchr(function->name, ':')); holds++) {
    // What a grid's method makes has no tie to it, and is gone unless it is held.
    trial.holds_result = holds || strncmp(function->name, "Grid:", strlen("Grid:")) == 0;
    edit_options(function);
    trial.options = 0;
    for (const ApiField *field = made ? made->fields : NULL; field && field->name; field++)
      if (field->set) edit_field(field);
  }
}

TEST(every_edit_takes_effect_or_causes_a_replay) {
  for (const ApiTopic *const *topic = api_topics; *topic; topic++)
    for (const ApiFunction *function = (*topic)->functions; function && function->name; function++)
      edit_call(function);
  assert_true(edits_seen > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_edit_takes_effect_or_causes_a_replay)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
