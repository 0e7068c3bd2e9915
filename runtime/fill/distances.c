// A breadth-first search, a ring of equal distance at a time.
#include "runtime/fill/distances.h"

#include "runtime/base/digest.h"
#include "runtime/base/work.h"
#include "runtime/grid/cell_bits.h"
#include <stdlib.h>

enum { WORK_PER_CELL = 1, WORK_PER_SQUARE = 3, WORK_PER_VISIT = 6, WORK_PER_TOWARD = 25 };

// What a field's cell holds. A distance has REACHED added to it.
enum { CLOSED, OPEN, REACHED };

enum { MOST_NEIGHBOURS = 8 };

static int width_of(const DistanceField *field) {
  return field->window.right - field->window.left;
}

static size_t size_of(const DistanceField *field) {
  return (size_t)(width_of(field) + 2) * (size_t)(field->window.bottom - field->window.top + 2) *
         sizeof(uint32_t);
}

// `x` and `y` count from the window's corner.
static uint32_t *cell_at(const DistanceField *field, int x, int y) {
  return field->cells + (ptrdiff_t)(y + 1) * (width_of(field) + 2) + x + 1;
}

// From the start's column to this one, the short way round.
static int across_from_start(const DistanceField *field, int x) {
  int across = x - field->start_x;
  if (!field->period) return across;
  return wrap_column(across + field->period / 2, field->period) - field->period / 2;
}

// The default, that only 0 is empty, has a loop that compilers turn into vector code.
static void open_run(uint32_t *restrict cells, const uint8_t *restrict row, int count,
                     const ValueSet *empty, bool only_zero) {
  int x = 0;
  for (; only_zero && x + LANE_COUNT <= count; x += LANE_COUNT)
    for (int i = 0; i < LANE_COUNT; i++) cells[x + i] = row[x + i] == 0 ? OPEN : CLOSED;
  for (; x < count; x++) cells[x] = empty->has[row[x]] ? OPEN : CLOSED;
}

static void open_empty_cells(const DistanceField *field, const Grid *grid, const ValueSet *empty) {
  Rect window = field->window;
  int first = wrap_column(window.left, grid->width);
  int width = width_of(field), before_seam = MIN(width, grid->width - first);
  bool only_zero = memcmp(empty, &(ValueSet){{true}}, sizeof *empty) == 0;
  for (int y = window.top; y < window.bottom; y++) {
    uint32_t *cells = cell_at(field, 0, y - window.top);
    open_run(cells, grid_row(grid, y) + first, before_seam, empty, only_zero);
    open_run(cells + before_seam, grid_row(grid, y), width - before_seam, empty, only_zero);
  }
  work_charge((int64_t)WORK_PER_CELL * rect_area(window));
}

// Closes each cell whose square is not all empty. A square is `side` rows, one above the other,
// that each end in a run of `side` empty cells.
static void close_tight_cells(const DistanceField *field, const Grid *grid,
                              const DistanceRules *rules) {
  Rect window = field->window;
  int radius = rules->radius, side = 2 * radius + 1;
  uint16_t clear_rows[GRID_MAX_SIDE] = {0};
  for (int y = window.top - radius; y < window.bottom + radius && !work_exhausted(); y++) {
    for (int x = window.left - radius, run = 0; x < window.right + radius; x++) {
      int column = rules->wrap ? wrap_column(x, grid->width) : x;
      bool is_empty = grid_contains(grid, column, y) && rules->empty.has[grid_row(grid, y)[column]];
      run = is_empty ? run + 1 : 0;

      int middle_x = x - radius, middle_y = y - radius;
      if (middle_x < window.left) continue;
      uint16_t *rows = &clear_rows[middle_x - window.left];
      *rows = run >= side ? *rows + 1 : 0;
      if (*rows >= side || middle_y < window.top) continue;
      if (abs(middle_y - field->start_y) > radius ||
          abs(across_from_start(field, middle_x)) > radius)
        *cell_at(field, middle_x - window.left, middle_y - window.top) = CLOSED;
    }
    work_charge((int64_t)WORK_PER_SQUARE * (width_of(field) + side));
  }
}

// Cells at one distance, as their places in the field.
typedef struct Ring {
  uint32_t *places;
  int count, capacity;
} Ring;

ALWAYS_INLINE uint32_t *reach(uint32_t *cells, uint32_t place, bool may, uint32_t mark,
                              uint32_t *next) {
  if (!may || cells[place] != OPEN) return next;
  cells[place] = mark;
  *next = place;
  return next + 1;
}

// Returns the end of the next ring.
ALWAYS_INLINE uint32_t *spread(const DistanceField *field, const Ring *ring, uint32_t mark,
                               uint32_t *next, bool diagonal) {
  uint32_t *cells = field->cells, width = (uint32_t)width_of(field), stride = width + 2;
  bool is_ring = field->is_ring;
  for (int i = 0, count = ring->count; i < count; i++) {
    uint32_t place = ring->places[i], left = place - 1, right = place + 1;
    if (is_ring) {
      uint32_t x = left % stride;
      if (x == 0) left += width;
      if (x == width - 1) right -= width;
    }

    next = reach(cells, place - stride, true, mark, next);
    next = reach(cells, left, true, mark, next);
    next = reach(cells, right, true, mark, next);
    next = reach(cells, place + stride, true, mark, next);
    if (!diagonal) continue;

    bool above = cells[place - stride], below = cells[place + stride];
    bool on_left = cells[left], on_right = cells[right];
    next = reach(cells, left - stride, above & on_left, mark, next);
    next = reach(cells, right - stride, above & on_right, mark, next);
    next = reach(cells, left + stride, below & on_left, mark, next);
    next = reach(cells, right + stride, below & on_right, mark, next);
  }
  return next;
}

