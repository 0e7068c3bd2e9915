// Carts against the frames that SCRIPT-8's renderer draws for the same calls.
#include "runtime/base/palette.h"
#include "runtime/output/png.h"
#include "test/unit/carts.h"
#include "test/unit/unit.h"

#include "test/unit/scratch.h"
#include <stdlib.h>
#include <string.h>

static void compare_frame(const char *png, int frames) {
  Error error = {0};
  uint8_t expected[SCREEN_PIXELS] = {0};
  char *path = text_format("%.*s.cart", (int)(strlen(png) - strlen(".png")), png);
  Console *console = console_from_path(path, NULL);
  free(path);
  if (!png_read(png, expected, PALETTE, &error)) fail_msg("%s", error.message);

  bool ran = console_start(console, STEP_PLAIN);
  for (int frame = 0; ran && frame < frames; frame++)
    ran = console_step(console, (Input){0}, STEP_PLAIN);
  assert_running(console, ran);
  for (int i = 0; i < SCREEN_PIXELS; i++)
    if (console_pixels(console)[i] != expected[i])
      fail_msg("%s: pixel %d, %d is %d, not %d", png, i % SCREEN_SIZE, i / SCREEN_SIZE,
               console_pixels(console)[i], expected[i]);
  console_discard(console);
}

static void compare_frames(const char *folder, int frames) {
  char **found = paths_in(folder, ".png");
  for (size_t i = 0; i < arrlenu(found); i++) compare_frame(found[i], frames);
  texts_free(found);
}

TEST(conformance_carts_match_on_their_first_frame) {
  compare_frames("test/conformance", 1);
}

TEST(benchmark_scenes_match_on_their_sixtieth_frame) {
  compare_frames("test/bench/scenes", 60);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(conformance_carts_match_on_their_first_frame),
      cmocka_unit_test(benchmark_scenes_match_on_their_sixtieth_frame),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
