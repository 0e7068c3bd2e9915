// Text on the screen.
#include "api/support/drawing.h"
#include "api/support/grid_object.h"
#include "runtime/gfx/print.h"

// Any value but nil, as `tostring` gives it, except that a whole float has no ".0".
static const char *check_text(lua_State *L, int index, size_t *size) {
  const LuaValue *value = argument_at(L, index);
  if (LIKELY(value_is_string(value))) return lua_tolstring(L, index, size);
  if (value_is_nil(value)) type_error(L, index, "a string or a number");
  int whole = 0;
  lua_Integer integer = value_is_float(value) ? lua_tointegerx(L, index, &whole) : 0;
  if (whole) {
    lua_pushinteger(L, integer);
    lua_replace(L, index);
  }
  return value_is_number(value) ? lua_tolstring(L, index, size) : luaL_tolstring(L, index, size);
}

static int opt_scale(lua_State *L, int index) {
  return has_argument(L, index) ? check_range(L, index, 1, PRINT_MAX_SCALE) : 1;
}

static int print(lua_State *L) {
  if (UNLIKELY(lua_gettop(L) < 3 || !value_is_number(argument_at(L, 1)))) {
    if (lua_type(L, 1) == LUA_TSTRING && lua_type(L, 2) == LUA_TNUMBER &&
        lua_type(L, 3) == LUA_TNUMBER)
      call_error(L, "the text comes third: print(x, y, text, color)");
    bool x_is_wrong = lua_gettop(L) >= 1 && lua_type(L, 1) != LUA_TNUMBER;
    argument_error(L, x_is_wrong ? 1 : lua_gettop(L) + 1,
                   "%s: print(x, y, text) draws on the screen; to write a line to the terminal, "
                   "use log(...)",
                   x_is_wrong ? "must be a number" : "is missing");
  }
  int64_t x = check_floor(L, 1), y = check_floor(L, 2), color = opt_color(L, 4);
  int scale = opt_scale(L, 5);
  size_t size;
  const char *text = check_text(L, 3, &size); // a __tostring may have changed the target
  gfx_print(canvas_of(L), x, y, text, size, canvas_value(canvas_of(L), color), scale);
  return 0;
}

static int text_width(lua_State *L) {
  int scale = opt_scale(L, 2);
  size_t size;
  const char *text = check_text(L, 1, &size);
  lua_pushinteger(L, gfx_text_width(canvas_of(L), text, size) * scale);
  return 1;
}

static void destroy_font(void *object) {
  font_release(*(Font **)object);
}

static uint64_t digest_font(const void *object) {
  return font_digest(*(Font *const *)object);
}

static const ApiType font_type = {
    .name = "Font",
    .summary = "A cart's own font, for `font`.",
    .object = API_OBJECT(Font *, destroy_font, digest_font, NULL),
};

static int font_new(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  size_t size;
  const char *characters = check_string(L, 2, &size);
  int width = check_range(L, 3, 1, MIN(FONT_MAX_SIDE, grid->width));
  int height = check_range(L, 4, 1, MIN(FONT_MAX_SIDE, grid->height));
  int64_t rows = font_rows_needed(characters, size, grid->width / width);
  if (rows > grid->height / height)
    argument_error(L, 2, "needs %lld rows of %d cells, but the grid has only %d", (long long)rows,
                   grid->width / width, grid->height / height);

  Font **object = push_object(L, &font_type);
  *object = font_cut(grid, characters, size, width, height);
  if (!*object) out_of_memory(L);
  check_work(L);
  return 1;
}

static Font *check_font(lua_State *L, int index) {
  Font **own = to_object(L, index, &font_type);
  if (own) return *own;

  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
  if (strcmp(name, "large") == 0) return font_large();
  if (strcmp(name, "small") != 0)
    argument_error(L, index, "must be \"small\", \"large\" or a Font");
  return NULL;
}

static int set_font(lua_State *L) {
  canvas_set_font(canvas_of(L), has_argument(L, 1) ? check_font(L, 1) : NULL);
  return 0;
}

static const ApiFunction functions[] = {
    {"print", print, "(x: number, y: number, text: any, color?: number, scale?: integer)",
     "Draws text with its top left corner at `x, y`. A newline starts the next line, and a whole "
     "float prints without `.0`. To write to the terminal, use `log`.",
     "print(4, 4, \"Score: \" .. 120 .. \"\\nLives: 3\", 1)\n"
     "print(4, 40, \"GO!\", 0, 3)"},
    {"textWidth", text_width, "(text: any, scale?: integer): integer",
     "Returns how far `print` moves right in drawing the text's widest line. That includes the "
     "gap after its last character.",
     "local title = \"Game over\"\n"
     "print(64 - textWidth(title, 2) / 2, 58, title, 0, 2)"},
    {"font", set_font, "(font?: string|Font)",
     "Chooses the font of `print` and `textWidth` from now on. `\"large\"` is proportional, with "
     "lines 11 pixels apart. With no argument it goes back to `\"small\"`, whose lines are 7 "
     "apart.",
     "font(\"large\")\n"
     "print(4, 4, \"Café ♥ Привет\")\n"
     "font()"},
    {"Font.new", font_new,
     "(grid: Grid, characters: string, width: integer, height: integer): Font",
     "Cuts a font from an image. Each character has a cell of `width` by `height`, up to 64, with "
     "its gaps inside it. They run along each row, and a newline starts the next. Whatever is not "
     "empty is printed in one colour. A character that is not listed comes from the small font.",
     "local glyphs = Grid.new(16, 8)\n"
     "glyphs:fill(1, 0, 3, 7, 1)\n"
     "glyphs:fill(1, 8, 1, 7, 1)\n"
     "glyphs:fill(1, 8, 5, 7, 1)\n"
     "font(Font.new(glyphs, \"一二\", 8, 8))\n"
     "print(4, 4, \"二一\")"},
    {0},
};

const ApiTopic api_text = {
    .title = "Text",
    .order = 13,
    .summary =
        "Text is UTF-8. The built-in fonts cover ASCII, the accented Latin letters of Europe, "
        "Russian, Ukrainian and some symbols. Any other character shows as a block.",
    .functions = functions,
    .types = (const ApiType *const[]){&font_type, NULL},
};
