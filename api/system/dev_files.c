// The cart's files, as the editors read and write them.
#include "api/support/grid_object.h"
#include "api/system/dev_bindings.h"
#include "runtime/base/list.h"
#include "runtime/cart/art/bitmap.h"
#include "runtime/dev/png_patch.h"
#include "runtime/dev/rewrite.h"
#include "runtime/output/png.h"
#include <stb_image.h>

enum { FILE_LIMIT = 32 << 20, DEFLATE_QUALITY = 5 };

static Bytes check_bytes(lua_State *L, int index) {
  Bytes bytes = {0};
  bytes.data = (char *)check_string(L, index, &bytes.size);
  return bytes;
}

static void push_stamp(lua_State *L, uint64_t stamp) {
  if (stamp)
    lua_pushinteger(L, (lua_Integer)stamp);
  else
    lua_pushnil(L);
}

int dev_stamp(lua_State *L) {
  push_stamp(L, rewrite_stamp(dev_of(L)));
  return 1;
}

static void push_sources(lua_State *L, const Cart *cart) {
  lua_newtable(L);
  for (ptrdiff_t i = 0; i < arrlen(cart->sources); i++) {
    const AssetSource *source = &cart->sources[i];
    lua_newtable(L);
    set_text(L, "kind", ASSET_NAMES[source->asset]);
    set_text(L, "name", source->name);
    set_text(L, "file", source->file);
    set_integer(L, "line", source->first_line);
    set_flag(L, "isTileset", source->is_tileset);
    lua_rawseti(L, -2, i + 1);
  }
}

static bool set_content(lua_State *L, CartFiles *files, const char *file, Error *error) {
  Bytes content;
  if (!files->read(files, file, FILE_LIMIT, &content, error)) return false;
  push_and_free(L, content);
  lua_setfield(L, -2, file);
  return true;
}

// Tiled's files are never written, so they are not read.
static bool push_contents(lua_State *L, CartFiles *files, const Cart *cart, Error *error) {
  lua_newtable(L);
  bool ok = set_content(L, files, "main.lua", error);
  for (ptrdiff_t i = 0; ok && i < arrlen(cart->sources); i++) {
    const AssetSource *source = &cart->sources[i];
    bool is_tiled = text_ends_with(source->file, ".tmx") || text_ends_with(source->file, ".tmj");
    if (!source->first_line && !source->is_tileset && !is_tiled)
      ok = set_content(L, files, source->file, error);
  }
  return ok;
}

static void push_names(lua_State *L, CartFiles *files) {
  char **names;
  cart_files_list(files, &names, &(Error){0});
  lua_newtable(L);
  for (ptrdiff_t i = 0; i < arrlen(names); i++) {
    lua_pushstring(L, names[i]);
    lua_rawseti(L, -2, i + 1);
  }
  texts_free(names);
}

// The sprites that have that mark, as a set.
static void push_tiled(lua_State *L, const SpriteSheet *sheet, int mark) {
  lua_newtable(L);
  for (int number = 0; number < SPRITE_COUNT; number++) {
    if (!(sheet->from_tiled[number] & mark)) continue;
    lua_pushboolean(L, true);
    lua_rawseti(L, -2, number);
  }
}

static void push_cart(lua_State *L, const Cart *cart) {
  lua_newtable(L);
  push_assets(L, cart);
  lua_setfield(L, -2, "assets");
  push_sources(L, cart);
  lua_setfield(L, -2, "sources");
  push_tiled(L, &cart->sprites, TILED_PIXELS);
  lua_setfield(L, -2, "tiledPixels");
  push_tiled(L, &cart->sprites, TILED_PIXELS | TILED_TYPE);
  lua_setfield(L, -2, "tiledTypes");

  lua_newtable(L);
  for (ptrdiff_t i = 0; i < arrlen(cart->refusals); i++) {
    lua_newtable(L);
    set_text(L, "kind", ASSET_NAMES[cart->refusals[i].asset]);
    set_text(L, "name", cart->refusals[i].name);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "refused");

  set_text(L, "paletteFile", cart->palette_file);
  set_integer(L, "margin", cart->cut.margin);
  set_integer(L, "spacing", cart->cut.spacing);
  if (cart->cut.transparent != NO_RGB) set_integer(L, "transparent", (int)cart->cut.transparent);
}

