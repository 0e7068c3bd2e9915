// What the files of script/ share, with reload/ and inspect/.
#pragma once

#define SEES_LUA_INTERNALS

#include "runtime/script/binding.h"
#include "runtime/script/script.h"

#include <lgc.h> // Lua's assertions in setobj need it

enum { TOPIC_LIMIT = 32, TYPE_LIMIT = 16, BUILTIN_LIMIT = 400, BUTTON_FORMS = 3 };

// Fixed places in the registry's array.
enum {
  SLOT_STATE = LUA_RIDX_LAST + 2, // luaL_ref keeps its free list just before
  SLOT_MODULES,
  SLOT_INPUT,
  SLOT_SECOND_PAD,
  SLOT_METATABLES,
  SLOT_LAST = SLOT_METATABLES + TYPE_LIMIT - 1,
};

// Which nodes of the `input` table's templates hold which fields.
typedef struct InputNodes {
  uint8_t buttons[BUTTON_COUNT][BUTTON_FORMS];
  uint8_t mouse_x, mouse_y, second_pad;
} InputNodes;

// The ranges of serial numbers start at 0 for the cart, and at these for others: see identity.h.
#define IDENTITIES_APART (1U << 30)
#define IDENTITIES_OBSERVED (1U << 31)

typedef struct Numbering {
  unsigned other; // the last number of the range that is not in use
  bool is_apart;  // which is then the cart's
} Numbering;

// What a cart's allocations have added up to, which its future depends on.
typedef struct Tally {
  unsigned identities;
  int64_t nominal_debt;
} Tally;

// What observers use in place of the cart's own: see script_observe.
typedef struct Observer {
  Random random;
  Tally tally;
  Numbering numbering;
  bool has_weak;
} Observer;

// Strings that the library's short cuts need at hand. They are never collected.
typedef struct Words {
  TString *types[LUA_NUMTYPES], *suspended, *tostring;
} Words;

typedef struct Script {
  lua_State *main;
  lua_State *running; // the innermost coroutine, or `main`
  bool wrecked;       // vm_stop left the VM in the middle of something
  bool is_observing;
  Observer observer;
  Numbering numbering;
  const ApiTopic *topics[TOPIC_LIMIT];
  int topic_count;
  const ApiType *types[TYPE_LIMIT]; // in the order of their metatables' slots
  int type_count;
  InputNodes input_nodes;
  Words words;
  lua_CFunction printed_builtins[BUILTIN_LIMIT];
} Script;

static inline Script *script_of(lua_State *L) {
  return machine_of(L)->script;
}

static inline TValue *registry_slot(lua_State *L, int slot) {
  return &hvalue(&G(L)->l_registry)->array[slot - 1];
}

static inline void push_value(lua_State *L, const TValue *value) {
  setobj2s(L, L->top.p, isempty(value) ? &G(L)->nilvalue : value);
  L->top.p++;
}

// NULL if it is not one of the API's objects.
static inline const ApiType *api_type_of(GCObject *object) {
  if (object->tt != LUA_VUSERDATA || gco2u(object)->nuvalue != VM_OBJECT_VALUES) return NULL;
  return ((ObjectHead *)getudatamem(gco2u(object)))->type;
}

// The struct of an API object.
static inline void *contents_of(GCObject *object) {
  return (ObjectHead *)getudatamem(gco2u(object)) + 1;
}

static inline Tally tally_of(lua_State *L) {
  return (Tally){G(L)->identities, machine_of(L)->arena->nominal_debt};
}

static inline void tally_set(lua_State *L, Tally tally) {
  G(L)->identities = tally.identities;
  machine_of(L)->arena->nominal_debt = tally.nominal_debt;
}

// guard.c. `script_protect` for the cart's own start and frames.
bool guard_run(Machine *machine, lua_CFunction body, void *argument, Error *error);

// collector.c
void *collector_allocate(void *arena, void *block, size_t old_size, size_t new_size);
void collector_open(lua_State *L);
// Tells the collector of the memory that C primitives have taken.
void collector_pace(lua_State *L);
void collector_end_frame(lua_State *L);

// weak.c
void weak_end_frame(lua_State *L);
// Around the console's own allocations, which must not bring the clearing of weak tables forward.
int64_t weak_pause(lua_State *L);
void weak_resume(lua_State *L, int64_t debt);

// identity.c. Around the opening of the VM.
void identity_begin_opening(lua_State *L);
void identity_end_opening(lua_State *L);

// library/, in the order of their calls
void short_cuts_make_words(lua_State *L);
void sandbox_open(lua_State *L);
void short_cuts_open(lua_State *L);
void leaves_open(lua_State *L);

// registration.c. Puts the functions and globals in the table on top of the stack.
void register_topics(lua_State *L, const ApiTopic *const *topics);
// The API's entry for a value, and for the C function that is running; or NULL.
const ApiFunction *find_entry(lua_State *L, const TValue *function);
const ApiFunction *running_function(lua_State *L);

// object.c
void object_type_add(lua_State *L, const ApiType *type);
// Pushes the metatable, which also holds the methods, of the type with that name.
void object_type_push(lua_State *L, const char *name, size_t size);

// input_table.c
void input_table_open(lua_State *L);
void input_table_push(lua_State *L);

// modules.c
void modules_run_main(lua_State *L);

// traceback.c. Neither touches the Lua heap, so both work when it is full.

// Describes a failure at the place where `thread` is. `message` may already start with a place.
void traceback_describe(lua_State *thread, const char *message, Error *error);
// Writes "FILE:LINE: " for the innermost Lua function, or nothing if there is none.
void traceback_place(lua_State *thread, char *text, size_t size);
