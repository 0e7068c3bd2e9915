// A game as one program: a copy of dusk8, with the cart, its title and its icon after the end.
#pragma once

#include "runtime/cart/cart.h"
#include "runtime/host/window.h"

enum { PROGRAM_SIZE_LIMIT = 64 << 20 };

// Turns `program`, the bytes of the dusk8 at `path`, into the game.
bool standalone_make(Bytes *program, const char *path, const Cart *cart, const char *title,
                     const Icon *icon, Error *error);

// Whether these are the bytes of such a game, of any version.
bool standalone_is_game(Bytes program);

// Whether this process is one.
bool standalone_is_running(void);

// The running game's own.
Cart *standalone_load_cart(Error *error);
const Icon *standalone_icon(void); // NULL until the cart has loaded
