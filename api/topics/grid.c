// Making grids, and reading and writing their cells.
#include "api/support/grid_arguments.h"
#include "runtime/grid/grid_edit.h"
#include "runtime/grid/grid_query.h"

enum { WORK_PER_PARSE = 300, WORK_PER_CHARACTER = 3 };

static int check_side(lua_State *L, int index) {
  return check_range(L, index, 1, GRID_MAX_SIDE);
}

static int new_grid(lua_State *L) {
  int width = check_side(L, 1), height = check_side(L, 2), value = opt_range(L, 3, 0, 255, 0);
  Grid *grid = push_new_grid(L, width, height);
  if (value) grid_fill(grid, grid_bounds(grid), (uint8_t)value);
  return 1;
}

enum { UNKNOWN_SYMBOL = -1 };

static void read_legend(lua_State *L, int index, int values[256]) {
  for (int c = 0; c < 256; c++) values[c] = c >= '0' && c <= '9' ? c - '0' : UNKNOWN_SYMBOL;
  values['.'] = 0;
  values['#'] = 1;
  if (!has_argument(L, index)) return;
  check_table(L, index);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING || lua_rawlen(L, -2) != 1)
      argument_error(L, index, "must have single ASCII characters as its keys");
    values[(uint8_t)*lua_tostring(L, -2)] = (int)field_number(L, lua_tostring(L, -2), 0, 255);
  }
}

// Finds the next row of `*text` and moves past it. Returns its size, which is 0 at the end.
static size_t next_row(const char **text, const char **row) {
  *row = *text + strspn(*text, " \t\r\n");
  size_t size = strcspn(*row, "\n");
  *text = *row + size;
  while (size > 0 && strchr(" \t\r", (*row)[size - 1])) size--;
  return size;
}

static int parse(lua_State *L) {
  size_t size, width = 0, height = 0;
  const char *text = check_string(L, 1, &size), *row;
  if (strlen(text) != size) argument_error(L, 1, "must not contain a zero byte");
  work_charge(WORK_PER_PARSE + WORK_PER_CHARACTER * (int64_t)size);
  int values[256];
  read_legend(L, 2, values);
  for (const char *rest = text; (size = next_row(&rest, &row)); height++) width = MAX(width, size);
  if (height == 0 || height > GRID_MAX_SIDE || width > GRID_MAX_SIDE)
    argument_error(L, 1, "must have 1 to %d rows and columns", GRID_MAX_SIDE);
  Grid *grid = push_new_grid(L, (int)width, (int)height);
  for (int y = 0; (size = next_row(&text, &row)); y++) {
    for (int x = 0; x < (int)size; x++) {
      int value = values[(uint8_t)row[x]];
      if (value == UNKNOWN_SYMBOL)
        argument_error(L, 1, "has a character at %d, %d that is not in the legend", x, y);
      grid_row(grid, y)[x] = (uint8_t)value;
    }
  }
  return 1;
}

static int get(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  lua_pushinteger(L, grid_get(grid, x, y));
  return 1;
}

static int set(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  grid_set(grid, x, y, check_cell_value(L, 4, grid));
  return 0;
}

static CellRange opt_wanted(lua_State *L, int index, const Grid *grid) {
  return has_argument(L, index) ? (CellRange){check_cell_value(L, index, grid), 0} : NOT_EMPTY;
}

static int count(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  CellRange wanted = opt_wanted(L, 2, grid);
  lua_pushinteger(L, grid_count(grid, opt_area(L, 3, grid), wanted));
  return 1;
}

static int bounds(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  Rect extent = grid_extent(grid, range_above(opt_level(L, 2)));
  return rect_is_empty(extent) ? push_nil(L) : push_rect(L, extent);
}

static int push_pick(lua_State *L, bool found, const CellPlace *cell) {
  if (!found) return push_nil(L);
  lua_pushinteger(L, cell->x);
  lua_pushinteger(L, cell->y);
  return 2;
}

static int random_cell(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  CellRange wanted = opt_wanted(L, 2, grid);
  CellPlace cell = {0};
  bool found = grid_random_cell(grid, opt_area(L, 3, grid), wanted, &machine_of(L)->random, &cell);
  return push_pick(L, found, &cell);
}

static int random_border(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  CellPlace cell = {0};
  bool found =
      grid_random_border(grid, opt_area(L, 2, grid), NOT_EMPTY, &machine_of(L)->random, &cell);
  return push_pick(L, found, &cell);
}

static int fill(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  uint8_t value = check_cell_value(L, 2, grid);
  grid_fill(grid, opt_area(L, 3, grid), value);
  return 0;
}

static int clone(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  bool whole = !has_argument(L, 2);
  int64_t x = whole ? 0 : check_floor(L, 2), y = whole ? 0 : check_floor(L, 3);
  int width = whole ? grid->width : check_side(L, 4);
  int height = whole ? grid->height : check_side(L, 5);
  Grid *copy = push_new_grid(L, width, height);
  grid_copy(copy, grid, grid_bounds(grid), -x, -y, BLEND_WITH(BLEND_REPLACE));
  return 1;
}

static int64_t opt_shift(lua_State *L, int index) {
  if (has_argument(L, index)) check_finite(L, index);
  return opt_floor(L, index, 0);
}

static void reframe(lua_State *L, Grid *grid, int width, int height, int64_t dx, int64_t dy) {
  enum { FARTHEST = 1 << 30 };
  if (!grid_reframe(grid, width, height, (int)CLAMP(dx, -FARTHEST, FARTHEST),
                    (int)CLAMP(dy, -FARTHEST, FARTHEST)))
    out_of_memory(L);
}

