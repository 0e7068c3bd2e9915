// Sprites, and the tile map that is made of them.
#pragma once

#include "runtime/base/art.h"
#include "runtime/gfx/canvas.h"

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

// x and y are the coordinates of the map's top left corner.
void gfx_map(Canvas *canvas, const SpriteSheet *sheet, const TileMap *map, int64_t x, int64_t y);
