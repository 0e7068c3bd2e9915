// What a cart's source suggests about the input that it cares for.
#pragma once

#include "runtime/cart/cart.h"

// The lists are base/list.h's, in the order of the source.
typedef struct Hints {
  uint32_t buttons; // bit N is set if Button N is named
  bool uses_mouse, uses_second_pad, uses_wheel, has_keyboard;
  uint8_t *names;    // a Button for each time that one is named: a secret code may be among them
  uint16_t *numbers; // some will be places on the screen, and some lengths of time
  uint8_t *keys;     // those that are named, of a cart with the keyboard
  char **texts;      // events that type a word from its strings, or a single character
} Hints;

Hints hints_read(const Cart *cart);
void hints_free(Hints *hints);