static int resize(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  int width = check_side(L, 2), height = check_side(L, 3);
  int64_t dx = opt_shift(L, 4), dy = opt_shift(L, 5);
  if (grid == machine_of(L)->canvas.screen) call_error(L, "the screen cannot be resized");
  reframe(L, grid, width, height, dx, dy);
  return 0;
}

static int scroll(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  int64_t dx = floor_saturated(check_finite(L, 2)), dy = floor_saturated(check_finite(L, 3));
  if (opt_flag(L, 4))
    grid_roll(grid, dx, dy);
  else
    reframe(L, grid, grid->width, grid->height, dx, dy);
  return 0;
}

static void push_screen(lua_State *L) {
  push_grid(L, machine_of(L)->canvas.screen);
}

#define AREA "x: number, y: number, width: number, height: number"

static const ApiFunction functions[] = {
    {"Grid.new", new_grid, "(width: number, height: number, value?: number): Grid",
     "Makes a grid, up to 4096 cells a side. It is empty unless `value` is given.",
     "local ground = Grid.new(128, 64, 1)\n"
     "log(ground.width, ground.height, ground:count())"},
    {"Grid.parse", parse, "(rows: string, legend?: table<string, integer>): Grid",
     "Makes a grid from a picture in text, a line to a row. `.` is 0, `#` is 1, a digit is its own "
     "value, and `legend` gives the values of other characters. Indentation and blank lines are "
     "ignored, and short rows end in empty cells.",
     "local level = Grid.parse([[\n"
     "  #....#\n"
     "  ##~~##\n"
     "]], { [\"~\"] = 2 })\n"
     "log(level:count(2))"},
    {"Grid:get", get, "(x: number, y: number): integer", "The value of a cell, or 0 outside.",
     "local grid = Grid.new(8, 8, 3)\n"
     "log(grid:get(2, 2), grid:get(-1, 2))"},
    {"Grid:set", set, "(x: number, y: number, value: number)",
     "Sets a cell to a value from 0 to 255. Outside the grid it does nothing.",
     "local grid = Grid.new(8, 8)\n"
     "grid:set(2, 2, 200)"},
    {"Grid:count", count, "(value?: number): integer\n(value: number|nil, " AREA "): integer",
     "Counts the cells of a value, or all that are not empty, in the grid or in a rectangle.",
     "circFill(64, 64, 10, 2)\n"
     "log(screen:count(2), screen:count(2, 0, 0, 64, 64))"},
    {"Grid:bounds", bounds, "(level?: number): integer|nil, integer, integer, integer",
     "The x, y, width and height of the smallest rectangle around the cells that are not empty. "
     "With `level`, only cells above it count. Returns `nil` if there are none.",
     "local grid = Grid.new(32, 32)\n"
     "grid:fill(1, 4, 6, 10, 3)\n"
     "log(grid:bounds())"},
    {"Grid:randomCell", random_cell,
     "(value?: number): integer|nil, integer\n(value: number|nil, " AREA "): integer|nil, integer",
     "The x and y of a random cell of a value, or of any that is not empty. Each is equally "
     "likely. Returns `nil` if there is none.",
     "local x, y = screen:randomCell(7)\n"
     "if x then circFill(x, y, 5, 3) end"},
    {"Grid:randomBorder", random_border,
     "(): integer|nil, integer\n(" AREA "): integer|nil, integer",
     "The x and y of a random empty cell that shares a side with one that is not empty: a place "
     "where something could grow. Returns `nil` if there is none.",
     "local moss = Grid.new(32, 32)\n"
     "moss:set(16, 16, 1)\n"
     "for _ = 1, 100 do\n"
     "  local x, y = moss:randomBorder()\n"
     "  if x then moss:set(x, y, 1) end\n"
     "end"},
    {"Grid:fill", fill, "(value: number)\n(value: number, " AREA ")",
     "Sets every cell of the grid, or of a rectangle.",
     "local ground = Grid.new(128, 128)\n"
     "ground:fill(1, 0, 70, 128, 58)"},
    {"Grid:clone", clone, "(): Grid\n(" AREA "): Grid",
     "A new grid with the same cells, or with those of a rectangle. What lies outside is empty.",
     "local corner = screen:clone(0, 0, 16, 16)\n"
     "log(corner.width, corner:get(0, 0))"},
    {"Grid:resize", resize, "(width: number, height: number, dx?: number, dy?: number)",
     "Gives the grid a new size, and moves its cells right by `dx` and down by `dy`. New cells are "
     "empty, and those that no longer fit are dropped. A rigid piece made of the grid keeps each "
     "cell where it is in the world, and a `DynamicFill` keeps its search.",
     "local body = Grid.new(8, 8, 1)\n"
     "body:resize(16, 16, 4, 4) -- a margin of 4 all round\n"
     "log(body:bounds())"},
    {"Grid:scroll", scroll, "(dx: number, dy: number, wrap?: boolean)",
     "Moves the cells right by `dx` and down by `dy`. This is `resize` at the same size, so it "
     "leaves empty cells behind. With `wrap`, cells that leave by one side come back by the other.",
     "print(2, 60, \"round and round\")\n"
     "function draw()\n"
     "  screen:scroll(1, 0, true)\n"
     "end"},
    {0},
};

const ApiTopic api_grid = {
    .title = "Grids",
    .order = 30,
    .summary = "One type serves as terrain, density field, organism and off-screen picture. Cells "
               "are 0 to 255, and 0 is empty. Coordinates start at 0 and are floored, and "
               "rectangles are clipped to the grid.",
    .functions = functions,
    .types = (const ApiType *const[]){&GRID_TYPE, NULL},
    .globals =
        (const ApiGlobal[]){
            {"screen", "Grid", "The canvas as a grid. Every write to it wraps at 8.", push_screen},
            {0}},
};
