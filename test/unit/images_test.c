// Sprites, the map, pictures and text against versions that work out each pixel by itself.
#include "runtime/base/turn.h"
#include "runtime/base/work.h"
#include "runtime/gfx/font.h"
#include "runtime/gfx/picture.h"
#include "runtime/gfx/print.h"
#include "runtime/gfx/sprite.h"
#include "test/unit/slow_canvas.h"
#include "test/unit/unit.h"

enum { TRIALS = 800 };

static SpriteSheet sheet;
static TileMap tile_map = {"", MAP_WIDTH, MAP_HEIGHT};

static int make_art(__attribute__((unused)) void **state) {
  Random random = {1};
  uint8_t *pixels = (uint8_t *)&sheet.pixels;
  for (size_t i = 0; i < sizeof sheet.pixels; i++) {
    int color = random_between(&random, -3, COLOR_COUNT - 1);
    pixels[i] = color < 0 ? TRANSPARENT : (uint8_t)color;
  }
  for (int i = 0; i < MAP_WIDTH * MAP_HEIGHT; i++) {
    int cell = random_between(&random, -1000, SPRITE_COUNT);
    if (cell > 0 && i % 3) cell += CELL_FLIP_D * random_between(&random, 0, 7);
    cells_put(&tile_map.layers->cells, i % MAP_WIDTH, i / MAP_WIDTH, (uint16_t)MAX(cell, 0));
  }
  return 0;
}

// Each pixel is a square of side `scale`, and the sprite is turned by `quarters` right angles.
static void slow_sprite(Trial *trial, int64_t x, int64_t y, int number, SpriteStyle style,
                        int scale, int quarters) {
  int size = SPRITE_SIZE * scale;
  for (int i = 0; i < size * size; i++) {
    int dx = i % size, dy = i / size, column = dx / scale, row = dy / scale;
    int pixel =
        sheet.pixels[number][style.flip_v ? 7 - row : row][style.flip_h ? 7 - column : column];
    for (int turn = 0; turn < quarters; turn++) {
      int old_dx = dx;
      dx = size - 1 - dy;
      dy = old_dx;
    }
    uint8_t value = canvas_value(&trial->canvas, CLAMP(pixel - style.brighten, 0, 7));
    if (pixel != TRANSPARENT) slow_plot(trial, x + dx, y + dy, value);
  }
}

static void sprites(Trial *trial) {
  for (int i = 0; i < 30; i++) {
    int64_t x = trial_x(trial, 10), y = trial_y(trial, 10);
    int number = trial_between(trial, 0, SPRITE_COUNT - 1), flips = trial_between(trial, 0, 3);
    SpriteStyle style = sprite_style(i % 2 ? trial_between(trial, -9, 9) : 0, flips & 1, flips & 2);
    int scale = i < 4 ? trial_between(trial, 1, 5) : 1;
    int quarters = i < 4 ? trial_between(trial, -5, 5) : 0;
    if (i < 4)
      gfx_sprite_turned(&trial->canvas, &sheet, x, y, number, style, scale, quarters * 90);
    else
      gfx_sprite(&trial->canvas, &sheet, x, y, number, style);
    slow_sprite(trial, x, y, number, style, scale, quarters & 3);
  }
}

// Against the same sprite with a blank margin, which is too large for the quick way.
TEST(a_turned_sprite_is_as_any_other_picture) {
  Arena *arena = arena_create();
  Canvas quick = {0}, general = {0};
  assert_true(canvas_init(&quick, arena) && canvas_init(&general, arena));
  Grid *grid = grid_new(arena, SPRITE_SIZE + 1, SPRITE_SIZE);
  memset(grid->cells, TRANSPARENT, (size_t)grid->width * SPRITE_SIZE);
  Random random = {2};
  for (int number = 0; number < SPRITE_COUNT; number++) {
    for (int y = 0; y < SPRITE_SIZE; y++)
      memcpy(grid_row(grid, y), sheet.pixels[number][y], SPRITE_SIZE);
    int x = random_between(&random, -9, 128), y = random_between(&random, -9, 128);
    double scale = number % 2 ? 1 : random_between(&random, 1, 60) / 10.0;
    double degrees = number % 5 ? random_between(&random, 0, 35999) / 100.0 : number * 3;
    gfx_sprite_turned(&quick, &sheet, x, y, number, (SpriteStyle){0}, scale, degrees);
    gfx_picture(&general, grid, &(Placement){x + 4 * scale, y + 4 * scale, 4, 4, scale, degrees},
                &(Look){.transparent = TRANSPARENT});
    assert_memory_equal(quick.screen->cells, general.screen->cells, SCREEN_PIXELS);
  }
  arena_destroy(arena);
}

