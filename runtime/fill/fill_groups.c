// The dynamic flood fill's cuts, groups and patches. Joining always moves the smaller into the
// larger, and a dropped group is freed little by little, so no one frame pays for a long search.
#include "runtime/fill/fill_state.h"

#include <assert.h>

enum {
  LEAST_SWEEP = 256,
  WORK_PER_PATCH = 10,
  WORK_PER_GROUP = 150,
  WORK_PER_GROUP_MOVED = 5,
  WORK_PER_LINK = 2,
  WORK_PER_GROUP_LISTED = 5
};

// The newcomer's turn comes last.
static void ring_add(Ring **ring, Ring *member) {
  Ring *first = *ring ? *ring : member;
  *member = (Ring){first, *ring ? first->previous : member};
  member->previous->next = member;
  first->previous = member;
  *ring = first;
}

static void ring_remove(Ring **ring, Ring *member) {
  member->previous->next = member->next;
  member->next->previous = member->previous;
  if (*ring == member) *ring = member->next == member ? NULL : member->next;
}

static void *allocate(DynamicFill *fill, size_t size) {
  void *block = fill->ran_out ? NULL : arena_alloc(fill->grid->arena, size);
  fill->ran_out = !block;
  return block;
}

static Ring **ring_of(const FillGroup *group) {
  return group->grounded ? &group->cut->grounded : &group->cut->searching;
}

static void enter_cut(FillGroup *group, Cut *cut) {
  group->cut = cut;
  cut->group_count++;
  ring_add(ring_of(group), &group->ring);
}

static void leave_cut(FillGroup *group) {
  ring_remove(ring_of(group), &group->ring);
  group->cut->group_count--;
  group->cut = NULL;
}

static FillGroup *any_group(const Cut *cut) {
  return (FillGroup *)(cut->searching ? cut->searching : cut->grounded);
}

Cut *cut_new(DynamicFill *fill, bool holds_root) {
  Cut *cut = allocate(fill, sizeof *cut);
  if (!cut) return NULL;
  cut->holds_root = holds_root;
  ring_add(&fill->cuts, &cut->ring);
  return cut;
}

static void close_cut(DynamicFill *fill, Cut *cut) {
  while (cut->group_count > 0) group_drop(fill, any_group(cut));
  ring_remove(&fill->cuts, &cut->ring);
  arena_free(fill->grid->arena, cut, sizeof *cut);
}

Cut *cut_join(DynamicFill *fill, Cut *a, Cut *b) {
  if (!a || !b || a == b) return a ? a : b;
  Cut *larger = a->group_count >= b->group_count ? a : b, *smaller = larger == a ? b : a;
  larger->holds_root |= smaller->holds_root;
  for (FillGroup *group; (group = any_group(smaller));) {
    leave_cut(group);
    enter_cut(group, larger);
    work_charge(WORK_PER_GROUP_MOVED);
  }
  close_cut(fill, smaller);
  return larger;
}

void cut_settle(DynamicFill *fill, Cut *cut) {
  if (cut && (!cut->searching || (cut->group_count == 1 && !cut->holds_root))) close_cut(fill, cut);
}

FillGroup *group_new(DynamicFill *fill, Cut *cut) {
  FillGroup *group = cut ? allocate(fill, sizeof *group) : NULL;
  if (!group) return NULL;
  group->number = ++fill->groups_made;
  group->shade =
      ~fill->shades_in_use ? bits_lowest(~fill->shades_in_use) : (int)(group->number % 64);
  fill->shades_in_use |= UINT64_C(1) << group->shade;
  fill->group_count++;
  work_charge(WORK_PER_GROUP);
  fill->sweep_credit += 2;
  enter_cut(group, cut);
  return group;
}

void group_ground(FillGroup *group) {
  if (group->grounded) return;
  Cut *cut = group->cut;
  leave_cut(group);
  group->grounded = true;
  enter_cut(group, cut);
}

void group_drop(DynamicFill *fill, FillGroup *group) {
  leave_cut(group);
  fill->group_count--;
  fill->shades_in_use &= ~(UINT64_C(1) << group->shade);
  ring_add(&fill->dropped, &group->ring);
}

void patch_wait(Patch *patch, uint64_t bits) {
  patch->waiting |= bits;
  if (patch->queued || !patch->waiting) return;
  FillGroup *group = patch->group;
  if (group->front) group->back->next_in_queue = patch;
  if (!group->front) group->front = patch;
  group->back = patch;
  patch->next_in_queue = NULL;
  patch->queued = true;
}

