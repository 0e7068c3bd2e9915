// The studio's end of the host interface: the events that it has yet to read, and its view.
#pragma once

#include "runtime/player/tool.h"

enum { DESK_COLORS = 256 };

typedef struct Desk {
  ToolView view;
  ToolEvent *events; // a list, which owns its texts
  uint8_t *shown;    // the cells and colours that `view.rgba` was made from
  uint32_t colors[DESK_COLORS];
  bool is_stale;
  bool is_owing; // the studio has taken an event, or made an edit, that no file shows yet
} Desk;

// The view starts at its smallest size, and the game has the keyboard.
void desk_init(Desk *desk);
void desk_free(Desk *desk);

// Returns whether the game is to get the event too. `game_types` if it reads the whole keyboard.
bool desk_hear(Desk *desk, const ToolEvent *event, bool game_types);

void desk_drop_first_event(Desk *desk);

// `cells` has the view's size, and each of `rgb` is 0xRRGGBB.
void desk_show(Desk *desk, const uint8_t *cells, const uint32_t rgb[DESK_COLORS]);

void desk_copy(Desk *desk, const char *text);
