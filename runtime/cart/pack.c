#include "runtime/cart/pack.h"

#include "runtime/base/digest.h"
#include "runtime/cart/comments.h"
#include "runtime/cart/loader.h"
#include "runtime/cart/map_text.h"
#include "runtime/cart/score_text.h"
#include "runtime/os/file.h"
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

// Empty if the cart has none of the asset.
static Bytes asset_text(const Cart *cart, Asset asset) {
  Bytes text = {0};
  FILE *stream = or_abort(open_memstream(&text.data, &text.size));
  if (cart->typed[asset].data)
    fputs(cart->typed[asset].data, stream);
  else if (asset == ASSET_SPRITES)
    sprites_write(&cart->sprites, stream);
  else if (asset == ASSET_MAP)
    map_write(&cart->map, stream);
  else
    score_write(&cart->score, stream);
  fclose(stream);
  return text;
}

static void write_bracket(FILE *stream, char bracket, size_t level) {
  fputc(bracket, stream);
  while (level-- > 0) fputc('=', stream);
  fputc(bracket, stream);
}

static void write_block(FILE *stream, const char *marker, const char *text) {
  char *inside = text_format("%s\n%s", marker, text);
  size_t level = long_bracket_level(inside);
  fputs("\n--", stream);
  write_bracket(stream, '[', level);
  fputs(inside, stream);
  write_bracket(stream, ']', level);
  fputc('\n', stream);
  free(inside);
}

// main.lua comes first and unchanged, so its lines have the same numbers in both forms.
Bytes cart_pack(const Cart *cart) {
  Bytes packed = {0};
  FILE *stream = or_abort(open_memstream(&packed.data, &packed.size));
  fputs(cart->modules[0].source.data, stream);
  for (size_t i = 1; i < cart->module_count; i++) {
    char *marker = text_format("module %s", cart->modules[i].file);
    write_block(stream, marker, cart->modules[i].source.data);
    free(marker);
  }
  for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
    Bytes text = asset_text(cart, asset);
    if (text.size > 0) write_block(stream, ASSET_NAMES[asset], text.data);
    free(text.data);
  }
  fputc('\n', stream);
  fflush(stream);
  fprintf(stream, PACK_SEAL "%016" PRIx64 "\n", digest_add(0, packed.data, packed.size));
  fclose(stream);
  return packed;
}

static bool check_replaceable(const char *path, Error *error) {
  struct stat status;
  if (path_is_folder(path)) return fail(error, ERROR_USAGE, "%s: is a folder, not a file", path);
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return true;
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
  bool ok = folder_check_empty(path, error);
  for (Asset asset = 0; ok && asset < ASSET_COUNT; asset++) {
    Bytes text = asset_text(cart, asset);
    char *file = text_format("%s.txt", ASSET_NAMES[asset]);
    ok = text.size == 0 || folder_write_file(path, file, text, error);
    free(file);
    free(text.data);
  }
  // main.lua comes last, so that a folder left unfinished is not taken for a cart.
  for (size_t i = cart->module_count; ok && i-- > 0;)
    ok = folder_write_file(path, cart->modules[i].file, cart->modules[i].source, error);
  return ok;
}
