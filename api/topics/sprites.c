// Sprites, actors and images.
#include "api/support/assets.h"
#include "api/support/drawing.h"
#include "api/support/grid_arguments.h"
#include "runtime/gfx/sprite.h"
#include <math.h>

enum { WORK_PER_ACTOR = 40, WORK_PER_IMAGE_CELL = 1 };

enum { FADE_SHADES = 3, BLOCK_MAX_SIDE = GRID_MAX_SIDE / SPRITE_SIZE };

static const ApiField option_fields[] = {
    {"columns?", "number",
     "How many sprites across, from `n` rightwards on the sheet. The default is 1."},
    {"rows?", "number", "How many sprites down. The default is 1."},
    {"flipH?", "boolean", "Mirrors the whole block from left to right."},
    {"flipV?", "boolean", "Mirrors it from top to bottom."},
    {"brighten?", "number", "Each colour becomes `colour - brighten`, held from 0 to 7."},
    {"scale?", "number", "Grows it right and down. The default is 1."},
    {"angle?", "number", "Then turns it clockwise about its middle, in degrees."},
    {0},
};

static const ApiType options_type = {"SpriteOptions", "How `sprite` draws a block of the sheet.",
                                     option_fields};

static SpriteBlock check_block(lua_State *L, int64_t first, int columns, int rows) {
  if (columns * rows > SPRITE_COUNT)
    call_error(L, "a block has at most %d sprites, not %d by %d", SPRITE_COUNT, columns, rows);
  return (SpriteBlock){first, columns, rows};
}

// Inlined, it would make every plain sprite save its registers.
__attribute__((noinline)) static int draw_block(lua_State *L, int64_t x, int64_t y,
                                                int64_t number) {
  check_options(L, 4, &options_type);
  int columns = (int)option_number(L, 4, "columns", 1, BLOCK_MAX_SIDE, 1);
  int rows = (int)option_number(L, 4, "rows", 1, BLOCK_MAX_SIDE, 1);
  SpriteBlock block = check_block(L, number, columns, rows);
  int64_t brighten = option_floor(L, 4, "brighten", 0);
  bool flip_h = option_flag(L, 4, "flipH", false), flip_v = option_flag(L, 4, "flipV", false);
  double scale = option_number(L, 4, "scale", -HUGE_VAL, HUGE_VAL, 1);
  double degrees = option_number(L, 4, "angle", -HUGE_VAL, HUGE_VAL, 0);
  if (!gfx_block(canvas_of(L), sheet_of(L), x, y, block, sprite_style(brighten, flip_h, flip_v),
                 scale, degrees))
    out_of_memory(L);
  return 0;
}

static int sprite(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2), number = check_floor(L, 3);
  if (!has_argument(L, 4) && lua_gettop(L) <= 4) {
    gfx_sprite(canvas_of(L), sheet_of(L), x, y, number, (SpriteStyle){0});
    return 0;
  }
  if (value_is_table(argument_at(L, 4))) return draw_block(L, x, y, number);

  int64_t brighten = opt_floor(L, 4, 0);
  bool flip_h = opt_flag(L, 5), flip_v = opt_flag(L, 6);
  SpriteStyle style = sprite_style(brighten, flip_h, flip_v);
  double scale = opt_number(L, 7, 1), degrees = opt_number(L, 8, 0);
  if (scale == 1 && degrees == 0)
    gfx_sprite(canvas_of(L), sheet_of(L), x, y, number, style);
  else
    gfx_sprite_turned(canvas_of(L), sheet_of(L), x, y, number, style, scale, degrees);
  return 0;
}

// While drawActors runs, each field's name lies at this index of the stack.
enum { KEY_SPRITE = 4, KEY_X, KEY_Y, KEY_BRIGHTEN, KEY_FLIP_H, KEY_FLIP_V, ACTOR };
static const char *const ACTOR_KEYS[] = {"sprite", "x", "y", "brighten", "flipH", "flipV"};

