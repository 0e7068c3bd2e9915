#include "runtime/base/art.h"

#include "runtime/base/error.h"
#include "runtime/base/list.h"
#include <stdlib.h>
#include <string.h>

void sheet_clear(SpriteSheet *sheet) {
  memset(sheet->pixels, TRANSPARENT, sizeof sheet->pixels);
  memset(sheet->types, 0, sizeof sheet->types);
  memset(sheet->defined, false, sizeof sheet->defined);
  memset(sheet->from_tiled, 0, sizeof sheet->from_tiled);
  sheet->columns = SHEET_COLUMNS;
}

int sheet_count(const SpriteSheet *sheet) {
  int count = SPRITE_COUNT;
  while (count > 0 && !sheet->defined[count - 1]) count--;
  return count;
}

static void cells_share(Cells *cells) {
  if (cells->block) cells->block->references++;
}

static void cells_free(Cells *cells) {
  if (cells->block && --cells->block->references == 0) free(cells->block);
}

static int room_for(int index, int room) {
  while (room <= index) room = MAX(2 * room, 16);
  return room;
}

static void move_to_own_block(Cells *cells, int stride, int rows) {
  size_t size = (size_t)stride * (size_t)rows * sizeof(uint16_t);
  struct CellBlock *block = or_abort(calloc(1, sizeof *block + size));
  block->references = 1;
  for (int y = 0; y < cells->height; y++)
    memcpy(block->values + (ptrdiff_t)y * stride, cells_row(cells, y),
           (size_t)cells->width * sizeof(uint16_t));

  Cells old = *cells;
  *cells = (Cells){old.width, old.height, stride, rows, block};
  cells_free(&old);
}

void cells_put(Cells *cells, int x, int y, uint16_t value) {
  if (value == cells_get(cells, x, y)) return;
  if (x >= cells->stride || y >= cells->rows || cells->block->references > 1)
    move_to_own_block(cells, room_for(x, cells->stride), room_for(y, cells->rows));
  cells->block->values[(ptrdiff_t)y * cells->stride + x] = value;
  cells->width = MAX(cells->width, x + 1);
  cells->height = MAX(cells->height, y + 1);
}

int cells_used_width(const Cells *cells, int y) {
  int width = cells->width;
  while (width > 0 && cells_get(cells, width - 1, y) == 0) width--;
  return width;
}

int cells_used_height(const Cells *cells) {
  int height = cells->height;
  while (height > 0 && cells_used_width(cells, height - 1) == 0) height--;
  return height;
}

TileMap map_new(const char *name) {
  return (TileMap){text_clone(name), MAP_WIDTH, MAP_HEIGHT};
}

TileMap map_copy(const TileMap *map) {
  TileMap copy = *map;
  copy.name = text_clone(map->name);
  for (MapLayer *layer = copy.layers; layer < copy.layers + LAYER_LIMIT; layer++) {
    layer->name = text_clone(layer->name);
    cells_share(&layer->cells);
  }

  copy.object_layers = NULL;
  EACH(const ObjectLayer, old, map->object_layers) {
    arrput(copy.object_layers, ((ObjectLayer){text_clone(old->name),
                                              bytes_copy(old->objects.data, old->objects.size)}));
  }
  return copy;
}

void map_free(TileMap *map) {
  for (MapLayer *layer = map->layers; layer < map->layers + LAYER_LIMIT; layer++) {
    free(layer->name);
    cells_free(&layer->cells);
  }
  for (ptrdiff_t i = 0; i < arrlen(map->object_layers); i++) {
    free(map->object_layers[i].name);
    free(map->object_layers[i].objects.data);
  }
  arrfree(map->object_layers);
  free(map->name);
}

int map_cell_count(const TileMap *map) {
  int count = 0;
  for (int i = 0; i < LAYER_LIMIT; i++)
    count += map->layers[i].cells.width * map->layers[i].cells.height;
  return count;
}

Image image_copy(const Image *image) {
  Image copy = *image;
  copy.name = text_clone(image->name);
  cells_share(&copy.cells);
  return copy;
}

void image_free(Image *image) {
  free(image->name);
  cells_free(&image->cells);
}
