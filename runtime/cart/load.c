// A cart from its files.
#include "runtime/base/list.h"
#include "runtime/cart/art/map_text.h"
#include "runtime/cart/folder.h"
#include "runtime/cart/pack.h"
#include "runtime/cart/tiled/tiled.h"
#include <stdlib.h>

// At most this much is added to a packed cart by a block's brackets, and by a sprite.
enum { BLOCK_OVERHEAD = 300, SPRITE_TEXT_SIZE = 90 };

const char *folder_path(Folder *folder, const char *file) {
  AUTO_FREE char *path = cart_files_path(folder->files, file);
  shput(folder->paths, path, true);
  return shgetp(folder->paths, path)->key;
}

static bool has_file(const Folder *folder, const char *file) {
  for (ptrdiff_t i = 0; i < arrlen(folder->names); i++)
    if (strcmp(folder->names[i], file) == 0) return true;
  return false;
}

static bool too_large(Folder *folder, const char *path) {
  return fail_at(folder->loader.error, ERROR_CART, path, 0,
                 "too large: the limit is %d MiB for all of a cart's files, as packed",
                 CART_SIZE_LIMIT >> 20);
}

// The caller frees `text`, whose lines are in `lines`.
static bool read_text(Folder *folder, const char *file, Bytes *text, Lines *lines) {
  *lines = (Lines){folder_path(folder, file), .error = folder->loader.error};
  AUTO(Bytes) raw = {0};
  bool ok = folder->files->read(folder->files, file, CART_SIZE_LIMIT, &raw, lines->error) &&
            folder_spend(folder, lines->file, (int64_t)raw.size) &&
            text_clean(lines->file, span_of_bytes(raw), text, lines->error);
  folder->text_size += raw.size + strlen(file);
  lines->rest = span_of_bytes(*text);
  return ok;
}

static bool read_code(Folder *folder, const char *file) {
  AUTO(Bytes) text = {0};
  Lines lines;
  if (!read_text(folder, file, &text, &lines)) return false;
  if (folder->text_size > CART_SIZE_LIMIT) return too_large(folder, folder->files->name);
  if (strcmp(file, "main.lua") == 0)
    return loader_read_main(&folder->loader, lines.file, lines.rest);

  loader_check_encoding(&folder->loader, lines.file, lines.rest);
  loader_add_module(&folder->loader, file, lines.rest);
  return true;
}

static bool read_csv(Folder *folder, const char *file, TileMap *map) {
  AUTO(Bytes) text = {0};
  Lines lines;
  return read_text(folder, file, &text, &lines) && map_parse_csv(&lines, map);
}

static bool is_from_tiled(const char *file) {
  return text_ends_with(file, ".tmx") || text_ends_with(file, ".tmj");
}

// In whichever format the file's ending says.
static bool read_asset(Folder *folder, Asset asset, const char *name, const char *file) {
  Loader *loader = &folder->loader;
  AssetSource source = {asset, (char *)name, (char *)file};
  Lines lines = {folder_path(folder, file), .error = loader->error};
  if (!loader_check_new(loader, &source, &lines)) return false;

  if (text_ends_with(file, ".png")) {
    Image image = {text_clone(name)};
    return loader_add_image(loader, source, &lines, &image,
                            folder_read_image(folder, file, &image));
  }
  if (is_from_tiled(file) || text_ends_with(file, ".csv")) {
    TileMap map = map_new(name);
    bool read = is_from_tiled(file) ? tiled_read(folder, file, &map) : read_csv(folder, file, &map);
    return loader_add_map(loader, source, &lines, &map, read);
  }

  AUTO(Bytes) text = {0};
  return read_text(folder, file, &text, &lines) && loader_read_asset(loader, source, lines);
}

static bool read_if_present(Folder *folder, Asset asset, const char *file) {
  return !has_file(folder, file) || read_asset(folder, asset, "", file);
}

static bool read_palette(Folder *folder) {
  const char *file = folder->loader.cart->palette_file;
  return !file || !folder->files->stamp(folder->files, file) ||
         read_asset(folder, ASSET_PALETTE, "", file);
}

// Any other kind of map wins, since it may have been exported from this one.
static bool read_tiled_map(Folder *folder, const char *file) {
  const AssetSource *other = cart_find_source(folder->loader.cart, ASSET_MAP, "");
  if (!other || !has_file(folder, file)) return read_if_present(folder, ASSET_MAP, file);
  loader_warn(&folder->loader, "%s: left out: the map in %s is used; delete that to use this one",
              folder_path(folder, file), other->file);
  return true;
}

const char *folder_near_name(const Folder *folder, const char *file) {
  for (ptrdiff_t i = 0; i < arrlen(folder->names); i++) {
    const char *name = folder->names[i];
    if (!text_start_same_letters(name, file, strlen(file))) continue;
    if (name[strlen(file)] == '\0' || text_same_letters(name + strlen(file), ".txt")) return name;
  }
  return NULL;
}

static bool read_main(Folder *folder) {
  bool is_there = folder->files->stamp(folder->files, "main.lua");
  const char *near =
      is_there || has_file(folder, "main.lua") ? NULL : folder_near_name(folder, "main.lua");
  if (!near) return read_code(folder, "main.lua");
  return fail_at(folder->loader.error, ERROR_USAGE, folder_path(folder, near), 0,
                 "rename it to main.lua, which is where a cart starts");
}

