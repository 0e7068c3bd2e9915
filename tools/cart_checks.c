#include "tools/cart_checks.h"

#include "api/api.h"
#include "runtime/base/work.h"
#include "runtime/console/console.h"
#include "runtime/os/file.h"
#include "runtime/script/syntax.h"
#include <stdlib.h>

bool cart_check_syntax(const Cart *cart, Error *error) {
  Console *console = console_create(cart, &(ConsoleOptions){.api = api_topics});
  WORK_SCOPE(CONSOLE_WORK_LIMIT);
  bool valid = script_check_syntax(console->machine, error);
  console_destroy(console);
  return valid;
}

static bool is_in_folder(const char *path, const char *folder, const char *file) {
  char *candidate = text_format("%s/%s", folder, file);
  bool same = path_is_same(path, candidate);
  free(candidate);
  return same;
}

bool path_is_part_of_cart(const char *path, const char *cart_path, const Cart *cart) {
  bool found = path_is_same(path, cart_path);
  for (size_t i = 0; i < COUNT_OF(CART_ASSET_FILES); i++)
    found |= is_in_folder(path, cart_path, CART_ASSET_FILES[i]);
  for (size_t i = 0; i < cart->module_count; i++)
    found |= is_in_folder(path, cart_path, cart->modules[i].file);
  return found;
}
