// What the dynamic flood fill's files share.
//
// A group is a set of living cells that are known to be connected. A cut is a set of groups that
// were connected before some edits, and may or may not be now. Everything rests on two invariants:
//
// 1. If each cut's groups were joined to one another, the living cells would be one piece. With
//    anchors, that piece includes the root: an imaginary cell that touches every anchor.
// 2. Once a group has visited a cell, it holds all of that cell's living neighbours.
//
// So a cut with one member left says nothing, and closes; when no cut is open there is one piece;
// and a group with nothing left to visit is a whole piece. Groups that meet become one, and so do
// their cuts. That is why no split is forgotten when a piece leaves, and why groups that have met
// share one turn.
#pragma once

#include "runtime/base/work.h"
#include "runtime/fill/dynamic_fill.h"
#include "runtime/grid/spots.h"
#include "runtime/grid/watch.h"

typedef struct SpotList {
  Spot *items;
  int count, capacity;
} SpotList;

// A group's cells in one word. A group has at most one patch there.
typedef struct Patch {
  uint64_t held, waiting; // those that it has yet to visit are in both
  FillGroup *group;
  struct Patch *next_in_word, *next_in_group, *next_in_queue;
  int16_t column, y;
  bool queued;
} Patch;

// A circular list, known by the member whose turn is next.
typedef struct Ring {
  struct Ring *next, *previous;
} Ring;

typedef struct Cut {
  Ring ring;
  Ring *searching, *grounded; // its groups; those that hold an anchor have no need to search
  int group_count;
  bool holds_root; // even with no grounded group
} Cut;

struct FillGroup {
  Ring ring;
  Cut *cut; // NULL once dropped: its patches count for nothing, and wait to be swept away
  Patch *patches;
  int patch_count;
  Patch *front, *back; // the queue of patches with cells to visit
  uint64_t due;        // the front patch's cells that are visited before it goes to the back
  int64_t number;
  int shade; // the lowest that was free, so that the few groups of a view look different
  bool grounded;
};

typedef enum Mark { MARK_CHANGED, MARK_RIM } Mark;

typedef struct FillWord {
  Patch *patches;
  uint64_t living, anchors; // as of the last catch-up
  uint64_t marks[2];        // zero between catch-ups
} FillWord;

struct DynamicFill {
  Grid *grid; // holds a reference
  GridWatch watch;
  Connection connection;
  Anchors anchors;
  bool anchored;

  FillWord *words;
  int width, height, columns; // the grid's, as of the last catch-up

  Ring *cuts, *dropped;
  int64_t visited, visited_when_idle, groups_made;
  int group_count;
  uint64_t shades_in_use;
  int sweep_credit; // how many dropped patches the next sweep may free

  SpotList edited; // words that the fill's own calls have written, kept out of the watch
  bool erased;     // one of those calls was an erasure
  SpotList changes, blob, rim;
  bool ran_out; // the invariants are lost, and the structures are only fit to be freed
};

ALWAYS_INLINE FillWord *word_at(const DynamicFill *fill, int column, int y) {
  return &fill->words[y * fill->columns + column];
}

ALWAYS_INLINE FillWord *word_of(const DynamicFill *fill, Spot spot) {
  return word_at(fill, spot.column, spot.y);
}

// As layout_around.
ALWAYS_INLINE int spots_around(const DynamicFill *fill, Spot spot, bool diagonal, Spot *around) {
  Layout layout = {fill->width, fill->height, fill->columns, fill->connection.wrap};
  return layout_around(layout, spot, diagonal, around);
}

// The first of a live group's patches, from `patch` on in its word, that holds any of `bits`.
ALWAYS_INLINE Patch *patch_holding(Patch *patch, uint64_t bits) {
  while (patch && !(patch->held & bits && patch->group->cut)) patch = patch->next_in_word;
  return patch;
}

// fill_groups.c. What returns a pointer gives NULL if memory runs out, and sets `ran_out`.

Cut *cut_new(DynamicFill *fill, bool holds_root);
// Either may be NULL. Returns the one that remains.
Cut *cut_join(DynamicFill *fill, Cut *a, Cut *b);
// Closes the cut if it has nothing left to find out. `cut` may be NULL.
void cut_settle(DynamicFill *fill, Cut *cut);

// `cut` may be NULL, and then so is the result.
FillGroup *group_new(DynamicFill *fill, Cut *cut);
// Returns the one that remains.
FillGroup *group_join(DynamicFill *fill, FillGroup *a, FillGroup *b);
void group_ground(FillGroup *group);
// Takes the group out of its cut, which stays open until cut_settle.
void group_drop(DynamicFill *fill, FillGroup *group);
// Adds cells that no other group holds.
void group_add(DynamicFill *fill, FillGroup *group, Spot held, uint64_t waiting);
// Puts the living cells of `spot` on the frontier, and joins any group that holds one already.
// Returns the group that remains.
FillGroup *group_reach(DynamicFill *fill, FillGroup *group, Spot spot);
void patch_wait(Patch *patch, uint64_t bits);

// Frees a share of what dropped groups have left, or with `all`, the whole of it.
void fill_sweep(DynamicFill *fill, bool all);
void fill_drop_all(DynamicFill *fill);
void fill_each_group(const DynamicFill *fill, void (*call)(FillGroup *, void *), void *context);

// fill_edits.c

// False if out of memory.
bool spot_list_push(const DynamicFill *fill, SpotList *list, Spot spot);

// Notes that a word's living cells and anchors are now these.
void fill_note_change(DynamicFill *fill, Spot living, uint64_t anchors);
void fill_apply_changes(DynamicFill *fill);

// fill_watch.c

void fill_free_words(DynamicFill *fill);
