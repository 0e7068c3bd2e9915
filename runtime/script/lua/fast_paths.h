// Part of Lua's lvm.c: the common cases of some instructions. A FAST_ macro opens its instruction's
// handler, and either finishes the instruction or falls through to Lua's own code.
#pragma once

#include "lapi.h"

int luaB_next(lua_State *L);
int ipairsaux(lua_State *L);
int luaB_yield(lua_State *L);

// Calls

// Whether a call needs neither a new CallInfo nor more stack.
#define HAS_ROOM(top, slots)                                                                       \
  (l_likely(callee != NULL &&                                                                      \
            (uintptr_t)(top) + (slots) * sizeof(StackValue) < (uintptr_t)L->stack_last.p))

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

ALWAYS_INLINE void move_results(lua_State *L, StkId to, StkId from, int count, int wanted) {
  if (wanted == LUA_MULTRET) wanted = count;
  work_left -= wanted;
  for (int n = 0; n < wanted; n++) {
    if (l_likely(n < count)) {
      setobjs2s(L, to + n, from + n);
    } else {
      setnilvalue(s2v(to + n));
    }
  }
  L->top.p = to + wanted;
}

// A function with values to close changes its `nresults`, and so takes the long way back.
ALWAYS_INLINE void quick_results(lua_State *L, CallInfo *callee, int count) {
  if (l_likely(count == 1 && (callee->nresults == 1 || callee->nresults == LUA_MULTRET))) {
    setobjs2s(L, callee->func.p, L->top.p - 1);
    L->top.p = callee->func.p + 1;
  } else if (l_likely(!hastocloseCfunc(callee->nresults))) {
    move_results(L, callee->func.p, L->top.p - count, count, callee->nresults);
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

// A yield with no C function between it and its resume just returns there. Throwing is slow, above
// all in a browser.
#define FAST_YIELD(function, arguments_end, wanted)                                                \
  if (l_unlikely(fvalue(s2v(function)) == luaB_yield) && L->nCcalls == L->resumeCcalls) {          \
    vm_spend(VM_CALL_WORK);                                                                        \
    L->top.p = (arguments_end);                                                                    \
    if (callee == NULL) callee = luaE_extendCI(L);                                                 \
    ENTER_CALLEE(function, L->top.p, wanted, CIST_C);                                              \
    callee->u.c.k = NULL;                                                                          \
    callee->u2.nyield = cast_int(L->top.p - (function)) - 1;                                       \
    L->status = LUA_YIELD;                                                                         \
    return;                                                                                        \
  }

#define FAST_CALL                                                                                  \
  FAST_LEAF {                                                                                      \
    StkId function = RA(i), end = OPERAND(i, 2) ? ARGUMENTS_END(function) : L->top.p;              \
    CallInfo *callee = ci->next;                                                                   \
    int wanted = (int)(wide(OPERAND(i, 3)) >> 4) - 1;                                              \
    savepc(L);                                                                                     \
    if (ttisLclosure(s2v(function))) {                                                             \
      LClosure *closure = clLvalue(s2v(function));                                                 \
      const Proto *proto = closure->p;                                                             \
      if (HAS_ROOM(end, proto->maxstacksize)) {                                                    \
        vm_spend(VM_CALL_WORK + (int64_t)proto->sizecode);                                         \
        for (; l_unlikely(end <= function + proto->numparams); work_left--)                        \
          setnilvalue(s2v(end++));                                                                 \
        L->top.p = end;                                                                            \
        ENTER_CALLEE(function, function + 1 + proto->maxstacksize, wanted, 0);                     \
        ci = callee;                                                                               \
        cl = closure;                                                                              \
        k = proto->k;                                                                              \
        pc = ci->u.l.savedpc = proto->code;                                                        \
        base = function + 1;                                                                       \
        vmbreak;                                                                                   \
      }                                                                                            \
    } else if (ttislcf(s2v(function))) {                                                           \
      FAST_YIELD(function, end, wanted)                                                            \
      if (HAS_ROOM(end, LUA_MINSTACK)) {                                                           \
        CALL_C(function, end, wanted);                                                             \
        if (callee->nresults != 0) quick_results(L, callee, count);                                \
        L->ci = ci;                                                                                \
        updatebase(ci);                                                                            \
        vmbreak;                                                                                   \
      }                                                                                            \
    }                                                                                              \
  }

// Several values, from a function that has nothing to close and no extra arguments.
#define FAST_RETURN                                                                                \
  if (l_likely(!TESTARG_k(i) && OPERAND(i, 3) == 0 && OPERAND(i, 2) != 0)) {                       \
    int count = GETARG_B(i) - 1;                                                                   \
    refundrest();                                                                                  \
    move_results(L, base - 1, RA(i), count, ci->nresults);                                         \
    L->ci = ci->previous;                                                                          \
    goto ret;                                                                                      \
  }

// After a C function, as in `return setmetatable(...)`, the next instruction returns whatever is on
// the stack. A Lua function takes over this call's frame.
#define FAST_TAILCALL                                                                              \
  {                                                                                                \
    StkId function = RA(i), end = ARGUMENTS_END(function);                                         \
    CallInfo *callee = ci->next;                                                                   \
    bool plain = GETARG_B(i) != 0 && GETARG_C(i) == 0 && !TESTARG_k(i);                            \
    savepc(L);                                                                                     \
    if (ttislcf(s2v(function)) && plain) FAST_YIELD(function, end, LUA_MULTRET)                    \
    if (ttislcf(s2v(function)) && plain && HAS_ROOM(end, LUA_MINSTACK)) {                          \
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

#define FAST_MOVE                                                                                  \
  size_t from = OPERAND(i, 2);                                                                     \
  SET_REGISTER(OPERAND(i, 1), REGISTER(from)->value_, REGISTER(from)->tt_)

#define FAST_GETUPVAL                                                                              \
  const TValue *from = UPVALUE(2)->v.p;                                                            \
  SET_REGISTER(OPERAND(i, 1), from->value_, from->tt_)
