// Union-find over runs. Until the last pass, `numbers` holds each run's parent, which is never a
// later run than itself, so a piece's root is its first run.
#include "runtime/fill/label.h"

#include "runtime/base/work.h"

enum {
  WORK_PER_ROW = 20,
  WORK_PER_WORD = 12,
  WORK_PER_RUN = 6,
  WORK_PER_ROW_WALKED = 4,
  WORK_PER_RUN_WALKED = 5
};

static size_t word_count(const Labels *labels) {
  return (size_t)labels->columns * (size_t)labels->height;
}

// The last run that starts at or before the lowest bit of `bits`.
ALWAYS_INLINE int run_at(int runs_before, uint64_t starts, uint64_t bits) {
  return runs_before + bits_count(starts & (bits ^ (bits - 1))) - 1;
}

static void find_runs(Labels *labels, const Grid *grid, CellRange range) {
  uint64_t *solid = labels->solid;
  int32_t *runs_before = labels->runs_before;
  int runs = 0, width = grid->width;
  for (int y = 0; y < grid->height; y++) {
    const uint8_t *cells = grid_row(grid, y);
    uint64_t before = 0;
    for (int x = 0; x < width; x += WORD_CELLS) {
      uint64_t bits = cell_bits(cells + x, width - x, range);
      *runs_before++ = runs;
      runs += bits_count(bits_run_starts(bits, before));
      *solid++ = before = bits;
    }
  }
  labels->run_count = runs;
}

ALWAYS_INLINE int find_root(int32_t *parents, int run) {
  for (int parent = parents[run]; parent != run; parent = parents[run])
    run = parents[run] = parents[parent];
  return run;
}

ALWAYS_INLINE void unite(int32_t *parents, int a, int b) {
  a = find_root(parents, a);
  b = find_root(parents, b);
  parents[MAX(a, b)] = MIN(a, b);
}

// Two runs that touch have exactly one contact: the cell at which the later of them starts.
static void join_row_to_the_one_above(Labels *labels, int y, bool diagonal) {
  int32_t *parents = labels->numbers;
  int columns = labels->columns;
  uint64_t before = 0, before_above = 0, corners = diagonal ? ALL_BITS : 0;
  bool carry = false;
  for (int word = y * columns; word < (y + 1) * columns; word++) {
    uint64_t here = labels->solid[word], above = labels->solid[word - columns];
    uint64_t starts = bits_run_starts(here, before),
             starts_above = bits_run_starts(above, before_above);
    uint64_t contacts = (starts & (above | ((above << 1 | before_above >> 63) & corners))) |
                        (starts_above & (here | ((here << 1 | before >> 63) & corners)));
    before = here;
    before_above = above;
    // Adding a run's start carries along it as far as its first contact. Such a run is still
    // alone, so it needs no search for its root.
    uint64_t sum;
    carry = __builtin_add_overflow(here & ~contacts, starts | carry, &sum);
    int runs = labels->runs_before[word], runs_above = labels->runs_before[word - columns];
    for (uint64_t bits = contacts & sum; bits; bits &= bits - 1)
      parents[run_at(runs, starts, bits)] = parents[run_at(runs_above, starts_above, bits)];
    for (uint64_t bits = contacts & ~sum; bits; bits &= bits - 1)
      unite(parents, run_at(runs, starts, bits), run_at(runs_above, starts_above, bits));
  }
}

// The run that holds a cell of the grid, or -1.
static int run_of(const Labels *labels, int x, int y) {
  int word = y * labels->columns + x / WORD_CELLS;
  uint64_t solid = labels->solid[word], bit = UINT64_C(1) << x % WORD_CELLS;
  if (!(solid & bit)) return -1;
  uint64_t before = x >= WORD_CELLS ? labels->solid[word - 1] : 0;
  return run_at(labels->runs_before[word], bits_run_starts(solid, before), bit);
}

static void join_sides(Labels *labels, bool diagonal) {
  for (int y = 0; y < labels->height; y++) {
    int left = run_of(labels, 0, y);
    if (left < 0) continue;
    for (int row = MAX(y - diagonal, 0); row <= MIN(y + diagonal, labels->height - 1); row++) {
      int right = run_of(labels, labels->width - 1, row);
      if (right >= 0) unite(labels->numbers, left, right);
    }
  }
  work_charge((int64_t)WORK_PER_ROW * labels->height);
}

static void number_pieces(Labels *labels) {
  int32_t *numbers = labels->numbers;
  int count = 0;
  for (int run = 0, runs = labels->run_count; run < runs; run++) {
    int parent = numbers[run];
    // A root is its own parent, so it reads back the new number, with no branch to mispredict.
    numbers[run] = count + 1;
    numbers[run] = numbers[parent];
    count += parent == run;
  }
  labels->count = count;
}

