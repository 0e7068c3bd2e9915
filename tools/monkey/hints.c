#include "tools/monkey/hints.h"

#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include "runtime/machine/input.h"
#include <ctype.h>

enum { PAD_BUTTONS = (1 << PAD_BUTTON_COUNT) - 1 };

static bool is_word_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

static void read_name(Hints *hints, Span word, char before) {
  bool is_field_or_string = strchr(".\"'", before) != NULL;
  bool is_key = strncmp(word.text + word.size, " = ", 3) == 0;
  for (int button = 0; button < BUTTON_P2; button++) {
    Span rest = word;
    if (!span_take_prefix(&rest, BUTTON_NAMES[button])) continue;
    if (rest.size > 0 && !span_is(rest, "Pressed") && !span_is(rest, "Released")) continue;
    // Any other `a` or `left` is more likely a local variable or part of a comment.
    if (is_field_or_string || is_key || rest.size > 0) hints->buttons |= 1U << button;
    if (is_field_or_string) arrput(hints->names, (uint8_t)button);
  }
}

Hints hints_read(const Cart *cart) {
  Hints hints = {0};
  bool uses_second_pad = false;
  for (size_t i = 0; i < cart->module_count; i++) {
    const char *source = cart->modules[i].source.data;
    for (const char *at = source; *at;) {
      Span word = {at, 0};
      while (is_word_character(at[word.size])) word.size++;
      uint64_t number;
      if (span_whole(word, 10, UINT16_MAX, &number)) arrput(hints.numbers, (uint16_t)number);
      if (at > source) read_name(&hints, word, at[-1]);
      at += MAX(word.size, 1);
      uses_second_pad |= span_is(word, "p2");
      hints.uses_mouse |= span_take_prefix(&word, "mouse");
    }
  }
  if (uses_second_pad) hints.buttons |= (hints.buttons & PAD_BUTTONS) << BUTTON_P2;
  return hints;
}

void hints_free(Hints *hints) {
  arrfree(hints->names);
  arrfree(hints->numbers);
}
