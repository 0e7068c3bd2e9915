#include "runtime/script/advice.h"

#include "runtime/script/vm.h"
#include <lopcodes.h>
#include <ltable.h>
#include <string.h>

enum { NAME_SIZE = 41, SEARCH_LIMIT = 4096, CLASS_DEPTH = 4 };

typedef struct Advice {
  const char *subject, *text;
} Advice;

static const Advice FOREIGN_NAMES[] = {
    {"cls", "use clear(color)"},
    {"pset", "use setPixel(x, y, color)"},
    {"pget", "use getPixel(x, y)"},
    {"rect", "use rectStroke or rectFill, with x, y, width, height and color"},
    {"rectfill", "use rectFill(x, y, width, height, color), which takes a size, not a corner"},
    {"circ", "use circStroke or circFill, with x, y, radius and color"},
    {"spr", "use sprite(x, y, n), with the number last"},
    {"sspr", "use sprite(x, y, n, brighten, flipH, flipV, scale)"},
    {"mget", "use getTile(x, y), which gives nil or a table with the number and type"},
    {"mset", "use setTile(x, y, n)"},
    {"fget", "give the sprite a type, and read getTile(x, y).type"},
    {"pal", "use colorSwap(from, to)"},
    {"fillp", "use dither(pattern)"},
    {"btn", "read the fields of input in update(state, input), such as input.left"},
    {"btnp", "read the fields of input in update(state, input), such as input.aPressed"},
    {"sfx", "use playPhrase(n)"},
    {"music", "use playSong(n, loop)"},
    {"rnd", "use math.random() * x, or random(low, high)"},
    {"srand", "use math.randomseed(x)"},
    {"flr", "use math.floor(x), or x // 1"},
    {"mid", "use clamp(x, low, high)"},
    {"atan2", "use math.atan(y, x), which gives radians"},
    {"sin", "use math.sin, which takes radians"},
    {"cos", "use math.cos, which takes radians"},
    {"add", "use table.insert(list, value)"},
    {"del", "use table.remove(list, index)"},
    {"deli", "use table.remove(list, index)"},
    {"all", "use for _, item in ipairs(list) do"},
    {"foreach", "use for _, item in ipairs(list) do"},
    {"tostr", "use tostring"},
    {"tonum", "use tonumber"},
    {"cocreate", "use coroutine.create"},
    {"coresume", "use coroutine.resume"},
    {"unpack", "use table.unpack; for a library from Lua 5.1, first set unpack = table.unpack"},
    {"loadstring", "use load"},
    {"love", "this code is written for LÖVE, whose calls a cart does not have"},
    {"printh", "use log(...)"},
    {"console", "use log(...)"},
    {"cartdata", "give the cart an id, and use saveData(value) and loadData()"},
    {"dset", "use saveData(value)"},
    {"dget", "use loadData()"},
    {"time", "carts have no clock: count frames in update, at 60 a second"},
    {"os", "carts have no clock or system: count frames in update, at 60 a second"},
    {"io", "carts have no files: use log(...), saveData(value) or require(name)"},
    {"state", "state is the first parameter of init, update and draw"},
    {"input", "input is the second parameter of update(state, input)"},
};

// Each subject is looked for in the line of a syntax error.
static const Advice FOREIGN_SYNTAX[] = {
    {"+=", "Lua has no +=: write x = x + 1"},
    {"++", "Lua has no ++: write x = x + 1"},
    {"-=", "Lua has no -=: write x = x - 1"},
    {"*=", "Lua has no *=: write x = x * 2"},
    {"/=", "Lua has no /=: write x = x / 2"},
    {"%=", "Lua has no %=: write x = x % 2"},
    {"..=", "Lua has no ..=: write text = text .. more"},
    {"!=", "Lua writes != as ~="},
    {"===", "Lua writes === as =="},
    {"!", "Lua writes ! as not"},
    {"&&", "Lua writes && as and"},
    {"||", "Lua writes || as or"},
    {"\\", "Lua divides and floors with //"},
    {"//", "Lua's comments start with --"},
};

const char *advice_for_name(const char *name) {
  for (size_t i = 0; i < COUNT_OF(FOREIGN_NAMES); i++)
    if (strcmp(FOREIGN_NAMES[i].subject, name) == 0) return FOREIGN_NAMES[i].text;
  return NULL;
}

static void add(Error *error, const char *before, const char *text, const char *after) {
  TEXT_APPEND(error->message, "; %s%s%s", before, text, after);
}

