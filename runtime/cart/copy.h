// Copies of a cart, for an author's tools to change.
#pragma once

#include "runtime/cart/cart.h"

Cart *cart_copy(const Cart *cart);

// Roughly, the host memory that it takes.
size_t cart_bytes(const Cart *cart);
