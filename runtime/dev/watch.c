#include "runtime/dev/watch.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include "runtime/os/file.h"
#include <stdlib.h>
#include <string.h>

enum { REST_TICKS = 2, WARY_TICKS = FRAME_RATE };

static uint64_t stamp_file(const char *path) {
  FileInfo info = file_info(path);
  if (info.kind < FILE_PLAIN) return 0;
  const int64_t facts[] = {(int64_t)info.number, (int64_t)info.size, info.written, info.changed};
  return digest_add(digest_add(0, path, strlen(path)), facts, sizeof facts);
}

static bool is_cart_file(const char *file) {
  for (size_t i = 0; i < COUNT_OF(CART_ASSET_FILES); i++)
    if (strcmp(file, CART_ASSET_FILES[i]) == 0) return true;
  return cart_is_module_file(file);
}

// `prefix` is empty, or a folder inside the cart with its slash.
static uint64_t stamp_folder(const char *cart, const char *prefix) {
  char *folder_path = text_format("%s/%s", cart, prefix);
  char **names;
  Error unread;
  folder_list(folder_path, &names, &unread);
  uint64_t stamp = 0;
  for (int i = 0; i < arrlen(names); i++) {
    char *file = text_format("%s%s", prefix, names[i]);
    char *path = text_format("%s/%s", cart, file), *inner = text_format("%s/", file);
    if (is_cart_file(file))
      stamp += stamp_file(path);
    else if (cart_may_hold_modules(file) && !file_info(path).is_link)
      stamp += stamp_folder(cart, inner);
    free(file);
    free(path);
    free(inner);
  }
  paths_free(names);
  free(folder_path);
  return stamp;
}

static uint64_t stamp_cart(const char *path) {
  return path_is_folder(path) ? stamp_folder(path, "") : stamp_file(path);
}

Watch watch_begin(const char *path) {
  return (Watch){.path = path, .stamp = stamp_cart(path)};
}

static bool is_cut_short(Bytes text, Bytes whole) {
  size_t size = span_trim_end(span_of_bytes(text)).size;
  return size < span_trim_end(span_of_bytes(whole)).size &&
         (!text.data || memcmp(text.data, whole.data, size) == 0);
}

static bool looks_unfinished(const Cart *cart, const Cart *last) {
  for (const Module *old = last->modules; old < last->modules + last->module_count; old++) {
    Bytes source = {0};
    for (size_t i = 0; i < cart->module_count; i++)
      if (strcmp(cart->modules[i].file, old->file) == 0) source = cart->modules[i].source;
    if (is_cut_short(source, old->source)) return true;
  }
  for (Asset asset = 0; asset < ASSET_COUNT; asset++)
    if (is_cut_short(cart->typed[asset], last->typed[asset])) return true;
  return false;
}

bool watch_poll(Watch *watch, const Cart *last, Cart **saved, Error *error) {
  uint64_t stamp = stamp_cart(watch->path);
  if (stamp != watch->stamp) *watch = (Watch){watch->path, stamp, REST_TICKS};
  if (watch->wait == 0 || --watch->wait > 0) return false;
  *saved = cart_load(watch->path, error);
  bool is_doubtful = *saved ? looks_unfinished(*saved, last) : error->kind == ERROR_USAGE;
  bool is_torn = stamp_cart(watch->path) != stamp;
  if (!is_torn && (!is_doubtful || watch->is_wary)) return true;
  cart_free(*saved);
  watch->wait = WARY_TICKS;
  watch->is_wary = true;
  return false;
}
