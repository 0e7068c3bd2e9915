#include "runtime/cart/pack.h"
#include "tools/command.h"

static bool run(const Arguments *arguments, Error *error) {
  const char *output = option_text(arguments, "output");
  AUTO(Cart) *cart = command_load_cart(arguments->operands[0], error);
  return cart && cart_write_folder(cart, output, error);
}

const Command command_unpack = {
    .name = "unpack",
    .order = 61,
    .operands = "CART",
    .summary = "Turn a .cart file or a built-in cart into a folder",
    .details = "Writes main.lua, the other modules, and whichever of sprites.txt, map.txt and "
               "sound.txt the cart needs. Packing that folder gives a packed file's bytes again.",
    .options =
        (const Option[]){
            {"output", "FOLDER", "Write this folder, which must be new or empty", 'o', true}, {0}},
    .run = run,
};
