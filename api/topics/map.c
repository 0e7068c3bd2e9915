// The tile map: its layers, tiles and objects.
#include "api/support/assets.h"
#include "api/support/drawing.h"
#include "api/support/grid_arguments.h"
#include "runtime/cart/lines.h"
#include "runtime/gfx/sprite.h"

enum {
  WORK_PER_TILE = 40,
  WORK_PER_TYPE = 2,
  WORK_PER_SPRITE_COUNT = 20,
  WORK_PER_CHUNK = 200,
  WORK_PER_OBJECT = 300,
  WORK_PER_OBJECT_BYTE = 10
};

static const struct {
  const char *name;
  uint16_t bit;
} FLIPS[] = {{"flipH", CELL_FLIP_H}, {"flipV", CELL_FLIP_V}, {"flipD", CELL_FLIP_D}};

ALWAYS_INLINE const TileMap *map_of(lua_State *L) {
  machine_note_use(machine_of(L), ASSET_MAP);
  return machine_map(machine_of(L));
}

// Unlike sheet_of, this does not make the start depend on any pixels.
ALWAYS_INLINE const SpriteSheet *tiles_of(lua_State *L) {
  return &machine_of(L)->host->cart->sprites;
}

static bool is_named(const char *name, const LuaValue *wanted) {
  return name && strlen(name) == value_text_size(wanted) && strcmp(name, value_text(wanted)) == 0;
}

static int find_layer(lua_State *L, int index) {
  const LuaValue *layer = argument_at(L, index);
  if (value_is_number(layer)) return check_range(L, index, 1, LAYER_LIMIT) - 1;
  if (!value_is_string(layer)) type_error(L, index, "a layer's number or name");
  work_charge_bytes(LAYER_LIMIT * value_text_size(layer));
  for (int i = 0; i < LAYER_LIMIT; i++)
    if (is_named(map_of(L)->layers[i].name, layer)) return i;
  call_error(L, "the map has no tile layer named '%.60s'", value_text(layer));
}

// From 0.
ALWAYS_INLINE int opt_layer(lua_State *L, int index) {
  return LIKELY(!has_argument(L, index)) ? 0 : find_layer(L, index);
}

static int draw_map(lua_State *L) {
  int64_t x = floor_saturated(opt_number(L, 1, 0) * SPRITE_SIZE);
  int64_t y = floor_saturated(opt_number(L, 2, 0) * SPRITE_SIZE);
  int only = has_argument(L, 3) ? find_layer(L, 3) : -1;
  const TileMap *map = map_of(L);
  for (int i = 0; i < LAYER_LIMIT; i++) {
    const LayerEdits *edits = machine_of(L)->map.layers[i];
    bool is_wanted = only < 0 ? !map->layers[i].is_hidden : i == only;
    if (is_wanted && (edits || map->layers[i].cells.block))
      gfx_layer(canvas_of(L), sheet_of(L), map, i, edits, x, y);
  }
  return 0;
}

static bool is_on_map(const TileMap *map, int64_t x, int64_t y) {
  return (uint64_t)x < (uint64_t)map->width && (uint64_t)y < (uint64_t)map->height;
}

static int get_tile(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2);
  int layer = opt_layer(L, 3);
  const TileMap *map = map_of(L);
  const LayerEdits *edits = machine_of(L)->map.layers[layer];
  int cell = is_on_map(map, x, y) ? tile_at(&map->layers[layer].cells, edits, (int)x, (int)y) : 0;
  if (cell == 0) return push_nil(L);

  int number = (cell & CELL_SPRITE) - 1;
  lua_createtable(L, 0, cell > CELL_SPRITE ? 2 + COUNT_OF(FLIPS) : 2);
  set_integer(L, "number", number);
  set_integer(L, "type", tiles_of(L)->types[number]);
  for (size_t i = 0; cell > CELL_SPRITE && i < COUNT_OF(FLIPS); i++)
    if (cell & FLIPS[i].bit) set_flag(L, FLIPS[i].name, true);
  work_charge(WORK_PER_TILE);
  return 1;
}

static const ApiField tile_fields[] = {
    {"number", "integer", "The sprite's number."},
    {"type?", "integer",
     "The sprite's `type=`, or 0. `getTile` always gives it, and `setTile` ignores it."},
    {"flipH?", "boolean", "True if it is mirrored from left to right, and otherwise `nil`."},
    {"flipV?", "boolean", "The same, from top to bottom."},
    {"flipD?", "boolean",
     "The same, if its x and y are swapped before those, as in Tiled. With `flipH` it is a quarter "
     "turn clockwise."},
    {0},
};

