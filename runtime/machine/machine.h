// The one struct that holds a running cart. It lives in its own arena, with all that it points to
// except `host`.
#pragma once

#include "runtime/audio/audio.h"
#include "runtime/base/list.h"
#include "runtime/base/random.h"
#include "runtime/cart/cart.h"
#include "runtime/gfx/canvas.h"
#include "runtime/gfx/tiles.h"
#include "runtime/machine/events.h"

// Raised whenever the same cart, seed and input could give other frames than before.
enum { SIMULATION_VERSION = 2 };

struct Proto;

// What lies outside the machine, and so is untouched by restoring a snapshot.
typedef struct MachineHost {
  const Cart *cart;
  const char *first_events; // the records and names to start from; may be NULL
  void (*log)(void *context, const char *line, size_t size); // NULL drops the lines
  void *context;                                             // also for the host's own API topic
  // Told of each of the cart's modules as it is compiled, for coverage; may be NULL.
  void (*compiled)(void *context, struct Proto *function, const Module *module);
} MachineHost;

// What events have told the machine, and the records that the cart has set itself.
typedef struct Heard {
  Records records;
  char names[PROMPT_COUNT][PROMPT_NAME_SIZE];
} Heard;

typedef struct Machine {
  Canvas canvas;
  Random random;
  const MachineHost *host;
  const Cart *cart; // what `host->cart` goes back to when this state is restored
  Arena *arena;
  struct Script *script;
  uint32_t frame;              // the one being run, or last run; 0 during loading and init
  Input input, previous_input; // they have events only while their frame runs
  Heard heard;
  // The machine's copy of the save, as save text in the arena. NULL stands for nil.
  char *save;
  size_t save_size;
  uint32_t save_count; // goes up with every change, so that a host can tell when to write
  Audio audio;
  LiveMap map;
  // For live edits: a bit for each kind of asset that the start looked at, and the last frame that
  // made a grid of one. Types count as part of the map.
  unsigned start_assets;
  uint32_t copy_frames[ASSET_COUNT];
} Machine;

Machine *machine_create(const MachineHost *host, uint64_t seed);
void machine_destroy(Machine *machine);

// The cart's map that is in play.
static inline const TileMap *machine_map(const Machine *machine) {
  const TileMap *maps = machine->host->cart->maps;
  return &maps[machine->map.index < arrlen(maps) ? machine->map.index : 0];
}

static inline void machine_note_use(Machine *machine, Asset asset) {
  if (UNLIKELY(machine->frame == 0)) machine->start_assets |= 1U << asset;
}

static inline void machine_note_copy(Machine *machine, Asset asset) {
  machine_note_use(machine, asset);
  machine->copy_frames[asset] = machine->frame;
}

// Copies `text`, which is NULL for no save. False if out of memory, and then the old save stays.
bool machine_set_save(Machine *machine, const char *text, size_t size);

// Sets `heard` as it is before the cart starts. It frees nothing.
void machine_hear_first_events(Machine *machine);

// Takes in the records and names among `events`, which may be NULL.
void machine_hear(Machine *machine, const char *events);

// What a prompt says until an event tells otherwise: the default key, or "" if the cart has none.
const char *prompt_default_name(const Cart *cart, int prompt);
