#include "runtime/cart/loader.h"

#include "runtime/base/list.h"
#include "runtime/cart/map_text.h"
#include "runtime/cart/score_text.h"
#include <stdarg.h>
#include <stdlib.h>

enum { WARNING_ROOM = 1000 };

Loader loader_begin(Error *error) {
  Cart *cart = or_abort(calloc(1, sizeof *cart));
  sprites_clear(&cart->sprites);
  arrput(cart->modules, (Module){0}); // the place of main.lua
  cart->module_count = 1;
  return (Loader){.cart = cart, .error = error};
}

static int compare_modules(const void *a, const void *b) {
  return strcmp(((const Module *)a)->file, ((const Module *)b)->file);
}

Cart *loader_finish(Loader *loader, const char *name, bool loaded) {
  Cart *cart = loader->cart;
  qsort(cart->modules + 1, cart->module_count - 1, sizeof *cart->modules, compare_modules);
  for (size_t i = 1; loaded && i < cart->module_count; i++) {
    const char *file = cart->modules[i].file;
    if (!strcmp(file, cart->modules[i - 1].file) || !strcmp(file, "main.lua"))
      loaded = fail(loader->error, ERROR_CART, "%s: module %s is defined twice", name, file);
  }
  if (loaded) return cart;
  cart_free(cart);
  return NULL;
}

// Ends with one newline unless it is empty, so that every form of a cart has the same text.
static Bytes copy_tidily(Span text) {
  text = span_trim_end(text);
  Bytes copy = {or_abort(malloc(text.size + 2)), text.size};
  memcpy(copy.data, text.text, text.size);
  if (copy.size > 0) copy.data[copy.size++] = '\n';
  copy.data[copy.size] = '\0';
  return copy;
}

void loader_add_module(Loader *loader, char *file, Span source) {
  Cart *cart = loader->cart;
  Module module = {file, copy_tidily(source)};
  if (!strcmp(file, "main.lua") && !cart->modules[0].file)
    cart->modules[0] = module;
  else
    arrput(cart->modules, module);
  cart->module_count = arrlenu(cart->modules);
}

bool loader_claim_asset(Loader *loader, Asset asset, const Lines *where) {
  free(loader->cart->typed[asset].data);
  loader->cart->typed[asset] = (Bytes){0};
  if (loader->source_counts[asset]++ == 0 || asset != ASSET_MAP) return true;
  return fail_at(loader->error, ERROR_CART, where->file, MAX(where->number, 1),
                 "the map is defined twice: keep one of the map block, map.txt and map.csv");
}

bool loader_read_asset(Loader *loader, Asset asset, Lines lines) {
  Cart *cart = loader->cart;
  if (!loader_claim_asset(loader, asset, &lines)) return false;
  if (loader->source_counts[asset] == 1) cart->typed[asset] = copy_tidily(lines.rest);
  if (asset == ASSET_SPRITES) return sprites_parse(&lines, &cart->sprites, &loader->sprite_sources);
  if (asset == ASSET_MAP) return map_parse(&lines, &cart->map);
  return score_parse(&cart->score, lines.file, lines.number + 1, lines.rest.text, lines.rest.size,
                     lines.error);
}

void loader_check_encoding(Loader *loader, const char *name, Span source) {
  int line = 1;
  for (size_t at = 0, size; at < source.size; at += size) {
    line += source.text[at] == '\n';
    size = (uint8_t)source.text[at] < 0x80
               ? 1
               : text_character_size(source.text + at, source.size - at);
    if (size > 0) continue;
    loader_warn(loader, "%s:%d: this line is not UTF-8: save the file as UTF-8", name, line);
    return;
  }
}

void loader_warn(Loader *loader, const char *format, ...) {
  char *earlier = loader->cart->warning;
  if (earlier && strlen(earlier) > WARNING_ROOM) return;
  char warning[WARNING_ROOM];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(warning, sizeof warning, format, arguments);
  va_end(arguments);
  loader->cart->warning =
      text_format("%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", warning);
  free(earlier);
}
