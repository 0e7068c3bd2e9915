#include "tools/installation.h"

#include "runtime/base/text.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

char *web_player_file(const char *name, Error *error) {
  // From PREFIX/bin/, from build/, and from a folder such as build/headless/.
  static const char *const places[] = {"../share/dusk8/web", "web", "../web"};
  char *command = realpath("/proc/self/exe", NULL), *path = NULL;
  const char *folder = command ? dirname(command) : NULL;
  for (size_t i = 0; folder && i < COUNT_OF(places); i++) {
    path = text_format("%s/%s/%s", folder, places[i], name);
    if (access(path, R_OK) == 0) break;
    free(path);
    path = NULL;
  }
  free(command);
  if (!path)
    fail(error, ERROR_USAGE,
         "this dusk8 has no web player: run `make web` in its source folder, then install again");
  return path;
}