typedef struct PlacedMap {
  const Canvas *canvas;
  int64_t x, y;
} PlacedMap;

static int shade_map(const void *shape, int64_t x, int64_t y) {
  const PlacedMap *placed = shape;
  uint64_t u = (uint64_t)(x - placed->x), v = (uint64_t)(y - placed->y);
  if (u / 8 >= MAP_WIDTH || v / 8 >= MAP_HEIGHT) return -1;
  int cell = cells_get(&tile_map.layers->cells, (int)u / 8, (int)v / 8);
  if (!cell) return -1;
  u = cell & CELL_FLIP_H ? 7 - u % 8 : u % 8;
  v = cell & CELL_FLIP_V ? 7 - v % 8 : v % 8;
  int pixel =
      sheet
          .pixels[(cell & CELL_SPRITE) - 1][cell & CELL_FLIP_D ? u : v][cell & CELL_FLIP_D ? v : u];
  return pixel == TRANSPARENT ? -1 : canvas_value(placed->canvas, pixel);
}

// A corner of the map, or its middle, is in sight.
static void maps(Trial *trial) {
  PlacedMap placed = {&trial->canvas};
  placed.x = trial_x(trial, 9) - (int64_t)trial_between(trial, 0, 2) * MAP_WIDTH * 4;
  placed.y = trial_y(trial, 9) - (int64_t)trial_between(trial, 0, 2) * MAP_HEIGHT * 4;
  gfx_layer(&trial->canvas, &sheet, &tile_map, 0, NULL, placed.x, placed.y);
  slow_shade(trial, shade_map, &placed);
}

typedef struct Picture {
  Grid *grid;
  Placement at;
  Turn turn;
  Look look;
} Picture;

// The value under the pixel's centre, or -1. A centre between two cells belongs to the later one.
static int cell_under(const Picture *picture, int64_t x, int64_t y) {
  const Placement *at = &picture->at;
  const Grid *grid = picture->grid;
  double dx = ((double)x + 0.5 - at->x) / at->scale, dy = ((double)y + 0.5 - at->y) / at->scale;
  double u = at->origin_x + picture->turn.cos * dx + picture->turn.sin * dy;
  double v = at->origin_y - picture->turn.sin * dx + picture->turn.cos * dy;
  int64_t column = (int64_t)floor((at->flip_h ? grid->width - u : u) + 0x1p-20);
  int64_t row = (int64_t)floor((at->flip_v ? grid->height - v : v) + 0x1p-20);
  if (at->wrap) column = (column % grid->width + grid->width) % grid->width;
  if (!grid_contains(grid, column, row)) return -1;
  int value = grid_get(grid, column, row);
  return value == picture->look.transparent ? -1 : value;
}

static int shade_picture(const void *shape, int64_t x, int64_t y) {
  const Picture *picture = shape;
  int value = cell_under(picture, x, y);
  if (value < 0) return -1;
  if (picture->look.lit && cell_under(picture, x, y - 1) < 0) return picture->look.lit[value];
  if (picture->look.shaded && cell_under(picture, x, y + 1) < 0) return picture->look.shaded[value];
  return picture->look.body[value];
}

// Runs of a few values, as ground has.
static Grid *random_ground(Trial *trial) {
  int width = trial_between(trial, 1, trial_chance(trial, 3) ? 6 : 140);
  Grid *grid = grid_new(trial->arena, width, trial_between(trial, 1, 140));
  uint8_t value = 1;
  for (int i = 0; i < grid->width * grid->height; i++) {
    if (trial_chance(trial, 20)) value = (uint8_t)trial_between(trial, -1, 3);
    grid->cells[i] = value;
  }
  return grid;
}

static Placement random_placement(Trial *trial) {
  Placement at = {.scale = 1};
  at.x = (double)trial_x(trial, 20) + trial_between(trial, 0, 3) / 4.0;
  at.y = (double)trial_y(trial, 20) + trial_between(trial, 0, 3) / 4.0;
  at.origin_x = trial_between(trial, 0, 40) / 2.0;
  at.origin_y = trial_between(trial, 0, 40) / 2.0;
  if (trial_chance(trial, 2)) at.scale = trial_between(trial, 1, 40) / 10.0;
  if (trial_chance(trial, 2)) at.degrees = trial_between(trial, -8, 8) * 90;
  if (trial_chance(trial, 3)) at.degrees = trial_between(trial, -400, 400);
  at.flip_h = trial_chance(trial, 4);
  at.flip_v = trial_chance(trial, 4);
  at.wrap = trial_chance(trial, 3);
  return at;
}

