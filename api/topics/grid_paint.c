// Changing many of a grid's cells in one call.
#include "api/support/grid_arguments.h"
#include "runtime/grid/grid_edit.h"

#include <math.h>

enum { WORK_PER_TABLE = 100, WORK_PER_ENTRY = 20 };

// In the order of BlendMode.
static const char *const MODES[] = {"replace", "add", "subtract", "max", "min", "under", "mask", 0};

#define MODE_FIELD                                                                                 \
  {                                                                                                \
    "mode?", "string",                                                                             \
        "How a new value meets the old one: `replace` (the default), `add`, `subtract`, `max`, "   \
        "`min`, "                                                                                  \
        "`under` (only into empty cells) or `mask` (empties the cells whose new value is 0)."      \
  }
#define VALUE_FIELD                                                                                \
  { "value?", "number", "Written in place of every value that is not transparent." }

static const ApiType copy_options = {
    "CopyOptions", "The options of `Grid:copy`.",
    (const ApiField[]){{"x?", "number", "The first column to copy from the source."},
                       {"y?", "number", "The first row."},
                       {"width?", "number", "How many columns. The default is all the rest."},
                       {"height?", "number", "How many rows."},
                       {"transparent?", "number", "A value that is not copied."},
                       VALUE_FIELD,
                       MODE_FIELD,
                       WRAP_FIELD,
                       {0}}};

static const ApiType stamp_options = {
    "StampOptions", "The options of `Grid:stamp`.",
    (const ApiField[]){{"scale?", "number", "From 1/64 to 64."},
                       {"smooth?", "boolean", "Interpolates between cells, for density fields."},
                       {"transparent?", "number", "The value that is left out. The default is 0."},
                       VALUE_FIELD,
                       MODE_FIELD,
                       WRAP_FIELD,
                       {0}}};

static const ApiType brush_options = {
    "BrushOptions", "The options of `Grid:brush`.",
    (const ApiField[]){{"softness?", "number",
                        "The width of the rim over which the brush fades out. The default is the "
                        "whole radius, and 0 is a hard edge."},
                       WRAP_FIELD,
                       {0}}};

static const ApiType noise_options = {
    "NoiseOptions", "The options of `Grid:noise`.",
    (const ApiField[]){
        {"seed?", "number", "Chooses the field. The default is 0."},
        {"size?", "number", "The size of its features, in cells: 16 by default, and 1 for static."},
        {"octaves?", "number", "1 to 8 layers, each half the size and weight of the last."},
        {"low?", "number", "The lowest value: 0 by default. Results below 0 become 0."},
        {"high?", "number", "The highest value: 255 by default. Results above 255 become 255."},
        {"offsetX?", "number", "The column of the endless field at which the grid starts."},
        {"offsetY?", "number", "The row at which it starts."},
        {"x?", "number", "The first column to write."},
        {"y?", "number", "The first row to write."},
        {"width?", "number", "How many columns. The default is all the rest."},
        {"height?", "number", "How many rows."},
        MODE_FIELD,
        {"wrap?", "boolean", "Makes the field repeat at the grid's width."},
        {0}}};

static Blend option_blend(lua_State *L, int index, int transparent) {
  Blend blend = BLEND_WITH(BLEND_REPLACE);
  if (push_option(L, index, "mode")) {
    blend.mode = (BlendMode)check_choice(L, "mode", MODES);
    lua_pop(L, 1);
  }
  blend.transparent = (int)option_number(L, index, "transparent", 0, 255, transparent);
  blend.value = (int)option_number(L, index, "value", 0, 255, NO_VALUE);
  blend.wrap = option_flag(L, index, "wrap", false);
  return blend;
}

static int copy(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  const Grid *source = check_grid(L, 2);
  int64_t x = opt_floor(L, 3, 0), y = opt_floor(L, 4, 0), changed = 0;
  check_options(L, 5, &copy_options);
  AreaOptions from = option_area(L, 5, source);
  Blend blend = option_blend(L, 5, NO_VALUE);
  Rect area = clip_area(source, from.x, from.y, from.width, from.height);
  if (x != FLOOR_NONE)
    changed = grid_copy(grid, source, area, x + area.left - from.x, y + area.top - from.y, blend);
  lua_pushinteger(L, changed);
  return 1;
}

static int stamp(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  const Grid *source = check_grid(L, 2);
  if (source == grid) argument_error(L, 2, "must be another grid; clone this one first");
  double x = check_number(L, 3), y = check_number(L, 4), degrees = opt_number(L, 5, 0);
  check_options(L, 6, &stamp_options);
  double scale = option_number(L, 6, "scale", 1.0 / 64, 64, 1);
  Stamp place = {x, y, degrees, scale, option_flag(L, 6, "smooth", false)};
  Blend blend = option_blend(L, 6, 0);
  bool is_somewhere = isfinite(x) && isfinite(y) && isfinite(degrees);
  lua_pushinteger(L, is_somewhere ? grid_stamp(grid, source, place, blend) : 0);
  return 1;
}

static int brush(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  double x = check_number(L, 2), y = check_number(L, 3), radius = check_number(L, 4);
  double amount = check_finite(L, 5);
  check_options(L, 6, &brush_options);
  double softness = option_number(L, 6, "softness", 0, HUGE_VAL, radius);
  Brush dab = {x, y, radius, CLAMP(amount, -255, 255), softness, option_flag(L, 6, "wrap", false)};
  bool is_somewhere = isfinite(x) && isfinite(y) && isfinite(radius);
  lua_pushinteger(L, is_somewhere ? grid_brush(grid, dab) : 0);
  return 1;
}

