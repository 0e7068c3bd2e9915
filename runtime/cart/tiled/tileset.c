// Tiles as sprites. A square of sprites.png keeps its number, and other squares take free ones.
#include "runtime/cart/tiled/reader.h"

#include "runtime/base/list.h"
#include "runtime/cart/art/image_text.h"
#include <stdlib.h>

enum { TILE_ID_LIMIT = 1 << 17, TILE_IMAGE_LIMIT = 1024 };

Tileset *tileset_of(const Reader *reader, uint32_t gid) {
  for (ptrdiff_t i = arrlen(reader->tilesets) - 1; i >= 0; i--)
    if (reader->tilesets[i].first_gid <= gid) return &reader->tilesets[i];
  return NULL;
}

json_t *tileset_tile(const Tileset *tileset, uint32_t id) {
  return id < arrlenu(tileset->tiles) ? tileset->tiles[id] : NULL;
}

bool tileset_open(Reader *reader, Tileset *tileset) {
  if (tileset->file) return true;
  const char *source = node_text(tileset->node, "source");
  tileset->file = *source ? tiled_resolve(reader, reader->file, source) : text_clone(reader->file);
  if (!tileset->file) return false;
  if (*source) {
    json_decref(tileset->node);
    if (!(tileset->node = tiled_load(reader, tileset->file))) return false;
  }

  size_t i;
  json_t *tile;
  json_array_foreach(json_object_get(tileset->node, "tiles"), i, tile) {
    int id = node_whole(tile, "id");
    if (id < 0 || id >= TILE_ID_LIMIT) continue;
    while (arrlen(tileset->tiles) <= id) arrput(tileset->tiles, NULL);
    tileset->tiles[id] = tile;
  }
  return folder_spend(reader->folder, reader->path, arrlen(tileset->tiles) * 8);
}

static void note_source(Loader *loader, char *file) {
  const AssetSource *sources = loader->cart->sources;
  for (ptrdiff_t i = 0; i < arrlen(sources); i++)
    if (sources[i].asset == ASSET_SPRITES && strcmp(sources[i].file, file) == 0) return;
  loader_add_source(loader, (AssetSource){ASSET_SPRITES, "", file, .is_tileset = true});
}

// The image of a tileset or a tile, which the folder keeps for later maps. NULL after a failure.
static TileImage *image_of(Reader *reader, const Tileset *tileset, const json_t *node) {
  Folder *folder = reader->folder;
  const char *source = node_text(node, "image");
  if (strlen(source) < 4 || !text_same_letters(source + strlen(source) - 4, ".png")) {
    tiled_fail(reader, "tileset '%.60s' needs an image that is a PNG file, not '%.200s'",
               node_text(tileset->node, "name"), source);
    return NULL;
  }
  TileImage image = {tiled_resolve(reader, tileset->file, source), {.transparent = NO_RGB}};
  if (!image.file) return NULL;
  note_source(&folder->loader, image.file);
  rgb_parse(span_of(node_text(node, "transparentcolor")), &image.bitmap.transparent);

  for (ptrdiff_t i = 0; i < arrlen(folder->tile_images); i++) {
    TileImage *known = folder->tile_images[i];
    if (strcmp(known->file, image.file) != 0) continue;
    if (known->bitmap.transparent != image.bitmap.transparent) continue;
    free(image.file);
    return known;
  }

  bool has_room = arrlen(folder->tile_images) < TILE_IMAGE_LIMIT ||
                  tiled_fail(reader, "tilesets may have at most %d images", TILE_IMAGE_LIMIT);
  if (!has_room || !folder_read_bitmap(folder, image.file, NULL, &image.bitmap)) {
    free(image.file);
    return NULL;
  }
  arrput(folder->tile_images, memcpy(or_abort(malloc(sizeof image)), &image, sizeof image));
  return arrlast(folder->tile_images);
}

// The number that a square of sprites.png has, if the sheet was cut there too; or -1.
static int number_in_sheet(const Folder *folder, const TileImage *image, int x, int y) {
  const SpriteSheet *sheet = &folder->loader.cart->sprites;
  SheetCut cut = folder->loader.sprite_notes.cut;
  int pitch = SPRITE_SIZE + cut.spacing, column = (x - cut.margin) / pitch;
  int number = (y - cut.margin) / pitch * sheet->columns + column;
  if (strcmp(image->file, "sprites.png") != 0 || (x - cut.margin) % pitch ||
      (y - cut.margin) % pitch || MIN(x, y) < cut.margin || column >= sheet->columns ||
      number >= folder->image_sprites)
    return -1;

  // With another transparent colour, it may still be another picture.
  Bitmap uncounted = image->bitmap;
  uint8_t pixels[SPRITE_SIZE][SPRITE_SIZE];
  bitmap_cut(&uncounted, x, y, pixels);
  return memcmp(pixels, sheet->pixels[number], sizeof pixels) == 0 ? number : -1;
}

