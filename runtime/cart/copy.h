// Copies of a cart, for an author's tools to change.
#pragma once

#include "runtime/cart/cart.h"

// It is cheap, since cells are shared until they are written. Its sources have no `typed` text.
Cart *cart_copy(const Cart *cart);

// Roughly, the host memory that it takes.
size_t cart_bytes(const Cart *cart);
