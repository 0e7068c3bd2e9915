// Marching squares: outlines as lists, and the solid region drawn.
#include "runtime/marching/marching.h"
#include "api/support/drawing.h"
#include "api/support/grid_arguments.h"

#include <math.h>

// Pushes the outline that the tracer has just started, and returns its length.
static unsigned push_outline(lua_State *L, Tracer *tracer) {
  double numbers[2048];
  unsigned length = 0;
  do {
    int count = tracer_walk(tracer, numbers, COUNT_OF(numbers));
    if (length == 0) lua_createtable(L, count, 0);
    append_numbers(L, length, numbers, (unsigned)count);
    length += (unsigned)count;
    check_work(L);
  } while (!tracer->closed);
  if (tracer_ends_at_its_start(tracer)) {
    for (int i = 0; i < 2; i++) {
      lua_pushnil(L);
      lua_rawseti(L, -2, length--);
    }
  }
  return length;
}

static int contours(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  double level = opt_level(L, 2);
  uint64_t *scratch = lua_newuserdatauv(L, tracer_words(grid) * sizeof *scratch, 0);
  Tracer tracer = tracer_new(grid, level, scratch);
  lua_newtable(L);
  for (lua_Integer count = 0; tracer_next_outline(&tracer);) {
    // A hole whose samples are exactly at the level may have no inside.
    if (push_outline(L, &tracer) >= 6)
      lua_rawseti(L, -2, ++count);
    else
      lua_pop(L, 1);
  }
  return 1;
}

static const ApiType march_options = {
    "MarchOptions", "The options of `Grid:march`.",
    (const ApiField[]){LEVEL_FIELD,
                       {"wrap?", "boolean", "Repeats the grid without end to the left and right."},
                       {0}}};

typedef struct Ink {
  Canvas *canvas;
  uint8_t value;
} Ink;

static void fill_with_ink(void *context, Rect pixels) {
  const Ink *ink = context;
  canvas_fill(ink->canvas, pixels, ink->value);
}

static int march(lua_State *L) {
  Canvas *canvas = canvas_of(L);
  const Grid *grid = check_grid(L, 1);
  double x = opt_number(L, 2, 0), y = opt_number(L, 3, 0), size = opt_number(L, 4, 1);
  if (!(size >= MARCH_SMALLEST_CELL && size <= MARCH_LARGEST_CELL))
    argument_error(L, 4, "must be from 1/64 to 4096");
  Ink ink = {canvas, opt_ink(L, 5)};
  check_options(L, 6, &march_options);
  March how = {.x = x - (double)canvas->camera_x, .y = y - (double)canvas->camera_y};
  how.cell_size = size;
  how.level = option_level(L, 6);
  how.wrap = option_flag(L, 6, "wrap", false);
  how.window = canvas_window(canvas);
  how.fill = fill_with_ink;
  how.context = &ink;
  if (!isfinite(x) || !isfinite(y) || canvas->camera_x == CAMERA_NOWHERE) return 0;
  if (grid == canvas->target) {
    Grid *copy = push_new_grid(L, grid->width, grid->height);
    memcpy(copy->cells, grid->cells, (size_t)rect_area(grid_bounds(grid)));
    grid = copy;
  }
  grid_march(grid, how);
  return 0;
}

static const ApiFunction functions[] = {
    {"Grid:contours", contours, "(level?: number): number[][]",
     "The outlines of the solid regions and of their holes. Each is a closed, flat list `x1, y1, "
     "x2, y2, ...` in cells, with solid on the right as you walk it. `polyStroke` and `polyFill` "
     "take one outline, or the whole list.",
     "local field = Grid.new(128, 128)\n"
     "field:brush(64, 64, 50, 255)\n"
     "polyStroke(field:contours(100), 0)"},
    {"Grid:march", march,
     "(x?: number, y?: number, cellSize?: number, color?: number, options?: MarchOptions)",
     "Draws the solid region, filled and without seams. Cell 0, 0 is sampled at `x, y`, and the "
     "samples are `cellSize` pixels apart, 1 by default. Through `drawTo` it makes the mask that "
     "physics collides with.",
     "local ground = Grid.new(32, 33)\n"
     "ground:noise({ size = 8, wrap = true })\n"
     "ground:march(0, 0, 4, 3, { level = 127, wrap = true })"},
    {0},
};

const ApiTopic api_marching = {
    .title = "Marching squares",
    .order = 34,
    .summary = "A cell is a sample at the point `x, y`. It is solid when its value is above "
               "`level`, which defaults to 0.5, and everything outside the grid is 0. Crossings "
               "are interpolated, so a density field gives smooth slopes, and a grid of 0 and 1 "
               "gives the classic 16 tiles. A saddle joins its two solid corners.",
    .functions = functions,
    .types = (const ApiType *const[]){&march_options, NULL},
};
