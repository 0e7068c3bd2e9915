// Keeps the dynamic flood fill's picture of its grid up to date. Whatever wrote the cells, the fill
// compares the written words with what it last knew.
#include "runtime/fill/fill_state.h"

enum { WORK_PER_WORD = 10, LONGEST_KEPT_LIST = 256 };

static Spot read_living(const DynamicFill *fill, int column, int y) {
  return (Spot){grid_bits(fill->grid, column * WORD_CELLS, y, fill->connection.solid), column, y};
}

static uint64_t read_anchors(const DynamicFill *fill, Spot living) {
  if (!fill->anchored || !living.bits) return 0;
  const bool *sides = fill->anchors.sides;
  if ((sides[SIDE_TOP] && living.y == 0) || (sides[SIDE_BOTTOM] && living.y == fill->height - 1))
    return living.bits;
  uint64_t anchors = sides[SIDE_LEFT] && living.column == 0;
  if (sides[SIDE_RIGHT] && living.column == fill->columns - 1)
    anchors |= spot_of_cell(fill->width - 1, 0).bits;
  for (int i = 0; i < fill->anchors.value_count; i++) {
    CellRange value = {fill->anchors.values[i], 0};
    anchors |= grid_bits(fill->grid, living.column * WORD_CELLS, living.y, value);
    work_charge(WORK_PER_WORD);
  }
  return anchors & living.bits;
}

static Rect words_over(Rect cells) {
  if (rect_is_empty(cells)) return (Rect){0};
  return (Rect){cells.left / WORD_CELLS, cells.top, words_for(cells.right), cells.bottom};
}

static void compare_word(DynamicFill *fill, int column, int y) {
  Spot living = read_living(fill, column, y);
  fill_note_change(fill, living, read_anchors(fill, living));
  work_charge(WORK_PER_WORD);
}

static void compare_words(DynamicFill *fill, Rect cells) {
  Rect words = words_over(cells);
  for (int y = words.top; y < words.bottom; y++)
    for (int column = words.left; column < words.right; column++) compare_word(fill, column, y);
}

static bool words_differ(const DynamicFill *fill, Rect cells) {
  Rect words = words_over(cells);
  work_charge((int64_t)WORK_PER_WORD * rect_area(words));
  for (int y = words.top; y < words.bottom; y++) {
    for (int column = words.left; column < words.right; column++) {
      Spot living = read_living(fill, column, y);
      const FillWord *word = word_of(fill, living);
      if (word->living != living.bits || word->anchors != read_anchors(fill, living)) return true;
    }
  }
  return false;
}

static size_t words_size(int columns, int height) {
  return (size_t)columns * (size_t)height * sizeof(FillWord);
}

// Gives the fill empty words at the grid's size, without freeing the old ones.
static bool make_words(DynamicFill *fill) {
  const Grid *grid = fill->grid;
  FillWord *words = arena_alloc(grid->arena, words_size(words_for(grid->width), grid->height));
  fill->ran_out = !words;
  if (!words) return false;
  fill->words = words;
  fill->width = grid->width;
  fill->height = grid->height;
  fill->columns = words_for(grid->width);
  return true;
}

static void trim_lists(DynamicFill *fill, int longest) {
  SpotList *lists[] = {&fill->edited, &fill->changes, &fill->blob, &fill->rim};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    lists[i]->count = 0;
    if (lists[i]->capacity <= longest) continue;
    arena_free(fill->grid->arena, lists[i]->items, (size_t)lists[i]->capacity * sizeof(Spot));
    *lists[i] = (SpotList){0};
  }
}

void fill_free_words(DynamicFill *fill) {
  fill_drop_all(fill);
  trim_lists(fill, 0);
  arena_free(fill->grid->arena, fill->words, words_size(fill->columns, fill->height));
  fill->words = NULL;
}

// Moves a word's bits by dx, dy, into the one or two words where they land. Either may have none.
static void shift_spot(Spot spot, int dx, int dy, Spot parts[2]) {
  int x = spot.column * WORD_CELLS + dx, bit = x & (WORD_CELLS - 1);
  parts[0] = (Spot){spot.bits << bit, (x - bit) / WORD_CELLS, spot.y + dy};
  parts[1] = (Spot){spot.bits >> 1 >> (63 - bit), parts[0].column + 1, spot.y + dy};
}

typedef struct Shift {
  DynamicFill *fill;
  int dx, dy;
} Shift;

