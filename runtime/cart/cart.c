#include "runtime/cart/cart.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/cart/score_digest.h"
#include <stdlib.h>
#include <string.h>

enum { MODULE_FILE_LIMIT = 255 };

void cart_free(Cart *cart) {
  if (!cart) return;
  for (size_t i = 0; i < cart->module_count; i++) {
    free(cart->modules[i].file);
    free(cart->modules[i].source.data);
  }
  arrfree(cart->modules);
  for (int asset = 0; asset < ASSET_COUNT; asset++) free(cart->typed[asset].data);
  free(cart->title);
  free(cart->author);
  free(cart->id);
  free(cart->main_name);
  free(cart->warning);
  free(cart);
}

bool cart_is_module_file(const char *file) {
  if (!text_ends_with(file, ".lua") || strncmp(file, "test/", 5) == 0) return false;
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

bool cart_is_asset_file(const char *file) {
  for (size_t i = 0; i < COUNT_OF(CART_ASSET_FILES); i++)
    if (strcmp(file, CART_ASSET_FILES[i]) == 0) return true;
  return false;
}

static int compare_file_to_module(const void *file, const void *module) {
  return strcmp(file, ((const Module *)module)->file);
}

const Module *cart_find_module(const Cart *cart, const char *name) {
  static const char *const endings[] = {".lua", "/init.lua"};
  char file[MODULE_FILE_LIMIT + sizeof "/init.lua"];
  size_t size = text_size_within(name, MODULE_FILE_LIMIT);
  for (size_t i = 0; i < size; i++) file[i] = (char)(name[i] == '.' ? '/' : name[i]);
  for (size_t i = 0; i < COUNT_OF(endings); i++) {
    memcpy(file + size, endings[i], strlen(endings[i]) + 1);
    if (strcmp(file, "main.lua") == 0) return cart->modules;
    const Module *found = bsearch(file, cart->modules + 1, cart->module_count - 1, sizeof *found,
                                  compare_file_to_module);
    if (found) return found;
  }
  return NULL;
}

const Module *cart_module_at_fault(const Cart *cart, const char *message, long *line) {
  for (size_t i = 0; i < cart->module_count; i++) {
    const char *file = i == 0 ? cart->main_name : cart->modules[i].file;
    size_t size = strlen(file);
    if (strncmp(message, file, size) != 0 || message[size] != ':') continue;
    if (line) *line = strtol(message + size + 1, NULL, 10);
    return &cart->modules[i];
  }
  return NULL;
}

uint64_t cart_digest(const Cart *cart) {
  uint64_t digest = digest_add(0, &cart->sprites, sizeof cart->sprites);
  digest = digest_add(digest, &cart->map, sizeof cart->map);
  digest = score_digest(digest, &cart->score);
  for (size_t i = 0; i < cart->module_count; i++) {
    const Module *module = &cart->modules[i];
    digest = digest_add(digest, module->file, strlen(module->file));
    digest = digest_add(digest, module->source.data, module->source.size);
  }
  return digest;
}
