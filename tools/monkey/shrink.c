#include "tools/monkey/shrink.h"

#include "runtime/base/list.h"
#include <string.h>

// An endless loop is met again and again here, so it is given up on sooner than usual: at this many
// times the cart's heaviest frame, plus a margin.
enum { RUNAWAY_FACTOR = 10, RUNAWAY_MARGIN = 1000000 };

// Groups of up to this many moves are tried at every position.
enum { FEW_MOVES = 4 };

typedef struct Shrinker {
  Trial trial;
  const Error *failure;
  Move *moves, *draft; // lists from base/list.h; `draft` is a changed copy
  // Edits go from left to right, so the moves before them need only run once.
  Snapshot *start, *bookmark;
  size_t bookmarked; // the moves before `bookmark`
  bool has_shrunk;
} Shrinker;

static bool has_work_left(const Shrinker *shrinker) {
  return shrinker->trial.subject->work_left > 0;
}

// The rest of a message may hold values that shrinking changes.
static bool is_same_failure(const Error *a, const Error *b) {
  const char *end = strstr(a->message, ": ");
  // A runaway is stopped at whichever line of its loop it has reached.
  if (end && strstr(a->message, "too much work")) return strstr(b->message, end) != NULL;
  return strncmp(a->message, b->message, end ? (size_t)(end - a->message) + 1 : SIZE_MAX) == 0;
}

// Returns how many of its frames ran without failing.
static uint32_t run_move(Shrinker *shrinker, Move move) {
  uint32_t frames = 0;
  while (frames < move.frames && trial_step_unrecorded(&shrinker->trial, move.input)) frames++;
  return frames;
}

// Puts the machine where it is after the first `count` moves.
static void go_to(Shrinker *shrinker, size_t count) {
  Trial *trial = &shrinker->trial;
  bool goes_on = shrinker->bookmark && shrinker->bookmarked <= count;
  size_t from = goes_on ? shrinker->bookmarked : 0;
  console_restore(trial->console, goes_on ? shrinker->bookmark : shrinker->start);
  trial->error.kind = ERROR_NONE;
  trial_charge(trial, (int64_t)arena_bytes_used(trial->console->machine->arena) / 16);
  if (goes_on && from == count) return;
  for (size_t i = from; i < count; i++) run_move(shrinker, shrinker->moves[i]);
  if (trial->error.kind != ERROR_NONE) return;
  Snapshot *bookmark = console_snapshot(trial->console, shrinker->start);
  snapshot_free(shrinker->bookmark);
  shrinker->bookmark = bookmark;
  shrinker->bookmarked = count;
}

static Move *begin_draft(Shrinker *shrinker) {
  arrsetlen(shrinker->draft, arrlenu(shrinker->moves));
  return memcpy(shrinker->draft, shrinker->moves, arrlenu(shrinker->moves) * sizeof(Move));
}

// Keeps the draft, which differs from move `first` on, if it fails in the same way.
static bool try_draft(Shrinker *shrinker, size_t first) {
  if (!has_work_left(shrinker)) return false;
  const Error *error = &shrinker->trial.error;
  go_to(shrinker, first);
  for (size_t i = first; i < arrlenu(shrinker->draft) && error->kind == ERROR_NONE; i++) {
    uint32_t frames = run_move(shrinker, shrinker->draft[i]);
    if (error->kind == ERROR_NONE || !is_same_failure(shrinker->failure, error)) continue;
    shrinker->draft[i].frames = frames + 1;
    Move *older = shrinker->moves;
    shrinker->moves = shrinker->draft;
    shrinker->draft = older;
    arrsetlen(shrinker->moves, i + 1);
    shrinker->has_shrunk = true;
    return true;
  }
  return false;
}

static bool try_removing(Shrinker *shrinker, size_t first, size_t count) {
  begin_draft(shrinker);
  arrdeln(shrinker->draft, first, count);
  return try_draft(shrinker, first);
}

// Replaces moves by one that lasts as long, for failures that depend on time.
static bool try_joining(Shrinker *shrinker, size_t first, size_t count, Input input) {
  Move *draft = begin_draft(shrinker);
  draft[first].input = input;
  for (size_t i = 1; i < count; i++) draft[first].frames += draft[first + i].frames;
  arrdeln(shrinker->draft, first + 1, count - 1);
  return try_draft(shrinker, first);
}

