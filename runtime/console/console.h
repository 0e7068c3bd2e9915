// A cart in a machine: the few calls that a host needs.
#pragma once

#include "runtime/machine/machine.h"
#include "runtime/machine/snapshot.h"
#include "runtime/script/api_table.h"

// About two seconds: see work.h.
#define CONSOLE_WORK_LIMIT INT64_C(2000000000)

typedef struct ConsoleOptions {
  const ApiTopic *const *api; // ends with NULL
  const ApiTopic *host_api;   // one more topic, such as the built-in carts' `system`; or NULL
  uint64_t seed;
  const char *save; // the save text to start from, or NULL
  size_t save_size;
  const char *first_events; // the records and names to start from, or NULL
  void (*log)(void *context, const char *line, size_t size);
  void *context;
  int64_t work_limit; // for loading and for each frame; 0 means CONSOLE_WORK_LIMIT
} ConsoleOptions;

typedef enum StepFlags {
  STEP_PLAIN = 0,
  STEP_SOUND = 1, // render the frame's samples; the machine advances the same without
  STEP_QUIET = 2, // drop log lines, as in a seek
} StepFlags;

typedef struct Console {
  MachineHost host;
  Machine *machine;
  ConsoleOptions options;
  Error fault;            // why the cart stopped; its kind is ERROR_NONE while it runs
  int64_t frame_work;     // what the last frame, or the start, cost
  int64_t collector_work; // what the collector took besides, which comes in lumps
  int16_t samples[AUDIO_FRAME_SAMPLES]; // the last frame's that ran with STEP_SOUND
} Console;

// Makes a machine with the API in place, but runs none of the cart, which must outlive it.
Console *console_create(const Cart *cart, const ConsoleOptions *options);
void console_destroy(Console *console);
DEFINE_AUTO(Console, Console **console, console_destroy(*console))

// Runs the cart's code and `init`. Like console_step, returns false and sets `fault` on an error;
// a stopped cart stays stopped until a snapshot is restored.
bool console_start(Console *console, StepFlags flags);

// One frame: `update`, `draw` and the sequencer.
bool console_step(Console *console, Input input, StepFlags flags);

// Stops a started cart that has neither `update` nor `draw`, naming any near miss.
bool console_check_callbacks(Console *console);

// A full collection. It changes no frame.
void console_collect(Console *console);

// Swaps the art, sound and modules that the machine reads, but merges no code: see console_reload.
void console_use_cart(Console *console, const Cart *cart);

// A snapshot brings back its cart too, which must still exist.
// Between frames only, and not of a stopped cart. `earlier` may be NULL: see snapshot_take.
Snapshot *console_snapshot(const Console *console, const Snapshot *earlier);
void console_restore(Console *console, const Snapshot *snapshot);

// Whatever the console does for the rest of the block is undone at its end, and logs nothing.
#define CONSOLE_DETOUR(console)                                                                    \
  __attribute__((cleanup(detour_end), unused)) Detour detour = detour_begin(console)
typedef struct Detour {
  Console *console, before;
  Snapshot *snapshot;
} Detour;
Detour detour_begin(Console *console);
void detour_end(Detour *detour);

// SCREEN_SIZE rows of SCREEN_SIZE colours.
static inline const uint8_t *console_pixels(const Console *console) {
  return console->machine->canvas.screen->cells;
}

// Continues `digest` with the last frame's pixels and sound. It must have run with STEP_SOUND.
uint64_t console_digest_frame(const Console *console, uint64_t digest);
