// "saves/ID.save": the cart's save text, then the carts that may use it and its records.
//
//   owner CART_DIGEST LOCATION_DIGEST TITLE
//   owner at "LOCATION"
//   owner copy
//
// The last two are optional, and say more about the owner above them.
#pragma once

#include "runtime/cart/cart.h"
#include "runtime/saves/storage.h"

enum { SAVE_OWNER_LIMIT = 8, SAVE_TITLE_SIZE = 48, SAVE_PLACE_LIMIT = 1023 };

typedef struct SaveOwner {
  uint64_t cart, location;
  char title[SAVE_TITLE_SIZE];
  char place[SAVE_PLACE_LIMIT + 1]; // the location itself; "" if it is not known
  bool is_copy;                     // of another owner, so an edit makes it a stranger
} SaveOwner;

typedef struct SaveFile {
  Bytes text;                         // its data is NULL for none
  SaveOwner owners[SAVE_OWNER_LIMIT]; // the latest first
  int owner_count;
} SaveFile;

typedef Cart *CartLoader(const char *location, Error *error);

// The caller frees the text.
Found save_file_read(SaveFile *file, const Storage *storage, const char *name, Error *trouble);
bool save_file_write(const SaveFile *file, const Storage *storage, const char *name, Error *error);

SaveOwner save_owner_of(const Cart *cart, const char *location);

// Whether the cart is an owner that has only been edited, moved or copied; this also sets its
// `is_copy`. `load` tells a move from a copy, and without one it counts as a copy.
bool save_file_admits(const SaveFile *file, SaveOwner *claimant, CartLoader *load);

// Puts it first, in place of any owner at the same location.
void save_file_add_owner(SaveFile *file, const SaveOwner *owner);
