// Part of Lua's lvm.c: the common cases of arithmetic and comparisons. See fast_paths.h.
#pragma once

#define OPERANDS_ABC size_t a = OPERAND(i, 1), b = OPERAND(i, 2), c = OPERAND(i, 3);

// Arithmetic that succeeds skips the instruction that would call the metamethod.
#define FINISH_ARITHMETIC(field, tag, result)                                                      \
  {                                                                                                \
    SET_REGISTER(a, ((Value){.field = (result)}), tag)                                             \
    pc++;                                                                                          \
    vmbreak;                                                                                       \
  }

#define FINISH_FLOAT(result) FINISH_ARITHMETIC(n, LUA_VNUMFLT, result)

// `RIGHT` is REGISTER or CONSTANT.
#define FAST_NUMBERS(RIGHT, op, FINISH_INTEGERS)                                                   \
  {                                                                                                \
    OPERANDS_ABC                                                                                   \
    if (ttisinteger(REGISTER(b))) {                                                                \
      lua_Integer left = ivalue(REGISTER(b));                                                      \
      if (l_likely(ttisinteger(RIGHT(c)))) FINISH_INTEGERS(op, left, ivalue(RIGHT(c)))             \
      if (ttisfloat(RIGHT(c))) FINISH_FLOAT(cast_num(left) op fltvalue(RIGHT(c)))                  \
    } else if (l_likely(ttisfloat(REGISTER(b)))) {                                                 \
      lua_Number left = fltvalue(REGISTER(b));                                                     \
      if (l_likely(ttisfloat(RIGHT(c)))) FINISH_FLOAT(left op fltvalue(RIGHT(c)))                  \
      if (ttisinteger(RIGHT(c))) FINISH_FLOAT(left op cast_num(ivalue(RIGHT(c))))                  \
    }                                                                                              \
  }

#define AS_INTEGERS(op, left, right) FINISH_ARITHMETIC(i, LUA_VNUMINT, intop(op, left, right))
#define AS_FLOATS(op, left, right) FINISH_FLOAT(cast_num(left) op cast_num(right))

// These three take the place of Lua's own.
#define FAST_ARITHMETIC(RIGHT, op) FAST_NUMBERS(RIGHT, op, AS_INTEGERS)
#define FAST_FLOAT_DIVISION(RIGHT) FAST_NUMBERS(RIGHT, /, AS_FLOATS)
#define FAST_ADDI                                                                                  \
  {                                                                                                \
    OPERANDS_ABC                                                                                   \
    lua_Integer right = IMMEDIATE(c);                                                              \
    if (l_likely(ttisinteger(REGISTER(b)))) AS_INTEGERS(+, ivalue(REGISTER(b)), right)             \
    if (ttisfloat(REGISTER(b))) FINISH_FLOAT(fltvalue(REGISTER(b)) + cast_num(right))              \
  }

// Division of small numbers that are not negative needs neither 64 bits nor Lua's rounding.
ALWAYS_INLINE bool quick_quotient(lua_Unsigned a, lua_Unsigned b, lua_Unsigned *result) {
  if (((a | (b - 1)) >> 31) != 0) return false;
  *result = (b & (b - 1)) == 0 ? a >> __builtin_ctz((uint32_t)b) : (uint32_t)a / (uint32_t)b;
  return true;
}

ALWAYS_INLINE bool quick_modulo(lua_Unsigned a, lua_Unsigned b, lua_Unsigned *result) {
  if (((b - 1) >> 31) != 0) return false;
  if ((b & (b - 1)) == 0)
    *result = a & (b - 1);
  else if (a >> 32 == 0)
    *result = (uint32_t)a % (uint32_t)b;
  else
    return false;
  return true;
}

#define FAST_DIVISION(RIGHT, divide)                                                               \
  {                                                                                                \
    OPERANDS_ABC                                                                                   \
    lua_Unsigned result;                                                                           \
    if (ttisinteger(REGISTER(b)) && ttisinteger(RIGHT(c)) &&                                       \
        divide(l_castS2U(ivalue(REGISTER(b))), l_castS2U(ivalue(RIGHT(c))), &result))              \
      FINISH_ARITHMETIC(i, LUA_VNUMINT, l_castU2S(result))                                         \
  }                                                                                                \
  FORGET_OPERANDS