static void shift_group(FillGroup *group, void *context) {
  const Shift *shift = context;
  Patch *next = group->patches;
  group->patches = group->front = NULL;
  group->patch_count = 0;
  while (next) {
    Patch patch = *next;
    arena_free(shift->fill->grid->arena, next, sizeof *next);
    next = patch.next_in_group;
    Spot held[2], waiting[2];
    shift_spot((Spot){patch.held, patch.column, patch.y}, shift->dx, shift->dy, held);
    shift_spot((Spot){patch.waiting, patch.column, patch.y}, shift->dx, shift->dy, waiting);
    for (int i = 0; i < 2; i++) group_add(shift->fill, group, held[i], waiting[i].bits);
    work_charge(WORK_PER_WORD);
  }
}

static void shift_words(DynamicFill *fill, const DynamicFill *old, int dx, int dy) {
  for (int y = 0; y < old->height; y++) {
    for (int column = 0; column < old->columns; column++) {
      const FillWord *word = word_at(old, column, y);
      Spot living[2], anchors[2];
      shift_spot((Spot){word->living, column, y}, dx, dy, living);
      shift_spot((Spot){word->anchors, column, y}, dx, dy, anchors);
      for (int i = 0; i < 2; i++) {
        if (!living[i].bits) continue;
        word_of(fill, living[i])->living |= living[i].bits;
        word_of(fill, living[i])->anchors |= anchors[i].bits;
      }
    }
  }
  work_charge((int64_t)WORK_PER_WORD * old->columns * old->height);
}

static void remove_all_but(DynamicFill *fill, Rect kept) {
  for (int column = 0; column < fill->columns; column++) {
    int x = column * WORD_CELLS;
    uint64_t across = bits_first(MAX(kept.right - x, 0)) & ~bits_first(MAX(kept.left - x, 0));
    for (int y = 0; y < fill->height; y++) {
      const FillWord *word = word_at(fill, column, y);
      uint64_t bits = y >= kept.top && y < kept.bottom ? across : 0;
      fill_note_change(fill, (Spot){word->living & bits, column, y}, word->anchors & bits);
    }
  }
  fill_apply_changes(fill);
}

// Carries the search over to a grid that was resized or scrolled. False if it must start again.
static bool follow_reframe(DynamicFill *fill) {
  const GridWatch *watch = &fill->watch;
  bool seam_moved = watch->shift_x != 0 || fill->width != fill->grid->width;
  if (fill->connection.wrap && seam_moved) return false;
  int dx = (int)CLAMP(watch->shift_x, -GRID_MAX_SIDE, GRID_MAX_SIDE);
  int dy = (int)CLAMP(watch->shift_y, -GRID_MAX_SIDE, GRID_MAX_SIDE);
  remove_all_but(fill, rect_moved(grid_bounds(fill->grid), -dx, -dy));
  fill_sweep(fill, true);
  DynamicFill old = *fill;
  if (fill->ran_out || !make_words(fill)) return false;
  shift_words(fill, &old, dx, dy);
  fill_each_group(fill, shift_group, &(Shift){fill, dx, dy});
  arena_free(fill->grid->arena, old.words, words_size(old.columns, old.height));
  return !fill->ran_out;
}

// From nothing, every piece is an island.
static void start_again(DynamicFill *fill) {
  fill_free_words(fill);
  make_words(fill);
}

void dynamic_fill_catch_up(DynamicFill *fill) {
  if (fill->ran_out || fill->watch.reframed) {
    if (fill->ran_out || !follow_reframe(fill)) start_again(fill);
    if (fill->ran_out) return;
    fill->edited.count = 0;
    compare_words(fill, grid_bounds(fill->grid));
  } else {
    for (GridChanges changes = grid_changes(&fill->watch); grid_next_change(&changes);)
      compare_words(fill, changes.cells);
  }
  for (int i = 0; i < fill->edited.count; i++)
    compare_word(fill, fill->edited.items[i].column, fill->edited.items[i].y);
  fill_apply_changes(fill);
  grid_watch_clear(&fill->watch);
  fill->erased = false;
  trim_lists(fill, LONGEST_KEPT_LIST);
  fill_sweep(fill, false);
}

bool dynamic_fill_busy(const DynamicFill *fill) {
  const GridWatch *watch = &fill->watch;
  if (fill->cuts || fill->erased || fill->ran_out) return true;
  // A cell that grew is attached, unless what it grew from was written and wiped out again.
  if (fill->edited.count > 0 && (watch->reframed || !rect_is_empty(watch->written))) return true;
  if (watch->reframed)
    return watch->cropped || fill->anchored || fill->connection.wrap ||
           !rect_is_empty(watch->written);
  for (GridChanges changes = grid_changes(watch); grid_next_change(&changes);)
    if (words_differ(fill, changes.cells)) return true;
  return false;
}
