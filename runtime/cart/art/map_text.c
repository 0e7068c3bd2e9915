#include "runtime/cart/art/map_text.h"

#include "runtime/base/list.h"
#include "runtime/cart/art/fields.h"

enum { FLIPS_SHIFT = 13 };

// By a cell's flips: none, transposed, vertical, turned left, horizontal, turned right, upside
// down, and transposed the other way.
static const char MARKS[] = "+tvlhrux";

typedef struct MapReader {
  Lines *lines;
  TileMap *map;
  int y;          // of the next row
  int blank_line; // the first since the last row; or 0
  bool in_objects;
} MapReader;

// Empty cells may lie outside the map: nothing is lost by dropping them.
static bool put_cell(MapReader *reader, int x, uint64_t cell) {
  TileMap *map = reader->map;
  if (cell == 0) return true;
  if (x >= MAP_MAX_SIDE || reader->y >= MAP_MAX_SIDE)
    return lines_fail(reader->lines,
                      "the tile at %d,%d is outside the largest map, of %d columns and rows", x,
                      reader->y, MAP_MAX_SIDE);
  cells_put(&map->layers[map->layer_count - 1].cells, x, reader->y, (uint16_t)cell);
  map->width = MAX(map->width, x + 1);
  map->height = MAX(map->height, reader->y + 1);
  return true;
}

// A table, since a map may have millions of cells. What is no digit is 0, and others are 1 more.
static const uint8_t HEX_VALUES[256] = {
    ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['a'] = 11,
    12,        13, 14, 15, 16, ['A'] = 11, 12, 13, 14, 15, 16};

static bool read_hex_row(MapReader *reader, Span row) {
  for (int x = 0; row.size > 0; x++) {
    char first = row.text[0];
    const char *mark =
        first == '.' || HEX_VALUES[(uint8_t)first] ? NULL : strchr(MARKS, first | 32);
    size_t size = mark ? 4 : 2;
    Span text = {row.text, MIN(row.size, size)};
    row = span_after(row, text.size);
    if (text.size == 2 && first == '.' && text.text[1] == '.') continue;

    unsigned number = 0;
    bool is_valid = text.size == size;
    for (size_t i = mark != NULL; i < text.size; i++) {
      unsigned digit = HEX_VALUES[(uint8_t)text.text[i]];
      is_valid &= digit != 0;
      number = number * 16 + digit - 1;
    }
    if (!is_valid)
      return lines_fail(reader->lines,
                        "'%.*s' at map cell %d,%d is not two hex digits, '..', or one of %s and "
                        "three hex digits",
                        SPAN_SHOWN(text), x, reader->y, MARKS);
    unsigned flips = mark ? (unsigned)(mark - MARKS) << FLIPS_SHIFT : 0;
    if (!put_cell(reader, x, (number + 1) | flips)) return false;
  }
  return true;
}

static bool read_csv_cell(MapReader *reader, Span field, int x) {
  if (field.size >= 2 && field.text[0] == '"' && field.text[field.size - 1] == '"')
    field = span_trim((Span){field.text + 1, field.size - 2});
  int64_t number = -1;
  uint64_t zero;
  Span fraction = field, digits = span_take_until(&fraction, '.');
  bool whole = field.size == 0 || ((fraction.size == 0 || span_whole(fraction, 10, 0, &zero)) &&
                                   span_signed(digits, &number));
  if (whole && number == -1) return true;

  // Tiled keeps a tile's flips in the top three bits of its 32-bit number, signed or not.
  uint32_t sprite = (uint32_t)number << 3 >> 3, flips = (uint32_t)number >> 29;
  if (whole && number >= INT32_MIN && number <= UINT32_MAX && sprite < SPRITE_COUNT)
    return put_cell(reader, x, (sprite + 1) | flips << FLIPS_SHIFT);
  return lines_fail(reader->lines,
                    "'%.*s' at map cell %d,%d is not a sprite from 0 to %d, or -1 for none",
                    SPAN_SHOWN(field), x, reader->y, SPRITE_COUNT - 1);
}

static bool read_csv_row(MapReader *reader, Span row, char separator) {
  for (int x = 0; row.size > 0; x++)
    if (!read_csv_cell(reader, span_take_until(&row, separator), x)) return false;
  return true;
}