static bool search(const DistanceField *field, int limit) {
  Arena *arena = field->arena;
  Ring rings[2] = {{0}};
  bool has_room = ARENA_RESERVE(arena, rings[0].places, rings[0].capacity, 1);
  if (has_room) {
    uint32_t *start =
        cell_at(field, field->start_x - field->window.left, field->start_y - field->window.top);
    *start = REACHED;
    rings[0].places[rings[0].count++] = (uint32_t)(start - field->cells);
  }

  for (int distance = 1; has_room && distance <= limit && !work_exhausted(); distance++) {
    Ring *ring = &rings[(distance - 1) % 2], *next = &rings[distance % 2];
    if (ring->count == 0) break;
    has_room = ARENA_RESERVE(arena, next->places, next->capacity, MOST_NEIGHBOURS * ring->count);
    if (!has_room) break;

    uint32_t mark = (uint32_t)distance + REACHED;
    uint32_t *end = field->diagonal ? spread(field, ring, mark, next->places, true)
                                    : spread(field, ring, mark, next->places, false);
    next->count = (int)(end - next->places);
    work_charge((int64_t)WORK_PER_VISIT * (1 + field->diagonal) * (ring->count + 1));
  }

  for (int i = 0; i < 2; i++)
    arena_free(arena, rings[i].places, (size_t)rings[i].capacity * sizeof(uint32_t));
  return has_room;
}

bool distances_measure(DistanceField *field, const Grid *grid, const DistanceRules *rules) {
  int64_t start_x = rules->wrap ? wrap_column(rules->x, grid->width) : rules->x;
  *field = (DistanceField){.arena = grid->arena};
  if (!grid_contains(grid, start_x, rules->y)) return true;

  int x = (int)start_x, y = (int)rules->y, reach = MIN(rules->limit, GRID_MAX_SIDE);
  Rect window = {x - reach, y - reach, x + reach + 1, y + reach + 1};
  Rect inside = rect_intersect(window, grid_bounds(grid));
  field->is_ring = rules->wrap && 2 * reach + 1 >= grid->width;
  if (field->is_ring)
    field->window = (Rect){0, inside.top, grid->width, inside.bottom};
  else
    field->window =
        rules->wrap ? (Rect){window.left, inside.top, window.right, inside.bottom} : inside;
  field->start_x = x;
  field->start_y = y;
  field->period = rules->wrap ? grid->width : 0;
  field->diagonal = rules->diagonal;

  field->cells = arena_alloc(grid->arena, size_of(field));
  if (!field->cells) return false;
  grid->arena->nominal_debt += (int64_t)size_of(field);
  open_empty_cells(field, grid, &rules->empty);
  if (rules->radius > 0) close_tight_cells(field, grid, rules);
  return search(field, rules->limit);
}

void distances_free(DistanceField *field) {
  if (field->cells) arena_free(field->arena, field->cells, size_of(field));
  *field = (DistanceField){0};
}

uint64_t distances_digest(const DistanceField *field) {
  if (!field->cells) return 0;
  const int shape[] = {field->start_x, field->start_y, field->period, field->diagonal};
  return digest_add(digest_add(0, shape, sizeof shape), field->cells, size_of(field));
}

static uint32_t content_at(const DistanceField *field, int64_t x, int64_t y) {
  x -= field->window.left;
  if (field->period) x = wrap_column(x, field->period);
  if (!field->cells || x < 0 || x >= width_of(field) || y < field->window.top ||
      y >= field->window.bottom)
    return CLOSED;
  return *cell_at(field, (int)x, (int)y - field->window.top);
}

int distances_get(const DistanceField *field, int64_t x, int64_t y) {
  uint32_t content = content_at(field, x, y);
  return content >= REACHED ? (int)(content - REACHED) : DISTANCE_NONE;
}

bool distances_toward(const DistanceField *field, int64_t x, int64_t y, int *dx, int *dy) {
  static const int STEPS[MOST_NEIGHBOURS][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                                {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
  uint32_t here = content_at(field, x, y);
  if (here <= REACHED) return false;
  if (field->period) x = wrap_column(x, field->period);

  int nearest = INT32_MAX;
  for (int i = 0; i < (field->diagonal ? MOST_NEIGHBOURS : 4); i++) {
    int next_x = (int)x + STEPS[i][0], next_y = (int)y + STEPS[i][1];
    if (content_at(field, next_x, next_y) != here - 1 || content_at(field, next_x, y) == CLOSED ||
        content_at(field, x, next_y) == CLOSED)
      continue;

    int across = across_from_start(field, next_x), down = next_y - field->start_y;
    if (across * across + down * down >= nearest) continue;
    nearest = across * across + down * down;
    *dx = STEPS[i][0];
    *dy = STEPS[i][1];
  }
  work_charge(WORK_PER_TOWARD);
  return true;
}
