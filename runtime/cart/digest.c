// What is hashed of a cart. Art that version 1 of the format could hold is hashed in the bytes that
// it had then, and the rest only if there is any.
#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/base/palette.h"
#include "runtime/cart/cart.h"
#include "runtime/cart/score_digest.h"
#include <stdlib.h>
#include <string.h>

typedef struct PlainArt {
  struct {
    uint8_t pixels[SHORT_SPRITE_COUNT][SPRITE_SIZE][SPRITE_SIZE];
    uint8_t types[SHORT_SPRITE_COUNT];
    bool defined[SHORT_SPRITE_COUNT];
  } sprites;
  uint16_t map[MAP_HEIGHT][MAP_WIDTH];
} PlainArt;

static bool is_plain_map(const TileMap *map) {
  const MapLayer *layer = map->layers;
  if (map->width > MAP_WIDTH || map->height > MAP_HEIGHT || map->layer_count > 1 || layer->name ||
      layer->is_hidden || map->object_layers)
    return false;
  for (int y = 0; y < layer->cells.height; y++)
    for (int x = 0; x < layer->cells.width; x++)
      if (cells_get(&layer->cells, x, y) > SHORT_SPRITE_COUNT) return false;
  return true;
}

static bool has_plain_main_art(const Cart *cart) {
  return sheet_count(&cart->sprites) <= SHORT_SPRITE_COUNT && is_plain_map(cart->maps) &&
         memcmp(cart->palette, PALETTE, sizeof PALETTE) == 0;
}

bool cart_is_plain(const Cart *cart) {
  return has_plain_main_art(cart) && arrlen(cart->maps) == 1 && arrlen(cart->images) == 0;
}

static uint64_t add_plain_art(const Cart *cart) {
  AUTO_FREE PlainArt *art = or_abort(malloc(sizeof *art));
  memcpy(art->sprites.pixels, cart->sprites.pixels, sizeof art->sprites.pixels);
  memcpy(art->sprites.types, cart->sprites.types, sizeof art->sprites.types);
  memcpy(art->sprites.defined, cart->sprites.defined, sizeof art->sprites.defined);
  for (int y = 0; y < MAP_HEIGHT; y++)
    for (int x = 0; x < MAP_WIDTH; x++)
      art->map[y][x] = cells_get(&cart->maps->layers->cells, x, y);

  uint64_t digest = digest_add(0, &art->sprites, sizeof art->sprites);
  return digest_add(digest, art->map, sizeof art->map);
}

static uint64_t add_text(uint64_t digest, const char *text) {
  return text ? digest_add(digest, text, strlen(text) + 1) : digest;
}

static uint64_t add_pair(uint64_t digest, int32_t first, int32_t second) {
  return digest_add(digest, (int32_t[]){first, second}, 2 * sizeof(int32_t));
}

static uint64_t add_cells(uint64_t digest, const Cells *cells) {
  for (int y = 0, height = cells_used_height(cells); y < height; y++)
    digest = digest_add(digest, cells_row(cells, y),
                        (size_t)cells_used_width(cells, y) * sizeof(uint16_t));
  return digest;
}

static uint64_t add_map(uint64_t digest, const TileMap *map) {
  digest = add_pair(add_text(digest, map->name), map->width, map->height);
  for (int i = 0; i < LAYER_LIMIT; i++) {
    const MapLayer *layer = &map->layers[i];
    digest = add_cells(add_pair(add_text(digest, layer->name), i, layer->is_hidden), &layer->cells);
  }
  EACH(const ObjectLayer, layer, map->object_layers)
    digest = add_text(add_text(digest, layer->name), layer->objects.data);
  return digest;
}

static uint64_t add_images(uint64_t digest, const Cart *cart) {
  EACH(const Image, image, cart->images) {
    digest = add_pair(add_text(digest, image->name), image->width, image->height);
    digest = add_cells(digest, &image->cells);
  }
  return digest;
}

static uint64_t digest_of(const Cart *cart, bool with_maps, bool with_images) {
  uint64_t digest = score_digest(add_plain_art(cart), &cart->score);
  EACH(const Module, module, cart->modules) {
    digest = digest_add(digest, module->file, strlen(module->file));
    digest = digest_add(digest, module->source.data, module->source.size);
  }

  if (!has_plain_main_art(cart)) {
    digest = digest_add(digest, &cart->sprites, offsetof(SpriteSheet, columns));
    digest = add_map(digest_add(digest, cart->palette, sizeof cart->palette), cart->maps);
  }
  for (ptrdiff_t i = 1; with_maps && i < arrlen(cart->maps); i++)
    digest = add_map(digest, &cart->maps[i]);
  return with_images ? add_images(digest, cart) : digest;
}

uint64_t cart_art_digest(const Cart *cart, Asset asset) {
  if (asset == ASSET_SPRITES)
    return digest_add(0, cart->sprites.pixels, sizeof cart->sprites.pixels);
  if (asset != ASSET_MAP) return asset == ASSET_IMAGE ? add_images(0, cart) : 0;

  uint64_t digest = digest_add(0, cart->sprites.types, sizeof cart->sprites.types);
  for (ptrdiff_t i = 0; i < arrlen(cart->maps); i++) digest = add_map(digest, &cart->maps[i]);
  return digest;
}

uint64_t cart_digest(const Cart *cart) {
  return digest_of(cart, cart_mentions(cart, "loadMap"), cart_mentions(cart, "Grid.image"));
}

bool cart_is_same(const Cart *a, const Cart *b) {
  return a == b || (a->sprites.columns == b->sprites.columns &&
                    digest_of(a, true, true) == digest_of(b, true, true));
}
