#include "runtime/cart/loader.h"

#include "runtime/base/lanes.h"
#include "runtime/base/list.h"
#include "runtime/base/palette.h"
#include "runtime/cart/art/image_text.h"
#include "runtime/cart/art/map_text.h"
#include "runtime/cart/score_text.h"
#include <stdlib.h>

enum { WARNING_ROOM = 1000 };

Loader loader_begin(Error *error) {
  Cart *cart = or_abort(calloc(1, sizeof *cart));
  sheet_clear(&cart->sprites);
  memcpy(cart->palette, PALETTE, sizeof PALETTE);
  arrput(cart->maps, map_new(""));
  arrput(cart->modules, (Module){0}); // the place of main.lua
  return (Loader){.cart = cart, .sprite_notes.cut.transparent = NO_RGB, .error = error};
}

static void finish_art(Loader *loader, const char *name) {
  Cart *cart = loader->cart;
  cart->cut = loader->sprite_notes.cut;
  cart->has_sheet_line = loader->sprite_notes.has_sheet_line;
  arrfree(loader->sprite_notes.headings);
  qsort(cart->maps, arrlenu(cart->maps), sizeof *cart->maps, text_order);
  if (cart->images) qsort(cart->images, arrlenu(cart->images), sizeof *cart->images, text_order);

  if (cart->palette_file && !cart_find_source(cart, ASSET_PALETTE, ""))
    loader_warn(loader, "%s: the header names the palette %s, which the cart does not have", name,
                cart->palette_file);
}

Cart *loader_finish(Loader *loader, const char *name, bool loaded) {
  Cart *cart = loader->cart;
  finish_art(loader, name);
  qsort(cart->modules + 1, arrlenu(cart->modules) - 1, sizeof *cart->modules, text_order);
  for (size_t i = 1; loaded && i < arrlenu(cart->modules); i++) {
    const char *file = cart->modules[i].file;
    if (!strcmp(file, cart->modules[i - 1].file) || !strcmp(file, "main.lua"))
      loaded = fail_at(loader->error, ERROR_CART, name, 0, "module %s is defined twice", file);
  }
  if (loaded) return cart;
  cart_free(cart);
  return NULL;
}

// Ends with one newline unless it is empty, so that every form of a cart has the same text.
static Bytes copy_tidily(Span text) {
  Bytes copy = bytes_copy(text.text, span_trim_end(text).size);
  if (copy.size > 0) text_add_char(&copy, '\n');
  return copy;
}

void loader_add_module(Loader *loader, const char *file, Span source) {
  Cart *cart = loader->cart;
  Module module = {text_clone(file), copy_tidily(source)};
  if (!strcmp(file, "main.lua") && !cart->modules[0].file)
    cart->modules[0] = module;
  else
    arrput(cart->modules, module);
}

bool loader_check_new(Loader *loader, const AssetSource *source, const Lines *where) {
  Lines at = {where->file, MAX(where->number, 1), .error = loader->error};
  if (arrlen(loader->cart->sources) >= CART_SOURCE_LIMIT)
    return lines_fail(&at, "a cart has at most %d blocks and files of assets", CART_SOURCE_LIMIT);
  if (source->asset == ASSET_SPRITES || source->asset == ASSET_SOUND) return true;

  const AssetSource *other = cart_find_source(loader->cart, source->asset, source->name);
  return !other || lines_fail(&at, "the %s%s%s is defined twice: keep this or the one in %s%s",
                              ASSET_NAMES[source->asset], *source->name ? " " : "", source->name,
                              other->first_line ? "a block" : other->file,
                              other->first_line ? " of the main file" : "");
}

void loader_add_source(Loader *loader, AssetSource source) {
  source.name = text_clone(source.name);
  source.file = text_clone(source.file);
  arrput(loader->cart->sources, source);
}

bool loader_check_room(const Loader *loader, const Lines *where, int cells) {
  return cells <= CART_CELL_LIMIT - loader->cell_count ||
         fail_at(loader->error, ERROR_CART, where->file, where->number,
                 "too large: it has %d cells, and a cart's maps and images may have %d in all",
                 cells, CART_CELL_LIMIT);
}

