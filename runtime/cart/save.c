#include "runtime/cart/save.h"

#include "runtime/base/digest.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define SAVE_MARK "dusk8 save "

typedef struct Walk {
  Span rest;
  SaveVisitor *visit;
  void *context;
} Walk;

static bool take(Walk *walk, char character) {
  if (walk->rest.size == 0 || walk->rest.text[0] != character) return false;
  walk->rest = span_after(walk->rest, 1);
  return true;
}

static bool emit(const Walk *walk, SaveStep step) {
  if (walk->visit) walk->visit(walk->context, &step);
  return true;
}

// A name, a number or a boolean: what comes before the next punctuation.
static Span next_word(const Walk *walk) {
  Span word = {walk->rest.text, 0};
  while (word.size < walk->rest.size && !strchr(",=[]{}\"", word.text[word.size])) word.size++;
  return word;
}

static bool is_printable(char character) {
  return character >= ' ' && character <= '~';
}

static bool walk_string(Walk *walk) {
  const char *start = walk->rest.text;
  while (!take(walk, '"'))
    if (walk->rest.size == 0 || !is_printable(*walk->rest.text) || span_take_byte(&walk->rest) < 0)
      return false;
  Span escaped = {start, (size_t)(walk->rest.text - 1 - start)};
  return emit(walk, (SaveStep){SAVE_STRING, .escaped = escaped});
}

static bool read_float(Span word, double *number) {
  *number = NAN;
  return span_is_exactly(word, "nan") ||
         (word.size < SAVE_NUMBER_ROOM && span_float(word, "0123456789.e+-inf", number));
}

static bool walk_scalar(Walk *walk, bool is_key) {
  if (take(walk, '"')) return walk_string(walk);
  Span word = next_word(walk);
  walk->rest = span_after(walk->rest, word.size);
  SaveStep step = {SAVE_BOOLEAN, .integer = span_is(word, "true")};
  if (step.integer || span_is(word, "false")) return emit(walk, step);
  step.kind = span_signed(word, &step.integer) ? SAVE_INTEGER : SAVE_FLOAT;
  if (step.kind == SAVE_FLOAT && !read_float(word, &step.number)) return false;
  return !(is_key && isnan(step.number)) && emit(walk, step);
}

bool save_is_name(Span text) {
  for (size_t i = 0; i < text.size; i++) {
    char character = text.text[i];
    bool is_letter = (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    bool is_digit = character >= '0' && character <= '9';
    if (!is_letter && character != '_' && !(is_digit && i > 0)) return false;
  }
  return text.size > 0;
}

// `position` counts the table's entries that have no key of their own.
static bool walk_key(Walk *walk, int64_t *position) {
  if (take(walk, '[')) return walk_scalar(walk, true) && take(walk, ']') && take(walk, '=');
  Span name = next_word(walk);
  if (name.size == walk->rest.size || name.text[name.size] != '=')
    return emit(walk, (SaveStep){SAVE_INTEGER, .integer = ++*position});
  walk->rest = span_after(walk->rest, name.size + 1);
  return save_is_name(name) && emit(walk, (SaveStep){SAVE_STRING, .escaped = name});
}

static bool walk_value(Walk *walk, int depth) {
  if (!take(walk, '{')) return walk_scalar(walk, false);
  if (depth == SAVE_DEPTH_LIMIT) return false;
  emit(walk, (SaveStep){SAVE_TABLE});
  if (take(walk, '}')) return true;
  int64_t position = 0;
  do {
    if (!walk_key(walk, &position) || !walk_value(walk, depth + 1)) return false;
    emit(walk, (SaveStep){SAVE_STORE});
  } while (take(walk, ','));
  return take(walk, '}');
}

bool save_walk(Span value, SaveVisitor *visit, void *context) {
  Walk walk = {value, visit, context};
  return value.size <= SAVE_VALUE_LIMIT && walk_value(&walk, 0) && walk.rest.size == 0;
}

size_t save_seal(char *text, size_t value_size) {
  uint64_t checksum = digest_add(0, text + SAVE_HEAD_SIZE, value_size);
  snprintf(text, SAVE_HEAD_SIZE, SAVE_MARK "%d %016" PRIx64, SAVE_VERSION, checksum);
  text[SAVE_HEAD_SIZE - 1] = text[SAVE_HEAD_SIZE + value_size] = '\n';
  return SAVE_HEAD_SIZE + value_size + 1;
}

Bytes save_of_value(Span value) {
  char *text = or_abort(calloc(SAVE_HEAD_SIZE + value.size + 2, 1));
  memcpy(text + SAVE_HEAD_SIZE, value.text, value.size);
  return (Bytes){text, save_seal(text, value.size)};
}

Span save_value(const char *text, size_t size) {
  Span rest = {text, size};
  span_take_until(&rest, '\n');
  return span_trim(rest);
}

bool save_check(const char *text, size_t size, Error *error) {
  Span rest = {text, size}, head = span_take_until(&rest, '\n'), value = span_trim(rest);
  uint64_t version, checksum;
  if (!span_take_prefix(&head, SAVE_MARK) || !span_whole(span_take_word(&head), 10, 9999, &version))
    return fail(error, ERROR_CART, "it does not start as a save does");
  if (version != SAVE_VERSION)
    return fail(error, ERROR_CART, "its format is version %d, and this dusk8 reads version %d",
                (int)version, SAVE_VERSION);
  if (!span_whole(span_trim(head), 16, UINT64_MAX, &checksum) ||
      checksum != digest_add(0, value.text, value.size))
    return fail(error, ERROR_CART, "it has been changed or cut short");
  return save_walk(value, NULL, NULL) || fail(error, ERROR_CART, "its data is malformed");
}
