#include "runtime/inspect/why.h"

#include "runtime/inspect/inspecting.h"
#include <ldebug.h>
#include <lopcodes.h>
#include <math.h>
#include <stdlib.h>

// No drawing writes this bit to the screen, so its loss shows that one did.
enum { UNTOUCHED = 0x80 };

// An instruction in one of the cart's files.
typedef struct Site {
  const Proto *function; // NULL for none
  int pc;
} Site;

typedef struct Question {
  Machine *machine;
  Site suspect; // what has run since the last look, if it could be the cause

  // About a pixel.
  uint8_t *pixel, color;
  bool is_marked;
  Cause call, *calls;

  // About a value.
  const StatePath *path;
  lua_State *reader; // a stack of its own, since the cart's must not move
  Reading reading;
  Cause writer;
} Question;

// The VM's watcher has no context.
static Question *question;

// Code from `load` and the API's own modules work for the line that called them.
static Site present_site(lua_State *L) {
  for (CallInfo *call = L->ci; call != &L->base_ci; call = call->previous) {
    const Proto *function = isLua(call) ? ci_func(call)->p : NULL;
    if (function && getstr(function->source)[0] == '@')
      return (Site){function, pcRel(call->u.l.savedpc, function)};
  }
  return (Site){0};
}

static void blame_suspect(Cause *cause) {
  const char *file = getstr(question->suspect.function->source) + 1;
  if (strcmp(file, "main.lua") == 0) file = question->machine->host->cart->main_name;
  snprintf(cause->file, sizeof cause->file, "%s", file);
  cause->line = luaG_getfuncline(question->suspect.function, question->suspect.pc);
}

static void watch(Question *asked, void (*watcher)(lua_State *L), FrameRunner *run, void *context) {
  bool was_counting = vm_counting;
  question = asked;
  vm_watcher = watcher;
  vm_counting = true;
  run(context);
  vm_counting = was_counting;
  vm_watcher = NULL;
}

// Pixels.

static void look_at_pixel(void) {
  if (!question->suspect.function) return;

  uint8_t found = *question->pixel;
  *question->pixel &= COLOR_COUNT - 1;
  if (found != (question->color | (question->is_marked ? UNTOUCHED : 0))) {
    blame_suspect(&question->call);
    if (arrlen(question->calls) == 2 * WHY_CALL_LIMIT) arrdeln(question->calls, 0, WHY_CALL_LIMIT);
    arrput(question->calls, question->call);
  }
  question->suspect.function = NULL;
}

static bool is_screen(const TValue *value) {
  const ApiType *type = ttisfulluserdata(value) ? api_type_of(gcvalue(value)) : NULL;
  return type && type->object->size == sizeof(Grid *) &&
         *(Grid **)contents_of(gcvalue(value)) == question->machine->canvas.screen;
}

static void describe_call(const ApiFunction *entry, StkId function, StkId end) {
  AUTO(Bytes) text = text_begin();
  text_add_format(&text, "%s(", entry->name);
  StkId first = function + (strchr(entry->name, ':') ? 2 : 1);
  for (StkId argument = first; argument < end && text.size < sizeof question->call.call;
       argument++) {
    char value[INSPECT_TEXT_SIZE];
    inspect_describe(s2v(argument), value, sizeof value);
    text_add_format(&text, "%s%s", argument == first ? "" : ", ", value);
  }
  snprintf(question->call.call, sizeof question->call.call, "%s)", text.data);
  for (char *newline; (newline = strchr(question->call.call, '\n'));) *newline = ' ';
}

static void watch_pixel(lua_State *L) {
  look_at_pixel();
  Instruction next = L->ci->u.l.savedpc[-1];
  if (GET_OPCODE(next) != OP_CALL && GET_OPCODE(next) != OP_TAILCALL) return;
  StkId function = L->ci->func.p + 1 + GETARG_A(next);
  StkId end = GETARG_B(next) ? function + GETARG_B(next) : L->top.p;
  if (ttisLclosure(s2v(function))) return;

  // `pcall` and its kin may be handed a drawing call.
  const ApiFunction *entry = find_entry(L, s2v(function));
  if (!entry && function + 1 < end) entry = find_entry(L, s2v(++function));
  if (entry)
    describe_call(entry, function, end);
  else
    snprintf(question->call.call, sizeof question->call.call, "a call through Lua's library");

  // The mark would mislead a call that reads the screen, as one with a result may.
  question->is_marked = entry && !strstr(entry->signature, "): ");
  for (StkId argument = function + 1; argument < end; argument++)
    question->is_marked &= !is_screen(s2v(argument));
  question->suspect = present_site(L);
  question->color = *question->pixel;
  if (question->is_marked && question->suspect.function) *question->pixel |= UNTOUCHED;
}

