// A cart's assets as the editors hold them, to and from the game. carts/system/dev/assets/ has the
// shapes of the tables.
#include "api/support/assets.h"
#include "api/support/grid_object.h"
#include "api/system/dev_bindings.h"
#include "runtime/base/list.h"
#include "runtime/cart/copy.h"
#include "runtime/cart/score_text.h"

// A map's cell is two digits in this base, each plus 1.
enum { CELL_BASE = 255, MOST_SPRITES_A_SIDE = GRID_MAX_SIDE / SPRITE_SIZE };

static uint8_t value_of_pixel(uint8_t pixel) {
  return pixel == TRANSPARENT ? 0 : STUDIO_FIRST_COLOR + pixel;
}

static uint8_t pixel_of_value(uint8_t value) {
  return value ? value % COLOR_COUNT : TRANSPARENT;
}

static uint8_t *sprite_row(const Grid *pixels, int number, int y) {
  int columns = pixels->width / SPRITE_SIZE;
  return grid_row(pixels, number / columns * SPRITE_SIZE + y) + number % columns * SPRITE_SIZE;
}

static void push_sprites(lua_State *L, const SpriteSheet *sheet) {
  int columns = MIN(sheet->columns, MOST_SPRITES_A_SIDE);
  int rows = MIN(SPRITE_COUNT / columns, MOST_SPRITES_A_SIDE);
  Grid *pixels = push_new_grid(L, columns * SPRITE_SIZE, rows * SPRITE_SIZE);
  lua_setfield(L, -2, "pixels");
  Grid *types = push_new_grid(L, columns, rows);
  lua_setfield(L, -2, "types");

  memcpy(types->cells, sheet->types, (size_t)columns * (size_t)rows);
  for (int number = 0; number < columns * rows; number++)
    for (int y = 0; y < SPRITE_SIZE; y++)
      for (int x = 0; x < SPRITE_SIZE; x++)
        sprite_row(pixels, number, y)[x] = value_of_pixel(sheet->pixels[number][y][x]);
}

static void push_layer(lua_State *L, const TileMap *map, int index) {
  const MapLayer *layer = &map->layers[index];
  Grid *grid = push_new_grid(L, 2 * map->width, map->height);
  lua_rawseti(L, -2, index + 1);
  for (int y = 0; y < MIN(layer->cells.height, map->height); y++) {
    uint8_t *digits = grid_row(grid, y);
    for (int x = 0; x < MIN(layer->cells.width, map->width); x++, digits += 2) {
      uint16_t cell = cells_row(&layer->cells, y)[x];
      digits[0] = cell ? cell % CELL_BASE + 1 : 0;
      digits[1] = cell ? cell / CELL_BASE + 1 : 0;
    }
  }

  lua_pushfstring(L, "name%d", index + 1);
  lua_pushstring(L, layer->name);
  lua_rawset(L, -3);
  if (!layer->is_hidden) return;
  lua_pushfstring(L, "hidden%d", index + 1);
  lua_pushboolean(L, true);
  lua_rawset(L, -3);
}

static void push_image(lua_State *L, const Image *image) {
  Grid *grid = push_new_grid(L, image->width, image->height);
  lua_setfield(L, -2, "pixels");
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      grid_row(grid, y)[x] =
          value_of_pixel(pixel_of_value((uint8_t)cells_get(&image->cells, x, y)));
}

// Adds an entry to the list on top of the stack, and leaves its empty value above that.
static void begin_asset(lua_State *L, Asset asset, const char *name) {
  lua_newtable(L);
  lua_newtable(L);
  set_text(L, "kind", ASSET_NAMES[asset]);
  set_text(L, "name", name);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "value");
  lua_rawseti(L, -3, luaL_len(L, -3) + 1);
}

