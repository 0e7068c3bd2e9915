// Part of Lua's lvm.c: the common cases of some instructions. A FAST_ macro opens its instruction's
// handler, and either finishes the instruction or falls through to Lua's own code.
#pragma once

int luaB_next(lua_State *L);
int ipairsaux(lua_State *L);

// Calls

// Whether a call needs neither a new CallInfo nor more stack.
#define HAS_ROOM(top, slots) (l_likely(callee != NULL && L->stack_last.p - (top) > (slots)))

#define ARGUMENTS_END(function) SLOT_AT(StackValue, function, OPERAND(i, 2))

#define ENTER_CALLEE(function, frame_top, wanted, status)                                          \
  callee->func.p = (function);                                                                     \
  callee->top.p = (frame_top);                                                                     \
  callee->nresults = (short)(wanted);                                                              \
  callee->callstatus = (status);                                                                   \
  L->ci = callee

// Leaves the number of results in `count`.
#define CALL_C(function, arguments_end, wanted)                                                    \
  vm_spend(VM_CALL_WORK);                                                                          \
  L->top.p = (arguments_end);                                                                      \
  ENTER_CALLEE(function, (arguments_end) + LUA_MINSTACK, wanted, CIST_C);                          \
  int count = fvalue(s2v(function))(L)

// A function with values to close changes its `nresults`, and so takes the long way back.
ALWAYS_INLINE void quick_results(lua_State *L, CallInfo *callee, int count) {
  if (l_likely(count == 1 && (callee->nresults == 1 || callee->nresults == LUA_MULTRET))) {
    setobjs2s(L, callee->func.p, L->top.p - 1);
    L->top.p = callee->func.p + 1;
  } else {
    luaD_poscall(L, callee, count);
  }
}

// A call's hint is the leaf that it first called, or 0 before that. A call with an open number of
// arguments, or with more or fewer results than one or all, has none.
static __attribute__((noinline)) uint8_t first_leaf(const TValue *function, int b, int c) {
  return ttislcf(function) && (c == 0 || c == 2) ? vm_find_leaf(fvalue(function), b - 1)
                                                 : VM_NO_LEAF;
}

#define FAST_LEAF                                                                                  \
  if (HINT(i) != VM_NO_LEAF) {                                                                     \
    StkId call = RA(i);                                                                            \
    const VmLeaf *leaf = &vm_leaves[HINT(i)];                                                      \
    if (l_likely(ttislcf(s2v(call)) && fvalue(s2v(call)) == leaf->function &&                      \
                 ttisnumber(s2v(call + 1)) && leaf->run(call))) {                                  \
      work_left -= VM_CALL_WORK;                                                                   \
      L->top.p = call + 1;                                                                         \
      vmbreak;                                                                                     \
    }                                                                                              \
    if (HINT(i) == 0) HINT(i) = first_leaf(s2v(call), GETARG_B(i), GETARG_C(i));                   \
    FORGET_OPERANDS                                                                                \
  }

#define FAST_CALL                                                                                  \
  FAST_LEAF {                                                                                      \
    StkId function = RA(i), end = OPERAND(i, 2) ? ARGUMENTS_END(function) : L->top.p;              \
    CallInfo *callee = ci->next;                                                                   \
    savepc(L);                                                                                     \
    if (ttislcf(s2v(function)) && HAS_ROOM(end, LUA_MINSTACK)) {                                   \
      CALL_C(function, end, GETARG_C(i) - 1);                                                      \
      if (callee->nresults != 0) quick_results(L, callee, count);                                  \
      L->ci = ci;                                                                                  \
      updatebase(ci);                                                                              \
      vmbreak;                                                                                     \
    }                                                                                              \
    if (ttisLclosure(s2v(function))) {                                                             \
      LClosure *closure = clLvalue(s2v(function));                                                 \
      const Proto *proto = closure->p;                                                             \
      if (HAS_ROOM(end, proto->maxstacksize) && l_likely(end - function > proto->numparams)) {     \
        vm_spend(VM_CALL_WORK + proto->sizecode);                                                  \
        L->top.p = end;                                                                            \
        ENTER_CALLEE(function, function + 1 + proto->maxstacksize, GETARG_C(i) - 1, 0);            \
        ci = callee;                                                                               \
        cl = closure;                                                                              \
        k = proto->k;                                                                              \
        pc = ci->u.l.savedpc = proto->code;                                                        \
        base = function + 1;                                                                       \
        vmbreak;                                                                                   \
      }                                                                                            \
    }                                                                                              \
  }

