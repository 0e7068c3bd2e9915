// Glyphs are strips of columns, a byte each. Testing one bit of LANE_COUNT columns gives the mask
// for a row, and a run of plain glyphs is laid out as one strip, to draw four of them at once.
#include "runtime/gfx/print.h"

#include "runtime/gfx/accents.h"
#include "runtime/gfx/pen.h"

enum { BATCH_COLUMNS = 256 };
enum { WORK_PER_BYTE = 2, WORK_PER_PRINT = 10, WORK_PER_LINE = 4, WORK_PER_LETTER = 20 };

ALWAYS_INLINE Lanes row_of(Lanes columns, int row) {
  Lanes bit = lanes_of((uint8_t)(1 << row));
  return (Lanes)((columns & bit) == bit);
}

// The LANE_COUNT columns of pixels from `first` on, of which `count` are wanted.
static Lanes stretched(const uint8_t *columns, int first, int count, int scale) {
  uint8_t pixels[LANE_COUNT] = {0};
  int column = first / scale, repeats = first % scale;
  for (int i = 0; i < MIN(count, LANE_COUNT); i++) {
    pixels[i] = columns[column];
    if (++repeats == scale) column++, repeats = 0;
  }
  return lanes_load(pixels);
}

// LANE_COUNT bytes after the last of the `count` columns may be read.
ALWAYS_INLINE void draw_columns(Canvas *canvas, int64_t x, int64_t y, const uint8_t *columns,
                                int count, int rows, Lanes ink, int scale) {
  Rect cells = canvas_cells(canvas, x, y, x + (int64_t)count * scale, y + (int64_t)rows * scale);
  if (rect_is_empty(cells)) return;
  int origin_x = (int)(x - canvas->camera_x), origin_y = (int)(y - canvas->camera_y);
  pen_charge(cells, (scale == 1 ? 2 : 4) + row_price(canvas->target));
  Pen pen = pen_down(canvas, cells);
  for (int left = cells.left; left < cells.right; left += LANE_COUNT) {
    int wanted = cells.right - left;
    Lanes strip = scale == 1 ? lanes_load(columns + (left - origin_x)) & lanes_first(wanted)
                             : stretched(columns, left - origin_x, wanted, scale);
    if (cells.bottom - cells.top == rows && scale == 1) {
#pragma GCC unroll 6
      for (int row = 0; row < rows; row++)
        pen_stamp(pen, left, cells.top + row, row_of(strip, row), ink);
    } else {
      for (int top = cells.top; top < cells.bottom; top++)
        pen_stamp(pen, left, top, row_of(strip, (top - origin_y) / scale), ink);
    }
  }
}

static void draw_letter(Canvas *canvas, int64_t x, int64_t y, Letter letter, Lanes ink, int scale) {
  const Font *font = letter.font;
  for (int band = 0; letter.columns && band < font_bands(font); band++) {
    int row = band * FONT_BAND_ROWS;
    draw_columns(canvas, x, y + (int64_t)(row - font->rise) * scale,
                 letter.columns + (ptrdiff_t)band * letter.advance, letter.advance,
                 MIN(font->rows - row, FONT_BAND_ROWS), ink, scale);
  }
}

static Letter take_letter(const Canvas *canvas, const char **text, const char *end) {
  work_charge(WORK_PER_LETTER);
  return font_letter(canvas->font ? canvas->font : font_small(), take_composed(text, end));
}

// Whether the next character is a PlainGlyph. One that comes before other bytes may have an accent.
ALWAYS_INLINE bool is_plain(const char *text, const char *end) {
  return text < end && *text != '\n' && (uint8_t)(text[0] | text[1]) < PLAIN_GLYPH_COUNT;
}

// Returns how many columns that took.
ALWAYS_INLINE int draw_plain(Canvas *canvas, int64_t x, int64_t y, const char **text,
                             const char *end, Lanes ink, int scale) {
  const PlainGlyph *glyphs = font_plain_glyphs();
  uint8_t columns[BATCH_COLUMNS + 2 * sizeof(PlainGlyph)];
  int count = 0;
  const char *next = *text;
  for (; is_plain(next, end) && count < BATCH_COLUMNS; next++) {
    // The next glyph overwrites whatever is copied past this one's advance.
    const PlainGlyph *glyph = &glyphs[(uint8_t)*next];
    memcpy(columns + count, glyph, sizeof *glyph);
    count += glyph->advance;
  }
  *text = next;

  lanes_store(columns + count, (Lanes){0});
  draw_columns(canvas, x, y, columns, count, PLAIN_ROWS, ink, scale);
  return count;
}

void gfx_print(Canvas *canvas, int64_t x, int64_t y, const char *text, size_t size, uint8_t value,
               int scale) {
  work_charge(WORK_PER_PRINT + WORK_PER_BYTE * (int64_t)size);
  const char *end = text + size;
  for (int64_t left = x; text < end && !work_exhausted();) {
    if (*text == '\n') {
      text++;
      left = x;
      y += (int64_t)(canvas->font ? canvas->font : font_small())->line_height * scale;
      work_charge(WORK_PER_LINE);
    } else if (LIKELY(!canvas->font && is_plain(text, end))) {
      left += (int64_t)draw_plain(canvas, left, y, &text, end, lanes_of(value), scale) * scale;
    } else {
      Letter letter = take_letter(canvas, &text, end);
      draw_letter(canvas, left, y, letter, lanes_of(value), scale);
      left += (int64_t)letter.advance * scale;
    }
  }
}

int64_t gfx_text_width(const Canvas *canvas, const char *text, size_t size) {
  work_charge(WORK_PER_BYTE * (int64_t)size);
  const PlainGlyph *glyphs = font_plain_glyphs();
  int64_t widest = 0, width = 0;
  for (const char *end = text + size; text < end && !work_exhausted();) {
    if (*text == '\n') {
      text++;
      width = 0;
    } else if (LIKELY(!canvas->font && is_plain(text, end))) {
      width += glyphs[(uint8_t)*text++].advance;
    } else {
      width += take_letter(canvas, &text, end).advance;
    }
    widest = MAX(widest, width);
  }
  return widest;
}
