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
  STYLE_WHEEL,
  STYLE_KEYS, // keys go down and up on their own
  STYLE_TYPE, // text, with Enter and Backspace
  STYLE_COUNT,
} Style;

// A way of playing. One that has found something is worth going on with.
typedef struct Habit {
  Style style;
  uint32_t buttons; // those that it changes
  uint32_t held;    // those that it keeps down
  uint32_t pace;    // the longest move
} Habit;

enum { FAVORITE_LIMIT = 16 };

typedef struct Player {
  Random *random;
  Hints hints;
  // New habits are kept to their styles' shares, and repeated ones to a share of their own.
  uint64_t frames_in[STYLE_COUNT], frames_fresh, frames_repeated;
  Habit habit;
  bool is_repeat;
  Habit favorites[FAVORITE_LIMIT]; // they have found something lately
  uint32_t favorite_count;
  uint32_t patience; // the frames that this burst may go without finding anything
  size_t recited;
  bool is_first_move;
} Player;

static inline bool one_in(Random *random, uint32_t count) {
  return random_up_to(random, count - 1) == 0;
}

// Starts a burst, with `earlier` or (if NULL) a habit of its own choice. Returns its length in
// frames.
uint32_t player_begin(Player *player, const Habit *earlier);

// Makes the current habit likelier to come up again.
void player_reward(Player *player);

// `current` is what is held now. Lasts at most `frames_left`, which is 1 or more.
Move player_move(Player *player, Input current, uint32_t frames_left);
