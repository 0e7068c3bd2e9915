// Pressure. No local rule can push water up the far arm of a U, so a search finds each disturbed
// body of liquid, and moves its highest cells, the donors, to the lowest holes beside it.
// A gas is the same upside down, and is spoken of here as if it were a liquid.
#include "runtime/grid/flow_state.h"

enum { WORK_PER_WORD = 50, WORK_PER_CELL = 3 };

// While other cells move, a step earns this many words of search, and more for each few such cells.
// A search earns some back for what it pours. So a drip into a sea costs about what the drip does.
enum { WORDS_PER_STEP = 100, CELLS_PER_WORD_EARNED = 8, WORDS_PER_CELL_POURED = 20 };

typedef struct Search {
  FlowStep *step;
  CellSet searched; // every body of this step
  CellSet frontier, donors, holes;
  uint8_t value;
  Phase phase;
  int down; // 1, or -1 for a gas
} Search;

// The liquid that is not falling or being pushed up, and so carries pressure.
static uint64_t at_rest(const Search *search, int column, int y) {
  const Grid *grid = search->step->flow->grid;
  return grid_bits(grid, column * WORD_CELLS, y, (CellRange){search->value, 0}) &
         ~*cell_set_word(&search->step->spent, column, y);
}

static bool is_air(const Search *search, int x, int y) {
  Phase phase = flow_phase(search->step->flow, x, y);
  return phase == PHASE_EMPTY || (phase == PHASE_GAS && search->phase == PHASE_LIQUID);
}

static bool has_row(const Search *search, int y) {
  return y >= 0 && y < search->step->flow->layout.height;
}

// The highest or the lowest row that holds any. The set is not empty.
static int end_row(const Search *search, const CellSet *set, bool highest) {
  return highest == (search->down > 0) ? cell_set_top(set) : cell_set_row_above(set, set->height);
}

static bool is_falling(const Search *search, int x, int y) {
  return *flow_cell(search->step->flow, x, y) == search->value &&
         cell_set_has(&search->step->spent, x, y);
}

// A bubble on its way up is no hole.
static void add_hole(Search *search, int x, int y) {
  if (x >= 0 && is_air(search, x, y) && !cell_set_has(&search->step->spent, x, y))
    cell_set_add(&search->holes, spot_of_cell(x, y));
}

// A fall carries one cell a step in each column, so pressure must push through it to widen it.
static void add_hole_past_fall(Search *search, int x, int y, int dx) {
  const Flow *flow = search->step->flow;
  for (int width = 0; width < SIGHT && x >= 0 && *flow_cell(flow, x, y) == search->value; width++) {
    x = flow_beside(flow, x, dx);
    work_charge(WORK_PER_CELL);
  }
  add_hole(search, x, y);
}

static void add_holes(Search *search, Spot beside) {
  const Flow *flow = search->step->flow;
  int left = beside.column * WORD_CELLS, y = beside.y, above = y - search->down;
  beside.bits &= bits_first(flow->layout.width - left);
  while (beside.bits) {
    int x = left + bits_take(&beside.bits, false);
    work_charge(WORK_PER_CELL);
    if (!is_falling(search, x, y)) {
      bool is_about_to_fill = has_row(search, above) && flow_phase(flow, x, above) == search->phase;
      if (!is_about_to_fill) add_hole(search, x, y);
      continue;
    }

    for (int dx = -1; dx <= 1; dx += 2) {
      int behind = flow_beside(flow, x, -dx);
      if (behind >= 0 && cell_set_has(&search->searched, behind, y))
        add_hole_past_fall(search, x, y, dx);
    }
  }
}

static void add_surface(Search *search, Spot body) {
  const Flow *flow = search->step->flow;
  int left = body.column * WORD_CELLS, above = body.y - search->down;
  if (!has_row(search, above)) return;
  body.bits &= ~grid_bits(flow->grid, left, above, (CellRange){search->value, 0});
  while (body.bits) {
    int x = left + bits_take(&body.bits, false);
    if (is_air(search, x, above)) cell_set_add(&search->donors, spot_of_cell(x, body.y));
  }
}

