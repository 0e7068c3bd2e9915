#include "api/support/save_data.h"

#include "api/support/assets.h"

#include "runtime/cart/save.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { WORK_PER_ANCESTOR = 8 };

// In units of work.
enum { VALUE_COST = 150, FLOAT_COST = 3000, BYTE_COST = 4 };

enum { SHORTEST_ENTRY = sizeof "a=1," - 1 };

// A boolean, number or string. The Lua stack keeps a string's bytes alive.
typedef struct Scalar {
  SaveStepKind kind;
  int64_t integer;
  double number;
  Span string;
} Scalar;

typedef struct Entry {
  Scalar key;
  int value_index;
} Entry;

typedef struct Writer {
  lua_State *L;
  char *text;
  size_t size;
  int keyed_entries; // met so far, in all tables
  int depth;
  struct {
    int table_index;
    Scalar key;
  } path[SAVE_DEPTH_LIMIT];
} Writer;

static _Noreturn void too_large(const Writer *writer) {
  call_error(writer->L, "the data is too large: a save holds %d KiB", SAVE_VALUE_LIMIT >> 10);
}

static void put(Writer *writer, Span text) {
  if (text.size > SAVE_VALUE_LIMIT - writer->size) too_large(writer);
  work_charge((int64_t)text.size * BYTE_COST);
  memcpy(writer->text + writer->size, text.text, text.size);
  writer->size += text.size;
}

static bool to_scalar(lua_State *L, int index, Scalar *scalar) {
  int type = lua_type(L, index);
  if (type == LUA_TBOOLEAN)
    *scalar = (Scalar){SAVE_BOOLEAN, lua_toboolean(L, index)};
  else if (lua_isinteger(L, index))
    *scalar = (Scalar){SAVE_INTEGER, lua_tointeger(L, index)};
  else if (type == LUA_TNUMBER)
    *scalar = (Scalar){SAVE_FLOAT, .number = lua_tonumber(L, index)};
  else if (type == LUA_TSTRING)
    *scalar = (Scalar){SAVE_STRING};
  else
    return false;
  if (type == LUA_TSTRING) scalar->string.text = lua_tolstring(L, index, &scalar->string.size);
  return true;
}

// With the fewest of 15 to 17 digits that read back as the same float, and never as an integer.
static const char *spell_float(double number, char digits[SAVE_NUMBER_ROOM]) {
  if (!isfinite(number)) return isnan(number) ? "nan" : number < 0 ? "-inf" : "inf";
  work_charge(FLOAT_COST);
  int size, precision = 15;
  do size = snprintf(digits, SAVE_NUMBER_ROOM, "%.*g", precision, number);
  while (++precision <= 17 && strtod(digits, NULL) != number);
  if (!strpbrk(digits, ".e")) memcpy(digits + size, ".0", sizeof ".0");
  return digits;
}

// Anything but a string.
static const char *spell(const Scalar *scalar, char digits[SAVE_NUMBER_ROOM]) {
  if (scalar->kind == SAVE_BOOLEAN) return scalar->integer ? "true" : "false";
  if (scalar->kind == SAVE_FLOAT) return spell_float(scalar->number, digits);
  snprintf(digits, SAVE_NUMBER_ROOM, "%" PRId64, scalar->integer);
  return digits;
}

static void put_scalar(Writer *writer, const Scalar *scalar) {
  static const char hex[] = "0123456789abcdef";
  char digits[SAVE_NUMBER_ROOM];
  if (scalar->kind != SAVE_STRING) {
    put(writer, span_of(spell(scalar, digits)));
    return;
  }
  put(writer, span_of("\""));
  for (size_t i = 0; i < scalar->string.size; i++) {
    uint8_t byte = (uint8_t)scalar->string.text[i];
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
      put(writer, (Span){scalar->string.text + i, 1});
    else
      put(writer, (Span){(char[]){'\\', 'x', hex[byte >> 4], hex[byte & 15]}, 4});
  }
  put(writer, span_of("\""));
}

static bool is_name(const Scalar *key) {
  return key->kind == SAVE_STRING && key->string.size <= SAVE_VALUE_LIMIT &&
         save_is_name(key->string);
}

// Pushes and returns the first `depth` steps of the path, as in "value.items[3]".
static const char *push_path(const Writer *writer, int depth) {
  luaL_Buffer path;
  luaL_buffinit(writer->L, &path);
  luaL_addstring(&path, "value");
  for (int i = 0; i < depth; i++) {
    const Scalar *key = &writer->path[i].key;
    char digits[SAVE_NUMBER_ROOM], step[80];
    if (key->kind != SAVE_STRING)
      snprintf(step, sizeof step, "[%s]", spell(key, digits));
    else
      snprintf(step, sizeof step, is_name(key) ? ".%.*s" : "[\"%.*s\"]", SPAN_SHOWN(key->string));
    luaL_addstring(&path, step);
  }
  luaL_pushresult(&path);
  return lua_tostring(writer->L, -1);
}

static _Noreturn void refuse(const Writer *writer, int index, const char *relation) {
  const ApiType *type = object_type(writer->L, index);
  const char *kind = type ? type->name : luaL_typename(writer->L, index);
  call_error(writer->L,
             "%s %s a %s, but a save holds only booleans, numbers, strings and tables of them",
             push_path(writer, writer->depth), relation, kind);
}

