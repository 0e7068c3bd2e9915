// A loaded cart: code and assets that never change while it runs. It lives on the host's heap.
#pragma once

#include "runtime/base/art.h"
#include "runtime/base/error.h"
#include "runtime/base/score.h"
#include "runtime/base/text.h"

enum { CART_SIZE_LIMIT = 8 << 20, CART_CELL_LIMIT = 2 << 20, CART_SOURCE_LIMIT = 4096 };

typedef struct Module {
  char *file;   // as errors name it: "main.lua", "enemies/bat.lua"
  Bytes source; // no byte-order mark, "\n" line ends, and the line numbers that the author sees
} Module;

typedef enum Asset {
  ASSET_SPRITES,
  ASSET_MAP,
  ASSET_SOUND,
  ASSET_PALETTE,
  ASSET_IMAGE,
  ASSET_COUNT
} Asset;

static const char *const ASSET_NAMES[] = {"sprites", "map", "sound", "palette", "image", NULL};

// The asset files that a cart folder may have at its top.
static const char *const CART_ASSET_FILES[] = {"sprites.png", "sprites.txt", "map.txt",  "map.csv",
                                               "map.tmx",     "map.tmj",     "sound.txt"};

// A file or a block that an asset came from. Sprites and sound may have several.
typedef struct AssetSource {
  Asset asset;
  char *name;                 // of an image or a further map; otherwise ""
  char *file;                 // inside the cart; "main.lua" for a block
  int first_line, line_count; // what is inside a block; both 0 for a whole file
  bool is_tileset;            // an image that a Tiled map has taken sprites from
  Bytes typed; // as its author typed it, so that packing keeps comments; NULL for another format
} AssetSource;

void source_free(AssetSource *source);

// A file in maps/ or images/ that could not be read.
typedef struct Refusal {
  Asset asset;
  char *name, *problem;
} Refusal;

typedef struct Cart {
  char *title, *author, *id; // NULL when the header leaves them out
  bool has_keyboard;         // "-- keyboard: yes"
  bool forbids_rewind;       // "-- rewind: no"
  // What error reports call the main module: the path of a hand-written .cart file, its name once
  // it is packed, or "main.lua" for a folder and its packed form. The cart itself only ever sees
  // "main.lua".
  char *main_name;
  Module *modules; // "main.lua", with blank lines for its blocks; then the others by name

  SpriteSheet sprites;
  SheetCut cut;
  bool has_sheet_line;
  TileMap *maps; // the main one, which may be empty; then the others by name
  Image *images; // by name
  Score score;
  uint32_t palette[COLOR_COUNT]; // 0xRRGGBB
  char *palette_file;            // "-- palette: NAME.hex"; or NULL
  AssetSource *sources;
  Refusal *refusals; // this and the other three are lists

  bool is_packed; // `pack` wrote the text, and nobody has edited it since
  char *warning;  // something that loading worked around, for the user; or NULL
} Cart;

// `path` is a .cart file or a cart folder.
Cart *cart_load(const char *path, Error *error);

// `name` is what errors call the text.
Cart *cart_parse(const char *name, const char *text, size_t size, Error *error);

void cart_free(Cart *cart);
DEFINE_AUTO(Cart, Cart **cart, cart_free(*cart))

// Each is NULL if there is none. The main map's name is "".
const TileMap *cart_find_map(const Cart *cart, const char *name);
const Image *cart_find_image(const Cart *cart, const char *name);
const AssetSource *cart_find_source(const Cart *cart, Asset asset, const char *name); // the first

// Whether the text is anywhere in its code.
bool cart_mentions(const Cart *cart, const char *text);

// The module for `require(name)`, where name is "enemies.bat" or "enemies/bat"; or NULL.
const Module *cart_find_module(const Cart *cart, const char *name);

// The module in a file, as the cart or an error names that; or NULL.
const Module *cart_module_named(const Cart *cart, const char *file);

// Whether a file at this path inside a cart folder is one of its modules. Hidden files, tests and
// names that `require` cannot spell are not.
bool cart_is_module_file(const char *file);

// Whether a file at this path inside a cart folder may be read as an asset.
bool cart_is_asset_file(const char *file);

// Whether an image or a map may have this name. It is a path that cannot leave its folder.
bool cart_is_asset_name(const char *name);

// NAME, from malloc, if the file is images/NAME or maps/NAME with that ending; otherwise NULL.
char *cart_name_in_file(Asset asset, const char *file, const char *ending);

// Whether version 1 of the format could hold its art: 256 sprites, and one small and simple map.
bool cart_is_plain(const Cart *cart);

// The same for a folder, its packed form, and either saved with other line ends. Recordings and
// saves hold it, so it leaves out what a version 1 cart has only by chance: the width of its sheet,
// and images and maps that its code does not ask for.
uint64_t cart_digest(const Cart *cart);

// Of all its sprites' pixels, its images, or its maps with the sprites' types. 0 for other kinds.
uint64_t cart_art_digest(const Cart *cart, Asset asset);

// Compares those that cart_digest leaves out too.
bool cart_is_same(const Cart *a, const Cart *b);
