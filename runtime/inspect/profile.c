#include "runtime/inspect/profile.h"

#include "runtime/base/list.h"
#include "runtime/script/vm.h"
#include <ctype.h>
#include <ldebug.h>
#include <ltable.h>
#include <stdatomic.h>
#include <string.h>

enum { DEPTH_LIMIT = 4096, NAME_LIMIT = 60 };

// A signal can find the VM halfway through anything, and so reads memory that is stale or freed.
#define READS_ANY_MEMORY __attribute__((no_sanitize("address")))

// The samples of one C function, called from one line.
typedef struct Site {
  int builtin, line;
  uint64_t samples;
} Site;

typedef struct Function {
  ProfileEntry entry;
  int *lines; // for each instruction
  Site *sites;
  uint64_t last_sample; // so that a recursive function counts once towards its total
} Function;

// Where a Proto or a C function is. `code` and `source` tell a Proto from one that `load` has since
// put at that address.
typedef struct Address {
  uintptr_t key;
  int number; // in Profile.functions; or, with no `code`, in Profile.builtins
  const Instruction *code;
  const TString *source;
} Address;

typedef struct PendingCall {
  int builtin, function, line;
} PendingCall;

struct Profile {
  const Cart *cart;
  const Machine *machine;
  Function *functions;
  int *first_functions; // for each module, where its functions start, or -1
  char **builtins;      // the names of the C functions
  Address *addresses;   // a hash map, which changes only while no sample counts
  uint64_t samples, outside;
  atomic_bool running;
  // A handler cannot allocate, so its samples of C functions wait here.
  int pending_count;
  PendingCall pending[PROFILE_BURST];
};

Profile *profile_create(const Cart *cart) {
  Profile *profile = or_abort(calloc(1, sizeof *profile));
  profile->cart = cart;
  for (size_t i = 0; i < arrlenu(cart->modules); i++) arrput(profile->first_functions, -1);
  return profile;
}

void profile_free(Profile *profile) {
  for (ptrdiff_t i = 0; i < arrlen(profile->functions); i++) {
    free((char *)profile->functions[i].entry.name);
    arrfree(profile->functions[i].lines);
    arrfree(profile->functions[i].sites);
  }
  arrfree(profile->functions);
  arrfree(profile->first_functions);
  hmfree(profile->addresses);
  texts_free(profile->builtins);
  free(profile);
}

// With the map not empty, this allocates nothing.
static Address *look_up(Profile *profile, uintptr_t key) {
  return hmgetp_null(profile->addresses, key);
}

static bool is_in_name(char letter) {
  return isalnum((unsigned char)letter) || letter == '_' || letter == '.' || letter == ':';
}

// Lua's functions have no names, so this reads "function NAME" or "NAME = function" in the source.
static char *name_in_line(const char *line) {
  static const char KEYWORD[] = "function";
  const char *line_end = line + strcspn(line, "\n"), *end = line, *start = line;
  const char *keyword = text_find(line, (size_t)(line_end - line), KEYWORD);
  if (keyword) {
    start = keyword + strlen(KEYWORD);
    start += strspn(start, " \t");
    for (end = start; is_in_name(*end);) end++;
  }
  if (keyword && end == start) {
    bool is_assigned = false;
    for (end = keyword; end > line && strchr(" \t=", end[-1]); end--) is_assigned |= end[-1] == '=';
    for (start = end; is_assigned && start > line && is_in_name(start[-1]);) start--;
  }
  if (end == start) return text_format("(unnamed)");
  return text_format("%.*s", (int)MIN(end - start, NAME_LIMIT), start);
}

static void add_functions(Profile *profile, const Proto *proto, const char *file,
                          const char *const *lines) {
  int line = proto->linedefined;
  char *name = line > 0 && line <= arrlen(lines) ? name_in_line(lines[line - 1])
                                                 : text_format("(top level)");
  Function function = {{name, file, MAX(line, 1)}};
  for (int pc = 0; pc < proto->sizecode; pc++) arrput(function.lines, luaG_getfuncline(proto, pc));
  arrput(profile->functions, function);
  for (int i = 0; i < proto->sizep; i++) add_functions(profile, proto->p[i], file, lines);
}

static void add_module(Profile *profile, const Proto *proto, size_t index) {
  const Module *module = &profile->cart->modules[index];
  AUTO_LIST const char **lines = NULL;
  arrput(lines, module->source.data);
  for (const char *end; (end = strchr(arrlast(lines), '\n'));) arrput(lines, end + 1);
  profile->first_functions[index] = (int)arrlen(profile->functions);
  add_functions(profile, proto, index == 0 ? profile->cart->main_name : module->file, lines);
}

// Returns the number of the next function.
static int add_addresses(Profile *profile, const Proto *proto, int function) {
  Address address = {(uintptr_t)proto, function++, proto->code, proto->source};
  hmputs(profile->addresses, address);
  for (int i = 0; i < proto->sizep; i++) function = add_addresses(profile, proto->p[i], function);
  return function;
}

static void note_compiled(void *context, Proto *proto, const Module *module) {
  Profile *profile = context;
  bool was_running = atomic_exchange(&profile->running, false);
  size_t index = (size_t)(module - profile->cart->modules);
  if (profile->first_functions[index] < 0) add_module(profile, proto, index);
  add_addresses(profile, proto, profile->first_functions[index]);
  profile->running = was_running;
}

static void add_builtin(Profile *profile, lua_CFunction function, const char *owner,
                        const char *name) {
  if (look_up(profile, (uintptr_t)function)) return;
  Address address = {(uintptr_t)function, (int)arrlen(profile->builtins)};
  hmputs(profile->addresses, address);
  arrput(profile->builtins, text_format("%s%s%s", owner, *owner ? "." : "", name));
}

