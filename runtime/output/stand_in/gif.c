// Takes the place of runtime/output/gif.c in a build without giflib.
#include "runtime/output/gif.h"

struct Gif {
  char unused;
};

Gif *gif_begin(const uint32_t *palette, int scale) {
  (void)palette, (void)scale;
  static Gif nothing;
  return &nothing;
}

void gif_add(Gif *gif, const uint8_t *pixels) {
  (void)gif;
  (void)pixels;
}

bool gif_finish(Gif *gif, const char *path, Error *error) {
  (void)gif;
  return fail_at(error, ERROR_USAGE, path, 0,
                 "this dusk8 was built without giflib, so it writes no GIFs");
}
