// What commands make sure of before they write a cart, or anything near one.
#pragma once

#include "runtime/cart/cart.h"

// Compiles every module. Otherwise one that is required late would fail only in a player's hands.
bool cart_check_syntax(const Cart *cart, Error *error);

// Whether `path` is the cart at `cart_path`, or one of the files that it was read from.
bool path_is_part_of_cart(const char *path, const char *cart_path, const Cart *cart);
