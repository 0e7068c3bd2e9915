// A cart from its files.
#include "runtime/base/list.h"
#include "runtime/cart/files.h"
#include "runtime/cart/loader.h"
#include "runtime/cart/map_text.h"
#include "runtime/cart/sprites_png.h"
#include "runtime/os/path.h"
#include <stdlib.h>

typedef struct Folder {
  Loader loader;
  CartFiles *files;
  char **names;
  size_t size; // of all that has been read
} Folder;

// `file` is the path inside the folder, and `path` the one that errors give.
typedef bool FileReader(Loader *loader, const char *file, const char *path, Span content);

static bool read_file(Folder *folder, const char *file, FileReader *read) {
  Error *error = folder->loader.error;
  char *path = cart_files_path(folder->files, file);
  Bytes content = {0};
  bool ok = folder->files->read(folder->files, file, CART_SIZE_LIMIT, &content, error);
  folder->size += content.size + strlen(file);
  if (ok && folder->size > CART_SIZE_LIMIT)
    ok = fail_at(error, ERROR_CART, folder->files->name, 0,
                 "too large: the limit is %d MiB for all of a cart's files", CART_SIZE_LIMIT >> 20);
  ok = ok && read(&folder->loader, file, path, span_of_bytes(content));
  free(content.data);
  free(path);
  return ok;
}

static bool read_if_present(Folder *folder, const char *file, FileReader *read) {
  for (ptrdiff_t i = 0; i < arrlen(folder->names); i++)
    if (strcmp(folder->names[i], file) == 0) return read_file(folder, file, read);
  return true;
}

static bool read_main(Loader *loader, const char *file, const char *path, Span content) {
  loader->cart->main_name = text_format("%s", file);
  bool read = loader_read_main(loader, path, content);
  loader->cart->is_packed = false;
  return read;
}

static bool read_image(Loader *loader, const char *file, const char *path, Span content) {
  (void)file;
  ImageFacts facts;
  if (!sprites_decode_png(path, content, &loader->cart->sprites, &facts, loader->error))
    return false;
  loader->sprite_sources.in_image = facts.sprite_count;
  if (facts.off_palette > 0)
    loader_warn(loader,
                "%s: %d pixels are off the palette and got the nearest colours; the first is "
                "#%06x at %d,%d",
                path, facts.off_palette, (unsigned)facts.first_color, facts.first_x, facts.first_y);
  return loader_claim_asset(loader, ASSET_SPRITES, &(Lines){path});
}

static bool read_clean_text(Loader *loader, const char *file, Lines lines) {
  if (strcmp(file, "map.csv") == 0)
    return loader_claim_asset(loader, ASSET_MAP, &lines) &&
           map_parse_csv(&lines, &loader->cart->map);
  for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
    Span name = span_of(file);
    if (span_take_prefix(&name, ASSET_NAMES[asset]) && span_is(name, ".txt"))
      return loader_read_asset(loader, asset, lines);
  }
  loader_check_encoding(loader, lines.file, lines.rest);
  loader_add_module(loader, text_format("%s", file), lines.rest);
  return true;
}

static bool read_text(Loader *loader, const char *file, const char *path, Span content) {
  Bytes clean;
  if (!text_clean(path, content, &clean, loader->error)) return false;
  bool read = read_clean_text(loader, file, (Lines){path, 0, span_of_bytes(clean), loader->error});
  free(clean.data);
  return read;
}

static void warn_if_left_out(Folder *folder, const char *file) {
  char *path = cart_files_path(folder->files, file);
  for (size_t i = 0; i < COUNT_OF(CART_ASSET_FILES); i++)
    if (span_is(span_of(file), CART_ASSET_FILES[i]) && strcmp(file, CART_ASSET_FILES[i]) != 0)
      loader_warn(&folder->loader, "%s: rename it to %s, in lower case, for it to be read", path,
                  CART_ASSET_FILES[i]);
  if (strncmp(file, "map_", strlen("map_")) == 0 && text_ends_with(file, ".csv") &&
      !strchr(file, '/'))
    loader_warn(&folder->loader,
                "%s: left out: Tiled writes a file for each layer, but a cart has one: merge the "
                "layers, or rename this to map.csv",
                path);
  if (text_ends_with(file, "/"))
    loader_warn(&folder->loader, "%.*s: left out: it is a symbolic link to a folder",
                (int)strlen(path) - 1, path);
  free(path);
}

// The image comes first, so that text can give types to its sprites.
static bool read_folder(Folder *folder) {
  bool ok = read_if_present(folder, CART_ASSET_FILES[0], read_image) &&
            read_file(folder, "main.lua", read_main);
  for (size_t i = 1; ok && i < COUNT_OF(CART_ASSET_FILES); i++)
    ok = read_if_present(folder, CART_ASSET_FILES[i], read_text);

  for (ptrdiff_t i = 0; ok && i < arrlen(folder->names); i++) {
    const char *file = folder->names[i];
    if (!cart_is_module_file(file))
      warn_if_left_out(folder, file);
    else if (strcmp(file, "main.lua") != 0)
      ok = read_file(folder, file, read_text);
  }
  return ok;
}

Cart *cart_read(CartFiles *files, Error *error) {
  if (files->is_one_file) {
    Bytes text;
    if (!files->read(files, "main.lua", CART_SIZE_LIMIT, &text, error)) return NULL;
    Cart *cart = cart_parse(files->name, text.data, text.size, error);
    free(text.data);
    return cart;
  }

  Folder folder = {loader_begin(error), files};
  bool loaded = cart_files_list(files, &folder.names, error) && read_folder(&folder);
  paths_free(folder.names);
  return loader_finish(&folder.loader, files->name, loaded);
}
