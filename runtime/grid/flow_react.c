// Reactions. Each pair of neighbours gets one chance a step, and each cell changes once at most, so
// that a fire spreads as fast in one direction as in another.
#include "runtime/grid/flow_state.h"

enum { WORK_PER_WORD = 12, WORK_PER_CELL = 2, WORK_PER_TRY = 10 };

typedef struct Place {
  int x, y;
} Place;

static void change(FlowStep *step, Place place, uint8_t value) {
  uint8_t *cell = flow_cell(step->flow, place.x, place.y);
  if (*cell == value) return;
  *cell = value;
  step->changed++;
  cell_set_add(&step->spent, spot_of_cell(place.x, place.y));
  flow_note_written(step->flow, spot_of_cell(place.x, place.y));
}

// Lists the neighbours that hold `b`. Of two alike, only the one that comes first sees the other.
static int find_partners(const Flow *flow, Place at, const Reaction *reaction, Place partners[4]) {
  const Place sides[] = {{flow_beside(flow, at.x, 1), at.y},
                         {at.x, at.y + 1},
                         {flow_beside(flow, at.x, -1), at.y},
                         {at.x, at.y - 1}};
  int count = 0;
  for (int i = 0; i < (reaction->a == reaction->b ? 2 : 4); i++) {
    Place side = sides[i];
    if (grid_contains(flow->grid, side.x, side.y) && (side.x != at.x || side.y != at.y) &&
        *flow_cell(flow, side.x, side.y) == reaction->b)
      partners[count++] = side;
  }
  return count;
}

// Whether the cell has changed.
static bool try_reaction(FlowStep *step, Place at, const Reaction *reaction) {
  Flow *flow = step->flow;
  Place partners[4];
  int count = find_partners(flow, at, reaction, partners);
  work_charge((int64_t)WORK_PER_TRY * (count + 1));
  if (count == 0) return false;

  cell_set_add(&flow->unreacted, spot_of_cell(at.x, at.y));
  int first = random_between(&flow->random, 0, count - 1);
  for (int i = 0; i < count; i++) {
    Place a = at, b = partners[(first + i) % count];
    if (cell_set_has(&step->spent, b.x, b.y) || random_fraction(&flow->random) >= reaction->chance)
      continue;

    if (reaction->a == reaction->b && flow_coin(flow)) {
      a = b;
      b = at;
    }
    change(step, a, reaction->into_a);
    change(step, b, reaction->into_b);
    if (cell_set_has(&step->spent, at.x, at.y)) return true;
  }
  return false;
}

static void react_cell(FlowStep *step, Place at) {
  Flow *flow = step->flow;
  work_charge(WORK_PER_CELL);
  if (cell_set_has(&step->spent, at.x, at.y)) {
    cell_set_add(&flow->unreacted, spot_of_cell(at.x, at.y));
    return;
  }

  int number = flow->first_reaction[*flow_cell(flow, at.x, at.y)];
  while (number && !try_reaction(step, at, &flow->rules.reactions[number - 1]))
    number = flow->next_reaction[number - 1];
}

void flow_react(FlowStep *step) {
  Flow *flow = step->flow;
  CellSet *unreacted = &flow->unreacted;
  for (int y = flow->layout.height; (y = cell_set_row_above(unreacted, y)) >= 0;) {
    bool leftwards = flow_coin(flow);
    for (uint64_t columns = cell_set_columns(unreacted, y); columns && !work_exhausted();) {
      Spot spot = cell_set_take(unreacted, bits_take(&columns, leftwards), y);
      int left = spot.column * WORD_CELLS;
      spot.bits &= grid_bits(flow->grid, left, y, flow->reactive);
      while (spot.bits) react_cell(step, (Place){left + bits_take(&spot.bits, leftwards), y});
      work_charge(WORK_PER_WORD);
    }
  }
}
