#include "tools/monkey/hints.h"

#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include "runtime/machine/events.h"
#include <ctype.h>

enum { PAD_BUTTONS = (1 << PAD_BUTTON_COUNT) - 1, TEXT_LIMIT = 1024, LONGEST_TEXT = 32 };

// Takes a button's name off the front of `word`; or returns -1.
static int take_button(Span *word) {
  for (int button = 0; button < BUTTON_P2; button++)
    if (span_take_prefix(word, BUTTON_NAMES[button])) return button;
  return -1;
}

static int take_initial(Span *word) {
  for (int button = 0; button < PAD_BUTTON_COUNT; button++)
    if (span_take_prefix(word, (char[]){BUTTON_NAMES[button][0], '\0'})) return button;
  return -1;
}

// Adds the buttons that spell the word, as in "aPressed", "upupdown" or "UUD", if any do.
static bool add_names(Hints *hints, Span word, int (*take)(Span *)) {
  size_t count = arrlenu(hints->names);
  for (int button; (button = take(&word)) >= 0;) arrput(hints->names, (uint8_t)button);
  if (word.size == 0 || span_is(word, "Pressed") || span_is(word, "Released")) return true;
  arrsetlen(hints->names, count);
  return false;
}

static void add_text(Hints *hints, Span text) {
  if (arrlen(hints->texts) == TEXT_LIMIT || text.size > LONGEST_TEXT) return;

  Bytes event = text_begin();
  events_add_text(&event, text);
  arrput(hints->texts, event.data);
}

static void add_odd_texts(Hints *hints) {
  static const char *const TEXTS[] = {" ",  "0", "-1", "A", "%", "\\",
                                      "\"", "[", "é",  "Я", "€", "😀"};
  for (size_t i = 0; i < COUNT_OF(TEXTS); i++) add_text(hints, span_of(TEXTS[i]));
}

static void read_for_keyboard(Hints *hints, Span word, bool is_quoted, bool may_be_key) {
  int key = may_be_key ? key_named(word.text, word.size) : KEY_NONE;
  if (key != KEY_NONE) arrput(hints->keys, (uint8_t)key);
  if (is_quoted) add_text(hints, word);
}

static void read_word(Hints *hints, Span word, bool is_quoted, bool is_field) {
  uint64_t number;
  if (span_whole(word, 10, UINT16_MAX, &number)) arrput(hints->numbers, (uint16_t)number);
  size_t count = arrlenu(hints->names);
  // Any other `a` or `left` is more likely a local variable, or part of a comment.
  bool is_key = text_starts_with(word.text + word.size, " = ") || word.text[word.size] == '=';
  if (is_quoted || is_field || is_key) add_names(hints, word, take_button);
  for (size_t i = count; i < arrlenu(hints->names); i++) hints->buttons |= 1U << hints->names[i];
  if (is_quoted && arrlenu(hints->names) == count) add_names(hints, word, take_initial);
  if (hints->has_keyboard)
    read_for_keyboard(hints, word, is_quoted, is_quoted || is_field || is_key);
  hints->uses_wheel |= (is_quoted || is_field) && span_is(word, "wheel");
  hints->uses_second_pad |= span_is(word, "p2");
  hints->uses_mouse |= span_take_prefix(&word, "mouse");
}

static void read_source(Hints *hints, const char *source) {
  char quote = '\0', before = '\0';
  for (const char *at = source; *at; before = at[-1]) {
    Span word = {at, 0};
    while (isalnum((unsigned char)at[word.size]) || at[word.size] == '_') word.size++;
    if (word.size > 0)
      read_word(hints, word, quote != '\0', before == '.');
    else if (*at == quote || *at == '\n')
      quote = '\0';
    else if (!quote && (*at == '"' || *at == '\''))
      quote = *at;
    at += MAX(word.size, 1);
  }
}

Hints hints_read(const Cart *cart) {
  Hints hints = {.has_keyboard = cart->has_keyboard};
  if (hints.has_keyboard) add_odd_texts(&hints);
  for (size_t i = 0; i < arrlenu(cart->modules); i++)
    read_source(&hints, cart->modules[i].source.data);
  if (hints.uses_second_pad) hints.buttons |= (hints.buttons & PAD_BUTTONS) << BUTTON_P2;
  return hints;
}

void hints_free(Hints *hints) {
  arrfree(hints->names);
  arrfree(hints->numbers);
  arrfree(hints->keys);
  texts_free(hints->texts);
}