// The search for the key that is most like `wanted`.
typedef struct Search {
  const char *wanted, *found;
  int distance; // the next find must be nearer than this
} Search;

static Search search_for(const char *wanted) {
  return (Search){wanted, NULL, MIN((int)strlen(wanted) / 4, 2) + 1};
}

static void search_table(Search *search, const Table *table) {
  for (int i = 0; i < MIN(sizenode(table), SEARCH_LIMIT); i++) {
    const Node *node = gnode(table, i);
    if (isempty(gval(node)) || !keyisshrstr(node)) continue;
    const char *key = getstr(keystrval(node));
    int distance = text_distance(search->wanted, key);
    if (distance >= search->distance || strcmp(key, search->wanted) == 0) continue;
    search->found = key;
    search->distance = distance;
  }
}

static const TValue *raw_field(const Table *table, const char *name) {
  for (int i = 0; table && i < MIN(sizenode(table), SEARCH_LIMIT); i++) {
    const Node *node = gnode(table, i);
    if (!isempty(gval(node)) && keyisshrstr(node) && strcmp(getstr(keystrval(node)), name) == 0)
      return gval(node);
  }
  return NULL;
}

static const Table *table_field(const Table *table, const char *name) {
  const TValue *value = raw_field(table, name);
  return value && ttistable(value) ? hvalue(value) : NULL;
}

static void advise_on_global(Error *error, lua_State *L, const char *name) {
  const Table *globals = hvalue(registry_slot(L, LUA_RIDX_GLOBALS));
  const char *advice = advice_for_name(name);
  Search search = search_for(name);
  search_table(&search, globals);
  if (advice)
    add(error, "", advice, "");
  else if (raw_field(table_field(globals, "math"), name))
    add(error, "did you mean math.", name, "?");
  else if (search.found)
    add(error, "did you mean ", search.found, "?");
}

static void advise_on_method(Error *error, CallInfo *call, const char *name) {
  Instruction instruction = call->u.l.savedpc[-1];
  if (GET_OPCODE(instruction) != OP_CALL && GET_OPCODE(instruction) != OP_TAILCALL) return;
  const TValue *self = s2v(call->func.p + 1 + GETARG_A(instruction) + 1);
  const Table *methods = ttisfulluserdata(self) ? uvalue(self)->metatable
                         : ttistable(self)      ? hvalue(self)
                                                : NULL;
  Search search = search_for(name);
  for (int depth = 0; methods && depth < CLASS_DEPTH; depth++) {
    search_table(&search, methods);
    methods = table_field(methods->metatable, "__index");
  }
  if (search.found) add(error, "did you mean ", search.found, "?");
}

// NULL if the error is in no module.
static const char *source_line(const Cart *cart, const Error *error) {
  const Module *module = cart_module_named(cart, error->file);
  const char *line = module ? module->source.data : NULL;
  for (int number = error->line; line && number > 1; number--)
    if ((line = strchr(line, '\n'))) line++;
  return line;
}

// The token at which Lua gave up must belong to the foreign syntax, or that may be in a string.
void advice_add_for_syntax(Error *error, const char *line) {
  const char *near = strstr(error->message, " near '");
  char token = near ? near[strlen(" near '")] : '\0';
  for (size_t i = 0; line && i < COUNT_OF(FOREIGN_SYNTAX); i++) {
    const char *subject = FOREIGN_SYNTAX[i].subject;
    if (subject[0] != token || !text_find(line, strcspn(line, "\n"), subject)) continue;
    add(error, "", FOREIGN_SYNTAX[i].text, "");
    return;
  }
}

// Whether the message has `start`, and then a name that ends with a quote.
static bool read_name(const char *message, const char *start, char name[NAME_SIZE]) {
  const char *found = strstr(message, start);
  return found && sscanf(found + strlen(start), "%40[^']", name) == 1;
}

void advice_add(Error *error, const Cart *cart, lua_State *thread, CallInfo *call) {
  char name[NAME_SIZE];
  if (read_name(error->message, "a nil value (global '", name))
    advise_on_global(error, thread, name);
  // Only while the failed call is still there: the message may be one that was caught and raised
  // again.
  else if (call && read_name(error->message, "attempt to call a nil value (method '", name))
    advise_on_method(error, call, name);
  else
    advice_add_for_syntax(error, source_line(cart, error));
}
