#include "runtime/cart/pack.h"
#include "runtime/os/path.h"
#include "tools/cart_checks.h"
#include "tools/command.h"

static bool run(const Arguments *arguments, Error *error) {
  const char *folder = arguments->operands[0], *output = option_text(arguments, "output");
  if (path_is_same(folder, output))
    return fail_at(error, ERROR_USAGE, output, 0, "refusing to write over the input");
  AUTO(Cart) *cart = command_load_cart(folder, error);
  return cart && cart_check_syntax(cart, error) && cart_write_file(cart, output, error);
}

const Command command_pack = {
    .name = "pack",
    .order = 60,
    .operands = "FOLDER",
    .summary = "Turn a cart folder into one .cart file",
    .details = "The file holds the folder's modules and assets, but not its tests or hidden files. "
               "It behaves as the folder does, down to the files and lines that errors name.\n\n"
               "An existing file is replaced only if pack wrote it and nobody has edited it since.",
    .options = (const Option[]){{"output", "FILE.cart", "Write this file", 'o', true}, {0}},
    .run = run,
};
