// Distances through a grid, for finding paths.
#include "runtime/fill/distances.h"
#include "api/support/grid_arguments.h"

#include <math.h>

enum { WORK_PER_POINT = 20 };

static void destroy_field(void *object) {
  distances_free(object);
}

static uint64_t digest_field(const void *object) {
  return distances_digest(object);
}

static const ApiType field_type = {
    .name = "DistanceField",
    .summary = "How far each cell is from a start. It does not follow later edits of the grid.",
    .object = API_OBJECT(DistanceField, destroy_field, digest_field, NULL),
};

static const ApiType distance_options = {
    "DistanceOptions", "The options of `Grid:distances`.",
    (const ApiField[]){
        {"empty?", "integer|integer[]", "The values that can be passed. The default is 0."},
        {"diagonal?", "boolean",
         "Steps go eight ways. A diagonal one counts 1, and needs both cells beside it open."},
        {"limit?", "integer", "The search stops at this many steps."},
        {"radius?", "integer",
         "Keeps this many cells clear on each side, up to 255, so that a body fits. Within that "
         "many of the start, cells need only be empty."},
        WRAP_FIELD,
        {0}}};

static int distances(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  DistanceRules rules = {.empty.has[0] = true, .x = check_floor(L, 2)};
  rules.y = check_floor(L, 3);
  check_options(L, 4, &distance_options);
  option_values(L, 4, "empty", &rules.empty);
  rules.diagonal = option_flag(L, 4, "diagonal", false);
  rules.wrap = option_flag(L, 4, "wrap", false) && rules.x != FLOOR_NONE;
  rules.radius = (int)option_number(L, 4, "radius", 0, DISTANCE_MAX_RADIUS, 0);
  double every_cell = (double)GRID_MAX_SIDE * GRID_MAX_SIDE;
  rules.limit = (int)fmin(option_number(L, 4, "limit", 0, HUGE_VAL, every_cell), every_cell);

  DistanceField *field = push_object(L, &field_type);
  if (!distances_measure(field, grid, &rules)) out_of_memory(L);
  check_work(L);
  return 1;
}

typedef struct Query {
  const DistanceField *field;
  int64_t x, y;
  int distance;
} Query;

static Query check_query(lua_State *L) {
  Query query = {.field = check_object(L, 1, &field_type)};
  query.x = check_floor(L, 2);
  query.y = check_floor(L, 3);
  query.distance =
      query.x == FLOOR_NONE ? DISTANCE_NONE : distances_get(query.field, query.x, query.y);
  return query;
}

static int get(lua_State *L) {
  Query query = check_query(L);
  if (query.distance == DISTANCE_NONE) return push_nil(L);
  lua_pushinteger(L, query.distance);
  return 1;
}

static int toward(lua_State *L) {
  Query query = check_query(L);
  int dx, dy;
  if (query.distance == DISTANCE_NONE || !distances_toward(query.field, query.x, query.y, &dx, &dy))
    return push_nil(L);
  lua_pushinteger(L, dx);
  lua_pushinteger(L, dy);
  return 2;
}

static int path(lua_State *L) {
  Query query = check_query(L);
  if (query.distance == DISTANCE_NONE) return push_nil(L);

  lua_createtable(L, 2 * (query.distance + 1), 0);
  int64_t x = query.x, y = query.y;
  for (int count = 0, dx = 0, dy = 0;; x += dx, y += dy) {
    if (query.field->period) x = wrap_column(x, query.field->period);
    lua_pushinteger(L, x);
    lua_rawseti(L, -2, ++count);
    lua_pushinteger(L, y);
    lua_rawseti(L, -2, ++count);
    work_charge(WORK_PER_POINT);
    if (!distances_toward(query.field, x, y, &dx, &dy)) return 1;
  }
}

static const ApiFunction functions[] = {
    {"Grid:distances", distances,
     "(x: number, y: number, options?: DistanceOptions): DistanceField",
     "Counts the steps from every cell to `x, y`, through the empty ones. One field guides any "
     "number of enemies. The start is always open, and outside the grid is solid.",
     "local cave = Grid.new(64, 64)\n"
     "cave:fill(1, 30, 0, 4, 50)\n"
     "local field = cave:distances(50, 10, { diagonal = true, radius = 2, limit = 200 })\n"
     "log(field:get(10, 10))"},
    {"DistanceField:get", get, "(x: number, y: number): integer?",
     "Returns the steps from a cell to the start, or `nil` if there is no way.",
     "local field = Grid.new(16, 16):distances(2, 2)\n"
     "log(field:get(5, 6))"},
    {"DistanceField:toward", toward, "(x: number, y: number): integer?, integer?",
     "Returns `dx, dy` of a step closer. It is `nil` at the start, and if there is no way.",
     "local field = Grid.new(16, 16):distances(2, 2)\n"
     "log(field:toward(9, 2))"},
    {"DistanceField:path", path, "(x: number, y: number): integer[]?",
     "Returns the cells from there to the start, both included, as `x1, y1, x2, y2, ...`; or `nil` "
     "if there is no way.",
     "local field = Grid.new(16, 16):distances(2, 2)\n"
     "log(#field:path(4, 2) // 2)"},
    {0},
};

const ApiTopic api_distances = {
    .title = "Distances",
    .order = 35,
    .summary = "A flood fill that counts, for finding the way through ground.",
    .functions = functions,
    .types = (const ApiType *const[]){&field_type, &distance_options, NULL},
};