// Cuts each of the moves to one frame, for failures that do not depend on time.
static void try_hurrying(Shrinker *shrinker, size_t first, size_t count) {
  bool is_shorter = false;
  Move *draft = begin_draft(shrinker);
  for (size_t i = first; i < first + count; i++) {
    is_shorter |= draft[i].frames > 1;
    draft[i].frames = 1;
  }
  if (is_shorter) try_draft(shrinker, first);
}

static bool try_thinning(Shrinker *shrinker, size_t first, size_t count) {
  if (try_removing(shrinker, first, count)) return true;
  if (count < 2) return false;
  Input early = shrinker->moves[first].input, late = shrinker->moves[first + count - 1].input;
  Input idle = {0, early.mouse_x, early.mouse_y};
  return try_joining(shrinker, first, count, idle) ||
         (!input_is_idle(early) && try_joining(shrinker, first, count, early)) ||
         (!input_equals(late, early) && !input_equals(late, idle) &&
          try_joining(shrinker, first, count, late));
}

static void thin_out(Shrinker *shrinker) {
  for (size_t size = arrlenu(shrinker->moves); size > 0;
       size = size > FEW_MOVES ? size / 2 : size - 1) {
    size_t stride = size > FEW_MOVES ? size : 1;
    for (size_t first = 0; first + size <= arrlenu(shrinker->moves) && has_work_left(shrinker);) {
      if (try_thinning(shrinker, first, size)) continue;
      if (size > FEW_MOVES) try_hurrying(shrinker, first, size);
      first += stride;
    }
  }
}

// What a move can do without: where the mouse is, each button, each key, and its events.
enum {
  PART_MOUSE,
  PART_BUTTONS,
  PART_KEYS = PART_BUTTONS + BUTTON_COUNT,
  PART_EVENTS = PART_KEYS + KEY_COUNT
};

static Input without(Input input, int part, Input before) {
  if (part == PART_MOUSE)
    return (Input){input.buttons, before.mouse_x, before.mouse_y, input.keys, input.events};
  if (part == PART_EVENTS)
    input.events = NULL;
  else if (part >= PART_KEYS)
    keys_set(&input.keys, part - PART_KEYS, false);
  else
    input.buttons &= ~(1U << (part - PART_BUTTONS));
  return input;
}

// Tries moves `first` to `end - 1` without each part in turn.
static void simplify(Shrinker *shrinker, size_t first, size_t end) {
  for (int part = PART_MOUSE; part <= PART_EVENTS; part++) {
    Move *draft = NULL;
    for (size_t i = first; i < MIN(end, arrlenu(shrinker->moves)); i++) {
      Input input = shrinker->moves[i].input;
      Input simpler =
          without(input, part, first > 0 ? shrinker->moves[first - 1].input : (Input){0});
      if (input_equals(input, simpler)) continue;
      if (!draft) draft = begin_draft(shrinker);
      draft[i].input = simpler;
    }
    if (draft) try_draft(shrinker, first);
  }
}

static void shorten(Shrinker *shrinker, size_t index) {
  for (uint32_t cut = UINT32_MAX; index < arrlenu(shrinker->moves);) {
    cut = MIN(cut, shrinker->moves[index].frames - 1);
    if (cut == 0) return;
    begin_draft(shrinker)[index].frames -= cut;
    if (!try_draft(shrinker, index)) cut /= 2;
  }
}

static void shrink_moves(Shrinker *shrinker) {
  do {
    shrinker->has_shrunk = false;
    simplify(shrinker, 0, SIZE_MAX);
    thin_out(shrinker);
    for (size_t i = 0; i < arrlenu(shrinker->moves) && has_work_left(shrinker); i++) {
      simplify(shrinker, i, i + 1);
      shorten(shrinker, i);
    }
  } while (shrinker->has_shrunk && has_work_left(shrinker));
}

void shrink(Subject *subject, const Recording *start, const Error *failure, Move **moves) {
  Shrinker shrinker = {.failure = failure, .moves = *moves};
  trial_open(&shrinker.trial, subject, start);
  if (*moves && trial_start_with_rules(&shrinker.trial)) {
    if (strstr(failure->message, "too much work"))
      shrinker.trial.console->options.work_limit =
          MIN(subject->heaviest_frame * RUNAWAY_FACTOR + RUNAWAY_MARGIN, CONSOLE_WORK_LIMIT);
    shrinker.start = console_snapshot(shrinker.trial.console, NULL);
    shrink_moves(&shrinker);
    snapshot_free(shrinker.start);
    snapshot_free(shrinker.bookmark);
  }
  *moves = shrinker.moves;
  arrfree(shrinker.draft);
  trial_close(&shrinker.trial);
}
