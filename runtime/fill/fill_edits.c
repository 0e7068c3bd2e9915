// Turns changed cells into cuts. Changes are applied one connected blob at a time, and each leaves
// the invariants in fill_state.h true.
#include "runtime/fill/fill_state.h"

enum { WORK_PER_SPOT = 60 };

bool spot_list_push(const DynamicFill *fill, SpotList *list, Spot spot) {
  if (!ARENA_RESERVE(fill->grid->arena, list->items, list->capacity, list->count + 1)) return false;
  list->items[list->count++] = spot;
  return true;
}

static void push_spot(DynamicFill *fill, SpotList *list, Spot spot) {
  fill->ran_out = fill->ran_out || !spot_list_push(fill, list, spot);
  work_charge(WORK_PER_SPOT);
}

// The cells that have a mark and are, or are not, living.
typedef struct Marked {
  Mark mark;
  bool living;
} Marked;

#define ADDED ((Marked){MARK_CHANGED, false})
#define REMOVED ((Marked){MARK_CHANGED, true})
#define RIM ((Marked){MARK_RIM, true})

static uint64_t marked_cells(const FillWord *word, Marked marked) {
  return word->marks[marked.mark] & (marked.living ? word->living : ~word->living);
}

static void take_runs(DynamicFill *fill, SpotList *list, Spot spot, Marked marked) {
  FillWord *word = word_of(fill, spot);
  uint64_t open = marked_cells(word, marked);
  if (!(spot.bits & open)) return;
  spot.bits = bits_runs_at(open, spot.bits & open);
  word->marks[marked.mark] &= ~spot.bits;
  push_spot(fill, list, spot);
}

// Appends a connected blob of marked cells, starting from one in `spot`, and clears their marks.
// False if `spot` has no marked cell.
static bool gather(DynamicFill *fill, SpotList *list, Spot spot, Marked marked) {
  spot.bits &= marked_cells(word_of(fill, spot), marked);
  if (!spot.bits || fill->ran_out) return false;
  int next = list->count;
  take_runs(fill, list, spot_first_cell(spot), marked);
  for (; next < list->count; next++) {
    Spot around[MOST_SPOTS_AROUND];
    int count = spots_around(fill, list->items[next], fill->connection.diagonal, around);
    for (int i = 0; i < count; i++) take_runs(fill, list, around[i], marked);
  }
  return !fill->ran_out;
}

// Starts a group at `spot`. Returns the cut, which may have been joined to others.
static Cut *seed(DynamicFill *fill, Cut *cut, Spot spot) {
  FillGroup *group = group_new(fill, cut);
  return group ? group_reach(fill, group, spot)->cut : cut;
}

// No bits if nothing lives.
static Spot any_living_cell(const DynamicFill *fill) {
  int word = 0, end = fill->columns * fill->height;
  while (word < end && !fill->words[word].living) word++;
  work_charge(word);
  if (word == end) return (Spot){0};
  return spot_first_cell(
      (Spot){fill->words[word].living, word % fill->columns, word / fill->columns});
}

// Groups that hold a neighbour of the blob must visit it again. Returns whether any is living.
static bool wake_neighbours(DynamicFill *fill) {
  bool attached = false;
  for (int at = 0; at < fill->blob.count; at++) {
    Spot around[MOST_SPOTS_AROUND];
    int count = spots_around(fill, fill->blob.items[at], fill->connection.diagonal, around);
    for (int i = 0; i < count; i++) {
      FillWord *word = word_of(fill, around[i]);
      uint64_t bits = around[i].bits & word->living;
      attached |= bits != 0;
      for (Patch *patch = word->patches; (patch = patch_holding(patch, bits));
           patch = patch->next_in_word)
        patch_wait(patch, patch->held & bits);
    }
  }
  return attached;
}

// An island shares a cut with the root, or else with `mainland`: any older cell, found when needed.
static void add_blob(DynamicFill *fill, Spot *mainland) {
  bool attached = wake_neighbours(fill);
  if (!attached && !fill->anchored && !mainland->bits) *mainland = any_living_cell(fill);
  for (int at = 0; at < fill->blob.count; at++) {
    Spot spot = fill->blob.items[at];
    word_of(fill, spot)->living |= spot.bits;
    attached |= (word_of(fill, spot)->anchors & spot.bits) != 0;
  }
  if (attached || (!fill->anchored && !mainland->bits)) return;
  Cut *cut = seed(fill, cut_new(fill, fill->anchored), spot_first_cell(fill->blob.items[0]));
  cut_settle(fill, fill->anchored ? cut : seed(fill, cut, *mainland));
}

// Voids the groups that hold any of `spot`. Each was connected to those cells, so its place in its
// cut passes to whatever is seeded there next: the result is all their cuts and `cut`, joined.
static Cut *void_groups(DynamicFill *fill, Cut *cut, Spot spot) {
  for (Patch *patch; (patch = patch_holding(word_of(fill, spot)->patches, spot.bits));) {
    Cut *its_cut = patch->group->cut;
    group_drop(fill, patch->group);
    cut = cut_join(fill, cut, its_cut);
  }
  return cut;
}

