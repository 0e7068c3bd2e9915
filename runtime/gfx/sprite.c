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

static int flipped_sprite(const SpriteSheet *sheet, SpriteBlock block, SpriteStyle style,
                          int column, int row) {
  return block_sprite(sheet, block, style.flip_h ? block.columns - 1 - column : column,
                      style.flip_v ? block.rows - 1 - row : row);
}

static bool draw_turned_block(Canvas *canvas, const SpriteSheet *sheet, SpriteBlock block,
                              SpriteStyle style, const Placement *placement) {
  Grid *grid =
      grid_new(canvas->screen->arena, block.columns * SPRITE_SIZE, block.rows * SPRITE_SIZE);
  if (!grid) return false;
  for (int i = 0; i < block.columns * block.rows; i++) {
    int column = i % block.columns, row = i / block.columns;
    int number = flipped_sprite(sheet, block, style, column, row);
    uint8_t styled[SPRITE_SIZE][SPRITE_SIZE];
    memset(styled, TRANSPARENT, sizeof styled);
    if (number >= 0)
      restyle(canvas, (const uint8_t *)&sheet->pixels[number], style, (uint8_t *)styled);
    for (int y = 0; y < SPRITE_SIZE; y++)
      memcpy(grid_row(grid, row * SPRITE_SIZE + y) + (ptrdiff_t)column * SPRITE_SIZE, styled[y],
             SPRITE_SIZE);
  }
  gfx_picture(canvas, grid, placement, &(Look){.transparent = TRANSPARENT});
  grid_release(grid);
  return true;
}

bool gfx_block(Canvas *canvas, const SpriteSheet *sheet, int64_t x, int64_t y, SpriteBlock block,
               SpriteStyle style, double scale, double degrees) {
  work_charge((int64_t)WORK_PER_TILE * block.columns * block.rows);
  if (scale == 1 && degrees == 0) {
    for (int row = 0; row < block.rows; row++)
      for (int column = 0; column < block.columns; column++)
        gfx_sprite(canvas, sheet, x + (int64_t)column * SPRITE_SIZE, y + (int64_t)row * SPRITE_SIZE,
                   flipped_sprite(sheet, block, style, column, row), style);
    return true;
  }
  if (block.columns * block.rows == 1) {
    gfx_sprite_turned(canvas, sheet, x, y, block.first, style, scale, degrees);
    return true;
  }

  double middle_x = block.columns * SPRITE_SIZE / 2.0, middle_y = block.rows * SPRITE_SIZE / 2.0;
  Placement placement = {(double)x + middle_x * scale,
                         (double)y + middle_y * scale,
                         middle_x,
                         middle_y,
                         scale,
                         degrees};
  return draw_turned_block(canvas, sheet, block, style, &placement);
}

// Exchanges the squares of side `size` above and below the diagonal of each square twice as large.
ALWAYS_INLINE void exchange_squares(uint64_t *rows, int size, uint64_t left_columns) {
#pragma GCC unroll 8
  for (int y = 0; y < SPRITE_SIZE; y++) {
    if (y & size) continue;
    uint64_t change = (rows[y] >> 8 * size ^ rows[y + size]) & left_columns;
    rows[y] ^= change << 8 * size;
    rows[y + size] ^= change;
  }
}

static void restyle_cell(const Canvas *canvas, const SpriteSheet *sheet, unsigned cell,
                         uint8_t *out) {
  uint64_t rows[SPRITE_SIZE];
  memcpy(rows, sheet->pixels[(cell & CELL_SPRITE) - 1], sizeof rows);
  if (cell & CELL_FLIP_D) {
    exchange_squares(rows, 4, 0x00000000ffffffff);
    exchange_squares(rows, 2, 0x0000ffff0000ffff);
    exchange_squares(rows, 1, 0x00ff00ff00ff00ff);
  }
  restyle(canvas, (const uint8_t *)rows, (SpriteStyle){0, cell & CELL_FLIP_H, cell & CELL_FLIP_V},
          out);
}

