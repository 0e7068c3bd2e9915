// Carts from disk. A folder gives only what is inside it, however its links point.
#include "runtime/base/list.h"
#include "runtime/cart/loader.h"
#include "runtime/cart/map_text.h"
#include "runtime/cart/sprites_png.h"
#include "runtime/os/file.h"
#include <errno.h>
#include <stdlib.h>

typedef struct Folder {
  Loader loader;
  char *path;      // as the user gave it, ending with a slash
  char *real_path; // without links, ending with a slash
  size_t size;     // of all that has been read
} Folder;

static bool cannot_open(const Folder *folder, const char *path) {
  return fail(folder->loader.error, ERROR_USAGE, "%s: cannot open: %s", path, strerror(errno));
}

static bool check_file(const Folder *folder, const char *path) {
  FileInfo info = file_info(path);
  if (info.kind < FILE_PLAIN) return cannot_open(folder, path);
  if (info.is_link) {
    char *target = path_real(path);
    if (!target) return cannot_open(folder, path);
    bool inside = strncmp(target, folder->real_path, strlen(folder->real_path)) == 0;
    free(target);
    if (!inside)
      return fail(folder->loader.error, ERROR_CART,
                  "%s: refused: it is a symbolic link to outside the cart's folder", path);
  }
  // Reading a pipe or a device could wait for ever.
  return info.kind == FILE_PLAIN ||
         fail(folder->loader.error, ERROR_CART, "%s: not an ordinary file", path);
}

// `file` is the path inside the folder, and `path` the one that errors give.
typedef bool FileReader(Loader *loader, const char *file, const char *path, Span content);

static bool read_file(Folder *folder, const char *file, FileReader *read) {
  Error *error = folder->loader.error;
  char *path = text_format("%s%s", folder->path, file);
  Bytes content = {0};
  bool ok = check_file(folder, path) && file_read(path, CART_SIZE_LIMIT, &content, error);
  folder->size += content.size + strlen(file);
  if (ok && folder->size > CART_SIZE_LIMIT)
    ok = fail(error, ERROR_CART, "%s: too large: the limit is %d MiB for all of a cart's files",
              folder->path, CART_SIZE_LIMIT >> 20);
  ok = ok && read(&folder->loader, file, path, span_of_bytes(content));
  free(content.data);
  free(path);
  return ok;
}

static bool read_if_present(Folder *folder, const char *file, FileReader *read) {
  char *path = text_format("%s%s", folder->path, file);
  bool absent = file_info(path).kind == FILE_ABSENT;
  free(path);
  return absent || read_file(folder, file, read);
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

static bool read_modules(Folder *folder, const char *prefix);

bool cart_may_hold_modules(const char *file) {
  char *module = text_format("%s/x.lua", file);
  bool possible = cart_is_module_file(module);
  free(module);
  return possible;
}

// The limit on a module's name limits the depth of the recursion.
static bool read_entry(Folder *folder, const char *file) {
  if (cart_is_module_file(file))
    return strcmp(file, "main.lua") == 0 || read_file(folder, file, read_text);
  for (size_t i = 0; i < COUNT_OF(CART_ASSET_FILES); i++)
    if (span_is(span_of(file), CART_ASSET_FILES[i]) && strcmp(file, CART_ASSET_FILES[i]) != 0)
      loader_warn(&folder->loader, "%s%s: rename it to %s, in lower case, for it to be read",
                  folder->path, file, CART_ASSET_FILES[i]);
  if (strncmp(file, "map_", strlen("map_")) == 0 && text_ends_with(file, ".csv") &&
      !strchr(file, '/'))
    loader_warn(&folder->loader,
                "%s%s: left out: Tiled writes a file for each layer, but a cart has one: merge the "
                "layers, or rename this to map.csv",
                folder->path, file);
  if (!cart_may_hold_modules(file)) return true;
  char *path = text_format("%s%s", folder->path, file), *prefix = text_format("%s/", file);
  FileInfo info = file_info(path);
  bool ok = true;
  if (info.kind == FILE_FOLDER && !info.is_link)
    ok = read_modules(folder, prefix);
  else if (info.kind == FILE_FOLDER)
    loader_warn(&folder->loader, "%s: left out: it is a symbolic link to a folder", path);
  free(prefix);
  free(path);
  return ok;
}

static bool read_modules(Folder *folder, const char *prefix) {
  char *path = text_format("%s%s", folder->path, prefix);
  char **names;
  bool ok = folder_list(path, &names, folder->loader.error);
  for (int i = 0; ok && i < arrlen(names); i++) {
    char *file = text_format("%s%s", prefix, names[i]);
    ok = read_entry(folder, file);
    free(file);
  }
  paths_free(names);
  free(path);
  return ok;
}

// The image comes first, so that text can give types to its sprites.
static bool read_folder(Folder *folder) {
  bool ok = read_if_present(folder, CART_ASSET_FILES[0], read_image) &&
            read_file(folder, "main.lua", read_main);
  for (size_t i = 1; ok && i < COUNT_OF(CART_ASSET_FILES); i++)
    ok = read_if_present(folder, CART_ASSET_FILES[i], read_text);
  return ok && read_modules(folder, "");
}

static char *with_slash(const char *path) {
  return text_format("%s%s", path, text_ends_with(path, "/") ? "" : "/");
}

static Cart *load_folder(const char *path, Error *error) {
  Folder folder = {loader_begin(error), with_slash(path)};
  char *real_path = path_real(path);
  if (real_path) folder.real_path = with_slash(real_path);
  bool loaded = real_path ? read_folder(&folder) : cannot_open(&folder, path);
  free(real_path);
  free(folder.real_path);
  free(folder.path);
  return loader_finish(&folder.loader, path, loaded);
}

Cart *cart_load(const char *path, Error *error) {
  if (path_is_folder(path)) return load_folder(path, error);
  Bytes text;
  if (!file_read(path, CART_SIZE_LIMIT, &text, error)) return NULL;
  Cart *cart = cart_parse(path, text.data, text.size, error);
  free(text.data);
  return cart;
}
