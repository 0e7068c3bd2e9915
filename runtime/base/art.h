// A cart's sprites and tile map, as cart/ reads them and gfx/ draws them.
#pragma once

#include "runtime/base/common.h"

enum {
  SPRITE_SIZE = 8,
  SPRITE_COUNT = 256,
  TRANSPARENT = 0xff,
  MAP_WIDTH = 128,
  MAP_HEIGHT = 64,
};

typedef struct SpriteSheet {
  // Colours 0 to 7 or TRANSPARENT, which fills every sprite that the cart does not define.
  uint8_t pixels[SPRITE_COUNT][SPRITE_SIZE][SPRITE_SIZE];
  uint8_t types[SPRITE_COUNT];
  bool defined[SPRITE_COUNT];
} SpriteSheet;

typedef struct TileMap {
  uint16_t cells[MAP_HEIGHT][MAP_WIDTH]; // 0 is empty; otherwise the sprite's number plus 1
} TileMap;
