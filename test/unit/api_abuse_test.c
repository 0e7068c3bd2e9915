// The sanitizers are the judges here, besides the driver's own checks.
#include "test/unit/unit.h"

#include "runtime/os/file.h"
#include "test/unit/api_driver.h"
#include <stdlib.h>

// Runs every case of every function, and returns how many there were.
static int run_cases(const char *name) {
  ApiDriver driver = api_driver_open();
  int total = 0;
  for (int function = 1; function <= driver.function_count; function++) {
    for (int number = 0;; number++, total++) {
      char text[16];
      size_t size = (size_t)snprintf(text, sizeof text, "%d", number);
      if (!api_driver_call(&driver, name, function, text, size)) break;
    }
  }
  api_driver_close(&driver);
  return total;
}

TEST(every_function_survives_odd_arguments) {
  assert_true(run_cases("alterArgument") > 10000);
}

TEST(every_field_survives_odd_values) {
  assert_true(run_cases("alterField") > 500);
}

#ifdef POISONING
TEST(every_function_survives_each_allocation_failing) {
  assert_true(run_cases("refuseInExample") > 100);
}

TEST(the_primitives_together_survive_each_allocation_failing) {
  Bytes cart;
  Error error;
  assert_true(file_read("test/unit/every_primitive.cart", CART_SIZE_LIMIT, &cart, &error));
  ApiDriver driver = api_driver_open();
  int granted = 0;
  while (api_driver_call(&driver, "refuseInCart", granted, cart.data, cart.size)) granted++;
  assert_true(granted > 500);
  api_driver_close(&driver);
  free(cart.data);
}
#endif

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_function_survives_odd_arguments),
      cmocka_unit_test(every_field_survives_odd_values),
#ifdef POISONING
      cmocka_unit_test(every_function_survives_each_allocation_failing),
      cmocka_unit_test(the_primitives_together_survive_each_allocation_failing),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