// Fills in the donors and holes of the body that has this cell. The donors are its open surface and
// its top row, which may be under a roof.
static void search_body(Search *search, Spot start) {
  Flow *flow = search->step->flow;
  uint64_t top_row[MOST_WORD_COLUMNS] = {0};
  int top = start.y;
  cell_set_add(&search->frontier, start);

  while (!cell_set_is_empty(&search->frontier)) {
    Spot spot = cell_set_take_first(&search->frontier);
    uint64_t *searched = cell_set_word(&search->searched, spot.column, spot.y);
    uint64_t liquid = at_rest(search, spot.column, spot.y);
    add_holes(search, (Spot){spot.bits & ~liquid, spot.column, spot.y});
    Spot body = {bits_runs_at(liquid, spot.bits & liquid) & ~*searched, spot.column, spot.y};
    flow->search_credit--;
    work_charge(WORK_PER_WORD);
    if (!body.bits) continue;

    cell_set_add(&search->searched, body);
    add_surface(search, body);
    if ((top - body.y) * search->down > 0) {
      top = body.y;
      memset(top_row, 0, (size_t)flow->layout.columns * sizeof *top_row);
    }
    if (body.y == top) top_row[body.column] |= body.bits;

    Spot around[MOST_SPOTS_AROUND];
    for (int i = layout_around(flow->layout, body, false, around) - 1; i >= 0; i--) {
      around[i].bits &= ~*cell_set_word(&search->searched, around[i].column, around[i].y);
      cell_set_add(&search->frontier, around[i]);
    }
  }

  for (int column = 0; column < flow->layout.columns; column++)
    cell_set_add(&search->donors, (Spot){top_row[column], column, top});
}

// Takes the first or the last cell of a row, and returns its x.
static int take_cell(CellSet *set, int y, bool last) {
  uint64_t columns = cell_set_columns(set, y);
  Spot spot = cell_set_take(set, bits_take(&columns, last), y);
  int x = spot.column * WORD_CELLS + bits_take(&spot.bits, last);
  cell_set_add(set, spot);
  return x;
}

static void pour(Search *search) {
  Flow *flow = search->step->flow;
  bool takes_last = flow_coin(flow), fills_last = flow_coin(flow);
  while (!cell_set_is_empty(&search->donors) && !cell_set_is_empty(&search->holes)) {
    int from_y = end_row(search, &search->donors, true);
    int to_y = end_row(search, &search->holes, false);
    if ((to_y - from_y) * search->down <= 0) break;

    int from_x = take_cell(&search->donors, from_y, takes_last);
    int to_x = take_cell(&search->holes, to_y, fills_last);
    flow_swap(search->step, from_x, from_y, to_x, to_y);
    cell_set_add(&search->step->spent, spot_of_cell(to_x, to_y));
    flow->search_credit += WORDS_PER_CELL_POURED;
  }
  cell_set_clear(&search->donors);
  cell_set_clear(&search->holes);
}

static void level_bodies_at(Search *search, Spot spot) {
  const Flow *flow = search->step->flow;
  while (spot.bits &= ~*cell_set_word(&search->searched, spot.column, spot.y)) {
    int x = spot.column * WORD_CELLS + bits_take(&spot.bits, false);
    Phase phase = flow_phase(flow, x, spot.y);
    if (phase != PHASE_LIQUID && phase != PHASE_GAS) continue;
    if (cell_set_has(&search->step->spent, x, spot.y)) continue;

    search->value = *flow_cell(flow, x, spot.y);
    search->phase = phase;
    search->down = phase == PHASE_GAS ? -1 : 1;
    search_body(search, spot_of_cell(x, spot.y));
    pour(search);
  }
}

void flow_level(FlowStep *step) {
  Flow *flow = step->flow;
  // A step that moves nothing must mean that all is at rest, so then the search cannot wait.
  flow->search_credit =
      step->changed
          ? MIN(flow->search_credit + WORDS_PER_STEP + step->changed / CELLS_PER_WORD_EARNED, 0)
          : 0;
  if (flow->search_credit < 0 || cell_set_is_empty(&flow->unlevelled)) return;

  Search search = {.step = step};
  flow_open_scratch(flow, SCRATCH_SEARCHED, &search.searched);
  flow_open_scratch(flow, SCRATCH_FRONTIER, &search.frontier);
  flow_open_scratch(flow, SCRATCH_DONORS, &search.donors);
  flow_open_scratch(flow, SCRATCH_HOLES, &search.holes);
  while (!cell_set_is_empty(&flow->unlevelled) && !work_exhausted())
    level_bodies_at(&search, cell_set_take_first(&flow->unlevelled));
  cell_set_clear(&search.searched);
}
