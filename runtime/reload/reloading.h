// What the parts of a reload share. See reload.h for the idea.
//
// "Base" objects are those in the baseline: live ones, which the game may have changed since.
// "Fresh" objects come from rehearsing the new code. While they are merged, the collector is
// stopped between two cycles, so pointers to objects last and stores need no barriers.
#pragma once

#include "runtime/base/list.h"
#include "runtime/reload/reload.h"
#include "runtime/script/vm.h"
#include <assert.h>
#include <lgc.h>
#include <ltable.h>
#include <lvm.h>

// A function in a cart's source.
typedef struct Function {
  Proto *proto;
  int parent; // -1 for a module
  int first_child;
  uint64_t name;
  int match; // the same function in the other version, or -1
} Function;

// All the functions of one version of a cart.
typedef struct Outline {
  Function *functions;
  struct {
    uint64_t key;
    int value;
  } * by_fingerprint;
} Outline;

typedef struct ObjectMap {
  GCObject *key, *value;
} ObjectMap;

typedef struct Pair {
  GCObject *base, *fresh;
  Table *base_slots, *fresh_slots; // once it is accepted
  Table *live;                     // the base's slots from before the merge, once they are needed
} Pair;

// A local that closures share, and what it held once the cart had started.
typedef struct Variable {
  UpVal *cell; // NULL if the name is not unique
  const TValue *start;
  const TString *name;
} Variable;

typedef struct NamedVariable {
  uint64_t key;
  Variable value;
} NamedVariable;

typedef struct VariablePair {
  Variable base, fresh;
} VariablePair;

typedef struct SavedChunk {
  int place; // its layer * CHUNK_COUNT + its index
  uint16_t edits[CHUNK_CELLS];
} SavedChunk;

// What a cart's start leaves outside the Lua heap.
typedef struct Backdrop {
  uint8_t screen[SCREEN_PIXELS];
  Canvas canvas;                  // its pointers are stale
  uint64_t font, sound, map_name; // digests
  int chunk_count;
  SavedChunk chunks[]; // the tiles that it has set, in order of place
} Backdrop;

// How an object was first reached from the roots.
typedef struct Route {
  GCObject *key;
  GCObject *owner; // NULL for a root
  TValue slot;
  bool is_checked; // by reload_keep_if_replaced
} Route;

typedef struct Reload {
  lua_State *L;
  ReloadRequest *request;
  char obstacle[512]; // why it gave up, if it did

  Outline old, new;
  struct {
    const Proto *key;
    uint64_t value;
  } * code_digests;

  Table *base_slots, *fresh_slots; // by object, a table of what it held at the start
  Pair *pairs, *doubts;
  VariablePair *variables;
  ObjectMap *partners;         // both ways, for objects and variables
  NamedVariable *fresh_locals; // at the top level of the modules
  ObjectMap *forwards;         // what takes the place of each object
  Pair *moved_keys;            // a table, and a key in it whose hash changes
  struct {
    Proto *key;
    bool value; // whether the new source still has it
  } * stale;
  Route *routes; // for naming objects; found as they are needed
  ptrdiff_t routes_followed;
  int name_depth;
  GCObject *marker; // older objects were there before the rehearsal
} Reload;

// What the VM's registry keeps for reloading.
enum {
  NOTE_API = 1,    // the globals before the cart ran
  NOTE_IDENTITIES, // the VM's count at that time
  NOTE_REQUIRE,    // the API's own function
  NOTE_LATE,       // the modules that were first required after `init`
  NOTE_SLOTS,      // the baseline
  NOTE_BACKDROP,
  // During a reload only.
  NOTE_BASE_SLOTS,
  NOTE_BASE_BACKDROP,
  NOTE_OTHER_ROOTS, // the globals, state and modules that are not in the registry
  NOTE_STRING_METHODS,
  NOTE_PROTOS,
};

static const int RELOAD_ROOTS[] = {LUA_RIDX_GLOBALS, SLOT_STATE, SLOT_MODULES};

// The slots of a table are its keys, and those of a closure its upvalues from 1. An API object has
// its user values from 1 and its fields by name. The addresses of these are keys as well.
extern const char SLOT_OF_METATABLE, SLOT_OF_DIGEST, SLOT_OF_CELLS;

