#include "runtime/cart/art/fields.h"

#include <math.h>
#include <stdlib.h>

// Takes a word, or what is between quotes. False if there is neither.
static bool take_text(Span *line, Span *text) {
  bool is_quoted = span_take_prefix(line, "\"");
  const char *stops = is_quoted ? "\"" : " \t={}\"";
  *text = (Span){line->text, 0};
  while (text->size < line->size && !strchr(stops, text->text[text->size])) text->size++;
  *line = span_after(*line, text->size);
  return is_quoted ? span_take_prefix(line, "\"") : text->size > 0;
}

static FieldKind kind_of_word(Field *field) {
  if (span_signed(field->value, &field->integer)) {
    field->number = (double)field->integer;
    return FIELD_INTEGER;
  }
  field->integer = span_is(field->value, "true");
  if (field->integer || span_is(field->value, "false")) return FIELD_FLAG;
  bool is_number = span_float(field->value, "0123456789+-.eE", &field->number);
  return is_number && isfinite(field->number) ? FIELD_FLOAT : FIELD_TEXT;
}

Field field_next(Span *line) {
  *line = span_trim(*line);
  Field field = {FIELD_MALFORMED, .value = *line}, malformed = field;
  malformed.key = *line;
  if (line->size == 0 || line->text[0] == '#') return (Field){FIELD_END};
  if (span_take_prefix(line, "}")) return (Field){FIELD_CLOSE, span_of("}")};

  if (!take_text(line, &field.key)) return malformed;
  *line = span_trim(*line);
  if (!span_take_prefix(line, "=")) return malformed;
  *line = span_trim(*line);

  bool is_quoted = line->size > 0 && line->text[0] == '"';
  if (span_take_prefix(line, "{"))
    field.kind = FIELD_OPEN;
  else if (take_text(line, &field.value))
    field.kind = is_quoted ? FIELD_TEXT : kind_of_word(&field);
  return field.kind == FIELD_MALFORMED ? malformed : field;
}

char *field_text(Field field) {
  char *text = or_abort(calloc(field.value.size + 1, 1));
  span_unescape(field.value, text);
  return text;
}

bool field_whole(const Lines *lines, Field field, int low, int high, int *number) {
  if (field.kind != FIELD_INTEGER || field.integer < low || field.integer > high)
    return lines_fail(lines, "%.*s is a whole number from %d to %d, not '%.*s'",
                      SPAN_SHOWN(field.key), low, high, SPAN_SHOWN(field.value));
  *number = (int)field.integer;
  return true;
}

bool field_refuse(const Lines *lines, Field field, const char *known) {
  return lines_fail(lines, "cannot read '%.*s': this line takes %s", SPAN_SHOWN(field.key), known);
}

void field_write_key(Bytes *out, const char *key) {
  static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  if (out->size > 0 && !strchr("{\n", out->data[out->size - 1])) text_add_char(out, ' ');
  if (*key && !key[strspn(key, PLAIN)])
    text_add(out, key);
  else
    field_write_text(out, key);
  text_add_char(out, '=');
}

void field_write_text(Bytes *out, const char *text) {
  text_add_char(out, '"');
  for (size_t left = strlen(text), size; left > 0; text += size, left -= size) {
    size = text_character_size(text, left);
    if (size > 0 && (uint8_t)*text >= ' ' && !strchr("\"\\\x7f", *text)) {
      text_add_bytes(out, text, size);
    } else {
      text_add_format(out, "\\x%02x", (uint8_t)*text);
      size = 1;
    }
  }
  text_add_char(out, '"');
}
