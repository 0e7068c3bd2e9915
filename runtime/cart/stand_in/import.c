// Takes the place of runtime/cart/import.c in a build without jansson.
#include "runtime/cart/import.h"

Cart *cart_import(const char *folder, const char *main_lua, Error *error) {
  (void)main_lua;
  fail_at(error, ERROR_USAGE, folder, 0,
          "this dusk8 was built without jansson, so it cannot import");
  return NULL;
}
