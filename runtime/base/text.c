#include "runtime/base/text.h"

#include "runtime/base/error.h"
#include "runtime/base/list.h"
#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// Returns where `size` more bytes go, and counts them in.
static char *extend(Bytes *text, size_t size) {
  if (text->size + size >= text->capacity) {
    text->capacity = MAX(text->size + size + 1, text->size + text->size / 2);
    text->data = or_abort(realloc(text->data, text->capacity));
  }
  text->size += size;
  text->data[text->size] = '\0';
  return text->data + text->size - size;
}

Bytes text_begin(void) {
  return bytes_copy("", 0);
}

void text_add_bytes(Bytes *text, const void *data, size_t size) {
  char *end = extend(text, size);
  if (size > 0) memcpy(end, data, size);
}

void text_add(Bytes *text, const char *more) {
  text_add_bytes(text, more, strlen(more));
}

void text_add_char(Bytes *text, int character) {
  *extend(text, 1) = (char)character;
}

static int add_formatted(Bytes *text, const char *format, va_list arguments) {
  char short_text[256];
  va_list again;
  va_copy(again, arguments);
  int size = vsnprintf(short_text, sizeof short_text, format, arguments);
  assert(size >= 0);
  if (size < (int)sizeof short_text)
    text_add_bytes(text, short_text, (size_t)size);
  else
    vsnprintf(extend(text, (size_t)size), (size_t)size + 1, format, again);
  va_end(again);
  return size;
}

int text_add_format(Bytes *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int size = add_formatted(text, format, arguments);
  va_end(arguments);
  return size;
}

char *text_format(const char *format, ...) {
  Bytes text = {0};
  va_list arguments;
  va_start(arguments, format);
  add_formatted(&text, format, arguments);
  va_end(arguments);
  return text.data;
}

Bytes bytes_copy(const void *data, size_t size) {
  Bytes copy = {0};
  text_add_bytes(&copy, data, size);
  return copy;
}

char *text_copy(const char *text, size_t size) {
  return bytes_copy(text, size).data;
}

char *text_clone(const char *text) {
  return text ? text_copy(text, strlen(text)) : NULL;
}

Digits digits_of(double number) {
  Digits digits;
  snprintf(digits.text, sizeof digits.text, "%.15g", number);
  if (strtod(digits.text, NULL) != number)
    snprintf(digits.text, sizeof digits.text, "%.17g", number);
  return digits;
}

int text_order(const void *first, const void *second) {
  return strcmp(*(char *const *)first, *(char *const *)second);
}

void texts_free(char **texts) {
  for (ptrdiff_t i = 0; i < arrlen(texts); i++) free(texts[i]);
  arrfree(texts);
}

size_t text_size_within(const char *text, size_t limit) {
  size_t size = 0;
  while (size < limit && text[size]) size++;
  return size;
}

const char *text_find(const char *text, size_t size, const char *wanted) {
  size_t wanted_size = strlen(wanted);
  for (size_t at = 0; at + wanted_size <= size; at++)
    if (memcmp(text + at, wanted, wanted_size) == 0) return text + at;
  return NULL;
}

bool text_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
  size_t size = strlen(text), suffix_size = strlen(suffix);
  return size >= suffix_size && strcmp(text + size - suffix_size, suffix) == 0;
}

static bool same_letter(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

bool text_start_same_letters(const char *a, const char *b, size_t size) {
  for (size_t i = 0; i < size && (a[i] || b[i]); i++)
    if (!same_letter(a[i], b[i])) return false;
  return true;
}

bool text_same_letters(const char *a, const char *b) {
  return text_start_same_letters(a, b, SIZE_MAX);
}

int text_distance(const char *a, const char *b) {
  enum { LIMIT = 64 };
  int a_size = (int)text_size_within(a, LIMIT), b_size = (int)text_size_within(b, LIMIT);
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
size_t text_decode(const char *text, size_t size, uint32_t *code) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const uint8_t *bytes = (const uint8_t *)text;
  if (size == 0) return 0;
  *code = bytes[0];
  if (bytes[0] < 0x80) return 1;
  size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size) return 0;
  *code &= 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    *code = *code << 6 | (bytes[i] & 0x3f);
  }
  bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
  return *code < smallest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

size_t text_character_size(const char *text, size_t size) {
  return text_decode(text, size, &(uint32_t){0});
}

static bool is_control(const uint8_t *character) {
  if (character[0] == 0xc2) return character[1] < 0xa0;
  return (character[0] < ' ' && character[0] != '\n' && character[0] != '\t') ||
         character[0] == 0x7f;
}

void text_add_plain(Bytes *out, const char *text, size_t size) {
  size_t written = 0, at = 0;
  while (at < size) {
    size_t length = text_character_size(text + at, size - at);
    if (length > 0 && !is_control((const uint8_t *)text + at)) {
      at += length;
      continue;
    }
    text_add_bytes(out, text + written, at - written);
    text_add_format(out, "\\x%02x", (uint8_t)text[at]);
    written = ++at;
  }
  text_add_bytes(out, text + written, size - written);
}

void text_write_plain(FILE *stream, const char *text, size_t size) {
  AUTO(Bytes) plain = {0};
  text_add_plain(&plain, text, size);
  fwrite(plain.data, 1, plain.size, stream);
}

void text_log_line(void *context, const char *line, size_t size) {
  (void)context;
  text_write_plain(stdout, line, size);
  putchar('\n');
}
