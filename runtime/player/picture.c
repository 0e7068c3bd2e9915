// A session's picture has the game in its own palette, under menus in the console's.
#include "runtime/base/palette.h"
#include "runtime/output/rgba.h"
#include "runtime/player/session.h"
#include <string.h>

const uint32_t *session_palette(const Session *session) {
  const Console *game = timeline_console(session->timeline);
  return game ? game->host.cart->palette : PALETTE;
}

void session_rgba(const Session *session, uint32_t rgba[SCREEN_PIXELS]) {
  const uint32_t *palette = session_palette(session);
  rgba_from_colors(rgba, session->picture, SCREEN_PIXELS, PALETTE);
  if (memcmp(palette, PALETTE, sizeof PALETTE) == 0) return;

  uint32_t own[COLOR_COUNT];
  rgba_from_colors(own, (const uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7}, COLOR_COUNT, palette);
  for (int i = 0; i < SCREEN_PIXELS; i++)
    if (session->picture[i] >= COLOR_COUNT) rgba[i] = own[session->picture[i] % COLOR_COUNT];
}
