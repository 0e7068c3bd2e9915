#include "runtime/cart/art/sprites_text.h"

#include "runtime/base/list.h"
#include "runtime/cart/art/fields.h"
#include "runtime/cart/art/image_text.h"

enum { PADDING_LIMIT = 255 };

typedef struct SpriteReader {
  Lines *lines;
  SpriteSheet *sheet;
  SpriteNotes *notes;
  int number; // of the sprite being read; -1 before the first
  int heading_line, rows;
  char name[sizeof "sprite 4095"];
} SpriteReader;

static bool finish_sprite(SpriteReader *reader) {
  if (reader->number < 0 || reader->rows == SPRITE_SIZE) return true;
  if (reader->rows == 0 && reader->notes->has_image) return true;
  reader->lines->number = reader->heading_line;
  return lines_fail(reader->lines, "sprite %d has %d rows, but needs 8", reader->number,
                    reader->rows);
}

static bool read_sheet_field(SpriteReader *reader, Field field) {
  const Lines *lines = reader->lines;
  SheetCut *cut = &reader->notes->cut;
  if (span_is(field.key, "margin"))
    return field_whole(lines, field, 0, PADDING_LIMIT, &cut->margin);
  if (span_is(field.key, "spacing"))
    return field_whole(lines, field, 0, PADDING_LIMIT, &cut->spacing);
  if (span_is(field.key, "transparent"))
    return rgb_parse(field.value, &cut->transparent) ||
           lines_fail(lines, "transparent is a colour, RRGGBB, not '%.*s'",
                      SPAN_SHOWN(field.value));
  if (!span_is(field.key, "columns"))
    return field_refuse(lines, field, "columns=N, margin=N, spacing=N and transparent=RRGGBB");
  reader->notes->columns_line = *lines;
  return field_whole(lines, field, 1, SPRITE_COUNT, &reader->sheet->columns);
}

static bool read_sheet(SpriteReader *reader, Span line) {
  reader->notes->has_sheet_line = true;
  for (Field field; (field = field_next(&line)).kind != FIELD_END;)
    if (!read_sheet_field(reader, field)) return false;
  return true;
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
    return lines_fail(reader->lines, "a sprite's number is from 0 to %d, not '%.*s'",
                      SPRITE_COUNT - 1, SPAN_SHOWN(word));
  if (reader->sheet->defined[number])
    return lines_fail(reader->lines, "sprite %d is defined twice", (int)number);

  reader->sheet->defined[number] = true;
  arrput(reader->notes->headings, ((SpriteHeading){(int)number, false, *reader->lines}));
  reader->number = (int)number;
  reader->heading_line = reader->lines->number;
  reader->rows = 0;
  snprintf(reader->name, sizeof reader->name, "sprite %u", (unsigned)number % SPRITE_COUNT);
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
  if (reader->rows == 0) arrlast(reader->notes->headings) = (SpriteHeading){number, true, *lines};

  uint8_t *row = reader->sheet->pixels[number][reader->rows++], spare;
  for (size_t x = 0; x < line.size; x++)
    if (!pixel_parse(lines, line, x, reader->name, x < SPRITE_SIZE ? &row[x] : &spare))
      return false;
  return line.size == SPRITE_SIZE ||
         lines_fail(lines, "this row of sprite %d has %zu pixels, but needs 8", number, line.size);
}

bool sprites_parse(Lines *lines, SpriteSheet *sheet, SpriteNotes *notes) {
  SpriteReader reader = {lines, sheet, notes, .number = -1};
  for (Span whole; lines_next(lines, &whole);) {
    Span fields = whole, line = span_take_until(&whole, '#');
    if (span_is(span_take_word(&fields), "sheet")) {
      if (!read_sheet(&reader, fields)) return false;
    } else if (span_take_prefix(&line, "@")) {
      if (!finish_sprite(&reader) || !read_heading(&reader, line)) return false;
    } else if (line.size > 0 && !read_row(&reader, line)) {
      return false;
    }
  }
  return finish_sprite(&reader);
}

void sprites_write(const SpriteSheet *sheet, bool with_columns, Bytes *out) {
  if (with_columns && sheet->columns != SHEET_COLUMNS)
    text_add_format(out, "sheet columns=%d\n", sheet->columns);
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
