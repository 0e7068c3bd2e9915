#include "tools/play.h"

#include "runtime/host/window.h"

bool play_in_window(const Arguments *arguments, Error *error) {
  (void)arguments;
  return window_play(NULL, error);
}
