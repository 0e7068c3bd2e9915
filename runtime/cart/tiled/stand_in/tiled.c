// Takes the place of this folder's parent in a build without jansson, expat and zlib.
#include "runtime/cart/tiled/tiled.h"

bool tiled_read(Folder *folder, const char *file, TileMap *map) {
  (void)map;
  return fail_at(
      folder->loader.error, ERROR_USAGE, folder_path(folder, file), 0,
      "this dusk8 was built without Tiled's formats: pack the cart with one that has them");
}
