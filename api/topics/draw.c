// Pixels and shapes.
#include "api/support/drawing.h"

static int clear(lua_State *L) {
  Canvas *canvas = canvas_of(L);
  canvas_clear(canvas, has_argument(L, 1) ? check_color(L, 1) : canvas_background(canvas));
  return 0;
}

static int set_pixel(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2);
  canvas_set_pixel(canvas_of(L), x, y, opt_color(L, 3));
  return 0;
}

static int get_pixel(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2);
  lua_pushinteger(L, canvas_get_pixel(canvas_of(L), x, y));
  return 1;
}

// Whether check_floor gave the number itself, rather than the nearest that it can hold.
static bool is_exact(int64_t floored) {
  return floored > -FLOOR_LIMIT && floored < FLOOR_LIMIT;
}

static int line(lua_State *L) {
  int64_t x1 = check_floor(L, 1), y1 = check_floor(L, 2);
  int64_t x2 = check_floor(L, 3), y2 = check_floor(L, 4);
  if (LIKELY(is_exact(x1) && is_exact(y1) && is_exact(x2) && is_exact(y2)))
    gfx_line(canvas_of(L), x1, y1, x2, y2, opt_ink(L, 5));
  else
    gfx_line_between(canvas_of(L), (Vertex){check_number(L, 1), check_number(L, 2)},
                     (Vertex){check_number(L, 3), check_number(L, 4)}, opt_ink(L, 5));
  return 0;
}

static int rect_fill(lua_State *L) {
  Box box = check_box(L);
  gfx_rect_fill(canvas_of(L), box.left, box.top, box.right, box.bottom, opt_ink(L, 5));
  return 0;
}

static int rect_stroke(lua_State *L) {
  Box box = check_box(L);
  gfx_rect_stroke(canvas_of(L), box.left, box.top, box.right, box.bottom, opt_ink(L, 5));
  return 0;
}

static int circ_fill(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2), radius = check_floor(L, 3);
  if (LIKELY(is_exact(x) && is_exact(y) && is_exact(radius)))
    gfx_circle_fill(canvas_of(L), x, y, radius, opt_ink(L, 4));
  else
    gfx_circle_fill_vast(canvas_of(L), check_number(L, 1), check_number(L, 2), check_number(L, 3),
                         opt_ink(L, 4));
  return 0;
}

static int circ_stroke(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2), radius = check_floor(L, 3);
  uint8_t ink = opt_ink(L, 4);
  if (is_exact(radius)) gfx_circle_stroke(canvas_of(L), x, y, radius, ink);
  return 0;
}

// The number of arguments says which form was called.
static int draw_polygon(lua_State *L, void (*draw)(Canvas *, Polygon, uint8_t)) {
  check_table(L, 1);
  bool turned = lua_gettop(L) >= 3, has_centre = lua_gettop(L) >= 4;
  double degrees = turned ? check_number(L, 2) : 0;
  Vertex centre = {0};
  if (has_centre) centre.x = check_number(L, 3), centre.y = check_number(L, 4);
  uint8_t ink = opt_ink(L, has_centre ? 5 : turned ? 3 : 2);

  Vertex buffer[POLYGON_BUFFER_SIZE];
  Polygon polygon = check_polygon(L, 1, buffer);
  if (degrees != 0) polygon_turn(polygon, degrees, has_centre ? centre : polygon_centre(polygon));
  draw(canvas_of(L), polygon, ink);
  return 0;
}

static int poly_stroke(lua_State *L) {
  return draw_polygon(L, gfx_polygon_stroke);
}

static int poly_fill(lua_State *L) {
  return draw_polygon(L, gfx_polygon_fill);
}

#define POLYGON_FORMS                                                                              \
  "(points: table, color?: number)\n"                                                              \
  "(points: table, degrees: number, color: number)\n"                                              \
  "(points: table, degrees: number, x: number, y: number, color?: number)"

static const ApiFunction functions[] = {
    {"clear", clear, "(color?: number)",
     "Fills the screen with a colour, 7 by default. It keeps inside the clip, but ignores the "
     "camera, swaps and dither. On another grid the default is 0.",
     "clear(5)"},
    {"setPixel", set_pixel, "(x: number, y: number, color?: number)", "Draws one pixel.",
     "setPixel(64, 64, 2)"},
    {"getPixel", get_pixel, "(x: number, y: number): integer",
     "Returns a pixel's colour. It follows the camera. Off the screen it gives 7, and outside "
     "another grid 0.",
     "setPixel(10, 10, 3)\n"
     "assert(getPixel(10, 10) == 3)"},
    {"line", line, "(x1: number, y1: number, x2: number, y2: number, color?: number)",
     "Draws a line, including both of its ends.", "line(0, 0, 127, 60, 1)"},
    {"rectFill", rect_fill, "(x: number, y: number, width: number, height: number, color?: number)",
     "Fills a rectangle. It runs from `floor(x)` to `floor(x + width - 1)`, and the same in y. A "
     "side under 1 draws nothing.",
     "rectFill(10, 20, 30, 15, 3)"},
    {"rectStroke", rect_stroke,
     "(x: number, y: number, width: number, height: number, color?: number)",
     "Outlines a rectangle, with the outermost pixels of `rectFill`.",
     "rectStroke(0, 0, 128, 128, 4)"},
    {"circFill", circ_fill, "(x: number, y: number, radius: number, color?: number)",
     "Fills a circle. The radius is floored, and the circle is `2 * radius - 1` pixels across.",
     "circFill(64, 64, 20, 2)"},
    {"circStroke", circ_stroke, "(x: number, y: number, radius: number, color?: number)",
     "Outlines a circle, with the outermost pixels of `circFill`.", "circStroke(64, 64, 20, 0)"},
    {"polyStroke", poly_stroke, POLYGON_FORMS,
     "Outlines a polygon. `points` is a list of `{x, y}` pairs, a flat list `x1, y1, x2, y2, ...`, "
     "or a list of such outlines. `degrees` turns it clockwise about `x, y`, or else about the "
     "middle of its bounding box. Vertices round half up.",
     "local ship = { { 50, 50 }, { 70, 56 }, { 50, 62 }, { 55, 56 } }\n"
     "polyStroke(ship, 30, 1)"},
    {"polyFill", poly_fill, POLYGON_FORMS,
     "Fills a polygon. It takes the same arguments as `polyStroke`. An outline inside another is "
     "a hole, and polygons that share an edge meet without a gap or an overlap.",
     "local wall = { 20, 20, 100, 20, 100, 100, 20, 100 }\n"
     "local window = { 60, 40, 80, 60, 60, 80, 40, 60 }\n"
     "polyFill({ wall, window }, 3)"},
    {0},
};

const ApiTopic api_draw = {
    .title = "Shapes",
    .order = 10,
    .summary = "The screen is 128 by 128 pixels, with 0, 0 at the top left. Colours run from 0, "
               "the lightest, to 7; they are floored, wrap at 8 and default to 0. Coordinates are "
               "floored, and one that is infinite or NaN draws nothing.",
    .functions = functions,
};
