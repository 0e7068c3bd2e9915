// Notices saves to a cart's files, however the editor makes them, and loads the cart once they
// rest.
#pragma once

#include "runtime/cart/files.h"

typedef struct Watch {
  CartFiles *files;     // NULL for a cart that has none
  uint64_t stamp;       // of the files, when they were last seen
  int wait;             // ticks until the cart is loaded; 0 if nothing has changed
  bool is_waiting_long; // this is the long wait for a save that looks unfinished
} Watch;

// Call it before the cart is first loaded, so that no save is missed.
Watch watch_files(CartFiles *files);

// Call it on every tick. True if there was a save: then `*saved` is the cart, or NULL with `error`.
// A save that only cuts off the end of one of the files of `last` counts after a second, since it
// may be valid and yet half written.
bool watch_poll(Watch *watch, const Cart *last, Cart **saved, Error *error);
