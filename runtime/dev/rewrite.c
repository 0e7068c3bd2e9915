#include "runtime/dev/rewrite.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/cart/pack.h"
#include "runtime/os/path.h"
#include <stdlib.h>
#include <string.h>

// The cart's files as they would be with one of them replaced or removed.
typedef struct Trial {
  CartFiles files;
  CartFiles *real;
  const char *file;
  Bytes content;
} Trial;

static bool list_trial(CartFiles *files, char ***names, Error *error) {
  const Trial *trial = (Trial *)files;
  if (!trial->real->list(trial->real, names, error)) return false;
  for (ptrdiff_t i = arrlen(*names); i-- > 0;) {
    if (strcmp((*names)[i], trial->file) != 0) continue;
    free((*names)[i]);
    arrdel(*names, i);
  }
  if (trial->content.data) arrput(*names, text_clone(trial->file));
  return true;
}

static bool read_trial(CartFiles *files, const char *file, size_t limit, Bytes *content,
                       Error *error) {
  const Trial *trial = (Trial *)files;
  if (strcmp(file, trial->file) != 0)
    return trial->real->read(trial->real, file, limit, content, error);
  if (!trial->content.data) return fail_at(error, ERROR_USAGE, file, 0, "the cart still needs it");
  if (trial->content.size > limit)
    return fail_at(error, ERROR_CART, file, 0, "too large: the limit is %zu MiB", limit >> 20);
  *content = bytes_copy(trial->content.data, trial->content.size);
  return true;
}

// So the trial's own stamp covers all the files but that one.
static uint64_t stamp_trial(CartFiles *files, const char *file) {
  const Trial *trial = (Trial *)files;
  return strcmp(file, trial->file) == 0 ? trial->content.data != NULL
                                        : trial->real->stamp(trial->real, file);
}

uint64_t rewrite_stamp(const Dev *dev) {
  const Watch *watch = &dev->options.watch;
  return !watch->files ? 1 : watch->wait == 0 ? watch->stamp : 0;
}

static bool holds(CartFiles *files, const char *file, Bytes content) {
  if (!content.data) return !files->stamp(files, file);

  AUTO(Bytes) found = {0};
  return files->read(files, file, content.size, &found, &(Error){0}) &&
         found.size == content.size && memcmp(found.data, content.data, found.size) == 0;
}

Cart *rewrite_file(Dev *dev, const char *file, Bytes content, uint64_t *stamp, Error *error) {
  Watch *watch = &dev->options.watch;
  CartFiles *files = watch->files;
  if (!files) {
    fail(error, ERROR_USAGE, "a built-in cart has no files: dusk8 unpack makes a folder of it");
    return NULL;
  }

  Trial trial = {{files->name, files->is_one_file, list_trial, read_trial, NULL, stamp_trial},
                 files,
                 file,
                 content};
  uint64_t others = cart_files_stamp(&trial.files);
  Cart *cart = cart_read(&trial.files, error);
  bool is_stale = cart_files_stamp(files) != *stamp;
  if (is_stale) {
    *stamp = 0;
    *error = (Error){0};
  }
  if (is_stale || !cart || !dev_write_file(dev, file, content, error)) {
    cart_free(cart);
    return NULL;
  }

  *stamp = cart_files_stamp(files);
  if (cart_files_stamp(&trial.files) != others || !holds(files, file, content)) *stamp = 0;

  // The game has the edit already. But if it has moved lines of code, those need a reload.
  if (!*stamp || strcmp(cart->modules->source.data, dev->newest->modules->source.data) != 0)
    watch->stamp = 0;
  return cart;
}

static char *keep_beside(CartFiles *files, const char *file, Bytes content) {
  AUTO_FREE char *name = text_format("%s.theirs", file);
  for (int number = 2; files->stamp(files, name); number++) {
    free(name);
    name = text_format("%s.theirs-%d", file, number);
  }

  return files->write(files, name, content, &(Error){0}) ? cart_files_path(files, name) : NULL;
}

char *rewrite_keep_copy(Dev *dev, const char *file, Bytes content, bool beside) {
  CartFiles *files = dev->options.watch.files;
  char *path = beside && files && !files->is_one_file ? keep_beside(files, file, content) : NULL;
  if (path) return path;

  const Storage *storage = &dev->session->options.storage;
  unsigned digest = (unsigned)digest_add(0, content.data, content.size);
  AUTO_FREE char *name = text_format("rescued/%08x-%s", digest, path_name(file));
  if (storage->write(storage->context, name, content.data, content.size, &(Error){0}))
    path = path_join(storage->folder ? storage->folder : "", name);
  return path;
}

bool rewrite_rescue(Dev *dev) {
  AUTO(Bytes) packed = cart_pack(dev->newest);
  AUTO_FREE char *path = rewrite_keep_copy(dev, "unsaved.cart", packed, false);
  if (path) dev_announce(dev, "the cart with its unsaved edits is in %s", path);
  return path;
}
