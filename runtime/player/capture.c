#include "runtime/player/capture.h"

#include "runtime/output/gif.h"
#include "runtime/output/png.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SCREENSHOT_SCALE = 4, GIF_SCALE = 3, GIF_FRAMES = 10 * FRAME_RATE, STEM_LIMIT = 20 };
_Static_assert((int)GIF_FRAMES <= HISTORY_PICTURES, "a GIF should need no frames run again");

static char *unused_name(const Game *game, const char *extension) {
  char *stem = cart_title(NULL, game->location), *name = NULL;
  for (char *letter = stem; *letter; letter++)
    if (!isalnum((uint8_t)*letter)) *letter = *letter == '-' && letter > stem ? '-' : '_';
  struct stat status;
  for (int number = 1; !name || lstat(name, &status) == 0; number++) {
    free(name);
    name = text_format("%.*s-%d.%s", STEM_LIMIT, stem, number, extension);
  }
  free(stem);
  return name;
}

static bool write_gif(Game *game, const char *path, Error *error) {
  Gif *gif = gif_begin(GIF_SCALE);
  uint32_t last = game_frame(game),
           first = last > GIF_FRAMES ? last - GIF_FRAMES + 1 : MIN(last, 1);
  uint8_t pixels[SCREEN_PIXELS];
  for (uint32_t frame = first; frame <= last; frame++) {
    history_picture(game->history, frame, pixels);
    gif_add(gif, pixels);
  }
  return gif_finish(gif, path, error);
}

static bool write_input(Game *game, const char *path, Error *error) {
  Recording run = history_recording(game->history);
  bool written = recording_write(path, &run, error);
  recording_free(&run);
  return written;
}

char *capture_to_file(Game *game, Action action, Error *error) {
  bool is_gif = action == ACTION_GIF, is_input = action == ACTION_INPUT_FILE;
  char *name = unused_name(game, is_gif ? "gif" : is_input ? "input" : "png");
  bool written = is_gif     ? write_gif(game, name, error)
                 : is_input ? write_input(game, name, error)
                            : png_write(name, game->picture, SCREENSHOT_SCALE, error);
  if (written) return name;
  free(name);
  return NULL;
}
