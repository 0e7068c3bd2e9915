// The local rule. A cell goes straight on, or else slides diagonally, or else, unless it is a
// powder, runs along its row towards the nearest place where it could. "On" is up for a gas.
// Failing that, a liquid that has just landed splashes.
//
// Rows go from the bottom up, so that a column falls as one. Each is read from a random side.
#include "runtime/grid/flow_state.h"

enum { WORK_PER_WORD = 25, WORK_PER_FALL = 2, WORK_PER_CELL = 6, WORK_PER_LOOK = 2 };

// For each phase, a bit for each that it can change places with. Something heavy sinking into a gas
// is what makes that gas rise.
static const uint8_t DISPLACES[] = {
    [PHASE_POWDER] = 1 << PHASE_EMPTY | 1 << PHASE_GAS | 1 << PHASE_LIQUID,
    [PHASE_LIQUID] = 1 << PHASE_EMPTY | 1 << PHASE_GAS,
    [PHASE_GAS] = 1 << PHASE_EMPTY,
};

enum { PREFETCH_ROWS = 6 };

// Cells along a row in one step.
enum { RUNNING_SPEED = 2 };

// Further than any way on.
enum { NO_WAY = SIGHT + 1, WALLED_IN };

typedef struct Mover {
  FlowStep *step;
  Phase phase;
  int x, y, next_y;
} Mover;

// `y` is the row that is moving, or the one below it.
static uint64_t covered(FlowStep *step, int column, int y) {
  if (!step->obstacles) return 0;
  Cover *cover = &step->covers[column];
  if (!(step->covered_columns >> column & 1) || y < cover->top) {
    const Grid *grid = step->flow->grid;
    *cover = (Cover){.top = MAX(y + 1 - COVER_ROWS, 0)};
    Rect cells = {column * WORD_CELLS, cover->top, (column + 1) * WORD_CELLS,
                  cover->top + COVER_ROWS + 1};
    step->obstacles->cover(step->obstacles->context, grid, rect_intersect(cells, grid_bounds(grid)),
                           cover->bits);
    step->covered_columns |= UINT64_C(1) << column;
  }
  return cover->bits[y - cover->top];
}

// `x` may be -1.
ALWAYS_INLINE bool can_enter(const Mover *mover, int x, int y) {
  FlowStep *step = mover->step;
  if (x < 0 || !(DISPLACES[mover->phase] >> flow_phase(step->flow, x, y) & 1)) return false;
  if (mover->phase != PHASE_POWDER || !step->obstacles) return true;

  Spot cell = spot_of_cell(x, y);
  if (!(covered(step, cell.column, y) & cell.bits)) return true;
  cell_set_add(&step->flow->leaning, spot_of_cell(mover->x, mover->y));
  return false;
}

// Grains that all sank in step would do so in stripes. None waits if nothing else has moved, since
// a step that moves nothing must mean that all is at rest.
static bool lingers(const Mover *mover, int x, int y) {
  Flow *flow = mover->step->flow;
  return flow_phase(flow, x, y) == PHASE_LIQUID && mover->step->changed > 0 && flow_coin(flow);
}

// What is pushed aside moves once a step too, or it would shoot up a whole falling column.
static void move_to(const Mover *mover, int x, int y) {
  FlowStep *step = mover->step;
  bool pushes = *flow_cell(step->flow, x, y) != 0;
  if (pushes && (cell_set_has(&step->spent, x, y) || lingers(mover, x, y))) {
    cell_set_add(&step->flow->awake, spot_of_cell(mover->x, mover->y));
    return;
  }

  flow_swap(step, mover->x, mover->y, x, y);
  if (pushes) cell_set_add(&step->spent, spot_of_cell(mover->x, mover->y));
  if (x == mover->x || y < mover->y) cell_set_add(&step->spent, spot_of_cell(x, y));
}

