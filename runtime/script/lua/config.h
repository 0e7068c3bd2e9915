// Lua's configuration: luaconf.h ends by including this. The patches beside it call the hooks.
#pragma once

#include "runtime/base/poison.h"
#include "runtime/script/vm_hooks.h"

// These differ by processor in stock Lua, and a cart could tell.
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 1024
#undef LUAI_MAXALIGN
#define LUAI_MAXALIGN _Alignas(8) lua_Number number

// math.pow and the other names of 5.3, which Lua's own default build has.
#define LUA_COMPAT_MATHLIB

// An API object's field is read and set above a Lua function's registers, not in a call of its own.
#ifdef POISONING
#define LUAI_ASSERT
#define luai_apicheck(L, condition) (isLua((L)->ci) ? (void)0 : assert(condition))
#endif

// Room for a module's whole path in an error.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256

#if defined(LUA_CORE) || defined(LUA_LIB)

#include "runtime/base/arena.h"
#include "runtime/base/maths.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

// WebAssembly cannot jump to an address, so a table of them is one more look-up before a switch.
#ifdef __wasm__
#define LUA_USE_JUMPTABLE 0
#endif

// Neither the clock nor an address.
#define luai_makeseed(L) 0x2545f491U
#define l_randomizePivot() 0x9e3779b9U

// Nor the locale, nor the C library's idea of a pointer or of NaN.
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
#undef l_sprintf
#define l_sprintf(text, size, format, value)                                                       \
  _Generic((value), double: vm_format_float, long long: vm_format_integer, int: vm_format_int, \
           const char *: vm_format_text, default: vm_format_identity)(text, size, format, value)

#define luai_numpow(L, a, b) ((b) == 2 ? (a) * (a) : (work_charge(30), maths_pow(a, b)))
#define fmod vm_remainder

// x86-64 has no instruction for it before SSE4.1, and so would call the C library.
static inline double vm_floor(double value) {
  if (UNLIKELY(!(fabs(value) < 0x1p52))) return value;
  double whole = (double)(int64_t)value;
  return copysign(whole > value ? whole - 1 : whole, value);
}
#define floor vm_floor

#ifdef lmathlib_c
#define VM_MATHS(result) (work_charge(VM_MATHS_WORK), result)
#define sin(x) VM_MATHS(maths_sin(x))
#define cos(x) VM_MATHS(maths_cos(x))
#define tan(x) VM_MATHS(maths_tan(x))
#define asin(x) VM_MATHS(maths_asin(x))
#define acos(x) VM_MATHS(maths_acos(x))
#define atan2(y, x) VM_MATHS(maths_atan2(y, x))
#define exp(x) VM_MATHS(maths_exp(x))
#define log(x) VM_MATHS(maths_log(x))
#define log2(x) VM_MATHS(maths_log2(x))
#define log10(x) VM_MATHS(maths_log10(x))
#define sinh(x) VM_MATHS(maths_sinh(x))
#define cosh(x) VM_MATHS(maths_cosh(x))
#define tanh(x) VM_MATHS(maths_tanh(x))
#define pow(x, y) luai_numpow(L, x, y)
// C leaves the exponent of an infinity or a NaN open.
#define frexp(x, exponent) vm_frexp(x, exponent)
static inline double vm_frexp(double x, int *exponent) {
  *exponent = 0;
  return isfinite(x) ? (frexp)(x, exponent) : x;
}
#endif

#ifdef lstrlib_c
#include "runtime/script/library/characters.h"
#endif

// The C library's scans, charged for the bytes that they cover.

static inline size_t vm_scanned(size_t bytes) {
  vm_spend((int64_t)(bytes / 16));
  return bytes;
}

static inline void *vm_memchr(const void *bytes, int wanted, size_t size) {
  char *found = memchr(bytes, wanted, size);
  vm_scanned(64 + (found ? (size_t)(found - (const char *)bytes) : size));
  return found;
}

static inline char *vm_strpbrk(const char *text, const char *wanted) {
  size_t span = strcspn(text, wanted);
  vm_spend((int64_t)span);
  return text[span] ? (char *)text + span : NULL;
}

static inline bool vm_is_among(char c, const char *set) {
  while (*set && *set != c) set++;
  return *set;
}

static inline size_t vm_strspn(const char *text, const char *wanted) {
  size_t span = 0;
  while (vm_is_among(text[span], wanted)) span++;
  vm_spend((int64_t)span);
  return span;
}

// Byte order, whatever the locale.
static inline int vm_strcoll(const char *a, const char *b) {
  size_t same = 0;
  while (a[same] && a[same] == b[same]) same++;
  vm_spend(6 + (int64_t)same / 2);
  return (unsigned char)a[same] - (unsigned char)b[same];
}

// For short strings, where a call would cost more than the loop.
static inline bool vm_same_bytes(const char *a, const char *b, size_t size) {
  while (size > 0 && a[size - 1] == b[size - 1]) size--;
  return size == 0;
}

#define strlen(text) vm_scanned(strlen(text))
#define memcmp(a, b, size) memcmp(a, b, vm_scanned(size))
#define memchr vm_memchr
#define strpbrk vm_strpbrk
#define strspn vm_strspn
#define strcoll vm_strcoll

ALWAYS_INLINE void *vm_reallocate(Arena *arena, void *block, size_t old_size, size_t new_size) {
  if (new_size == 0) {
    if (block) arena_give(arena, block, old_size);
    return NULL;
  }
  void *moved =
      block ? arena_retake(arena, block, old_size, new_size) : arena_take(arena, new_size);
  // No check: the block is not anchored yet, or the stack is in the middle of moving.
  if (LIKELY(moved)) work_charge(VM_BLOCK_WORK + (int64_t)(new_size / 16));
  return moved;
}

// See weak.c. Each place where Lua may have made an object asks, and so counts one.
#define vm_nominal_debt(L) (((Arena *)G(L)->ud)->nominal_debt)
#define vm_weak_due(L) UNLIKELY((vm_nominal_debt(L) += VM_NOMINAL_OBJECT) > 0)

#define vm_is_object(value) (ttisfulluserdata(value) && uvalue(value)->nuvalue == VM_OBJECT_VALUES)

#endif
