// The plain cases of the library calls that carts make most. Each leaves the rest, and every error,
// to Lua's own function.
#include "runtime/script/vm.h"

#include "runtime/script/library/conversion.h"
#include <lgc.h>
#include <lstring.h>
#include <lvm.h>
#include <string.h>

enum { WORK_PER_ITEM = 4, BYTES_PER_WORK = 8, JOIN_ROOM = 256, INTEGER_ROOM = 21 };

static lua_CFunction stock_setmetatable, stock_tostring, stock_type, stock_status;
static lua_CFunction stock_insert, stock_concat, stock_format;

static int argument_count(lua_State *L) {
  return (int)(L->top.p - L->ci->func.p) - 1;
}

// Argument 1 if it is a table without a metatable; or NULL.
static Table *plain_table(lua_State *L) {
  const TValue *value = argument_at(L, 1);
  return ttistable(value) && !hvalue(value)->metatable ? hvalue(value) : NULL;
}

// Most calls give a new table a class that is known to have no __gc.
static int set_metatable(lua_State *L) {
  Table *object = plain_table(L);
  const TValue *class = argument_at(L, 2);
  bool plain = object && !isblack(object) && ttistable(class) && hvalue(class)->flags & 1U << TM_GC;
  if (UNLIKELY(!plain)) return stock_setmetatable(L);

  object->metatable = hvalue(class);
  L->top.p = L->ci->func.p + 2;
  return 1;
}

static int to_string(lua_State *L) {
  if (argument_count(L) != 1 || !ttisnumber(argument_at(L, 1))) return stock_tostring(L);
  lua_tolstring(L, 1, NULL);
  return 1;
}

static int give_string(lua_State *L, TString *string) {
  setsvalue2s(L, L->top.p, string);
  L->top.p++;
  return 1;
}

static int type_name(lua_State *L) {
  if (UNLIKELY(argument_count(L) == 0)) return stock_type(L);
  return give_string(L, script_of(L)->words.types[ttype(argument_at(L, 1))]);
}

static int coroutine_status(lua_State *L) {
  const TValue *thread = argument_at(L, 1);
  if (!ttisthread(thread) || thvalue(thread)->status != LUA_YIELD) return stock_status(L);
  return give_string(L, script_of(L)->words.suspended);
}

static int insert(lua_State *L) {
  Table *list = plain_table(L);
  if (UNLIKELY(!list || argument_count(L) != 2)) return stock_insert(L);

  TValue *item = stack_value(L, -1);
  luaH_setint(L, list, intop(+, luaH_getn(list), 1), item);
  luaC_barrierback(L, obj2gco(list), item);
  work_charge(WORK_PER_ITEM);
  return 0;
}

static char *put_string(char *at, const TValue *value) {
  size_t size = tsslen(tsvalue(value));
  if (size == 1)
    *at = getstr(tsvalue(value))[0];
  else
    memcpy(at, getstr(tsvalue(value)), size);
  return at + size;
}

// A whole list of strings, which is measured first and so copied once.
static int concat(lua_State *L) {
  Table *list = plain_table(L);
  const TValue *separator = argument_at(L, 2);
  if (!list || argument_count(L) > 2 || !(ttisnil(separator) || ttisstring(separator)))
    return stock_concat(L);
  lua_Unsigned count = luaH_getn(list);
  if (count == 0 || count > luaH_realasize(list)) return stock_concat(L);

  vm_spend(WORK_PER_ITEM * (int64_t)count);
  uint64_t size = ttisnil(separator) ? 0 : (count - 1) * tsslen(tsvalue(separator));
  for (size_t i = 0; i < count; i++) {
    if (!ttisstring(&list->array[i])) return stock_concat(L);
    size += tsslen(tsvalue(&list->array[i]));
  }
  if (size <= LUAI_MAXSHORTLEN || size >= ARENA_SIZE) return stock_concat(L);

  vm_spend((int64_t)size / BYTES_PER_WORK);
  TString *joined = luaS_createlngstrobj(L, (size_t)size);
  char *at = put_string(getlngstr(joined), &list->array[0]);
  for (size_t i = 1; i < count; i++)
    at = put_string(ttisnil(separator) ? at : put_string(at, separator), &list->array[i]);
  give_string(L, joined);
  luaC_checkGC(L);
  return 1;
}

