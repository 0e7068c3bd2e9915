// Takes the place of runtime/host/*.c in a build without SDL.
#include "runtime/host/window.h"

bool window_play(const SessionOptions *options, Error *error) {
  (void)options;
  return fail(error, ERROR_USAGE, "this dusk8 was built without a window: use --headless");
}