static void pictures(Trial *trial) {
  uint8_t tables[3][VALUE_COUNT];
  for (int i = 0; i < 3 * VALUE_COUNT; i++) tables[i % 3][i / 3] = trial_value(trial);
  bool onto_itself = trial_chance(trial, 8);
  Picture picture = {onto_itself ? grid_retain(trial->before) : random_ground(trial)};
  picture.at = random_placement(trial);
  picture.turn = turn_by(picture.at.degrees);
  picture.look = (Look){tables[0], .transparent = trial_between(trial, NO_TRANSPARENCY, 1)};
  if (trial_chance(trial, 2)) picture.look.lit = tables[1];
  if (trial_chance(trial, 2)) picture.look.shaded = tables[2];
  assert_true(gfx_grid(&trial->canvas, onto_itself ? trial->canvas.target : picture.grid,
                       &picture.at, &picture.look));
  slow_shade(trial, shade_picture, &picture);
  grid_release(picture.grid);
}

// The picture is all transparent, so any change is a read from outside it.
static void extreme_pictures(Trial *trial) {
  static const double EXTREMES[] = {0,    1,      1,     1,       30,       64, 0x1p-16,
                                    1e-9, 0x1p31, 1e100, 1.7e308, HUGE_VAL, NAN};
  double numbers[6];
  for (int i = 0; i < 6; i++) {
    numbers[i] = EXTREMES[trial_between(trial, 0, COUNT_OF(EXTREMES) - 1)];
    if (trial_chance(trial, 4)) numbers[i] = -numbers[i];
  }
  Placement at = {numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
  at.wrap = trial_chance(trial, 2);
  Grid *grid = grid_new(trial->arena, 9, 9);
  memset(grid->cells, 3, 81);
  work_left = 0x10000;
  gfx_picture(&trial->canvas, grid, &at, &(Look){.transparent = 3});
  assert_false(work_exhausted());
  grid_release(grid);
}

static void slow_glyph(Trial *trial, int64_t x, int64_t y, const PlainGlyph *glyph, int scale) {
  for (int dy = 0; dy < PLAIN_ROWS * scale; dy++)
    for (int dx = 0; dx < glyph->advance * scale; dx++)
      if (glyph->columns[dx / scale] >> dy / scale & 1) slow_plot(trial, x + dx, y + dy, 6);
}

static void texts(Trial *trial) {
  char text[201] = "";
  int size = trial_between(trial, 0, sizeof text - 1), scale = MAX(1, trial->number % 9 - 3);
  int64_t left = trial_x(trial, 20) - trial_between(trial, 0, size * 3), top = trial_y(trial, 9);
  int64_t x = left, y = top, widest = 0;
  for (int i = 0; i < size; i++) {
    text[i] = (char)trial_between(trial, 0, 127);
    if (text[i] == '\n') {
      x = left;
      y += (int64_t)7 * scale;
      continue;
    }
    const PlainGlyph *glyph = &font_plain_glyphs()[(uint8_t)text[i]];
    slow_glyph(trial, x, y, glyph, scale);
    x += (int64_t)glyph->advance * scale;
    widest = MAX(widest, x - left);
  }
  gfx_print(&trial->canvas, left, top, text, (size_t)size, 6, scale);
  assert_int_equal(gfx_text_width(&trial->canvas, text, (size_t)size) * scale, widest);
}

TEST(sprites_match) {
  run_trials(TRIALS, sprites);
}

TEST(the_map_matches) {
  run_trials(TRIALS / 2, maps);
}

TEST(pictures_show_the_cell_under_each_pixel) {
  run_trials(TRIALS, pictures);
}

TEST(extreme_placements_are_safe_and_cheap) {
  run_trials(2 * TRIALS, extreme_pictures);
}

TEST(text_matches) {
  run_trials(TRIALS, texts);
}

TEST(every_printable_character_has_a_glyph_of_its_own) {
  for (int code = ' '; code <= FONT_PLACEHOLDER; code++) {
    const PlainGlyph *glyph = &font_plain_glyphs()[code];
    assert_int_equal(glyph->columns[glyph->advance - 1], 0);
    for (int other = ' '; other < code; other++)
      if (memcmp(glyph->columns, font_plain_glyphs()[other].columns, sizeof glyph->columns) == 0)
        fail_msg("'%c' looks like '%c'", code, other);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_turned_sprite_is_as_any_other_picture),
      cmocka_unit_test(sprites_match),
      cmocka_unit_test(the_map_matches),
      cmocka_unit_test(pictures_show_the_cell_under_each_pixel),
      cmocka_unit_test(extreme_placements_are_safe_and_cheap),
      cmocka_unit_test(text_matches),
      cmocka_unit_test(every_printable_character_has_a_glyph_of_its_own),
  };
  return cmocka_run_group_tests(tests, make_art, NULL);
}
