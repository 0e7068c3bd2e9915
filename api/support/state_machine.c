// A state machine is a plain table. Its functions are closures, so `.` calls them as well as `:`.
#include "api/support/state_machine.h"

#include "runtime/base/text.h"
#include "runtime/script/binding.h"
#include <string.h>

// The closures' upvalues. ROUTES[transition][from] is the state that it leads to.
#define MACHINE lua_upvalueindex(1)
#define ROUTES lua_upvalueindex(2)
#define OWN_NAME lua_upvalueindex(3)

#define ANY_STATE "*"

enum { NAME_LIMIT = 64, CALL_WORK = 40 };

const ApiType state_machine_transition = {
    "Transition", "One way between states. Several may share a name.",
    (const ApiField[]){{"name", "string", "The method that makes the transition."},
                       {"from", "string|string[]", "The state or states it leaves; `*` is any."},
                       {"to", "string", "The state it enters."},
                       {0}}};

const ApiType state_machine_options = {
    "StateMachineOptions", "What `StateMachine` takes.",
    (const ApiField[]){
        {"init", "string", "The first state. Its `onEnter` callbacks run at once."},
        {"transitions", "Transition[]", "The ways between states."},
        {"methods?", "table<string, function>",
         "Functions to copy to the machine. A transition `play` from `title` to `game` calls those "
         "of these that exist, in order: `onBeforeTransition`, `onBeforePlay`, `onLeaveState`, "
         "`onLeaveTitle`, `onTransition`, then with the new state `onEnterState`, `onEnterGame`, "
         "`onGame`, `onAfterTransition`, `onAfterPlay` and `onPlay`. Each gets the machine, a "
         "table of `transition`, `from` and `to`, and the transition's own arguments. Returning "
         "`false` before the state has changed cancels the transition."},
        {0}}};

// The stack during a transition. The caller's arguments follow.
enum { NO_SUBJECT, NAME, FROM, TO, EVENT };

typedef struct Hook {
  const char *prefix;
  int subject;    // whose name completes the callback's
  bool of_states; // left out when a transition leads back to the same state
} Hook;

static const Hook HOOKS[] = {
    {"onBeforeTransition"},  {"onBefore", NAME}, {"onLeaveState", NO_SUBJECT, true},
    {"onLeave", FROM, true}, {"onTransition"},   {"onEnterState", NO_SUBJECT, true},
    {"onEnter", TO, true},   {"on", TO, true},   {"onAfterTransition"},
    {"onAfter", NAME},       {"on", NAME}};
enum { FIRST_ENTER_HOOK = 5, FIRST_AFTER_HOOK = 8 };

// "onEnter" and "game-over" make "onEnterGameOver".
static void name_callback(lua_State *L, Hook hook, char name[static 2 * NAME_LIMIT]) {
  char *end = name + sprintf(name, "%s", hook.prefix);
  bool starts_word = true;
  const char *subject = hook.subject ? lua_tostring(L, hook.subject) : "";
  for (int i = 0; i < NAME_LIMIT && subject[i]; i++) {
    char letter = subject[i];
    bool separates = strchr("-_ ", letter);
    if (starts_word && letter >= 'a' && letter <= 'z') letter += 'A' - 'a';
    if (!separates) *end++ = letter;
    starts_word = separates;
  }
  *end = '\0';
}

static bool is_in_state(lua_State *L, int state) {
  lua_getfield(L, MACHINE, "state");
  bool same = lua_rawequal(L, -1, state);
  lua_pop(L, 1);
  return same;
}

static void push_event(lua_State *L) {
  static const char *const KEYS[] = {[NAME] = "transition", [FROM] = "from", [TO] = "to"};
  lua_createtable(L, 0, 3);
  for (int slot = NAME; slot <= TO; slot++) {
    lua_pushvalue(L, slot);
    lua_setfield(L, -2, KEYS[slot]);
  }
}

