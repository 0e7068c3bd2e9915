// Short cuts for the commonest calls of `math`, which the VM makes without a call frame. Each takes
// the plain case, and charges and returns what the library's own function would.
#include "runtime/script/vm.h"

#include "runtime/base/maths.h"
#include <lvm.h>
#include <math.h>

enum { WORK_PER_CHOICE = 1 };

static bool give_float(TValue *result, double value) {
  setfltvalue(result, value);
  return true;
}

static bool give(TValue *result, const TValue *value) {
  result->value_ = value->value_;
  result->tt_ = value->tt_;
  return true;
}

#define FIRST s2v(call + 1)
#define SECOND s2v(call + 2)

static bool leaf_sin(StkId call) {
  work_charge(VM_MATHS_WORK);
  return give_float(s2v(call), maths_sin(nvalue(FIRST)));
}

static bool leaf_cos(StkId call) {
  work_charge(VM_MATHS_WORK);
  return give_float(s2v(call), maths_cos(nvalue(FIRST)));
}

static bool leaf_exp(StkId call) {
  work_charge(VM_MATHS_WORK);
  return give_float(s2v(call), maths_exp(nvalue(FIRST)));
}

static bool leaf_log(StkId call) {
  work_charge(VM_MATHS_WORK);
  return give_float(s2v(call), maths_log(nvalue(FIRST)));
}

static bool leaf_atan(StkId call) {
  if (UNLIKELY(!ttisnumber(SECOND))) return false;
  work_charge(VM_MATHS_WORK);
  return give_float(s2v(call), maths_atan2(nvalue(FIRST), nvalue(SECOND)));
}

static bool leaf_sqrt(StkId call) {
  return give_float(s2v(call), sqrt(nvalue(FIRST)));
}

static bool leaf_abs(StkId call) {
  if (ttisfloat(FIRST)) return give_float(s2v(call), fabs(fltvalue(FIRST)));
  setivalue(s2v(call), ivalue(FIRST) < 0 ? intop(-, 0, ivalue(FIRST)) : ivalue(FIRST));
  return true;
}

static bool leaf_floor(StkId call) {
  if (ttisinteger(FIRST)) return give(s2v(call), FIRST);
  if (UNLIKELY(!(fabs(fltvalue(FIRST)) < (double)FLOOR_LIMIT))) return false;
  setivalue(s2v(call), floor_saturated(fltvalue(FIRST)));
  return true;
}

static bool leaf_ceil(StkId call) {
  if (ttisinteger(FIRST)) return give(s2v(call), FIRST);
  if (UNLIKELY(!(fabs(fltvalue(FIRST)) < (double)FLOOR_LIMIT))) return false;
  setivalue(s2v(call), -floor_saturated(-fltvalue(FIRST)));
  return true;
}

// Chooses the second argument if `low` is less than `high`.
ALWAYS_INLINE bool choose(StkId call, const TValue *low, const TValue *high) {
  if (rawtt(low) != rawtt(high)) return false;
  work_charge(WORK_PER_CHOICE);
  bool less = ttisinteger(low) ? ivalue(low) < ivalue(high) : fltvalue(low) < fltvalue(high);
  return give(s2v(call), less ? SECOND : FIRST);
}

static bool leaf_min(StkId call) {
  return choose(call, SECOND, FIRST);
}

static bool leaf_max(StkId call) {
  return choose(call, FIRST, SECOND);
}

VmLeaf vm_leaves[] = {
    {0},
    {"sin", leaf_sin, 1},
    {"cos", leaf_cos, 1},
    {"exp", leaf_exp, 1},
    {"log", leaf_log, 1},
    {"atan", leaf_atan, 2},
    {"sqrt", leaf_sqrt, 1},
    {"abs", leaf_abs, 1},
    {"floor", leaf_floor, 1},
    {"ceil", leaf_ceil, 1},
    {"min", leaf_min, 2},
    {"max", leaf_max, 2},
};

void leaves_open(lua_State *L) {
  lua_getglobal(L, "math");
  for (size_t i = 1; i < COUNT_OF(vm_leaves); i++) {
    lua_getfield(L, -1, vm_leaves[i].name);
    vm_leaves[i].function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

uint8_t vm_find_leaf(lua_CFunction function, int arguments) {
  for (size_t i = 1; i < COUNT_OF(vm_leaves); i++)
    if (vm_leaves[i].function == function && vm_leaves[i].arguments == arguments) return (uint8_t)i;
  return VM_NO_LEAF;
}