static inline bool is_object(const TValue *value) {
  return iscollectable(value) && !ttisstring(value);
}

static inline TValue value_of(GCObject *object) {
  return (TValue){{.gc = object}, ctb(object->tt)};
}

static inline void push_gc(lua_State *L, GCObject *object) {
  TValue value = value_of(object);
  push_value(L, &value);
}

// Runs the statement that follows with each key at index -2 and its value at -1.
#define EACH_ENTRY(L, table)                                                                       \
  for (push_gc(L, obj2gco(table)), lua_pushnil(L); lua_next(L, -2) || (lua_pop(L, 1), false);      \
       lua_pop(L, 1))

static inline const TValue *entry_in(Table *set, GCObject *object) {
  TValue key = value_of(object);
  return luaH_get(set, &key);
}

static inline bool is_in(Table *set, GCObject *object) {
  return !isempty(entry_in(set, object));
}

// For an object that is in that set.
static inline Table *slots_in(Table *set, GCObject *object) {
  assert(is_in(set, object));
  return hvalue(entry_in(set, object));
}

static inline GCObject *partner_of(Reload *reload, GCObject *object) {
  return hmget(reload->partners, object);
}

// reload.c
_Noreturn void reload_give_up(Reload *reload, const char *format, ...) PRINTF_LIKE(2);

// reload_baseline.c
// Pushes one of the notes, and returns its type.
int reload_push_note(lua_State *L, int note);
// Pops the value for it.
void reload_set_note(lua_State *L, int note);
// Replaces the table on top of the stack with a shallow copy.
void reload_copy_table(lua_State *L);
// The same for a table of globals, with copies of its libraries.
void reload_copy_globals(lua_State *L);
// Adds the fields of an API object to the table on top of the stack.
void reload_add_fields(lua_State *L, GCObject *object, bool with_derived);
// Pushes a table of what the object holds now.
void reload_push_slots(lua_State *L, GCObject *object);
// Sets NOTE_SLOTS and NOTE_BACKDROP from the roots in the registry.
int reload_record(lua_State *L);
// Stricter than `==`: 1 is not 1.0, and NaN is itself.
bool reload_same(const TValue *a, const TValue *b);

// reload_functions.c
void reload_outline(Reload *reload, const Cart *old_cart, const Cart *new_cart);
// NULL for code from `load`.
const Function *reload_find_function(Reload *reload, Outline *outline, const Proto *proto);
// Of an object, only its type counts.
uint64_t reload_value_digest(const TValue *value);
// Of a function's own instructions, and of those with its inner functions'. Lines do not count.
uint64_t reload_own_digest(const Proto *proto);
uint64_t reload_code_digest(Reload *reload, const Proto *proto);
// Names an upvalue that is a module's top-level local, or its _ENV; 0 for any other.
uint64_t reload_local_name(const Outline *outline, const Function *function, int upvalue);
// -1 if there is none of that name.
int reload_find_upvalue(const Proto *proto, const TString *name);

// reload_pairs.c
void reload_pair_up(Reload *reload);
// The live object that a fresh one stands for, or else the value itself.
TValue reload_live_value(Reload *reload, const TValue *fresh);

// reload_merge.c
void reload_merge(Reload *reload);

// reload_names.c
// These note a value that the edit changes in vain.
void reload_keep(Reload *reload, const char *name);
void reload_keep_slot(Reload *reload, GCObject *owner, const TValue *slot);
// For an edited object: the game may have put one of its own in its place, or in its owner's.
void reload_keep_if_replaced(Reload *reload, GCObject *object);
// The game may have stored a word, such as the name of a state, that the code no longer has.
void reload_keep_old_words(Reload *reload);

// reload_heap.c
void reload_replace_objects(Reload *reload);
// Gives up if the game can still reach any old code.
void reload_check_leftovers(Reload *reload);

// reload_map.c

// Pushes a new one, which has only what is about the map.
Backdrop *reload_push_backdrop(lua_State *L);

// The machine has the new cart. Either start may be NULL. False if out of memory.
bool reload_merge_map(Machine *machine, const Cart *old_cart, const Backdrop *old_start,
                      const Backdrop *new_start);
