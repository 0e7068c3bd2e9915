#include "api/support/grid_object.h"

static void get_width(lua_State *L, void *object) {
  lua_pushinteger(L, (*(Grid **)object)->width);
}

static void get_height(lua_State *L, void *object) {
  lua_pushinteger(L, (*(Grid **)object)->height);
}

static void destroy_grid(void *object) {
  grid_release(*(Grid **)object);
}

const ApiType GRID_TYPE = {
    .name = "Grid",
    .summary = "A rectangle of cells from 0 to 255, where 0 is empty. Coordinates start at 0.",
    .fields = (const ApiField[]){{"width", "integer", "The number of columns.", get_width},
                                 {"height", "integer", "The number of rows.", get_height},
                                 {0}},
    .size = sizeof(Grid *),
    .destroy = destroy_grid,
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
