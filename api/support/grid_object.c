#include "api/support/grid_object.h"

#include "runtime/base/digest.h"

static void get_width(lua_State *L, void *object) {
  lua_pushinteger(L, (*(Grid **)object)->width);
}

static void get_height(lua_State *L, void *object) {
  lua_pushinteger(L, (*(Grid **)object)->height);
}

static void destroy_grid(void *object) {
  grid_release(*(Grid **)object);
}

static uint64_t digest_cells(const void *object) {
  const Grid *grid = *(Grid *const *)object;
  return digest_add((uint64_t)grid->width, grid->cells, (size_t)rect_area(grid_bounds(grid)));
}

static bool merge_cells(void *live, const void *fresh) {
  Grid *grid = *(Grid **)live;
  const Grid *model = *(Grid *const *)fresh;
  bool same_size = grid->width == model->width && grid->height == model->height;
  if (!same_size && !grid_reframe(grid, model->width, model->height, 0, 0)) return false;

  memmove(grid->cells, model->cells, (size_t)rect_area(grid_bounds(grid)));
  grid_touch(grid, grid_bounds(grid));
  return true;
}

static Grid *grid_in(const void *object) {
  return *(Grid *const *)object;
}

const ApiType GRID_TYPE = {
    .name = "Grid",
    .summary = "A rectangle of cells from 0 to 255, where 0 is empty. Coordinates start at 0.",
    .fields =
        (const ApiField[]){
            {"width", "integer", "The number of columns.", get_width, .is_derived = true},
            {"height", "integer", "The number of rows.", get_height, .is_derived = true},
            {0}},
    .object = API_OBJECT(Grid *, destroy_grid, digest_cells, merge_cells),
    .shadowable = (const char *const[]){"dig", "distances", NULL},
    .grid = grid_in,
};

Grid *to_grid(lua_State *L, int index) {
  Grid **object = to_object(L, index, &GRID_TYPE);
  return object ? *object : NULL;
}

Grid *push_new_grid(lua_State *L, int width, int height) {
  Grid **object = push_object(L, &GRID_TYPE);
  *object = grid_new(machine_of(L)->arena, width, height);
  if (!*object) out_of_memory(L);
  return *object;
}

void push_grid(lua_State *L, Grid *grid) {
  Grid **object = push_object(L, &GRID_TYPE);
  *object = grid_retain(grid);
}
