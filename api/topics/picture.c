// Drawing a grid.
#include "api/support/drawing.h"
#include "api/support/grid_object.h"

#include <math.h>
#include <string.h>

enum { WORK_PER_COLOR = 10, WORK_PER_OPTION = 20 };

static const ApiField option_fields[] = {
    {"colors?", "number|table<integer, number>",
     "The colour for each value, or one colour for all. A value that is not listed is its own "
     "colour."},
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
    work_charge(WORK_PER_COLOR);
  }
}

// A grid is drawn often and with few options, so the table is walked once, not searched for each.
typedef struct Options {
  Placement placement;
  int transparent;
  bool has_angle;
  int colors, lit, shaded; // where on the stack the option is, or 0
} Options;

// Like a coordinate, it may be infinite or NaN, and then nothing is drawn.
static double top_amount(lua_State *L, const char *name) {
  return lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1)
                                        : field_number(L, name, -HUGE_VAL, HUGE_VAL);
}

// Copies the value on top of the stack to a lower slot, and returns that.
static int keep(lua_State *L, int slot) {
  lua_copy(L, -1, slot);
  return slot;
}

static bool is(const char *name, const char *option) {
  return name[0] == option[0] && strcmp(name, option) == 0;
}

// The value is on top of the stack. Three slots from `spare` are free. False for an unknown name.
static bool read_option(lua_State *L, const char *name, Options *options, int spare) {
  Placement *at = &options->placement;
  if (is(name, "colors"))
    options->colors = keep(L, spare);
  else if (is(name, "lit"))
    options->lit = keep(L, spare + 1);
  else if (is(name, "shaded"))
    options->shaded = keep(L, spare + 2);
  else if (is(name, "transparent"))
    options->transparent =
        lua_toboolean(L, -1) ? (int)field_number(L, name, 0, VALUE_COUNT - 1) : NO_TRANSPARENCY;
  else if (is(name, "angle"))
    at->degrees = top_amount(L, name), options->has_angle = true;
  else if (is(name, "scale"))
    at->scale = top_amount(L, name);
  else if (is(name, "originX"))
    at->origin_x = top_amount(L, name);
  else if (is(name, "originY"))
    at->origin_y = top_amount(L, name);
  else if (is(name, "wrap"))
    at->wrap = field_flag(L, name);
  else if (is(name, "flipH"))
    at->flip_h = field_flag(L, name);
  else if (is(name, "flipV"))
    at->flip_v = field_flag(L, name);
  else
    return false;
  return true;
}

static Options read_options(lua_State *L, int index) {
  Options options = {.placement.scale = 1};
  if (!has_argument(L, index)) return options;
  check_table(L, index);
  int spare = lua_gettop(L) + 1;
  lua_settop(L, spare + 2);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    work_charge(WORK_PER_OPTION);
    if (lua_type(L, -2) != LUA_TSTRING || !read_option(L, lua_tostring(L, -2), &options, spare))
      check_options(L, index, &GRID_DRAW_OPTIONS_TYPE); // which raises the error
  }
  return options;
}

// Fills `table` from `base` and an option that is one colour or a table of them. NULL without it.
static const uint8_t *color_table(lua_State *L, int slot, const char *name, const uint8_t *base,
                                  uint8_t table[VALUE_COUNT]) {
  if (!slot) return NULL;
  lua_pushvalue(L, slot);
  if (lua_istable(L, -1))
    read_entries(L, name, memcpy(table, base, VALUE_COUNT));
  else
    memset(table, top_ink(L, name), VALUE_COUNT);
  lua_pop(L, 1);
  return table;
}

static void draw_with(lua_State *L, const Grid *grid, const Options *options) {
  uint8_t plain[VALUE_COUNT], body[VALUE_COUNT], lit[VALUE_COUNT], shaded[VALUE_COUNT];
  look_plain_table(canvas_of(L), plain);
  Look look = {color_table(L, options->colors, "colors", plain, body)};
  if (!look.body) look.body = plain;
  look.lit = color_table(L, options->lit, "lit", look.body, lit);
  look.shaded = color_table(L, options->shaded, "shaded", look.body, shaded);
  look.transparent = options->transparent;
  if (!gfx_grid(canvas_of(L), grid, &options->placement, &look)) out_of_memory(L);
}

void draw_grid_at(lua_State *L, const Grid *grid, double x, double y, double degrees, double scale,
                  int index) {
  Options options = read_options(L, index);
  options.placement.x = x;
  options.placement.y = y;
  options.placement.degrees += degrees;
  options.placement.scale *= scale;
  draw_with(L, grid, &options);
}

static int grid_draw(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  double x = opt_number(L, 2, 0), y = opt_number(L, 3, 0);
  Options options = read_options(L, 4);
  // What turns is usually a body, and flooring would leave a gap between it and the ground.
  options.placement.x = options.has_angle ? x : floor(x);
  options.placement.y = options.has_angle ? y : floor(y);
  draw_with(L, grid, &options);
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
