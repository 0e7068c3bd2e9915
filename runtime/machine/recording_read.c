// Reading input files. docs/input-files.md describes the format.
#include "runtime/base/list.h"
#include "runtime/cart/save.h"
#include "runtime/machine/recording.h"
#include "runtime/os/file.h"
#include <stdlib.h>

static bool read_coordinate(Span text, int16_t *coordinate) {
  int64_t number;
  if (!span_signed(text, &number) || number < INT16_MIN || number > INT16_MAX) return false;
  *coordinate = (int16_t)number;
  return true;
}

static bool read_key(Span name, Input *input, Error *error) {
  int key = key_named(name.text, name.size);
  if (key == KEY_NONE)
    return fail(error, ERROR_CART,
                "unknown key '%.*s': keys go by their place on a US keyboard, as in key.w, key.1, "
                "key.enter, key.shift and key.comma",
                SPAN_SHOWN(name));

  keys_set(&input->keys, key, true);
  return true;
}

static bool read_word(Span word, Input *input, Bytes *events, Error *error) {
  for (int button = 0; button < BUTTON_COUNT; button++) {
    if (!span_is(word, BUTTON_NAMES[button])) continue;
    input->buttons |= 1U << button;
    return true;
  }
  if (span_take_prefix(&word, "key.")) return read_key(word, input, error);

  Event event;
  const char *advice = event_parse(word, &event);
  if (advice) return fail(error, ERROR_CART, "'%.*s' is malformed: %s", SPAN_SHOWN(word), advice);
  if (event.kind != EVENT_NONE) {
    text_add_format(events, " %.*s", SPAN_WHOLE(word));
    return true;
  }

  Span place = word;
  if (!span_is(span_take_until(&place, '='), "mouse"))
    return fail(error, ERROR_CART,
                "unknown button '%.*s': use up, down, left, right, a, b, start and select, those "
                "after 'p2.', mouseLeft, mouseRight, mouse=X,Y, wheel=N, key.NAME and "
                "text=\"...\", with spaces between",
                SPAN_SHOWN(word));
  if (read_coordinate(span_take_until(&place, ','), &input->mouse_x) &&
      read_coordinate(place, &input->mouse_y))
    return true;
  return fail(
      error, ERROR_CART,
      "'%.*s' is not a mouse position: write whole pixels without spaces, as in mouse=64,40",
      SPAN_SHOWN(word));
}

bool input_parse(const char *words, size_t size, Input *input, Bytes *events, Error *error) {
  Span rest = {words, size};
  *input = (Input){.mouse_x = input->mouse_x, .mouse_y = input->mouse_y};
  events->size = 0;

  for (Span word; (word = input_take_word(&rest)).size > 0;)
    if (!read_word(word, input, events, error)) return false;
  if (events->size > 0) input->events = events->data;
  return true;
}

typedef struct Reader {
  Lines lines;
  Recording *recording;
  int64_t previous_frame; // as its line spelt it; -1 before the first
  Bytes events;           // of the latest line
} Reader;

static bool read_frame(Reader *reader, Span word, Span buttons) {
  Recording *recording = reader->recording;
  const Lines *lines = &reader->lines;
  uint64_t frame;
  if (!span_whole(word, 10, RECORDING_FRAME_LIMIT, &frame))
    return lines_fail(lines, "a line starts with 'seed' or a frame from 1 to %d, not '%.*s'",
                      RECORDING_FRAME_LIMIT, SPAN_SHOWN(word));
  if ((int64_t)frame <= reader->previous_frame)
    return lines_fail(lines, "frame %d comes after frame %d: give each frame one line, in order",
                      (int)frame, (int)reader->previous_frame);
  reader->previous_frame = (int64_t)frame;
  // There is no frame 0, so what is held from it on is held from frame 1.
  InputChange change = {(uint32_t)MAX(frame, 1), recording_input_at(recording, UINT32_MAX)};
  if (!input_parse(buttons.text, buttons.size, &change.input, &reader->events, lines->error))
    return lines_fail(lines, "%s", lines->error->message);
  if (frame == 1) arrfree(recording->changes);
  recording->last_frame = change.frame - 1;
  recording_append(recording, change.input);
  return true;
}