// Pushes the callback and its arguments and returns their number; or returns 0 if there is none.
static int push_callback(lua_State *L, Hook hook) {
  if (hook.of_states && lua_rawequal(L, FROM, TO)) return 0;
  char name[2 * NAME_LIMIT];
  name_callback(L, hook, name);
  int top = lua_gettop(L);
  work_charge(CALL_WORK + top);
  if (!push_option(L, MACHINE, name)) return 0;
  luaL_checkstack(L, top, "too many arguments");
  lua_pushvalue(L, MACHINE);
  for (int slot = EVENT; slot <= top; slot++) lua_pushvalue(L, slot);
  return top - EVENT + 2;
}

// Takes the result of the callback for hook `index`. One that has itself made a transition
// overrules this one.
static bool was_cancelled(lua_State *L, lua_KContext index) {
  bool refused = lua_isboolean(L, -1) && !lua_toboolean(L, -1);
  lua_pop(L, 1);
  return index < FIRST_ENTER_HOOK && (refused || !is_in_state(L, FROM));
}

// Runs the hooks from `index` on. Lua comes back here after a callback that yields.
static int run_hooks(lua_State *L, int status, lua_KContext index) {
  bool cancelled = status == LUA_YIELD && was_cancelled(L, index - 1);
  int end = lua_isnil(L, NAME) ? FIRST_AFTER_HOOK : COUNT_OF(HOOKS);
  for (; !cancelled && index < end; index++) {
    if (index == FIRST_ENTER_HOOK) {
      lua_pushvalue(L, TO);
      lua_setfield(L, MACHINE, "state");
    }
    int count = push_callback(L, HOOKS[index]);
    if (count == 0) continue;
    lua_callk(L, count, 1, index + 1, run_hooks);
    cancelled = was_cancelled(L, index);
  }
  lua_pushboolean(L, !cancelled);
  return 1;
}

static void drop_self(lua_State *L) {
  if (lua_rawequal(L, 1, MACHINE)) lua_remove(L, 1);
}

// Pushes the present state, and where the transition named at index `name` leads from it, or nil.
static bool push_route(lua_State *L, int name) {
  work_charge(CALL_WORK);
  lua_getfield(L, MACHINE, "state");
  lua_pushvalue(L, name);
  if (lua_rawget(L, ROUTES) == LUA_TNIL) return false;
  lua_pushvalue(L, -2);
  if (lua_rawget(L, -2) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_getfield(L, -1, ANY_STATE);
  }
  lua_remove(L, -2);
  return !lua_isnil(L, -1);
}

static int make_transition(lua_State *L) {
  drop_self(L);
  lua_pushvalue(L, OWN_NAME);
  bool allowed = push_route(L, OWN_NAME);
  if (lua_type(L, -2) != LUA_TSTRING) call_error(L, "StateMachine: 'state' must be a string");
  if (!allowed)
    call_error(L, "StateMachine: cannot '%s' from the state '%s'; ask can(\"%s\") first",
               lua_tostring(L, OWN_NAME), lua_tostring(L, -2), lua_tostring(L, OWN_NAME));
  lua_rotate(L, 1, TO);
  push_event(L);
  lua_insert(L, EVENT);
  return run_hooks(L, LUA_OK, 0);
}

// The first state is entered by a transition with no name, from nowhere. Takes that state.
static int enter_first_state(lua_State *L) {
  lua_settop(L, TO);
  lua_rotate(L, 1, TO - 1);
  push_event(L);
  return run_hooks(L, LUA_OK, FIRST_ENTER_HOOK);
}

static void check_query(lua_State *L) {
  drop_self(L);
  if (lua_type(L, 1) != LUA_TSTRING)
    call_error(L, "StateMachine: '%s' takes a name, not %s", lua_tostring(L, OWN_NAME),
               lua_isnoneornil(L, 1) ? "nil" : lua_pushfstring(L, "a %s", luaL_typename(L, 1)));
}

static int is(lua_State *L) {
  check_query(L);
  lua_pushboolean(L, is_in_state(L, 1));
  return 1;
}

static int can(lua_State *L) {
  check_query(L);
  lua_pushboolean(L, push_route(L, 1));
  return 1;
}

static int cannot(lua_State *L) {
  check_query(L);
  lua_pushboolean(L, !push_route(L, 1));
  return 1;
}

// The stack while a machine is made.
enum { OPTIONS = 1, NEW_MACHINE, NEW_ROUTES, FIRST_STATE };

