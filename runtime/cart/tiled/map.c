// A map's layers. Their tiles are all decoded first, to learn its bounds and which tilesets it
// uses.
#include "runtime/cart/tiled/reader.h"

#include "runtime/base/list.h"
#include <math.h>
#include <stdlib.h>

enum { TILESET_LIMIT = 64, OFFSET_LIMIT = 1 << 20 };

// What a layer takes from the groups around it.
typedef struct Context {
  double x, y;
  bool is_hidden;
} Context;

static void warn(const Reader *reader, const char *what, const json_t *node, const char *problem) {
  loader_warn(&reader->folder->loader, "%s: %s '%.60s': %s", reader->path, what,
              node_text(node, "name"), problem);
}

static int offset_in_cells(const Reader *reader, const char *what, const json_t *node,
                           double pixels) {
  double cells = round(CLAMP(pixels, -OFFSET_LIMIT, OFFSET_LIMIT) / SPRITE_SIZE);
  if (cells * SPRITE_SIZE != pixels)
    warn(reader, what, node, "its offset is rounded to a multiple of 8 pixels");
  return (int)cells;
}

static bool read_patch(Reader *reader, const json_t *layer, const json_t *holder, Patch patch) {
  patch.width = node_whole(holder, "width");
  patch.height = node_whole(holder, "height");
  if (holder != layer) {
    patch.x = node_whole(holder, "x");
    patch.y = node_whole(holder, "y");
  }
  arrput(reader->patches, patch);
  return gids_decode(reader, layer, holder, &arrlast(reader->patches));
}

static bool read_tile_layer(Reader *reader, const json_t *node, Context context) {
  TileMap *map = reader->map;
  if (map->layer_count == LAYER_LIMIT)
    return tiled_fail(reader, "it has over %d tile layers: merge some, with Layer > Merge Down",
                      LAYER_LIMIT);
  Patch patch = {map->layer_count, .shift_x = offset_in_cells(reader, "layer", node, context.x)};
  patch.shift_y = offset_in_cells(reader, "layer", node, context.y);
  map->layers[map->layer_count++] =
      (MapLayer){text_clone(node_text(node, "name")), context.is_hidden};
  if (!reader->is_infinite) return read_patch(reader, node, node, patch);

  const json_t *chunks = json_object_get(node, "chunks");
  for (size_t i = 0; i < json_array_size(chunks); i++)
    if (!read_patch(reader, node, json_array_get(chunks, i), patch)) return false;
  return true;
}

static bool read_layers(Reader *reader, const json_t *parent, Context outer) {
  size_t i;
  json_t *node;
  json_array_foreach(json_object_get(parent, "layers"), i, node) {
    const char *type = node_text(node, "type");
    Context context = {outer.x + node_number(node, "offsetx", 0),
                       outer.y + node_number(node, "offsety", 0),
                       outer.is_hidden || !node_flag(node, "visible", true)};
    if (strcmp(type, "objectgroup") == 0) {
      arrput(reader->groups, ((ObjectGroup){node, context.x, context.y}));
    } else if (strcmp(type, "imagelayer") == 0) {
      warn(reader, "image layer", node, "left out: put its picture in images/, for Grid.image");
    } else {
      if (!context.is_hidden &&
          (node_number(node, "opacity", 1) < 1 || *node_text(node, "tintcolor")))
        warn(reader, "layer", node, "it is drawn without its opacity and tint");
      bool is_group = strcmp(type, "group") == 0;
      if (!(is_group ? read_layers : read_tile_layer)(reader, node, context)) return false;
    }
  }
  return arrlen(reader->groups) <= OBJECT_LAYER_LIMIT ||
         tiled_fail(reader, "it has over %d object layers", OBJECT_LAYER_LIMIT);
}

static bool read_grid(Reader *reader, const json_t *root) {
  const char *orientation = node_text(root, "orientation");
  if (!*orientation) return tiled_fail(reader, "this is not a map that Tiled saved");
  if (strcmp(orientation, "orthogonal") != 0)
    return tiled_fail(reader,
                      "the map is %.20s, but only orthogonal maps can be drawn: change Orientation "
                      "in Map Properties",
                      orientation);

  int width = node_whole(root, "tilewidth"), height = node_whole(root, "tileheight");
  if (MIN(width, height) <= 0 || MAX(width, height) > TILE_SIDE_LIMIT || width % SPRITE_SIZE ||
      height % SPRITE_SIZE)
    return tiled_fail(
        reader,
        "the map's tiles are %dx%d, but their sides must be multiples of 8, up to %d: "
        "redraw or pad them, and change the size in Map Properties",
        width, height, TILE_SIDE_LIMIT);
  reader->tile_columns = width / SPRITE_SIZE;
  reader->tile_rows = height / SPRITE_SIZE;
  reader->is_infinite = node_flag(root, "infinite", false);
  return true;
}

// An infinite map is as large as its chunks.
static bool find_bounds(Reader *reader, const json_t *root) {
  int right = reader->is_infinite ? 0 : node_whole(root, "width");
  int bottom = reader->is_infinite ? 0 : node_whole(root, "height");
  for (ptrdiff_t i = 0; reader->is_infinite && i < arrlen(reader->patches); i++) {
    const Patch *patch = &reader->patches[i];
    reader->left = i ? MIN(reader->left, patch->x) : patch->x;
    reader->top = i ? MIN(reader->top, patch->y) : patch->y;
    right = i ? MAX(right, patch->x + patch->width) : patch->x + patch->width;
    bottom = i ? MAX(bottom, patch->y + patch->height) : patch->y + patch->height;
  }

  int width = (right - reader->left) * reader->tile_columns;
  int height = (bottom - reader->top) * reader->tile_rows;
  reader->map->width = CLAMP(width, MAP_WIDTH, MAP_MAX_SIDE);
  reader->map->height = CLAMP(height, MAP_HEIGHT, MAP_MAX_SIDE);
  return MAX(width, height) <= MAP_MAX_SIDE ||
         tiled_fail(reader,
                    "the map is %dx%d cells of 8 pixels, but the limit is %d a side: make it "
                    "smaller, or split it into several in maps/",
                    width, height, MAP_MAX_SIDE);
}

