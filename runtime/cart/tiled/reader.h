// What the files of this folder share. XML is turned into the tree that Tiled's JSON would be, with
// numbers left as strings, so that the rest reads both alike.
#pragma once

#include "runtime/cart/tiled/tiled.h"
#include <jansson.h>

enum { NODE_LIMIT = 100000, NESTING_LIMIT = 64, TILE_SIDE_LIMIT = 512 };

// A tile's number in the map has flags in its top four bits: the flips, in the order of a cell's.
enum { GID_MASK = (1 << 28) - 1, GID_FLIPS_SHIFT = 16 };

// A tile, as so many squares of sprites.
typedef struct TileBlock {
  int columns, rows; // 0 until it is first used
  int first;         // in Tileset.squares
} TileBlock;

typedef struct Tileset {
  uint32_t first_gid;
  json_t *node;   // in the map, until an external one is read
  char *file;     // what its paths are relative to; NULL until it is read
  json_t **tiles; // a list by id, of those that have a node

  bool is_used;
  TileImage *image; // NULL if each tile has its own
  int width, height, margin, spacing, columns, rows, shift_x, shift_y;
  TileBlock *blocks; // a list by id
  uint16_t *squares; // a list of sprites' numbers plus 1
} Tileset;

// Tiles of one layer: all of them, or a chunk of an infinite map.
typedef struct Patch {
  int layer, x, y, width, height; // in Tiled's tiles
  int shift_x, shift_y;           // in cells
  uint32_t *gids;
} Patch;

typedef struct ObjectGroup {
  json_t *node;
  double x, y;
} ObjectGroup;

typedef struct Reader {
  Folder *folder;
  const char *file, *path;
  TileMap *map;
  json_t *templates; // by file

  Tileset *tilesets; // these three are lists
  Patch *patches;
  ObjectGroup *groups;
  int64_t gid_count;
  int missing_tiles;
  bool is_infinite;
  bool has_links;              // between objects, which then need their ids
  int tile_columns, tile_rows; // cells to a tile of the map
  int left, top;               // the tile that becomes 0, 0
} Reader;

#define tiled_fail(reader, ...)                                                                    \
  fail_at((reader)->folder->loader.error, ERROR_CART, (reader)->path, 0, __VA_ARGS__)

// document.c

// Reads a map, a tileset or a template. NULL after a failure.
json_t *tiled_load(Reader *reader, const char *file);

// The file in the cart that `from` means by `relative`, from malloc; or NULL after a failure.
char *tiled_resolve(const Reader *reader, const char *from, const char *relative);

// Each gives its fallback, or "", for what is absent or of another type.
const char *node_text(const json_t *node, const char *key);
double node_number(const json_t *node, const char *key, double fallback);
int node_whole(const json_t *node, const char *key); // within ±2^20, and 0 by default
bool node_flag(const json_t *node, const char *key, bool fallback);

// xml.c

json_t *xml_load(const char *path, Span text, Error *error);

// gids.c

// Decodes the "data" of a layer or a chunk into `patch`, which has its size.
bool gids_decode(Reader *reader, const json_t *layer, const json_t *holder, Patch *patch);

// tileset.c

// The one that a tile is from; or NULL. `gid` has no flags.
Tileset *tileset_of(const Reader *reader, uint32_t gid);

// Reads an external tileset's file, once.
bool tileset_open(Reader *reader, Tileset *tileset);

// Also reads its image.
bool tileset_prepare(Reader *reader, Tileset *tileset);

// Gives sprites to every tile of the prepared tilesets, if there is room for them all. Otherwise
// only the tiles that the map uses get them.
bool tilesets_give_sprites(Reader *reader);

// The tile's own node; or NULL.
json_t *tileset_tile(const Tileset *tileset, uint32_t id);

// Gives sprites to a tile that has none yet. Its block is NULL if the tileset has no such tile.
bool tileset_block(Reader *reader, Tileset *tileset, uint32_t id, const TileBlock **block);

void tileset_free(Tileset *tileset);

// objects.c

bool objects_read(Reader *reader);
