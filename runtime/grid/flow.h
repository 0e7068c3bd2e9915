// Powders, liquids and gases in a grid, and the reactions between its values.
//
// A step looks only at cells that are awake: those beside a change. It makes the reactions, moves
// cells by a local rule, and then levels each body of liquid or gas that was disturbed, by a
// search. Every move lowers something heavy or heads for a place where it can, so all comes to
// rest.
#pragma once

#include "runtime/grid/grid.h"

typedef enum Phase { PHASE_SOLID, PHASE_POWDER, PHASE_LIQUID, PHASE_GAS, PHASE_EMPTY } Phase;

enum { MOST_REACTIONS = 255 };

// Where `a` is beside, above or below `b`. They are not both 0.
typedef struct Reaction {
  uint8_t a, b, into_a, into_b;
  float chance;
} Reaction;

typedef struct FlowRules {
  uint64_t seed;
  Reaction reactions[MOST_REACTIONS]; // each pair's first that happens wins
  int reaction_count;
  uint8_t phases[256]; // a Phase for each value but 0
  bool wrap, has_obstacles;
} FlowRules;

// What powders stay out of.
typedef struct Obstacles {
  // Sets bit x - cells.left of bits[y - cells.top] for each covered cell. `cells` lies in one
  // column of words.
  void (*cover)(void *context, const Grid *grid, Rect cells, uint64_t *bits);
  void *context;
  uint64_t version; // differs whenever they may have moved
} Obstacles;

typedef struct Flow Flow;

// It holds a reference to the grid. NULL if out of memory.
Flow *flow_new(Grid *grid, const FlowRules *rules);
void flow_free(Flow *flow);

// Of the rules.
uint64_t flow_digest(const Flow *flow);

// Returns how many cells moved or changed, or -1 if out of memory, with nothing changed.
// `obstacles` is NULL unless the rules have them.
int64_t flow_step(Flow *flow, const Obstacles *obstacles);