// Takes the jump that follows if `k` says so. Two branches are shorter than the arithmetic on
// flags that the compiler would make of them.
#define FINISH_TEST(condition)                                                                     \
  {                                                                                                \
    if (condition) {                                                                               \
      FORGET_OPERANDS                                                                              \
      if (TESTARG_k(i)) FINISH_JUMP                                                                \
    } else if (!TESTARG_k(i)) {                                                                    \
      FINISH_JUMP                                                                                  \
    }                                                                                              \
    pc++;                                                                                          \
    vmbreak;                                                                                       \
  }

#define FINISH_JUMP                                                                                \
  {                                                                                                \
    donextjump(ci);                                                                                \
    vmbreak;                                                                                       \
  }

#define FAST_TEST FINISH_TEST(!l_isfalse(REGISTER(OPERAND(i, 1))))

// An integer of this size converts exactly.
#define IS_SHORT_INTEGER(value) (ttisinteger(value) && ivalue(value) == (int32_t)ivalue(value))

#define FAST_ORDER(op)                                                                             \
  {                                                                                                \
    size_t a = OPERAND(i, 1), b = OPERAND(i, 2);                                                   \
    if (ttisinteger(REGISTER(a)) && ttisinteger(REGISTER(b)))                                      \
      FINISH_TEST(ivalue(REGISTER(a)) op ivalue(REGISTER(b)))                                      \
    if (l_likely(ttisfloat(REGISTER(a)))) {                                                        \
      if (ttisfloat(REGISTER(b))) FINISH_TEST(fltvalue(REGISTER(a)) op fltvalue(REGISTER(b)))      \
      if (IS_SHORT_INTEGER(REGISTER(b)))                                                           \
        FINISH_TEST(fltvalue(REGISTER(a)) op cast_num(ivalue(REGISTER(b))))                        \
    }                                                                                              \
  }                                                                                                \
  FORGET_OPERANDS

#define FAST_IMMEDIATE(op)                                                                         \
  {                                                                                                \
    size_t a = OPERAND(i, 1);                                                                      \
    if (l_likely(ttisinteger(REGISTER(a))))                                                        \
      FINISH_TEST(ivalue(REGISTER(a)) op IMMEDIATE(OPERAND(i, 2)))                                 \
  }                                                                                                \
  FORGET_OPERANDS

// 1 or 0, or -1 if it takes more than a look.
ALWAYS_INLINE int quick_equal(const TValue *a, const TValue *b) {
  if (rawtt(a) != rawtt(b)) return ttisnumber(a) && ttisnumber(b) ? -1 : 0;
  if (ttisinteger(a)) return ivalue(a) == ivalue(b);
  if (ttisshrstring(a)) return gcvalue(a) == gcvalue(b);
  if (ttisnil(a) || ttisboolean(a)) return 1;
  if (!ttistable(a)) return -1;
  return gcvalue(a) == gcvalue(b) ? 1 : hvalue(a)->metatable || hvalue(b)->metatable ? -1 : 0;
}

#define FAST_EQUAL(RIGHT)                                                                          \
  {                                                                                                \
    int equal = quick_equal(REGISTER(OPERAND(i, 1)), RIGHT(OPERAND(i, 2)));                        \
    if (l_likely(equal >= 0)) FINISH_TEST(equal)                                                   \
    savepc(L);                                                                                     \
  }

// A loop that counts by one needs no division for its number of turns.
ALWAYS_INLINE bool quick_loop(StkId loop) {
  if (!ttisinteger(s2v(loop)) || !ttisinteger(s2v(loop + 1)) || !ttisinteger(s2v(loop + 2)))
    return false;
  lua_Integer first = ivalue(s2v(loop)), last = ivalue(s2v(loop + 1)), step = ivalue(s2v(loop + 2));
  if (l_unlikely(step == 1 ? first > last : step != -1 || first < last)) return false;

  chgivalue(s2v(loop + 1), intop(*, intop(-, last, first), step));
  setivalue(s2v(loop + 3), first);
  return true;
}

#define FAST_FORPREP                                                                               \
  if (quick_loop(RA(i))) {                                                                         \
    vmbreak;                                                                                       \
  }