static const ApiType dig_options = {
    "DigOptions", "The options of `Grid:dig`.",
    (const ApiField[]){
        {"keep?", "integer|integer[]", "Values that cannot be dug."}, WRAP_FIELD, {0}}};

static int dig(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  ValueSet keep = {0};
  Dig hole = {.x = check_floor(L, 2), .keep = &keep};
  hole.y = check_floor(L, 3);
  hole.radius = check_floor(L, 4);
  check_options(L, 5, &dig_options);
  option_values(L, 5, "keep", &keep);
  hole.wrap = option_flag(L, 5, "wrap", false);

  int taken[256] = {0};
  if (hole.x != FLOOR_NONE && hole.y != FLOOR_NONE && hole.radius > 0) grid_dig(grid, hole, taken);

  lua_newtable(L);
  for (int value = 1; value < 256; value++) {
    if (!taken[value]) continue;
    lua_pushinteger(L, taken[value]);
    lua_rawseti(L, -2, value);
  }
  work_charge(WORK_PER_TABLE);
  return 1;
}

static int noise(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  check_options(L, 2, &noise_options);
  Noise field = {.seed = (uint64_t)option_floor(L, 2, "seed", 0)};
  field.size = option_number(L, 2, "size", 1, 1e6, 16);
  field.octaves = (int)option_number(L, 2, "octaves", 1, NOISE_MAX_OCTAVES, 1);
  field.low = option_number(L, 2, "low", -1e6, 1e6, 0);
  field.high = option_number(L, 2, "high", -1e6, 1e6, 255);
  if (field.low > field.high) call_error(L, "'low' must not be above 'high'");
  field.offset_x = option_floor(L, 2, "offsetX", 0);
  field.offset_y = option_floor(L, 2, "offsetY", 0);
  AreaOptions to = option_area(L, 2, grid);
  Rect area = clip_area(grid, to.x, to.y, to.width, to.height);
  lua_pushinteger(L, grid_noise(grid, area, field, option_blend(L, 2, NO_VALUE)));
  return 1;
}

static int remap(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  check_table(L, 2);
  Rect area = opt_area(L, 3, grid);
  uint8_t table[256];
  for (int value = 0; value < 256; value++) table[value] = (uint8_t)value;
  work_charge(WORK_PER_TABLE);
  for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
    lua_Integer from = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : -1;
    double to = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
    if (from < 0 || from > 255 || !(to >= 0 && to < 256))
      argument_error(L, 2, "must have only keys and values from 0 to 255");
    table[from] = (uint8_t)to;
    work_charge(WORK_PER_ENTRY);
  }
  lua_pushinteger(L, grid_remap(grid, area, table));
  return 1;
}

static const ApiFunction functions[] = {
    {"Grid:copy", copy, "(source: Grid, x?: number, y?: number, options?: CopyOptions): integer",
     "Copies another grid, or a rectangle of it, into this one at `x, y`. The source may be this "
     "grid itself, and the two places may overlap.",
     "local block = Grid.new(16, 16, 3)\n"
     "screen:copy(block, 8, 8)\n"
     "screen:copy(screen, 120, 40, { x = 8, y = 8, width = 16, height = 16, wrap = true })"},
    {"Grid:stamp", stamp,
     "(source: Grid, x: number, y: number, degrees?: number, options?: StampOptions): integer",
     "Copies another grid into this one, turned and without holes. The source's top left corner "
     "goes to `x, y`, and it turns clockwise about that corner, as a rigid piece does.",
     "local plank = Grid.new(40, 6, 2)\n"
     "screen:stamp(plank, 50, 50, 30)"},
    {"Grid:brush", brush,
     "(x: number, y: number, radius: number, amount: number, options?: BrushOptions): integer",
     "Adds density with a soft round brush, or removes it if `amount` is negative. The centre gets "
     "the whole amount, which fades to half midway through the soft rim and to nothing at the "
     "radius. `x` and `y` may have fractions.",
     "local ground = Grid.new(128, 64, 255)\n"
     "ground:brush(4, 0, 27, -255, { softness = 4, wrap = true }) -- a crater of radius 25"},
    {"Grid:dig", dig,
     "(x: number, y: number, radius: number, options?: DigOptions): table<integer, integer>",
     "Empties the cells that `circFill` would draw. It returns how many of each value it took, "
     "with no entry for a value that it did not find.",
     "local SOIL, GOLD, STEEL = 1, 2, 3\n"
     "local ground = Grid.new(128, 64, SOIL)\n"
     "local taken = ground:dig(40, 4, 16, { keep = { STEEL } })\n"
     "log(taken[GOLD] or 0)"},
    {"Grid:noise", noise, "(options?: NoiseOptions): integer",
     "Writes smooth random values. A value depends only on the options and on its place in an "
     "endless field, so ground can be made a few rows at a time without seams.",
     "local caves = Grid.new(128, 128)\n"
     "caves:noise({ seed = 3, size = 24, octaves = 3, wrap = true })\n"
     "log(caves:get(10, 10))"},
    {"Grid:remap", remap,
     "(values: table<integer, number>): integer\n"
     "(values: table<integer, number>, x: number, y: number, width: number, height: number): "
     "integer",
     "Replaces each value with its entry in a table. Values without an entry stay as they are.",
     "circFill(64, 64, 20, 0)\n"
     "screen:remap({ [0] = 1, [1] = 2, [2] = 3 }) -- a shade darker"},
    {0},
};

const ApiTopic api_grid_paint = {
    .title = "Painting grids",
    .order = 32,
    .summary = "These calls change many cells at once, and say how many changed. They ignore "
               "the camera, the clip and the colour swaps.",
    .functions = functions,
    .types = (const ApiType *const[]){&copy_options, &stamp_options, &brush_options, &dig_options,
                                      &noise_options, NULL},
};
