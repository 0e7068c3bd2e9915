// What state_machine.lua needs from C: its options' shapes, its errors and its closures.
#include "api/support/state_machine.h"

#include "runtime/script/binding.h"
#include "runtime/script/built_in.h"

#include "state_machine.lua.inc"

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

static int check_transition(lua_State *L) {
  check_options(L, 1, &state_machine_transition);
  return 0;
}

static int return_result(lua_State *L, int status, lua_KContext context) {
  (void)L, (void)status, (void)context;
  return 1;
}

enum { BOUND_FUNCTION = 1, BOUND_MACHINE, BOUND_COUNT = 4 };

// A method is a C function so that a cart's tail call to it still leaves a line for its errors.
static int call_bound(lua_State *L) {
  if (lua_rawequal(L, 1, lua_upvalueindex(BOUND_MACHINE))) lua_remove(L, 1);
  for (int i = BOUND_FUNCTION; i <= BOUND_COUNT; i++) lua_pushvalue(L, lua_upvalueindex(i));
  lua_rotate(L, 1, BOUND_COUNT);
  lua_callk(L, lua_gettop(L) - 1, 1, 0, return_result);
  return 1;
}

static int bind(lua_State *L) {
  lua_pushcclosure(L, call_bound, BOUND_COUNT);
  return 1;
}

int state_machine_new(lua_State *L) {
  enum { OPTIONS = 1 };
  check_table(L, OPTIONS);
  check_options(L, OPTIONS, &state_machine_options);
  lua_settop(L, OPTIONS);

  lua_pushcfunction(L, built_in_fail);
  lua_pushcfunction(L, check_transition);
  lua_pushcfunction(L, bind);
  built_in_require(L, STATE_MACHINE_LUA, 3);
  lua_pushvalue(L, OPTIONS);
  lua_callk(L, 1, 1, 0, return_result);
  return 1;
}
