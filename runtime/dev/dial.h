// Turning a number in the source while the game runs. Each new value is a reload, and all those of
// one turn are one edit.
#pragma once

#include "runtime/cart/cart.h"

typedef struct Dev Dev;

enum { NUMBER_SIZE = 32 };

typedef struct NumberPlace {
  char file[256];
  int line, column;       // from 1, in bytes
  char text[NUMBER_SIZE]; // as the file has it
} NumberPlace;

typedef enum DialResult {
  DIAL_NOTHING,
  DIAL_SHOWS,
  DIAL_COPIED, // the game runs on as it would have, or has changed what it made from the old value
} DialResult;

// A change that its file is still to get.
typedef struct NumberChange {
  NumberPlace place;
  char text[NUMBER_SIZE];
} NumberChange;

typedef struct Dial {
  bool is_turning, is_released;
  NumberPlace place;
  char shown[NUMBER_SIZE], wanted[NUMBER_SIZE]; // in the newest cart, and on the next tick
  char saved[NUMBER_SIZE];                      // in the file, once that has `unwritten`
  const Cart *before;                           // the code in effect when the turn began
  bool was_kept, awaits_trails;
  DialResult result;       // of the last turn
  NumberChange *unwritten; // a list in order, which outlasts the turn
} Dial;

// The first call begins a turn at `place`, and later ones go on with it.
void dial_turn(Dev *dev, const NumberPlace *place, const char *text);

// Writes the number at once, or keeps trying. The second also ends the turn.
void dial_save(Dev *dev);
void dial_release(Dev *dev);

bool dial_is_saved(const Dial *dial);

// Brings the game up to date with the turn.
void dial_tick(Dev *dev);
