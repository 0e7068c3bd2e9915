#include "runtime/inspect/prompt.h"

#include "runtime/inspect/inspecting.h"
#include "runtime/script/advice.h"
#include <lopcodes.h>

#define CHUNK_NAME "=prompt"

typedef struct Prompt {
  const char *line;
  Answer *answer;
} Prompt;

// The local that the cart's functions know by the name at index 2; or NULL. To read it, several
// that hold the same value are as good as one, since each module has its own for what it requires.
static UpVal *find_local(lua_State *L, bool to_write) {
  if (lua_type(L, 2) != LUA_TSTRING) return NULL;
  UpVal *found = NULL;
  for (GCObject *object = G(L)->allgc; object; object = object->next) {
    work_charge_bytes(sizeof(LClosure));
    if (object->tt != LUA_VLCL || isdead(G(L), object)) continue;
    const LClosure *closure = gco2lcl(object);
    if (closure->nupvalues == 0 || !closure->upvals[0]) continue; // or its source did not compile
    int index = reload_find_upvalue(closure->p, tsvalue(argument_at(L, 2)));
    if (index < 0 || getstr(closure->p->source)[0] != '@') continue;

    UpVal *local = closure->upvals[index];
    if (found && found != local && (to_write || !reload_same(found->v.p, local->v.p)))
      call_error(L, "the cart has several locals named '%s'", lua_tostring(L, 2));
    found = local;
  }
  return found;
}

static int get_name(lua_State *L) {
  lua_pushglobaltable(L);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) != LUA_TNIL) return 1;

  UpVal *local = find_local(L, false);
  if (local) push_value(L, local->v.p);
  return 1;
}

static int set_name(lua_State *L) {
  lua_pushglobaltable(L);
  lua_pushvalue(L, 2);
  UpVal *local = lua_rawget(L, -2) == LUA_TNIL ? find_local(L, true) : NULL;
  if (local) {
    setobj(L, local->v.p, argument_at(L, 3));
    luaC_barrier(L, local, argument_at(L, 3));
    return 0;
  }

  lua_settop(L, 4);
  lua_replace(L, 1);
  lua_rawset(L, 1);
  return 0;
}

static void push_environment(lua_State *L) {
  static const luaL_Reg ACCESS[] = {{"__index", get_name}, {"__newindex", set_name}, {0}};
  lua_newtable(L);
  script_push_state(L);
  lua_setfield(L, -2, "state");
  lua_newtable(L);
  luaL_setfuncs(L, ACCESS, 0);
  lua_setmetatable(L, -2);
}

static bool has_call(const Proto *function) {
  for (int pc = 0; pc < function->sizecode; pc++) {
    OpCode opcode = GET_OPCODE(function->code[pc]);
    if (opcode == OP_CALL || opcode == OP_TAILCALL) return true;
  }
  return false;
}

static bool compile(lua_State *L, const char *source) {
  return luaL_loadbufferx(L, source, strlen(source), CHUNK_NAME, "t") == LUA_OK;
}

static int run_line(lua_State *L) {
  const Prompt *prompt = lua_touserdata(L, 1);
  Answer *answer = prompt->answer;
  lua_gc(L, LUA_GCCOLLECT); // the locals of dead functions are not the cart's

  bool is_expression = compile(L, lua_pushfstring(L, "return %s", prompt->line));
  if (!is_expression && !compile(L, prompt->line)) lua_error(L);
  answer->may_change = !is_expression || has_call(clLvalue(stack_value(L, -1))->p);
  push_environment(L);
  lua_setupvalue(L, -2, 1);

  int first = lua_gettop(L);
  lua_call(L, 0, LUA_MULTRET);
  check_work(L);

  for (int i = first; i <= lua_gettop(L); i++) {
    char value[INSPECT_TEXT_SIZE];
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushvalue(L, i);
    inspect_summarize(L, value);
    lua_pop(L, 1);
    TEXT_APPEND(answer->text, "%s%s", i > first ? ", " : "", value);
  }
  return 0;
}

bool prompt_run(Machine *machine, const char *line, Answer *answer, Error *error) {
  *answer = (Answer){0};
  if (script_protect(machine, run_line, &(Prompt){line, answer}, error)) return true;

  // An error in the line itself has no place in the cart.
  static const char PLACE[] = "prompt:1: ";
  const char *own = strstr(error->message, PLACE);
  if (!own) return false;
  fail(error, ERROR_CART, "%s", own + strlen(PLACE));
  advice_add_for_syntax(error, line);
  return false;
}
