#include "runtime/base/text.h"

#include "runtime/base/error.h"
#include <ctype.h>
#include <stdarg.h>
#include <string.h>

char *text_format(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int size = vasprintf(&text, format, arguments);
  va_end(arguments);
  return or_abort(size < 0 ? NULL : text);
}

bool text_ends_with(const char *text, const char *suffix) {
  size_t size = strlen(text), suffix_size = strlen(suffix);
  return size >= suffix_size && strcmp(text + size - suffix_size, suffix) == 0;
}

static bool same_letter(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

int text_distance(const char *a, const char *b) {
  enum { LIMIT = 64 };
  int a_size = (int)strnlen(a, LIMIT), b_size = (int)strnlen(b, LIMIT);
  uint8_t slips[LIMIT + 1][LIMIT + 1] = {{0}}; // between the first i and the first j letters
  for (int i = 0; i <= a_size; i++) {
    for (int j = 0; j <= b_size; j++) {
      int best = i + j;
      if (i > 0 && j > 0)
        best = MIN(MIN(slips[i - 1][j], slips[i][j - 1]) + 1,
                   slips[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        best = MIN(best, slips[i - 2][j - 2] + 1);
      slips[i][j] = (uint8_t)best;
    }
  }
  return slips[a_size][b_size];
}

// Not mbrtowc, whose answer depends on the locale.
size_t text_character_size(const char *text, size_t size) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const uint8_t *bytes = (const uint8_t *)text;
  if (size == 0) return 0;
  if (bytes[0] < 0x80) return 1;
  size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size) return 0;
  uint32_t code = bytes[0] & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (bytes[i] & 0x3f);
  }
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < smallest[length] || code > 0x10ffff || surrogate ? 0 : length;
}

static bool is_control(const uint8_t *character) {
  if (character[0] == 0xc2) return character[1] < 0xa0;
  return (character[0] < ' ' && character[0] != '\n' && character[0] != '\t') ||
         character[0] == 0x7f;
}

void text_write_plain(FILE *stream, const char *text, size_t size) {
  size_t written = 0, at = 0;
  while (at < size) {
    size_t length = text_character_size(text + at, size - at);
    if (length > 0 && !is_control((const uint8_t *)text + at)) {
      at += length;
      continue;
    }
    fwrite(text + written, 1, at - written, stream);
    fprintf(stream, "\\x%02x", (uint8_t)text[at]);
    written = ++at;
  }
  fwrite(text + written, 1, size - written, stream);
}
