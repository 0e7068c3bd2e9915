// When entries leave weak tables.
//
// The collector's timing follows real sizes, which differ between builds and under tests, so it
// takes weak tables for strong. This pass clears them instead, and the collector then frees what
// they held. It runs when the cart has allocated enough nominal bytes, which every build counts
// alike, and it starts only from what the cart itself can reach.
#include "runtime/script/vm.h"

#include "runtime/base/list.h"
#include <assert.h>
#include <ldebug.h>
#include <lgc.h>
#include <lopcodes.h>
#include <ltable.h>
#include <ltm.h>

enum {
  SHORTEST_WAIT = 256 << 10,
  NOMINAL_FRAME = 4 << 10, // so that an idle cart's entries go too
  SLOTS_PER_LOOKUP = 20,   // in work
  REACHED = bitmask(TESTBIT),
};

// An entry with a weak key that was not reached when its table was.
typedef struct Ephemeron {
  GCObject *key;
  const TValue *value;
  ptrdiff_t earlier; // that waits for the same key, or -1
} Ephemeron;

// The last of the ephemerons that wait for a key.
typedef struct Waiting {
  GCObject *key;
  ptrdiff_t value;
} Waiting;

typedef struct Pass {
  global_State *g;
  bool is_observing;
  GCObject **reached; // those from `visited` on are still to be looked into
  ptrdiff_t visited;
  Table **weak_tables;
  Ephemeron *ephemerons;
  Waiting *waiting;
  int64_t slots;
} Pass;

// Strings are values, and never leave a weak table.
static bool is_unreached(const TValue *value) {
  return iscollectable(value) && !ttisstring(value) && !(gcvalue(value)->marked & REACHED);
}

static void reach_object(Pass *pass, GCObject *object) {
  if (!object || object->marked & REACHED) return;
  object->marked |= REACHED;
  arrput(pass->reached, object);
}

static void reach(Pass *pass, const TValue *value) {
  pass->slots++;
  if (is_unreached(value)) reach_object(pass, gcvalue(value));
}

static TValue key_of(const Node *node) {
  return (TValue){node->u.key_val, node->u.key_tt};
}

static bool is_observers(GCObject *object) {
  return luaH_identity(object) >= IDENTITIES_OBSERVED;
}

// An observer's pass must leave the cart's tables alone.
static const char *mode_of(const Pass *pass, Table *table) {
  const TValue *mode = gfasttm(pass->g, table->metatable, TM_MODE);
  if (!mode || !ttisshrstring(mode)) return "";
  return pass->is_observing && !is_observers(obj2gco(table)) ? "" : getshrstr(tsvalue(mode));
}

static void visit_table(Pass *pass, Table *table) {
  const char *mode = mode_of(pass, table);
  bool weak_keys = *mode && strchr(mode, 'k'), weak_values = *mode && strchr(mode, 'v');
  if (weak_keys || weak_values) arrput(pass->weak_tables, table);
  reach_object(pass, (GCObject *)table->metatable);

  unsigned items = weak_values ? 0 : luaH_realasize(table);
  for (unsigned i = 0; i < items; i++) reach(pass, &table->array[i]);

  for (int i = 0; i < sizenode(table); i++) {
    const Node *node = gnode(table, i);
    pass->slots++;
    if (isempty(gval(node))) continue;
    TValue key = key_of(node);
    if (!weak_keys) reach(pass, &key);
    if (weak_values) continue;
    if (is_unreached(&key))
      arrput(pass->ephemerons, ((Ephemeron){gcvalue(&key), gval(node)}));
    else
      reach(pass, gval(node));
  }
}

static void reach_slots(Pass *pass, StkId from, StkId to) {
  for (StkId slot = from; slot < to; slot++) reach(pass, s2v(slot));
}

// A metamethod or an error handler runs above all of a function's registers, used or not.
static void visit_lua_call(Pass *pass, const CallInfo *call, StkId end) {
  const Proto *function = ci_func(call)->p;
  ptrdiff_t pc = call->u.l.savedpc - function->code - 1;
  assert(pc >= 0 && pc < function->sizecode);
  Instruction instruction = function->code[pc];
  StkId base = call->func.p + 1, next = call->func.p;

  switch (GET_OPCODE(instruction)) {
  case OP_CALL:
  case OP_TAILCALL:
  case OP_TFORCALL:
  case OP_CONCAT:
  case OP_CLOSE:
    reach_slots(pass, next, end);
    return;
  case OP_SELF: // the method's register is taken, but not yet set
    reach_slots(pass, next, base + GETARG_A(instruction));
    next = base + GETARG_A(instruction) + 1;
    break;
  default:
    break;
  }
  reach_slots(pass, next, MIN(base + function->inuse[pc], end));
  reach_slots(pass, call->top.p, end);
}

static void visit_thread(Pass *pass, lua_State *thread) {
  StkId end = thread->top.p;
  for (const CallInfo *call = thread->ci; call; call = call->previous) {
    if (isLua(call))
      visit_lua_call(pass, call, end);
    else
      reach_slots(pass, call->func.p, end);
    end = call->func.p;
  }
}

