// What the flow's files share.
#pragma once

#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "runtime/grid/cell_set.h"
#include "runtime/grid/flow.h"
#include "runtime/grid/watch.h"

// How far along a row a liquid or a gas can tell that there is a way on.
enum { SIGHT = WORD_CELLS };

struct Flow {
  Grid *grid;
  GridWatch watch; // of what others write
  FlowRules rules;
  Random random;
  Layout layout;               // the grid's, as of the last step
  CellRange mobile, reactive;  // they cover the values that move, and each reaction's `a`
  CellRange heavy;             // the longest run of values that are all powders or liquids
  uint8_t first_reaction[256]; // by `a`: its number plus 1, or 0
  uint8_t next_reaction[MOST_REACTIONS]; // the same for the next with that `a`

  CellSet awake;      // may be able to move
  CellSet falling;    // fell freely in the last step; only its words are kept up
  CellSet waiting;    // could run along its row, if a way on came in sight
  CellSet unlevelled; // liquid or gas that has stopped moving since the last search
  CellSet unreacted;  // may be able to react; without words if there are no reactions
  CellSet leaning;    // powder that an obstacle holds; without words if there are none
  uint64_t obstacles_version;
  int64_t search_credit; // in words; below zero, searches wait while anything else moves
};

enum { COVER_ROWS = 16 };

// The obstacles in a column of words, from row `top` on.
typedef struct Cover {
  int top;
  uint64_t bits[COVER_ROWS + 1];
} Cover;

// One step's own state.
typedef struct FlowStep {
  Flow *flow;
  int64_t changed;
  CellSet spent; // has reacted, or later, has risen or fallen straight down, in this step
  const Obstacles *obstacles;
  uint64_t covered_columns; // which of `covers` are filled in
  Cover covers[MOST_WORD_COLUMNS];
} FlowStep;

// Scratch sets lie outside the arena, and must be empty again by the end of the step.
typedef enum Scratch {
  SCRATCH_SPENT,
  SCRATCH_SEARCHED,
  SCRATCH_FRONTIER,
  SCRATCH_DONORS,
  SCRATCH_HOLES,
  SCRATCH_COUNT
} Scratch;

void flow_open_scratch(const Flow *flow, Scratch which, CellSet *set);

ALWAYS_INLINE uint8_t *flow_cell(const Flow *flow, int x, int y) {
  return grid_row(flow->grid, y) + x;
}

ALWAYS_INLINE Phase flow_phase(const Flow *flow, int x, int y) {
  return flow->rules.phases[*flow_cell(flow, x, y)];
}

// The column to the left or right, or -1 at a side that does not wrap.
ALWAYS_INLINE int flow_beside(const Flow *flow, int x, int dx) {
  x += dx;
  if (LIKELY((unsigned)x < (unsigned)flow->layout.width)) return x;
  return !flow->layout.wrap ? -1 : x < 0 ? flow->layout.width - 1 : 0;
}

ALWAYS_INLINE bool flow_coin(Flow *flow) {
  return random_next(&flow->random) >> 63;
}

ALWAYS_INLINE void flow_wake_around(CellSet *set, Layout layout, Spot spot) {
  Spot around[MOST_SPOTS_AROUND];
  int count = layout_around(layout, spot, true, around);
  around[0].bits |= spot.bits;
  for (int i = 0; i < count; i++) cell_set_add(set, around[i]);
}

// Wakes the cells that the flow has written and those round them, and tells the grid's watches.
void flow_note_written(Flow *flow, Spot written);
// The same for cells that have each fallen into the empty one below.
void flow_note_fallen(Flow *flow, Spot from);

void flow_swap(FlowStep *step, int x, int y, int other_x, int other_y);

// The stages of a step.
void flow_react(FlowStep *step);
void flow_move(FlowStep *step);
void flow_level(FlowStep *step);
