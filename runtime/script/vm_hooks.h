// What the patched Lua calls in the console.
#pragma once

#include "runtime/base/work.h"

struct lua_State;
struct TValue;
union StackValue;

// guard.c

enum {
  VM_CALL_WORK = 5,
  VM_LOOP_WORK = 3,
  VM_MATHS_WORK = 10,
  VM_BLOCK_WORK = 8,
  VM_SHORT_SKIP = 8, // a jump over no more instructions than this is not worth a refund
};

// Leaves the VM at once, past every pcall and __close. It never runs again.
_Noreturn void vm_stop(void) __attribute__((cold));

ALWAYS_INLINE void vm_spend(int64_t units) {
  if (UNLIKELY((work_left -= units) < 0)) vm_stop();
}

// Lua raises memory errors without a message handler, so their line is noted on the way.
void vm_note_memory_error(void);

// Around the running of a coroutine.
void vm_enter_thread(struct lua_State *thread);
void vm_leave_thread(struct lua_State *thread);

// While set, each instruction adds 1 to its entry of its Proto's `counts`, if that has any.
// Change it only while no Lua is running.
extern bool vm_counting;
// If set while `vm_counting` is, it runs before each instruction, which `savedpc` is then just
// past. It must not move the stack.
extern void (*vm_watcher)(struct lua_State *L);

// collector.c

// The collector's share of the work so far. It counts towards the limit, but not in what a frame is
// said to cost, since it falls on whichever frame happens to trigger it.
extern int64_t vm_collecting_work;

static inline void vm_spend_collecting(size_t slots) {
  vm_collecting_work += 2 * (int64_t)slots;
  vm_spend(2 * (int64_t)slots);
}

// The kind of emergency collection that clears weak tables, when a plain one has not made room.
enum { VM_LAST_RESORT = 2 };

// Sweeping an object takes as long as marking this many slots, since it is rarely in the cache.
enum { VM_SWEEP_SLOTS = 4 };

// The slots that a step of the collector looks at, for each that was allocated.
int vm_collection_speed(void *arena);

// A table of strings no larger than this is not shrunk, since the next cycle would fill it again.
enum { VM_KEPT_STRING_SLOTS = 8192 };

// The size of heap at which to start the next cycle.
ptrdiff_t vm_next_collection(void *arena, size_t live_bytes);

// weak.c

// Nominal bytes. Changing them changes when entries leave weak tables.
enum {
  VM_NOMINAL_OBJECT = 64,
  VM_NOMINAL_SLOT = 16,
  VM_NOMINAL_THREAD = 1024,
  // Shorter strings count as any object, since an error's length depends on the cart's file name.
  VM_NOMINAL_STRING = 512,
  VM_NOMINAL_API_OBJECT = 1024,
};

void vm_clear_weak(struct lua_State *L);

// leaves.c

typedef struct VmLeaf {
  const char *name;
  // `call` is the function's slot, before its arguments, of which the first is a number. Puts the
  // result there; or returns false to leave the call to `function`.
  bool (*run)(union StackValue *call);
  int arguments;
  int (*function)(struct lua_State *L);
} VmLeaf;

enum { VM_NO_LEAF = 255 };

extern VmLeaf vm_leaves[];

// An index of `vm_leaves`, which is never 0; or VM_NO_LEAF.
uint8_t vm_find_leaf(int (*function)(struct lua_State *L), int arguments);

// short_cuts.c

// luaV_concat, without a string for each number or each part.
void vm_concat(struct lua_State *L, int count);

// registration.c

// C functions have no room for an identity, so they are numbered as they are first printed.
unsigned vm_builtin_identity(struct lua_State *L, int (*function)(struct lua_State *));

// sandbox.c

_Noreturn void vm_refuse_finalizer(struct lua_State *L);

// object.c. A userdata is one of the API's objects if it has this many user values.

enum { VM_OBJECT_VALUES = 3 };

void vm_object_get(struct lua_State *L, const struct TValue *target, const struct TValue *key,
                   union StackValue *result);
void vm_object_set(struct lua_State *L, const struct TValue *target, const struct TValue *key,
                   const struct TValue *value);
void vm_object_destroy(void *memory);

// numbers.c

// Processors disagree on the sign and the bits of a new NaN.
static inline double vm_plain_nan(double value) {
  return __builtin_isnan(value) ? __builtin_nan("") : value;
}

// fmod, bit for bit.
double vm_remainder(double dividend, double divisor);

// Writes at most 20 characters and a zero, and returns their number.
int vm_write_integer(char *text, long long value);

// snprintf with one value.
int vm_format_float(char *text, size_t size, const char *format, double value);
int vm_format_integer(char *text, size_t size, const char *format, long long value);
int vm_format_int(char *text, size_t size, const char *format, int value);
int vm_format_text(char *text, size_t size, const char *format, const char *value);
int vm_format_identity(char *text, size_t size, const char *format, const void *identity);
