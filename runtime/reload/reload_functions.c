// Finds which function of the new source each one of the old has become.
#include "runtime/base/digest.h"
#include "runtime/reload/reloading.h"
#include <lfunc.h>
#include <lopcodes.h>
#include <string.h>

// The VM writes where it last found a field into this byte of an instruction.
static const Instruction HINT_BITS = 0xff00;

static uint64_t add_number(uint64_t digest, uint64_t number) {
  return digest_add(digest, &number, sizeof number);
}

static uint64_t add_string(uint64_t digest, const TString *text) {
  return digest_add(digest, getstr(text), tsslen(text));
}

uint64_t reload_value_digest(const TValue *value) {
  if (ttisstring(value)) return add_string(0, tsvalue(value));
  return add_number(ttypetag(value), ttisnumber(value) ? (uint64_t)value->value_.i : 0);
}

uint64_t reload_own_digest(const Proto *proto) {
  uint64_t digest = add_number(proto->numparams, proto->maxstacksize);
  for (int i = 0; i < proto->sizecode; i++)
    digest = add_number(digest, proto->code[i] & ~HINT_BITS);
  for (int i = 0; i < proto->sizek; i++)
    digest = add_number(digest, reload_value_digest(&proto->k[i]));
  for (int i = 0; i < proto->sizeupvalues; i++)
    digest = add_string(digest, proto->upvalues[i].name);
  return digest;
}

uint64_t reload_code_digest(Reload *reload, const Proto *proto) {
  uint64_t digest = hmget(reload->code_digests, proto);
  if (digest) return digest;
  digest = reload_own_digest(proto);
  for (int i = 0; i < proto->sizep; i++)
    digest = add_number(digest, reload_code_digest(reload, proto->p[i]));
  hmput(reload->code_digests, proto, digest);
  return digest;
}

// The same for every compilation of one piece of source.
static uint64_t fingerprint(Reload *reload, const Proto *proto) {
  uint64_t lines = (uint64_t)proto->linedefined << 32 | (uint64_t)proto->lastlinedefined;
  return add_string(add_number(reload_code_digest(reload, proto), lines), proto->source);
}

const Function *reload_find_function(Reload *reload, Outline *outline, const Proto *proto) {
  uint64_t key = fingerprint(reload, proto);
  ptrdiff_t entry = hmgeti(outline->by_fingerprint, key);
  return entry < 0 ? NULL : &outline->functions[outline->by_fingerprint[entry].value];
}

// The name of the local in a register at `pc`, or of what the instruction before fetched into it.
static uint64_t register_name(const Proto *proto, int place, int pc) {
  const char *local = luaF_getlocalname(proto, place + 1, pc);
  if (local) return digest_add(0, local, strlen(local));
  Instruction before = pc > 0 ? proto->code[pc - 1] : 0;
  OpCode opcode = GET_OPCODE(before);
  if (GETARG_A(before) != place) return 0;
  if (opcode == OP_GETUPVAL) return add_string(0, proto->upvalues[GETARG_B(before)].name);
  bool is_field = opcode == OP_GETTABUP || opcode == OP_GETFIELD;
  return is_field ? reload_value_digest(&proto->k[GETARG_C(before)]) : 0;
}

// What the closure made at `pc` is stored as, such as `Bat.update`; 0 if it has no name.
static uint64_t closure_name(const Proto *proto, int pc) {
  int place = GETARG_A(proto->code[pc]);
  if (luaF_getlocalname(proto, place + 1, pc + 1)) return register_name(proto, place, pc + 1);
  Instruction store = proto->code[pc + 1];
  switch (GET_OPCODE(store)) {
  case OP_SETFIELD:
    return add_string(register_name(proto, GETARG_A(store), pc),
                      tsvalue(&proto->k[GETARG_B(store)]));
  case OP_SETTABUP:
    return reload_value_digest(&proto->k[GETARG_B(store)]);
  case OP_SETUPVAL:
    return add_string(0, proto->upvalues[GETARG_B(store)].name);
  case OP_MOVE:
    return GETARG_B(store) == place ? register_name(proto, GETARG_A(store), pc) : 0;
  default:
    return 0;
  }
}

static void add_children(Outline *outline, int parent) {
  const Proto *proto = outline->functions[parent].proto;
  int first = outline->functions[parent].first_child = (int)arrlen(outline->functions);
  for (int i = 0; i < proto->sizep; i++)
    arrput(outline->functions, ((Function){.proto = proto->p[i], .parent = parent, .match = -1}));
  for (int pc = 0; pc < proto->sizecode; pc++)
    if (GET_OPCODE(proto->code[pc]) == OP_CLOSURE)
      outline->functions[first + GETARG_Bx(proto->code[pc])].name = closure_name(proto, pc);
}