Cause *why_pixel(Machine *machine, int x, int y, FrameRunner *run, void *context) {
  Question asked = {machine, .pixel = grid_row(machine->canvas.screen, y) + x};
  watch(&asked, watch_pixel, run, context);
  look_at_pixel();
  question = NULL;

  Cause *last_first = NULL;
  while (arrlen(asked.calls) > 0 && arrlen(last_first) < WHY_CALL_LIMIT)
    arrput(last_first, arrpop(asked.calls));
  arrfree(asked.calls);
  return last_first;
}

// Values.

// For the keys that a row's name does not spell out.
static void push_by_search(lua_State *L, const char *name) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    char candidate[INSPECT_TEXT_SIZE];
    inspect_name_key(stack_value(L, -2), candidate);
    if (strcmp(candidate, name) == 0) return;
  }
  lua_pushnil(L);
}

// Pushes a field of the value on top of the stack.
static void push_field(lua_State *L, const char *name) {
  char *end;
  lua_Integer index = strtoll(name + (name[0] == '['), &end, 10);
  bool is_index = name[0] == '[' && strcmp(end, "]") == 0;
  if (is_index)
    lua_pushinteger(L, index);
  else
    lua_pushstring(L, name);

  if (object_type(L, -2)) {
    lua_gettable(L, -2);
  } else if (!lua_istable(L, -2)) {
    lua_pushnil(L);
  } else if (lua_rawget(L, -2) == LUA_TNIL && !is_index &&
             (name[0] == '[' || strlen(name) == INSPECT_TEXT_SIZE - 1)) {
    lua_pop(L, 1);
    push_by_search(L, name);
  }
}

static int read_path(lua_State *L) {
  Question *asked = lua_touserdata(L, 1);
  script_push_state(L);
  for (int i = 0; i < asked->path->count; i++) {
    push_field(L, asked->path->keys[i]);
    lua_replace(L, 2);
    lua_settop(L, 2);
  }

  const TValue *value = stack_value(L, -1);
  if (ttisnil(value)) return 0;
  asked->reading.digest = reload_value_digest(value);
  if (is_object(value)) asked->reading.digest += luaH_identity(gcvalue(value));
  if (ttisnumber(value)) asked->reading.number = nvalue(value);
  return 0;
}

Reading why_read(Machine *machine, const StatePath *path) {
  Question asked = {.path = path, .reading = {0, NAN}};
  WORK_SCOPE(WORK_UNLIMITED);
  script_observe(machine, read_path, &asked, &(Error){0}); // a removed body has no fields
  return asked.reading;
}

// In the middle of an instruction the collector must not run, and the cart must pay nothing.
static void look_at_value(void) {
  if (!question->suspect.function) return;
  lua_State *L = question->reader;
  WORK_SCOPE(WORK_UNLIMITED);
  Tally tally = tally_of(L);
  lu_byte was_stopped = G(L)->gcstp, had_no_emergency = G(L)->gcstopem;
  G(L)->gcstp |= GCSTPGC;
  G(L)->gcstopem = true;

  uint64_t before = question->reading.digest;
  question->reading.digest = 0;
  lua_pushcfunction(L, read_path);
  lua_pushlightuserdata(L, question);
  lua_pcall(L, 1, 0, 0);
  lua_settop(L, 0);
  if (question->reading.digest != before) blame_suspect(&question->writer);

  G(L)->gcstp = was_stopped;
  G(L)->gcstopem = had_no_emergency;
  tally_set(L, tally);
}

static void watch_value(lua_State *L) {
  look_at_value();
  OpCode next = GET_OPCODE(L->ci->u.l.savedpc[-1]);
  bool may_write = (next >= OP_SETTABUP && next <= OP_SETFIELD) ||
                   (next >= OP_CALL && next <= OP_RETURN1) || next == OP_TFORCALL;
  question->suspect = may_write ? present_site(L) : (Site){0};
}

static int make_reader(lua_State *L) {
  Question *asked = lua_touserdata(L, 1);
  asked->reader = lua_newthread(L);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &question);
  return 0;
}

Cause why_value(Machine *machine, const StatePath *path, FrameRunner *run, void *context) {
  Question asked = {machine, .path = path, .reading = why_read(machine, path)};
  if (!script_observe(machine, make_reader, &asked, &(Error){0}))
    return asked.writer; // a full heap gives no line

  watch(&asked, watch_value, run, context);
  if (!machine->script->wrecked) look_at_value();
  question = NULL;
  return asked.writer;
}
