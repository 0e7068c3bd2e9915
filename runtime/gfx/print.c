// A line is laid out as a strip of columns, a byte each. Testing one bit of LANE_COUNT columns then
// gives the mask for a row of four glyphs at once.
#include "runtime/gfx/print.h"

#include "runtime/base/text.h"
#include "runtime/gfx/font.h"
#include "runtime/gfx/pen.h"

enum { BATCH_COLUMNS = 256, WORK_PER_BYTE = 2, WORK_PER_PRINT = 10, WORK_PER_LINE = 4 };

// `*text` is before `end`, and moves past one character.
ALWAYS_INLINE const Glyph *next_glyph(const char **text, const char *end) {
  uint8_t code = (uint8_t) * *text;
  if (LIKELY(code < FONT_GLYPH_COUNT)) {
    ++*text;
    return &font_glyphs[code];
  }
  size_t size = text_character_size(*text, (size_t)(end - *text));
  *text += MAX(size, 1);
  return &font_glyphs[FONT_PLACEHOLDER];
}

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
static void draw_columns(Canvas *canvas, int64_t x, int64_t y, const uint8_t *columns, int count,
                         Lanes ink, int scale) {
  Rect cells =
      canvas_cells(canvas, x, y, x + (int64_t)count * scale, y + (int64_t)FONT_HEIGHT * scale);
  if (rect_is_empty(cells)) return;
  int origin_x = (int)(x - canvas->camera_x), origin_y = (int)(y - canvas->camera_y);
  pen_charge(cells, (scale == 1 ? 2 : 4) + row_price(canvas->target));
  Pen pen = pen_down(canvas, cells);
  for (int left = cells.left; left < cells.right; left += LANE_COUNT) {
    int wanted = cells.right - left;
    Lanes strip = scale == 1 ? lanes_load(columns + (left - origin_x)) & lanes_first(wanted)
                             : stretched(columns, left - origin_x, wanted, scale);
    if (cells.bottom - cells.top == FONT_HEIGHT && scale == 1) {
#pragma GCC unroll 6
      for (int row = 0; row < FONT_HEIGHT; row++)
        pen_stamp(pen, left, cells.top + row, row_of(strip, row), ink);
    } else {
      for (int top = cells.top; top < cells.bottom; top++)
        pen_stamp(pen, left, top, row_of(strip, (top - origin_y) / scale), ink);
    }
  }
}

void gfx_print(Canvas *canvas, int64_t x, int64_t y, const char *text, size_t size, uint8_t value,
               int scale) {
  work_charge(WORK_PER_PRINT + WORK_PER_BYTE * (int64_t)size);
  uint8_t columns[BATCH_COLUMNS + 2 * sizeof(Glyph)];
  const char *end = text + size;
  for (int64_t left = x; text < end;) {
    int count = 0;
    while (text < end && *text != '\n' && count < BATCH_COLUMNS) {
      // The next glyph overwrites whatever is copied past this one's advance.
      const Glyph *glyph = next_glyph(&text, end);
      memcpy(columns + count, glyph, sizeof *glyph);
      count += glyph->advance;
    }
    lanes_store(columns + count, (Lanes){0});
    draw_columns(canvas, left, y, columns, count, lanes_of(value), scale);
    left += (int64_t)count * scale;
    if (text < end && *text == '\n') {
      text++;
      left = x;
      y += (int64_t)FONT_LINE_HEIGHT * scale;
      work_charge(WORK_PER_LINE);
    }
  }
}

int64_t gfx_text_width(const char *text, size_t size) {
  work_charge(WORK_PER_BYTE * (int64_t)size);
  int64_t widest = 0, width = 0;
  for (const char *end = text + size; text < end;) {
    bool ends_line = *text == '\n';
    int advance = next_glyph(&text, end)->advance;
    width = ends_line ? 0 : width + advance;
    widest = MAX(widest, width);
  }
  return widest;
}
