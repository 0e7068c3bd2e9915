// The flood spreads a word of 64 cells at a time. A row is on the stack at most once at a time,
// with a bit for each of its words that is worth trying, so every shape fits in the same small
// room.
#include "runtime/fill/flood.h"

#include "runtime/base/work.h"
#include "runtime/grid/cell_bits.h"

enum { WORK_PER_FLOOD = 30, WORK_PER_TRY = 12, WORK_PER_FAR_TRY = 36, WORDS_PER_WORK = 4 };

enum { MOST_COLUMNS = GRID_MAX_SIDE / WORD_CELLS, CACHED_CELLS = 1 << 20 };
_Static_assert(MOST_COLUMNS <= 64, "a row's words must fit the bits of one word");

// Scratch, not machine state: it is all zeros between calls, and a flood touches only the part
// that its own region needs. `reached` has a border, so that every word has eight neighbours.
static uint64_t reached[(MOST_COLUMNS + 2) * (GRID_MAX_SIDE + 2)]; // by word: the cells so far
static uint64_t to_try[GRID_MAX_SIDE];                             // by row: the words to try

// Coordinates count from the window's corner.
typedef struct Spread {
  Flood flood;
  uint8_t *corner;
  ptrdiff_t stride;
  int width, height, columns;
  uint8_t old_value;
  int changed, tries;
  uint64_t columns_reached;
} Spread;

// The words to try in the rows above and below.
typedef struct NextRows {
  uint64_t above, below;
} NextRows;

ALWAYS_INLINE uint64_t *reached_row(const Spread *spread, int y) {
  return reached + (ptrdiff_t)(y + 1) * (spread->columns + 2) + 1;
}

ALWAYS_INLINE uint64_t cells_to_flood(const Spread *spread, const uint8_t *cells, int count) {
  Lanes differences = {0};
#pragma GCC unroll 4
  for (int at = 0; at < WORD_CELLS; at += LANE_COUNT)
    differences |= lanes_load(cells + at) ^ spread->old_value;
  if (!lanes_any(differences)) return bits_first(count);
  return cell_bits(cells, count, (CellRange){spread->old_value, 0});
}

// The cells of a word that touch a cell already reached.
ALWAYS_INLINE uint64_t seeds_of(const uint64_t *word, ptrdiff_t row, bool diagonal) {
  uint64_t across = word[-row] | word[row], left = word[-1], right = word[1];
  if (diagonal) {
    across |= across << 1 | across >> 1;
    left |= word[-row - 1] | word[row - 1];
    right |= word[-row + 1] | word[row + 1];
  }
  return across | left >> 63 | right << 63;
}

// The pattern along row y of the grid, for a word whose first cell is in column x.
static uint64_t pattern_bits(uint16_t pattern, unsigned x, unsigned y) {
  unsigned four = pattern >> y % 4 * 4 & 15;
  return ((four | four << 4) >> x % 4 & 15) * UINT64_C(0x1111111111111111);
}

// `start` is a further seed for the first word that is tried.
ALWAYS_INLINE NextRows flood_row(Spread *spread, int y, uint64_t words, uint64_t start,
                                 bool diagonal) {
  Rect window = spread->flood.window;
  uint64_t pattern = pattern_bits(spread->flood.pattern, window.left, window.top + y);
  uint64_t *row = reached_row(spread, y), all_words = bits_first(spread->columns);
  ptrdiff_t down = spread->columns + 2;
  NextRows next = {0};
  for (; words; start = 0, spread->tries++) {
    int column = bits_lowest(words), x = column * WORD_CELLS;
    uint64_t *word = row + column, this_word = words & -words;
    uint8_t *cells = spread->corner + y * spread->stride + x;
    words &= words - 1;
    uint64_t open = cells_to_flood(spread, cells, spread->width - x) & ~*word;
    uint64_t found = (seeds_of(word, down, diagonal) | start) & open;
    if (!found) continue;
    if (found != open) found = bits_runs_at(open, found);
    *word |= found;
    uint64_t painted = found & pattern;
    paint_bits(cells, painted, spread->flood.value);
    spread->changed += painted == ALL_BITS ? WORD_CELLS : bits_count(painted);
    spread->columns_reached |= this_word;

    uint64_t left = found & 1 ? this_word >> 1 : 0, right = found >> 63 ? this_word << 1 : 0;
    words |= ((word[-1] >> 63 ? 0 : left) | (word[1] & 1 ? 0 : right)) & all_words;
    uint64_t near = diagonal ? found | found << 1 | found >> 1 : found;
    uint64_t corners = diagonal ? (left | right) & all_words : 0;
    next.above |= (near & ~word[-down] ? this_word : 0) | corners;
    next.below |= (near & ~word[down] ? this_word : 0) | corners;
  }
  return next;
}

// Returns the rows that it reached, as a rectangle's top and bottom.
ALWAYS_INLINE Rect flood_from(Spread *spread, int x, int y, bool diagonal) {
  uint16_t stack[GRID_MAX_SIDE];
  Rect rows = {.top = y, .bottom = y + 1};
  uint64_t start = UINT64_C(1) << x % WORD_CELLS;
  to_try[y] = UINT64_C(1) << x / WORD_CELLS;
  stack[0] = (uint16_t)y;
  for (int depth = 1; depth > 0; start = 0) {
    y = stack[--depth];
    rows = (Rect){.top = MIN(rows.top, y), .bottom = MAX(rows.bottom, y + 1)};
    uint64_t words = to_try[y];
    to_try[y] = 0;
    NextRows next = flood_row(spread, y, words, start, diagonal);
    if (next.above && y > 0) {
      if (!to_try[y - 1]) stack[depth++] = (uint16_t)(y - 1);
      to_try[y - 1] |= next.above;
    }
    if (next.below && y + 1 < spread->height) {
      if (!to_try[y + 1]) stack[depth++] = (uint16_t)(y + 1);
      to_try[y + 1] |= next.below;
    }
  }
  return rows;
}

int grid_flood(Grid *grid, int64_t x, int64_t y, Flood flood) {
  Rect window = flood.window;
  if (x < window.left || x >= window.right || y < window.top || y >= window.bottom) return 0;
  flood.value &= grid->value_mask;
  int width = window.right - window.left, start_x = (int)x - window.left;
  Spread spread = {flood,
                   grid_row(grid, window.top) + window.left,
                   grid->width,
                   width,
                   window.bottom - window.top,
                   words_for(width),
                   grid_get(grid, x, y)};
  if (spread.old_value == flood.value) return 0;
  Rect span = flood.diagonal ? flood_from(&spread, start_x, (int)y - window.top, true)
                             : flood_from(&spread, start_x, (int)y - window.top, false);
  size_t words = (size_t)(reached_row(&spread, span.bottom) - reached_row(&spread, span.top)) - 1;
  memset(reached_row(&spread, span.top), 0, words * sizeof *reached);
  // A flood that winds through a grid too large for the cache waits for memory at every word.
  int64_t price = rect_area(grid_bounds(grid)) > CACHED_CELLS ? WORK_PER_FAR_TRY : WORK_PER_TRY;
  work_charge(WORK_PER_FLOOD + price * spread.tries + (int64_t)words / WORDS_PER_WORK);
  span.left = bits_lowest(spread.columns_reached) * WORD_CELLS;
  span.right = (bits_highest(spread.columns_reached) + 1) * WORD_CELLS;
  grid_touch(grid, rect_intersect(rect_moved(span, window.left, window.top), window));
  return spread.changed;
}
