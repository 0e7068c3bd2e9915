// The dynamic flood fill's life, its own edits, and the view of its search.
#include "runtime/base/digest.h"
#include "runtime/fill/fill_state.h"

#include <math.h>

enum {
  WORK_PER_WRITE = 15,
  WORK_PER_SPAN = 10,
  WORK_PER_CIRCLE_ROW = 15,
  WORK_PER_GROWTH = 15,
  WORK_PER_PATCH_SHOWN = 20
};

DynamicFill *dynamic_fill_new(Grid *grid, Connection connection, Anchors anchors) {
  DynamicFill *fill = arena_alloc(grid->arena, sizeof *fill);
  if (!fill) return NULL;
  *fill = (DynamicFill){.grid = grid_retain(grid), .connection = connection, .anchors = anchors};
  fill->anchored = anchors.value_count > 0;
  for (int side = 0; side < SIDE_COUNT; side++) fill->anchored |= anchors.sides[side];
  grid_watch(grid, &fill->watch);
  // A new fill has the same work to do as one that lost its search.
  fill->ran_out = true;
  dynamic_fill_catch_up(fill);
  if (!fill->ran_out) return fill;
  dynamic_fill_free(fill);
  return NULL;
}

void dynamic_fill_free(DynamicFill *fill) {
  if (!fill) return;
  Grid *grid = fill->grid;
  fill_free_words(fill);
  grid_unwatch(grid, &fill->watch);
  arena_free(grid->arena, fill, sizeof *fill);
  grid_release(grid);
}

bool dynamic_fill_ran_out(const DynamicFill *fill) {
  return fill->ran_out;
}

uint64_t dynamic_fill_digest(const DynamicFill *fill) {
  _Static_assert(_Alignof(Connection) == 1, "it has no padding");
  uint64_t digest = digest_add(0, &fill->connection, sizeof fill->connection);
  digest = digest_add(digest, fill->anchors.sides, sizeof fill->anchors.sides);
  return digest_add(digest, fill->anchors.values, (size_t)fill->anchors.value_count);
}

bool dynamic_fill_is_living(const DynamicFill *fill, uint8_t value) {
  return range_has(fill->connection.solid, value);
}

static bool list_edit(DynamicFill *fill, Spot spot) {
  SpotList *list = &fill->edited;
  const Spot *last = list->count > 0 ? &list->items[list->count - 1] : NULL;
  if (last && last->column == spot.column && last->y == spot.y) return true;
  return list->count < fill->columns * fill->height && spot_list_push(fill, list, spot);
}

// Growth cannot split anything, which the fill would not know if it came through the watch. So the
// fill lists its own edits, and leaves them to the watch only when it cannot.
static void write_cells(DynamicFill *fill, Spot spot, uint8_t value) {
  int x = spot.column * WORD_CELLS + bits_lowest(spot.bits);
  int end = spot.column * WORD_CELLS + bits_highest(spot.bits) + 1;
  bool listed = list_edit(fill, spot);
  paint_bits(grid_row(fill->grid, spot.y) + x, spot.bits >> bits_lowest(spot.bits), value);
  grid_tell_watches(fill->grid, (Rect){x, spot.y, end, spot.y + 1}, listed ? &fill->watch : NULL);
  work_charge(WORK_PER_WRITE);
}

static int64_t column_of(const DynamicFill *fill, int64_t x) {
  return fill->connection.wrap ? wrap_column(x, fill->grid->width) : x;
}

static bool lives_at(const DynamicFill *fill, int64_t x, int64_t y) {
  return dynamic_fill_is_living(fill, grid_get(fill->grid, column_of(fill, x), y));
}

bool dynamic_fill_erase(DynamicFill *fill, int64_t x, int64_t y) {
  x = column_of(fill, x);
  uint8_t value = grid_get(fill->grid, x, y);
  if (value) write_cells(fill, spot_of_cell((int)x, (int)y), 0);
  bool was_living = dynamic_fill_is_living(fill, value);
  fill->erased |= was_living;
  return was_living;
}

