#include "runtime/gfx/canvas.h"

#include "runtime/gfx/pen.h"

enum { WORK_PER_DITHER = 25, WORK_PER_CLEARED_ROW = 4 };
// A grid that stays in the processor's nearest cache is much quicker to clear.
enum { CACHED_CELLS = 32 << 10, CACHED_CELLS_PER_WORK = 128, CELLS_PER_WORK = 16 };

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
  memset(screen->cells, COLOR_COUNT - 1, SCREEN_PIXELS);
  *canvas = (Canvas){.screen = screen, .target = grid_retain(screen), .clip = CLIP_NONE};
  canvas_set_dither(canvas, DITHER_SOLID);
  canvas_reset_swaps(canvas);
  return true;
}

void canvas_draw_to(Canvas *canvas, Grid *grid) {
  Grid *previous = canvas->target;
  if (previous == canvas->screen) {
    canvas->screen_camera_x = canvas->camera_x;
    canvas->screen_camera_y = canvas->camera_y;
    canvas->screen_clip = canvas->clip;
  }

  canvas->target = grid_retain(grid ? grid : canvas->screen);
  grid_release(previous);

  bool is_screen = canvas->target == canvas->screen;
  canvas->camera_x = is_screen ? canvas->screen_camera_x : 0;
  canvas->camera_y = is_screen ? canvas->screen_camera_y : 0;
  canvas_set_clip(canvas, is_screen ? canvas->screen_clip : CLIP_NONE);
}

void canvas_set_font(Canvas *canvas, Font *font) {
  Font *previous = canvas->font;
  canvas->font = font_retain(font);
  font_release(previous);
}

void canvas_set_clip(Canvas *canvas, Rect clip) {
  canvas->clip = clip;
  refresh(canvas);
}

void canvas_set_dither(Canvas *canvas, uint16_t dither) {
  const Lanes column_bits = {1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8};
  canvas->dither = dither;
  work_charge(WORK_PER_DITHER);
  for (int y = 0; y < DITHER_SIZE; y++) {
    Lanes mask = (Lanes)((lanes_of((uint8_t)(dither >> y * DITHER_SIZE)) & column_bits) != 0);
    lanes_store(canvas->dither_masks[y], mask);
    lanes_store(canvas->dither_masks[y] + LANE_COUNT, mask);
  }
  refresh(canvas);
}

uint16_t dither_of(double share) {
  static const uint8_t BAYER_RANKS[] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  uint16_t dither = 0;
  for (int cell = 0; cell < DITHER_SIZE * DITHER_SIZE; cell++)
    dither |= (uint16_t)((share * DITHER_SIZE * DITHER_SIZE >= BAYER_RANKS[cell] + 0.5) << cell);
  return dither;
}

void canvas_swap(Canvas *canvas, int64_t from, int64_t to) {
  from &= COLOR_COUNT - 1;
  to &= COLOR_COUNT - 1;
  canvas->swaps[from] = (uint8_t)to;
  canvas->swapped = (uint8_t)((canvas->swapped & ~(1 << from)) | (from != to) << from);
}

void canvas_reset_swaps(Canvas *canvas) {
  for (int color = 0; color < COLOR_COUNT; color++) canvas->swaps[color] = (uint8_t)color;
  canvas->swapped = 0;
}

void canvas_set_pixel_slowly(Canvas *canvas, int64_t x, int64_t y, int64_t color) {
  Rect cell = canvas_cells(canvas, x, y, x + 1, y + 1);
  if (rect_is_empty(cell)) return;
  pen_plot(pen_down(canvas, cell), cell.left, cell.top, canvas_value(canvas, color));
}

void canvas_clear(Canvas *canvas, int64_t color) {
  Grid *target = canvas->target;
  Rect window = canvas_window(canvas);
  if (rect_is_empty(window)) return;
  int value = (int)(color & target->value_mask);
  size_t width = (size_t)(window.right - window.left), rows = (size_t)(window.bottom - window.top);
  if (width == (size_t)target->width) {
    memset(grid_row(target, window.top), value, width * rows);
  } else {
    for (int y = window.top; y < window.bottom; y++)
      memset(grid_row(target, y) + window.left, value, width);
    work_charge((WORK_PER_CLEARED_ROW + row_price(target)) * (int64_t)rows);
  }
  bool is_cached = rect_area(grid_bounds(target)) <= CACHED_CELLS;
  work_charge((int64_t)(width * rows) / (is_cached ? CACHED_CELLS_PER_WORK : CELLS_PER_WORK));
  grid_touch(target, window);
}

// Rows of LANE_COUNT cells or more need no mask: the last store overlaps the one before.
ALWAYS_INLINE void fill_wide(Pen pen, Rect cells, Lanes ink) {
  int last = cells.right - cells.left - LANE_COUNT;
  int second = MIN(LANE_COUNT, last);
  for (int y = cells.top; y < cells.bottom; y++) {
    uint8_t *row = pen_at(pen, cells.left, y);
    lanes_store(row, ink);
    lanes_store(row + second, ink);
    for (int x = 2 * LANE_COUNT; x < last; x += LANE_COUNT) lanes_store(row + x, ink);
    lanes_store(row + last, ink);
  }
}

void canvas_fill(Canvas *canvas, Rect cells, uint8_t value) {
  if (rect_is_empty(cells)) return;
  Pen pen = pen_down(canvas, cells);
  Lanes ink = lanes_of(value);
  int width = cells.right - cells.left;
  pen_charge(cells, 1);
  if (width < LANE_COUNT) {
    Lanes columns = lanes_first(width);
    for (int y = cells.top; y < cells.bottom; y++) pen_stamp(pen, cells.left, y, columns, ink);
  } else if (canvas->dither == DITHER_SOLID) {
    fill_wide(pen, cells, ink);
  } else {
    for (int y = cells.top; y < cells.bottom; y++) pen_span(pen, cells.left, cells.right, y, ink);
  }
}