// How many cells along the row there is a way on, if that is within `limit`. Passing
// through the row itself is what keeps a cell from slipping through a diagonal wall.
ALWAYS_INLINE int way_on(const Mover *mover, int dx, int limit) {
  const Flow *flow = mover->step->flow;
  int x = mover->x;
  for (int distance = 1; distance <= limit; distance++) {
    x = flow_beside(flow, x, dx);
    if (!can_enter(mover, x, mover->y)) return distance == 1 ? WALLED_IN : NO_WAY;
    if (can_enter(mover, x, mover->next_y)) return distance;
    work_charge(WORK_PER_LOOK);
  }
  return NO_WAY;
}

// The column at that distance on the nearer side.
static int towards(const Mover *mover, int left, int right, int distance) {
  Flow *flow = mover->step->flow;
  bool goes_right = left == right ? flow_coin(flow) : right < left;
  int x = mover->x;
  for (int i = 0; i < distance; i++) x = flow_beside(flow, x, goes_right ? 1 : -1);
  return x;
}

// False if it has nowhere to go.
ALWAYS_INLINE bool try_moving(const Mover *mover) {
  Flow *flow = mover->step->flow;
  if (mover->next_y < 0 || mover->next_y == flow->layout.height) return false;
  if (can_enter(mover, mover->x, mover->next_y)) {
    move_to(mover, mover->x, mover->next_y);
    return true;
  }

  int sight = mover->phase == PHASE_POWDER ? 1 : SIGHT;
  int left = way_on(mover, -1, sight), right = way_on(mover, 1, MIN(left, sight));
  int distance = MIN(left, right);
  if (distance == NO_WAY && mover->phase != PHASE_POWDER)
    cell_set_add(&flow->waiting, spot_of_cell(mover->x, mover->y));
  if (distance >= NO_WAY) return false;

  if (distance == 1)
    move_to(mover, towards(mover, left, right, 1), mover->next_y);
  else
    move_to(mover, towards(mover, left, right, MIN(distance - 1, RUNNING_SPEED)), mover->y);
  return true;
}

// How many cells along the row, through its own liquid, there is an empty one to stand in, if that
// is within `limit`. A gap that is about to fill from above counts as the liquid.
static int way_out(const Mover *mover, int dx, int limit) {
  const Flow *flow = mover->step->flow;
  int x = mover->x, y = mover->y;
  uint8_t liquid = *flow_cell(flow, x, y);
  for (int distance = 1; distance <= limit; distance++) {
    x = flow_beside(flow, x, dx);
    work_charge(WORK_PER_LOOK);
    if (x < 0) break;

    uint8_t value = *flow_cell(flow, x, y);
    if (value == liquid || (value == 0 && *flow_cell(flow, x, y - 1) == liquid)) continue;
    bool has_floor = y + 1 == flow->layout.height || !can_enter(mover, x, y + 1);
    return value == 0 && has_floor ? distance : NO_WAY;
  }
  return NO_WAY;
}

// The foot of a fall makes way for what is above it, or the fall would heap up like a powder.
static bool try_splashing(const Mover *mover) {
  Flow *flow = mover->step->flow;
  int x = mover->x, y = mover->y;
  if (y == 0 || *flow_cell(flow, x, y - 1) != *flow_cell(flow, x, y)) return false;

  int left = way_out(mover, -1, SIGHT), right = way_out(mover, 1, MIN(left, SIGHT));
  int distance = MIN(left, right);
  if (distance == NO_WAY) return false;
  flow_swap(mover->step, x, y, towards(mover, left, right, distance), y);
  return true;
}

static void move_cell(FlowStep *step, int x, int y, bool has_landed) {
  Flow *flow = step->flow;
  Phase phase = flow_phase(flow, x, y);
  work_charge(WORK_PER_CELL);
  if (phase == PHASE_POWDER) {
    try_moving(&(Mover){step, PHASE_POWDER, x, y, y + 1});
  } else if (phase != PHASE_SOLID && phase != PHASE_EMPTY) {
    Mover mover = {step, phase, x, y, phase == PHASE_GAS ? y - 1 : y + 1};
    if (!try_moving(&mover) && !(has_landed && phase == PHASE_LIQUID && try_splashing(&mover)))
      cell_set_add(&flow->unlevelled, spot_of_cell(x, y));
  }
}

