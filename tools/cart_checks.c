#include "tools/cart_checks.h"

#include "api/api.h"
#include "runtime/base/work.h"
#include "runtime/console/console.h"
#include "runtime/script/script.h"

bool cart_check_syntax(const Cart *cart, Error *error) {
  Console *console = console_create(cart, &(ConsoleOptions){.api = api_topics});
  WORK_SCOPE(CONSOLE_WORK_LIMIT);
  bool valid = script_check_syntax(console->machine, error);
  console_destroy(console);
  return valid;
}
