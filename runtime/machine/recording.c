#include "runtime/machine/recording.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include <stdlib.h>

void recording_free(Recording *recording) {
  arrfree(recording->changes);
  arrfree(recording->checksums);
  free(recording->save.data);
  free(recording->first_events);
  texts_free(recording->events);
  *recording = (Recording){0};
}

static void add_change(Recording *recording, InputChange change) {
  if (change.input.events) {
    arrput(recording->events, text_clone(change.input.events));
    change.input.events = arrlast(recording->events);
  }
  arrput(recording->changes, change);
}

Recording recording_copy(const Recording *recording) {
  Recording copy = *recording;
  copy.changes = NULL;
  copy.checksums = NULL;
  copy.events = NULL;

  for (size_t i = 0; i < arrlenu(recording->changes); i++) add_change(&copy, recording->changes[i]);
  EACH(const Checksum, checksum, recording->checksums) arrput(copy.checksums, *checksum);
  if (copy.save.data) copy.save = bytes_copy(copy.save.data, copy.save.size);
  copy.first_events = text_clone(copy.first_events);
  return copy;
}

size_t count_until(const void *items, size_t count, size_t item_size, uint32_t frame) {
  size_t low = 0, high = count;
  // The last item is tried first: while recording, it is always the answer.
  for (size_t middle = high - 1; low < high; middle = low + (high - low) / 2) {
    if (*(const uint32_t *)((const char *)items + middle * item_size) <= frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

#define COUNT_UNTIL(list, frame) count_until(list, arrlenu(list), sizeof *(list), frame)

Input recording_input_at(const Recording *recording, uint32_t frame) {
  size_t count = COUNT_UNTIL(recording->changes, frame);
  if (count == 0) return (Input){0};

  InputChange change = recording->changes[count - 1];
  if (change.frame != frame) change.input.events = NULL;
  return change.input;
}

const Checksum *recording_checksum_at(const Recording *recording, uint32_t frame) {
  size_t count = COUNT_UNTIL(recording->checksums, frame);
  return count > 0 ? &recording->checksums[count - 1] : NULL;
}

void recording_append(Recording *recording, Input input) {
  InputChange change = {++recording->last_frame, input};
  if (!input_equals(input, recording_input_at(recording, change.frame)))
    add_change(recording, change);
}

void recording_add_checksum(Recording *recording, const uint8_t *pixels) {
  const Checksum *earlier = recording_checksum_at(recording, recording->last_frame);
  // XXH3 is at its fastest on long input when it has no seed.
  uint64_t screen = digest_add(0, pixels, SCREEN_PIXELS);
  uint64_t chained = digest_add(earlier ? earlier->value : 0, &screen, sizeof screen);
  arrput(recording->checksums, ((Checksum){recording->last_frame, (uint32_t)chained}));
}

void recording_truncate(Recording *recording, uint32_t frame) {
  if (frame >= recording->last_frame) return;
  recording->last_frame = frame;
  size_t changes = COUNT_UNTIL(recording->changes, frame);
  size_t checksums = COUNT_UNTIL(recording->checksums, frame);
  arrsetlen(recording->changes, changes);
  arrsetlen(recording->checksums, checksums);
}
