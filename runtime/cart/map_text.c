#include "runtime/cart/map_text.h"

// `cell` is as in TileMap. Empty cells may lie outside the map: nothing is lost by dropping them.
static bool put_cell(const Lines *lines, TileMap *map, int x, int y, uint64_t cell) {
  if (cell == 0) return true;
  if (x >= MAP_WIDTH || y >= MAP_HEIGHT)
    return lines_fail(lines, "the tile at %d,%d is outside the map of %d columns and %d rows", x, y,
                      MAP_WIDTH, MAP_HEIGHT);
  map->cells[y][x] = (uint16_t)cell;
  return true;
}

static bool read_hex_row(const Lines *lines, Span row, int y, TileMap *map) {
  for (int x = 0; row.size > 0; x++) {
    Span digits = {row.text, MIN(row.size, 2)};
    row = span_after(row, digits.size);
    if (digits.size == 2 && memcmp(digits.text, "..", 2) == 0) continue;
    uint64_t number;
    if (digits.size < 2 || !span_whole(digits, 16, SPRITE_COUNT - 1, &number))
      return lines_fail(lines, "'%.*s' at map cell %d,%d is neither two hex digits nor '..'",
                        SPAN_SHOWN(digits), x, y);
    if (!put_cell(lines, map, x, y, number + 1)) return false;
  }
  return true;
}

static bool read_csv_cell(const Lines *lines, Span field, int x, int y, TileMap *map) {
  // Tiled keeps a tile's flips in the top bits of its 32-bit number.
  const int64_t lowest_flip = 1 << 28;
  if (field.size >= 2 && field.text[0] == '"' && field.text[field.size - 1] == '"')
    field = span_trim((Span){field.text + 1, field.size - 2});
  int64_t number = -1;
  uint64_t zero;
  Span fraction = field, digits = span_take_until(&fraction, '.');
  bool whole = field.size == 0 || ((fraction.size == 0 || span_whole(fraction, 10, 0, &zero)) &&
                                   span_signed(digits, &number));
  if (whole && number >= -1 && number < SPRITE_COUNT)
    return put_cell(lines, map, x, y, (uint64_t)(number + 1));
  if (number >= INT32_MIN && number <= UINT32_MAX && (uint32_t)number % lowest_flip < SPRITE_COUNT)
    return lines_fail(lines, "the tile at %d,%d is flipped or rotated, which a map cannot hold", x,
                      y);
  return lines_fail(lines, "'%.*s' at map cell %d,%d is not a sprite from 0 to 255, or -1 for none",
                    SPAN_SHOWN(field), x, y);
}

static bool read_csv_row(const Lines *lines, Span row, char separator, int y, TileMap *map) {
  for (int x = 0; row.size > 0; x++)
    if (!read_csv_cell(lines, span_take_until(&row, separator), x, y, map)) return false;
  return true;
}

// `separator` is 0 for rows of hex.
static bool read_rows(Lines *lines, char separator, TileMap *map) {
  bool is_csv = separator != 0;
  int y = 0, blank_line = 0;
  const char *start = lines->rest.text;
  for (Span row; lines_next(lines, &row); start = lines->rest.text) {
    // Where tabs part the cells, those that start a row stand for empty ones.
    if (separator == '\t' && *start == '\t')
      row = (Span){start, (size_t)(row.text - start) + row.size};
    if (row.size == 0 && y > 0 && !blank_line) blank_line = lines->number;
    // CSV has no comments: there, "#REF!" is a cell that went wrong.
    if (!is_csv) row = span_take_until(&(Span){row.text, row.size}, '#');
    if (row.size == 0) continue;
    if (blank_line) {
      lines->number = blank_line;
      return lines_fail(lines,
                        "a blank line between map rows is ambiguous: "
                        "delete it, or write '%s' for an empty row",
                        is_csv ? "-1" : "..");
    }
    if (is_csv ? !read_csv_row(lines, row, separator, y, map) : !read_hex_row(lines, row, y, map))
      return false;
    y++;
  }
  return y > 0 || !is_csv || fail(lines->error, ERROR_CART, "%s: the file is empty", lines->file);
}

bool map_parse(Lines *lines, TileMap *map) {
  return read_rows(lines, 0, map);
}

// A spreadsheet may have saved the file again, with semicolons or tabs.
bool map_parse_csv(Lines *lines, TileMap *map) {
  const char *separator = ",;\t";
  while (separator[1] && !memchr(lines->rest.text, *separator, lines->rest.size)) separator++;
  return read_rows(lines, *separator, map);
}

static int row_width(const TileMap *map, int y) {
  int width = MAP_WIDTH;
  while (width > 0 && map->cells[y][width - 1] == 0) width--;
  return width;
}

void map_write(const TileMap *map, Bytes *out) {
  int height = MAP_HEIGHT;
  while (height > 0 && row_width(map, height - 1) == 0) height--;
  for (int y = 0; y < height; y++) {
    int width = row_width(map, y);
    for (int x = 0; x < MAX(width, 1); x++) {
      if (map->cells[y][x] == 0)
        text_add(out, "..");
      else
        text_add_format(out, "%02x", map->cells[y][x] - 1);
    }
    text_add_char(out, '\n');
  }
}
