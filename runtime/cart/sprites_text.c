#include "runtime/cart/sprites_text.h"

typedef struct SpriteReader {
  Lines *lines;
  SpriteSheet *sheet;
  SpriteSources *sources;
  int number; // of the sprite being read; -1 before the first
  int heading_line, rows;
} SpriteReader;

void sprites_clear(SpriteSheet *sheet) {
  memset(sheet, 0, sizeof *sheet);
  memset(sheet->pixels, TRANSPARENT, sizeof sheet->pixels);
}

static bool finish_sprite(SpriteReader *reader) {
  if (reader->number < 0) return true;
  reader->sheet->defined[reader->number] = true;
  if (reader->rows == SPRITE_SIZE) return true;
  if (reader->rows == 0 && reader->number < reader->sources->in_image) return true;
  reader->lines->number = reader->heading_line;
  if (reader->rows == 0 && reader->sources->in_image > 0)
    return lines_fail(reader->lines, "sprite %d has no rows, and sprites.png ends with sprite %d",
                      reader->number, reader->sources->in_image - 1);
  return lines_fail(reader->lines, "sprite %d has %d rows, but needs 8", reader->number,
                    reader->rows);
}

static bool read_type(const Lines *lines, Span text, uint8_t *type) {
  Span value = text;
  uint64_t number;
  if (!span_is(span_take_until(&value, '='), "type"))
    return lines_fail(lines, "only type=N may follow a sprite's number, not '%.*s'",
                      SPAN_SHOWN(text));
  if (!span_whole(span_trim(value), 10, UINT8_MAX, &number))
    return lines_fail(lines, "'%.*s' is not a type: write type=N, from 0 to 255", SPAN_SHOWN(text));
  *type = (uint8_t)number;
  return true;
}

static bool read_heading(SpriteReader *reader, Span line) {
  Span word = span_take_word(&line);
  uint64_t number;
  if (!span_whole(word, 10, SPRITE_COUNT - 1, &number))
    return lines_fail(reader->lines, "a sprite's number is from 0 to 255, not '%.*s'",
                      SPAN_SHOWN(word));
  if (reader->sources->in_text[number])
    return lines_fail(reader->lines, "sprite %d is defined twice", (int)number);
  reader->sources->in_text[number] = true;
  reader->number = (int)number;
  reader->heading_line = reader->lines->number;
  reader->rows = 0;
  line = span_trim(line);
  return line.size == 0 || read_type(reader->lines, line, &reader->sheet->types[number]);
}

static bool read_row(SpriteReader *reader, Span line) {
  const Lines *lines = reader->lines;
  int number = reader->number;
  if (number < 0 || reader->rows == SPRITE_SIZE)
    return lines_fail(lines, "expected the start of a sprite, such as @%d, not '%.*s'%s",
                      MIN(number + 1, SPRITE_COUNT - 1), SPAN_SHOWN(line),
                      number < 0 ? "" : ": a sprite has 8 rows");
  if (reader->sheet->defined[number])
    return lines_fail(lines, "sprite %d is defined twice: it is also in sprites.png", number);
  uint8_t *row = reader->sheet->pixels[number][reader->rows++];
  for (size_t x = 0; x < line.size; x++) {
    char pixel = line.text[x];
    if (pixel != '.' && (pixel < '0' || pixel >= '0' + COLOR_COUNT)) {
      int size = (int)text_character_size(line.text + x, line.size - x);
      return lines_fail(lines, "'%.*s' in sprite %d is not a colour: use 0 to 7, or '.' for none",
                        MAX(size, 1), line.text + x, number);
    }
    if (x < SPRITE_SIZE) row[x] = pixel == '.' ? TRANSPARENT : (uint8_t)(pixel - '0');
  }
  return line.size == SPRITE_SIZE ||
         lines_fail(lines, "this row of sprite %d has %zu pixels, but needs 8", number, line.size);
}

bool sprites_parse(Lines *lines, SpriteSheet *sheet, SpriteSources *sources) {
  SpriteReader reader = {lines, sheet, sources, .number = -1};
  for (Span whole; lines_next(lines, &whole);) {
    Span line = span_take_until(&whole, '#');
    if (span_take_prefix(&line, "@")) {
      if (!finish_sprite(&reader) || !read_heading(&reader, line)) return false;
    } else if (line.size > 0 && !read_row(&reader, line)) {
      return false;
    }
  }
  return finish_sprite(&reader);
}

void sprites_write(const SpriteSheet *sheet, Bytes *out) {
  for (int number = 0; number < SPRITE_COUNT; number++) {
    if (!sheet->defined[number]) continue;
    text_add_format(out, "@%d", number);
    if (sheet->types[number]) text_add_format(out, " type=%d", sheet->types[number]);
    text_add_char(out, '\n');
    for (int y = 0; y < SPRITE_SIZE; y++) {
      const uint8_t *row = sheet->pixels[number][y];
      for (int x = 0; x < SPRITE_SIZE; x++)
        text_add_char(out, row[x] == TRANSPARENT ? '.' : '0' + row[x]);
      text_add_char(out, '\n');
    }
  }
}