// The first of `count` free numbers in a row, or SPRITE_COUNT. So a new sprite of the cart's own
// moves no tile unless it takes that tile's number.
static int find_room(const Folder *folder, int count) {
  const SpriteSheet *sheet = &folder->loader.cart->sprites;
  int first = folder->next_sprite;
  for (int number = first; number < MIN(first + count, SPRITE_COUNT); number++) {
    bool is_taken = number < folder->image_sprites || sheet->defined[number];
    if (is_taken) first = (number / sheet->columns + 1) * sheet->columns;
  }
  return first + count <= SPRITE_COUNT ? first : SPRITE_COUNT;
}

// Returns the number of the square's sprite plus 1; or 0 if the sheet is full.
static int sprite_for(Folder *folder, TileImage *image, int x, int y) {
  int corner = y * image->bitmap.width + x, known = hmget(image->squares, corner);
  if (known) return known;

  SpriteSheet *sheet = &folder->loader.cart->sprites;
  int number = number_in_sheet(folder, image, x, y);
  if (number < 0) {
    number = find_room(folder, 1);
    if (number == SPRITE_COUNT) return 0;
    folder->next_sprite = number + 1;
    sheet->from_tiled[number] = TILED_PIXELS;
    sheet->defined[number] = bitmap_cut(&image->bitmap, x, y, sheet->pixels[number]);
  }
  hmput(image->squares, corner, number + 1);
  return number + 1;
}

static bool check_tile_size(const Reader *reader, const Tileset *tileset, int width, int height) {
  return (MIN(width, height) > 0 && MAX(width, height) <= TILE_SIDE_LIMIT &&
          width % SPRITE_SIZE == 0 && height % SPRITE_SIZE == 0) ||
         tiled_fail(
             reader,
             "tileset '%.60s' has tiles of %dx%d, but their sides must be multiples of 8, up "
             "to %d: redraw or pad them",
             node_text(tileset->node, "name"), width, height, TILE_SIDE_LIMIT);
}

// A property named "type", or else Tiled's own field of that name. 0 if neither is a whole number.
static bool read_type(const Reader *reader, const json_t *tile, uint8_t *type) {
  double number = node_number(tile, "type", 0);
  size_t i;
  json_t *property;
  json_array_foreach(json_object_get(tile, "properties"), i, property) {
    if (strcmp(node_text(property, "name"), "type") == 0)
      number = node_number(property, "value", number);
  }
  if (number < 0 || number > UINT8_MAX)
    return tiled_fail(reader, "tile %d has the type %g, but a type is from 0 to 255",
                      node_whole(tile, "id"), number);
  *type = number == (uint8_t)number ? (uint8_t)number : 0;
  return true;
}

typedef struct TilePlace {
  TileImage *image; // NULL if there is no such tile
  int x, y, width, height;
} TilePlace;

static bool find_tile(Reader *reader, Tileset *tileset, uint32_t id, TilePlace *place) {
  if (tileset->image) {
    *place = (TilePlace){tileset->image, .width = tileset->width, .height = tileset->height};
    place->x = tileset->margin + (int)id % tileset->columns * (tileset->width + tileset->spacing);
    place->y = tileset->margin + (int)id / tileset->columns * (tileset->height + tileset->spacing);
    return true;
  }

  const json_t *tile = tileset_tile(tileset, id);
  *place = (TilePlace){0};
  if (!tile) return true;
  if (!(place->image = image_of(reader, tileset, tile))) return false;
  const Bitmap *bitmap = &place->image->bitmap;
  place->x = CLAMP(node_whole(tile, "x"), 0, bitmap->width);
  place->y = CLAMP(node_whole(tile, "y"), 0, bitmap->height);
  place->width = node_whole(tile, "width") ? node_whole(tile, "width") : bitmap->width;
  place->height = node_whole(tile, "height") ? node_whole(tile, "height") : bitmap->height;
  return check_tile_size(reader, tileset, place->width, place->height);
}

static void give_type(const Reader *reader, int number, uint8_t type) {
  Loader *loader = &reader->folder->loader;
  SpriteSheet *sheet = &loader->cart->sprites;
  if (sheet->types[number] && sheet->types[number] != type)
    loader_warn(loader, "%s: sprite %d gets its tile's type, %d, in place of %d", reader->path,
                number, type, sheet->types[number]);
  sheet->types[number] = type;
  sheet->defined[number] = true;
  sheet->from_tiled[number] |= TILED_TYPE;
}

