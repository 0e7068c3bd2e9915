// A loaded cart: code and assets that never change while it runs. It lives on the host's heap.
#pragma once

#include "runtime/base/art.h"
#include "runtime/base/error.h"
#include "runtime/base/score.h"
#include "runtime/base/text.h"

enum { CART_SIZE_LIMIT = 8 << 20 };

typedef struct Module {
  char *file;   // as errors name it: "main.lua", "enemies/bat.lua"
  Bytes source; // no byte-order mark, "\n" line ends, and the line numbers that the author sees
} Module;

typedef struct Cart {
  char *title, *author, *id; // NULL when the header leaves them out
  // What error reports call the main module: the path of a hand-written .cart file, or "main.lua"
  // for a folder and its packed form. The cart itself only ever sees "main.lua".
  char *main_name;
  Module *modules; // the first is "main.lua"
  size_t module_count;
  SpriteSheet sprites;
  TileMap map;
  Score score;
  char *warning; // something that loading worked around, for the user; or NULL
} Cart;

// `path` is a .cart file or a cart folder.
Cart *cart_load(const char *path, Error *error);

// `name` is what errors call the text.
Cart *cart_parse(const char *name, const char *text, size_t size, Error *error);

void cart_free(Cart *cart);

// The module for `require(name)`, where name is "enemies.bat" or "enemies/bat"; or NULL.
const Module *cart_find_module(const Cart *cart, const char *name);

// The same for a folder, its packed form, and either saved with other line ends.
uint64_t cart_digest(const Cart *cart);
