// Takes the place of runtime/host/*.c in a build without SDL.
#include "runtime/host/window.h"

const bool WINDOW_IS_BUILT_IN = false;

bool window_play(const SessionOptions *options, const Icon *icon, Error *error) {
  (void)options, (void)icon;
  return fail(error, ERROR_USAGE, "this dusk8 was built without a window: use --headless");
}
