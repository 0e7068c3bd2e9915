#include "runtime/player/capture.h"

#include "runtime/os/path.h"
#include "runtime/output/gif.h"
#include "runtime/output/png.h"
#include "runtime/player/shelf.h"
#include <ctype.h>

enum { SCREENSHOT_SCALE = 4, GIF_SCALE = 3, GIF_FRAMES = 10 * FRAME_RATE, STEM_LIMIT = 20 };
_Static_assert((int)GIF_FRAMES <= HISTORY_PICTURES, "a GIF should need no frames run again");

static char *unused_name(const char *location, const char *extension) {
  AUTO_FREE char *stem = cart_title(NULL, location);
  for (char *letter = stem; *letter; letter++)
    if (!isalnum((uint8_t)*letter)) *letter = *letter == '-' && letter > stem ? '-' : '_';
  for (int number = 1;; number++) {
    AUTO_FREE char *name = text_format("%.*s-%d.%s", STEM_LIMIT, stem, number, extension);
    if (!path_exists(name) && !file_info(name).is_link) return text_clone(name);
  }
}

static const uint32_t *palette_of(const Timeline *timeline) {
  return timeline_console(timeline)->host.cart->palette;
}

static bool write_gif(Timeline *timeline, const char *path, Error *error) {
  Gif *gif = gif_begin(palette_of(timeline), GIF_SCALE);
  uint32_t last = timeline_frame(timeline),
           first = last > GIF_FRAMES ? last - GIF_FRAMES + 1 : MIN(last, 1);
  uint8_t pixels[SCREEN_PIXELS];
  for (uint32_t frame = first; frame <= last; frame++) {
    history_picture(timeline_history(timeline), frame, pixels);
    gif_add(gif, pixels);
  }
  history_seek(timeline_history(timeline), last); // making the pictures may have moved the console
  return gif_finish(gif, path, error);
}

static bool write_input(Timeline *timeline, const char *path, Error *error) {
  AUTO(Recording) run = history_recording(timeline_history(timeline));
  return recording_write(path, &run, error);
}

char *capture_to_file(Timeline *timeline, const char *location, Action action, Error *error) {
  bool is_gif = action == ACTION_GIF, is_input = action == ACTION_INPUT_FILE;
  AUTO_FREE char *name = unused_name(location, is_gif ? "gif" : is_input ? "input" : "png");
  bool written = is_gif     ? write_gif(timeline, name, error)
                 : is_input ? write_input(timeline, name, error)
                            : png_write(name, timeline_picture(timeline), palette_of(timeline),
                                        SCREENSHOT_SCALE, error);
  return written ? text_clone(name) : NULL;
}
