#include "runtime/base/work.h"
#include "runtime/grid/disc.h"
#include "runtime/grid/grid_edit.h"
#include <stdlib.h>

enum { WORK_PER_ROW = 12 };

// Digs left <= x < right, as far as that is in the grid, and adds what changed to `written`.
static void dig_span(Grid *grid, const Dig *dig, int64_t left, int64_t right, int y, int *taken,
                     Rect *written) {
  uint8_t *row = grid_row(grid, y);
  int start = (int)CLAMP(left, 0, grid->width), end = (int)CLAMP(right, 0, grid->width);
  int first = end, last = start;

  // Ground comes in runs of one value, so a whole run is counted and emptied at once.
  for (int x = start, run; x < end; x += run) {
    uint8_t value = row[x];
    uint64_t others = ~cell_bits(row + x, end - x, (CellRange){value, 0});
    run = others ? bits_lowest(others) : WORD_CELLS;
    work_charge(WORK_PER_ROW);
    if (value == 0 || dig->keep->has[value]) continue;

    taken[value] += run;
    paint_bits(row + x, bits_first(run), 0);
    first = MIN(first, x);
    last = x + run;
  }
  *written = rect_union(*written, (Rect){first, y, last, y + 1});
}

void grid_dig(Grid *grid, Dig dig, int taken[256]) {
  int64_t x = dig.wrap ? wrap_column(dig.x, grid->width) : dig.x;
  int top = (int)CLAMP(dig.y - dig.radius + 1, 0, grid->height);
  int bottom = (int)CLAMP(dig.y + dig.radius, 0, grid->height);

  // Each side of the seam is told apart, or a crater on it would count as a strip right across.
  int laps = dig.wrap;
  for (int lap = -laps; lap <= laps; lap++) {
    int64_t middle = x + (int64_t)lap * grid->width;
    if (middle + dig.radius <= 0 || middle - dig.radius >= grid->width) continue;

    Rect written = {0};
    for (int y = top; y < bottom && !work_exhausted(); y++) {
      int64_t reach = disc_reach(dig.radius, llabs(y - dig.y));
      dig_span(grid, &dig, middle - reach + 1, middle + reach, y, taken, &written);
      work_charge(WORK_PER_ROW);
    }
    if (!rect_is_empty(written)) grid_touch(grid, written);
  }
}
