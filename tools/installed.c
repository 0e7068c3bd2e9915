#include "tools/installed.h"

#include "runtime/os/path.h"
#include "runtime/os/process.h"
#include <stdlib.h>

// Found from the command's own path, so that an installed tree can move.
char *installed_file(const char *file) {
  // From PREFIX/bin/, from build/ or the Windows zip, and from a folder such as build/headless/.
  static const char *const PLACES[] = {"../share/dusk8", ".", ".."};
  AUTO_FREE char *command = process_program(), *folder = command ? path_parent(command) : NULL;
  for (size_t i = 0; folder && i < COUNT_OF(PLACES); i++) {
    char *path = text_format("%s/%s/%s", folder, PLACES[i], file);
    if (path_is_file(path)) return path;
    free(path);
  }
  return NULL;
}
