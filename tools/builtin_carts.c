#include "tools/builtin_carts.h"

#include <string.h>

// Defines builtin_carts. tools/build/packer.c writes it.
#include "builtin_carts.inc"

const BuiltinCart *builtin_cart_find(const char *name, bool is_system) {
  for (const BuiltinCart *builtin = builtin_carts; builtin->name; builtin++)
    if (builtin->is_system == is_system && strcmp(builtin->name, name) == 0) return builtin;
  return NULL;
}

Cart *builtin_cart_load(const BuiltinCart *builtin, Error *error) {
  AUTO_FREE char *name = text_format("%s.cart", builtin->name);
  return cart_parse(name, builtin->text, builtin->size, error);
}
