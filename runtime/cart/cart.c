#include "runtime/cart/cart.h"

#include "runtime/base/list.h"
#include "runtime/os/path.h"
#include <stdlib.h>
#include <string.h>

enum { MODULE_FILE_LIMIT = 255 };

void source_free(AssetSource *source) {
  free(source->name);
  free(source->file);
  free(source->typed.data);
}

void cart_free(Cart *cart) {
  if (!cart) return;
  for (size_t i = 0; i < arrlenu(cart->modules); i++) {
    free(cart->modules[i].file);
    free(cart->modules[i].source.data);
  }
  arrfree(cart->modules);

  for (ptrdiff_t i = 0; i < arrlen(cart->maps); i++) map_free(&cart->maps[i]);
  arrfree(cart->maps);
  for (ptrdiff_t i = 0; i < arrlen(cart->images); i++) image_free(&cart->images[i]);
  arrfree(cart->images);
  for (ptrdiff_t i = 0; i < arrlen(cart->sources); i++) source_free(&cart->sources[i]);
  arrfree(cart->sources);
  for (ptrdiff_t i = 0; i < arrlen(cart->refusals); i++) {
    free(cart->refusals[i].name);
    free(cart->refusals[i].problem);
  }
  arrfree(cart->refusals);

  free(cart->palette_file);
  free(cart->title);
  free(cart->author);
  free(cart->id);
  free(cart->main_name);
  free(cart->warning);
  free(cart);
}

const TileMap *cart_find_map(const Cart *cart, const char *name) {
  for (ptrdiff_t i = 0; i < arrlen(cart->maps); i++)
    if (strcmp(cart->maps[i].name, name) == 0) return &cart->maps[i];
  return NULL;
}

const Image *cart_find_image(const Cart *cart, const char *name) {
  for (ptrdiff_t i = 0; i < arrlen(cart->images); i++)
    if (strcmp(cart->images[i].name, name) == 0) return &cart->images[i];
  return NULL;
}

const AssetSource *cart_find_source(const Cart *cart, Asset asset, const char *name) {
  EACH(const AssetSource, source, cart->sources)
    if (source->asset == asset && strcmp(source->name, name) == 0) return source;
  return NULL;
}

bool cart_mentions(const Cart *cart, const char *text) {
  for (size_t i = 0; i < arrlenu(cart->modules); i++)
    if (strstr(cart->modules[i].source.data, text)) return true;
  return false;
}

bool cart_is_module_file(const char *file) {
  if (!text_ends_with(file, ".lua") || text_starts_with(file, "test/")) return false;
  size_t size = strlen(file), stem_size = size - strlen(".lua");
  if (size > MODULE_FILE_LIMIT || file[0] == ' ') return false;
  char previous = '/';
  for (size_t i = 0; i < stem_size; previous = file[i++]) {
    bool is_control = (uint8_t)file[i] < ' ' || file[i] == 0x7f;
    if (is_control || file[i] == '.' || file[i] == '\\') return false;
    if (file[i] == '/' && previous == '/') return false;
  }
  return previous != '/';
}

// As a module's, but that its last part may have dots inside.
bool cart_is_asset_name(const char *name) {
  AUTO_FREE char *module = text_format("x/%s.lua", name);
  for (char *at = (char *)path_name(module) + 1; at < module + strlen("x/") + strlen(name); at++)
    if (*at == '.') *at = '_';
  return cart_is_module_file(module) && name[0] != ' ' && !text_ends_with(name, " ");
}

char *cart_name_in_file(Asset asset, const char *file, const char *ending) {
  const char *folder = asset == ASSET_MAP ? "maps/" : "images/";
  if (!text_starts_with(file, folder) || !text_ends_with(file, ending)) return NULL;
  AUTO_FREE char *name =
      text_copy(file + strlen(folder), strlen(file) - strlen(folder) - strlen(ending));
  return cart_is_asset_name(name) ? text_clone(name) : NULL;
}

bool cart_is_asset_file(const char *file) {
  static const char *const ENDINGS[] = {".hex", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"};
  bool found = false;
  for (size_t i = 0; i < COUNT_OF(CART_ASSET_FILES); i++)
    found |= !strcmp(file, CART_ASSET_FILES[i]);
  for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) found |= text_ends_with(file, ENDINGS[i]);

  bool is_text = text_ends_with(file, ".txt");
  if (text_starts_with(file, "images/")) found |= is_text || text_ends_with(file, ".png");
  if (text_starts_with(file, "maps/")) found |= is_text || text_ends_with(file, ".csv");
  return found && path_name(file)[0] != '.';
}

const Module *cart_find_module(const Cart *cart, const char *name) {
  static const char *const endings[] = {".lua", "/init.lua"};
  char file[MODULE_FILE_LIMIT + sizeof "/init.lua"];
  size_t size = text_size_within(name, MODULE_FILE_LIMIT);
  for (size_t i = 0; i < size; i++) file[i] = (char)(name[i] == '.' ? '/' : name[i]);
  for (size_t i = 0; i < COUNT_OF(endings); i++) {
    memcpy(file + size, endings[i], strlen(endings[i]) + 1);
    if (strcmp(file, "main.lua") == 0) return cart->modules;
    const Module *found = bsearch(&(Module){file}, cart->modules + 1, arrlenu(cart->modules) - 1,
                                  sizeof *found, text_order);
    if (found) return found;
  }
  return NULL;
}

const Module *cart_module_named(const Cart *cart, const char *file) {
  for (size_t i = 1; i < arrlenu(cart->modules); i++)
    if (strcmp(cart->modules[i].file, file) == 0) return &cart->modules[i];
  return strcmp(file, cart->main_name) == 0 || strcmp(file, "main.lua") == 0 ? cart->modules : NULL;
}