// A module with a syntax error is left out, unless the game is using it. Returns how many are in.
static int outline_cart(Reload *reload, Outline *outline, const Cart *cart) {
  lua_State *L = reload->L;
  reload_push_note(L, NOTE_PROTOS);
  int anchors = lua_gettop(L);
  script_push_modules(L);
  EACH(const Module, module, cart->modules) {
    bool in_use = lua_getfield(L, anchors + 1, module->file) != LUA_TNIL;
    const char *name = lua_pushfstring(L, "@%s", module->file);
    if (luaL_loadbufferx(L, module->source.data, module->source.size, name, "t") == LUA_OK) {
      Proto *proto = clLvalue(stack_value(L, -1))->p;
      arrput(outline->functions, ((Function){proto, -1, 0, add_string(0, proto->source), -1}));
      lua_rawseti(L, anchors, (lua_Integer)lua_rawlen(L, anchors) + 1);
    } else if (in_use) {
      lua_error(L);
    }
    lua_settop(L, anchors + 1);
  }
  lua_pop(L, 2);
  int modules = (int)arrlen(outline->functions);
  for (int i = 0; i < arrlen(outline->functions); i++) {
    add_children(outline, i);
    uint64_t key = fingerprint(reload, outline->functions[i].proto);
    hmput(outline->by_fingerprint, key, i);
  }
  return modules;
}

// The functions from `first` up to `end`.
typedef struct Run {
  int first, end;
} Run;

// What two functions must share. Each is tried on those that the ones before have left over.
typedef enum Likeness { NAME_AND_CODE, NAME, CODE, NAME_OR_NONE, TWINS, LIKENESSES } Likeness;

// 0 if the function takes no part.
static uint64_t likeness_of(Reload *reload, const Function *function, Likeness likeness) {
  if (function->match >= 0) return 0;
  if (likeness == NAME) return function->name;
  if (likeness == NAME_OR_NONE) return function->name + 1;
  uint64_t code = reload_code_digest(reload, function->proto);
  return likeness == CODE ? code : add_number(code, function->name);
}

static int *find_alike(Reload *reload, const Outline *outline, Run run, Likeness likeness,
                       uint64_t wanted) {
  int *found = NULL;
  for (int i = run.first; i < run.end; i++)
    if (likeness_of(reload, &outline->functions[i], likeness) == wanted) arrput(found, i);
  return found;
}

static Run children_of(const Function *function) {
  return (Run){function->first_child, function->first_child + function->proto->sizep};
}

static void match_siblings(Reload *reload, Run old, Run new);

static void match(Reload *reload, int old_index, int new_index) {
  Function *old = &reload->old.functions[old_index], *new = &reload->new.functions[new_index];
  if (old->match >= 0 || new->match >= 0) return;
  old->match = new_index;
  new->match = old_index;
  match_siblings(reload, children_of(old), children_of(new));
}

// Functions that are alike match in order, if both versions have as many of them.
static void match_by(Reload *reload, Run old, Run new, Likeness likeness) {
  for (int i = old.first; i < old.end; i++) {
    uint64_t wanted = likeness_of(reload, &reload->old.functions[i], likeness);
    if (!wanted) continue;
    AUTO_LIST int *olds = find_alike(reload, &reload->old, old, likeness, wanted);
    AUTO_LIST int *news = find_alike(reload, &reload->new, new, likeness, wanted);
    if (arrlen(olds) == arrlen(news) || likeness == TWINS)
      for (int k = 0; k < MIN(arrlen(olds), arrlen(news)); k++) match(reload, olds[k], news[k]);
  }
}

static void match_siblings(Reload *reload, Run old, Run new) {
  for (Likeness likeness = 0; likeness < LIKENESSES; likeness++)
    match_by(reload, old, new, likeness);
}

void reload_outline(Reload *reload, const Cart *old_cart, const Cart *new_cart) {
  int old_modules = outline_cart(reload, &reload->old, old_cart);
  int new_modules = outline_cart(reload, &reload->new, new_cart);
  match_siblings(reload, (Run){0, old_modules}, (Run){0, new_modules});
  // What is left may have moved to another function or file.
  Run old = {old_modules, (int)arrlen(reload->old.functions)};
  Run new = {new_modules, (int)arrlen(reload->new.functions)};
  match_by(reload, old, new, NAME_AND_CODE);
}

uint64_t reload_local_name(const Outline *outline, const Function *function, int upvalue) {
  const TString *name = function->proto->upvalues[upvalue].name;
  while (function->parent >= 0) {
    const Upvaldesc *source = &function->proto->upvalues[upvalue];
    function = &outline->functions[function->parent];
    if (source->instack && function->parent >= 0) return 0;
    upvalue = source->idx;
  }
  return add_string(function->name, name);
}

int reload_find_upvalue(const Proto *proto, const TString *name) {
  for (int i = 0; i < proto->sizeupvalues; i++)
    if (strcmp(getstr(proto->upvalues[i].name), getstr(name)) == 0) return i;
  return -1;
}