static const ApiType tile_type = {"Tile", "What is in a cell of the map.", tile_fields};

static bool is_sprite(const SpriteSheet *sheet, int64_t number) {
  if ((uint64_t)number < SHORT_SPRITE_COUNT) return true;
  if ((uint64_t)number >= SPRITE_COUNT) return false;
  work_charge(WORK_PER_SPRITE_COUNT);
  return memchr(sheet->defined + number, true, (size_t)(SPRITE_COUNT - number));
}

static uint16_t check_cell(lua_State *L, int index) {
  int64_t number;
  int flips = 0;
  if (value_is_table(argument_at(L, index))) {
    check_options(L, index, &tile_type);
    number = option_floor(L, index, "number", -1);
    for (size_t i = 0; i < COUNT_OF(FLIPS); i++)
      if (option_flag(L, index, FLIPS[i].name, false)) flips |= FLIPS[i].bit;
  } else {
    number = opt_floor(L, index, -1);
  }
  return is_sprite(tiles_of(L), number) ? (uint16_t)((number + 1) | flips) : 0;
}

static int set_tile(lua_State *L) {
  int64_t x = check_floor(L, 1), y = check_floor(L, 2);
  uint16_t cell = check_cell(L, 3);
  int layer = opt_layer(L, 4);
  Machine *machine = machine_of(L);
  if (!is_on_map(machine_map(machine), x, y)) return 0;

  unsigned index = chunk_of((unsigned)x, (unsigned)y);
  const LayerEdits *edits = machine->map.layers[layer];
  uint16_t *chunk = edits ? edits->chunks[index] : NULL;
  if (UNLIKELY(!chunk)) {
    work_charge(WORK_PER_CHUNK);
    chunk = live_map_chunk(&machine->map, machine->arena, layer, index);
    if (!chunk) out_of_memory(L);
  }
  chunk[place_in_chunk((unsigned)x, (unsigned)y)] = cell + 1;
  return 0;
}

static int reset_map(lua_State *L) {
  live_map_reset(&machine_of(L)->map, machine_of(L)->arena);
  return 0;
}

static int load_map(lua_State *L) {
  const Cart *cart = machine_of(L)->host->cart;
  const char *name = has_argument(L, 1) ? check_asset_name(L, 1, ASSET_MAP) : "";
  machine_of(L)->map.index = (int)(cart_find_map(cart, name) - cart->maps);
  return reset_map(L);
}

static int map_size(lua_State *L) {
  const TileMap *map = map_of(L);
  lua_pushinteger(L, map->width);
  lua_pushinteger(L, map->height);
  return 2;
}

static int grid_of_types(lua_State *L) {
  int layer = opt_layer(L, 1);
  const TileMap *map = map_of(L);
  Grid *grid = push_new_grid(L, map->width, map->height);
  machine_note_copy(machine_of(L), ASSET_MAP);
  work_charge((int64_t)WORK_PER_TYPE * map->width * map->height);

  const Cells cells = map->layers[layer].cells;
  const LayerEdits *edits = machine_of(L)->map.layers[layer];
  const uint8_t *types = tiles_of(L)->types;
  for (int y = 0, width = map->width; y < map->height; y++) {
    uint8_t *row = grid_row(grid, y);
    for (int x = 0; x < width; x++) {
      int sprite = tile_at(&cells, edits, x, y) & CELL_SPRITE;
      row[x] = sprite ? types[sprite - 1] : 0;
    }
  }
  return 1;
}