// The palette and the sheet's text come before its image, and the sheet before tilesets.
static bool read_main_parts(Folder *folder) {
  folder->loader.sprite_notes.has_image = has_file(folder, "sprites.png");
  bool ok = read_main(folder) && read_palette(folder) &&
            read_if_present(folder, ASSET_SPRITES, "sprites.txt") &&
            (!folder->loader.sprite_notes.has_image || folder_read_sheet(folder)) &&
            read_if_present(folder, ASSET_MAP, "map.txt") &&
            read_if_present(folder, ASSET_MAP, "map.csv") && read_tiled_map(folder, "map.tmx") &&
            read_tiled_map(folder, "map.tmj") && read_if_present(folder, ASSET_SOUND, "sound.txt");

  for (ptrdiff_t i = 0; ok && i < arrlen(folder->names); i++) {
    const char *file = folder->names[i];
    if (cart_is_module_file(file) && strcmp(file, "main.lua") != 0) ok = read_code(folder, file);
  }
  return ok && (folder->text_size <= CART_SIZE_LIMIT || too_large(folder, folder->files->name));
}

static size_t packed_size(const Cart *cart) {
  AUTO(Bytes) packed = cart_pack(cart);
  return packed.size;
}

// Adds what the asset would take in the packed cart to `*size`, if there is room.
static bool add_packed_size(Folder *folder, const AssetSource *source, int new_sprites,
                            size_t *size) {
  AUTO(Bytes) text = cart_asset_text(folder->loader.cart, source->asset, source->name);
  size_t more = text.size + BLOCK_OVERHEAD + (size_t)new_sprites * SPRITE_TEXT_SIZE;
  if (*size + more > CART_SIZE_LIMIT) return too_large(folder, folder_path(folder, source->file));
  *size += more;
  return true;
}

static int changed_sprites(const SpriteSheet *before, const SpriteSheet *after) {
  int count = 0;
  for (int i = 0; i < SPRITE_COUNT; i++)
    count += before->defined[i] != after->defined[i] || before->types[i] != after->types[i];
  return count;
}

// A file in maps/ or images/. The cart may never ask for it, so if it fails it leaves no trace but
// a warning, and the error to give if the cart does ask.
static void read_extra(Folder *folder, const AssetSource *source, size_t *size) {
  Loader *loader = &folder->loader;
  Cart *cart = loader->cart;
  LoaderMark mark = loader_mark(loader);
  int next_sprite = folder->next_sprite;
  AUTO_FREE SpriteSheet *before =
      is_from_tiled(source->file) ? or_abort(malloc(sizeof *before)) : NULL;
  if (before) *before = cart->sprites;

  bool ok = read_asset(folder, source->asset, source->name, source->file);
  int changes = before ? changed_sprites(before, &cart->sprites) : 0;
  if (ok && changes > 0 && !cart_mentions(cart, "loadMap"))
    ok = fail_at(loader->error, ERROR_CART, folder_path(folder, source->file), 0,
                 "it would change the cart's sprites, and no code calls loadMap");
  if (!ok || !add_packed_size(folder, source, changes, size)) {
    loader_go_back(loader, mark);
    if (before) cart->sprites = *before;
    folder_give_back_sprites(folder, next_sprite);
    loader_warn(loader, "%s (the file is left out)", loader->error->message);
    Refusal refusal = {source->asset, text_clone(source->name), text_clone(loader->error->message)};
    arrput(cart->refusals, refusal);
  }
}

static bool read_extras(Folder *folder) {
  static const struct {
    Asset asset;
    const char *ending;
  } KINDS[] = {{ASSET_MAP, ".txt"}, {ASSET_MAP, ".csv"},   {ASSET_MAP, ".tmx"},
               {ASSET_MAP, ".tmj"}, {ASSET_IMAGE, ".png"}, {ASSET_IMAGE, ".txt"}};
  const Cart *cart = folder->loader.cart;
  size_t size = cart_is_plain(cart) ? 0 : packed_size(cart);
  if (size > CART_SIZE_LIMIT) return too_large(folder, folder->files->name);

  for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
    for (ptrdiff_t i = 0; i < arrlen(folder->names); i++) {
      AssetSource source = {KINDS[kind].asset, .file = folder->names[i]};
      source.name = cart_name_in_file(source.asset, source.file, KINDS[kind].ending);
      if (!source.name) continue;
      if (size == 0) size = packed_size(cart) + BLOCK_OVERHEAD;
      read_extra(folder, &source, &size);
      free(source.name);
    }
  }
  return true;
}

static Cart *read_folder(CartFiles *files, Error *error) {
  Error problem = {0}; // one that is only a warning must not reach the caller
  Folder folder = {loader_begin(&problem), files};
  sh_new_strdup(folder.paths);
  folder.loader.cart->main_name = text_format("main.lua");
  bool loaded = cart_files_list(files, &folder.names, &problem) && read_main_parts(&folder) &&
                read_extras(&folder);
  folder.loader.cart->is_packed = false;
  folder_finish_tile_images(&folder);
  if (loaded) folder_warn_of_unused(&folder);

  Cart *cart = loader_finish(&folder.loader, files->name, loaded);
  if (!cart) *error = problem;
  texts_free(folder.names);
  shfree(folder.paths);
  return cart;
}

Cart *cart_read(CartFiles *files, Error *error) {
  if (!files->is_one_file) return read_folder(files, error);
  AUTO(Bytes) text = {0};
  if (!files->read(files, "main.lua", CART_SIZE_LIMIT, &text, error)) return NULL;
  return cart_parse(files->name, text.data, text.size, error);
}
