// The dynamic flood fill.
#include "runtime/fill/dynamic_fill.h"
#include "api/support/grid_arguments.h"

enum { WORK_PER_ANCHOR = 20 };

// The object's links. Pieces wait in a list of its own until `step` returns, so that an error in
// the middle of a step loses none of them.
enum { WATCHED_GRID = 1, UNDELIVERED_PIECES };

static void get_visited(lua_State *L, void *object) {
  lua_pushinteger(L, dynamic_fill_visited(*(DynamicFill **)object));
}

static void get_groups(lua_State *L, void *object) {
  lua_pushinteger(L, dynamic_fill_group_count(*(DynamicFill **)object));
}

static void destroy_fill(void *object) {
  dynamic_fill_free(*(DynamicFill **)object);
}

static uint64_t digest_fill(const void *object) {
  return dynamic_fill_digest(*(DynamicFill *const *)object);
}

static const ApiType fill_type = {
    .name = "DynamicFill",
    .summary = "Watches a grid, and hands out the pieces that are cut from it.",
    .fields =
        (const ApiField[]){
            {"visited", "integer", "How many cells all its steps have visited.", get_visited},
            {"groups", "integer", "How many groups the search has.", get_groups},
            {0}},
    .object = API_OBJECT(DynamicFill *, destroy_fill, digest_fill, NULL),
};

static const ApiType fill_options = {
    "DynamicFillOptions", "The options of `DynamicFill.new`.",
    (const ApiField[]){
        CONNECTION_FIELDS,
        {"anchor?", "string|integer|(string|integer)[]",
         "Whatever holds an anchor stays, and all else detaches. Anchors are the living cells "
         "along a side of the grid (`top`, `bottom`, `left` or `right`), or those of a value. A "
         "list gives several."},
        {0}}};

static DynamicFill *check_fill(lua_State *L) {
  return *(DynamicFill **)check_object(L, 1, &fill_type);
}

// The anchor is on top of the stack.
static void add_anchor(lua_State *L, Anchors *anchors) {
  static const char *const SIDES[SIDE_COUNT + 1] = {"top", "bottom", "left", "right"};
  work_charge(WORK_PER_ANCHOR);
  if (lua_type(L, -1) != LUA_TNUMBER) {
    anchors->sides[check_choice(L, "anchor", SIDES)] = true;
    return;
  }
  if (anchors->value_count == MOST_ANCHOR_VALUES)
    call_error(L, "'anchor' can have at most %d values", MOST_ANCHOR_VALUES);
  anchors->values[anchors->value_count++] = (uint8_t)field_number(L, "anchor", 1, 255);
}

static Anchors option_anchors(lua_State *L, int index) {
  Anchors anchors = {0};
  if (!push_option(L, index, "anchor")) return anchors;
  if (lua_istable(L, -1))
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) add_anchor(L, &anchors);
  else
    add_anchor(L, &anchors);
  lua_pop(L, 1);
  return anchors;
}

static int new_fill(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  check_options(L, 2, &fill_options);
  Connection connection = option_connection(L, 2);
  Anchors anchors = option_anchors(L, 2);
  DynamicFill **object = push_object(L, &fill_type);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, WATCHED_GRID);
  *object = dynamic_fill_new(grid, connection, anchors);
  if (!*object) out_of_memory(L);
  return 1;
}

static Grid *watched_grid(lua_State *L) {
  lua_getiuservalue(L, 1, WATCHED_GRID);
  Grid *grid = check_grid(L, lua_gettop(L));
  lua_pop(L, 1);
  return grid;
}

static int erase(lua_State *L) {
  DynamicFill *fill = check_fill(L);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  lua_pushboolean(L, x != FLOOR_NONE && dynamic_fill_erase(fill, x, y));
  return 1;
}

static int erase_circle(lua_State *L) {
  DynamicFill *fill = check_fill(L);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  double radius = check_number(L, 4);
  int64_t limit = opt_floor(L, 5, INT32_MAX);
  limit = x == FLOOR_NONE || y == FLOOR_NONE ? 0 : CLAMP(limit, 0, INT32_MAX);
  lua_pushinteger(L, dynamic_fill_erase_circle(fill, x, y, radius, (int)limit));
  return 1;
}

static int grow(lua_State *L) {
  DynamicFill *fill = check_fill(L);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  const Grid *grid = watched_grid(L);
  uint8_t value = has_argument(L, 4)                ? check_cell_value(L, 4, grid)
                  : dynamic_fill_is_living(fill, 1) ? 1
                                                    : grid->value_mask;
  if (!dynamic_fill_is_living(fill, value))
    argument_error(L, 4, "must be a living value, not %d", value);
  lua_pushboolean(L, x != FLOOR_NONE && dynamic_fill_grow(fill, x, y, value));
  return 1;
}

