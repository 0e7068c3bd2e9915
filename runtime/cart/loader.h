// A cart while it is being put together from a text or a folder.
#pragma once

#include "runtime/cart/art/sprites_text.h"
#include "runtime/cart/cart.h"

// The last line of a packed cart. The digest of all that comes before the line follows.
#define PACK_SEAL "-- packed by dusk8: "
// After the digest, if the author wrote the cart as one file: this, and that file's name.
#define PACK_SOURCE " from "

// Starts the marker of each kind of block that version 1 of the format lacks.
#define BLOCK_PREFIX "dusk8:"

typedef struct Loader {
  Cart *cart;
  SpriteNotes sprite_notes;
  int cell_count; // of its maps and images
  Error *error;
} Loader;

Loader loader_begin(Error *error);

// Returns the cart; or frees it and returns NULL if it has not `loaded` or has a module twice.
Cart *loader_finish(Loader *loader, const char *name, bool loaded);

// Reads a .cart file's text or a folder's main.lua: header, blocks and code. It comes first.
bool loader_read_main(Loader *loader, const char *name, Span text);

// Call it before reading a source. It fails if the asset can have only one, and has one. `where` is
// for errors, here and below.
bool loader_check_new(Loader *loader, const AssetSource *source, const Lines *where);

// Copies the source's names.
void loader_add_source(Loader *loader, AssetSource source);

// Reads `lines` as the text form of the asset, and adds its source.
bool loader_read_asset(Loader *loader, AssetSource source, Lines lines);

// Each takes over the asset, and frees it unless it `is_read` and there is room for it.
bool loader_add_map(Loader *loader, AssetSource source, const Lines *where, TileMap *map,
                    bool is_read);
bool loader_add_image(Loader *loader, AssetSource source, const Lines *where, Image *image,
                      bool is_read);

// Fails if the cart has no room for that many more cells.
bool loader_check_room(const Loader *loader, const Lines *where, int cells);

// To drop the images, further maps and sources that are added after it.
typedef struct LoaderMark {
  ptrdiff_t maps, images, sources;
  int cell_count;
} LoaderMark;

LoaderMark loader_mark(const Loader *loader);
void loader_go_back(Loader *loader, LoaderMark mark);

void loader_add_module(Loader *loader, const char *file, Span source);

// Warns of Lua that is not UTF-8. It still runs, with the bytes that it has.
void loader_check_encoding(Loader *loader, const char *name, Span source);

// Keeps the first few warnings.
void loader_warn(Loader *loader, const char *format, ...) PRINTF_LIKE(2);
