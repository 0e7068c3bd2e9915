// Live reload: bringing an edit into a running cart.
//
// A baseline remembers what every table, variable and object held when `init` had run. To reload,
// the new code and its `init` are rehearsed in the same VM, with globals of their own and without
// any effect on the machine. The two results are paired up, and wherever they differ, the live
// value follows the new one unless the game has changed it. Then every closure gets its new code.
#pragma once

#include "runtime/machine/machine.h"

typedef enum ReloadResult {
  RELOAD_DONE,
  RELOAD_BROKEN,       // the new code fails; the error says where
  RELOAD_NEEDS_REPLAY, // the edit does not fit this state; the error says why
} ReloadResult;

enum { KEPT_NAMES = 4 };

// The edited values that stay as the game had changed them.
typedef struct Kept {
  int count;
  char names[288]; // of the first KEPT_NAMES: "state.lives, speed"
} Kept;

typedef struct ReloadRequest {
  const Cart *old_cart; // the machine's host already has the new one
  // What the run started from.
  uint64_t seed;
  Bytes save;
  int64_t work_limit;
  Kept kept; // the reload fills this in
} ReloadRequest;

// Call these just before and just after the cart starts. Neither changes any frame. If the second
// fails for lack of memory, every reload needs a replay.
void reload_prepare(Machine *machine);
void reload_take_baseline(Machine *machine);

// Unless the result is RELOAD_DONE, the machine must then be restored from a snapshot.
ReloadResult reload_machine(Machine *machine, ReloadRequest *request, Error *error);

// For a machine that has just been given a cart with the same code and other assets.
void reload_follow_map(Machine *machine, const Cart *old_cart);