static int step(lua_State *L) {
  DynamicFill *fill = check_fill(L);
  double asked = check_number(L, 2);
  if (!(asked >= 0)) argument_error(L, 2, "must be 0 or more");
  int64_t budget = (int64_t)MIN(asked, (double)FLOOR_LIMIT);
  if (lua_getiuservalue(L, 1, UNDELIVERED_PIECES) == LUA_TNIL) lua_newtable(L);
  dynamic_fill_catch_up(fill);
  lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
  for (FoundPiece piece; dynamic_fill_advance(fill, &budget, &piece);) {
    Grid *grid = push_grid_piece(L, piece.bounds, piece.count);
    lua_rawseti(L, -2, ++count);
    dynamic_fill_take(fill, &piece, grid);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, UNDELIVERED_PIECES);
  }
  check_work(L);
  if (dynamic_fill_ran_out(fill)) out_of_memory(L);
  lua_pushnil(L);
  lua_setiuservalue(L, 1, UNDELIVERED_PIECES);
  return 1;
}

static int busy(lua_State *L) {
  bool searching = dynamic_fill_busy(check_fill(L));
  lua_pushboolean(L, searching || lua_getiuservalue(L, 1, UNDELIVERED_PIECES) != LUA_TNIL);
  return 1;
}

static int group(lua_State *L) {
  const DynamicFill *fill = check_fill(L);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  bool waiting = false;
  lua_pushinteger(L, x == FLOOR_NONE ? 0 : dynamic_fill_group_at(fill, x, y, &waiting));
  lua_pushboolean(L, waiting);
  return 2;
}

static int view(lua_State *L) {
  const DynamicFill *fill = check_fill(L);
  int shades = opt_range(L, 2, 1, 256 - VIEW_FIRST_SHADE, 4);
  const Grid *watched = watched_grid(L);
  if (!dynamic_fill_view(fill, push_new_grid(L, watched->width, watched->height), shades))
    out_of_memory(L);
  return 1;
}

#define ROPE "local fill = DynamicFill.new(Grid.new(40, 3, 1))\n"
#define CUT_ROPE ROPE "fill:eraseCircle(10, 1, 2)\n"

static const ApiFunction functions[] = {
    {"DynamicFill.new", new_fill, "(grid: Grid, options?: DynamicFillOptions): DynamicFill",
     "Watches the grid's living cells: those that are not empty, connected by four sides, unless "
     "the options say otherwise. They may start in several pieces, and any call may change them.",
     "local ground = Grid.new(64, 64, 255)\n"
     "local fill = DynamicFill.new(ground, { level = 127, diagonal = true, anchor = \"bottom\" })\n"
     "ground:fill(0, 0, 8, 64, 2)\n"
     "log(#fill:step(10000))"},
    {"DynamicFill:erase", erase, "(x: number, y: number): boolean",
     "Empties a cell, and returns whether it was living.", ROPE "log(fill:erase(5, 1))"},
    {"DynamicFill:eraseCircle", erase_circle,
     "(x: number, y: number, radius: number, limit?: number): integer",
     "Empties the living cells within `radius` of a cell, but no more than `limit` of them, and "
     "returns how many.",
     ROPE "log(fill:eraseCircle(10, 1, 2))"},
    {"DynamicFill:grow", grow, "(x: number, y: number, value?: number): boolean",
     "Fills an empty cell that touches a living one, and returns whether it did. `value` defaults "
     "to 1, or to 255 if 1 is not above the level.",
     ROPE "fill:erase(5, 1)\n"
          "log(fill:grow(5, 1))"},
    {"DynamicFill:step", step, "(budget: number): GridPiece[]",
     "Visits at most `budget` cells, and returns the pieces that detached. Their cells leave the "
     "watched grid. Small pieces come first, and the last is never searched.",
     CUT_ROPE "for _, piece in ipairs(fill:step(500)) do\n"
              "  piece.grid:draw(piece.x, piece.y + 10)\n"
              "end"},
    {"DynamicFill:busy", busy, "(): boolean",
     "Whether a search is under way, or an edit awaits the next step. When it is not, the grid "
     "holds one piece or none; with anchors, only pieces that hold one.",
     CUT_ROPE "while fill:busy() do\n"
              "  log(#fill:step(20))\n"
              "end"},
    {"DynamicFill:group", group, "(x: number, y: number): integer, boolean",
     "The number of the group that holds a cell, or 0, and whether the cell is on the frontier: "
     "reached, but not yet visited.",
     CUT_ROPE "fill:step(10)\n"
              "log(fill:group(7, 1))"},
    {"DynamicFill:view", view, "(shades?: number): Grid",
     "A picture of the search, the size of the watched grid. The frontier is 1, each group's other "
     "cells are one of `shades` values (4 by default) from 2 up, and the rest is 0.",
     CUT_ROPE "fill:step(20)\n"
              "fill:view():draw(0, 0, { colors = { [1] = 0 } })"},
    {0},
};

const ApiTopic api_dynamic_fill = {
    .title = "Dynamic flood fill",
    .order = 35,
    .summary = "Learns when a grid has been cut apart, without paying for a whole flood fill in "
               "any frame. Every piece that it hands out is connected and touched no other cell, "
               "and no cell is lost or doubled, whatever the edits and the budget.",
    .functions = functions,
    .types = (const ApiType *const[]){&fill_options, &fill_type, NULL},
};
