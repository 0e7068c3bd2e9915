// Says where a cart failed, in terms of its own files and functions.
#include "runtime/script/vm.h"

#include "runtime/script/advice.h"
#include <ctype.h>
#include <ltable.h>
#include <stdlib.h>
#include <string.h>

enum { TRACE_LINES = 12 };

// A walk outwards through the calls, and from each coroutine on to the one that resumed it.
typedef struct Walk {
  lua_State *thread;
  CallInfo *call;
  lua_Debug info;
} Walk;

static Walk walk_from(lua_State *thread) {
  return (Walk){.thread = thread, .call = thread->ci};
}

static bool next_lua_call(Walk *walk) {
  while (walk->thread) {
    CallInfo *call = walk->call;
    if (call == &walk->thread->base_ci) {
      walk->thread = walk->thread->resumer;
      walk->call = walk->thread ? walk->thread->ci : NULL;
      continue;
    }
    walk->call = call->previous;
    if (!isLua(call)) continue;
    walk->info.i_ci = call;
    lua_getinfo(walk->thread, "Sl", &walk->info);
    if (walk->info.currentline > 0) return true;
  }
  return false;
}

// Code that came from `load` has no file to look at.
static bool next_call_in_file(Walk *walk) {
  while (next_lua_call(walk))
    if (walk->info.source[0] == '@') return true;
  return false;
}

void traceback_place(lua_State *thread, char *text, size_t size) {
  Walk walk = walk_from(thread);
  text[0] = '\0';
  if (next_lua_call(&walk))
    snprintf(text, size, "%s:%d: ", walk.info.short_src, walk.info.currentline);
}

// The length of the "FILE.lua:LINE: " that starts `text`, or 0.
static size_t place_size(const char *text) {
  size_t size = strcspn(text, ":\n");
  if (size < 4 || strncmp(text + size - 4, ".lua:", 5) != 0) return 0;
  const char *line = text + size + 1, *end = line;
  while (isdigit((unsigned char)*end)) end++;
  return end > line && end[0] == ':' && end[1] == ' ' ? (size_t)(end + 2 - text) : 0;
}

static const char *shown_name(const Cart *cart, const char *file) {
  return strcmp(file, "main.lua") == 0 ? cart->main_name : file;
}

// Callbacks are called from C, so Lua has no name for them.
static const char *global_name(lua_State *L, const TValue *function) {
  const Table *globals = hvalue(registry_slot(L, LUA_RIDX_GLOBALS));
  for (int i = 0; i < sizenode(globals); i++) {
    const Node *node = gnode(globals, i);
    if (keyisshrstr(node) && ttisLclosure(gval(node)) && gcvalue(gval(node)) == gcvalue(function))
      return getstr(keystrval(node));
  }
  return NULL;
}

static void append(Error *error, const char *format, ...) PRINTF_LIKE(2);
static void append(Error *error, const char *format, ...) {
  size_t used = strlen(error->trace), room = sizeof error->trace - used;
  va_list arguments;
  va_start(arguments, format);
  if ((size_t)vsnprintf(error->trace + used, room, format, arguments) >= room)
    error->trace[used] = '\0';
  va_end(arguments);
}

static void append_call(Error *error, const Cart *cart, Walk *walk) {
  lua_Debug *info = &walk->info;
  lua_getinfo(walk->thread, "n", info);
  const char *file = shown_name(cart, info->short_src);
  const char *name = info->name ? info->name : global_name(walk->thread, s2v(info->i_ci->func.p));
  if (name)
    append(error, "  %s:%d: in %.80s\n", file, info->currentline, name);
  else if (info->linedefined == 0)
    append(error, "  %s:%d: at the top level\n", file, info->currentline);
  else
    append(error, "  %s:%d: in the function at line %d\n", file, info->currentline,
           info->linedefined);
}

static void write_message(lua_State *thread, const Cart *cart, const char *message, Error *error) {
  // coroutine.wrap puts its caller's place before the real one.
  for (size_t size; (size = place_size(message)) && place_size(message + size);) message += size;
  Walk walk = walk_from(thread);
  if (place_size(message)) {
    size_t size = strcspn(message, ":");
    char file[sizeof error->file];
    snprintf(file, sizeof file, "%.*s", (int)size, message);
    fail_at(error, ERROR_CART, shown_name(cart, file), (int)strtol(message + size + 1, NULL, 10),
            "%.2000s", message + place_size(message));
  } else if (next_call_in_file(&walk)) {
    fail_at(error, ERROR_CART, shown_name(cart, walk.info.short_src), walk.info.currentline,
            "%.2000s", message);
  } else {
    fail_at(error, ERROR_CART, cart->main_name, 0, "%.2000s", message);
  }
}

void traceback_describe(lua_State *thread, const char *message, Error *error) {
  const Cart *cart = machine_of(thread)->host->cart;
  write_message(thread, cart, message, error);
  Walk innermost = walk_from(thread), walk = innermost;
  advice_add(error, cart, thread, next_lua_call(&innermost) ? innermost.info.i_ci : NULL);
  for (int lines = 0; next_call_in_file(&walk); lines++) {
    if (lines == TRACE_LINES) {
      append(error, "  ...\n");
      break;
    }
    append_call(error, cart, &walk);
  }
}
