// Each cart in test/misbehaving/ marks the line where it must be stopped with "--! cause".
// `make bench` times how long that takes under the real limit; here the limit is lower.
#include "test/unit/unit.h"

#include "test/unit/carts.h"
#include "test/unit/scratch.h"
#include <stdlib.h>
#include <string.h>

enum { LOW_WORK_LIMIT = 40000000 };

static void check_stopped(const char *path) {
  Console *console = console_from_path(path, NULL);
  const char *source = console->host.cart->modules[0].source.data, *mark = strstr(source, "--! ");
  assert_non_null(mark);
  int line = 1;
  for (const char *at = source; at < mark; at++) line += *at == '\n';
  char *place = text_format("%s:%d: ", path, line);
  char *cause = text_format("%.*s", (int)strcspn(mark + 4, "\n"), mark + 4);

  if (strcmp(cause, "too much work") == 0) console->options.work_limit = LOW_WORK_LIMIT;
  if (console_start(console, STEP_PLAIN)) console_step(console, (Input){0}, STEP_PLAIN);
  const char *message = console->fault.message;
  if (console->fault.kind != (strstr(cause, "out of memory") ? ERROR_MEMORY : ERROR_CART) ||
      strncmp(message, place, strlen(place)) != 0 || !strstr(message, cause))
    fail_msg("expected %s%s, but got: %s", place, cause, message);
  free(cause);
  free(place);
  console_discard(console);
}

TEST(each_cart_is_stopped_with_the_cause_and_the_line) {
  char **found = paths_in("test/misbehaving", ".cart");
  for (size_t i = 0; i < arrlenu(found); i++) check_stopped(found[i]);
  texts_free(found);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_cart_is_stopped_with_the_cause_and_the_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