// After a C function, as in `return setmetatable(...)`, the next instruction returns whatever is on
// the stack. A Lua function takes over this call's frame.
#define FAST_TAILCALL                                                                              \
  {                                                                                                \
    StkId function = RA(i), end = ARGUMENTS_END(function);                                         \
    CallInfo *callee = ci->next;                                                                   \
    bool plain = GETARG_B(i) != 0 && GETARG_C(i) == 0 && !TESTARG_k(i);                            \
    if (ttislcf(s2v(function)) && plain && HAS_ROOM(end, LUA_MINSTACK)) {                          \
      savepc(L);                                                                                   \
      CALL_C(function, end, LUA_MULTRET);                                                          \
      bool one_wanted = ci->nresults == 1 || ci->nresults == LUA_MULTRET;                          \
      if (l_likely(count == 1 && one_wanted && callee->nresults == LUA_MULTRET)) {                 \
        refundrest();                                                                              \
        setobjs2s(L, ci->func.p, L->top.p - 1);                                                    \
        L->top.p = ci->func.p + 1;                                                                 \
        L->ci = ci->previous;                                                                      \
        goto ret;                                                                                  \
      }                                                                                            \
      luaD_poscall(L, callee, count);                                                              \
      updatebase(ci);                                                                              \
      vmbreak;                                                                                     \
    }                                                                                              \
    if (ttisLclosure(s2v(function)) && plain) {                                                    \
      LClosure *closure = clLvalue(s2v(function));                                                 \
      const Proto *proto = closure->p;                                                             \
      if (l_likely(L->stack_last.p - end > proto->maxstacksize &&                                  \
                   end - function > proto->numparams)) {                                           \
        refundrest();                                                                              \
        spend(VM_CALL_WORK + proto->sizecode);                                                     \
        StkId to = base - 1;                                                                       \
        for (; function < end; to++, function++) setobjs2s(L, to, function);                       \
        L->top.p = to;                                                                             \
        ci->top.p = base + proto->maxstacksize;                                                    \
        ci->callstatus |= CIST_TAIL;                                                               \
        cl = closure;                                                                              \
        k = proto->k;                                                                              \
        pc = ci->u.l.savedpc = proto->code;                                                        \
        vmbreak;                                                                                   \
      }                                                                                            \
    }                                                                                              \
  }

// Loops over ipairs and pairs. `loop` is the iterator, its table, the last key, the value to close
// and then the loop's variables.

// While there is no value to close, its slot remembers the node that follows the last key's.
#define NEXT_NODE(loop) (s2v((loop) + 3)->value_.i)

ALWAYS_INLINE bool loop_over(lua_State *L, StkId loop, lua_Unsigned index, const TValue *item) {
  setivalue(s2v(loop + 4), l_castU2S(index + 1));
  setobj2s(L, loop + 5, item);
  return true;
}

ALWAYS_INLINE bool end_loop(StkId loop) {
  setnilvalue(s2v(loop + 4));
  return true;
}

ALWAYS_INLINE bool quick_ipairs(lua_State *L, StkId loop, Table *table) {
  if (!ttisinteger(s2v(loop + 2))) return false;
  lua_Unsigned index = l_castS2U(ivalue(s2v(loop + 2)));
  const TValue *item = l_likely(index < table->alimit) ? &table->array[index]
                                                       : luaH_getint(table, l_castU2S(index + 1));
  if (l_likely(!isempty(item))) return loop_over(L, loop, index, item);
  return table->metatable == NULL && end_loop(loop);
}

ALWAYS_INLINE bool quick_next_node(lua_State *L, StkId loop, const Table *table,
                                   lua_Unsigned index) {
  for (; index <= table->nodemask; index++, work_left--) {
    const Node *node = gnode(table, index);
    if (isempty(gval(node))) continue;
    getnodekey(L, s2v(loop + 4), node);
    setobj2s(L, loop + 5, gval(node));
    NEXT_NODE(loop) = l_castU2S(index + 1);
    return true;
  }
  return end_loop(loop);
}

