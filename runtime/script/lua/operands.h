// Part of Lua's lvm.c: reads operands straight from a wide instruction in memory.
//
// Lua's handlers name their own instruction `i`, the next `ni` and the previous `pi`. These macros
// take those names for places relative to `pc`, so that no register holds a copy. A handler must
// therefore read its operands before it moves `pc`.
#pragma once

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the words are read in this order");

typedef uint16_t __attribute__((may_alias)) OperandWord;
typedef int32_t __attribute__((may_alias)) OperandHalf;

#define AT_i (pc - 1)
#define AT_ni pc
#define AT_pi (pc - 2)
#define PIECE(type, name, index) (((type *)AT_##name)[index])

#define OPERAND(name, word) ((size_t)PIECE(OperandWord, name, word))
#define HINT(name) PIECE(uint8_t, name, 1)

// Where an item is 16 bytes, the word is the offset itself.
#define SLOT_AT(type, items, word)                                                                 \
  ((type *)((char *)(items) +                                                                      \
            (16 % sizeof(type) == 0 ? (word) / (16 / sizeof(type)) : (word) / 16 * sizeof(type))))

// The value, as one that gcc knows nothing about. It costs no instruction. Clang 14 at -O3 makes
// wrong code of it, and stores through another register than `base`.
#ifdef __clang__
#define OPAQUE(variable) (variable)
#else
#define OPAQUE(variable)                                                                           \
  __extension__({                                                                                  \
    __asm__("" : "+r"(variable));                                                                  \
    (variable);                                                                                    \
  })
#endif

// Ends a fast path. The compiler would otherwise keep its addresses and tags in registers for the
// code that follows, at the fast path's expense. WebAssembly has no registers to save.
#ifdef __wasm__
#define FORGET_OPERANDS
#else
#define FORGET_OPERANDS __asm__ volatile("" : "+r"(pc));
#endif

// By an operand's word. Each use has a `base` of its own, so that the processor adds the offset as
// part of the load or the store.
#define REGISTER(word) s2v(SLOT_AT(StackValue, OPAQUE(base), word))
#define CONSTANT(word) SLOT_AT(TValue, k, word)
#define UPVALUE(word) (*SLOT_AT(UpVal *, cl->upvals, wide(OPERAND(i, word))))
#define IMMEDIATE(word) ((lua_Integer)(wide(word) >> 4) - OFFSET_sC)

#define SET_REGISTER(word, value, tag)                                                             \
  {                                                                                                \
    size_t target_ = (word);                                                                       \
    Value value_ = (value);                                                                        \
    lu_byte tag_ = (tag);                                                                          \
    REGISTER(target_)->value_ = value_;                                                            \
    REGISTER(target_)->tt_ = tag_;                                                                 \
  }

// Keeps arithmetic on a word from being done in 16 bits, and then widened.
ALWAYS_INLINE size_t wide(size_t word) {
  return OPAQUE(word);
}

#undef vmfetch
#if LUA_USE_JUMPTABLE
#define vmfetch() i = *pc, pc++, (void)OPAQUE(pc)
#else
// A switch has no table to point at the counting code, and needs a case for each k bit.
#undef vmcase
#undef vmbreak
#define vmfetch()                                                                                  \
  fetch:                                                                                           \
  i = *pc++;                                                                                       \
  if (l_unlikely(vm_counting)) countinstruction()
#define vmcase(opcode)                                                                             \
  case opcode:                                                                                     \
  case opcode + (1 << SIZE_OP):
#define vmbreak goto fetch
#endif

#undef dojump
#define dojump(ci, name, extra)                                                                    \
  {                                                                                                \
    ptrdiff_t distance = GETARG_sJ(name);                                                          \
    if ((size_t)distance > VM_SHORT_SKIP) spend(VM_LOOP_WORK - distance);                          \
    pc += distance + (extra);                                                                      \
  }

#undef RA
#undef RB
#undef RC
#undef KB
#undef KC
#undef RKC
#define RA(name) SLOT_AT(StackValue, base, OPERAND(name, 1))
#define RB(name) SLOT_AT(StackValue, base, OPERAND(name, 2))
#define RC(name) SLOT_AT(StackValue, base, OPERAND(name, 3))
#define KB(name) SLOT_AT(TValue, k, OPERAND(name, 2))
#define KC(name) SLOT_AT(TValue, k, OPERAND(name, 3))
#define RKC(name) (TESTARG_k(name) ? KC(name) : vRC(name))

#undef GET_OPCODE
#undef GETARG_k
#undef TESTARG_k
#undef GETARG_A
#undef GETARG_B
#undef GETARG_C
#undef GETARG_Bx
#undef GETARG_sBx
#undef GETARG_sJ
// With the k bit, which the table of handlers allows for.
#define GET_OPCODE(name) PIECE(uint8_t, name, 0)
#define GETARG_k(name) (PIECE(uint8_t, name, 0) >> 7)
#define TESTARG_k(name) (PIECE(int8_t, name, 0) < 0)
#define GETARG_A(name) ((int)(OPERAND(name, 1) >> 4))
#define GETARG_B(name) ((int)(OPERAND(name, 2) >> 4))
#define GETARG_C(name) ((int)(OPERAND(name, 3) >> 4))
#define GETARG_Bx(name) ((ptrdiff_t)PIECE(OperandHalf, name, 1))
#define GETARG_sBx(name) (GETARG_Bx(name) - OFFSET_sBx)
#define GETARG_sJ(name) (GETARG_Bx(name) - OFFSET_sJ)

// Lua's assertions want the opcode alone, also of instructions that have no name.
#undef checkopm
#undef isIT
#define PLAIN_OPCODE(instruction) ((instruction)&MASK1(SIZE_OP, 0))
#define checkopm(instruction, mode) (getOpMode(PLAIN_OPCODE(instruction)) == (mode))
#define isIT(name) (testITMode(PLAIN_OPCODE(name)) && GETARG_B(name) == 0)
