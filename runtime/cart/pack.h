// Writing a cart, as one text or as a folder.
#pragma once

#include "runtime/cart/cart.h"

// The text form of an asset that the cart has; its name is "" unless it is an image or a further
// map. Empty if there is nothing to say.
Bytes cart_asset_text(const Cart *cart, Asset asset, const char *name);

// The text of a .cart file. Its last line has a digest of the rest: see Cart.is_packed.
Bytes cart_pack(const Cart *cart);

// Writes the packed cart, but never over a file that was not packed or has been edited since.
bool cart_write_file(const Cart *cart, const char *path, Error *error);

// Writes the modules and the assets' text files, into a folder that must be new or empty.
bool cart_write_folder(const Cart *cart, const char *path, Error *error);