// An actor may inherit a field from its class. The value is valid until the next call into Lua.
ALWAYS_INLINE const LuaValue *actor_field(lua_State *L, int key) {
  const LuaValue *actor = argument_at(L, ACTOR);
  if (LIKELY(value_is_table(actor))) {
    const LuaValue *own = value_field(actor, argument_at(L, key));
    if (own) return own;
  }
  lua_pushvalue(L, key);
  lua_gettable(L, ACTOR);
  return stack_value(L, -1);
}

_Noreturn static void field_error(lua_State *L, lua_Integer actor, int key, const LuaValue *value,
                                  const char *expected) {
  call_error(L, "state.actors[%lld].%s must be %s, not %s%s", actor, lua_tostring(L, key), expected,
             value_is_nil(value) ? "" : "a ", lua_typename(L, value_type(value)));
}

// A required field has no fallback.
ALWAYS_INLINE int64_t actor_floor(lua_State *L, lua_Integer actor, int key,
                                  const int64_t *fallback) {
  const LuaValue *value = actor_field(L, key);
  if (value_is_nil(value) && fallback) return *fallback;
  if (!value_is_number(value)) field_error(L, actor, key, value, "a number");
  return floor_saturated(value_number(value));
}

ALWAYS_INLINE bool actor_flag(lua_State *L, lua_Integer actor, int key) {
  const LuaValue *value = actor_field(L, key);
  if (!value_is_nil(value) && !value_is_boolean(value))
    field_error(L, actor, key, value, "true or false");
  return value_is_true(value);
}

static void draw_actor(lua_State *L, lua_Integer actor, int darken) {
  static const int64_t NO_SPRITE = -1, UNCHANGED = 0;
  if (!lua_istable(L, ACTOR) && !lua_isuserdata(L, ACTOR))
    call_error(L, "state.actors[%lld] must be a table, not a %s", actor, luaL_typename(L, ACTOR));
  int64_t number = actor_floor(L, actor, KEY_SPRITE, &NO_SPRITE);
  if (number == NO_SPRITE) return;
  int64_t x = actor_floor(L, actor, KEY_X, NULL), y = actor_floor(L, actor, KEY_Y, NULL);
  int64_t brighten = actor_floor(L, actor, KEY_BRIGHTEN, &UNCHANGED) - darken;
  bool flip_h = actor_flag(L, actor, KEY_FLIP_H), flip_v = actor_flag(L, actor, KEY_FLIP_V);
  gfx_sprite(canvas_of(L), sheet_of(L), x, y, number, sprite_style(brighten, flip_h, flip_v));
}

static int draw_actors(lua_State *L) {
  check_table(L, 1);
  int darken = opt_flag(L, 2) ? FADE_SHADES : 0;
  lua_settop(L, 2);
  if (lua_getfield(L, 1, "actors") == LUA_TNIL) return 0;
  if (!lua_istable(L, 3))
    call_error(L, "state.actors must be a list, not a %s", luaL_typename(L, 3));
  for (size_t i = 0; i < COUNT_OF(ACTOR_KEYS); i++) lua_pushstring(L, ACTOR_KEYS[i]);
  for (lua_Integer actor = 1; lua_geti(L, 3, actor) != LUA_TNIL; actor++) {
    draw_actor(L, actor, darken);
    lua_settop(L, ACTOR - 1);
    work_charge(WORK_PER_ACTOR);
    check_work(L);
  }
  return 0;
}