static void push_closure(lua_State *L, lua_CFunction function, const char *name) {
  lua_pushvalue(L, NEW_MACHINE);
  lua_pushvalue(L, NEW_ROUTES);
  lua_pushstring(L, name);
  lua_pushcclosure(L, function, 3);
}

// Takes the value from the top of the stack.
static void add_member(lua_State *L, const char *name) {
  if (push_option(L, NEW_MACHINE, name)) call_error(L, "the name '%s' is already taken", name);
  lua_setfield(L, NEW_MACHINE, name);
}

// Of the value on top of the stack.
static const char *check_name(lua_State *L, const char *what) {
  work_charge(CALL_WORK);
  check_work(L);
  const char *name = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
  size_t size = text_size_within(name, NAME_LIMIT + 1);
  if (size == 0 || size > NAME_LIMIT || size != lua_rawlen(L, -1))
    call_error(L, "%s must be a string of 1 to %d characters", what, NAME_LIMIT);
  return name;
}

// Takes the state to leave from the top of the stack.
static void add_route(lua_State *L, int routes, int to) {
  check_name(L, "a transition's 'from'");
  lua_pushvalue(L, to);
  lua_rawset(L, routes);
}

static void add_transition(lua_State *L, int transition) {
  if (!lua_istable(L, transition))
    call_error(L, "'transitions' must be a list of {name = ..., from = ..., to = ...}");
  check_options(L, transition, &state_machine_transition);
  push_option(L, transition, "name");
  const char *name = check_name(L, "a transition's 'name'");
  if (!luaL_getsubtable(L, NEW_ROUTES, name)) {
    push_closure(L, make_transition, name);
    add_member(L, name);
  }
  int routes = lua_gettop(L), to = routes + 1, from = routes + 2;
  push_option(L, transition, "to");
  check_name(L, "a transition's 'to'");
  push_option(L, transition, "from");
  if (!lua_istable(L, from))
    add_route(L, routes, to);
  else
    for (int i = 1; lua_rawgeti(L, from, i) != LUA_TNIL; i++) add_route(L, routes, to);
}

static void add_transitions(lua_State *L) {
  push_option(L, OPTIONS, "transitions");
  int list = lua_gettop(L);
  if (!lua_istable(L, list)) call_error(L, "'transitions' must be a list");
  for (lua_pushnil(L); lua_next(L, list); lua_settop(L, list + 1)) add_transition(L, list + 2);
  lua_pop(L, 1);
}

static void add_methods(lua_State *L) {
  if (!push_option(L, OPTIONS, "methods")) return;
  if (!lua_istable(L, -1)) call_error(L, "'methods' must be a table of functions");
  for (lua_pushnil(L); lua_next(L, -2);) {
    lua_pushvalue(L, -2);
    const char *name = check_name(L, "a method's name");
    lua_pop(L, 1);
    if (!lua_isfunction(L, -1)) call_error(L, "the method '%s' must be a function", name);
    add_member(L, name);
  }
  lua_pop(L, 1);
}

static int return_machine(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  lua_settop(L, NEW_MACHINE);
  return 1;
}

int state_machine_new(lua_State *L) {
  static const luaL_Reg QUERIES[] = {{"is", is}, {"can", can}, {"cannot", cannot}};
  check_table(L, OPTIONS);
  check_options(L, OPTIONS, &state_machine_options);
  lua_settop(L, OPTIONS);
  lua_newtable(L);
  lua_newtable(L);
  push_option(L, OPTIONS, "init");
  check_name(L, "'init'");
  lua_pushvalue(L, FIRST_STATE);
  add_member(L, "state");
  for (size_t i = 0; i < COUNT_OF(QUERIES); i++) {
    push_closure(L, QUERIES[i].func, QUERIES[i].name);
    add_member(L, QUERIES[i].name);
  }
  add_transitions(L);
  add_methods(L);
  push_closure(L, enter_first_state, NULL);
  lua_pushvalue(L, FIRST_STATE);
  lua_callk(L, 1, 0, 0, return_machine);
  return return_machine(L, LUA_OK, 0);
}
