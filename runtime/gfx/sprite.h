// Sprites, and the tile map that is made of them.
#pragma once

#include "runtime/gfx/canvas.h"
#include "runtime/gfx/tiles.h"

typedef struct SpriteStyle {
  int8_t brighten; // from -7 to 7
  bool flip_h, flip_v;
} SpriteStyle;

static inline SpriteStyle sprite_style(int64_t brighten, bool flip_h, bool flip_v) {
  return (SpriteStyle){(int8_t)CLAMP(brighten, 1 - COLOR_COUNT, COLOR_COUNT - 1), flip_h, flip_v};
}

// A number that is not in the sheet draws nothing.
void gfx_sprite(Canvas *canvas, const SpriteSheet *sheet, int64_t x, int64_t y, int64_t number,
                SpriteStyle style);

// Scaled from its top left corner, then turned clockwise about its middle.
void gfx_sprite_turned(Canvas *canvas, const SpriteSheet *sheet, int64_t x, int64_t y,
                       int64_t number, SpriteStyle style, double scale, double degrees);

// A rectangle of the sheet, from the sprite at its top left. What is off the sheet is transparent.
typedef struct SpriteBlock {
  int64_t first;
  int columns, rows; // their product is from 1 to SPRITE_COUNT
} SpriteBlock;

// The sprite in that place of the block; or -1.
static inline int block_sprite(const SpriteSheet *sheet, SpriteBlock block, int column, int row) {
  if ((uint64_t)block.first >= SPRITE_COUNT) return -1;
  int first = (int)block.first, number = first + row * sheet->columns + column;
  return first % sheet->columns + column < sheet->columns && number < SPRITE_COUNT ? number : -1;
}

// Draws it as one picture. False if out of memory.
bool gfx_block(Canvas *canvas, const SpriteSheet *sheet, int64_t x, int64_t y, SpriteBlock block,
               SpriteStyle style, double scale, double degrees);

// x and y are the coordinates of the map's top left corner. `edits` may be NULL.
void gfx_layer(Canvas *canvas, const SpriteSheet *sheet, const TileMap *map, int layer,
               const LayerEdits *edits, int64_t x, int64_t y);