static int compare_entries(const void *first, const void *second) {
  const Scalar *a = &((const Entry *)first)->key, *b = &((const Entry *)second)->key;
  if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
  if (a->kind == SAVE_FLOAT) return (a->number > b->number) - (a->number < b->number);
  if (a->kind != SAVE_STRING) return (a->integer > b->integer) - (a->integer < b->integer);
  int order = memcmp(a->string.text, b->string.text, MIN(a->string.size, b->string.size));
  return order ? order : (a->string.size > b->string.size) - (a->string.size < b->string.size);
}

// The table's entries outside 1 to `length`, sorted by key. All that they need stays on the stack.
static Entry *push_entries(Writer *writer, int table, int64_t length, int *count) {
  lua_State *L = writer->L;
  int first = lua_gettop(L) + 1;
  size_t key_bytes = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    Scalar key = {0};
    if (!to_scalar(L, -2, &key)) refuse(writer, -2, "has a key that is");
    if (key.kind == SAVE_INTEGER && key.integer >= 1 && key.integer <= length) {
      lua_pop(L, 1);
      continue;
    }
    key_bytes += key.string.size;
    if (++writer->keyed_entries > SAVE_VALUE_LIMIT / SHORTEST_ENTRY || key_bytes > SAVE_VALUE_LIMIT)
      too_large(writer);
    work_charge(VALUE_COST * 2 + (int64_t)key.string.size);
    if (!lua_checkstack(L, LUA_MINSTACK)) out_of_memory(L);
    lua_pushvalue(L, -2);
  }
  *count = (lua_gettop(L) + 1 - first) / 2;
  if (*count == 0) return NULL;
  Entry *entries = lua_newuserdatauv(L, (size_t)*count * sizeof *entries, 0);
  for (int i = 0; i < *count; i++) {
    to_scalar(L, first + 2 * i, &entries[i].key);
    entries[i].value_index = first + 2 * i + 1;
  }
  qsort(entries, (size_t)*count, sizeof *entries, compare_entries);
  return entries;
}

static void put_value(Writer *writer, int index);

static void put_entry(Writer *writer, int table, const Entry *entry, bool with_key) {
  if (writer->text[writer->size - 1] != '{') put(writer, span_of(","));
  if (with_key && is_name(&entry->key)) {
    put(writer, entry->key.string);
    put(writer, span_of("="));
  } else if (with_key) {
    put(writer, span_of("["));
    put_scalar(writer, &entry->key);
    put(writer, span_of("]="));
  }
  writer->path[writer->depth].table_index = table;
  writer->path[writer->depth++].key = entry->key;
  put_value(writer, entry->value_index);
  writer->depth--;
}

static void check_nesting(const Writer *writer, int table) {
  lua_State *L = writer->L;
  work_charge(writer->depth * WORK_PER_ANCESTOR);
  for (int i = 0; i < writer->depth; i++)
    if (lua_rawequal(L, table, writer->path[i].table_index))
      call_error(L, "%s leads back to %s, and a save cannot hold a cycle",
                 push_path(writer, writer->depth), push_path(writer, i));
  if (writer->depth == SAVE_DEPTH_LIMIT)
    call_error(L, "%s... is nested over %d tables deep", push_path(writer, 3), SAVE_DEPTH_LIMIT);
}

static void put_table(Writer *writer, int table) {
  lua_State *L = writer->L;
  int top = lua_gettop(L), count;
  if (!lua_checkstack(L, LUA_MINSTACK)) out_of_memory(L);
  check_nesting(writer, table);
  put(writer, span_of("{"));
  int64_t length = 0;
  for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; lua_pop(L, 1))
    put_entry(writer, table, &(Entry){{SAVE_INTEGER, ++length}, top + 1}, false);
  const Entry *entries = push_entries(writer, table, length, &count);
  for (int i = 0; i < count; i++) put_entry(writer, table, &entries[i], true);
  put(writer, span_of("}"));
  lua_settop(L, top);
}

static void put_value(Writer *writer, int index) {
  work_charge(VALUE_COST);
  check_work(writer->L);
  Scalar scalar;
  if (to_scalar(writer->L, index, &scalar))
    put_scalar(writer, &scalar);
  else if (lua_istable(writer->L, index))
    put_table(writer, index);
  else
    refuse(writer, index, "is");
}

Span save_data_encode(lua_State *L, int index) {
  static char text[SAVE_SIZE_LIMIT];
  Writer writer = {.L = L, .text = text + SAVE_HEAD_SIZE};
  put_value(&writer, index);
  return (Span){text, save_seal(text, writer.size)};
}

static void build(void *context, const SaveStep *step) {
  lua_State *L = context;
  work_charge(step->kind == SAVE_FLOAT ? FLOAT_COST : VALUE_COST);
  if (!lua_checkstack(L, LUA_MINSTACK)) out_of_memory(L);
  switch (step->kind) {
  case SAVE_BOOLEAN:
    lua_pushboolean(L, (int)step->integer);
    break;
  case SAVE_INTEGER:
    lua_pushinteger(L, step->integer);
    break;
  case SAVE_FLOAT:
    lua_pushnumber(L, step->number);
    break;
  case SAVE_TABLE:
    lua_newtable(L);
    break;
  case SAVE_STORE:
    lua_rawset(L, -3);
    break;
  case SAVE_STRING:
    push_unescaped(L, step->escaped);
  }
}

void save_data_push(lua_State *L, Span text) {
  work_charge((int64_t)text.size * BYTE_COST * 2);
  if (!save_walk(save_value(text.text, text.size), build, L)) call_error(L, "the save is damaged");
}
