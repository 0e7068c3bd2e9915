// Makes up input. Each burst keeps to one style and a few buttons: a long run of one kind of play
// reaches what an even mix of all kinds never would.
#pragma once

#include "runtime/base/random.h"
#include "tools/monkey/hints.h"
#include "tools/monkey/move.h"

typedef enum Style {
  STYLE_TAP,    // one button at a time, as in a menu
  STYLE_PLAY,   // buttons go down and up on their own, as in an action game
  STYLE_CHORD,  // several change at once
  STYLE_MASH,   // one button again and again, while others stay down
  STYLE_WAIT,   // one long hold, often of nothing
  STYLE_RECITE, // buttons in the order that the source names them
  STYLE_CLICK,
  STYLE_DRAG,
  STYLE_COUNT,
} Style;

// A way of playing. One that has found something is worth going on with.
typedef struct Habit {
  Style style;
  uint32_t buttons; // those that it changes
  uint32_t held;    // those that it keeps down
  uint32_t pace;    // the longest move
} Habit;

typedef struct Player {
  Random *random;
  Hints hints;
  uint64_t frames_in[STYLE_COUNT];
  Habit habit;
  size_t recited;
} Player;

// Starts a burst, with `earlier` or (if NULL) a new habit. Returns its length in frames.
uint32_t player_begin(Player *player, const Habit *earlier);

// `current` is what is held now. Lasts at most `frames_left`, which is 1 or more.
Move player_move(Player *player, Input current, uint32_t frames_left);
