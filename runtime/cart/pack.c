#include "runtime/cart/pack.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/cart/art/image_text.h"
#include "runtime/cart/art/map_text.h"
#include "runtime/cart/comments.h"
#include "runtime/cart/loader.h"
#include "runtime/cart/score_text.h"
#include "runtime/os/file.h"
#include <inttypes.h>

// What the author typed, if that is all of the asset; or NULL.
static const char *typed_text(const Cart *cart, Asset asset, const char *name) {
  const AssetSource *first = cart_find_source(cart, asset, name);
  for (const AssetSource *other = first; other && ++other < cart->sources + arrlen(cart->sources);)
    if (other->asset == asset && strcmp(other->name, name) == 0) return NULL;
  return first ? first->typed.data : NULL;
}

// A cart that cannot tell its sheet's width packs without it, as version 1 of the format has it.
static bool needs_sheet_width(const Cart *cart) {
  return cart->has_sheet_line || !cart_is_plain(cart) || cart_mentions(cart, "Grid.sprite") ||
         (cart_mentions(cart, "sprite") &&
          (cart_mentions(cart, "columns") || cart_mentions(cart, "rows")));
}

Bytes cart_asset_text(const Cart *cart, Asset asset, const char *name) {
  Bytes text = text_begin();
  const char *typed = typed_text(cart, asset, name);
  if (typed)
    text_add(&text, typed);
  else if (asset == ASSET_SPRITES)
    sprites_write(&cart->sprites, needs_sheet_width(cart), &text);
  else if (asset == ASSET_MAP)
    map_write(cart_find_map(cart, name), &text);
  else if (asset == ASSET_SOUND)
    score_write(&cart->score, &text);
  else if (asset == ASSET_IMAGE)
    image_write(cart_find_image(cart, name), &text);
  else if (cart_find_source(cart, ASSET_PALETTE, ""))
    palette_write(cart->palette, &text);
  return text;
}

// The assets in the order that they are written. False after the last.
static bool asset_at(const Cart *cart, ptrdiff_t index, Asset *asset, const char **name) {
  ptrdiff_t map = index - ASSET_PALETTE, image = map - arrlen(cart->maps);
  if (image >= arrlen(cart->images)) return false;
  *asset = map <= 0 ? (Asset)index : image < 0 ? ASSET_MAP : ASSET_IMAGE;
  *name = map <= 0 ? "" : image < 0 ? cart->maps[map].name : cart->images[image].name;
  return true;
}

static void write_bracket(Bytes *out, char bracket, size_t level) {
  text_add_char(out, bracket);
  while (level-- > 0) text_add_char(out, '=');
  text_add_char(out, bracket);
}

static void write_block(Bytes *out, const char *marker, const char *text) {
  AUTO_FREE char *inside = text_format("%s\n%s", marker, text);
  size_t level = long_bracket_level(inside);
  text_add(out, "\n--");
  write_bracket(out, '[', level);
  text_add(out, inside);
  write_bracket(out, ']', level);
  text_add_char(out, '\n');
}

// main.lua comes first and unchanged, so its lines have the same numbers in both forms.
Bytes cart_pack(const Cart *cart) {
  Bytes packed = text_begin();
  text_add(&packed, cart->modules[0].source.data);
  for (size_t i = 1; i < arrlenu(cart->modules); i++) {
    AUTO_FREE char *marker = text_format("module %s", cart->modules[i].file);
    write_block(&packed, marker, cart->modules[i].source.data);
  }

  Asset asset;
  const char *name;
  for (ptrdiff_t i = 0; asset_at(cart, i, &asset, &name); i++) {
    AUTO(Bytes) text = cart_asset_text(cart, asset, name);
    AUTO_FREE char *marker = text_format("%s%s%s%s", i >= ASSET_PALETTE ? BLOCK_PREFIX : "",
                                         ASSET_NAMES[asset], *name ? " " : "", name);
    if (text.size > 0 || *name) write_block(&packed, marker, text.data);
  }
  text_add_char(&packed, '\n');
  text_add_format(&packed, PACK_SEAL "%016" PRIx64, digest_add(0, packed.data, packed.size));
  const char *source = path_name(cart->main_name);
  if (strcmp(source, "main.lua") != 0) {
    text_add(&packed, PACK_SOURCE);
    text_add_plain(&packed, source, strcspn(source, "\n"));
  }
  text_add_char(&packed, '\n');
  return packed;
}

static bool check_replaceable(const char *path, Error *error) {
  if (path_is_folder(path)) return fail_at(error, ERROR_USAGE, path, 0, "is a folder, not a file");
  if (!path_is_file(path)) return true;
  AUTO(Cart) *old = cart_load(path, error);
  return (old && old->is_packed) ||
         fail_at(error, ERROR_USAGE, path, 0,
                 "refusing to overwrite a file that pack did not write, or that "
                 "has been edited since: delete it or choose another name");
}

bool cart_write_file(const Cart *cart, const char *path, Error *error) {
  if (!check_replaceable(path, error)) return false;
  AUTO(Bytes) packed = cart_pack(cart);
  return packed.size <= CART_SIZE_LIMIT
             ? file_write(path, packed.data, packed.size, error)
             : fail_at(error, ERROR_CART, path, 0, "too large: it would exceed the limit of %d MiB",
                       CART_SIZE_LIMIT >> 20);
}

bool cart_write_folder(const Cart *cart, const char *path, Error *error) {
  NewFolder folder;
  bool ok = new_folder_begin(&folder, path, error);
  Asset asset;
  const char *name;
  for (ptrdiff_t i = 0; ok && asset_at(cart, i, &asset, &name); i++) {
    AUTO(Bytes) text = cart_asset_text(cart, asset, name);
    AUTO_FREE char *file = *name ? text_format("%ss/%s.txt", ASSET_NAMES[asset], name)
                                 : text_format("%s.txt", ASSET_NAMES[asset]);
    if (text.size > 0 || *name)
      ok = new_folder_add(&folder, asset == ASSET_PALETTE ? cart->palette_file : file, text, error);
  }
  // main.lua comes last, so that a folder left unfinished is not taken for a cart.
  for (size_t i = arrlenu(cart->modules); ok && i-- > 0;)
    ok = new_folder_add(&folder, cart->modules[i].file, cart->modules[i].source, error);
  return new_folder_end(&folder, ok);
}
