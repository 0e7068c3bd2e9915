// Outlines as carts write them. Tables are read raw, so no cart code runs meanwhile.
#include "api/drawing.h"

#include <string.h>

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

// Takes x and y from the top of the stack.
ALWAYS_INLINE void pop_vertex(Reader *reader, lua_Integer number) {
  lua_State *L = reader->L;
  const TValue *x = s2v(L->top.p - 2), *y = s2v(L->top.p - 1);
  if (!ttisnumber(x) || !ttisnumber(y))
    argument_error(L, reader->argument, "needs two numbers, x and y, for point %lld", number);
  Vertex vertex = {nvalue(x), nvalue(y)};
  lua_pop(L, 2);
  if (reader->polygon.count == reader->capacity) grow(reader);
  reader->polygon.vertices[reader->polygon.count++] = vertex;
  work_charge(10);
}

// Pushes the x and y of the table at `point`, which is {1, 2} or {x = 1, y = 2}.
static void push_point(lua_State *L, int point) {
  if (lua_rawgeti(L, point, 1) != LUA_TNIL) {
    lua_rawgeti(L, point, 2);
    return;
  }
  lua_pop(L, 1);
  if (!push_option(L, point, "x")) lua_pushnil(L);
  if (!push_option(L, point, "y")) lua_pushnil(L);
}

static void read_outline(Reader *reader, int outline) {
  lua_State *L = reader->L;
  size_t before = reader->polygon.count;
  lua_Integer length = (lua_Integer)lua_rawlen(L, outline);
  for (lua_Integer i = 1, number = 1; i <= length; i++, number++) {
    if (lua_rawgeti(L, outline, i) == LUA_TTABLE) {
      push_point(L, lua_gettop(L));
      pop_vertex(reader, number);
      lua_pop(L, 1);
    } else {
      lua_rawgeti(L, outline, ++i);
      pop_vertex(reader, number);
    }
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
    work_charge(10);
  }
  return reader.polygon;
}