// left <= x < right may reach outside the grid.
static int erase_span(DynamicFill *fill, double left, double right, int y, int limit) {
  int start = (int)CLAMP(left, 0, fill->grid->width), end = (int)CLAMP(right, 0, fill->grid->width);
  int erased = 0;
  for (int x = start - start % WORD_CELLS; x < end; x += WORD_CELLS) {
    uint64_t bits = grid_bits(fill->grid, x, y, fill->connection.solid) & bits_first(end - x) &
                    ~bits_first(MAX(start - x, 0));
    int count = bits_count(bits);
    for (; count > limit - erased; count--) bits &= bits - 1;
    if (bits) write_cells(fill, (Spot){bits, x / WORD_CELLS, y}, 0);
    erased += count;
    work_charge(WORK_PER_SPAN);
    if (erased == limit) break;
  }
  return erased;
}

int dynamic_fill_erase_circle(DynamicFill *fill, int64_t x, int64_t y, double radius, int limit) {
  double centre = (double)column_of(fill, x), width = fill->grid->width;
  double top = MAX((double)y - floor(radius), 0);
  double bottom = MIN((double)y + floor(radius) + 1, fill->grid->height);
  if (!isfinite(radius) || top >= bottom) return 0;
  int erased = 0, laps = fill->connection.wrap;
  for (int row = (int)top; row < (int)bottom; row++) {
    double down = (double)(row - y), reach = floor(sqrt(MAX(radius * radius - down * down, 0)));
    for (int lap = -laps; lap <= laps; lap++) {
      double middle = centre + lap * width;
      erased += erase_span(fill, middle - reach, middle + reach + 1, row, limit - erased);
    }
    work_charge(WORK_PER_CIRCLE_ROW);
  }
  fill->erased |= erased > 0;
  return erased;
}

bool dynamic_fill_grow(DynamicFill *fill, int64_t x, int64_t y, uint8_t value) {
  x = column_of(fill, x);
  if (!grid_contains(fill->grid, x, y) || lives_at(fill, x, y)) return false;
  bool touches = false;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      touches |= (fill->connection.diagonal || !dx || !dy) && lives_at(fill, x + dx, y + dy);
  work_charge(WORK_PER_GROWTH);
  if (touches) write_cells(fill, spot_of_cell((int)x, (int)y), value);
  return touches;
}

int64_t dynamic_fill_visited(const DynamicFill *fill) {
  return fill->visited;
}

int dynamic_fill_group_count(const DynamicFill *fill) {
  return fill->group_count;
}

int64_t dynamic_fill_group_at(const DynamicFill *fill, int64_t x, int64_t y, bool *waiting) {
  *waiting = false;
  x = column_of(fill, x) - fill->watch.shift_x;
  y -= fill->watch.shift_y;
  if (fill->ran_out || x < 0 || x >= fill->width || y < 0 || y >= fill->height) return 0;
  Spot cell = spot_of_cell((int)x, (int)y);
  const Patch *patch = patch_holding(word_of(fill, cell)->patches, cell.bits);
  if (!patch) return 0;
  *waiting = patch->waiting & cell.bits && !patch->group->grounded;
  return patch->group->number;
}

typedef struct View {
  Grid *grid;
  int shades;
} View;

static void show_group(FillGroup *group, void *context) {
  const View *view = context;
  uint8_t shade = (uint8_t)(VIEW_FIRST_SHADE + group->shade % view->shades);
  for (const Patch *patch = group->patches; patch; patch = patch->next_in_group) {
    uint8_t *cells = grid_row(view->grid, patch->y) + (ptrdiff_t)patch->column * WORD_CELLS;
    paint_bits(cells, patch->held, shade);
    if (!group->grounded) paint_bits(cells, patch->waiting, VIEW_FRONTIER);
    work_charge(WORK_PER_PATCH_SHOWN);
  }
}

bool dynamic_fill_view(const DynamicFill *fill, Grid *view, int shades) {
  if (fill->ran_out) return true;
  // The search is drawn where the last step left it, and then moved as the grid has been since.
  bool moved = fill->watch.reframed;
  if (moved && !grid_reframe(view, fill->width, fill->height, 0, 0)) return false;
  fill_each_group(fill, show_group, &(View){view, shades});
  int dx = (int)CLAMP(fill->watch.shift_x, -GRID_MAX_SIDE, GRID_MAX_SIDE);
  int dy = (int)CLAMP(fill->watch.shift_y, -GRID_MAX_SIDE, GRID_MAX_SIDE);
  return !moved || grid_reframe(view, fill->grid->width, fill->grid->height, dx, dy);
}
