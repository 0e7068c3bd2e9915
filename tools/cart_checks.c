#include "tools/cart_checks.h"

#include "api/api.h"
#include "runtime/base/work.h"
#include "runtime/console/console.h"
#include "runtime/script/script.h"

bool cart_check_syntax(const Cart *cart, Error *error) {
  AUTO(Console) *console = console_create(cart, &(ConsoleOptions){.api = api_topics});
  WORK_SCOPE(CONSOLE_WORK_LIMIT);
  return script_check_syntax(console->machine, error);
}
