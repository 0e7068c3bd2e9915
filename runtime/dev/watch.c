#include "runtime/dev/watch.h"

#include "runtime/base/list.h"
#include "runtime/cart/lines.h"

enum { REST_TICKS = 2, LONG_WAIT_TICKS = FRAME_RATE };

Watch watch_files(CartFiles *files) {
  return (Watch){files, cart_files_stamp(files)};
}

static bool is_cut_short(Bytes text, Bytes whole) {
  size_t size = span_trim_end(span_of_bytes(text)).size;
  return size < span_trim_end(span_of_bytes(whole)).size &&
         (!text.data || memcmp(text.data, whole.data, size) == 0);
}

static bool looks_unfinished(const Cart *cart, const Cart *last) {
  EACH(const Module, old, last->modules) {
    const Module *new = cart_module_named(cart, old->file);
    if (is_cut_short(new ? new->source : (Bytes){0}, old->source)) return true;
  }
  for (ptrdiff_t i = 0; i < arrlen(last->sources); i++) {
    const AssetSource *old = &last->sources[i],
                      *new = cart_find_source(cart, old->asset, old->name);
    if (old->asset == ASSET_PALETTE && !cart->palette_file) continue; // the header has let it go
    bool is_first = old == cart_find_source(last, old->asset, old->name);
    if (!new || (is_first && is_cut_short(new->typed, old->typed))) return true;
  }
  return false;
}

bool watch_poll(Watch *watch, const Cart *last, Cart **saved, Error *error) {
  CartFiles *files = watch->files;
  uint64_t stamp = cart_files_stamp(files);
  if (stamp != watch->stamp) *watch = (Watch){files, stamp, REST_TICKS};
  if (watch->wait == 0 || --watch->wait > 0) return false;
  *saved = cart_read(files, error);
  bool is_doubtful = *saved ? looks_unfinished(*saved, last) : error->kind == ERROR_USAGE;
  bool is_torn = cart_files_stamp(files) != stamp;
  if (!is_torn && (!is_doubtful || watch->is_waiting_long)) return true;
  cart_free(*saved);
  watch->wait = LONG_WAIT_TICKS;
  watch->is_waiting_long = true;
  return false;
}
