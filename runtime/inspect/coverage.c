#include "runtime/inspect/coverage.h"

#include "runtime/base/list.h"
#include "runtime/script/vm.h"
#include <ldebug.h>
#include <lopcodes.h>
#include <string.h>

enum { BLOCK = 16, EXACT_COUNTS = 10, COUNT_CLASSES = 16 };

// Each array has an entry for every instruction, function after function.
typedef struct ModuleCounts {
  size_t size; // 0 until the module is compiled; a multiple of BLOCK
  uint64_t *counts, *counts_at_news;
  uint16_t *classes_seen;
  int *lines; // 0 where the instruction does not make its line one with code
} ModuleCounts;

struct Coverage {
  const Cart *cart;
  ModuleCounts *modules; // in the cart's order
};

Coverage *coverage_create(const Cart *cart) {
  Coverage *coverage = or_abort(malloc(sizeof *coverage));
  *coverage = (Coverage){cart};
  while (arrlen(coverage->modules) < arrlen(cart->modules))
    arrput(coverage->modules, (ModuleCounts){0});
  vm_counting = true;
  return coverage;
}

void coverage_stop(void) {
  vm_counting = false;
}

void coverage_free(Coverage *coverage) {
  if (!coverage) return;
  coverage_stop();
  EACH(ModuleCounts, module, coverage->modules) {
    free(module->counts);
    free(module->counts_at_news);
    free(module->classes_seen);
    free(module->lines);
  }
  arrfree(coverage->modules);
  free(coverage);
}

static size_t instruction_count(const Proto *function) {
  size_t count = (size_t)function->sizecode;
  for (int i = 0; i < function->sizep; i++) count += instruction_count(function->p[i]);
  return count;
}

// The VM does some instructions as part of the one before, and the compiler adds others that the
// author did not write.
static bool is_own_step(const Proto *function, int pc) {
  OpCode opcode = GET_OPCODE(function->code[pc]);
  if (pc > 0 && testTMode(GET_OPCODE(function->code[pc - 1]))) return false;
  return pc < function->sizecode - 1 && !testMMMode(opcode) && opcode != OP_VARARGPREP &&
         opcode != OP_EXTRAARG && opcode != OP_TFORLOOP && opcode != OP_CLOSE;
}

// Returns where the next function starts.
static size_t attach(ModuleCounts *module, Proto *function, size_t at, bool is_first_time) {
  function->counts = module->counts + at;
  for (int pc = 0; is_first_time && pc < function->sizecode; pc++)
    if (is_own_step(function, pc)) module->lines[at + (size_t)pc] = luaG_getfuncline(function, pc);
  at += (size_t)function->sizecode;
  for (int i = 0; i < function->sizep; i++) at = attach(module, function->p[i], at, is_first_time);
  return at;
}

void coverage_watch(Coverage *coverage, Proto *function, const Module *source) {
  ModuleCounts *module = &coverage->modules[source - coverage->cart->modules];
  bool is_first_time = module->size == 0;
  if (is_first_time) {
    module->size = (instruction_count(function) / BLOCK + 1) * BLOCK;
    module->counts = or_abort(calloc(module->size, sizeof *module->counts));
    module->counts_at_news = or_abort(calloc(module->size, sizeof *module->counts_at_news));
    module->classes_seen = or_abort(calloc(module->size, sizeof *module->classes_seen));
    module->lines = or_abort(calloc(module->size, sizeof *module->lines));
  }
  attach(module, function, 0, is_first_time);
}

typedef struct Unused {
  Coverage *coverage;
  const Module *module;
} Unused;

static int compile_unused(lua_State *L) {
  const Unused *unused = lua_touserdata(L, 1);
  const Module *module = unused->module;
  script_compile(L, module->file, module->source.data, module->source.size);
  coverage_watch(unused->coverage, clLvalue(s2v(L->top.p - 1))->p, module);
  return 0;
}

void coverage_add_unused(Coverage *coverage, Machine *machine) {
  for (size_t i = 0; i < arrlenu(coverage->cart->modules); i++) {
    if (coverage->modules[i].size == 0)
      script_observe(machine, compile_unused, &(Unused){coverage, &coverage->cart->modules[i]},
                     &(Error){0}); // a module that does not compile has no lines
  }
}

int64_t *coverage_lines(const Coverage *coverage, size_t index) {
  const ModuleCounts *module = &coverage->modules[index];
  int64_t *lines = NULL;
  for (size_t i = 0; i < module->size; i++) {
    int line = module->lines[i];
    if (line <= 0) continue;
    while (arrlen(lines) <= line) arrput(lines, -1);
    lines[line] = MAX(lines[line], (int64_t)module->counts[i]);
  }
  return lines;
}

// Small counts are told apart, since a loop that gets one turn further may be one step of a puzzle.
static unsigned count_class(uint64_t count) {
  if (count <= EXACT_COUNTS) return (unsigned)count - 1;
  unsigned doublings = 63U - (unsigned)__builtin_clzll(count / EXACT_COUNTS);
  return MIN(EXACT_COUNTS + doublings, COUNT_CLASSES - 1);
}

static bool take_block_news(ModuleCounts *module, size_t first) {
  if (memcmp(module->counts + first, module->counts_at_news + first, BLOCK * sizeof(uint64_t)) == 0)
    return false;
  bool has_news = false;
  for (size_t i = first; i < first + BLOCK; i++) {
    uint64_t count = module->counts[i] - module->counts_at_news[i];
    if (count == 0) continue;
    module->counts_at_news[i] = module->counts[i];
    uint16_t bit = (uint16_t)(1U << count_class(count));
    has_news |= !(module->classes_seen[i] & bit);
    module->classes_seen[i] |= bit;
  }
  return has_news;
}

bool coverage_take_news(Coverage *coverage) {
  bool has_news = false;
  EACH(ModuleCounts, module, coverage->modules)
    for (size_t i = 0; i < module->size; i += BLOCK) has_news |= take_block_news(module, i);
  return has_news;
}

void coverage_forget_news(Coverage *coverage) {
  coverage_take_news(coverage);
  EACH(ModuleCounts, module, coverage->modules)
    if (module->size > 0) memset(module->classes_seen, 0, module->size * sizeof(uint16_t));
}
