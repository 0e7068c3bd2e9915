// Makes the built-in fonts from their art, on first use. They lie outside the arena, and never
// change after that.
#include "runtime/base/lanes.h"
#include "runtime/gfx/accents.h"
#include "runtime/gfx/font_art.h"
#include <assert.h>

enum { MOST_GLYPHS = 512, MOST_COLUMNS = 6000, WIDEST_ART = 12 };

// The Nth of these is drawn as the Nth of those.
static const uint32_t TWINS[] = U"АВЕКНОРСТХІаеокрсухіĐʼ‐‑−";
static const uint32_t DRAWN_AS[] = U"ABEKHOPCTXIaeoĸpcyxiÐ’---";
_Static_assert(sizeof TWINS == sizeof DRAWN_AS, "each has a twin");

typedef struct BuiltinFont {
  Font font;
  Glyph glyphs[MOST_GLYPHS];
  uint8_t columns[MOST_COLUMNS + LANE_COUNT];
  size_t columns_used;
} BuiltinFont;

// A glyph with all its rows in one word for each column. Bit 0 is the font's row 0.
typedef struct Shape {
  uint16_t columns[WIDEST_ART];
  int width;
} Shape;

static Shape read_shape(const FontArt *art, const FontSheet *sheet, size_t left) {
  Shape shape = {.width = (int)strcspn(sheet->rows[0] + left, " ")};
  assert(shape.width < WIDEST_ART);
  for (int x = 0; x < shape.width; x++)
    for (int y = 0; y < art->rows; y++)
      if (sheet->rows[y][left + (size_t)x] == '#') shape.columns[x] |= 1 << (art->rise + y);
  return shape;
}

// Its width is 0 if the art lacks it.
static Shape find_shape(const FontArt *art, uint32_t code) {
  for (const FontSheet *sheet = art->sheets; sheet < art->sheets + art->sheet_count; sheet++) {
    for (size_t index = 0; sheet->characters[index]; index++) {
      if (sheet->characters[index] != code) continue;
      size_t left = 0;
      while (index-- > 0) left += strcspn(sheet->rows[0] + left, " ") + 1;
      return read_shape(art, sheet, left);
    }
  }

  for (size_t i = 0; TWINS[i]; i++)
    if (TWINS[i] == code) return find_shape(art, DRAWN_AS[i]);
  return (Shape){0};
}

static unsigned rows_of(const Shape *shape) {
  unsigned rows = 0;
  for (int x = 0; x < shape->width; x++) rows |= shape->columns[x];
  assert(rows);
  return rows;
}

// An accent above takes the place of a dot, and keeps a row clear of the letter if there is room.
static Shape accented(const FontArt *art, uint32_t code, Shape accent) {
  int accent_top = __builtin_ctz(rows_of(&accent));
  bool is_above = accent_top == art->rise;
  if (is_above && (code == 'i' || code == U'і')) code = U'ı';
  if (is_above && code == 'j') code = U'ȷ';
  Shape letter = find_shape(art, code);

  int lift = 0;
  if (is_above) {
    int accent_bottom = 31 - __builtin_clz(rows_of(&accent));
    lift = MIN(accent_bottom + 2 - __builtin_ctz(rows_of(&letter)), accent_top);
  }

  Shape both = {.width = MAX(letter.width, accent.width)};
  for (int x = 0; x < letter.width; x++)
    both.columns[x + (both.width - letter.width) / 2] = letter.columns[x];
  for (int x = 0; x < accent.width; x++) {
    // The small font's dotless i starts a row below the other small letters.
    unsigned column = lift < 0 ? accent.columns[x] << -lift : accent.columns[x] >> lift;
    both.columns[x + (both.width - accent.width + 1) / 2] |= column;
  }
  return both;
}

static void add_glyph(BuiltinFont *builtin, uint32_t code, Shape shape) {
  Font *font = &builtin->font;
  int advance = shape.width + 1;
  assert(font->glyph_count < MOST_GLYPHS);
  assert(builtin->columns_used + (size_t)(advance * font_bands(font)) <= MOST_COLUMNS);

  font->glyphs[font->glyph_count++] =
      (Glyph){code, (uint32_t)advance, (uint32_t)builtin->columns_used};
  for (int band = 0; band < font_bands(font); band++)
    for (int x = 0; x < advance; x++)
      font->columns[builtin->columns_used++] = (uint8_t)(shape.columns[x] >> band * FONT_BAND_ROWS);
}

static void build(BuiltinFont *builtin, const FontArt *art) {
  builtin->font = (Font){.rows = art->rise + art->rows,
                         .rise = art->rise,
                         .line_height = art->line_height,
                         .space = find_shape(art, ' ').width + 1,
                         .glyphs = builtin->glyphs,
                         .columns = builtin->columns};

  for (const FontSheet *sheet = art->sheets; sheet < art->sheets + art->sheet_count; sheet++) {
    size_t left = 0;
    for (const uint32_t *code = sheet->characters; *code && !is_accent(*code); code++) {
      Shape shape = read_shape(art, sheet, left);
      add_glyph(builtin, *code, shape);
      left += (size_t)shape.width + 1;
    }
  }
  for (const uint32_t *code = TWINS; *code; code++)
    add_glyph(builtin, *code, find_shape(art, *code));

  // These come last, so that a letter which is also drawn whole, such as ď, is found as it is
  // drawn.
  for (const Accent *accent = ACCENTS; accent->code; accent++) {
    Shape shape = find_shape(art, accent->code);
    for (size_t i = 0; accent->letters[i]; i++)
      add_glyph(builtin, accent->composed[i], accented(art, accent->letters[i], shape));
  }
  font_sort(&builtin->font);
}

Font *font_small(void) {
  static BuiltinFont small;
  if (!small.font.glyphs) build(&small, &SMALL_FONT_ART);
  return &small.font;
}

Font *font_large(void) {
  static BuiltinFont large;
  if (!large.font.glyphs) build(&large, &LARGE_FONT_ART);
  return &large.font;
}

static __attribute__((noinline)) void build_plain(PlainGlyph *glyphs) {
  for (uint32_t code = 0; code < PLAIN_GLYPH_COUNT; code++) {
    Letter letter = font_letter(font_small(), code);
    glyphs[code].advance = (uint8_t)letter.advance;
    for (int x = 0; letter.columns && x < letter.advance; x++)
      glyphs[code].columns[x] = letter.columns[x] >> letter.font->rise;
  }
}

const PlainGlyph *font_plain_glyphs(void) {
  static PlainGlyph glyphs[PLAIN_GLYPH_COUNT];
  if (UNLIKELY(!glyphs[0].advance)) build_plain(glyphs);
  return glyphs;
}