// Whether the last key is still in the node where the loop left it.
ALWAYS_INLINE bool is_at_node(StkId loop, const Table *table) {
  const TValue *key = s2v(loop + 2);
  lua_Unsigned last = l_castS2U(NEXT_NODE(loop)) - 1;
  if (last > table->nodemask || keytt(gnode(table, last)) != rawtt(key)) return false;
  return iscollectable(key) ? gckey(gnode(table, last)) == gcvalue(key)
                            : ttisinteger(key) && keyival(gnode(table, last)) == ivalue(key);
}

ALWAYS_INLINE bool quick_next(lua_State *L, StkId loop, const Table *table) {
  const TValue *key = s2v(loop + 2);
  if (!ttisnil(s2v(loop + 3))) return false;
  if (is_at_node(loop, table)) return quick_next_node(L, loop, table, l_castS2U(NEXT_NODE(loop)));
  lua_Unsigned size = isrealasize(table) ? table->alimit : luaH_realasize(table);
  if (!ttisnil(key) && !(ttisinteger(key) && l_castS2U(ivalue(key)) - 1 < size)) return false;
  for (lua_Unsigned index = ttisnil(key) ? 0 : l_castS2U(ivalue(key)); index < size;
       index++, work_left--)
    if (!isempty(&table->array[index])) return loop_over(L, loop, index, &table->array[index]);
  return quick_next_node(L, loop, table, 0);
}

ALWAYS_INLINE bool quick_iteration(lua_State *L, StkId loop) {
  if (!ttislcf(s2v(loop)) || !ttistable(s2v(loop + 1))) return false;
  if (fvalue(s2v(loop)) == ipairsaux) return quick_ipairs(L, loop, hvalue(s2v(loop + 1)));
  return fvalue(s2v(loop)) == luaB_next && quick_next(L, loop, hvalue(s2v(loop + 1)));
}

#define FAST_TFORCALL                                                                              \
  if (GETARG_C(i) <= 2 && quick_iteration(L, RA(i))) {                                             \
    pc++;                                                                                          \
    goto l_tforloop;                                                                               \
  }

// Arithmetic and comparisons

// Ends a fast path. The compiler would otherwise keep its addresses and tags in registers for the
// code that follows, at the fast path's expense.
#define FORGET_OPERANDS __asm__ volatile("" : "+r"(pc));

#define FAST_ARITHMETIC(other, op)                                                                 \
  if (l_likely(ttisinteger(vRB(i)) && ttisinteger(other))) {                                       \
    lua_Integer result = intop(op, ivalue(vRB(i)), ivalue(other));                                 \
    setivalue(s2v(RA(i)), result);                                                                 \
    pc++;                                                                                          \
    vmbreak;                                                                                       \
  }                                                                                                \
  FORGET_OPERANDS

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

#define FAST_DIVISION(divisor, divide)                                                             \
  {                                                                                                \
    const TValue *left = vRB(i), *right = (divisor);                                               \
    lua_Unsigned result;                                                                           \
    if (ttisinteger(left) && ttisinteger(right) &&                                                 \
        divide(l_castS2U(ivalue(left)), l_castS2U(ivalue(right)), &result)) {                      \
      setivalue(s2v(RA(i)), l_castU2S(result));                                                    \
      pc++;                                                                                        \
      vmbreak;                                                                                     \
    }                                                                                              \
  }

// 1 or 0, or -1 if it takes more than a look.
ALWAYS_INLINE int quick_equal(const TValue *a, const TValue *b) {
  if (ttisinteger(a) && ttisinteger(b)) return ivalue(a) == ivalue(b);
  if (ttisshrstring(a) && ttisshrstring(b)) return gcvalue(a) == gcvalue(b);
  if (ttype(a) != ttype(b)) return 0;
  if (ttistable(a) && gcvalue(a) == gcvalue(b)) return 1;
  return -1;
}

#define FAST_COMPARISON(other)                                                                     \
  {                                                                                                \
    int cond = quick_equal(s2v(RA(i)), other);                                                     \
    if (cond >= 0) {                                                                               \
      docondjump();                                                                                \
      vmbreak;                                                                                     \
    }                                                                                              \
    savepc(L);                                                                                     \
  }
#define FAST_EQ FAST_COMPARISON(vRB(i))
#define FAST_EQK FAST_COMPARISON(KB(i))
