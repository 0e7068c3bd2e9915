// Sprites, actors and the tile map.
#include "api/support/drawing.h"
#include "runtime/gfx/sprite.h"

enum { WORK_PER_ACTOR = 40, WORK_PER_TILE = 40 };

enum { FADE_SHADES = 3 };

static const SpriteSheet *sheet_of(lua_State *L) {
  return &machine_of(L)->host->cart->sprites;
}

static int sprite(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2), number = check_floor(L, 3);
  if (!has_argument(L, 4) && lua_gettop(L) <= 4) {
    gfx_sprite(canvas_of(L), sheet_of(L), x, y, number, (SpriteStyle){0});
    return 0;
  }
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

static int map(lua_State *L) {
  int64_t x = floor_saturated(opt_number(L, 1, 0) * SPRITE_SIZE);
  int64_t y = floor_saturated(opt_number(L, 2, 0) * SPRITE_SIZE);
  gfx_map(canvas_of(L), sheet_of(L), &machine_of(L)->map, x, y);
  return 0;
}

// The cell at arguments 1 and 2, or NULL if that is outside the map.
static uint16_t *check_cell(lua_State *L) {
  uint64_t x = (uint64_t)check_floor(L, 1), y = (uint64_t)check_floor(L, 2);
  return x < MAP_WIDTH && y < MAP_HEIGHT ? &machine_of(L)->map.cells[y][x] : NULL;
}

static int get_tile(lua_State *L) {
  const uint16_t *cell = check_cell(L);
  if (!cell || *cell == 0) {
    lua_pushnil(L);
    return 1;
  }
  int number = *cell - 1;
  lua_createtable(L, 0, 2);
  lua_pushinteger(L, number);
  lua_setfield(L, -2, "number");
  lua_pushinteger(L, sheet_of(L)->types[number]);
  lua_setfield(L, -2, "type");
  work_charge(WORK_PER_TILE);
  return 1;
}

static int set_tile(lua_State *L) {
  uint16_t *cell = check_cell(L);
  uint64_t number = (uint64_t)opt_floor(L, 3, -1);
  if (cell) *cell = number < SPRITE_COUNT ? (uint16_t)(number + 1) : 0;
  return 0;
}

static int reset_map(lua_State *L) {
  machine_of(L)->map = machine_of(L)->host->cart->map;
  work_charge_bytes(sizeof(TileMap));
  return 0;
}

static const ApiFunction functions[] = {
    {"sprite", sprite,
     "(x: number, y: number, n: number, brighten?: number, flipH?: boolean, flipV?: boolean, "
     "scale?: number, degrees?: number)",
     "Draws sprite `n` with its top left corner at `x, y`. Each colour becomes `colour - "
     "brighten`, held from 0 to 7. `scale` grows it right and down, and `degrees` then turns it "
     "clockwise about its middle. A sprite that the cart does not define draws nothing.",
     "sprite(20, 60, 1)\n"
     "sprite(40, 60, 1, -2, true) -- darker, and facing the other way\n"
     "sprite(60, 52, 1, 0, false, false, 3, 45)"},
    {"drawActors", draw_actors, "(state: table, fade?: boolean)",
     "Draws each of `state.actors` as a sprite. It reads their `x`, `y`, `sprite`, `brighten`, "
     "`flipH` and `flipV`, and skips any that has no `sprite`. With `fade` they are three shades "
     "darker.",
     "local game = { actors = { { x = 60, y = 60, sprite = 1, flipH = true } } }\n"
     "drawActors(game)"},
    {"map", map, "(x?: number, y?: number)",
     "Draws the tile map, moved right and down by that many tiles. Fractions of a tile count.",
     "map()\n"
     "map(-2.5, 0) -- 20 pixels to the left"},
    {"getTile", get_tile, "(x: number, y: number): Tile?",
     "Returns what is in a cell of the map. `x` and `y` count tiles. An empty cell, or one "
     "outside the map, gives `nil`.",
     "setTile(3, 2, 17)\n"
     "local tile = getTile(28 // 8, 20 // 8)\n"
     "if tile then\n"
     "  log(tile.number, tile.type)\n"
     "end"},
    {"setTile", set_tile, "(x: number, y: number, n?: number)",
     "Puts sprite `n` in a cell of the map. `nil`, or a number that is not from 0 to 255, empties "
     "the cell. Outside the map it does nothing.",
     "setTile(3, 2, 17)\n"
     "setTile(3, 2, nil)"},
    {"resetMap", reset_map, "()", "Undoes every `setTile`, and so restores the cart's own map.",
     "setTile(0, 0, 1)\n"
     "resetMap()"},
    {0},
};

static const ApiField tile_fields[] = {
    {"number", "integer", "The sprite's number."},
    {"type", "integer", "The sprite's `type=`, or 0."},
    {0},
};

static const ApiType tile_type = {"Tile", "What `getTile` finds in a cell.", tile_fields};

const ApiTopic api_sprites = {
    .title = "Sprites and the map",
    .order = 11,
    .summary = "A cart has up to 256 sprites of 8 by 8 pixels, and a map of 128 by 64 of them.",
    .functions = functions,
    .types = (const ApiType *const[]){&tile_type, NULL},
};
