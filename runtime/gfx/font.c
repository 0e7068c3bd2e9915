#include "runtime/gfx/font.h"

#include "runtime/base/lanes.h"
#include "runtime/base/work.h"
#include "runtime/gfx/accents.h"
#include <stdlib.h>

enum { SPACES_IN_A_TAB = 4, WORK_PER_GLYPH = 150 };

// The first glyph with this code, or NULL.
static const Glyph *font_find(const Font *font, uint32_t code) {
  size_t low = 0, high = font->glyph_count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (font->glyphs[middle].code < code)
      low = middle + 1;
    else
      high = middle;
  }
  return low < font->glyph_count && font->glyphs[low].code == code ? &font->glyphs[low] : NULL;
}

static int compare_glyphs(const void *first, const void *second) {
  const Glyph *a = first, *b = second;
  if (a->code != b->code) return a->code < b->code ? -1 : 1;
  return (a->offset > b->offset) - (a->offset < b->offset);
}

void font_sort(Font *font) {
  qsort(font->glyphs, font->glyph_count, sizeof(Glyph), compare_glyphs);
}

static bool is_space(uint32_t code) {
  return code == ' ' || code == 0xa0 || code == 0x202f || (code >= 0x2000 && code <= 0x200a);
}

// Soft hyphens, joiners, direction marks, variation selectors and accents that compose with
// nothing.
static bool is_invisible(uint32_t code) {
  return code == '\r' || code == 0xad || (code >= 0x200b && code <= 0x200f) ||
         (code >= 0xfe00 && code <= 0xfe0f) || code == 0xfeff || is_accent(code);
}

Letter font_letter(const Font *font, uint32_t code) {
  const Glyph *glyph = font_find(font, code);
  if (!glyph) {
    if (is_space(code)) return (Letter){font, NULL, font->space};
    if (code == '\t') return (Letter){font, NULL, SPACES_IN_A_TAB * font->space};
    if (is_invisible(code)) return (Letter){font};
    if (font->arena) return font_letter(font_small(), code);
    glyph = font_find(font, FONT_PLACEHOLDER);
  }
  return (Letter){font, font->columns + glyph->offset, (int)glyph->advance};
}

// Goes through the characters of a cart's font, and the cells that they are in.
typedef struct Cutter {
  const char *text, *end;
  int per_row;
  uint32_t code;
  int column;
  int64_t row;
} Cutter;

static Cutter start_cutting(const char *characters, size_t size, int per_row) {
  work_charge(8 * (int64_t)size);
  return (Cutter){characters, characters + size, per_row, .column = -1};
}

static bool next_cell(Cutter *cutter) {
  while (cutter->text < cutter->end) {
    cutter->code = take_composed(&cutter->text, cutter->end);
    if (cutter->code == '\n') {
      cutter->column = cutter->per_row - 1;
      continue;
    }

    if (++cutter->column == cutter->per_row) {
      cutter->column = 0;
      cutter->row++;
    }
    return true;
  }
  return false;
}

int64_t font_rows_needed(const char *characters, size_t size, int per_row) {
  Cutter cutter = start_cutting(characters, size, per_row);
  while (next_cell(&cutter)) continue;
  return cutter.row + 1;
}

static void cut_glyph(const Grid *grid, Rect cell, uint8_t *columns) {
  int width = cell.right - cell.left;
  for (int y = 0; y < cell.bottom - cell.top; y++) {
    const uint8_t *row = grid_row(grid, cell.top + y) + cell.left;
    for (int x = 0; x < width; x++)
      if (row[x]) columns[y / FONT_BAND_ROWS * width + x] |= (uint8_t)(1 << y % FONT_BAND_ROWS);
  }
  work_charge(WORK_PER_GLYPH + rect_area(cell));
}

Font *font_cut(const Grid *grid, const char *characters, size_t size, int width, int height) {
  Font shape = {.rows = height, .line_height = height, .space = width};
  Cutter start = start_cutting(characters, size, grid->width / width);
  for (Cutter cutter = start; next_cell(&cutter);) shape.glyph_count++;

  size_t glyph_size = (size_t)font_bands(&shape) * (size_t)width;
  shape.size = sizeof(Font) + shape.glyph_count * (sizeof(Glyph) + glyph_size) + LANE_COUNT;
  Font *font = arena_alloc(grid->arena, shape.size);
  if (!font) return NULL;
  *font = shape;
  font->arena = grid->arena;
  font->references = 1;
  font->glyphs = (Glyph *)(font + 1);
  font->columns = (uint8_t *)(font->glyphs + font->glyph_count);

  size_t count = 0;
  for (Cutter cutter = start; next_cell(&cutter) && !work_exhausted(); count++) {
    int left = cutter.column * width, top = (int)cutter.row * height;
    font->glyphs[count] = (Glyph){cutter.code, (uint32_t)width, (uint32_t)(count * glyph_size)};
    cut_glyph(grid, (Rect){left, top, left + width, top + height},
              font->columns + count * glyph_size);
  }
  if (!work_exhausted()) font_sort(font);
  return font;
}

Font *font_retain(Font *font) {
  if (font && font->arena) font->references++;
  return font;
}

void font_release(Font *font) {
  if (font && font->arena && --font->references == 0) arena_free(font->arena, font, font->size);
}
