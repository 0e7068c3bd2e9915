// A game's icon.
#pragma once

#include "runtime/cart/cart.h"
#include "runtime/host/window.h"

// The screen as the launcher shows it: a moment after the start, with nothing pressed.
void icon_from_screen(const Cart *cart, Icon *icon);

// From a square PNG of any size.
bool icon_read(const char *path, Icon *icon, Error *error);

// Both are squares of RGBA. Pixels stay sharp as they grow, and are averaged as they shrink.
void icon_scale(const uint8_t *from, size_t from_side, uint8_t *to, size_t to_side);
