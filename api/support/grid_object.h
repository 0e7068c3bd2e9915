// Grids as carts hold them. The object is one reference to a Grid.
#pragma once

#include "runtime/script/binding.h"

extern const ApiType GRID_TYPE;

ALWAYS_INLINE Grid *check_grid(lua_State *L, int index) {
  return *(Grid **)check_object(L, index, &GRID_TYPE);
}

// The grid at any stack index, or NULL if that is something else.
Grid *to_grid(lua_State *L, int index);

// Pushes a new empty grid, or raises "out of memory". Sides are 1 to GRID_MAX_SIDE.
Grid *push_new_grid(lua_State *L, int width, int height);

// Pushes another object for `grid`, with a reference of its own. Pushing may collect garbage, so
// something else must keep the grid alive until this returns.
void push_grid(lua_State *L, Grid *grid);
