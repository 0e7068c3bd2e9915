// Runs the carts that it is given, so that the compiler can learn which paths through Lua are hot.
#include "api/api.h"
#include "runtime/console/console.h"

enum { FRAMES = 200 };

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    Error error;
    AUTO(Cart) *cart = cart_load(argv[i], &error);
    if (!cart) return error_report(&error, stderr);
    AUTO(Console) *console = console_create(cart, &(ConsoleOptions){.api = api_topics});
    bool running = console_start(console, STEP_PLAIN);
    while (running && console->machine->frame < FRAMES)
      running = console_step(console, (Input){0}, STEP_PLAIN);
    if (!running) return error_report(&console->fault, stderr);
  }
  return 0;
}