static bool list_tilesets(Reader *reader, const json_t *root) {
  const json_t *list = json_object_get(root, "tilesets");
  if (json_array_size(list) > TILESET_LIMIT)
    return tiled_fail(reader, "it has over %d tilesets", TILESET_LIMIT);
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_t *node = json_array_get(list, i);
    Tileset tileset = {(uint32_t)MAX(node_whole(node, "firstgid"), 1), json_incref(node)};
    arrput(reader->tilesets, tileset);
  }

  EACH(const Patch, patch, reader->patches) {
    for (int at = 0; at < patch->width * patch->height; at++) {
      Tileset *tileset = tileset_of(reader, patch->gids[at] & GID_MASK);
      if (tileset) tileset->is_used = true;
    }
  }
  return true;
}

// A tile stands on the bottom left corner of its place, which is just above cell `x, bottom`.
static void put_block(const Reader *reader, Cells *cells, const Tileset *tileset,
                      const TileBlock *block, unsigned flips, int x, int bottom) {
  const SpriteSheet *sheet = &reader->folder->loader.cart->sprites;
  bool is_turned = flips & CELL_FLIP_D;
  int columns = is_turned ? block->rows : block->columns;
  int rows = is_turned ? block->columns : block->rows;
  for (int row = 0, y = bottom - rows; row < rows; row++, y++) {
    for (int column = 0; column < columns && y >= 0 && y < reader->map->height; column++) {
      if (x + column < 0 || x + column >= reader->map->width) continue;
      int u = flips & CELL_FLIP_H ? columns - 1 - column : column;
      int v = flips & CELL_FLIP_V ? rows - 1 - row : row;
      int square = is_turned ? u * block->columns + v : v * block->columns + u;
      unsigned sprite = tileset->squares[block->first + square];
      // A blank corner of a large tile does not wipe out its neighbour.
      if (sheet->defined[sprite - 1] || !cells_get(cells, x + column, y))
        cells_put(cells, x + column, y, (uint16_t)(sprite | flips));
    }
  }
}

static bool put_patch(Reader *reader, const Patch *patch) {
  Cells *cells = &reader->map->layers[patch->layer].cells;
  int left = (patch->x - reader->left) * reader->tile_columns + patch->shift_x;
  int top = (patch->y - reader->top) * reader->tile_rows + patch->shift_y;
  const uint32_t *gids = patch->gids;
  for (int y = 0; y < patch->height; y++) {
    for (int x = 0; x < patch->width; x++) {
      uint32_t gid = *gids & GID_MASK, flips = *gids++ >> GID_FLIPS_SHIFT & ~CELL_SPRITE;
      if (gid == 0) continue;
      Tileset *tileset = tileset_of(reader, gid);
      const TileBlock *block = NULL;
      if (tileset && !tileset_block(reader, tileset, gid - tileset->first_gid, &block))
        return false;
      reader->missing_tiles += !block;
      if (!block) continue;

      if (!folder_spend(reader->folder, reader->path, 4 * (int64_t)block->columns * block->rows))
        return false;
      put_block(reader, cells, tileset, block, flips,
                left + x * reader->tile_columns + tileset->shift_x,
                top + (y + 1) * reader->tile_rows + tileset->shift_y);
    }
  }
  return true;
}

// A tileset that no layer uses may be missing or unfit.
static bool put_tiles(Reader *reader) {
  EACH(Tileset, tileset, reader->tilesets) {
    if (!tileset->is_used) continue;
    if (!tileset_prepare(reader, tileset)) return false;
    const json_t *offset = json_object_get(tileset->node, "tileoffset");
    tileset->shift_x =
        offset_in_cells(reader, "tileset", tileset->node, node_number(offset, "x", 0));
    tileset->shift_y =
        offset_in_cells(reader, "tileset", tileset->node, node_number(offset, "y", 0));
  }
  if (!tilesets_give_sprites(reader)) return false;

  for (ptrdiff_t i = 0; i < arrlen(reader->patches); i++)
    if (!put_patch(reader, &reader->patches[i])) return false;
  if (reader->missing_tiles > 0)
    loader_warn(&reader->folder->loader, "%s: %d tiles are in no tileset, and are left empty",
                reader->path, reader->missing_tiles);
  return true;
}

bool tiled_read(Folder *folder, const char *file, TileMap *map) {
  Reader reader = {folder, file, folder_path(folder, file), map, or_abort(json_object())};
  json_t *root = tiled_load(&reader, file);
  bool ok = root && read_grid(&reader, root) && read_layers(&reader, root, (Context){0}) &&
            find_bounds(&reader, root) && list_tilesets(&reader, root) && put_tiles(&reader) &&
            objects_read(&reader);

  for (ptrdiff_t i = 0; i < arrlen(reader.tilesets); i++) tileset_free(&reader.tilesets[i]);
  for (ptrdiff_t i = 0; i < arrlen(reader.patches); i++) free(reader.patches[i].gids);
  arrfree(reader.tilesets);
  arrfree(reader.patches);
  arrfree(reader.groups);
  json_decref(reader.templates);
  json_decref(root);
  return ok;
}
