// An input file in memory: all that it takes to repeat a run, and to notice when that fails.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/machine/events.h"

enum {
  RECORDING_FRAME_LIMIT = INT32_MAX,
  RECORDING_SIZE_LIMIT = 64 << 20,
  CHECKSUM_INTERVAL = 10, // a file keeps the checksums of frames this far apart, and the last
};

// What is held from `frame` on, and that frame's events.
// Before the first change nothing is, and the mouse is at 0,0.
typedef struct InputChange {
  uint32_t frame;
  Input input;
} InputChange;

// Covers the pixels of every frame up to and including `frame`.
typedef struct Checksum {
  uint32_t frame, value;
} Checksum;

// All zeros is an empty recording. The lists are base/list.h's, in the order of their frames.
typedef struct Recording {
  uint64_t seed;
  bool has_seed;
  uint32_t last_frame;
  InputChange *changes;
  uint64_t cart_digest; // 0 if unknown
  uint32_t simulation;  // the SIMULATION_VERSION that recorded it; 0 if unknown
  Bytes save;           // the save text that the run started from; its data is NULL for none
  char *first_events;   // the records and names that it started from; or NULL
  Checksum *checksums;
  char **events; // what the changes point to, kept even when their frames are forgotten
} Recording;

// Leaves it empty.
void recording_free(Recording *recording);
DEFINE_AUTO(Recording, Recording *recording, recording_free(recording))

Recording recording_copy(const Recording *recording);

// Adds frame `last_frame + 1`, with a copy of its events.
void recording_append(Recording *recording, Input input);

// Adds the checksum of `last_frame` from the screen. Do it for every frame or for none.
void recording_add_checksum(Recording *recording, const uint8_t *pixels);

// Forgets every frame after `frame`.
void recording_truncate(Recording *recording, uint32_t frame);

// After `last_frame`, what was last held stays held. The events last as long as the recording.
Input recording_input_at(const Recording *recording, uint32_t frame);

// The latest checksum at or before `frame`; or NULL.
const Checksum *recording_checksum_at(const Recording *recording, uint32_t frame);

// A file keeps only this much of a checksum.
static inline uint16_t checksum_digits(const Checksum *checksum) {
  return (uint16_t)checksum->value;
}

// The text format. On failure, reading leaves `recording` empty.

bool recording_parse(const char *name, const char *text, size_t size, Recording *recording,
                     Error *error);
bool recording_read(const char *path, Recording *recording, Error *error);

Bytes recording_format(const Recording *recording);
bool recording_write(const char *path, const Recording *recording, Error *error);

// Reads words such as "right a mouse=64,40". The buttons and keys are replaced; the mouse stays
// where it is unless they move it. `input->events` comes to point into `events`, which the caller
// frees. The error names no file or line.
bool input_parse(const char *words, size_t size, Input *input, Bytes *events, Error *error);

// How many items are at or before `frame`, in a list of structs that start with their frame.
size_t count_until(const void *items, size_t count, size_t item_size, uint32_t frame);
