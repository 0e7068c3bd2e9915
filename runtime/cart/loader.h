// A cart while it is being put together from a text or a folder.
#pragma once

#include "runtime/cart/cart.h"
#include "runtime/cart/sprites_text.h"

// The last line of a packed cart. The digest of all that comes before the line follows.
#define PACK_SEAL "-- packed by dusk8: "
// After the digest, if the author wrote the cart as one file: this, and that file's name.
#define PACK_SOURCE " from "

typedef struct Loader {
  Cart *cart;
  SpriteSources sprite_sources;
  int source_counts[ASSET_COUNT];
  Error *error;
} Loader;

Loader loader_begin(Error *error);

// Returns the cart; or frees it and returns NULL if it has not `loaded` or has a module twice.
Cart *loader_finish(Loader *loader, const char *name, bool loaded);

// Reads a .cart file's text or a folder's main.lua: header, blocks and code. It comes first.
bool loader_read_main(Loader *loader, const char *name, Span text);

// Reads `lines` as the text form of the asset.
bool loader_read_asset(Loader *loader, Asset asset, Lines lines);

// Counts one more source of the asset. Fails for a second map.
bool loader_claim_asset(Loader *loader, Asset asset, const Lines *where);

// Takes over `file`, and copies `source`.
void loader_add_module(Loader *loader, char *file, Span source);

// Warns of Lua that is not UTF-8. It still runs, with the bytes that it has.
void loader_check_encoding(Loader *loader, const char *name, Span source);

// Keeps the first few warnings.
void loader_warn(Loader *loader, const char *format, ...) PRINTF_LIKE(2);