static int grid_of_sprites(lua_State *L) {
  int64_t first = check_floor(L, 1);
  int columns = opt_range(L, 2, 1, BLOCK_MAX_SIDE, 1), rows = opt_range(L, 3, 1, BLOCK_MAX_SIDE, 1);
  SpriteBlock block = check_block(L, first, columns, rows);
  Grid *grid = push_new_grid(L, columns * SPRITE_SIZE, rows * SPRITE_SIZE);
  machine_note_copy(machine_of(L), ASSET_SPRITES);
  work_charge((int64_t)WORK_PER_IMAGE_CELL * grid->width * grid->height);

  for (int i = 0; i < columns * rows; i++) {
    int left = i % columns * SPRITE_SIZE, top = i / columns * SPRITE_SIZE;
    int number = block_sprite(sheet_of(L), block, i % columns, i / columns);
    for (int y = 0; number >= 0 && y < SPRITE_SIZE; y++)
      for (int x = 0; x < SPRITE_SIZE; x++)
        grid_row(grid, top + y)[left + x] = image_value(sheet_of(L)->pixels[number][y][x]);
  }
  return 1;
}

static int grid_of_image(lua_State *L) {
  const Cart *cart = machine_of(L)->host->cart;
  const Image *image = cart_find_image(cart, check_asset_name(L, 1, ASSET_IMAGE));
  Grid *grid = push_new_grid(L, image->width, image->height);
  machine_note_copy(machine_of(L), ASSET_IMAGE);
  work_charge((int64_t)WORK_PER_IMAGE_CELL * grid->width * grid->height);

  for (int y = 0; y < image->cells.height; y++) {
    const uint16_t *from = cells_row(&image->cells, y);
    uint8_t *to = grid_row(grid, y);
    for (int x = 0, width = image->cells.width; x < width; x++) to[x] = (uint8_t)from[x];
  }
  return 1;
}

static const ApiFunction functions[] = {
    {"sprite", sprite,
     "(x: number, y: number, n: number, brighten?: number, flipH?: boolean, flipV?: boolean, "
     "scale?: number, degrees?: number)\n"
     "(x: number, y: number, n: number, options: SpriteOptions)",
     "Draws sprite `n` with its top left corner at `x, y`. Each colour becomes `colour - "
     "brighten`, held from 0 to 7. `scale` grows it right and down, and `degrees` then turns it "
     "clockwise about its middle. A sprite that the cart does not define draws nothing. With "
     "`options`, it draws a block of the sheet as one picture.",
     "sprite(20, 60, 1)\n"
     "sprite(40, 60, 1, -2, true) -- darker, and facing the other way\n"
     "sprite(60, 52, 1, 0, false, false, 3, 45)\n"
     "sprite(90, 52, 2, { columns = 2, rows = 3, flipH = true })"},
    {"drawActors", draw_actors, "(state: table, fade?: boolean)",
     "Draws each of `state.actors` as a sprite. It reads their `x`, `y`, `sprite`, `brighten`, "
     "`flipH` and `flipV`, and skips any that has no `sprite`. With `fade` they are three shades "
     "darker.",
     "local game = { actors = { { x = 60, y = 60, sprite = 1, flipH = true } } }\n"
     "drawActors(game)"},
    {"Grid.sprite", grid_of_sprites, "(n: number, columns?: number, rows?: number): Grid",
     "Returns a block of the sheet as a new grid. Transparency is 0 and a colour is its number "
     "plus "
     "8, so it draws as it looks, and is ground or a piece as it stands.",
     "local crate = Grid.sprite(4, 2, 2)\n"
     "crate:draw(20, 20)"},
    {"Grid.image", grid_of_image, "(name: string): Grid",
     "Returns `images/NAME.png` as a new grid, with the values of `Grid.sprite`. It is an error if "
     "the cart has no such image.",
     "local found, level = pcall(Grid.image, \"level\")\n"
     "if found then level:draw(0, 0) end"},
    {0},
};

const ApiTopic api_sprites = {
    .title = "Sprites and images",
    .order = 11,
    .summary =
        "A cart has a sheet of up to 4,096 sprites of 8 by 8 pixels, and images of any size.",
    .functions = functions,
    .types = (const ApiType *const[]){&options_type, NULL},
};
