#include "runtime/script/identity.h"

#include "runtime/script/vm.h"

// The first release's numbers for the objects that a cart finds when it starts.
static const struct {
  const char *global;
  unsigned identity;
} RELEASED[] = {
    {"string", 6}, {"math", 8},         {"table", 12}, {"utf8", 13},   {"coroutine", 14},
    {"load", 15},  {"DynamicFill", 24}, {"Grid", 25},  {"screen", 26}, {"World", 27},
};

enum { RELEASED_STRING_METATABLE = 7, RELEASED_LAST = 27 };

// Of the value on top of the stack; or NULL if it has none.
static unsigned *top_identity(lua_State *L) {
  const TValue *value = s2v(L->top.p - 1);
  if (ttistable(value)) return &hvalue(value)->identity;
  if (ttisfulluserdata(value)) return &uvalue(value)->identity;
  if (ttisclosure(value)) return &clvalue(value)->c.identity;
  if (ttisthread(value)) return &thvalue(value)->identity;
  return NULL;
}

static void swap_ranges(lua_State *L) {
  Numbering *numbering = &script_of(L)->numbering;
  unsigned other = numbering->other;
  *numbering = (Numbering){G(L)->identities, !numbering->is_apart};
  G(L)->identities = other;
}

void identity_call_apart(lua_State *L, int arguments, int results) {
  if (script_of(L)->numbering.is_apart) {
    lua_call(L, arguments, results);
    return;
  }

  int64_t debt = weak_pause(L);
  swap_ranges(L);
  int status = lua_pcall(L, arguments, results, 0);
  swap_ranges(L);
  weak_resume(L, debt);
  if (status != LUA_OK) lua_error(L);
}

void identity_begin_opening(lua_State *L) {
  script_of(L)->numbering = (Numbering){RELEASED_LAST, true};
  G(L)->identities = IDENTITIES_APART;
}

// None of these is a key yet, so its number may still change.
static void pop_renumbered(lua_State *L, unsigned released) {
  unsigned *identity = top_identity(L);
  if (identity) *identity = released;
  lua_pop(L, 1);
}

void identity_end_opening(lua_State *L) {
  for (size_t i = 0; i < COUNT_OF(RELEASED); i++) {
    lua_getglobal(L, RELEASED[i].global);
    pop_renumbered(L, RELEASED[i].identity);
  }
  G(L)->mt[LUA_TSTRING]->identity = RELEASED_STRING_METATABLE;

  swap_ranges(L);
}