// Adds to the list on top of the stack.
static void add_objects(lua_State *L, const ObjectLayer *layer) {
  for (Span rest = span_of_bytes(layer->objects); rest.size > 0;) {
    Span line = span_take_until(&rest, '\n');
    work_charge(WORK_PER_OBJECT + WORK_PER_OBJECT_BYTE * (int64_t)line.size);
    check_work(L);
    push_map_object(L, line);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
}

static int map_objects(lua_State *L) {
  const ObjectLayer *layers = map_of(L)->object_layers;
  int type = lua_type(L, 1);
  if (type > LUA_TNIL && type != LUA_TNUMBER && type != LUA_TSTRING)
    type_error(L, 1, "a layer's number or name");
  int64_t number = type == LUA_TNUMBER ? check_floor(L, 1) : 0;

  bool found = type <= LUA_TNIL;
  lua_newtable(L);
  work_charge(WORK_PER_TILE * arrlen(layers));
  for (ptrdiff_t i = 0; i < arrlen(layers); i++) {
    if (type == LUA_TNUMBER && number != i + 1) continue;
    if (type == LUA_TSTRING && !is_named(layers[i].name, argument_at(L, 1))) continue;
    add_objects(L, &layers[i]);
    found = true;
  }
  if (!found) call_error(L, "the map has no object layer '%.60s'", luaL_tolstring(L, 1, NULL));
  return 1;
}

static const ApiFunction functions[] = {
    {"map", draw_map, "(x?: number, y?: number, layer?: number|string)",
     "Draws the map, moved right and down by that many tiles. Fractions of a tile count. It draws "
     "every layer that is visible, or only `layer`, which is a number from 1 or a name.",
     "map()\n"
     "map(-2.5, 0, 1) -- the first layer, 20 pixels to the left"},
    {"getTile", get_tile, "(x: number, y: number, layer?: number|string): Tile?",
     "Returns what is in a cell of the map. `x` and `y` count tiles, and the default layer is 1. "
     "An "
     "empty cell, or one outside the map, gives `nil`.",
     "setTile(3, 2, 17)\n"
     "local tile = getTile(28 // 8, 20 // 8)\n"
     "if tile then\n"
     "  log(tile.number, tile.type)\n"
     "end"},
    {"setTile", set_tile, "(x: number, y: number, n?: number|Tile, layer?: number|string)",
     "Puts sprite `n` in a cell of the map. `nil` empties the cell, and so does a number below 0, "
     "or above both 255 and the cart's last sprite. Outside the map it does nothing.",
     "setTile(3, 2, 17)\n"
     "setTile(3, 2, { number = 17, flipH = true }, 2)\n"
     "setTile(3, 2, nil)"},
    {"resetMap", reset_map, "()", "Undoes every `setTile`, and so restores the cart's own map.",
     "setTile(0, 0, 1)\n"
     "resetMap()"},
    {"loadMap", load_map, "(name?: string)",
     "Makes `maps/NAME` the current map, as it is in the cart. Without a name, it goes back to the "
     "main map. Either way, what `setTile` did is undone.",
     "if not pcall(loadMap, \"cave\") then loadMap() end"},
    {"mapSize", map_size, "(): integer, integer",
     "Returns the map's columns and rows, which are at least 128 and 64.",
     "local columns, rows = mapSize()\n"
     "log(columns * 8, rows * 8)"},
    {"mapObjects", map_objects, "(layer?: number|string): MapObject[]",
     "Returns the map's objects as new tables. `layer` chooses one layer of objects, by its name "
     "or "
     "by its number among those.",
     "for _, object in ipairs(mapObjects()) do\n"
     "  if object.class == \"spawn\" then log(object.x, object.y) end\n"
     "end"},
    {"Grid.map", grid_of_types, "(layer?: number|string): Grid",
     "Returns a new grid of the types of a layer's tiles, with 0 for an empty cell. It suits "
     "`world:terrain(grid, { cell = 8 })`, and flood fills.",
     "local walls = Grid.map()\n"
     "log(walls:get(3, 2))"},
    {0},
};

static const ApiField object_fields[] = {
    {"name", "string", "Its name, which may be empty."},
    {"class", "string", "Its class, which older versions of Tiled call its type. It may be empty."},
    {"id?", "integer",
     "What another object's property holds to point to it. Only a map with such links has ids."},
    {"x", "number", "Its left edge, in pixels."},
    {"y", "number", "Its top edge."},
    {"width", "number", "0 for a point."},
    {"height", "number", "0 for a point."},
    {"properties", "table<string, any>",
     "Its custom properties: strings, numbers, booleans and tables of them."},
    {0},
};

static const ApiType map_object_type = {
    "MapObject", "A thing that is placed on a map, outside its cells.", object_fields};

const ApiTopic api_map = {
    .title = "Maps",
    .order = 12,
    .summary = "A map has up to 1024 by 1024 cells in each of eight layers, and may have objects.",
    .functions = functions,
    .types = (const ApiType *const[]){&tile_type, &map_object_type, NULL},
};
