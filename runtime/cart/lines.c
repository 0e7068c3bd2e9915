#include "runtime/cart/lines.h"

#include <stdlib.h>

#include "runtime/os/file.h"

static bool starts_with(Span text, const char *start) {
  return text.size >= strlen(start) && memcmp(text.text, start, strlen(start)) == 0;
}

// What the file is, if it is known not to be UTF-8 text; or NULL.
static const char *foreign_kind(Span text) {
  static const char *const wide = "UTF-16 or UTF-32 text: save it as UTF-8";
  if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) return wide;
  if (starts_with(text, "\x89PNG")) return "a PNG image, not text";
  if (starts_with(text, "\x1bLua")) return "compiled Lua bytecode, not text";
  if (starts_with(text, "PK\3\4")) return "a ZIP archive, not text";
  if (starts_with(text, "{\\rtf")) return "rich text (RTF): save it as plain text";
  if (!memchr(text.text, 0, text.size)) return NULL;
  const char *at = text.text;
  bool alternates = text.size >= 4 && !at[0] != !at[1] && !at[0] == !at[2] && !at[1] == !at[3];
  return alternates ? wide : "a binary file, not text: it has NUL bytes";
}

bool text_clean(const char *file, Span text, Bytes *clean, Error *error) {
  while (starts_with(text, "\xef\xbb\xbf")) text = span_after(text, 3);
  const char *kind = foreign_kind(text);
  if (kind) return fail_at(error, ERROR_CART, file, 0, "this is %s", kind);

  *clean = text_begin();
  for (const char *carriage_return; (carriage_return = memchr(text.text, '\r', text.size));) {
    size_t size = (size_t)(carriage_return - text.text);
    text_add_bytes(clean, text.text, size);
    text_add_char(clean, '\n');
    text = span_after(text, size + (starts_with(span_after(text, size), "\r\n") ? 2 : 1));
  }
  text_add_bytes(clean, text.text, text.size);
  return true;
}

bool text_read(const char *path, size_t limit, Bytes *clean, Error *error) {
  AUTO(Bytes) raw = {0};
  return file_read(path, limit, &raw, error) && text_clean(path, span_of_bytes(raw), clean, error);
}

bool lines_next(Lines *lines, Span *line) {
  if (lines->rest.size == 0) return false;
  lines->number++;
  *line = span_take_until(&lines->rest, '\n');
  return true;
}

bool line_next(const char **text, Span *line) {
  if (!*text || !**text) return false;
  *line = (Span){*text, strcspn(*text, "\n")};
  *text += line->size + (line->text[line->size] == '\n');
  return true;
}

static bool is_space(char character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

Span span_trim_end(Span span) {
  while (span.size > 0 && is_space(span.text[span.size - 1])) span.size--;
  return span;
}

Span span_trim(Span span) {
  while (span.size > 0 && is_space(span.text[0])) span = span_after(span, 1);
  return span_trim_end(span);
}

Span span_take_until(Span *rest, char separator) {
  const char *end = memchr(rest->text, separator, rest->size);
  Span taken = {rest->text, end ? (size_t)(end - rest->text) : rest->size};
  *rest = span_after(*rest, taken.size + (end != NULL));
  return span_trim(taken);
}

Span span_take_word(Span *rest) {
  *rest = span_trim(*rest);
  Span word = {rest->text, 0};
  while (word.size < rest->size && !is_space(word.text[word.size])) word.size++;
  *rest = span_after(*rest, word.size);
  return word;
}

bool span_take_prefix(Span *rest, const char *prefix) {
  size_t size = strlen(prefix);
  if (rest->size < size || !text_start_same_letters(rest->text, prefix, size)) return false;
  *rest = span_after(*rest, size);
  return true;
}

bool span_is(Span span, const char *word) {
  return span_take_prefix(&span, word) && span.size == 0;
}

bool span_is_exactly(Span span, const char *word) {
  return span.size == strlen(word) && starts_with(span, word);
}

static unsigned digit_value(char digit) {
  if (digit >= '0' && digit <= '9') return (unsigned)(digit - '0');
  if (digit >= 'a' && digit <= 'f') return (unsigned)(digit - 'a' + 10);
  if (digit >= 'A' && digit <= 'F') return (unsigned)(digit - 'A' + 10);
  return 16;
}

bool span_whole(Span span, unsigned base, uint64_t high, uint64_t *number) {
  uint64_t value = 0;
  for (size_t i = 0; i < span.size; i++) {
    unsigned digit = digit_value(span.text[i]);
    if (digit >= base || __builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, digit, &value))
      return false;
  }
  if (span.size == 0 || value > high) return false;
  *number = value;
  return true;
}

bool span_signed(Span span, int64_t *number) {
  bool negative = span_take_prefix(&span, "-");
  if (!negative) span_take_prefix(&span, "+");
  uint64_t magnitude;
  if (!span_whole(span, 10, (uint64_t)INT64_MAX + negative, &magnitude)) return false;
  *number = (int64_t)(negative ? 0 - magnitude : magnitude);
  return true;
}

bool span_float(Span span, const char *characters, double *number) {
  char digits[40] = {0}, *end;
  if (span.size == 0 || span.size >= sizeof digits) return false;
  memcpy(digits, span.text, span.size);
  *number = strtod(digits, &end);
  return strspn(digits, characters) == span.size && !*end;
}

int span_take_byte(Span *rest) {
  uint64_t byte = (uint8_t)rest->text[0];
  bool is_escape = byte == '\\' && rest->size >= 4 && rest->text[1] == 'x' &&
                   span_whole((Span){rest->text + 2, 2}, 16, UINT8_MAX, &byte);
  *rest = span_after(*rest, is_escape ? 4 : 1);
  return byte == '\\' && !is_escape ? -1 : (int)byte;
}

size_t span_unescape(Span text, char *out) {
  size_t size = 0;
  while (text.size > 0) {
    int byte = span_take_byte(&text);
    out[size++] = (char)(byte < 0 ? '\\' : byte);
  }
  return size;
}
