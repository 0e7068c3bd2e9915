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

typedef enum Asset { ASSET_SPRITES, ASSET_MAP, ASSET_SOUND, ASSET_COUNT } Asset;

// Each is the name of a block, and with ".txt" that of a file.
static const char *const ASSET_NAMES[ASSET_COUNT] = {"sprites", "map", "sound"};

// The asset files that a cart folder may have. All but the first are text.
static const char *const CART_ASSET_FILES[] = {"sprites.png", "sprites.txt", "map.txt", "map.csv",
                                               "sound.txt"};

typedef struct Cart {
  char *title, *author, *id; // NULL when the header leaves them out
  bool has_keyboard;         // "-- keyboard: yes"
  bool forbids_rewind;       // "-- rewind: no"
  // What error reports call the main module: the path of a hand-written .cart file, its name once
  // it is packed, or "main.lua" for a folder and its packed form. The cart itself only ever sees
  // "main.lua".
  char *main_name;
  Module *modules; // "main.lua", with blank lines for its blocks; then the others by name
  size_t module_count;
  SpriteSheet sprites;
  TileMap map;
  Score score;
  // The assets as their author typed them, so that packing keeps comments. `data` is NULL for one
  // that came from several places or another format.
  Bytes typed[ASSET_COUNT];
  bool is_packed; // `pack` wrote the text, and nobody has edited it since
  char *warning;  // something that loading worked around, for the user; or NULL
} Cart;

// `path` is a .cart file or a cart folder.
Cart *cart_load(const char *path, Error *error);

// `name` is what errors call the text.
Cart *cart_parse(const char *name, const char *text, size_t size, Error *error);

void cart_free(Cart *cart);

// The module for `require(name)`, where name is "enemies.bat" or "enemies/bat"; or NULL.
const Module *cart_find_module(const Cart *cart, const char *name);

// The module that a message of the form "FILE:LINE: ..." is about; or NULL. `line` may be NULL.
const Module *cart_module_at_fault(const Cart *cart, const char *message, long *line);

// Whether a file at this path inside a cart folder is one of its modules. Hidden files, tests and
// names that `require` cannot spell are not.
bool cart_is_module_file(const char *file);

// Whether a file at this path inside a cart folder may be read as an asset.
bool cart_is_asset_file(const char *file);

// The same for a folder, its packed form, and either saved with other line ends.
uint64_t cart_digest(const Cart *cart);
