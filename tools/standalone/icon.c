#include "tools/standalone/icon.h"

#include "api/api.h"
#include "runtime/cart/art/bitmap.h"
#include "runtime/console/console.h"
#include "runtime/os/file.h"
#include "runtime/output/rgba.h"

enum { ICON_FRAMES = 90, PNG_SIZE_LIMIT = 16 << 20, ALPHA = 3 };

void icon_from_screen(const Cart *cart, Icon *icon) {
  _Static_assert((int)ICON_SIZE == SCREEN_SIZE, "the screen is the icon");
  AUTO(Console) *console = console_create(cart, &(ConsoleOptions){.api = api_topics});
  bool running = console_start(console, STEP_QUIET);
  for (int64_t work = 0;
       running && console->machine->frame < ICON_FRAMES && work < CONSOLE_WORK_LIMIT;
       work += console->frame_work)
    running = console_step(console, (Input){0}, STEP_QUIET);

  rgba_from_colors(icon->rgba, console_pixels(console), SCREEN_PIXELS, console->host.cart->palette);
}

bool icon_read(const char *path, Icon *icon, Error *error) {
  AUTO(Bytes) png = {0};
  Bitmap image;
  if (!file_read(path, PNG_SIZE_LIMIT, &png, error)) return false;
  if (!bitmap_decode(path, span_of_bytes(png), &image, error))
    return fail_at(error, ERROR_CART, path, 0, "an icon is a PNG of up to 2048 pixels a side");

  AUTO_FREE uint8_t *rgba = image.rgba;
  if (image.width != image.height)
    return fail_at(error, ERROR_CART, path, 0, "an icon is square, but this is %dx%d", image.width,
                   image.height);
  icon_scale(rgba, (size_t)image.width, icon->rgba, ICON_SIZE);
  return true;
}

// The colours of clear pixels do not count.
static void average(const uint8_t *corner, size_t side, size_t width, size_t height,
                    uint8_t *pixel) {
  uint64_t sums[4] = {0};
  for (size_t y = 0; y < height; y++) {
    for (size_t x = 0; x < width; x++) {
      const uint8_t *from = corner + 4 * (y * side + x);
      for (int channel = 0; channel < ALPHA; channel++)
        sums[channel] += (uint64_t)from[channel] * from[ALPHA];
      sums[ALPHA] += from[ALPHA];
    }
  }

  for (int channel = 0; channel < ALPHA; channel++)
    pixel[channel] = (uint8_t)(sums[channel] / MAX(sums[ALPHA], 1));
  pixel[ALPHA] = (uint8_t)(sums[ALPHA] / (width * height));
}

void icon_scale(const uint8_t *from, size_t from_side, uint8_t *to, size_t to_side) {
  for (size_t y = 0; y < to_side; y++) {
    for (size_t x = 0; x < to_side; x++) {
      size_t left = x * from_side / to_side, right = (x + 1) * from_side / to_side;
      size_t top = y * from_side / to_side, bottom = (y + 1) * from_side / to_side;
      average(from + 4 * (top * from_side + left), from_side, MAX(right - left, 1),
              MAX(bottom - top, 1), to + 4 * (y * to_side + x));
    }
  }
}
