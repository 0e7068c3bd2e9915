// Sprites as text: the whole of sprites.txt, or the inside of a --[[sprites block.
#pragma once

#include "runtime/base/art.h"
#include "runtime/cart/lines.h"

// Where a cart's sprites have come from so far. All zeros to start with.
typedef struct SpriteSources {
  int in_image; // sprites.png holds the numbers below this
  bool in_text[SPRITE_COUNT];
} SpriteSources;

// Leaves every sprite undefined.
void sprites_clear(SpriteSheet *sheet);

// Adds to `sheet`. A heading without rows gives a type to one of the image's sprites.
bool sprites_parse(Lines *lines, SpriteSheet *sheet, SpriteSources *sources);

void sprites_write(const SpriteSheet *sheet, Bytes *out);
