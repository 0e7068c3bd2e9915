// Points of a run that the monkey can go back to, and the input that leads to each.
#pragma once

#include "runtime/console/console.h"
#include "tools/monkey/player.h"

// The last move of a run. Runs that branch from one another share their earlier moves.
typedef struct Trail {
  struct Trail *earlier;
  Move move;
  int references;
} Trail;

typedef struct Place {
  Snapshot *snapshot;
  Trail *trail; // NULL at the start
  uint64_t seed;
  uint32_t frame;
  Habit habit; // the one that got here
  int era;     // see Position
  int references;
} Place;

// Where the monkey is, and the memory that all places take.
typedef struct Position {
  Console *console;
  Place *last; // the latest place of this run
  Trail *trail;
  uint64_t seed;
  int era; // which discovery of new code this run goes on from, counting from 1
  size_t bytes;
} Position;

// Notes that one more frame has run.
void position_advance(Position *position, Input input);

// Leaves the current run for the start of one with this seed.
void position_reset(Position *position, uint64_t seed);

void position_go_to(Position *position, Place *place);

// The moves since the start, as a list from base/list.h.
Move *position_moves(const Position *position);

// Where the machine is now. It lasts while it is the latest, or for as long as it is assigned.
Place *position_place(Position *position, Habit habit);

// Stores a counted reference in `*holder`, and lets go of what was there. Either may be NULL.
void place_assign(Position *position, Place **holder, Place *place);
