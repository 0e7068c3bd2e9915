// The region is found a word of 64 cells at a time, and then painted. A word is on the stack at
// most once at a time, so no shape needs more room than the largest grid has words.
#include "runtime/sim/flood.h"

#include "runtime/base/work.h"
#include "runtime/sim/cell_bits.h"

enum { MOST_WORDS = GRID_MAX_SIDE / WORD_CELLS * GRID_MAX_SIDE };

typedef struct FloodWord {
  uint64_t reached; // the cells known to be in the region
  uint64_t seeds;   // the cells beside those, still to be tried; not 0 while the word is stacked
} FloodWord;

typedef struct Place {
  uint16_t column, y; // in words and rows from the window's corner
} Place;

// Scratch, not machine state: `words` is all zeros between calls. A flood touches only the pages
// that its own region needs.
static FloodWord words[MOST_WORDS];
static Place stack[MOST_WORDS];

typedef struct Search {
  int columns, rows, depth;
} Search;

ALWAYS_INLINE void add_seeds(Search *search, int column, int y, uint64_t seeds) {
  FloodWord *word = &words[y * search->columns + column];
  seeds &= ~word->reached;
  if (!seeds) return;
  if (!word->seeds) stack[search->depth++] = (Place){(uint16_t)column, (uint16_t)y};
  word->seeds |= seeds;
}

// The sides go on the stack last, so that the search follows the order of memory.
ALWAYS_INLINE void add_row_of_seeds(Search *search, int column, int y, uint64_t here,
                                    uint64_t sides) {
  if (here) add_seeds(search, column, y, here);
  if (sides & 1 && column > 0) add_seeds(search, column - 1, y, UINT64_C(1) << 63);
  if (sides >> 63 && column + 1 < search->columns) add_seeds(search, column + 1, y, 1);
}

// Marks the region in `words`, and returns the words that it spans. x, y is within the window.
static Rect find_region(const Grid *grid, int x, int y, Flood flood) {
  int width = flood.window.right - flood.window.left;
  const uint8_t *corner = grid_row(grid, flood.window.top) + flood.window.left;
  ptrdiff_t stride = grid->width;
  CellRange wanted = {corner[y * stride + x], 0};
  Search search = {words_for(width), flood.window.bottom - flood.window.top, 0};
  Rect span = {x / WORD_CELLS, y, x / WORD_CELLS + 1, y + 1};
  int64_t visits = 0;
  add_seeds(&search, x / WORD_CELLS, y, UINT64_C(1) << x % WORD_CELLS);
  for (; search.depth > 0; visits++) {
    Place place = stack[--search.depth];
    int column = place.column, row = place.y, left = column * WORD_CELLS;
    FloodWord *word = &words[row * search.columns + column];
    uint64_t open = cell_bits(corner + row * stride + left, width - left, wanted);
    uint64_t found = bits_runs_at(open, word->seeds & open);
    word->seeds = 0;
    if (!found) continue;
    word->reached |= found;
    span = (Rect){MIN(span.left, column), MIN(span.top, row), MAX(span.right, column + 1),
                  MAX(span.bottom, row + 1)};
    uint64_t corners = flood.diagonal ? found : 0, near = found | corners << 1 | corners >> 1;
    if (row > 0) add_row_of_seeds(&search, column, row - 1, near, corners);
    if (row + 1 < search.rows) add_row_of_seeds(&search, column, row + 1, near, corners);
    add_row_of_seeds(&search, column, row, 0, found);
  }
  work_charge(15 * visits);
  return span;
}

// The pattern along row y, for a word whose first cell is in column x.
static uint64_t pattern_bits(uint16_t pattern, int x, int y) {
  unsigned four = pattern >> y % 4 * 4 & 15;
  return ((four | four << 4) >> x % 4 & 15) * UINT64_C(0x1111111111111111);
}

static int paint_region(Grid *grid, Rect span, Flood flood) {
  Rect window = flood.window;
  int columns = words_for(window.right - window.left), changed = 0;
  for (int y = span.top; y < span.bottom; y++) {
    uint8_t *cells = grid_row(grid, window.top + y) + window.left;
    uint64_t pattern = pattern_bits(flood.pattern, window.left, window.top + y);
    for (int column = span.left; column < span.right; column++) {
      FloodWord *word = &words[y * columns + column];
      if (!word->reached) continue;
      uint64_t bits = word->reached & pattern;
      word->reached = 0;
      paint_bits(cells + (ptrdiff_t)column * WORD_CELLS, bits, flood.value);
      changed += bits == ALL_BITS ? WORD_CELLS : bits_count(bits);
    }
  }
  work_charge((int64_t)2 * rect_area(span));
  Rect written = {span.left * WORD_CELLS, span.top, span.right * WORD_CELLS, span.bottom};
  grid_touch(grid, rect_intersect(rect_moved(written, window.left, window.top), window));
  return changed;
}

int grid_flood(Grid *grid, int64_t x, int64_t y, Flood flood) {
  Rect window = flood.window;
  if (x < window.left || x >= window.right || y < window.top || y >= window.bottom) return 0;
  flood.value &= grid->value_mask;
  if (grid_get(grid, x, y) == flood.value) return 0;
  Rect span = find_region(grid, (int)x - window.left, (int)y - window.top, flood);
  return paint_region(grid, span, flood);
}