static void visit(Pass *pass, GCObject *object) {
  switch (object->tt) {
  case LUA_VTABLE:
    visit_table(pass, gco2t(object));
    break;
  case LUA_VLCL:
    for (int i = 0; i < gco2lcl(object)->nupvalues; i++)
      if (gco2lcl(object)->upvals[i]) reach(pass, gco2lcl(object)->upvals[i]->v.p);
    break;
  case LUA_VCCL:
    for (int i = 0; i < gco2ccl(object)->nupvalues; i++) reach(pass, &gco2ccl(object)->upvalue[i]);
    break;
  case LUA_VUSERDATA:
    reach_object(pass, (GCObject *)gco2u(object)->metatable);
    for (int i = 0; i < gco2u(object)->nuvalue; i++) reach(pass, &gco2u(object)->uv[i].uv);
    break;
  default:
    visit_thread(pass, gco2th(object));
  }
}

static ptrdiff_t last_waiting(Pass *pass, GCObject *key) {
  ptrdiff_t index = pass->waiting ? hmgeti(pass->waiting, key) : -1;
  return index < 0 ? -1 : pass->waiting[index].value;
}

static void visit_reached(Pass *pass) {
  while (pass->visited < arrlen(pass->reached)) {
    GCObject *object = pass->reached[pass->visited++];
    visit(pass, object);
    for (ptrdiff_t i = last_waiting(pass, object); i >= 0; i = pass->ephemerons[i].earlier)
      reach(pass, pass->ephemerons[i].value);
  }
}

// Tests and tools keep what they hold in the registry, in objects of their own making.
static void reach_roots(Pass *pass, lua_State *L) {
  reach_object(pass, obj2gco(L));
  reach_object(pass, obj2gco(pass->g->mainthread));
  reach_object(pass, (GCObject *)pass->g->mt[LUA_TSTRING]);

  Table *registry = hvalue(&pass->g->l_registry);
  for (unsigned i = 0; i < luaH_realasize(registry); i++) reach(pass, &registry->array[i]);
  for (int i = 0; i < sizenode(registry); i++) {
    const TValue *value = gval(gnode(registry, i));
    if (is_unreached(value) && (pass->is_observing || !is_observers(gcvalue(value))))
      reach_object(pass, gcvalue(value));
  }
}

// Each is looked at once, so a long chain of them takes no longer than a list would.
static void follow_ephemerons(Pass *pass) {
  for (ptrdiff_t i = 0; i < arrlen(pass->ephemerons); i++) {
    Ephemeron *entry = &pass->ephemerons[i];
    if (entry->key->marked & REACHED) {
      reach(pass, entry->value);
      visit_reached(pass);
    } else if (is_unreached(entry->value)) {
      entry->earlier = last_waiting(pass, entry->key);
      hmput(pass->waiting, entry->key, i);
    }
  }
}

// Whatever a reached table holds strongly has been reached, so its mode need not be asked again.
static void clear_table(Table *table) {
  for (unsigned i = 0; i < luaH_realasize(table); i++)
    if (is_unreached(&table->array[i])) setnilvalue(&table->array[i]);

  for (int i = 0; i < sizenode(table); i++) {
    Node *node = gnode(table, i);
    if (isempty(gval(node))) continue;
    TValue key = key_of(node);
    if (is_unreached(&key) || is_unreached(gval(node))) setnilvalue(gval(node));
  }
}

// Returns the nominal size of what is left.
static int64_t clear_tables(lua_State *L) {
  Pass pass = {G(L), script_of(L)->is_observing};
  reach_roots(&pass, L);
  visit_reached(&pass);
  follow_ephemerons(&pass);
  for (ptrdiff_t i = 0; i < arrlen(pass.weak_tables); i++) clear_table(pass.weak_tables[i]);

  for (ptrdiff_t i = 0; i < pass.visited; i++) pass.reached[i]->marked &= (lu_byte)~REACHED;
  arrfree(pass.reached);
  arrfree(pass.weak_tables);
  size_t looked_at =
      (size_t)(pass.slots + pass.visited + SLOTS_PER_LOOKUP * arrlen(pass.ephemerons));
  arrfree(pass.ephemerons);
  hmfree(pass.waiting);

  vm_spend_collecting(looked_at);
  return pass.slots * VM_NOMINAL_SLOT + pass.visited * VM_NOMINAL_OBJECT;
}

void vm_clear_weak(lua_State *L) {
  // A reload's merge holds objects by their addresses.
  int64_t live = G(L)->hasweak && gcrunning(G(L)) ? clear_tables(L) : 0;
  // Dead entries count as live for the collector, so they get only a part of the room.
  int64_t room = MAX((ARENA_SIZE - live) / 8, ARENA_SIZE / 32);
  machine_of(L)->arena->nominal_debt = -CLAMP(live / 2, SHORTEST_WAIT, room);
}

void weak_end_frame(lua_State *L) {
  if ((machine_of(L)->arena->nominal_debt += NOMINAL_FRAME) > 0) vm_clear_weak(L);
}

int64_t weak_pause(lua_State *L) {
  int64_t debt = machine_of(L)->arena->nominal_debt;
  machine_of(L)->arena->nominal_debt = INT64_MIN;
  return debt;
}

void weak_resume(lua_State *L, int64_t debt) {
  machine_of(L)->arena->nominal_debt = debt;
}
