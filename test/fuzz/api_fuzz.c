// Sequences of API calls with odd arguments, on the objects that earlier calls made.
#include "test/fuzz/fuzz.h"
#include "test/unit/api_driver.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static ApiDriver driver;
  if (!driver.console) driver = api_driver_open();
  driver.work_limit = 1500000; // many short runs find more than a few long ones
  api_driver_call(&driver, "playCalls", 0, data, size);
  return 0;
}
