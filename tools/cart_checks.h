// What commands make sure of before they write a cart.
#pragma once

#include "runtime/cart/cart.h"

// Compiles every module. Otherwise one that is required late would fail only in a player's hands.
bool cart_check_syntax(const Cart *cart, Error *error);