// The cells of a row from `left` up to `right`, which are in `buffer` unless the cart's will do.
ALWAYS_INLINE const uint16_t *row_of_tiles(const Cells *cells, const LayerEdits *edits, int left,
                                           int right, int y, uint16_t *buffer) {
  if (!edits && y < cells->height && right <= cells->stride) return cells_row(cells, y);

  // Eight cells at a time, which never straddle a chunk or the end of a row.
  typedef uint16_t Eight __attribute__((vector_size(LANE_COUNT)));
  for (int x = left & ~7; x < right; x += 8) {
    const uint16_t *chunk = edits ? edits->chunks[chunk_of((unsigned)x, (unsigned)y)] : NULL;
    Eight own = {0}, set = {0};
    if (y < cells->height && x < cells->stride) own = (Eight)lanes_load(cells_row(cells, y) + x);
    if (chunk) set = (Eight)lanes_load(chunk + place_in_chunk((unsigned)x, (unsigned)y));
    lanes_store(buffer + x, lanes_select((Lanes)(set == 0), (Lanes)own, (Lanes)(set - 1)));
  }
  return buffer;
}

void gfx_layer(Canvas *canvas, const SpriteSheet *sheet, const TileMap *map, int layer,
               const LayerEdits *edits, int64_t x, int64_t y) {
  Rect cells = canvas_cells(canvas, x, y, x + (int64_t)map->width * SPRITE_SIZE,
                            y + (int64_t)map->height * SPRITE_SIZE);
  if (rect_is_empty(cells)) return;
  int left = (int)(x - canvas->camera_x), top = (int)(y - canvas->camera_y);
  Rect tiles = {(cells.left - left) / SPRITE_SIZE, (cells.top - top) / SPRITE_SIZE,
                (cells.right - 1 - left) / SPRITE_SIZE + 1,
                (cells.bottom - 1 - top) / SPRITE_SIZE + 1};
  work_charge(WORK_PER_TILE * (int64_t)(tiles.right - tiles.left) * (tiles.bottom - tiles.top));

  Pen pen = pen_down(canvas, cells);
  bool solid = canvas->dither == DITHER_SOLID;
  unsigned last_plain_cell = swaps_in_force(canvas) ? 0 : SPRITE_COUNT;
  Rect whole = {(cells.left - left + SPRITE_SIZE - 1) / SPRITE_SIZE,
                (cells.top - top + SPRITE_SIZE - 1) / SPRITE_SIZE,
                (cells.right - left) / SPRITE_SIZE,
                (cells.bottom - top) / SPRITE_SIZE}; // the tiles that are not cut
  uint16_t buffer[MAP_MAX_SIDE];
  for (int row = tiles.top; row < tiles.bottom; row++) {
    const uint16_t *line =
        row_of_tiles(&map->layers[layer].cells, edits, tiles.left, tiles.right, row, buffer);
    int line_top = top + row * SPRITE_SIZE;
    unsigned whole_count = solid && row >= whole.top && row < whole.bottom
                               ? (unsigned)MAX(whole.right - whole.left, 0)
                               : 0;
    for (int column = tiles.left; column < tiles.right; column++) {
      unsigned cell = line[column];
      uint8_t styled[SPRITE_BYTES];
      const uint8_t *sprite = styled;
      if (LIKELY(cell - 1 < last_plain_cell))
        sprite = (const uint8_t *)&sheet->pixels[cell - 1];
      else if (cell == 0)
        continue;
      else
        restyle_cell(canvas, sheet, cell, styled);

      int at = left + column * SPRITE_SIZE;
      if (LIKELY((unsigned)(column - whole.left) < whole_count))
        blit_whole(pen_at(pen, at, line_top), pen.stride, sprite);
      else
        blit_part(
            pen,
            rect_intersect((Rect){at, line_top, at + SPRITE_SIZE, line_top + SPRITE_SIZE}, cells),
            at, line_top, sprite);
    }
  }
}
