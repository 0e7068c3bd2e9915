// Arguments and results that several of the grid's topics share.
#pragma once

#include "api/support/grid_object.h"
#include "runtime/fill/label.h"

// A cell's value: a number that floors to 0 to 255. On the screen any colour wraps at 8.
ALWAYS_INLINE uint8_t check_cell_value(lua_State *L, int index, const Grid *grid) {
  int64_t value = check_floor(L, index);
  if (UNLIKELY((uint64_t)value > 255) && grid->value_mask == 255) check_range(L, index, 0, 255);
  return (uint8_t)value & grid->value_mask;
}

// The cells of the grid that a rectangle covers.
Rect clip_area(const Grid *grid, int64_t x, int64_t y, int64_t width, int64_t height);

// x, y, width and height from `index` on, clipped to the grid; or nothing, for the whole grid.
Rect opt_area(lua_State *L, int index, const Grid *grid);

// The options `x`, `y`, `width` and `height`, before clipping. They default to the whole grid.
typedef struct AreaOptions {
  int64_t x, y, width, height;
} AreaOptions;
AreaOptions option_area(lua_State *L, int index, const Grid *grid);

// An option that is floored, and held within ±FLOOR_LIMIT.
int64_t option_floor(lua_State *L, int index, const char *name, int64_t fallback);

// An option that is a value or a list of them. False if it is nil, which leaves `values` alone.
bool option_values(lua_State *L, int index, const char *name, ValueSet *values);

// The level above which cells are solid: from 0 up to, but not including, 255. The default is 0.5.
double opt_level(lua_State *L, int index);
double option_level(lua_State *L, int index);

#define WRAP_FIELD                                                                                 \
  { "wrap?", "boolean", "Joins the grid's left and right sides." }
#define LEVEL_FIELD                                                                                \
  { "level?", "number", "Cells above this are solid. The default is 0.5." }
#define CONNECTION_FIELDS                                                                          \
  LEVEL_FIELD,                                                                                     \
      {"diagonal?", "boolean", "Cells connect by their corners too, as in marching squares."}, {   \
    "wrap?", "boolean", "Cells connect across the grid's left and right sides."                    \
  }

// The options that CONNECTION_FIELDS lists.
Connection option_connection(lua_State *L, int index);

// Which of `names`, which ends with NULL, the value on top of the stack is. `what` is for the
// error.
int check_choice(lua_State *L, const char *what, const char *const *names);

// Pushes x, y, width and height, and returns 4.
int push_rect(lua_State *L, Rect rect);

extern const ApiType GRID_PIECE_TYPE;

// Pushes a GridPiece, and returns its grid, still empty.
Grid *push_grid_piece(lua_State *L, Rect bounds, int count);