bool tileset_block(Reader *reader, Tileset *tileset, uint32_t id, const TileBlock **block) {
  *block = id < arrlenu(tileset->blocks) ? &tileset->blocks[id] : NULL;
  if (!*block || (*block)->columns > 0) return true;

  TilePlace place;
  uint8_t type = 0;
  if (!find_tile(reader, tileset, id, &place) ||
      !read_type(reader, tileset_tile(tileset, id), &type) ||
      !folder_spend(reader->folder, reader->path, (int64_t)place.width * place.height))
    return false;
  if (!place.image) *block = NULL;
  tileset->blocks[id] = (TileBlock){place.width / SPRITE_SIZE, place.height / SPRITE_SIZE,
                                    (int)arrlen(tileset->squares)};

  for (int y = 0; y < place.height; y += SPRITE_SIZE) {
    for (int x = 0; x < place.width; x += SPRITE_SIZE) {
      int sprite = sprite_for(reader->folder, place.image, place.x + x, place.y + y);
      if (!sprite)
        return tiled_fail(reader,
                          "with tileset '%.60s' the cart needs over %d sprites of 8x8: use fewer "
                          "or smaller tiles",
                          node_text(tileset->node, "name"), SPRITE_COUNT);
      arrput(tileset->squares, (uint16_t)sprite);
      if (type) give_type(reader, sprite - 1, type);
    }
  }
  return true;
}

// In the image's own order, so that the sheet looks like it.
static bool give_sprites_to_all(Reader *reader, Tileset *tileset) {
  Folder *folder = reader->folder;
  int across = tileset->width / SPRITE_SIZE, down = tileset->height / SPRITE_SIZE;
  if (folder->next_sprite == 0 && !folder->loader.sprite_notes.columns_line.file)
    folder->loader.cart->sprites.columns = tileset->columns * across;
  for (int row = 0; row < tileset->rows * down; row++)
    for (int column = 0; column < tileset->columns * across; column++)
      sprite_for(folder, tileset->image,
                 tileset->margin + column * SPRITE_SIZE + column / across * tileset->spacing,
                 tileset->margin + row * SPRITE_SIZE + row / down * tileset->spacing);

  const TileBlock *block;
  for (uint32_t id = 0; id < arrlenu(tileset->blocks); id++)
    if (!tileset_block(reader, tileset, id, &block)) return false;
  return true;
}

static int new_sprites_for(const Folder *folder, const Tileset *tileset) {
  const TileImage *image = tileset->image;
  int squares = tileset->columns * tileset->width / SPRITE_SIZE * tileset->rows * tileset->height /
                SPRITE_SIZE;
  int second = tileset->margin + tileset->width + tileset->spacing;
  bool is_the_sheet =
      number_in_sheet(folder, image, tileset->margin, tileset->margin) >= 0 &&
      (tileset->columns < 2 || number_in_sheet(folder, image, second, tileset->margin) >= 0);
  return is_the_sheet || hmlen(image->squares) >= squares ? 0 : squares;
}

bool tilesets_give_sprites(Reader *reader) {
  Folder *folder = reader->folder;
  int needed = 0;
  for (ptrdiff_t i = 0; i < arrlen(reader->tilesets); i++)
    if (reader->tilesets[i].image) needed += new_sprites_for(folder, &reader->tilesets[i]);

  int first = find_room(folder, MAX(needed, 1));
  if (first == SPRITE_COUNT && needed > 0) return true;
  folder->next_sprite = first;
  EACH(Tileset, tileset, reader->tilesets) {
    if (tileset->image && tileset->columns * tileset->rows > 0 &&
        !give_sprites_to_all(reader, tileset))
      return false;
  }
  return true;
}

bool tileset_prepare(Reader *reader, Tileset *tileset) {
  if (!tileset_open(reader, tileset)) return false;
  const json_t *node = tileset->node;
  ptrdiff_t count = arrlen(tileset->tiles);
  if (json_object_get(node, "image")) {
    tileset->width = node_whole(node, "tilewidth");
    tileset->height = node_whole(node, "tileheight");
    tileset->margin = MAX(node_whole(node, "margin"), 0);
    tileset->spacing = MAX(node_whole(node, "spacing"), 0);
    if (!check_tile_size(reader, tileset, tileset->width, tileset->height) ||
        !(tileset->image = image_of(reader, tileset, node)))
      return false;

    const Bitmap *bitmap = &tileset->image->bitmap;
    int slack = tileset->spacing - tileset->margin;
    tileset->columns = MAX(bitmap->width + slack, 0) / (tileset->width + tileset->spacing);
    tileset->rows = MAX(bitmap->height + slack, 0) / (tileset->height + tileset->spacing);
    count = (ptrdiff_t)tileset->columns * tileset->rows;
  }

  while (arrlen(tileset->blocks) < count) arrput(tileset->blocks, (TileBlock){0});
  return folder_spend(reader->folder, reader->path, count * (int64_t)sizeof(TileBlock));
}

void tileset_free(Tileset *tileset) {
  json_decref(tileset->node);
  free(tileset->file);
  arrfree(tileset->tiles);
  arrfree(tileset->blocks);
  arrfree(tileset->squares);
}