ALWAYS_INLINE void add_cells(DynamicFill *fill, FillGroup *group, Spot held, uint64_t waiting) {
  FillWord *word = word_of(fill, held);
  Patch *patch = word->patches;
  for (; patch && patch->group != group; patch = patch->next_in_word) work_charge(WORK_PER_LINK);
  if (!patch) {
    patch = allocate(fill, sizeof *patch);
    if (!patch) return;
    *patch =
        (Patch){.group = group, .next_in_word = word->patches, .next_in_group = group->patches};
    patch->column = (int16_t)held.column;
    patch->y = (int16_t)held.y;
    word->patches = group->patches = patch;
    group->patch_count++;
    fill->sweep_credit += 2;
  }
  patch->held |= held.bits;
  assert((waiting & ~patch->held) == 0);
  patch_wait(patch, waiting);
}

void group_add(DynamicFill *fill, FillGroup *group, Spot held, uint64_t waiting) {
  if (held.bits) add_cells(fill, group, held, waiting);
}

// Frees the first of the group's patches, and returns what it was.
static Patch pop_patch(DynamicFill *fill, FillGroup *group) {
  Patch *patch = group->patches, copy = *patch;
  Patch **link = &word_at(fill, patch->column, patch->y)->patches;
  for (; *link != patch; link = &(*link)->next_in_word) work_charge(WORK_PER_LINK);
  *link = patch->next_in_word;
  group->patches = patch->next_in_group;
  arena_free(fill->grid->arena, patch, sizeof *patch);
  work_charge(WORK_PER_PATCH);
  return copy;
}

FillGroup *group_join(DynamicFill *fill, FillGroup *a, FillGroup *b) {
  if (a == b) return a;
  assert(a->cut && b->cut); // a dropped group counts for nothing
  cut_join(fill, a->cut, b->cut);
  FillGroup *larger = a->patch_count >= b->patch_count ? a : b, *smaller = larger == a ? b : a;
  if (smaller->grounded) group_ground(larger);
  while (smaller->patches) {
    Patch patch = pop_patch(fill, smaller);
    group_add(fill, larger, (Spot){patch.held, patch.column, patch.y}, patch.waiting);
  }
  group_drop(fill, smaller);
  return larger;
}

FillGroup *group_reach(DynamicFill *fill, FillGroup *group, Spot spot) {
  FillWord *word = word_of(fill, spot);
  spot.bits &= word->living;
  for (Patch *patch; spot.bits && (patch = patch_holding(word->patches, spot.bits));) {
    spot.bits &= ~patch->held;
    if (patch->group != group) group = group_join(fill, group, patch->group);
  }
  if (!spot.bits) return group;
  add_cells(fill, group, spot, spot.bits);
  if (spot.bits & word->anchors) group_ground(group);
  return group;
}

void fill_sweep(DynamicFill *fill, bool all) {
  for (int credit = LEAST_SWEEP + fill->sweep_credit; fill->dropped && (all || credit > 0);
       credit--) {
    FillGroup *group = (FillGroup *)fill->dropped;
    assert(!group->cut);
    if (group->patches) {
      pop_patch(fill, group);
    } else {
      ring_remove(&fill->dropped, &group->ring);
      arena_free(fill->grid->arena, group, sizeof *group);
    }
  }
  fill->sweep_credit = 0;
}

void fill_drop_all(DynamicFill *fill) {
  while (fill->cuts) close_cut(fill, (Cut *)fill->cuts);
  fill_sweep(fill, true);
}

static Ring *ring_after(const Ring *ring, const Ring *member) {
  return member->next == ring ? NULL : member->next;
}

void fill_each_group(const DynamicFill *fill, void (*call)(FillGroup *, void *), void *context) {
  for (Ring *cut = fill->cuts; cut; cut = ring_after(fill->cuts, cut)) {
    Ring *rings[] = {((Cut *)cut)->searching, ((Cut *)cut)->grounded};
    for (size_t i = 0; i < COUNT_OF(rings); i++)
      for (Ring *group = rings[i]; group; group = ring_after(rings[i], group))
        call((FillGroup *)group, context);
  }
  work_charge((int64_t)WORK_PER_GROUP_LISTED * fill->group_count);
}