static size_t numbers_size(const Labels *labels) {
  return ((size_t)labels->run_count + 1) * sizeof *labels->numbers;
}

bool labels_find(Labels *labels, const Grid *grid, Connection connection) {
  *labels = (Labels){grid->arena, grid->width, grid->height, words_for(grid->width)};
  labels->solid = arena_alloc(grid->arena, word_count(labels) * sizeof *labels->solid);
  if (!labels->solid) return false;
  labels->runs_before = arena_alloc(grid->arena, word_count(labels) * sizeof *labels->runs_before);
  if (!labels->runs_before) return false;
  find_runs(labels, grid, connection.solid);
  work_charge(WORK_PER_WORD * (int64_t)word_count(labels));
  int32_t *parents = labels->numbers = arena_alloc(grid->arena, numbers_size(labels));
  if (!parents) return false;
  grid->arena->nominal_debt += 12 * (int64_t)word_count(labels) + 4 * (int64_t)labels->run_count;
  for (int run = 0, runs = labels->run_count; run < runs; run++) parents[run] = run;
  for (int y = 1; y < grid->height; y++) join_row_to_the_one_above(labels, y, connection.diagonal);
  if (connection.wrap) join_sides(labels, connection.diagonal);
  number_pieces(labels);
  work_charge((int64_t)WORK_PER_RUN * labels->run_count);
  return true;
}

typedef struct RunWalk {
  const Labels *labels;
  int y, column, run;
  uint64_t rest; // of the current word
  int left, right, number;
} RunWalk;

static RunWalk walk_row(const Labels *labels, int y) {
  int word = y * labels->columns;
  work_charge(WORK_PER_ROW_WALKED + labels->columns);
  return (RunWalk){labels, y, 0, labels->runs_before[word], labels->solid[word]};
}

// Moves to the row's next run, or the next part of a run that crosses from one word to another.
ALWAYS_INLINE bool next_run(RunWalk *walk) {
  const Labels *labels = walk->labels;
  while (!walk->rest) {
    if (++walk->column == labels->columns) return false;
    walk->rest = labels->solid[walk->y * labels->columns + walk->column];
  }
  uint64_t rest = walk->rest & (walk->rest + (walk->rest & -walk->rest));
  int left = walk->column * WORD_CELLS + bits_lowest(walk->rest);
  if (left == 0 || left != walk->right) walk->number = labels->numbers[walk->run++];
  walk->left = left;
  walk->right = walk->column * WORD_CELLS + bits_highest(walk->rest ^ rest) + 1;
  walk->rest = rest;
  work_charge(WORK_PER_RUN_WALKED);
  return true;
}

static size_t measures_size(const Labels *labels) {
  return ((size_t)labels->count + 1) * sizeof *labels->measures;
}

bool labels_measure(Labels *labels) {
  if (labels->measures) return true;
  labels->measures = arena_alloc(labels->arena, measures_size(labels));
  if (!labels->measures) return false;
  for (int y = 0; y < labels->height; y++) {
    for (RunWalk walk = walk_row(labels, y); next_run(&walk);) {
      PieceMeasures *piece = &labels->measures[walk.number - 1];
      int16_t left = (int16_t)walk.left;
      if (piece->size == 0) *piece = (PieceMeasures){0, left, (int16_t)y};
      piece->size += walk.right - walk.left;
      piece->left = (int16_t)MIN(piece->left, walk.left);
      piece->right = (int16_t)MAX(piece->right, walk.right);
      piece->bottom = (int16_t)(y + 1);
    }
  }
  return true;
}

void labels_free(Labels *labels) {
  arena_free(labels->arena, labels->solid, word_count(labels) * sizeof *labels->solid);
  arena_free(labels->arena, labels->runs_before, word_count(labels) * sizeof *labels->runs_before);
  arena_free(labels->arena, labels->numbers, numbers_size(labels));
  arena_free(labels->arena, labels->measures, measures_size(labels));
  *labels = (Labels){0};
}

int labels_get(const Labels *labels, int64_t x, int64_t y) {
  if ((uint64_t)x >= (uint64_t)labels->width || (uint64_t)y >= (uint64_t)labels->height) return 0;
  int run = run_of(labels, (int)x, (int)y);
  return run < 0 ? 0 : labels->numbers[run];
}

void labels_copy_piece(const Labels *labels, int number, const Grid *source, Grid *piece) {
  const PieceMeasures *bounds = &labels->measures[number - 1];
  for (int y = bounds->top; y < bounds->bottom; y++) {
    for (RunWalk walk = walk_row(labels, y); next_run(&walk) && walk.left < bounds->right;) {
      if (walk.number != number) continue;
      memcpy(grid_row(piece, y - bounds->top) + (walk.left - bounds->left),
             grid_row(source, y) + walk.left, (size_t)(walk.right - walk.left));
    }
  }
}
