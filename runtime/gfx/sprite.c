// A sprite is four vectors of two rows each, and is flipped and recoloured in that form.
#include "runtime/gfx/sprite.h"

#include "runtime/gfx/pen.h"
#include "runtime/gfx/picture.h"

enum {
  WORK_PER_STYLE = 10,
  WORK_PER_SWAP = 2,
  WORK_PER_CUT_SPRITE = 15,
  WORK_PER_TURN = 10,
  WORK_PER_TILE = 5
};

enum { ROW_PAIRS = SPRITE_SIZE / 2, SPRITE_BYTES = SPRITE_SIZE * SPRITE_SIZE };

ALWAYS_INLINE uint64_t load_row(const uint8_t *from) {
  uint64_t row;
  memcpy(&row, from, sizeof row);
  return row;
}

ALWAYS_INLINE void store_row(uint8_t *to, uint64_t row) {
  memcpy(to, &row, sizeof row);
}

// TRANSPARENT is the only pixel with its top bit set.
ALWAYS_INLINE Lanes transparent_in(Lanes pixels) {
  return (Lanes)((SignedLanes)pixels < 0);
}

ALWAYS_INLINE Lanes flipped_pair(const uint8_t *sprite, int pair, SpriteStyle style) {
  int turn_over = style.flip_v ? SPRITE_SIZE - 1 : 0;
  uint64_t upper = load_row(sprite + (ptrdiff_t)((2 * pair) ^ turn_over) * SPRITE_SIZE);
  uint64_t lower = load_row(sprite + (ptrdiff_t)((2 * pair + 1) ^ turn_over) * SPRITE_SIZE);
  if (!style.flip_h) return (Lanes)(LaneHalves){upper, lower};
  return (Lanes)(LaneHalves){__builtin_bswap64(upper), __builtin_bswap64(lower)};
}

ALWAYS_INLINE Lanes brightened(Lanes pixels, SignedLanes amount) {
  SignedLanes colors = (SignedLanes)pixels - amount;
  colors = (colors | (colors >= COLOR_COUNT)) & ~(colors < 0) & (COLOR_COUNT - 1);
  return (Lanes)colors | transparent_in(pixels);
}

ALWAYS_INLINE unsigned swaps_in_force(const Canvas *canvas) {
  return canvas->target == canvas->screen ? canvas->swapped : 0;
}

static void restyle(const Canvas *canvas, const uint8_t *sprite, SpriteStyle style, uint8_t *out) {
  SignedLanes amount = (SignedLanes)lanes_of((uint8_t)style.brighten);
  Lanes unswapped[ROW_PAIRS], pairs[ROW_PAIRS];
  work_charge(WORK_PER_STYLE);
#pragma GCC unroll 4
  for (int i = 0; i < ROW_PAIRS; i++)
    pairs[i] = unswapped[i] = brightened(flipped_pair(sprite, i, style), amount);
  for (unsigned rest = swaps_in_force(canvas); rest; rest &= rest - 1) {
    work_charge(WORK_PER_SWAP);
    uint8_t color = (uint8_t)__builtin_ctz(rest);
    Lanes from = lanes_of(color), change = lanes_of(color ^ canvas->swaps[color]);
#pragma GCC unroll 4
    for (int i = 0; i < ROW_PAIRS; i++) pairs[i] ^= (Lanes)(unswapped[i] == from) & change;
  }
#pragma GCC unroll 4
  for (int i = 0; i < ROW_PAIRS; i++) lanes_store(out + (ptrdiff_t)i * LANE_COUNT, pairs[i]);
}

// The whole sprite is in sight, and there is no dither.
ALWAYS_INLINE void blit_whole(uint8_t *at, ptrdiff_t stride, const uint8_t *sprite) {
#pragma GCC unroll 4
  for (int pair = 0; pair < ROW_PAIRS; pair++, at += 2 * stride, sprite += LANE_COUNT) {
    Lanes pixels = lanes_load(sprite);
    Lanes under = (Lanes)(LaneHalves){load_row(at), load_row(at + stride)};
    LaneHalves rows = (LaneHalves)lanes_select(transparent_in(pixels), under, pixels);
    store_row(at, rows[0]);
    store_row(at + stride, rows[1]);
  }
}

