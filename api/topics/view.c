// The state that every drawing call passes through.
#include "api/support/drawing.h"
#include "api/support/grid_object.h"

#include <ctype.h>

enum { DITHER_CELLS = DITHER_SIZE * DITHER_SIZE };

static int camera(lua_State *L) {
  int64_t x = opt_floor(L, 1, 0), y = opt_floor(L, 2, 0);
  Canvas *canvas = canvas_of(L);
  canvas->camera_x = x == FLOOR_NONE ? CAMERA_NOWHERE : x;
  canvas->camera_y = y == FLOOR_NONE ? CAMERA_NOWHERE : y;
  if ((x == 0 && y == 0) || canvas->target != canvas->screen) return 0;
  canvas->scene_x = canvas->camera_x;
  canvas->scene_y = canvas->camera_y;
  canvas->scene_frame = machine_of(L)->frame;
  return 0;
}

static int color_swap(lua_State *L) {
  if (lua_gettop(L) == 0) {
    canvas_reset_swaps(canvas_of(L));
    return 0;
  }
  int64_t from = check_color(L, 1), to = check_color(L, 2);
  canvas_swap(canvas_of(L), from, to);
  return 0;
}

static int within_grids(int64_t edge) {
  return (int)CLAMP(edge, 0, GRID_MAX_SIDE);
}

static int clip(lua_State *L) {
  Rect cells = CLIP_NONE;
  if (lua_gettop(L) > 0) {
    Box box = check_box(L);
    cells = (Rect){within_grids(box.left), within_grids(box.top), within_grids(box.right),
                   within_grids(box.bottom)};
  }
  canvas_set_clip(canvas_of(L), cells);
  return 0;
}

static uint16_t check_pattern(lua_State *L, int index) {
  size_t size, count = 0;
  const char *text = check_string(L, index, &size);
  work_charge((int64_t)size);
  uint16_t pattern = 0;
  for (size_t i = 0; i < size && count <= DITHER_CELLS; i++) {
    if (text[i] == '#' || text[i] == '.')
      pattern |= (uint16_t)((text[i] == '#') << count++);
    else if (!isspace((unsigned char)text[i]))
      count = SIZE_MAX;
  }
  if (count != DITHER_CELLS)
    argument_error(L, index, "must be four rows of four '#' or '.', as in \"#... .#.. ..#. ...#\"");
  return pattern;
}

static int dither(lua_State *L) {
  bool drawn = lua_type(L, 1) == LUA_TSTRING;
  canvas_set_dither(canvas_of(L), drawn ? check_pattern(L, 1) : dither_of(opt_number(L, 1, 1)));
  return 0;
}

static int draw_to(lua_State *L) {
  canvas_draw_to(canvas_of(L), has_argument(L, 1) ? check_grid(L, 1) : NULL);
  return 0;
}

static const ApiFunction functions[] = {
    {"camera", camera, "(x?: number, y?: number)",
     "Moves the view. `x` and `y` are floored, and then subtracted from every coordinate. With no "
     "arguments it returns to 0, 0.",
     "camera(100, 0)\n"
     "circFill(164, 64, 8) -- in the middle of the screen\n"
     "camera()"},
    {"colorSwap", color_swap, "(from: number, to: number)\n()",
     "Draws one colour as another from now on. A swap applies once, after brightening. With no "
     "arguments it undoes every swap.",
     "colorSwap(0, 3)\n"
     "rectFill(0, 0, 8, 8, 0) -- comes out as 3\n"
     "colorSwap()"},
    {"clip", clip, "(x: number, y: number, width: number, height: number)\n()",
     "Confines drawing to a rectangle. The camera does not move it. With no arguments it lifts "
     "the limit.",
     "clip(32, 32, 64, 64)\n"
     "circFill(32, 32, 40, 2)\n"
     "clip()"},
    {"dither", dither, "(pattern?: number|string)",
     "Draws only some pixels from now on, in a pattern that repeats every 4. A number from 0 to 1 "
     "is the share that is drawn, evenly spread. A string gives the four rows, with `#` for a "
     "pixel that is drawn and `.` for one that is not. With no argument all are drawn again.",
     "dither(0.25)\n"
     "circFill(40, 64, 20, 1)\n"
     "dither(\"#... .#.. ..#. ...#\")\n"
     "rectFill(70, 44, 40, 40, 2)\n"
     "dither()"},
    {"drawTo", draw_to, "(grid?: Grid)",
     "Sends every drawing call, and `getPixel`, to a grid. There, colours are cell values from 0 "
     "to 255 and are not swapped, and there is no camera or clip until you set one. With no "
     "argument it returns to the screen and its own camera and clip, as each callback does.",
     "local ground = Grid.new(128, 128, 1)\n"
     "drawTo(ground)\n"
     "circFill(64, 64, 20, 0) -- a crater\n"
     "drawTo()"},
    {0},
};

const ApiTopic api_view = {
    .title = "Camera, clip and colours",
    .order = 14,
    .summary =
        "These change how later drawing comes out. The screen's camera and clip, the swaps and "
        "the dither last from frame to frame.",
    .functions = functions,
};