// Which of these cells of a word are powders or liquids.
ALWAYS_INLINE uint64_t heavy_among(const Flow *flow, const uint8_t *row, uint64_t cells) {
  uint64_t heavy = cells & (cells - 1) ? cell_bits(row, WORD_CELLS, flow->heavy) & cells : 0;
  for (uint64_t rest = cells & ~heavy; rest; rest &= rest - 1) {
    Phase phase = flow->rules.phases[row[bits_lowest(rest)]];
    if (phase == PHASE_POWDER || phase == PHASE_LIQUID) heavy |= rest & -rest;
  }
  return heavy;
}

// `below` is empty under the cells.
ALWAYS_INLINE void drop_cells(uint8_t *row, uint8_t *below, uint64_t cells) {
  while (cells) {
    int x = bits_lowest(cells);
    Lanes values = lanes_load(row + x) & lanes_from_bits(cells >> x);
    lanes_store(row + x, lanes_load(row + x) ^ values);
    lanes_store(below + x, lanes_load(below + x) | values);
    cells &= ~bits_first(x + LANE_COUNT);
  }
}

// The commonest move, for a whole word at once. Returns the cells that have fallen.
static uint64_t fall_freely(FlowStep *step, Spot spot) {
  Flow *flow = step->flow;
  if (spot.y + 1 == flow->layout.height) return 0;
  int left = spot.column * WORD_CELLS;
  uint64_t unsupported = spot.bits & ~grid_bits(flow->grid, left, spot.y + 1, NOT_EMPTY);
  if (unsupported) unsupported &= ~covered(step, spot.column, spot.y + 1);

  uint8_t *row = flow_cell(flow, left, spot.y), *below = flow_cell(flow, left, spot.y + 1);
  uint64_t fallen = heavy_among(flow, row, unsupported);
  if (!fallen) return 0;

  int count = bits_count(fallen);
  drop_cells(row, below, fallen);
  flow_note_fallen(flow, (Spot){fallen, spot.column, spot.y});
  cell_set_add(&step->spent, (Spot){fallen, spot.column, spot.y + 1});
  *cell_set_word(&flow->falling, spot.column, spot.y + 1) |= fallen;
  step->changed += count;
  work_charge((int64_t)WORK_PER_FALL * count);
  return fallen;
}

static void move_row(FlowStep *step, int y) {
  Flow *flow = step->flow;
  uint64_t stuck[MOST_WORD_COLUMNS], landed[MOST_WORD_COLUMNS], stuck_columns = 0;
  for (uint64_t columns = cell_set_columns(&flow->awake, y); columns;) {
    Spot spot = cell_set_take(&flow->awake, bits_take(&columns, false), y);
    // Rows of a wide grid lie too far apart for the processor to see a stream coming.
    __builtin_prefetch(flow_cell(flow, spot.column * WORD_CELLS, MAX(y - PREFETCH_ROWS, 0)));
    uint64_t spent = *cell_set_word(&step->spent, spot.column, y);
    cell_set_add(&flow->awake, (Spot){spent, spot.column, y});
    spot.bits &= grid_bits(flow->grid, spot.column * WORD_CELLS, y, flow->mobile) & ~spent;
    work_charge(WORK_PER_WORD);

    uint64_t *falling = cell_set_word(&flow->falling, spot.column, y);
    landed[spot.column] = *falling;
    *falling = 0;
    stuck[spot.column] = spot.bits ? spot.bits & ~fall_freely(step, spot) : 0;
    if (stuck[spot.column]) stuck_columns |= UINT64_C(1) << spot.column;
  }

  bool leftwards = stuck_columns && flow_coin(flow);
  while (stuck_columns) {
    int column = bits_take(&stuck_columns, leftwards);
    while (stuck[column]) {
      int bit = bits_take(&stuck[column], leftwards);
      move_cell(step, column * WORD_CELLS + bit, y, landed[column] >> bit & 1);
    }
  }
}

void flow_move(FlowStep *step) {
  const CellSet *awake = &step->flow->awake;
  for (int y = awake->height; (y = cell_set_row_above(awake, y)) >= 0 && !work_exhausted();)
    move_row(step, y);
}