bool loader_add_map(Loader *loader, AssetSource source, const Lines *where, TileMap *map,
                    bool is_read) {
  Cart *cart = loader->cart;
  if (!is_read || !loader_check_room(loader, where, map_cell_count(map))) {
    map_free(map);
    return false;
  }

  loader->cell_count += map_cell_count(map);
  if (*source.name) {
    arrput(cart->maps, *map);
  } else {
    map_free(cart->maps);
    *cart->maps = *map;
  }
  loader_add_source(loader, source);
  return true;
}

bool loader_add_image(Loader *loader, AssetSource source, const Lines *where, Image *image,
                      bool is_read) {
  if (!is_read || !loader_check_room(loader, where, image->width * image->height)) {
    image_free(image);
    return false;
  }

  loader->cell_count += image->width * image->height;
  arrput(loader->cart->images, *image);
  loader_add_source(loader, source);
  return true;
}

static bool parse_asset(Loader *loader, AssetSource source, Lines lines) {
  Cart *cart = loader->cart;
  Lines where = lines;
  if (source.asset == ASSET_MAP) {
    TileMap map = map_new(source.name);
    return loader_add_map(loader, source, &where, &map, map_parse(&lines, &map));
  }
  if (source.asset == ASSET_IMAGE) {
    Image image = {text_clone(source.name)};
    return loader_add_image(loader, source, &where, &image, image_parse(&lines, &image));
  }

  loader_add_source(loader, source);
  if (source.asset == ASSET_SPRITES)
    return sprites_parse(&lines, &cart->sprites, &loader->sprite_notes);
  if (source.asset == ASSET_SOUND)
    return score_parse(&cart->score, lines.file, lines.number + 1, lines.rest.text, lines.rest.size,
                       lines.error);
  return cart->palette_file ? palette_parse(&lines, cart->palette)
                            : lines_fail(&lines, "a palette needs a name in the header, such as "
                                                 "-- palette: colours.hex");
}

bool loader_read_asset(Loader *loader, AssetSource source, Lines lines) {
  if (!parse_asset(loader, source, lines)) return false;
  arrlast(loader->cart->sources).typed = copy_tidily(lines.rest);
  return true;
}

LoaderMark loader_mark(const Loader *loader) {
  const Cart *cart = loader->cart;
  return (LoaderMark){arrlen(cart->maps), arrlen(cart->images), arrlen(cart->sources),
                      loader->cell_count};
}

void loader_go_back(Loader *loader, LoaderMark mark) {
  Cart *cart = loader->cart;
  for (; arrlen(cart->maps) > mark.maps; (void)arrpop(cart->maps)) map_free(&arrlast(cart->maps));
  for (; arrlen(cart->images) > mark.images; (void)arrpop(cart->images))
    image_free(&arrlast(cart->images));
  for (; arrlen(cart->sources) > mark.sources; (void)arrpop(cart->sources))
    source_free(&arrlast(cart->sources));
  loader->cell_count = mark.cell_count;
}

void loader_check_encoding(Loader *loader, const char *name, Span source) {
  for (size_t at = 0, size; at < source.size; at += size) {
    bool is_ascii =
        source.size - at >= LANE_COUNT && !lanes_any(lanes_load(source.text + at) & 0x80);
    size = is_ascii ? LANE_COUNT : text_character_size(source.text + at, source.size - at);
    if (size > 0) continue;

    int line = 1;
    for (size_t i = 0; i < at; i++) line += source.text[i] == '\n';
    loader_warn(loader, "%s:%d: this line is not UTF-8: save the file as UTF-8", name, line);
    return;
  }
}

void loader_warn(Loader *loader, const char *format, ...) {
  if (loader->cart->warning && strlen(loader->cart->warning) > WARNING_ROOM) return;
  AUTO_FREE char *earlier = loader->cart->warning;
  char warning[WARNING_ROOM];
  FORMAT_INTO(warning, sizeof warning);
  loader->cart->warning =
      text_format("%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", warning);
}
