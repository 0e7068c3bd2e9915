// Fonts: the two that are built in, and those that a cart cuts from an image.
//
// A glyph is kept as columns, in bands of eight rows: bit N of a column's byte in band B is row
// 8 * B + N. Row 0 is `rise` above the line's top, to leave room for accents.
#pragma once

#include "runtime/base/digest.h"
#include "runtime/grid/grid.h"

enum {
  FONT_BAND_ROWS = 8,
  FONT_MAX_SIDE = 64,
  FONT_PLACEHOLDER = 127, // stands for every character that has no glyph
};

typedef struct Glyph {
  uint32_t code;
  uint32_t advance; // its width and the gap after it
  uint32_t offset;  // into the font's `columns`, where each band takes `advance` bytes
} Glyph;

typedef struct Font {
  int rows, rise, line_height;
  int space;     // the advance of a space
  Glyph *glyphs; // by code
  size_t glyph_count;
  uint8_t *columns; // LANE_COUNT bytes after the last may be read

  // For a cart's own font.
  Arena *arena;
  size_t size;
  int references;
} Font;

// A cart's own font has its glyphs and their columns after it, in one block.
static inline uint64_t font_digest(const Font *font) {
  return digest_add((uint64_t)font->rows, font + 1, font->arena ? font->size - sizeof *font : 0);
}

static inline int font_bands(const Font *font) {
  return (font->rows + FONT_BAND_ROWS - 1) / FONT_BAND_ROWS;
}

void font_sort(Font *font);

// How many rows of cells font_cut needs for these characters, in a grid with room for `per_row`.
int64_t font_rows_needed(const char *characters, size_t size, int per_row);

// Cuts the grid into cells, one for each character along each row, and a newline starts the next
// row. They must fit. What is not empty is ink. The font has one reference. NULL if out of memory.
Font *font_cut(const Grid *grid, const char *characters, size_t size, int width, int height);

// Both take NULL and the built-in fonts too.
Font *font_retain(Font *font);
void font_release(Font *font);

// font_builtin.c

Font *font_small(void);
Font *font_large(void);

// The small font's ASCII again, for speed: nearly all text is that, and needs only six rows.
enum { PLAIN_ROWS = 6, PLAIN_GLYPH_COUNT = 128 };

typedef struct PlainGlyph {
  uint8_t columns[15]; // zeros from the glyph's width on
  uint8_t advance;
} PlainGlyph;

const PlainGlyph *font_plain_glyphs(void);

// What a font shows for a character.
typedef struct Letter {
  const Font *font;       // the small one for a character that a cart's font lacks
  const uint8_t *columns; // NULL if it is blank
  int advance;
} Letter;

Letter font_letter(const Font *font, uint32_t code);
