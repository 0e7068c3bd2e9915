#include "runtime/gfx/canvas.h"

#include "runtime/base/work.h"

#include <string.h>

static void refresh(Canvas *canvas) {
  Rect clip = canvas->clip;
  canvas->direct = canvas->target == canvas->screen && canvas->dither == DITHER_SOLID &&
                   clip.left <= 0 && clip.top <= 0 && clip.right >= SCREEN_SIZE &&
                   clip.bottom >= SCREEN_SIZE;
}

bool canvas_init(Canvas *canvas, Arena *arena) {
  Grid *screen = grid_new(arena, SCREEN_SIZE, SCREEN_SIZE);
  if (!screen) return false;
  screen->value_mask = COLOR_COUNT - 1;
  memset(screen->cells, COLOR_COUNT - 1, (size_t)SCREEN_SIZE * SCREEN_SIZE);
  *canvas = (Canvas){.screen = screen, .clip = CLIP_NONE, .dither = DITHER_SOLID};
  canvas_reset_swaps(canvas);
  canvas_draw_to(canvas, NULL);
  return true;
}

void canvas_draw_to(Canvas *canvas, Grid *grid) {
  Grid *previous = canvas->target;
  canvas->target = grid_retain(grid ? grid : canvas->screen);
  grid_release(previous);
  refresh(canvas);
}

void canvas_set_clip(Canvas *canvas, Rect clip) {
  canvas->clip = clip;
  refresh(canvas);
}

void canvas_set_dither(Canvas *canvas, uint16_t dither) {
  canvas->dither = dither;
  refresh(canvas);
}

void canvas_reset_swaps(Canvas *canvas) {
  for (int color = 0; color < COLOR_COUNT; color++) canvas->swaps[color] = (uint8_t)color;
}

void canvas_span(Canvas *canvas, int64_t left, int64_t right, int64_t y, uint8_t value) {
  Rect window = canvas_window(canvas);
  left = MAX(left - canvas->camera_x, window.left);
  right = MIN(right - canvas->camera_x, window.right);
  y -= canvas->camera_y;
  if (left >= right || y < window.top || y >= window.bottom) return;
  canvas_fill(canvas, (Rect){(int)left, (int)y, (int)right, (int)y + 1}, value);
}

void canvas_fill(Canvas *canvas, Rect cells, uint8_t value) {
  if (rect_is_empty(cells)) return;
  for (int y = cells.top; y < cells.bottom; y++) {
    uint8_t *row = grid_row(canvas->target, y);
    for (int x = cells.left; x < cells.right; x++)
      if (canvas->dither >> (y % 4 * 4 + x % 4) & 1) row[x] = value;
    work_charge(2 + (cells.right - cells.left) / 16);
  }
  grid_touch(canvas->target, cells);
}
