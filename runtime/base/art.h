// A cart's sprites, maps and images, as cart/ reads them and gfx/ draws them.
#pragma once

#include "runtime/base/text.h"

enum {
  SPRITE_SIZE = 8,
  SPRITE_COUNT = 4096,
  SHORT_SPRITE_COUNT = 256, // those whose numbers are two hex digits
  SHEET_COLUMNS = 16,       // unless the cart says otherwise
  TRANSPARENT = 0xff,

  MAP_WIDTH = 128, // no map is smaller than this
  MAP_HEIGHT = 64,
  MAP_MAX_SIDE = 1024,
  LAYER_LIMIT = 8,
  OBJECT_LAYER_LIMIT = 256,
  IMAGE_MAX_SIDE = 4096,
};

// What one of Tiled's tilesets has given to a sprite.
enum { TILED_PIXELS = 1, TILED_TYPE = 2 };

typedef struct SpriteSheet {
  // Colours 0 to 7 or TRANSPARENT, which fills every sprite that the cart does not define.
  uint8_t pixels[SPRITE_COUNT][SPRITE_SIZE][SPRITE_SIZE];
  uint8_t types[SPRITE_COUNT];
  bool defined[SPRITE_COUNT];
  int columns; // sprite n + columns lies below sprite n
  uint8_t from_tiled[SPRITE_COUNT];
} SpriteSheet;

#define NO_RGB UINT32_MAX

// How an image is cut into sprites.
typedef struct SheetCut {
  int margin, spacing;
  uint32_t transparent; // 0xRRGGBB, or NO_RGB
} SheetCut;

// Leaves every sprite undefined.
void sheet_clear(SpriteSheet *sheet);

// One more than the number of the last sprite that is defined.
int sheet_count(const SpriteSheet *sheet);

// A rectangle of values, mostly 0, that grows as it is written. All zeros is empty.
typedef struct Cells {
  int width, height; // every value beyond these is 0
  int stride, rows;  // what `block` has room for: multiples of 16
  struct CellBlock {
    int references; // copies share it until one of them is written
    uint16_t values[];
  } * block;
} Cells;

// `y` is below the height.
static inline const uint16_t *cells_row(const Cells *cells, int y) {
  return cells->block->values + (ptrdiff_t)y * cells->stride;
}

// Neither coordinate is negative.
static inline uint16_t cells_get(const Cells *cells, int x, int y) {
  return x < cells->width && y < cells->height ? cells_row(cells, y)[x] : 0;
}

// Cells that are shared with another version stay so until a value differs.
void cells_put(Cells *cells, int x, int y, uint16_t value);

// These leave out the zeros at the end.
int cells_used_width(const Cells *cells, int y);
int cells_used_height(const Cells *cells);

// A map's cell is 0 if it is empty; otherwise the sprite's number plus 1, and any of these flips.
// As in Tiled, the diagonal one swaps x and y, and comes first.
enum {
  CELL_SPRITE = 0x1fff,
  CELL_FLIP_D = 0x2000,
  CELL_FLIP_V = 0x4000,
  CELL_FLIP_H = 0x8000,
};

typedef struct MapLayer {
  char *name; // may be NULL
  bool is_hidden;
  Cells cells;
} MapLayer;

typedef struct ObjectLayer {
  char *name;    // may be NULL
  Bytes objects; // a line each, of the fields that cart/art/fields.h reads
} ObjectLayer;

typedef struct TileMap {
  char *name; // "" for the cart's main map
  int width, height;
  int layer_count; // those after it are empty
  MapLayer layers[LAYER_LIMIT];
  ObjectLayer *object_layers; // a list
} TileMap;

TileMap map_new(const char *name);
TileMap map_copy(const TileMap *map);
void map_free(TileMap *map);

// What it counts towards a cart's limit.
int map_cell_count(const TileMap *map);

typedef struct Image {
  char *name;
  int width, height;
  Cells cells; // from image_value
} Image;

// What a pixel is in an image or a grid. It draws as that colour, and only transparency is empty.
static inline uint8_t image_value(uint8_t pixel) {
  return pixel == TRANSPARENT ? 0 : pixel + COLOR_COUNT;
}

Image image_copy(const Image *image);
void image_free(Image *image);
