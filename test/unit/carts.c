#include "test/unit/carts.h"

#include "api/api.h"
#include "test/unit/unit.h"
#include <string.h>

static Console *console_from_cart(const Cart *cart, const Error *error,
                                  const ConsoleOptions *options) {
  if (!cart) fail_msg("%s", error->message);
  ConsoleOptions whole = options ? *options : (ConsoleOptions){0};
  whole.api = api_topics;
  return console_create(cart, &whole);
}

Console *console_from_text(const char *text, const ConsoleOptions *options) {
  Error error;
  return console_from_cart(cart_parse("test.cart", text, strlen(text), &error), &error, options);
}

Console *console_from_path(const char *path, const ConsoleOptions *options) {
  Error error;
  return console_from_cart(cart_load(path, &error), &error, options);
}

void console_discard(Console *console) {
  Cart *cart = (Cart *)console->host.cart;
  console_destroy(console);
  cart_free(cart);
}

void assert_running(const Console *console, bool running) {
  if (!running) fail_msg("%s\n%s", console->fault.message, console->fault.trace);
}
