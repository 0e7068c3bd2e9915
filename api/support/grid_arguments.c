#include "api/support/grid_arguments.h"

#include <math.h>

enum { WORK_PER_PIECE = 150, WORK_PER_VALUE = 20 };

#define DEFAULT_LEVEL 0.5

Rect clip_area(const Grid *grid, int64_t x, int64_t y, int64_t width, int64_t height) {
  Rect area = {(int)CLAMP(x, 0, grid->width), (int)CLAMP(y, 0, grid->height),
               (int)CLAMP(x + width, 0, grid->width), (int)CLAMP(y + height, 0, grid->height)};
  return rect_is_empty(area) ? (Rect){0} : area;
}

Rect opt_area(lua_State *L, int index, const Grid *grid) {
  if (!has_argument(L, index)) return grid_bounds(grid);
  int64_t x = check_floor(L, index), y = check_floor(L, index + 1);
  int64_t width = check_floor(L, index + 2), height = check_floor(L, index + 3);
  return clip_area(grid, x, y, width, height);
}

int64_t option_floor(lua_State *L, int index, const char *name, int64_t fallback) {
  return floor_saturated(option_number(L, index, name, -HUGE_VAL, HUGE_VAL, (double)fallback));
}

AreaOptions option_area(lua_State *L, int index, const Grid *grid) {
  int64_t x = option_floor(L, index, "x", 0), y = option_floor(L, index, "y", 0);
  int64_t width = option_floor(L, index, "width", grid->width - x);
  int64_t height = option_floor(L, index, "height", grid->height - y);
  return (AreaOptions){x, y, width, height};
}

// Takes the value on top of the stack.
static void add_value(lua_State *L, const char *name, ValueSet *values) {
  double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
  if (!(value >= 0 && value < 256))
    call_error(L, "'%s' must be a value from 0 to 255, or a list of them", name);
  values->has[(int)value] = true;
  lua_pop(L, 1);
  work_charge(WORK_PER_VALUE);
}

bool option_values(lua_State *L, int index, const char *name, ValueSet *values) {
  if (!push_option(L, index, name)) return false;
  *values = (ValueSet){0};
  if (!lua_istable(L, -1)) {
    add_value(L, name, values);
    return true;
  }

  // A nil in the list, from a misspelt constant, must not hide the values after it.
  for (lua_pushnil(L); lua_next(L, -2);) add_value(L, name, values);
  lua_pop(L, 1);
  return true;
}

static double checked_level(lua_State *L, double level) {
  if (!(level >= 0 && level < 255)) call_error(L, "'level' must be at least 0 and under 255");
  return level;
}

double opt_level(lua_State *L, int index) {
  return checked_level(L, opt_number(L, index, DEFAULT_LEVEL));
}

double option_level(lua_State *L, int index) {
  return checked_level(L, option_number(L, index, "level", -HUGE_VAL, HUGE_VAL, DEFAULT_LEVEL));
}

Connection option_connection(lua_State *L, int index) {
  Connection connection = {.solid = range_above(option_level(L, index))};
  connection.diagonal = option_flag(L, index, "diagonal", false);
  connection.wrap = option_flag(L, index, "wrap", false);
  return connection;
}

int check_choice(lua_State *L, const char *what, const char *const *names) {
  const char *given = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
  for (int i = 0; names[i]; i++)
    if (strcmp(given, names[i]) == 0) return i;
  luaL_Buffer list;
  luaL_buffinit(L, &list);
  for (int i = 0; names[i]; i++) {
    if (i > 0) luaL_addstring(&list, names[i + 1] ? "\", \"" : "\" or \"");
    luaL_addstring(&list, names[i]);
  }
  luaL_pushresult(&list);
  call_error(L, "'%s' must be \"%s\"", what, lua_tostring(L, -1));
}

int push_rect(lua_State *L, Rect rect) {
  lua_pushinteger(L, rect.left);
  lua_pushinteger(L, rect.top);
  lua_pushinteger(L, rect.right - rect.left);
  lua_pushinteger(L, rect.bottom - rect.top);
  return 4;
}

const ApiType GRID_PIECE_TYPE = {
    "GridPiece", "A connected piece of a grid.",
    (const ApiField[]){
        {"x", "integer", "The column at which `grid` starts, in the grid it came from."},
        {"y", "integer", "The row at which it starts."},
        {"count", "integer", "How many cells the piece has."},
        {"grid", "Grid", "Those cells, cropped, with their values."},
        {0}}};

Grid *push_grid_piece(lua_State *L, Rect bounds, int count) {
  lua_createtable(L, 0, 4);
  set_integer(L, "x", bounds.left);
  set_integer(L, "y", bounds.top);
  set_integer(L, "count", count);
  Grid *grid = push_new_grid(L, bounds.right - bounds.left, bounds.bottom - bounds.top);
  lua_setfield(L, -2, "grid");
  work_charge(WORK_PER_PIECE);
  return grid;
}