// `separator` is 0 for a row of hex.
static bool read_row(MapReader *reader, Span row, char separator) {
  if (reader->in_objects)
    return lines_fail(reader->lines, "expected 'object', or 'layer' before more rows, not '%.*s'",
                      SPAN_SHOWN(row));
  if (reader->blank_line) {
    reader->lines->number = reader->blank_line;
    return lines_fail(reader->lines,
                      "a blank line between map rows is ambiguous: "
                      "delete it, or write '%s' for an empty row",
                      separator ? "-1" : "..");
  }

  reader->map->layer_count = MAX(reader->map->layer_count, 1);
  bool read = separator ? read_csv_row(reader, row, separator) : read_hex_row(reader, row);
  reader->y++;
  return read;
}

static void note_blank_line(MapReader *reader) {
  if (reader->y > 0 && !reader->blank_line) reader->blank_line = reader->lines->number;
}

static bool read_size(MapReader *reader, Span line) {
  for (Field field; (field = field_next(&line)).kind != FIELD_END;) {
    bool is_width = span_is(field.key, "columns");
    if (!is_width && !span_is(field.key, "rows"))
      return field_refuse(reader->lines, field, "columns=N and rows=N");
    int size, *side = is_width ? &reader->map->width : &reader->map->height;
    if (!field_whole(reader->lines, field, 1, MAP_MAX_SIDE, &size)) return false;
    *side = MAX(*side, size);
  }
  return true;
}

// `is_hidden` is NULL for a layer of objects.
static bool read_layer_fields(const Lines *lines, Span line, char **name, bool *is_hidden) {
  for (Field field; (field = field_next(&line)).kind != FIELD_END;) {
    if (span_is(field.key, "name") && !*name && field.kind != FIELD_MALFORMED)
      *name = field_text(field);
    else if (span_is(field.key, "visible") && is_hidden && field.kind == FIELD_FLAG)
      *is_hidden = !field.integer;
    else
      return field_refuse(lines, field,
                          is_hidden ? "name=\"...\" and visible=false" : "name=\"...\"");
  }
  return true;
}

static bool read_layer(MapReader *reader, Span line) {
  if (reader->map->layer_count == LAYER_LIMIT)
    return lines_fail(reader->lines, "a map has at most %d layers", LAYER_LIMIT);
  *reader = (MapReader){reader->lines, reader->map};
  MapLayer *layer = &reader->map->layers[reader->map->layer_count++];
  return read_layer_fields(reader->lines, line, &layer->name, &layer->is_hidden);
}

static bool read_objects(MapReader *reader, Span line) {
  if (arrlen(reader->map->object_layers) == OBJECT_LAYER_LIMIT)
    return lines_fail(reader->lines, "a map has at most %d layers of objects", OBJECT_LAYER_LIMIT);
  reader->in_objects = true;
  arrput(reader->map->object_layers, ((ObjectLayer){NULL, text_begin()}));
  return read_layer_fields(reader->lines, line, &arrlast(reader->map->object_layers).name, NULL);
}

// The cart gets the key as it is spelt, so its case matters.
static bool is_object_field(Field field) {
  Span key = field.key;
  if (span_is_exactly(key, "name") || span_is_exactly(key, "class"))
    return field.kind == FIELD_TEXT;
  if (span_is_exactly(key, "id")) return field.kind == FIELD_INTEGER;
  if (span_is_exactly(key, "properties")) return field.kind == FIELD_OPEN;
  bool is_number = field.kind == FIELD_INTEGER || field.kind == FIELD_FLOAT;
  return is_number && (span_is_exactly(key, "x") || span_is_exactly(key, "y") ||
                       span_is_exactly(key, "width") || span_is_exactly(key, "height"));
}

static bool read_object(MapReader *reader, Span line) {
  if (!reader->in_objects && !read_objects(reader, span_of(""))) return false;
  Span rest = line;
  int depth = 0;
  for (Field field; (field = field_next(&rest)).kind != FIELD_END;) {
    if (field.kind == FIELD_MALFORMED || (depth == 0 && !is_object_field(field)))
      return field_refuse(reader->lines, field,
                          "name=\"...\", class=\"...\", id=N, x=N, y=N, width=N, height=N and "
                          "properties={key=value ...}");
    depth += (field.kind == FIELD_OPEN) - (field.kind == FIELD_CLOSE);
    if (depth > FIELD_DEPTH_LIMIT)
      return lines_fail(reader->lines, "properties nest at most %d deep", FIELD_DEPTH_LIMIT);
  }
  if (depth > 0) return lines_fail(reader->lines, "a '}' is missing");

  line = span_trim((Span){line.text, (size_t)(rest.text - line.text)});
  text_add_format(&arrlast(reader->map->object_layers).objects, "%.*s\n", (int)line.size,
                  line.text);
  return true;
}

