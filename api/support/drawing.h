// The arguments that drawing calls share.
#pragma once

#include "runtime/gfx/picture.h"
#include "runtime/gfx/shapes.h"
#include "runtime/script/binding.h"

ALWAYS_INLINE Canvas *canvas_of(lua_State *L) {
  return &machine_of(L)->canvas;
}

ALWAYS_INLINE const SpriteSheet *sheet_of(lua_State *L) {
  machine_note_use(machine_of(L), ASSET_SPRITES);
  return &machine_of(L)->host->cart->sprites;
}

// A floored colour. Unlike a coordinate, a huge whole number keeps its low bits.
ALWAYS_INLINE int64_t check_color(lua_State *L, int index) {
  const LuaValue *value = argument_at(L, index);
  return LIKELY(value_is_integer(value)) ? value_integer(value) : check_floor(L, index);
}

ALWAYS_INLINE int64_t opt_color(lua_State *L, int index) {
  const LuaValue *value = argument_at(L, index);
  if (LIKELY(value_is_integer(value))) return value_integer(value);
  return value_is_nil(value) ? 0 : check_floor(L, index);
}

// The value that an optional colour argument draws.
ALWAYS_INLINE uint8_t opt_ink(lua_State *L, int index) {
  return canvas_value(canvas_of(L), opt_color(L, index));
}

// Coordinates, without the right and bottom edges.
typedef struct Box {
  int64_t left, top, right, bottom;
} Box;

// Where a side that starts at argument `at`, and has its length at `at + 2`, ends.
ALWAYS_INLINE int64_t side_end(lua_State *L, int at, int64_t start) {
  const LuaValue *position = argument_at(L, at), *size = argument_at(L, at + 2);
  if (value_is_integer(position) && value_is_integer(size) && value_integer(position) == start &&
      (uint64_t)value_integer(size) <= INT32_MAX)
    return start + value_integer(size);
  double length = check_number(L, at + 2);
  return length >= 1 ? floor_saturated(check_number(L, at) + length - 1) + 1 : start;
}

// Arguments 1 to 4 as x, y, width and height. Empty if a side is under 1 or a number not finite.
ALWAYS_INLINE Box check_box(lua_State *L) {
  Box box;
  box.left = check_floor(L, 1);
  box.top = check_floor(L, 2);
  box.right = side_end(L, 1, box.left);
  box.bottom = side_end(L, 2, box.top);
  return box;
}

enum { POLYGON_BUFFER_SIZE = 64 };

// Reads an outline or a list of them. The vertices are in `buffer` if they fit, and otherwise in a
// block that is left on the stack.
Polygon check_polygon(lua_State *L, int index, Vertex buffer[POLYGON_BUFFER_SIZE]);

// The options of grid:draw.
extern const ApiType GRID_DRAW_OPTIONS_TYPE;

// Draws `grid` with its origin at x, y, fractions included. `index` is a GridDrawOptions argument,
// or nil; its `angle` adds to `degrees`, and its `scale` multiplies `scale`.
void draw_grid_at(lua_State *L, const Grid *grid, double x, double y, double degrees, double scale,
                  int index);
