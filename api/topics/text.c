// Text on the screen.
#include "api/support/drawing.h"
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
  lua_pushinteger(L, gfx_text_width(text, size) * scale);
  return 1;
}

static const ApiFunction functions[] = {
    {"print", print, "(x: number, y: number, text: any, color?: number, scale?: integer)",
     "Draws text with its top left corner at `x, y`. A newline moves down 7 pixels, and a whole "
     "float prints without `.0`. To write to the terminal, use `log`.",
     "print(4, 4, \"Score: \" .. 120 .. \"\\nLives: 3\", 1)\n"
     "print(4, 40, \"GO!\", 0, 3)"},
    {"textWidth", text_width, "(text: any, scale?: integer): integer",
     "Returns how far `print` moves right in drawing the text's widest line. That includes the "
     "gap after its last character.",
     "local title = \"Game over\"\n"
     "print(64 - textWidth(title, 2) / 2, 58, title, 0, 2)"},
    {0},
};

const ApiTopic api_text = {
    .title = "Text",
    .order = 12,
    .summary = "The font is 6 pixels high and covers printable ASCII. Letters and digits are 3 "
               "pixels wide, with a gap of 1. Any other character shows as a block.",
    .functions = functions,
};
