// Writing input files. docs/input-files.md describes the format.
#include "runtime/base/list.h"
#include "runtime/cart/save.h"
#include "runtime/machine/recording.h"
#include "runtime/os/file.h"
#include <inttypes.h>

enum { CHECKSUMS_IN_A_LINE = 18 };

// Writes the words, each after a space. The mouse is left out if it is where `previous` has it.
static void input_print(Bytes *out, Input input, Input previous) {
  if (input.mouse_x != previous.mouse_x || input.mouse_y != previous.mouse_y)
    text_add_format(out, " mouse=%d,%d", input.mouse_x, input.mouse_y);
  for (int button = 0; button < BUTTON_COUNT; button++)
    if (input.buttons >> button & 1) text_add_format(out, " %s", BUTTON_NAMES[button]);
  for (int key = 0; key < KEY_COUNT; key++)
    if (keys_include(input.keys, key)) text_add_format(out, " key.%s", KEY_NAMES[key]);
  if (input.events) text_add(out, input.events);
}

static void write_settings(Bytes *out, const Recording *recording) {
  if (recording->has_seed) text_add_format(out, "seed %" PRIu64 "\n", recording->seed);
  if (recording->cart_digest) text_add_format(out, "cart %016" PRIx64 "\n", recording->cart_digest);
  if (recording->simulation)
    text_add_format(out, "simulation %" PRIu32 "\n", recording->simulation);
  if (recording->first_events) text_add_format(out, "known%s\n", recording->first_events);
  if (!recording->save.data) return;
  Span value = save_value(recording->save.data, recording->save.size);
  text_add_format(out, "save %.*s\n", SPAN_WHOLE(value));
}

static void write_frame(Bytes *out, const Recording *recording, uint32_t frame) {
  text_add_format(out, "%" PRIu32, frame);
  input_print(out, recording_input_at(recording, frame), recording_input_at(recording, frame - 1));
  text_add_char(out, '\n');
}

static void write_checksums(Bytes *out, const Checksum *checksums) {
  size_t count = arrlenu(checksums);
  uint32_t expected_frame = 0;
  int in_line = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t frame = checksums[i].frame;
    if (frame % CHECKSUM_INTERVAL != 0 && i + 1 < count) continue;
    if (frame != expected_frame || in_line == CHECKSUMS_IN_A_LINE) {
      text_add_format(out, "%scheck %" PRIu32, in_line > 0 ? "\n" : "", frame);
      in_line = 0;
    }
    text_add_format(out, " %04x", checksum_digits(&checksums[i]));
    in_line++;
    expected_frame = frame + CHECKSUM_INTERVAL;
  }
  if (in_line > 0) text_add_char(out, '\n');
}

// The frames come last and together, so that a person can read and edit them.
Bytes recording_format(const Recording *recording) {
  Bytes text = text_begin();
  write_settings(&text, recording);
  write_checksums(&text, recording->checksums);
  uint32_t frame = 0;
  for (size_t i = 0; i < arrlenu(recording->changes); i++) {
    frame = recording->changes[i].frame;
    write_frame(&text, recording, frame);
  }
  if (frame < recording->last_frame) write_frame(&text, recording, recording->last_frame);
  return text;
}

bool recording_write(const char *path, const Recording *recording, Error *error) {
  AUTO(Bytes) text = recording_format(recording);
  return file_write(path, text.data, text.size, error);
}
