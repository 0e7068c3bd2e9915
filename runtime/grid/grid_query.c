#include "runtime/grid/grid_query.h"

#include "runtime/base/work.h"

enum { WORK_PER_WORD = 6, WORK_PER_ROW = 4 };

static int count_stretch(const uint8_t *cells, int size, CellRange range) {
  // Few enough that eight tallies add up to less than 256.
  enum { BATCH = 31 * LANE_COUNT };
  int total = 0;
  for (int at = 0; at < size;) {
    Lanes tally = {0};
    int end = MIN(at + BATCH, size);
    for (; at + LANE_COUNT <= end; at += LANE_COUNT)
      tally -= lanes_in(lanes_load(cells + at), range);
    if (at < end) tally -= lanes_in(lanes_load(cells + at), range) & lanes_first(end - at);
    total += lanes_sum(tally);
    at = end;
  }
  work_charge(WORK_PER_ROW + size / LANE_COUNT);
  return total;
}

int grid_count(const Grid *grid, Rect area, CellRange range) {
  if (rect_is_empty(area)) return 0;
  int width = area.right - area.left, total = 0;
  if (width == grid->width) return count_stretch(grid_row(grid, area.top), rect_area(area), range);
  for (int y = area.top; y < area.bottom; y++)
    total += count_stretch(grid_row(grid, y) + area.left, width, range);
  return total;
}

Rect grid_extent(const Grid *grid, CellRange range) {
  Rect extent = {0};
  for (int y = 0; y < grid->height; y++) {
    for (int x = 0; x < grid->width; x += WORD_CELLS) {
      uint64_t bits = grid_bits(grid, x, y, range);
      if (!bits) continue;
      extent =
          rect_union(extent, (Rect){x + bits_lowest(bits), y, x + bits_highest(bits) + 1, y + 1});
    }
  }
  work_charge((int64_t)WORK_PER_WORD * words_for(grid->width) * grid->height);
  return extent;
}

uint64_t grid_border_bits(const Grid *grid, int x, int y, CellRange range) {
  const uint8_t *row = grid_row(grid, y);
  uint64_t here = grid_bits(grid, x, y, range), near = here << 1 | here >> 1;
  if (x > 0) near |= range_has(range, row[x - 1]);
  if (x + WORD_CELLS < grid->width) near |= (uint64_t)range_has(range, row[x + WORD_CELLS]) << 63;
  if (y > 0) near |= grid_bits(grid, x, y - 1, range);
  if (y + 1 < grid->height) near |= grid_bits(grid, x, y + 1, range);
  work_charge((int64_t)3 * WORK_PER_WORD);
  return near & ~here & bits_first(grid->width - x);
}

typedef uint64_t Candidates(const Grid *grid, int x, int y, CellRange range);

static uint64_t cells_in_range(const Grid *grid, int x, int y, CellRange range) {
  work_charge(WORK_PER_WORD);
  return grid_bits(grid, x, y, range);
}

// Counts row y's candidates. If it has one numbered `wanted`, from 0, that goes into `cell`.
static int scan_row(const Grid *grid, Rect area, int y, CellRange range, Candidates *candidates,
                    int wanted, CellPlace *cell) {
  int total = 0;
  for (int x = area.left; x < area.right; x += WORD_CELLS) {
    uint64_t bits = candidates(grid, x, y, range) & bits_first(area.right - x);
    int count = bits_count(bits);
    if (wanted >= total && wanted < total + count) {
      for (int skipped = total; skipped < wanted; skipped++) bits &= bits - 1;
      *cell = (CellPlace){x + bits_lowest(bits), y};
    }
    total += count;
  }
  return total;
}

static bool pick(const Grid *grid, Rect area, CellRange range, Candidates *candidates,
                 Random *random, CellPlace *cell) {
  if (rect_is_empty(area)) return false;
  uint16_t counts[GRID_MAX_SIDE];
  int total = 0;
  for (int y = area.top; y < area.bottom; y++) {
    int count = candidates == cells_in_range
                    ? count_stretch(grid_row(grid, y) + area.left, area.right - area.left, range)
                    : scan_row(grid, area, y, range, candidates, -1, cell);
    counts[y] = (uint16_t)count;
    total += count;
  }
  if (total == 0) return false;
  int wanted = random_between(random, 0, total - 1), y = area.top;
  for (; y + 1 < area.bottom && wanted >= counts[y]; y++) wanted -= counts[y];
  scan_row(grid, area, y, range, candidates, wanted, cell);
  return true;
}

bool grid_random_cell(const Grid *grid, Rect area, CellRange range, Random *random,
                      CellPlace *cell) {
  return pick(grid, area, range, cells_in_range, random, cell);
}

bool grid_random_border(const Grid *grid, Rect area, CellRange range, Random *random,
                        CellPlace *cell) {
  return pick(grid, area, range, grid_border_bits, random, cell);
}