static bool read_line(MapReader *reader, Span line) {
  Span fields = line, word = span_take_word(&fields);
  if (span_is(word, "size")) return read_size(reader, fields);
  if (span_is(word, "layer")) return read_layer(reader, fields);
  if (span_is(word, "objects")) return read_objects(reader, fields);
  if (span_is(word, "object")) return read_object(reader, fields);
  Span row = span_take_until(&line, '#');
  return row.size == 0 || read_row(reader, row, 0);
}

bool map_parse(Lines *lines, TileMap *map) {
  MapReader reader = {lines, map};
  for (Span line; lines_next(lines, &line);) {
    if (line.size == 0) note_blank_line(&reader);
    if (!read_line(&reader, line)) return false;
  }
  return true;
}

// A spreadsheet may have saved the file again, with semicolons or tabs. CSV has no comments: there,
// "#REF!" is a cell that went wrong.
bool map_parse_csv(Lines *lines, TileMap *map) {
  const char *separator = ",;\t";
  while (separator[1] && !memchr(lines->rest.text, *separator, lines->rest.size)) separator++;

  MapReader reader = {lines, map};
  const char *start = lines->rest.text;
  for (Span row; lines_next(lines, &row); start = lines->rest.text) {
    // Where tabs part the cells, those that start a row stand for empty ones.
    if (*separator == '\t' && *start == '\t')
      row = (Span){start, (size_t)(row.text - start) + row.size};
    if (row.size == 0)
      note_blank_line(&reader);
    else if (!read_row(&reader, row, *separator))
      return false;
  }
  return reader.y > 0 || fail_at(lines->error, ERROR_CART, lines->file, 0, "the file is empty");
}

// As "..", two hex digits, or a mark for the flips and three hex digits.
static size_t spell_cell(uint16_t cell, char *text) {
  static const char DIGITS[] = "0123456789abcdef";
  unsigned number = (cell & CELL_SPRITE) - 1U;
  size_t size = 0;
  if (cell > SHORT_SPRITE_COUNT) {
    text[size++] = MARKS[cell >> FLIPS_SHIFT];
    text[size++] = DIGITS[number >> 8];
  }
  text[size++] = (char)(cell ? DIGITS[number >> 4 & 15] : '.');
  text[size++] = (char)(cell ? DIGITS[number & 15] : '.');
  return size;
}

static void write_rows(const Cells *cells, Bytes *out) {
  for (int y = 0, height = cells_used_height(cells); y < height; y++) {
    char row[4 * MAP_MAX_SIDE + 1];
    size_t size = 0;
    for (int x = 0, width = MAX(cells_used_width(cells, y), 1); x < width; x++)
      size += spell_cell(cells_get(cells, x, y), row + size);
    row[size++] = '\n';
    text_add_bytes(out, row, size);
  }
}

static void write_heading(const char *word, const char *name, bool is_hidden, Bytes *out) {
  text_add_format(out, "%s%s", out->size > 0 ? "\n" : "", word);
  if (name) {
    field_write_key(out, "name");
    field_write_text(out, name);
  }
  text_add(out, is_hidden ? " visible=false\n" : "\n");
}

void map_write(const TileMap *map, Bytes *out) {
  if (map->width > MAP_WIDTH || map->height > MAP_HEIGHT)
    text_add_format(out, "size columns=%d rows=%d\n", map->width, map->height);

  for (int i = 0; i < MAX(map->layer_count, 1); i++) {
    const MapLayer *layer = &map->layers[i];
    if (layer->name || layer->is_hidden || map->layer_count > 1)
      write_heading("layer", layer->name, layer->is_hidden, out);
    write_rows(&layer->cells, out);
  }

  for (ptrdiff_t i = 0; i < arrlen(map->object_layers); i++) {
    write_heading("objects", map->object_layers[i].name, false, out);
    for (Span rest = span_of_bytes(map->object_layers[i].objects); rest.size > 0;) {
      Span line = span_take_until(&rest, '\n');
      text_add_format(out, "object%s%.*s\n", line.size ? " " : "", SPAN_WHOLE(line));
    }
  }
}