// `cells` is the part in sight of a sprite whose corner is at cell x, y.
static void blit_part(Pen pen, Rect cells, int x, int y, const uint8_t *sprite) {
  // The row is stamped from the sprite's own left edge, which may lie in the grid's slack.
  Lanes columns = lanes_first(cells.right - x) & ~lanes_first(cells.left - x);
  work_charge(WORK_PER_CUT_SPRITE);
  for (int row = cells.top; row < cells.bottom; row++) {
    Lanes pixels = (Lanes)(LaneHalves){load_row(sprite + (ptrdiff_t)(row - y) * SPRITE_SIZE), 0};
    pen_stamp(pen, x, row, columns & ~transparent_in(pixels), pixels);
  }
}

ALWAYS_INLINE void blit(Pen pen, Rect window, bool solid, int x, int y, const uint8_t *sprite) {
  Rect box = {x, y, x + SPRITE_SIZE, y + SPRITE_SIZE};
  if (solid && x >= window.left && y >= window.top && box.right <= window.right &&
      box.bottom <= window.bottom)
    blit_whole(pen_at(pen, x, y), pen.stride, sprite);
  else
    blit_part(pen, rect_intersect(box, window), x, y, sprite);
}

void gfx_sprite(Canvas *canvas, const SpriteSheet *sheet, int64_t x, int64_t y, int64_t number,
                SpriteStyle style) {
  Rect cells = canvas_cells(canvas, x, y, x + SPRITE_SIZE, y + SPRITE_SIZE);
  if ((uint64_t)number >= SPRITE_COUNT || rect_is_empty(cells)) return;
  const uint8_t *sprite = (const uint8_t *)&sheet->pixels[number];
  uint8_t styled[SPRITE_BYTES];
  if (style.brighten || style.flip_h || style.flip_v || swaps_in_force(canvas)) {
    restyle(canvas, sprite, style, styled);
    sprite = styled;
  }
  work_charge(WORK_PER_TURN);
  blit(pen_down(canvas, cells), cells, canvas->dither == DITHER_SOLID, (int)(x - canvas->camera_x),
       (int)(y - canvas->camera_y), sprite);
}

void gfx_sprite_turned(Canvas *canvas, const SpriteSheet *sheet, int64_t x, int64_t y,
                       int64_t number, SpriteStyle style, double scale, double degrees) {
  if ((uint64_t)number >= SPRITE_COUNT) return;
  uint8_t styled[GRID_SLACK + SPRITE_BYTES + GRID_SLACK] = {0};
  Grid grid = {.cells = styled + GRID_SLACK, .width = SPRITE_SIZE, .height = SPRITE_SIZE};
  restyle(canvas, (const uint8_t *)&sheet->pixels[number], style, grid.cells);
  const double middle = SPRITE_SIZE / 2.0;
  Placement placement = {
      (double)x + middle * scale, (double)y + middle * scale, middle, middle, scale, degrees};
  gfx_picture(canvas, &grid, &placement, &(Look){.transparent = TRANSPARENT});
}

void gfx_map(Canvas *canvas, const SpriteSheet *sheet, const TileMap *map, int64_t x, int64_t y) {
  Rect cells = canvas_cells(canvas, x, y, x + (int64_t)MAP_WIDTH * SPRITE_SIZE,
                            y + (int64_t)MAP_HEIGHT * SPRITE_SIZE);
  if (rect_is_empty(cells)) return;
  int left = (int)(x - canvas->camera_x), top = (int)(y - canvas->camera_y);
  Rect tiles = {(cells.left - left) / SPRITE_SIZE, (cells.top - top) / SPRITE_SIZE,
                (cells.right - 1 - left) / SPRITE_SIZE + 1,
                (cells.bottom - 1 - top) / SPRITE_SIZE + 1};
  work_charge(WORK_PER_TILE * (int64_t)(tiles.right - tiles.left) * (tiles.bottom - tiles.top));

  Pen pen = pen_down(canvas, cells);
  bool solid = canvas->dither == DITHER_SOLID, swapped = swaps_in_force(canvas);
  for (int row = tiles.top; row < tiles.bottom; row++) {
    for (int column = tiles.left; column < tiles.right; column++) {
      unsigned cell = map->cells[row][column];
      if (cell == 0) continue;
      const uint8_t *sprite = (const uint8_t *)&sheet->pixels[cell - 1];
      uint8_t styled[SPRITE_BYTES];
      if (swapped) restyle(canvas, sprite, (SpriteStyle){0}, styled);
      blit(pen, cells, solid, left + column * SPRITE_SIZE, top + row * SPRITE_SIZE,
           swapped ? styled : sprite);
    }
  }
}
