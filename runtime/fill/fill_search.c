// Runs the dynamic flood fill's searches, and hands out the pieces that they find. Cuts take turns,
// and within a cut its groups do, so a cut with many groups cannot starve one with few.
#include "runtime/fill/fill_state.h"

#include <assert.h>

#include "runtime/grid/grid_query.h"

enum { WORK_PER_PIECE = 50, WORK_PER_PAGE = 10, WORK_PER_WORD_MOVED = 5, WORK_PER_FAINT_CELL = 3 };

enum {
  WORK_PER_VISIT = 20,
  WORK_PER_PATCH = 20,
  ROWS_AHEAD = 8,
  LONG_SEARCH = 4 * ARENA_PAGE_SIZE
};

// The patch that holds the group's next cell to visit, or NULL if there is none.
ALWAYS_INLINE Patch *next_patch(FillGroup *group) {
  for (Patch *patch; (patch = group->front);) {
    group->due &= patch->waiting;
    if (group->due) return patch;
    group->front = patch->next_in_queue;
    patch->queued = false;
    if (patch->waiting) patch_wait(patch, 0);
    if (group->front) group->due = group->front->waiting;
  }
  return NULL;
}

// Returns the group that remains.
ALWAYS_INLINE FillGroup *visit(DynamicFill *fill, FillGroup *group, Patch *patch) {
  Spot cell = spot_first_cell((Spot){group->due, patch->column, patch->y});
  patch->waiting &= ~cell.bits;
  Spot around[MOST_SPOTS_AROUND];
  int count = spots_around(fill, cell, fill->connection.diagonal, around);
  for (int i = 0; i < count; i++) {
    // Most neighbours are the group's own already.
    const FillWord *word = word_of(fill, around[i]);
    uint64_t own = word->patches && word->patches->group == group ? word->patches->held : 0;
    if (around[i].bits & word->living & ~own) group = group_reach(fill, group, around[i]);
  }
  return group;
}

// The first column from `x` on whose bit is `set`, or `width`.
static int next_column(const uint64_t *bits, int x, int width, bool set) {
  for (; x < width; x = (x | 63) + 1) {
    uint64_t found = (set ? bits[x / WORD_CELLS] : ~bits[x / WORD_CELLS]) >> x % WORD_CELLS;
    if (found) return MIN(x + bits_lowest(found), width);
  }
  return width;
}

// Marching squares needs the faint cells round a piece to draw the same outline.
static bool keeps_faint_cells(const DynamicFill *fill) {
  return fill->connection.solid.low > 1;
}

static Rect with_margin(const DynamicFill *fill, Rect bounds) {
  Rect wider = {bounds.left - 1, bounds.top - 1, bounds.right + 1, bounds.bottom + 1};
  Rect room = grid_bounds(fill->grid);
  if (fill->connection.wrap && bounds.right - bounds.left < fill->width) {
    room.left = wider.left;
    room.right = MIN(wider.right, wider.left + GRID_MAX_SIDE);
  }
  return rect_intersect(wider, room);
}

static FoundPiece measure(const DynamicFill *fill, FillGroup *group) {
  uint64_t columns[GRID_MAX_SIDE / WORD_CELLS] = {0};
  Rect bounds = {.top = fill->height};
  int count = 0;
  for (const Patch *patch = group->patches; patch; patch = patch->next_in_group) {
    if (!patch->held) continue;
    columns[patch->column] |= patch->held;
    count += bits_count(patch->held);
    bounds.top = MIN(bounds.top, patch->y);
    bounds.bottom = MAX(bounds.bottom, patch->y + 1);
  }
  bounds.left = next_column(columns, 0, fill->width, true);
  bounds.right = next_column(columns, bounds.left, fill->width, false);
  // A piece's columns have no gap, unless it lies across the seam.
  int resumes = next_column(columns, bounds.right, fill->width, true);
  if (resumes < fill->width) {
    bounds.left = resumes;
    bounds.right += fill->width;
  }
  work_charge(WORK_PER_PIECE + (int64_t)WORK_PER_PATCH * group->patch_count);
  return (FoundPiece){group, bounds, keeps_faint_cells(fill) ? with_margin(fill, bounds) : bounds,
                      count};
}

// A large piece's grid would land on pages that the system has yet to supply, which costs more than
// all the rest of handing it out. So a long search touches the free pages as it goes.
static void make_room_ready(DynamicFill *fill) {
  int64_t visits = fill->visited - fill->visited_when_idle;
  size_t size = (size_t)MIN(visits, (int64_t)fill->width * fill->height);
  volatile uint8_t *room = size > LONG_SEARCH ? arena_take(fill->grid->arena, size) : NULL;
  if (!room) return;
  for (size_t at = 0; at < size; at += ARENA_PAGE_SIZE) room[at] = 0;
  arena_give(fill->grid->arena, (void *)room, size);
  work_charge((int64_t)(size / ARENA_PAGE_SIZE) * WORK_PER_PAGE);
}

