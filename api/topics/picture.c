// Drawing a grid.
#include "api/drawing.h"
#include "api/grid_object.h"

#include <math.h>
#include <string.h>

static const ApiField option_fields[] = {
    {"colors?", "table<integer, number>",
     "The colour for each value. A value that is not listed is its own colour."},
    {"transparent?", "integer|false",
     "The value that is not drawn: 0 by default, none if `false`."},
    {"lit?", "number|table<integer, number>",
     "The colour of pixels with nothing of the grid just above them. A table gives it for some "
     "values only."},
    {"shaded?", "number|table<integer, number>",
     "The same for pixels with nothing just below them, unless they are lit."},
    {"wrap?", "boolean", "Repeats the grid without end along its x axis."},
    {"scale?", "number", "The pixels to a cell; 1 by default."},
    {"angle?", "number", "Degrees to turn clockwise."},
    {"originX?", "number",
     "With `originY`, the point of the grid that lands on `x, y`, and about which it is scaled "
     "and turned. The default is its top left corner."},
    {"originY?", "number", "See `originX`."},
    {"flipH?", "boolean", "Mirrors it from left to right."},
    {"flipV?", "boolean", "Mirrors it from top to bottom."},
    {0},
};

const ApiType GRID_DRAW_OPTIONS_TYPE = {"GridDrawOptions", "How a grid is drawn.", option_fields};

// The value that the colour on top of the stack draws.
static uint8_t top_ink(lua_State *L, const char *name) {
  if (lua_type(L, -1) != LUA_TNUMBER)
    call_error(L, "a colour in '%s' must be a number, not a %s", name, luaL_typename(L, -1));
  return opt_ink(L, lua_gettop(L));
}

// Changes the entries of `table` that the Lua table on top of the stack lists.
static void read_entries(lua_State *L, const char *name, uint8_t table[VALUE_COUNT]) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    lua_Integer value = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : -1;
    if (value < 0 || value >= VALUE_COUNT)
      call_error(L, "the keys of '%s' must be cell values, from 0 to 255", name);
    table[value] = top_ink(L, name);
    work_charge(10);
  }
}

// Fills `table` from `base` and an option that is one colour or a table of them. NULL without it.
static const uint8_t *option_colors(lua_State *L, int options, const char *name,
                                    const uint8_t *base, uint8_t table[VALUE_COUNT]) {
  if (!push_option(L, options, name)) return NULL;
  if (lua_istable(L, -1))
    read_entries(L, name, memcpy(table, base, VALUE_COUNT));
  else
    memset(table, top_ink(L, name), VALUE_COUNT);
  lua_pop(L, 1);
  return table;
}

static int option_transparent(lua_State *L, int options) {
  if (!push_option(L, options, "transparent")) return 0;
  int value = lua_toboolean(L, -1) ? (int)field_number(L, "transparent", 0, VALUE_COUNT - 1)
                                   : NO_TRANSPARENCY;
  lua_pop(L, 1);
  return value;
}

// Like a coordinate, it may be infinite or NaN, and then nothing is drawn.
static double option_amount(lua_State *L, int options, const char *name, double fallback) {
  if (!push_option(L, options, name)) return fallback;
  double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1)
                                                : field_number(L, name, -HUGE_VAL, HUGE_VAL);
  lua_pop(L, 1);
  return value;
}

void draw_grid_at(lua_State *L, const Grid *grid, double x, double y, double degrees, int options) {
  check_options(L, options, &GRID_DRAW_OPTIONS_TYPE);
  Placement placement = {.x = x, .y = y};
  placement.origin_x = option_amount(L, options, "originX", 0);
  placement.origin_y = option_amount(L, options, "originY", 0);
  placement.scale = option_amount(L, options, "scale", 1);
  placement.degrees = degrees + option_amount(L, options, "angle", 0);
  placement.flip_h = option_flag(L, options, "flipH", false);
  placement.flip_v = option_flag(L, options, "flipV", false);
  placement.wrap = option_flag(L, options, "wrap", false);

  uint8_t plain[VALUE_COUNT], body[VALUE_COUNT], lit[VALUE_COUNT], shaded[VALUE_COUNT];
  look_plain_table(canvas_of(L), plain);
  Look look = {option_colors(L, options, "colors", plain, body)};
  if (!look.body) look.body = plain;
  look.lit = option_colors(L, options, "lit", look.body, lit);
  look.shaded = option_colors(L, options, "shaded", look.body, shaded);
  look.transparent = option_transparent(L, options);
  if (!gfx_grid(canvas_of(L), grid, &placement, &look)) out_of_memory(L);
}

static int grid_draw(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  double x = opt_number(L, 2, 0), y = opt_number(L, 3, 0);
  // What turns is usually a body, and flooring would leave a gap between it and the ground.
  if (push_option(L, 4, "angle"))
    lua_pop(L, 1);
  else
    x = floor(x), y = floor(y);
  draw_grid_at(L, grid, x, y, 0, 4);
  return 0;
}

static const ApiFunction functions[] = {
    {"Grid:draw", grid_draw, "(x?: number, y?: number, options?: GridDrawOptions)",
     "Draws the grid, a pixel to a cell. Each value is drawn as that colour, and 0 not at all, "
     "unless the options say otherwise. Each pixel shows the cell under its centre, so no scale "
     "or angle leaves holes. With an `angle`, `x` and `y` are not floored.",
     "local ground = Grid.new(128, 58, 1)\n"
     "ground:draw(0, 70, { colors = { [1] = 3 }, lit = 1, shaded = 5, wrap = true })\n"
     "local crate = Grid.new(8, 8, 2)\n"
     "crate:draw(64, 40, { angle = 30, scale = 2, originX = 4, originY = 4 })"},
    {0},
};

const ApiTopic api_picture = {
    .title = "Drawing grids",
    .order = 31,
    .summary = "A grid can be drawn as ground, as a body or as a large sprite.",
    .functions = functions,
    .types = (const ApiType *const[]){&GRID_DRAW_OPTIONS_TYPE, NULL},
};
