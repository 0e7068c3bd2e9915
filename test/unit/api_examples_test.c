// Every entry of the API table is complete, and its example runs.
#include "api/api.h"
#include "test/unit/carts.h"
#include "test/unit/unit.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 2 };

static void each_function(void (*check)(const ApiFunction *function)) {
  int count = 0;
  for (const ApiTopic *const *topic = api_topics; *topic; topic++) {
    for (const ApiFunction *function = (*topic)->functions; function && function->name;
         function++) {
      check(function);
      count++;
    }
  }
  assert_true(count > 0);
}

static void check_entry(const ApiFunction *function) {
  if (!function->signature || function->signature[0] != '(')
    fail_msg("%s has no signature", function->name);
  else if (!function->summary || !text_ends_with(function->summary, "."))
    fail_msg("%s has no summary that ends in a full stop", function->name);
  const char *separator = strpbrk(function->name, ".:");
  if (!function->example || !strstr(function->example, separator ? separator : function->name))
    fail_msg("%s has no example that uses it", function->name);
}

static void run_example(const ApiFunction *function) {
  // Saving needs an id.
  char *text = text_format("-- id: example\n%s", function->example);
  Console *console = console_from_text(text, NULL);
  free(text);
  bool running = console_start(console, STEP_SOUND);
  for (int frame = 0; running && frame < FRAMES; frame++)
    running = console_step(console, (Input){0}, STEP_SOUND);
  if (!running) fail_msg("the example of %s: %s", function->name, console->fault.message);
  console_discard(console);
}

TEST(entries_are_complete) {
  each_function(check_entry);
}

TEST(examples_run) {
  each_function(run_example);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(entries_are_complete),
      cmocka_unit_test(examples_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
