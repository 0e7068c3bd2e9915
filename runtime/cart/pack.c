#include "runtime/cart/pack.h"

#include "runtime/base/digest.h"
#include "runtime/cart/comments.h"
#include "runtime/cart/loader.h"
#include "runtime/cart/map_text.h"
#include "runtime/cart/score_text.h"
#include "runtime/os/file.h"
#include <inttypes.h>
#include <stdlib.h>

// Empty if the cart has none of the asset.
static Bytes asset_text(const Cart *cart, Asset asset) {
  Bytes text = text_begin();
  if (cart->typed[asset].data)
    text_add(&text, cart->typed[asset].data);
  else if (asset == ASSET_SPRITES)
    sprites_write(&cart->sprites, &text);
  else if (asset == ASSET_MAP)
    map_write(&cart->map, &text);
  else
    score_write(&cart->score, &text);
  return text;
}

static void write_bracket(Bytes *out, char bracket, size_t level) {
  text_add_char(out, bracket);
  while (level-- > 0) text_add_char(out, '=');
  text_add_char(out, bracket);
}

static void write_block(Bytes *out, const char *marker, const char *text) {
  char *inside = text_format("%s\n%s", marker, text);
  size_t level = long_bracket_level(inside);
  text_add(out, "\n--");
  write_bracket(out, '[', level);
  text_add(out, inside);
  write_bracket(out, ']', level);
  text_add_char(out, '\n');
  free(inside);
}

// main.lua comes first and unchanged, so its lines have the same numbers in both forms.
Bytes cart_pack(const Cart *cart) {
  Bytes packed = text_begin();
  text_add(&packed, cart->modules[0].source.data);
  for (size_t i = 1; i < cart->module_count; i++) {
    char *marker = text_format("module %s", cart->modules[i].file);
    write_block(&packed, marker, cart->modules[i].source.data);
    free(marker);
  }
  for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
    Bytes text = asset_text(cart, asset);
    if (text.size > 0) write_block(&packed, ASSET_NAMES[asset], text.data);
    free(text.data);
  }
  text_add_char(&packed, '\n');
  text_add_format(&packed, PACK_SEAL "%016" PRIx64, digest_add(0, packed.data, packed.size));
  const char *name = path_name(cart->main_name);
  if (strcmp(name, "main.lua") != 0) {
    text_add(&packed, PACK_SOURCE);
    text_add_plain(&packed, name, strcspn(name, "\n"));
  }
  text_add_char(&packed, '\n');
  return packed;
}

static bool check_replaceable(const char *path, Error *error) {
  if (path_is_folder(path)) return fail(error, ERROR_USAGE, "%s: is a folder, not a file", path);
  if (!path_is_file(path)) return true;
  Cart *old = cart_load(path, error);
  bool replaceable = old && old->is_packed;
  cart_free(old);
  return replaceable || fail(error, ERROR_USAGE,
                             "%s: refusing to overwrite a file that pack did not write, or that "
                             "has been edited since: delete it or choose another name",
                             path);
}

bool cart_write_file(const Cart *cart, const char *path, Error *error) {
  if (!check_replaceable(path, error)) return false;
  Bytes packed = cart_pack(cart);
  bool written = packed.size <= CART_SIZE_LIMIT
                     ? file_write(path, packed.data, packed.size, error)
                     : fail(error, ERROR_CART, "%s: too large: it would exceed the limit of %d MiB",
                            path, CART_SIZE_LIMIT >> 20);
  free(packed.data);
  return written;
}

bool cart_write_folder(const Cart *cart, const char *path, Error *error) {
  NewFolder folder;
  bool ok = new_folder_begin(&folder, path, error);
  for (Asset asset = 0; ok && asset < ASSET_COUNT; asset++) {
    Bytes text = asset_text(cart, asset);
    char *file = text_format("%s.txt", ASSET_NAMES[asset]);
    ok = text.size == 0 || new_folder_add(&folder, file, text, error);
    free(file);
    free(text.data);
  }
  // main.lua comes last, so that a folder left unfinished is not taken for a cart.
  for (size_t i = cart->module_count; ok && i-- > 0;)
    ok = new_folder_add(&folder, cart->modules[i].file, cart->modules[i].source, error);
  return new_folder_end(&folder, ok);
}
