#include "runtime/machine/events.h"

#include <inttypes.h>
#include <math.h>

enum { NUMBER_ROOM = 32 };

const char *prompt_word(int prompt) {
  if (prompt >= PROMPT_REWIND) return prompt == PROMPT_REWIND ? "rewind" : "pause";
  return BUTTON_NAMES[prompt < PAD_BUTTON_COUNT ? prompt : BUTTON_P2 + prompt - PAD_BUTTON_COUNT];
}

void quoted_add(Bytes *out, Span text) {
  text_add_char(out, '"');
  for (size_t i = 0; i < text.size; i++) {
    uint8_t byte = (uint8_t)text.text[i];
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
      text_add_char(out, byte);
    else
      text_add_format(out, "\\x%02x", byte);
  }
  text_add_char(out, '"');
}

bool quoted_take(Span *rest, char *text, size_t limit, size_t *size) {
  if (!span_take_prefix(rest, "\"")) return false;

  for (*size = 0; !span_take_prefix(rest, "\""); ++*size) {
    if (rest->size == 0 || *size == limit || (uint8_t)rest->text[0] < ' ') return false;
    int byte = span_take_byte(rest);
    if (byte < 0) return false;
    text[*size] = (char)byte;
  }
  text[*size] = '\0';
  return true;
}

Span input_take_word(Span *rest) {
  *rest = span_trim(*rest);
  Span word = {rest->text, 0};
  for (bool is_quoted = false; word.size < rest->size; word.size++) {
    uint8_t next = (uint8_t)word.text[word.size];
    if (!is_quoted && (next <= ' ' || next == '#') && (word.size > 0 || next == '#')) break;
    is_quoted ^= next == '"';
  }
  *rest = span_after(*rest, word.size);
  return word;
}

static bool parse_number(Span word, Record *record) {
  record->is_integer = span_signed(word, &record->integer);
  if (record->is_integer) {
    record->number = (double)record->integer;
    return true;
  }

  return word.size < NUMBER_ROOM && span_float(word, "0123456789.e+-", &record->number) &&
         isfinite(record->number);
}

static bool parse_record(Span rest, Record *record) {
  size_t size = 0;
  *record = (Record){0};
  if (!quoted_take(&rest, record->name, RECORD_NAME_LIMIT, &size)) return false;
  if (size == 0 || strlen(record->name) != size || !span_take_prefix(&rest, ",")) return false;

  Span number = span_take_until(&rest, ',');
  record->is_lowest = span_is(rest, "lowest");
  return parse_number(number, record) && (record->is_lowest || rest.size == 0);
}

static bool parse_text(Span rest, size_t limit, Event *event) {
  return quoted_take(&rest, event->text, limit, &event->text_size) && rest.size == 0;
}

static bool parse_wheel(Span rest, Event *event) {
  int64_t notches = 0;
  if (!span_signed(rest, &notches) || notches < -WHEEL_LIMIT || notches > WHEEL_LIMIT) return false;
  event->wheel = (int)notches;
  return true;
}

static bool parse_name(Span rest, Event *event) {
  Span word = span_take_until(&rest, '=');
  for (event->prompt = 0; event->prompt < PROMPT_COUNT; event->prompt++)
    if (span_is(word, prompt_word(event->prompt)))
      return parse_text(rest, PROMPT_NAME_SIZE - 1, event);
  return false;
}

const char *event_parse(Span word, Event *event) {
  event->kind = EVENT_NONE;

  if (span_take_prefix(&word, "text=")) {
    event->kind = EVENT_TEXT;
    if (!parse_text(word, TYPED_TEXT_LIMIT, event))
      return "write up to 1024 bytes in quotes, with \\x22 for a quote and \\x5c for a backslash, "
             "as in text=\"Hello\"";
  } else if (span_take_prefix(&word, "wheel=")) {
    event->kind = EVENT_WHEEL;
    if (!parse_wheel(word, event)) return "write whole notches from -1000 to 1000, as in wheel=-2";
  } else if (span_take_prefix(&word, "record=")) {
    event->kind = EVENT_RECORD;
    if (!parse_record(word, &event->record))
      return "write a name and a number, as in record=\"best\",37 or record=\"lap\",9.5,lowest";
  } else if (span_take_prefix(&word, "name.")) {
    event->kind = EVENT_NAME;
    if (!parse_name(word, event))
      return "write a button, rewind or pause, and up to 23 bytes in quotes, as in name.a=\"Q\"";
  }
  return NULL;
}

bool events_next(const char **events, Event *event) {
  if (!*events) return false;

  Span rest = span_of(*events), word = input_take_word(&rest);
  *events = rest.text;
  return word.size > 0 && !event_parse(word, event);
}

void events_add_text(Bytes *events, Span text) {
  text_add(events, " text=");
  quoted_add(events, text);
}

void events_add_wheel(Bytes *events, int notches) {
  text_add_format(events, " wheel=%d", CLAMP(notches, -WHEEL_LIMIT, WHEEL_LIMIT));
}

void events_add_record(Bytes *events, const Record *record) {
  text_add(events, " record=");
  quoted_add(events, span_of(record->name));

  if (record->is_integer) {
    text_add_format(events, ",%" PRId64, record->integer);
  } else {
    // Seventeen digits read back as the same float, and the point keeps it from being an integer.
    char digits[NUMBER_ROOM];
    snprintf(digits, sizeof digits, "%.17g", record->number);
    text_add_format(events, ",%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
  }
  if (record->is_lowest) text_add(events, ",lowest");
}

void events_add_name(Bytes *events, int prompt, const char *name) {
  text_add_format(events, " name.%s=", prompt_word(prompt));
  quoted_add(events, span_of(name));
}
