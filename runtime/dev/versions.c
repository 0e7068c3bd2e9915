// The carts that edits have made. Each lasts as long as any frame within reach was run by it.
#include "runtime/base/list.h"
#include "runtime/cart/copy.h"
#include "runtime/dev/dev.h"

enum { SETTLE_TICKS = 15 };

static int code_number(const Dev *dev, const Cart *cart) {
  for (ptrdiff_t i = 0; i < arrlen(dev->versions); i++)
    if (dev->versions[i].cart == cart) return dev->versions[i].code_number;
  return 0;
}

bool dev_has_same_code(const Dev *dev, const Cart *a, const Cart *b) {
  return code_number(dev, a) == code_number(dev, b);
}

void dev_add_version(Dev *dev, Cart *cart, const Cart *with_code_of) {
  int number = with_code_of ? code_number(dev, with_code_of) : ++dev->last_code_number;
  arrput(dev->versions, ((Version){cart, number}));
}

static bool timeline_uses(const Timeline *timeline, const Cart *cart) {
  const History *history = timeline_history(timeline);
  return timeline_options(timeline)->cart == cart || (history && history_uses(history, cart));
}

void dev_drop_old_versions(Dev *dev) {
  for (ptrdiff_t i = arrlen(dev->versions); i-- > 0;) {
    Cart *cart = dev->versions[i].cart;
    if (cart == dev->newest || cart == dev->code || cart == dev->session->cart ||
        cart == dev->dial.before || timeline_uses(dev->session->timeline, cart) ||
        timeline_uses(dev->replay, cart))
      continue;
    cart_free(cart);
    arrdel(dev->versions, i);
  }
}

ReloadResult dev_bring_in(Dev *dev, const Cart *cart, Kept *kept, Error *error) {
  Console *console = dev_console(dev);
  if (!dev_has_same_code(dev, console->host.cart, cart))
    return console_reload(console, cart, kept, error);
  const Cart *old = console->host.cart;
  console_use_cart(console, cart);
  reload_follow_map(console->machine, old);
  return RELOAD_DONE;
}

// A version with the assets of one cart and the code of another.
static const Cart *combine(Dev *dev, const Cart *assets, const Cart *code) {
  if (dev_has_same_code(dev, assets, code)) return assets;
  Cart *result = cart_copy(assets);
  AUTO(Cart) *spare = cart_copy(code);
  Module *unwanted = result->modules;
  result->modules = spare->modules;
  spare->modules = unwanted;
  dev_add_version(dev, result, code);
  return result;
}

void dev_take_assets(Dev *dev, Cart *cart, bool continues) {
  dev->settle_tick = dev->ticks + SETTLE_TICKS;

  dev_add_version(dev, cart, dev->newest);
  dev->newest = cart;
  dev->code = combine(dev, cart, dev->code);
  session_replace_cart(dev->session, combine(dev, cart, dev->session->cart));

  if (!continues) dev->is_gesturing = false;
  dev->picture_is_stale = true;
  dev_drop_old_versions(dev);
}

unsigned dev_take_art_changes(Dev *dev) {
  unsigned changed = 0;
  for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
    uint64_t digest = cart_art_digest(dev->newest, asset);
    if (digest != dev->art_digests[asset]) changed |= 1U << asset;
    dev->art_digests[asset] = digest;
  }
  return changed;
}

// One that the game makes on every frame is never out of date.
void dev_announce_old_copies(Dev *dev, unsigned changed) {
  if (!dev_history(dev) || dev->whole.is_set) return;
  const Machine *machine = dev_console(dev)->machine;
  for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
    uint32_t frame = machine->copy_frames[asset];
    if (changed & 1U << asset && frame > 0 && frame < machine->frame)
      dev_announce(dev, "the game made a grid of the old %s in frame %u: F5 replays, F2 restarts",
                   ASSET_NAMES[asset], (unsigned)frame);
  }
}

void dev_settle_assets(Dev *dev) {
  if (!dev->settle_tick || dev->ticks < dev->settle_tick || dev->whole.is_set) return;
  unsigned changed = dev_take_art_changes(dev);
  dev->settle_tick = 0;
  // Code that is not in effect is mended by a save, which reloads anyway.
  if (dev_history(dev) && !dev_has_same_code(dev, dev->newest, dev->code)) return;

  if (!dev_history(dev) || changed & dev_console(dev)->machine->start_assets) {
    Cart *cart = cart_copy(dev->newest);
    dev_add_version(dev, cart, NULL);
    dev->newest = cart;
    dev_apply_newest(dev);
    dev_drop_old_versions(dev);
  }
  dev_announce_old_copies(dev, changed);
}

bool dev_write_file(Dev *dev, const char *file, Bytes content, Error *error) {
  Watch *watch = &dev->options.watch;
  if (!watch->files) return fail(error, ERROR_USAGE, "a built-in cart has no files to write");

  CartFiles *files = watch->files;
  bool is_up_to_date = watch->wait == 0 && cart_files_stamp(files) == watch->stamp;
  bool is_done =
      content.data ? files->write(files, file, content, error) : files->remove(files, file, error);
  if (is_done && is_up_to_date) watch->stamp = cart_files_stamp(files);
  return is_done;
}
