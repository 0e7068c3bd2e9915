// The carts inside the command: the games in carts/, then carts/examples/, then carts/system/.
#pragma once

#include "runtime/cart/cart.h"

typedef struct BuiltinCart {
  const char *name; // "8bomb" for carts/8bomb/, "dig" for carts/examples/dig.cart
  const char *text; // as a .cart file, with a NUL after its `size` bytes
  size_t size;
  bool is_system; // built from carts/system/, which is the only source of system rights
} BuiltinCart;

// Ends with {0}.
extern const BuiltinCart builtin_carts[];

// NULL if there is none. System carts and the others are separate sets of names.
const BuiltinCart *builtin_cart_find(const char *name, bool is_system);

Cart *builtin_cart_load(const BuiltinCart *builtin, Error *error);
