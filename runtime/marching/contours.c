// Each outline is followed along the sides of its solid cells. Every outline has a side that faces
// left, so a bit for each of those tells which outlines are still to come.
#include "runtime/marching/marching.h"

#include "runtime/base/work.h"
#include <math.h>

enum { WORK_PER_WORD = 8, WORK_PER_WALK = 20, WORK_PER_NUMBER = 6 };

// Clockwise on the screen, so the way forward is always the next after the way a side faces.
enum { LEFT, UP, RIGHT, DOWN };
static const int STEP_X[4] = {-1, 0, 1, 0}, STEP_Y[4] = {0, -1, 0, 1};

Tracer tracer_new(const Grid *grid, double level, uint64_t *untraced) {
  CellRange range = range_above(level);
  uint64_t *word = untraced;
  for (int y = 0; y < grid->height; y++) {
    uint64_t before = 0;
    for (int x = 0; x < grid->width; x += WORD_CELLS) {
      uint64_t solid = grid_bits(grid, x, y, range);
      *word++ = bits_run_starts(solid, before);
      before = solid;
    }
  }
  work_charge(WORK_PER_WORD * (int64_t)tracer_words(grid));
  return (Tracer){grid, level, untraced};
}

bool tracer_next_outline(Tracer *tracer) {
  int word = tracer->next_word, end = (int)tracer_words(tracer->grid);
  while (word < end && !tracer->untraced[word]) word++;
  if (word == end) return false;
  int columns = words_for(tracer->grid->width);
  int x = word % columns * WORD_CELLS + bits_lowest(tracer->untraced[word]);
  tracer->next_word = word;
  tracer->start = tracer->at = (struct TracerSide){x, word / columns, LEFT};
  tracer->closed = false;
  tracer->last[0] = tracer->last[1] = NAN;
  return true;
}

// A sample that is exactly at the level is where several sides' crossings meet. It counts once.
static int without_repeats(Tracer *tracer, double *numbers, int count) {
  int kept = 0;
  if (isnan(tracer->last[0])) memcpy(tracer->first, numbers, sizeof tracer->first);
  for (int i = 0; i < count; i += 2) {
    if (numbers[i] == tracer->last[0] && numbers[i + 1] == tracer->last[1]) continue;
    tracer->last[0] = numbers[kept++] = numbers[i];
    tracer->last[1] = numbers[kept++] = numbers[i + 1];
  }
  return kept;
}

int tracer_walk(Tracer *tracer, double *numbers, int room) {
  const Grid grid = *tracer->grid;
  const struct TracerSide start = tracer->start;
  int x = tracer->at.x, y = tracer->at.y, facing = tracer->at.facing;
  double level = tracer->level;
  int highest_empty = (int)level, columns = words_for(grid.width), count = 0;
  int inner = grid_get(&grid, x, y),
      outer = grid_get(&grid, x + STEP_X[facing], y + STEP_Y[facing]);
  bool closed = false;
  while (!closed && count < room) {
    int out_x = STEP_X[facing], out_y = STEP_Y[facing];
    double part = (inner - level) / (inner - outer);
    numbers[count++] = x + out_x * part;
    numbers[count++] = y + out_y * part;
    tracer->untraced[y * columns + (unsigned)x / WORD_CELLS] &=
        ~((uint64_t)(facing == LEFT) << (unsigned)x % WORD_CELLS);

    int ahead = grid_get(&grid, x - out_y, y + out_x);
    int beyond = grid_get(&grid, x - out_y + out_x, y + out_x + out_y);
    if (beyond > highest_empty) {
      x += out_x - out_y;
      y += out_y + out_x;
      facing = (facing + 3) & 3;
      inner = beyond;
    } else if (ahead > highest_empty) {
      x -= out_y;
      y += out_x;
      inner = ahead;
      outer = beyond;
    } else {
      facing = (facing + 1) & 3;
      outer = ahead;
    }
    closed = !((x ^ start.x) | (y ^ start.y) | facing);
  }
  tracer->at = (struct TracerSide){x, y, facing};
  tracer->closed = closed;
  work_charge(WORK_PER_WALK + (int64_t)WORK_PER_NUMBER * count);
  return level == highest_empty ? without_repeats(tracer, numbers, count) : count;
}