// Lua's own libraries: the functions among the globals, and those in the tables there.
static void add_library(Profile *profile, const Table *table, const char *owner) {
  for (int i = 0; i < sizenode(table); i++) {
    const Node *node = gnode(table, i);
    const TValue *value = gval(node);
    if (isempty(value) || !keyisshrstr(node)) continue;
    const char *name = getstr(keystrval(node));
    if (ttislcf(value)) add_builtin(profile, fvalue(value), owner, name);
    if (ttisCclosure(value)) add_builtin(profile, clCvalue(value)->f, owner, name);
    if (ttistable(value) && !*owner && hvalue(value) != table)
      add_library(profile, hvalue(value), name);
  }
}

void profile_attach(Profile *profile, Machine *machine, MachineHost *host) {
  profile->machine = machine;
  host->compiled = note_compiled;
  host->context = profile;
  const Script *script = machine->script;
  for (int i = 0; i < script->topic_count; i++)
    for (const ApiFunction *entry = script->topics[i]->functions; entry && entry->name; entry++)
      add_builtin(profile, entry->call, "", entry->name);
  add_library(profile, hvalue(registry_slot(script->main, LUA_RIDX_GLOBALS)), "");
}

void profile_resume(Profile *profile) {
  profile->running = true;
}

static void count_call(Function *caller, PendingCall call) {
  ptrdiff_t i = 0, count = arrlen(caller->sites);
  while (i < count &&
         (caller->sites[i].builtin != call.builtin || caller->sites[i].line != call.line))
    i++;
  if (i == count) arrput(caller->sites, ((Site){call.builtin, call.line}));
  caller->sites[i].samples++;
}

void profile_pause(Profile *profile) {
  profile->running = false;
  for (int i = 0; i < profile->pending_count; i++)
    count_call(&profile->functions[profile->pending[i].function], profile->pending[i]);
  profile->pending_count = 0;
}

// Any pointer that passes can be read, if not trusted.
static bool is_in_arena(const Profile *profile, const void *pointer, size_t size) {
  uintptr_t offset = (uintptr_t)pointer - (uintptr_t)profile->machine->arena;
  return pointer && offset <= ARENA_SIZE - size && offset % sizeof(void *) == 0;
}

READS_ANY_MEMORY static const Address *find_address(Profile *profile, const TValue *value) {
  const LClosure *closure = (const LClosure *)value->value_.gc;
  if (!ttisLclosure(value) || !is_in_arena(profile, closure, sizeof *closure)) return NULL;
  const Proto *proto = closure->p;
  if (!is_in_arena(profile, proto, sizeof *proto)) return NULL;
  const Address *address = look_up(profile, (uintptr_t)proto);
  return address && address->code == proto->code && address->source == proto->source ? address
                                                                                     : NULL;
}

// Returns -1 for a value that is not a C function with a name.
READS_ANY_MEMORY static int find_builtin(Profile *profile, const TValue *value) {
  const CClosure *closure = (const CClosure *)value->value_.gc;
  bool is_closure = ttisCclosure(value) && is_in_arena(profile, closure, sizeof *closure);
  if (!is_closure && !ttislcf(value)) return -1;
  const Address *address = look_up(profile, (uintptr_t)(is_closure ? closure->f : fvalue(value)));
  return address && !address->code ? address->number : -1;
}

// `address` is the innermost of the cart's functions, and `builtin` what it is in, if anything.
static void count_innermost(Profile *profile, const Address *address, const Instruction *next,
                            int builtin) {
  Function *function = &profile->functions[address->number];
  size_t pc = ((uintptr_t)next - (uintptr_t)address->code) / sizeof *next - 1;
  if (builtin < 0 || pc >= arrlenu(function->lines) || profile->pending_count == PROFILE_BURST)
    function->entry.own++;
  else
    profile->pending[profile->pending_count++] =
        (PendingCall){builtin, address->number, function->lines[pc]};
}

READS_ANY_MEMORY void profile_sample(Profile *profile) {
  if (!profile->running) return;
  uint64_t sample = ++profile->samples;
  const lua_State *thread = profile->machine->script->running;
  const CallInfo *call = is_in_arena(profile, thread, sizeof *thread) ? thread->ci : NULL;
  int builtin = -1;
  bool in_cart = false;
  for (int depth = 0; depth < DEPTH_LIMIT && is_in_arena(profile, call, sizeof *call); depth++) {
    if (call == &thread->base_ci) {
      thread = thread->resumer;
      call = is_in_arena(profile, thread, sizeof *thread) ? thread->ci : NULL;
      continue;
    }
    if (!is_in_arena(profile, call->func.p, sizeof *call->func.p)) break;
    const TValue *value = s2v(call->func.p);
    const Address *address = find_address(profile, value);
    if (address) {
      if (!in_cart) count_innermost(profile, address, call->u.l.savedpc, builtin);
      in_cart = true;
      Function *function = &profile->functions[address->number];
      function->entry.total += function->last_sample != sample;
      function->last_sample = sample;
    } else if (depth == 0) {
      builtin = find_builtin(profile, value);
    }
    call = call->previous;
  }
  profile->outside += !in_cart;
}

uint64_t profile_sample_count(const Profile *profile) {
  return profile->samples;
}

ProfileResult profile_result(const Profile *profile) {
  ProfileResult result = {.samples = profile->samples, .outside = profile->outside};
  EACH(const Function, function, profile->functions) {
    if (function->entry.total > 0) arrput(result.functions, function->entry);
    EACH(const Site, site, function->sites) {
      ProfileEntry call = {profile->builtins[site->builtin], function->entry.file, site->line,
                           site->samples};
      arrput(result.calls, call);
    }
  }
  return result;
}
