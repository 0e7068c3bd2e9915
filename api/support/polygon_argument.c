// Outlines as carts write them. Tables are read raw, so no cart code runs meanwhile.
#include "api/support/drawing.h"

#include <string.h>

enum { WORK_PER_VERTEX = 6, WORK_PER_OUTLINE = 10 };

typedef struct Reader {
  lua_State *L;
  int argument;
  int block; // the stack slot that keeps grown storage alive
  Polygon polygon;
  size_t capacity;
} Reader;

static void grow(Reader *reader) {
  check_work(reader->L);
  reader->capacity *= 4;
  if (reader->capacity > ARENA_SIZE / sizeof(Vertex)) out_of_memory(reader->L);
  Vertex *larger = lua_newuserdatauv(reader->L, reader->capacity * sizeof(Vertex), 0);
  reader->polygon.vertices =
      memcpy(larger, reader->polygon.vertices, reader->polygon.count * sizeof(Vertex));
  lua_replace(reader->L, reader->block);
}

// The values are read before anything is allocated, which could move them.
ALWAYS_INLINE void add_vertex(Reader *reader, const LuaValue *x, const LuaValue *y,
                              lua_Integer number) {
  if (!value_is_number(x) || !value_is_number(y))
    argument_error(reader->L, reader->argument, "needs two numbers, x and y, for point %lld",
                   number);
  Vertex vertex = {value_number(x), value_number(y)};
  if (reader->polygon.count == reader->capacity) grow(reader);
  reader->polygon.vertices[reader->polygon.count++] = vertex;
  work_charge(WORK_PER_VERTEX);
}

// Item `i` of the outline is a point such as {x = 1, y = 2}.
static void add_named_point(Reader *reader, int outline, lua_Integer i, lua_Integer number) {
  lua_State *L = reader->L;
  lua_rawgeti(L, outline, i);
  int point = lua_gettop(L);
  if (!push_option(L, point, "x")) lua_pushnil(L);
  if (!push_option(L, point, "y")) lua_pushnil(L);
  add_vertex(reader, argument_at(L, point + 1), argument_at(L, point + 2), number);
  lua_settop(L, point - 1);
}

static void read_outline(Reader *reader, int outline) {
  const LuaValue list = *argument_at(reader->L, outline); // a copy, since the stack may move
  size_t before = reader->polygon.count;
  lua_Integer length = (lua_Integer)lua_rawlen(reader->L, outline);
  for (lua_Integer i = 1, number = 1; i <= length; i++, number++) {
    const LuaValue *item = value_item(&list, i);
    if (!value_is_table(item))
      add_vertex(reader, item, value_item(&list, ++i), number);
    else if (!value_is_nil(value_item(item, 1)))
      add_vertex(reader, value_item(item, 1), value_item(item, 2), number);
    else
      add_named_point(reader, outline, i, number);
  }
  if (reader->polygon.count > before)
    reader->polygon.vertices[reader->polygon.count - 1].ends_outline = true;
}

// Whether the table's first item is an outline, rather than a number or a point.
static bool holds_outlines(lua_State *L, int index) {
  int top = lua_gettop(L), first = top + 1;
  bool found = lua_rawgeti(L, index, 1) == LUA_TTABLE;
  if (found && lua_rawlen(L, first) == 0)
    found = !push_option(L, first, "x") && !push_option(L, first, "y");
  else if (found)
    found = lua_rawlen(L, first) >= 4 || lua_rawgeti(L, first, 1) == LUA_TTABLE;
  lua_settop(L, top);
  return found;
}

Polygon check_polygon(lua_State *L, int index, Vertex buffer[POLYGON_BUFFER_SIZE]) {
  check_table(L, index);
  lua_pushnil(L);
  Reader reader = {L, index, lua_gettop(L), {buffer, 0}, POLYGON_BUFFER_SIZE};
  if (!holds_outlines(L, index)) {
    read_outline(&reader, index);
    return reader.polygon;
  }
  for (lua_Integer i = 1, length = (lua_Integer)lua_rawlen(L, index); i <= length; i++) {
    if (lua_rawgeti(L, index, i) != LUA_TTABLE)
      argument_error(L, index, "is a list of outlines, but item %lld is not a table", i);
    read_outline(&reader, lua_gettop(L));
    lua_pop(L, 1);
    work_charge(WORK_PER_OUTLINE);
  }
  return reader.polygon;
}