bool dynamic_fill_advance(DynamicFill *fill, int64_t *budget, FoundPiece *piece) {
  while (fill->cuts && !fill->ran_out && !work_exhausted()) {
    Cut *cut = (Cut *)fill->cuts;
    FillGroup *group = (FillGroup *)cut->searching;
    assert(cut->group_count + cut->holds_root > 1); // or it would have closed
    assert(group->cut == cut && !group->grounded);
    Patch *patch = next_patch(group);
    if (patch) {
      if (*budget <= 0) break;
      --*budget;
      fill->visited++;
      work_charge(WORK_PER_VISIT);
      fill->cuts = cut->ring.next;
      cut->searching = group->ring.next;
      group = visit(fill, group, patch);
      cut_settle(fill, group->cut);
      if (!group->cut || group->grounded || fill->ran_out || next_patch(group)) continue;
    }
    *piece = measure(fill, group);
    return true;
  }
  if (!fill->cuts) fill->visited_when_idle = fill->visited;
  make_room_ready(fill);
  return false;
}

// `bits` stands for cells from `from` on.
ALWAYS_INLINE void move_cells(uint8_t *to, uint8_t *from, uint64_t bits) {
  if (bits == ALL_BITS) {
    memcpy(to, from, WORD_CELLS);
    memset(from, 0, WORD_CELLS);
    return;
  }
  for (; bits; bits >>= LANE_COUNT, to += LANE_COUNT, from += LANE_COUNT) {
    Lanes mask = lanes_from_bits(bits), cells = lanes_load(from);
    lanes_store(to, lanes_load(to) | (cells & mask));
    lanes_store(from, cells & ~mask);
  }
}

// Moves the piece's cells in left <= x < right of row y. Column x goes to column x + dx.
static void move_stretch(DynamicFill *fill, const FoundPiece *piece, Grid *into, int left,
                         int right, int y, int dx) {
  uint8_t *from = grid_row(fill->grid, y), *to = grid_row(into, y - piece->bounds.top);
  FillWord *word = word_at(fill, left / WORD_CELLS, y);
  // Stretches are too short for the processor to foresee the next ones by itself.
  ptrdiff_t ahead = MIN(ROWS_AHEAD, piece->cells.bottom - 1 - y);
  ptrdiff_t from_ahead = ahead * fill->width, to_ahead = ahead * into->width;
  for (int x = left; x < right; x = (x | (WORD_CELLS - 1)) + 1, word++) {
    __builtin_prefetch(from + x + from_ahead, 1);
    __builtin_prefetch(to + (x + dx) + to_ahead, 1);
    const Patch *patch = word->patches;
    while (patch && patch->group != piece->group) patch = patch->next_in_word;
    if (!patch) continue;
    word->living &= ~patch->held;
    move_cells(to + (x + dx), from + x, patch->held >> x % WORD_CELLS & bits_first(right - x));
  }
}

// Row by row, and not by the group's list of patches: the order of memory is far quicker.
static void move_piece(DynamicFill *fill, const FoundPiece *piece, Grid *into) {
  Rect cells = piece->cells;
  int dx = -piece->bounds.left, past_seam = cells.right - fill->width;
  for (int y = cells.top; y < cells.bottom; y++) {
    move_stretch(fill, piece, into, cells.left, MIN(cells.right, fill->width), y, dx);
    if (past_seam > 0) move_stretch(fill, piece, into, 0, past_seam, y, dx + fill->width);
  }
  work_charge((int64_t)WORK_PER_WORD_MOVED * (cells.bottom - cells.top) *
              (words_for(into->width) + 1));
}

// They are copied, not moved: they may shape what stays behind as well.
static void copy_faint_cells(const DynamicFill *fill, Rect bounds, Grid *into) {
  for (int y = 0; y < into->height; y++) {
    const uint8_t *from = grid_row(fill->grid, bounds.top + y);
    for (int x = 0; x < into->width; x += WORD_CELLS) {
      uint64_t bits = grid_border_bits(into, x, y, fill->connection.solid);
      work_charge((int64_t)WORK_PER_FAINT_CELL * bits_count(bits));
      for (; bits; bits &= bits - 1) {
        int column = x + bits_lowest(bits);
        grid_row(into, y)[column] = from[wrap_column(bounds.left + column, fill->width)];
      }
    }
  }
}

void dynamic_fill_take(DynamicFill *fill, const FoundPiece *piece, Grid *into) {
  Rect bounds = piece->bounds;
  move_piece(fill, piece, into);
  if (keeps_faint_cells(fill)) copy_faint_cells(fill, bounds, into);
  if (bounds.left < 0 || bounds.right > fill->width)
    bounds = (Rect){0, bounds.top, fill->width, bounds.bottom};
  grid_touch(fill->grid, bounds);
  grid_watch_clear(&fill->watch);
  Cut *cut = piece->group->cut;
  group_drop(fill, piece->group);
  cut_settle(fill, cut);
}
