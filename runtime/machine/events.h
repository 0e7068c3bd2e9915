// What reaches a cart in one frame alone: typed text, a turn of the wheel, a record from outside
// the timeline, or a new name for a button.
//
// Most frames have none, so events travel and are kept as the words of an input file:
//
//   text="Hi!" wheel=-1 record="best",37 record="lap",9.5,lowest name.p2.a="Cross"
#pragma once

#include "runtime/cart/lines.h"
#include "runtime/machine/input.h"
#include "runtime/machine/records.h"

enum { TYPED_TEXT_LIMIT = 1024, WHEEL_LIMIT = 1000 };

// What a prompt can name: the buttons of both players, and then these.
enum { PROMPT_REWIND = 2 * PAD_BUTTON_COUNT, PROMPT_PAUSE, PROMPT_COUNT, PROMPT_NAME_SIZE = 24 };

// As input files spell it, such as "p2.a".
const char *prompt_word(int prompt);

typedef enum EventKind { EVENT_NONE, EVENT_TEXT, EVENT_WHEEL, EVENT_RECORD, EVENT_NAME } EventKind;

typedef struct Event {
  EventKind kind;
  int wheel;
  int prompt;
  Record record;
  size_t text_size;
  char text[TYPED_TEXT_LIMIT + 1]; // what was typed, or the prompt's new name
} Event;

// The next word of an input file's line, in which quotes hold spaces and '#'. Empty at the end of
// the line, or at its comment.
Span input_take_word(Span *rest);

// A word that is no event gives EVENT_NONE. For a malformed one, this returns how to write it, and
// otherwise NULL.
const char *event_parse(Span word, Event *event);

// Steps through events that are well formed. `*events` may be NULL.
bool events_next(const char **events, Event *event);

// Each adds a space and a word.
void events_add_text(Bytes *events, Span text);
void events_add_wheel(Bytes *events, int notches);
void events_add_record(Bytes *events, const Record *record);
void events_add_name(Bytes *events, int prompt, const char *name);

// Text in quotes, with a save's escapes.
void quoted_add(Bytes *out, Span text);

// Takes that off the front of `rest`, and writes up to `limit` bytes and a NUL. False if it is
// malformed or longer.
bool quoted_take(Span *rest, char *text, size_t limit, size_t *size);
