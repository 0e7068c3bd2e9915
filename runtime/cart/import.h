// A SCRIPT-8 cassette's art, map and music, from its JSON files.
#pragma once

#include "runtime/cart/cart.h"

// A cart with the assets in the cassette's folder, and `main_lua` for its code.
Cart *cart_import(const char *folder, const char *main_lua, Error *error);
