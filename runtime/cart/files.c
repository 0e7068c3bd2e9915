#include "runtime/cart/files.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/os/path.h"
#include <stdlib.h>
#include <string.h>

void cart_files_free(CartFiles *files) {
  if (!files) return;
  if (files->close) files->close(files);
  free(files->name);
  free(files);
}

bool cart_files_list(CartFiles *files, char ***names, Error *error) {
  *names = NULL;
  bool listed = files->list(files, names, error);
  if (*names) qsort(*names, arrlenu(*names), sizeof **names, text_order);
  return listed;
}

char *cart_files_path(const CartFiles *files, const char *file) {
  return files->is_one_file ? text_clone(files->name) : path_join(files->name, file);
}

// A tileset may be any JSON file, and have any PNG for its image.
static bool may_be_read(const char *file) {
  bool may_be_tileset = text_ends_with(file, ".png") || text_ends_with(file, ".json");
  return cart_is_asset_file(file) || cart_is_module_file(file) ||
         (may_be_tileset && !text_starts_with(file, "test/"));
}

uint64_t cart_files_stamp(CartFiles *files) {
  AUTO_TEXTS char **names = NULL;
  cart_files_list(files, &names, &(Error){0}); // loading reports a failure

  uint64_t stamp = 0;
  for (ptrdiff_t i = 0; i < arrlen(names); i++)
    if (may_be_read(names[i]))
      stamp = digest_add(stamp ^ files->stamp(files, names[i]), names[i], strlen(names[i]));
  return stamp;
}
