// The only way into the VM, and the way out of it when a cart's work is spent.
#include "runtime/script/vm.h"

#include <setjmp.h>

enum { WORK_PER_CALLER = 2 };

typedef struct Guard {
  jmp_buf exit;
  Script *script;
  Error *error;
  bool noted_memory; // `error` describes the latest memory error
  struct Guard *outer;
} Guard;

// Guards nest when a built-in cart runs another machine.
static Guard *guard;

bool vm_counting;
void (*vm_watcher)(lua_State *L);

// Describing a failure must not itself run out of work.
static void describe(lua_State *thread, const char *message, Error *error) {
  WORK_SCOPE(WORK_UNLIMITED);
  traceback_describe(thread, message, error);
}

void vm_stop(void) {
  guard->script->wrecked = true;
  describe(guard->script->running, "too much work for one frame: is this loop endless?",
           guard->error);
  longjmp(guard->exit, 1);
}

void check_work(lua_State *L) {
  (void)L;
  vm_spend(0);
}

#define OUT_OF_MEMORY "out of memory: a cart has 64 MiB"
_Static_assert(ARENA_SIZE == 64 << 20, "the message gives the limit");

void vm_note_memory_error(void) {
  // coroutine.wrap raises its coroutine's error again, and the first place says more.
  lua_State *L = guard->script->running;
  if (guard->noted_memory && ttisCclosure(s2v(L->ci->func.p))) return;
  describe(L, OUT_OF_MEMORY, guard->error);
  guard->error->kind = ERROR_MEMORY;
  guard->noted_memory = true;
}

// Calls pay for whole functions in advance. A suspended coroutine holds no such credit, or a cart
// could save it up over many frames and spend it in one.
static int64_t prepaid_work(lua_State *thread) {
  int64_t work = 0;
  for (CallInfo *call = thread->ci; call != &thread->base_ci; call = call->previous) {
    work_charge(WORK_PER_CALLER);
    if (!isLua(call)) continue;
    const Proto *function = clLvalue(s2v(call->func.p))->p;
    work += function->code + function->sizecode - call->u.l.savedpc;
  }
  return work;
}

void vm_enter_thread(lua_State *thread) {
  Script *script = script_of(thread);
  work_charge(thread->refunded);
  thread->resumer = script->running;
  script->running = thread;
}

void vm_leave_thread(lua_State *thread) {
  thread->refunded = prepaid_work(thread);
  work_charge(-thread->refunded);
  script_of(thread)->running = thread->resumer;
  thread->resumer = NULL;
}

// Replaces the error value on top of `L` with text, if it has any.
static const char *error_text(lua_State *L) {
  if (lua_isstring(L, -1)) return lua_tostring(L, -1);
  if (luaL_callmeta(L, -1, "__tostring") && lua_isstring(L, -1)) return lua_tostring(L, -1);
  return lua_pushfstring(L, "error raised with a %s value", luaL_typename(L, -1));
}

static int handle_error(lua_State *L) {
  describe(L, error_text(L), guard->error);
  return 1;
}

void script_describe_coroutine(lua_State *L, lua_State *coroutine, Error *error) {
  int top = lua_gettop(L);
  lua_xmove(coroutine, L, 1);
  describe(coroutine, lua_status(coroutine) == LUA_ERRMEM ? OUT_OF_MEMORY : error_text(L), error);
  if (lua_status(coroutine) == LUA_ERRMEM) error->kind = ERROR_MEMORY;
  lua_settop(L, top);
}

static bool call_guarded(lua_State *L, lua_CFunction body, void *argument) {
  if (setjmp(guard->exit)) return false;
  int top = lua_gettop(L);
  lua_pushcfunction(L, handle_error);
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, argument);
  int status = lua_pcall(L, 1, 0, top + 1);
  lua_settop(L, top);
  if (status == LUA_ERRERR) describe(L, "stack overflow while handling an error", guard->error);
  return status == LUA_OK;
}

bool guard_run(Machine *machine, lua_CFunction body, void *argument, Error *error) {
  Script *script = machine->script;
  if (script->wrecked) return fail(error, ERROR_CART, "the cart was stopped for too much work");
  // A failure that the cart catches may be described too, so the caller's Error is kept out of it.
  Error failure;
  Guard inner;
  inner.script = script;
  inner.error = &failure;
  inner.noted_memory = false;
  inner.outer = guard;
  guard = &inner;
  bool succeeded = call_guarded(script->main, body, argument);
  guard = inner.outer;
  if (!succeeded) *error = failure;
  return succeeded;
}

bool script_protect(Machine *machine, lua_CFunction body, void *argument, Error *error) {
  int64_t debt = weak_pause(machine->script->main);
  bool succeeded = guard_run(machine, body, argument, error);
  weak_resume(machine->script->main, debt);
  return succeeded;
}

static void swap_observer(Machine *machine) {
  Script *script = machine->script;
  lua_State *L = script->main;
  Observer other = script->observer;
  script->observer = (Observer){machine->random, tally_of(L), script->numbering, G(L)->hasweak};
  script->is_observing = !script->is_observing;

  machine->random = other.random;
  tally_set(L, other.tally);
  script->numbering = other.numbering;
  G(L)->hasweak = other.has_weak;
}

bool script_observe(Machine *machine, lua_CFunction body, void *argument, Error *error) {
  swap_observer(machine);
  bool succeeded = guard_run(machine, body, argument, error);
  swap_observer(machine);
  return succeeded;
}