void push_assets(lua_State *L, const Cart *cart) {
  lua_newtable(L);
  begin_asset(L, ASSET_PALETTE, "");
  for (int i = 0; i < COLOR_COUNT; i++) {
    lua_pushinteger(L, cart->palette[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_pop(L, 1);

  begin_asset(L, ASSET_SPRITES, "");
  push_sprites(L, &cart->sprites);
  lua_pop(L, 1);

  begin_asset(L, ASSET_SOUND, "");
  Bytes text = text_begin();
  score_write(&cart->score, &text);
  push_and_free(L, text);
  lua_setfield(L, -2, "text");
  lua_pop(L, 1);

  EACH(const TileMap, map, cart->maps) {
    begin_asset(L, ASSET_MAP, map->name);
    for (int i = 0; i < MAX(map->layer_count, 1); i++) push_layer(L, map, i);
    lua_pop(L, 1);
  }
  for (ptrdiff_t i = 0; i < arrlen(cart->images); i++) {
    begin_asset(L, ASSET_IMAGE, cart->images[i].name);
    push_image(L, &cart->images[i]);
    lua_pop(L, 1);
  }
}

enum { VALUE = 3 }; // where dev.put has it

// Takes it off the stack. The value keeps it alive.
static const Grid *top_grid(lua_State *L) {
  const Grid *grid = to_grid(L, -1);
  if (!grid) argument_error(L, VALUE, "lacks a grid");
  lua_pop(L, 1);
  return grid;
}

static const Grid *grid_field(lua_State *L, const char *name) {
  lua_getfield(L, VALUE, name);
  return top_grid(L);
}

static void put_sprites(lua_State *L, SpriteSheet *sheet) {
  const Grid *pixels = grid_field(L, "pixels"), *types = grid_field(L, "types");
  int count = types->width * types->height;
  if (count > SPRITE_COUNT || pixels->width != types->width * SPRITE_SIZE ||
      pixels->height != types->height * SPRITE_SIZE)
    argument_error(L, VALUE, "must have a type for each sprite");

  for (int number = 0; number < count; number++) {
    uint8_t marks = sheet->types[number] = types->cells[number];
    for (int y = 0; y < SPRITE_SIZE; y++) {
      const uint8_t *row = sprite_row(pixels, number, y);
      for (int x = 0; x < SPRITE_SIZE; x++) {
        sheet->pixels[number][y][x] = pixel_of_value(row[x]);
        marks |= row[x];
      }
    }
    sheet->defined[number] |= marks != 0;
  }
}

// `grid` is NULL for a layer that has gone.
static void put_cells(Cells *cells, const Grid *grid) {
  int width = grid ? grid->width / 2 : 0, height = grid ? grid->height : 0;
  for (int y = 0; y < MAX(height, cells->height); y++) {
    for (int x = 0; x < MAX(width, cells->width); x++) {
      const uint8_t *digits = x < width && y < height ? grid_row(grid, y) + 2 * (ptrdiff_t)x : NULL;
      int cell = digits && digits[0] ? digits[0] - 1 + (digits[1] - 1) * CELL_BASE : 0;
      cells_put(cells, x, y, (uint16_t)cell);
    }
  }
}

static void put_map(lua_State *L, Cart *cart, const char *name) {
  if (!cart_find_map(cart, name)) arrput(cart->maps, map_new(name));
  TileMap *map = (TileMap *)cart_find_map(cart, name);
  map->layer_count = (int)MIN(luaL_len(L, VALUE), LAYER_LIMIT);

  for (int i = 0; i < LAYER_LIMIT; i++) {
    MapLayer *layer = &map->layers[i];
    lua_rawgeti(L, VALUE, i + 1);
    const Grid *grid = i < map->layer_count ? top_grid(L) : NULL;
    put_cells(&layer->cells, grid);
    if (grid && i == 0) {
      map->width = grid->width / 2;
      map->height = grid->height;
    }

    lua_getfield(L, VALUE, lua_pushfstring(L, "name%d", i + 1));
    free(layer->name);
    layer->name = lua_isstring(L, -1) ? text_clone(lua_tostring(L, -1)) : NULL;
    layer->is_hidden = lua_getfield(L, VALUE, lua_pushfstring(L, "hidden%d", i + 1)) != LUA_TNIL;
    lua_settop(L, VALUE + 1);
  }
}

static void put_image(lua_State *L, Cart *cart, const char *name) {
  const Grid *grid = grid_field(L, "pixels");
  if (!cart_find_image(cart, name)) arrput(cart->images, ((Image){text_clone(name)}));
  Image *image = (Image *)cart_find_image(cart, name);
  image->width = grid->width;
  image->height = grid->height;

  Cells *cells = &image->cells;
  for (int y = 0; y < MAX(grid->height, cells->height); y++)
    for (int x = 0; x < MAX(grid->width, cells->width); x++)
      cells_put(cells, x, y, image_value(pixel_of_value(grid_get(grid, x, y))));
}

static void put_sound(lua_State *L, Score *score) {
  size_t size = 0;
  lua_getfield(L, VALUE, "text");
  const char *text = luaL_checklstring(L, -1, &size);
  Error error;
  *score = (Score){0};
  if (!score_parse(score, "sound", 1, text, size, &error)) call_error(L, "%s", error.message);
}

void read_palette(lua_State *L, int index, uint32_t palette[COLOR_COUNT]) {
  for (int i = 0; i < COLOR_COUNT; i++) {
    lua_rawgeti(L, index, i + 1);
    palette[i] = (uint32_t)lua_tointeger(L, -1) & 0xffffff;
    lua_pop(L, 1);
  }
}

static void take_away(Cart *cart, Asset asset, const char *name) {
  TileMap *map = asset == ASSET_MAP && *name ? (TileMap *)cart_find_map(cart, name) : NULL;
  if (map) {
    map_free(map);
    arrdel(cart->maps, map - cart->maps);
  }

  Image *image = asset == ASSET_IMAGE ? (Image *)cart_find_image(cart, name) : NULL;
  if (image) {
    image_free(image);
    arrdel(cart->images, image - cart->images);
  }
}

static void put_asset(lua_State *L, Cart *cart, Asset asset, const char *name) {
  if (asset == ASSET_SPRITES) put_sprites(L, &cart->sprites);
  if (asset == ASSET_MAP) put_map(L, cart, name);
  if (asset == ASSET_SOUND) put_sound(L, &cart->score);
  if (asset == ASSET_PALETTE) read_palette(L, VALUE, cart->palette);
  if (asset == ASSET_IMAGE) put_image(L, cart, name);
}

int dev_put(lua_State *L) {
  Asset asset = luaL_checkoption(L, 1, NULL, ASSET_NAMES);
  const char *name = check_string(L, 2, NULL);
  check_table(L, VALUE);
  bool continues = opt_flag(L, 4);

  lua_pushnil(L);
  bool is_empty = !lua_next(L, VALUE);
  lua_settop(L, VALUE + 1);

  Cart *cart = cart_copy(dev_of(L)->newest);
  if (is_empty)
    take_away(cart, asset, name);
  else
    put_asset(L, cart, asset, name);
  dev_take_assets(dev_of(L), cart, continues);
  return 0;
}

int dev_objects(lua_State *L) {
  const TileMap *map = cart_find_map(dev_of(L)->newest, check_string(L, 1, NULL));
  int most = check_range(L, 2, 0, INT32_MAX), count = 0;
  lua_newtable(L);
  for (ptrdiff_t i = 0; map && i < arrlen(map->object_layers); i++) {
    Span rest = span_of_bytes(map->object_layers[i].objects);
    while (rest.size > 0 && count < most) {
      push_map_object(L, span_take_until(&rest, '\n'));
      lua_rawseti(L, -2, ++count);
    }
  }
  return 1;
}