int dev_read_cart(lua_State *L) {
  const Dev *dev = dev_of(L);
  CartFiles *files = dev->options.watch.files;
  if (!files) {
    push_cart(L, dev->options.cart);
    return 1;
  }

  Error error;
  Cart *cart = cart_read(files, &error);
  if (cart) push_cart(L, cart);
  bool is_read = cart && push_contents(L, files, cart, &error);
  cart_free(cart);
  if (cart_files_stamp(files) != rewrite_stamp(dev)) return 0;
  if (!is_read) {
    lua_pushnil(L);
    lua_pushstring(L, error.message);
    return 2;
  }

  lua_setfield(L, -2, "contents");
  push_names(L, files);
  lua_setfield(L, -2, "files");
  set_flag(L, "isOneFile", files->is_one_file);
  return 1;
}

int dev_rewrite(lua_State *L) {
  const char *file = check_string(L, 1, NULL);
  uint64_t stamp = (uint64_t)luaL_checkinteger(L, 3);
  Error error;
  Bytes content = has_argument(L, 2) ? check_bytes(L, 2) : (Bytes){0};
  Cart *cart = rewrite_file(dev_of(L), file, content, &stamp, &error);

  if (cart)
    push_sources(L, cart);
  else
    lua_pushnil(L);
  push_stamp(L, stamp);
  lua_pushstring(L, cart || error.kind == ERROR_NONE ? NULL : error.message);
  cart_free(cart);
  return 3;
}

int dev_keep_copy(lua_State *L) {
  const char *file = check_string(L, 1, NULL);
  char *path = rewrite_keep_copy(dev_of(L), file, check_bytes(L, 2), opt_flag(L, 3));
  lua_pushstring(L, path);
  free(path);
  return 1;
}

int dev_rescue(lua_State *L) {
  lua_pushboolean(L, rewrite_rescue(dev_of(L)));
  return 1;
}

int dev_report(lua_State *L) {
  Error line;
  fail(&line, ERROR_USAGE, "%s", check_string(L, 1, NULL));
  error_report(&line, dev_of(L)->session->options.messages);
  return 0;
}

// Its pixels come from malloc.
static Painting painting_of(const Grid *grid, const uint32_t *palette) {
  size_t count = (size_t)grid->width * (size_t)grid->height;
  uint8_t *pixels = or_abort(malloc(count));
  for (size_t i = 0; i < count; i++)
    pixels[i] = grid->cells[i] ? grid->cells[i] % COLOR_COUNT + 1 : 0;
  return (Painting){grid->width, grid->height, pixels, palette};
}

int dev_patch_png(lua_State *L) {
  Span png = span_of_bytes(check_bytes(L, 1));
  const Grid *old_grid = check_grid(L, 2), *new_grid = check_grid(L, 4);
  uint32_t old_palette[COLOR_COUNT], new_palette[COLOR_COUNT];
  check_table(L, 3);
  check_table(L, 5);
  read_palette(L, 3, old_palette);
  read_palette(L, 5, new_palette);
  uint32_t transparent = has_argument(L, 6) ? (uint32_t)check_range(L, 6, 0, 0xffffff) : NO_RGB;

  Painting before = painting_of(old_grid, old_palette), after = painting_of(new_grid, new_palette);
  Bytes result;
  Error error;
  bool is_patched = png_patch(png, &before, &after, transparent, &result, &error);
  free(before.pixels);
  free(after.pixels);

  if (is_patched) {
    push_and_free(L, result);
    return 1;
  }
  lua_pushnil(L);
  lua_pushstring(L, error.message);
  return 2;
}

int dev_deflate(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  push_and_free(L, png_deflate(grid->cells, grid->width * grid->height, DEFLATE_QUALITY));
  return 1;
}

int dev_inflate(lua_State *L) {
  Bytes data = check_bytes(L, 1);
  Grid *grid = check_grid(L, 2);
  int count = grid->width * grid->height;
  if (stbi_zlib_decode_buffer((char *)grid->cells, count, data.data, (int)data.size) != count)
    argument_error(L, 1, "is not a grid of that size");
  grid_touch(grid, grid_bounds(grid));
  return 0;
}