static bool read_checksums(Reader *reader, Span rest) {
  Recording *recording = reader->recording;
  const Checksum *last = recording_checksum_at(recording, UINT32_MAX);
  uint64_t frame, value;
  if (!span_whole(span_take_word(&rest), 10, RECORDING_FRAME_LIMIT, &frame) ||
      frame <= (last ? last->frame : 0))
    return lines_fail(&reader->lines,
                      "a check line starts with a frame later than the last check's");
  for (Span word; (word = span_take_word(&rest)).size > 0; frame += CHECKSUM_INTERVAL) {
    if (word.size != 4 || !span_whole(word, 16, UINT16_MAX, &value))
      return lines_fail(&reader->lines, "a checksum is four hex digits, not '%.*s'",
                        SPAN_SHOWN(word));
    arrput(recording->checksums, ((Checksum){(uint32_t)frame, (uint32_t)value}));
  }
  return true;
}

static bool read_save(Reader *reader, Span value) {
  Bytes *save = &reader->recording->save;
  if (save->data) return lines_fail(&reader->lines, "the save is given twice");
  if (!save_walk(value, NULL, NULL))
    return lines_fail(&reader->lines, "the save is malformed: write a value without spaces between "
                                      "its parts, such as {best=120,name=\"Ada\"}");
  *save = save_of_value(value);
  return true;
}

static bool read_first_events(Reader *reader, Span rest) {
  const Lines *lines = &reader->lines;
  Input input = {0};
  if (reader->recording->first_events) return lines_fail(lines, "'known' is given twice");
  if (!input_parse(rest.text, rest.size, &input, &reader->events, lines->error))
    return lines_fail(lines, "%s", lines->error->message);

  bool is_valid = input.events && input_holds_the_same(input, (Input){0});
  const char *events = input.events;
  for (Event event; events_next(&events, &event);)
    is_valid &= event.kind == EVENT_RECORD || event.kind == EVENT_NAME;
  if (!is_valid)
    return lines_fail(lines, "'known' takes records and names, as in known record=\"best\",37");

  reader->recording->first_events = text_clone(input.events);
  return true;
}

static bool read_setting(Reader *reader, Span name, Span value) {
  Recording *recording = reader->recording;
  const char *expected = "a whole number, 0 or more";
  bool twice, valid;
  if (span_is(name, "seed")) {
    twice = recording->has_seed;
    valid = recording->has_seed = span_whole(value, 10, UINT64_MAX, &recording->seed);
  } else if (span_is(name, "cart")) {
    expected = "a digest in hex";
    twice = recording->cart_digest != 0;
    valid = span_whole(value, 16, UINT64_MAX, &recording->cart_digest);
  } else {
    uint64_t version = 0;
    twice = recording->simulation != 0;
    valid = span_whole(value, 10, UINT32_MAX, &version);
    recording->simulation = (uint32_t)version;
  }
  if (twice) return lines_fail(&reader->lines, "'%.*s' is given twice", SPAN_SHOWN(name));
  return valid || lines_fail(&reader->lines, "'%.*s' takes %s, not '%.*s'", SPAN_SHOWN(name),
                             expected, SPAN_SHOWN(value));
}

static bool read_line(Reader *reader, Span line) {
  Span word = input_take_word(&line);
  if (word.size == 0) return true;
  // The strings of these lines, and of a frame's, may have '#' in them.
  if (span_is(word, "save")) return read_save(reader, span_trim(line));
  if (span_is(word, "known")) return read_first_events(reader, line);

  Span commented = line, rest = span_take_until(&commented, '#');
  if (span_is(word, "check")) return read_checksums(reader, rest);
  if (span_is(word, "seed") || span_is(word, "cart") || span_is(word, "simulation"))
    return read_setting(reader, word, span_trim(rest));
  return read_frame(reader, word, line);
}

bool recording_parse(const char *name, const char *text, size_t size, Recording *recording,
                     Error *error) {
  *recording = (Recording){0};
  AUTO(Bytes) clean = {0};
  if (!text_clean(name, (Span){text, size}, &clean, error)) return false;
  Reader reader = {{name, 0, span_of_bytes(clean), error}, recording, -1};
  bool ok = true;
  for (Span line; ok && lines_next(&reader.lines, &line);) ok = read_line(&reader, line);
  free(reader.events.data);
  // Checks outlast their frames when the end of a file is deleted.
  while (arrlen(recording->checksums) > 0 &&
         arrlast(recording->checksums).frame > recording->last_frame)
    (void)arrpop(recording->checksums);
  if (!ok) recording_free(recording);
  return ok;
}

bool recording_read(const char *path, Recording *recording, Error *error) {
  *recording = (Recording){0};
  AUTO(Bytes) text = {0};
  return file_read(path, RECORDING_SIZE_LIMIT, &text, error) &&
         recording_parse(path, text.data, text.size, recording, error);
}
