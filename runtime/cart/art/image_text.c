#include "runtime/cart/art/image_text.h"

#include <inttypes.h>

bool pixel_parse(const Lines *lines, Span row, size_t x, const char *owner, uint8_t *pixel) {
  *pixel = row.text[x] == '.' ? TRANSPARENT : (uint8_t)(row.text[x] - '0');
  if (row.text[x] == '.' || *pixel < COLOR_COUNT) return true;
  int size = (int)text_character_size(row.text + x, row.size - x);
  return lines_fail(lines, "'%.*s' in %s is not a colour: use 0 to 7, or '.' for none",
                    MAX(size, 1), row.text + x, owner);
}

bool image_parse(Lines *lines, Image *image) {
  for (Span line; lines_next(lines, &line);) {
    Span row = span_take_until(&line, '#');
    if (row.size == 0) continue;
    if (row.size > IMAGE_MAX_SIDE || image->height == IMAGE_MAX_SIDE)
      return lines_fail(lines, "an image has at most %d pixels a side", IMAGE_MAX_SIDE);

    for (size_t x = 0; x < row.size; x++) {
      uint8_t pixel;
      if (!pixel_parse(lines, row, x, "the image", &pixel)) return false;
      cells_put(&image->cells, (int)x, image->height, image_value(pixel));
    }
    if (image->height++ == 0) image->width = (int)row.size;
    if ((int)row.size != image->width)
      return lines_fail(lines, "this row of the image has %d pixels, but the first has %d",
                        (int)row.size, image->width);
  }
  return image->height > 0 || lines_fail(lines, "the image has no rows");
}

void image_write(const Image *image, Bytes *out) {
  for (int y = 0; y < image->height; y++) {
    char row[IMAGE_MAX_SIDE + 1];
    for (int x = 0; x < image->width; x++) {
      int value = cells_get(&image->cells, x, y);
      row[x] = (char)(value ? '0' + value % COLOR_COUNT : '.');
    }
    row[image->width] = '\n';
    text_add_bytes(out, row, (size_t)image->width + 1);
  }
}

bool rgb_parse(Span text, uint32_t *rgb) {
  uint64_t number;
  span_take_prefix(&text, "#");
  if (text.size != 6 || !span_whole(text, 16, 0xffffff, &number)) return false;
  *rgb = (uint32_t)number;
  return true;
}

bool palette_parse(Lines *lines, uint32_t palette[COLOR_COUNT]) {
  int count = 0;
  for (Span line; lines_next(lines, &line);) {
    uint32_t rgb;
    if (line.size == 0) continue;
    if (!rgb_parse(line, &rgb))
      return lines_fail(lines, "a colour is six hex digits, RRGGBB, not '%.*s': export it as HEX",
                        SPAN_SHOWN(line));
    if (count == COLOR_COUNT)
      return lines_fail(lines, "a palette has at most %d colours: delete the rest", COLOR_COUNT);
    for (int color = count++; color < COLOR_COUNT; color++) palette[color] = rgb;
  }
  return count > 0 || lines_fail(lines, "the palette has no colours");
}

void palette_write(const uint32_t palette[COLOR_COUNT], Bytes *out) {
  for (int color = 0; color < COLOR_COUNT; color++)
    text_add_format(out, "%06" PRIx32 "\n", palette[color]);
}
