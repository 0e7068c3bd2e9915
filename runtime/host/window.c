#include "runtime/host/window.h"

#include "runtime/host/events.h"
#include "runtime/host/gamepads.h"
#include "runtime/os/clock.h"
#include "runtime/os/process.h"
#include <math.h>
#include <stdlib.h>
#include <time.h>

const bool WINDOW_IS_BUILT_IN = true;

enum { RESTING_TICKS = 2 }; // more to sleep for: waking is most of what a resting tool costs

static void run(Session *session, Display *display, Speaker *speaker) {
  while (!session->over) {
    events_handle(session, display, speaker);
    if (session_advance(session, clock_seconds())) {
      speaker_play(speaker, session);
      display_show(display, session);
      fflush(stdout); // a pipe gets the cart's log as it happens
    }
    double wait = session->pacer.next - clock_seconds();
    const ToolView *view = session->options.tool.view;
    if (view && view->is_resting) wait += (double)RESTING_TICKS / FRAME_RATE;
    if (wait > 0) sdl.Delay((Uint32)ceil(wait * 1000));
  }
}

// An empty XDG_DATA_HOME counts as unset, but SDL would take it for the root.
static char *find_data_folder(void) {
  const char *chosen = sdl.getenv("XDG_DATA_HOME"), *home = sdl.getenv("HOME");
  if (chosen && !*chosen && home) {
    AUTO_FREE char *usual = text_format("%s/.local/share", home);
    sdl.setenv("XDG_DATA_HOME", usual, true);
  }
  return sdl.GetPrefPath("", "dusk8");
}

static bool play(SessionOptions options, Display *display, Error *error) {
  Speaker speaker = {0};
  speaker_open(&speaker);
  gamepads_start();
  char *folder = find_data_folder();
  options.storage = storage_in_folder(folder);
  options.fresh_seed =
      sdl.GetPerformanceCounter() ^ (uint64_t)time(NULL) << 32 ^ (uint64_t)process_id();
  Session *session = session_create(&options, error);
  if (session) run(session, display, &speaker);
  bool played = session && session_destroy(session, error);
  sdl.free(folder);
  return played;
}

bool window_play(const SessionOptions *options, const Icon *icon, Error *error) {
  if (!sdl_load(error)) return false;
  Display display = {.icon = icon};
  bool played =
      display_open(&display, options->tool.view, error) && play(*options, &display, error);
  display_close(&display);
  sdl.Quit();
  return played;
}
