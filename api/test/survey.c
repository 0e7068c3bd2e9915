#include "api/test/survey.h"

#include "runtime/base/digest.h"
#include "runtime/script/binding.h"
#include "runtime/script/script.h"
#include <string.h>

enum {
  QUEUE_LIMIT = 400,
  VARIABLE_LIMIT = 1000,
  LIST_LIMIT = 32,   // items of one list
  FIELD_LIMIT = 400, // entries of one table
  TEXT_LIMIT = 64,
  CALL_LIMIT = 8,
  MET_SLOTS = 4096,
  SPARE_STACK = 8,
};

enum { NAME_STATE = 1, NAME_GLOBALS, NAME_MODULES, NAME_ITEM, NAME_LENGTH };

// The queue of tables, functions and coroutines is the Lua stack.
typedef struct Survey {
  SurveyVisitor *visit;
  void *context;
  int variable_count, met_count;
  uint64_t names[QUEUE_LIMIT + 1]; // by stack index
  uint32_t met[MET_SLOTS];         // a hash set of places in the arena
} Survey;

static uint64_t join(uint64_t name, uint64_t part) {
  return random_next(&(Random){name * 31 + part});
}

static uint64_t text_digest(const char *text, size_t size) {
  return digest_add(0, text, MIN(size, TEXT_LIMIT));
}

static bool is_first_meeting(Survey *survey, const void *address) {
  // The arena is smaller than 4 GiB and its blocks are aligned, so this is unique and never 0.
  uint32_t key = (uint32_t)(uintptr_t)address | 1, slot = key * 2654435761U >> 16;
  for (; survey->met[slot % MET_SLOTS] != 0; slot++)
    if (survey->met[slot % MET_SLOTS] == key) return false;
  if (survey->met_count == MET_SLOTS / 2) return false;
  survey->met_count++;
  survey->met[slot % MET_SLOTS] = key;
  return true;
}

static void report(Survey *survey, Variable variable) {
  if (survey->variable_count++ < VARIABLE_LIMIT) survey->visit(survey->context, variable);
}

static void report_number(Survey *survey, uint64_t name, double number) {
  report(survey, (Variable){name, floor_saturated(number * SURVEY_PARTS), true});
}

// Reports and pops the value on top of the stack, or queues it under `working` other values.
static void take(lua_State *L, Survey *survey, uint64_t name, int working) {
  const LuaValue *value = stack_value(L, -1);
  int place = lua_gettop(L) - working;
  if (value_is_number(value)) {
    report_number(survey, name, lua_tonumber(L, -1));
  } else if (value_is_boolean(value)) {
    report(survey, (Variable){name, value_is_true(value)});
  } else if (value_is_string(value)) {
    report(
        survey,
        (Variable){name, (int64_t)(text_digest(value_text(value), value_text_size(value)) >> 1)});
  } else if (value_address(value) && place <= QUEUE_LIMIT &&
             is_first_meeting(survey, value_address(value))) {
    survey->names[place] = name;
    lua_insert(L, place);
    return;
  }
  lua_pop(L, 1);
}

// The part of a name for the key and value on top of the stack, or 0 to leave them out.
static uint64_t entry_name(lua_State *L) {
  const LuaValue *key = stack_value(L, -2), *value = stack_value(L, -1);
  if (value_is_builtin(value)) return 0;
  if (value_is_string(key)) return text_digest(value_text(key), value_text_size(key));
  if (!value_is_integer(key)) return NAME_ITEM;
  return value_address(value) ? NAME_ITEM : join(NAME_ITEM, (uint64_t)value_integer(key));
}

static void survey_table(lua_State *L, Survey *survey, int table) {
  uint64_t name = survey->names[table];
  int count = 0, item_count = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    // A table that starts with a C function is taken for a library.
    if (count == 0 && name != NAME_GLOBALS && value_is_builtin(stack_value(L, -1))) {
      lua_pop(L, 2);
      return;
    }
    uint64_t part = entry_name(L);
    if (part == 0 || (lua_type(L, -2) != LUA_TSTRING && item_count++ >= LIST_LIMIT))
      lua_pop(L, 1);
    else
      take(L, survey, join(name, part), 1);
    if (++count < FIELD_LIMIT) continue;
    lua_pop(L, 1);
    break;
  }
  report_number(survey, join(name, NAME_LENGTH), MAX(count, (double)lua_rawlen(L, table)));
}

static void survey_upvalues(lua_State *L, Survey *survey, int function) {
  const char *name;
  for (int i = 1; (name = lua_getupvalue(L, function, i)); i++) {
    if (is_first_meeting(survey, lua_upvalueid(L, function, i)))
      take(L, survey, join(survey->names[function], text_digest(name, strlen(name))), 0);
    else
      lua_pop(L, 1);
  }
}

static void survey_locals(lua_State *L, Survey *survey, int index) {
  lua_State *thread = lua_tothread(L, index);
  if (lua_status(thread) != LUA_YIELD || !lua_checkstack(thread, 1)) return;
  lua_Debug call;
  for (int level = 0; level < CALL_LIMIT && lua_getstack(thread, level, &call); level++) {
    const char *name;
    for (int i = 1; (name = lua_getlocal(thread, &call, i)); i++) {
      lua_xmove(thread, L, 1);
      // Temporaries hold whatever was last left there.
      if (*name == '(')
        lua_pop(L, 1);
      else
        take(L, survey, join(survey->names[index], text_digest(name, strlen(name))), 0);
    }
  }
}

// Where a body is says most about how far a game has got.
static void survey_object(lua_State *L, Survey *survey, int index) {
  const ApiType *type = object_type(L, index);
  if (!type) return;
  if (push_own_fields(L, index)) take(L, survey, survey->names[index], 0);
  for (const ApiField *field = type->fields; field && field->name; field++) {
    if (strcmp(field->name, "x") != 0 && strcmp(field->name, "y") != 0) continue;
    field->get(L, to_object(L, index, type));
    take(L, survey, join(survey->names[index], text_digest(field->name, 1)), 0);
  }
}

static int survey_all(lua_State *L) {
  Survey *survey = lua_touserdata(L, 1);
  luaL_checkstack(L, QUEUE_LIMIT + SPARE_STACK, NULL);
  script_push_state(L);
  take(L, survey, NAME_STATE, 0);
  lua_pushglobaltable(L);
  take(L, survey, NAME_GLOBALS, 0);
  script_push_modules(L);
  take(L, survey, NAME_MODULES, 0);
  for (int next = 2; next <= lua_gettop(L) && survey->variable_count < VARIABLE_LIMIT; next++) {
    if (lua_istable(L, next)) survey_table(L, survey, next);
    if (lua_isfunction(L, next)) survey_upvalues(L, survey, next);
    if (lua_isthread(L, next)) survey_locals(L, survey, next);
    if (lua_isuserdata(L, next)) survey_object(L, survey, next);
  }
  return 0;
}

void survey_variables(Machine *machine, SurveyVisitor *visit, void *context) {
  Survey survey = {visit, context};
  WORK_SCOPE(WORK_UNLIMITED);
  script_observe(machine, survey_all, &survey,
                 &(Error){0}); // a full heap or a stale object only cuts the survey short
}