// Takes the cells of `spot` away from the groups that hold them, and joins those to `group`.
static FillGroup *trim_groups(DynamicFill *fill, FillGroup *group, Spot spot) {
  for (Patch *patch; (patch = patch_holding(word_of(fill, spot)->patches, spot.bits));) {
    patch->held &= ~spot.bits;
    patch->waiting &= ~spot.bits;
    group = group ? group_join(fill, group, patch->group) : patch->group;
  }
  return group;
}

static void mark_rim(DynamicFill *fill, bool marked) {
  for (int at = 0; at < fill->blob.count; at++) {
    Spot around[MOST_SPOTS_AROUND];
    int count = spots_around(fill, fill->blob.items[at], true, around);
    for (int i = 0; i < count; i++) {
      uint64_t *marks = &word_of(fill, around[i])->marks[MARK_RIM];
      *marks = marked ? *marks | around[i].bits : 0;
    }
  }
}

// Lists the living cells all round the blob, as connected arcs that each end with an empty spot.
// Returns how many arcs there are.
static int find_rim(DynamicFill *fill) {
  int arcs = 0;
  fill->rim.count = 0;
  mark_rim(fill, true);
  for (int at = 0; at < fill->blob.count; at++) {
    Spot around[MOST_SPOTS_AROUND];
    int count = spots_around(fill, fill->blob.items[at], fill->connection.diagonal, around);
    for (int i = 0; i < count; i++)
      for (; gather(fill, &fill->rim, around[i], RIM); arcs++)
        push_spot(fill, &fill->rim, (Spot){0});
  }
  mark_rim(fill, false);
  return arcs;
}

// Gives the first arc to `group`, if there is one, and every other arc to a new group in `cut`.
static Cut *seed_rim(DynamicFill *fill, Cut *cut, FillGroup *group) {
  for (int at = 0; at < fill->rim.count; at++) {
    Spot spot = fill->rim.items[at];
    if (!spot.bits) {
      group = NULL;
    } else if (group || (group = group_new(fill, cut))) {
      group = group_reach(fill, group, spot);
      cut = group->cut;
    }
  }
  return cut;
}

static void remove_blob(DynamicFill *fill) {
  const Spot *blob = fill->blob.items;
  for (int at = 0; at < fill->blob.count; at++) word_of(fill, blob[at])->living &= ~blob[at].bits;
  int arcs = find_rim(fill);
  if (arcs == 1) {
    // Any path through the blob can go round by its rim, so nothing is cut and no search is void.
    FillGroup *group = NULL;
    for (int at = 0; at < fill->blob.count; at++) group = trim_groups(fill, group, blob[at]);
    if (group) cut_settle(fill, seed_rim(fill, group->cut, group));
    return;
  }
  Cut *cut = cut_new(fill, false);
  for (int at = 0; at < fill->blob.count; at++) cut = void_groups(fill, cut, blob[at]);
  cut_settle(fill, seed_rim(fill, cut, NULL));
}

static void gain_anchors(DynamicFill *fill, Spot anchors) {
  FillWord *word = word_of(fill, anchors);
  uint64_t gained = anchors.bits & ~word->anchors;
  word->anchors |= gained;
  for (Patch *patch = word->patches; (patch = patch_holding(patch, gained));
       patch = patch->next_in_word) {
    group_ground(patch->group);
    cut_settle(fill, patch->group->cut);
  }
}

// A cell that stops being an anchor is cut from the root.
static void lose_anchors(DynamicFill *fill, Spot anchors) {
  FillWord *word = word_of(fill, anchors);
  Spot lost = {word->anchors & ~anchors.bits, anchors.column, anchors.y};
  if (!lost.bits) return;
  word->anchors &= ~lost.bits;
  Cut *cut = void_groups(fill, cut_new(fill, true), lost);
  while (lost.bits) {
    Spot run = {bits_runs_at(lost.bits, spot_first_cell(lost).bits), lost.column, lost.y};
    cut = seed(fill, cut, run);
    lost.bits &= ~run.bits;
  }
  cut_settle(fill, cut);
}

void fill_note_change(DynamicFill *fill, Spot living, uint64_t anchors) {
  FillWord *word = word_of(fill, living);
  if (word->living == living.bits && word->anchors == anchors) return;
  word->marks[MARK_CHANGED] = word->living ^ living.bits;
  push_spot(fill, &fill->changes, (Spot){anchors, living.column, living.y});
}

static bool next_blob(DynamicFill *fill, Spot word, Marked marked) {
  fill->blob.count = 0;
  return gather(fill, &fill->blob, (Spot){ALL_BITS, word.column, word.y}, marked);
}

// What connects comes before what cuts, so that the cuts see every way round.
void fill_apply_changes(DynamicFill *fill) {
  const Spot *changes = fill->changes.items;
  int count = fill->changes.count;
  Spot mainland = {0};
  for (int i = 0; i < count; i++) gain_anchors(fill, changes[i]);
  for (int i = 0; i < count; i++)
    while (next_blob(fill, changes[i], ADDED)) add_blob(fill, &mainland);
  for (int i = 0; i < count; i++) lose_anchors(fill, changes[i]);
  for (int i = 0; i < count; i++)
    while (next_blob(fill, changes[i], REMOVED)) remove_blob(fill);
  fill->changes.count = 0;
}