static bool has_plain_strings(lua_State *L) {
  return isempty(luaH_getshortstr(G(L)->mt[LUA_TSTRING], script_of(L)->words.tostring));
}

// There is CONVERSION_ROOM at `at`. Returns the end of what it wrote; or NULL.
static char *put_converted(lua_State *L, char *at, Conversion conversion, const TValue *value) {
  bool is_bare = !conversion.flag && conversion.width == 0 && conversion.precision < 0;
  bool is_text = conversion.letter == 's' && is_bare;
  if (ttisstring(value)) {
    bool fits = is_text && tsslen(tsvalue(value)) <= CONVERSION_ROOM;
    return fits && has_plain_strings(L) ? put_string(at, value) : NULL;
  }
  if (ttisinteger(value) && (is_text || (conversion.letter == 'd' && conversion.precision < 0)))
    return at + conversion_write_integer(at, conversion, ivalue(value));

  int length = ttisnumber(value) ? conversion_write_float(at, conversion, nvalue(value)) : 0;
  return length > 0 ? at + length : NULL;
}

// A short line of %d, %f, %g and %s.
static int format(lua_State *L) {
  if (!ttisstring(argument_at(L, 1))) return stock_format(L);
  const TString *pattern = tsvalue(argument_at(L, 1));
  char text[JOIN_ROOM], *at = text;
  int argument = 1;

  const char *from = getstr(pattern), *end = from + tsslen(pattern);
  for (; from < end && at && at < text + sizeof text - CONVERSION_ROOM; from++) {
    work_charge(WORK_PER_ITEM);
    if (*from != '%')
      *at++ = *from;
    else if (from[1] == '%')
      *at++ = *++from;
    else
      at = put_converted(L, at, conversion_read(&from), argument_at(L, ++argument));
  }
  if (from < end || !at) return stock_format(L);

  lua_pushlstring(L, text, (size_t)(at - text));
  return 1;
}

void vm_concat(lua_State *L, int count) {
  char text[JOIN_ROOM], *at = text;
  StkId first = L->top.p - count;
  for (StkId slot = first; slot < L->top.p; slot++) {
    const TValue *part = s2v(slot);
    size_t room = (size_t)(text + sizeof text - at);
    if (ttisstring(part) && tsslen(tsvalue(part)) <= room) {
      at = put_string(at, part);
    } else if (ttisinteger(part) && room >= INTEGER_ROOM) {
      at += vm_write_integer(at, ivalue(part));
    } else {
      luaV_concat(L, count);
      return;
    }
  }

  work_charge(WORK_PER_ITEM * (int64_t)count);
  TString *joined = luaS_newlstr(L, text, (size_t)(at - text));
  setsvalue2s(L, first, joined);
  L->top.p = first + 1;
}

// Returns the function that was there.
static lua_CFunction replace(lua_State *L, const char *library, const char *name,
                             lua_CFunction function) {
  lua_getglobal(L, library);
  lua_getfield(L, -1, name);
  lua_CFunction stock = lua_tocfunction(L, -1);
  lua_pushcfunction(L, function);
  lua_setfield(L, -3, name);
  lua_pop(L, 2);
  return stock;
}

// Lua can keep only its newest object from the collector. Its reserved words are kept already.
static TString *lasting_word(lua_State *L, const char *text) {
  TString *word = luaS_new(L, text);
  if (G(L)->allgc == obj2gco(word)) luaC_fix(L, obj2gco(word));
  assert(isgray(word));
  return word;
}

void short_cuts_make_words(lua_State *L) {
  Words *words = &script_of(L)->words;
  for (int type = 0; type < LUA_NUMTYPES; type++)
    words->types[type] = lasting_word(L, lua_typename(L, type));
  words->suspended = lasting_word(L, "suspended");
  words->tostring = lasting_word(L, "__tostring");
}

void short_cuts_open(lua_State *L) {
  stock_setmetatable = replace(L, "_G", "setmetatable", set_metatable);
  stock_tostring = replace(L, "_G", "tostring", to_string);
  stock_type = replace(L, "_G", "type", type_name);
  stock_status = replace(L, "coroutine", "status", coroutine_status);
  stock_format = replace(L, "string", "format", format);
  stock_insert = replace(L, "table", "insert", insert);
  stock_concat = replace(L, "table", "concat", concat);
}
