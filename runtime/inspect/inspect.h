// Looking into a running cart, for an author's tools. Do it on a snapshot that is thrown away.
#pragma once

#include "runtime/machine/machine.h"

enum { INSPECT_TEXT_SIZE = 64, INSPECT_ROW_LIMIT = 2000, INSPECT_DEPTH_LIMIT = 24 };

// One line of the tree of `state`.
typedef struct StateRow {
  uint64_t path; // tells this place from all others, on any frame
  int depth;
  bool can_open, is_open;
  char key[INSPECT_TEXT_SIZE], value[INSPECT_TEXT_SIZE];
  const char *type; // as Lua names it
} StateRow;

// A list (base/list.h) of the fields of `state`: items in order, then names by the alphabet. Below
// each whose path is in the list `open` come its own. It runs none of the cart's code.
StateRow *inspect_state(Machine *machine, const uint64_t *open);

// The keys that lead from `state` to a row.
typedef struct StatePath {
  int count;
  char keys[INSPECT_DEPTH_LIMIT + 1][INSPECT_TEXT_SIZE];
  char name[4 * INSPECT_TEXT_SIZE]; // "state.balls[2].x"
} StatePath;

StatePath inspect_path(const StateRow *rows, size_t index);

// The camera that the last frame's scene was drawn with, as opposed to its score or menus.
void inspect_scene_camera(const Machine *machine, int64_t *x, int64_t *y);

// `draw(state)`, and `drawActors(state, fade)`.
typedef enum Redraw { REDRAW_SCREEN, REDRAW_ACTORS, REDRAW_FADED_ACTORS } Redraw;

// Runs within `work_left`. False on an error, or if there is nothing to draw.
bool inspect_draw(Machine *machine, Redraw what);
