#include "runtime/console/history.h"

#include "runtime/base/list.h"
#include "runtime/cart/copy.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
  KEYFRAME_WORK = 16000000,
  // A keyframe reads the whole heap, so a larger heap gets fewer.
  KEYFRAME_WORK_PER_BYTE = 2,
  // Packing a larger heap would hold up a frame, and so might getting the memory to copy it into.
  SMALL_HEAP = 4 << 20,
  FRAME_OVERHEAD_WORK = 3000,
  HALF_SCREEN = SCREEN_PIXELS / 2,
  LOOK_BACK = HISTORY_PICTURES / 2,
};

typedef struct Keyframe {
  uint32_t frame;
  int64_t work; // of all the frames up to it
  Snapshot *snapshot;
  const Cart *cart;
  size_t cart_bytes; // if the cart came with this keyframe
  bool compactable;
  bool amended; // running the frames before it does not lead here
} Keyframe;

typedef struct Picture {
  uint32_t frame_plus_one;
  uint8_t pairs[HALF_SCREEN]; // a pixel of the top half in the low bits, and one of the bottom half
} Picture;

struct History {
  Console *console;
  Replay replay;
  Keyframe *keyframes; // in order, and never none
  size_t keyframe_bytes, cap;
  SnapshotRoom room; // for the next keyframe
  uint32_t frame;
  uint32_t console_frame; // differs from `frame` while playing backwards
  int64_t console_work, replayed_work;
  // The console is working its way up to this frame, for the pictures below it; or 0.
  uint32_t prefetch_end;
  // A frame has one slot. A forgotten frame's picture is replaced before that frame is known again.
  Picture pictures[HISTORY_PICTURES];
};

static bool has_picture(const History *history, uint32_t frame) {
  return history->pictures[frame % HISTORY_PICTURES].frame_plus_one == frame + 1;
}

static void pack(uint8_t *restrict pairs, const uint8_t *restrict pixels) {
  for (int i = 0; i < HALF_SCREEN; i++)
    pairs[i] = (uint8_t)(pixels[i] | pixels[i + HALF_SCREEN] << 4);
}

static void unpack(uint8_t *restrict pixels, const uint8_t *restrict pairs) {
  for (int i = 0; i < HALF_SCREEN; i++) {
    pixels[i] = pairs[i] & 15;
    pixels[i + HALF_SCREEN] = pairs[i] >> 4;
  }
}

static void keep_picture(History *history) {
  uint32_t frame = history->console_frame;
  if (frame > history->frame || history->frame - frame >= HISTORY_PICTURES) return;
  Picture *picture = &history->pictures[frame % HISTORY_PICTURES];
  picture->frame_plus_one = frame + 1;
  pack(picture->pairs, console_pixels(history->console));
}

static void drop_keyframe(History *history, size_t index) {
  history->keyframe_bytes -= snapshot_free(history->keyframes[index].snapshot);
  history->keyframe_bytes -= history->keyframes[index].cart_bytes;
  arrdel(history->keyframes, index);
}

// Drops the keyframe that leaves the smallest gap, which keeps the longest seek short.
static bool thin(History *history) {
  const Keyframe *keyframes = history->keyframes;
  size_t best = 0;
  int64_t smallest = INT64_MAX;
  for (size_t i = 1; i + 1 < arrlenu(keyframes); i++) {
    int64_t gap = keyframes[i + 1].work - keyframes[i - 1].work;
    if (keyframes[i].amended || gap >= smallest) continue;
    best = i;
    smallest = gap;
  }
  if (best == 0) return false;
  drop_keyframe(history, best);
  return true;
}

// Packs the oldest keyframe that can be. The last stays as it is, for the next to share its pages.
static bool compact(History *history) {
  for (size_t i = 0; i + 1 < arrlenu(history->keyframes); i++) {
    Keyframe *keyframe = &history->keyframes[i];
    if (!keyframe->compactable) continue;
    keyframe->compactable = false;
    const Snapshot *earlier = i > 0 ? keyframe[-1].snapshot : NULL;
    history->keyframe_bytes -= (size_t)snapshot_compact(keyframe->snapshot, earlier);
    return true;
  }
  return false;
}

// Thinning alone would leave nothing but amendments, and a seek might then run the whole game.
static bool forget_oldest(History *history) {
  size_t amended = 0, count = arrlenu(history->keyframes);
  for (size_t i = 1; i < count; i++) amended += history->keyframes[i].amended;
  if (amended < 2 || 2 * (amended + 1) < count) return false;

  drop_keyframe(history, 0);
  return true;
}

static void keep_to_cap(History *history) {
  while (history_bytes(history) > history->cap)
    if (!compact(history) && !forget_oldest(history) && !thin(history)) break;
}

static size_t heap_bytes(const History *history) {
  return arena_bytes_used(history->console->machine->arena);
}

static void take_keyframe(History *history) {
  assert(history->console_frame == history->frame && history->console->fault.kind == ERROR_NONE);
  assert(!history->keyframes || arrlast(history->keyframes).frame <= history->frame);
  const Snapshot *last = history->keyframes ? arrlast(history->keyframes).snapshot : NULL;
  Keyframe keyframe = {.frame = history->frame,
                       .work = history->console_work,
                       .snapshot =
                           snapshot_take(history->console->machine->arena, last, &history->room),
                       .cart = history->console->host.cart,
                       .compactable = heap_bytes(history) <= SMALL_HEAP};
  snapshot_room_resize(&history->room, 0);
  arrput(history->keyframes, keyframe);
  history->keyframe_bytes += snapshot_added_bytes(keyframe.snapshot);
  history->cap = MAX(history->cap, HISTORY_CAP_HEAPS * heap_bytes(history));
}

// Takes a keyframe if one is due. Until then each frame gets its share of the memory for it.
static void work_towards_keyframe(History *history) {
  int64_t heap = (int64_t)heap_bytes(history);
  int64_t spacing = MAX(KEYFRAME_WORK, KEYFRAME_WORK_PER_BYTE * heap);
  int64_t done = history->console_work - arrlast(history->keyframes).work;
  if (done >= spacing)
    take_keyframe(history);
  else if (heap > SMALL_HEAP)
    snapshot_room_resize(&history->room, (size_t)(heap / ARENA_PAGE_SIZE * done / spacing));
}

static void forget_later_keyframes(History *history) {
  while (arrlast(history->keyframes).frame > history->frame)
    drop_keyframe(history, arrlenu(history->keyframes) - 1);
}

// The last at or before `frame`.
static const Keyframe *keyframe_for(const History *history, uint32_t frame) {
  size_t count =
      count_until(history->keyframes, arrlenu(history->keyframes), sizeof(Keyframe), frame);
  assert(count > 0);
  return &history->keyframes[count - 1];
}

static void restore(History *history, const Keyframe *keyframe) {
  console_restore(history->console, keyframe->snapshot);
  history->console_frame = keyframe->frame;
  history->console_work = keyframe->work;
  keep_picture(history);
}

History *history_create(Console *console, const Recording *source) {
  History *history = or_abort(calloc(1, sizeof *history));
  history->console = console;
  history->cap = HISTORY_CAP;
  history->replay = replay_begin(console, source, true);
  take_keyframe(history);
  keep_picture(history);
  return history;
}

void history_destroy(History *history) {
  if (!history) return;
  for (size_t i = 0; i < arrlenu(history->keyframes); i++)
    snapshot_free(history->keyframes[i].snapshot);
  arrfree(history->keyframes);
  snapshot_room_resize(&history->room, 0);
  replay_end(&history->replay);
  free(history);
}

static void count_frame(History *history) {
  history->console_frame++;
  history->console_work += history->console->frame_work + FRAME_OVERHEAD_WORK;
  keep_picture(history);
}

static void replay_frame(History *history) {
  int64_t before = history->console_work;
  Input input = recording_input_at(&history->replay.run, history->console_frame + 1);
  console_step(history->console, input, STEP_QUIET);
  count_frame(history);
  history->replayed_work += history->console_work - before;
  const Keyframe *keyframe = keyframe_for(history, history->console_frame);
  if (keyframe->amended && keyframe->frame == history->console_frame) restore(history, keyframe);
}

// Leaves the console at the nearest place from which it can run forward to `frame`.
static void approach(History *history, uint32_t frame) {
  const Keyframe *keyframe = keyframe_for(history, frame);
  history->prefetch_end = 0;
  if (history->console_frame < keyframe->frame || history->console_frame > frame)
    restore(history, keyframe);
  else
    keep_picture(history);
}

static void move_console(History *history, uint32_t frame) {
  frame = MAX(frame, history_first_frame(history));
  approach(history, frame);
  while (history->console_frame < frame) replay_frame(history);
}

void history_seek(History *history, uint32_t frame) {
  history->frame = CLAMP(frame, history_first_frame(history), history->replay.run.last_frame);
  history->prefetch_end = 0;
  if (history->console_frame != history->frame) move_console(history, history->frame);

  // Frames that history_amend_again passed over may fail when they are run again.
  if (history->console->fault.kind != ERROR_NONE)
    history->frame = history->console_frame = history->console->machine->frame;
}

bool history_step(History *history, Input input, StepFlags flags) {
  history_seek(history, history->frame);
  if (history->console->fault.kind != ERROR_NONE) return false;
  forget_later_keyframes(history);
  bool ran = replay_step_with(&history->replay, input, flags);
  history->frame++;
  count_frame(history);
  if (!ran) return false;

  work_towards_keyframe(history);
  keep_to_cap(history);
  return true;
}

void history_amend(History *history) {
  forget_later_keyframes(history);
  recording_truncate(&history->replay.run, history->frame);
  take_keyframe(history);
  Keyframe *keyframe = &arrlast(history->keyframes);
  keyframe->amended = true;
  keyframe->cart_bytes = history->frame > 0 ? cart_bytes(keyframe->cart) : 0;
  history->keyframe_bytes += keyframe->cart_bytes;

  size_t previous = arrlenu(history->keyframes) - 2;
  if (history->keyframes[previous].frame == history->frame) drop_keyframe(history, previous);
  keep_picture(history);
  keep_to_cap(history);
}

void history_amend_again(History *history) {
  forget_later_keyframes(history);
  size_t last = arrlenu(history->keyframes) - 1;
  while (last > 0 && !history->keyframes[last].amended) last--;
  while (last > 0 && arrlenu(history->keyframes) > last)
    drop_keyframe(history, arrlenu(history->keyframes) - 1);
  history_amend(history);
}

bool history_uses(const History *history, const Cart *cart) {
  for (size_t i = 0; i < arrlenu(history->keyframes); i++)
    if (history->keyframes[i].cart == cart) return true;
  return history->console->host.cart == cart;
}

uint32_t history_survey(History *history, uint32_t last,
                        void (*visit)(void *context, Machine *machine), void *context) {
  assert(last >= history_first_frame(history) && last <= history->replay.run.last_frame);
  Console *console = history->console;
  CONSOLE_DETOUR(console);
  const Keyframe *keyframe = keyframe_for(history, last);

  console_restore(console, keyframe->snapshot);
  visit(context, console->machine);
  for (uint32_t frame = keyframe->frame + 1; frame <= last; frame++) {
    console_step(console, recording_input_at(&history->replay.run, frame), STEP_QUIET);
    visit(context, console->machine);
  }
  return keyframe->frame;
}

// Makes the pictures that playing backwards will need next, a share on each call, so that they are
// ready just before those in hand run out.
static void prefetch(History *history) {
  if (!history->prefetch_end) {
    uint32_t in_hand = 0, first = history_first_frame(history);
    while (has_picture(history, history->frame - in_hand))
      if (in_hand == history->frame - first || ++in_hand == LOOK_BACK) return;
    uint32_t end = history->frame - in_hand + 1;
    // With few in hand, a short stretch is ready sooner. The stretches double.
    uint32_t wanted = MIN(MIN(2 * in_hand + 1, LOOK_BACK), end - first);
    approach(history, end - wanted);
    history->prefetch_end = end;
  }
  uint32_t last = history->prefetch_end - 1;
  uint32_t calls_left = history->frame - last + 1;
  uint32_t share = (last - history->console_frame + calls_left - 1) / calls_left;
  while (share-- > 0) replay_frame(history);
  if (history->console_frame == last) history->prefetch_end = 0;
}

bool history_step_back(History *history) {
  if (history->frame <= MAX(history_first_frame(history), 1)) return false;
  history->frame--;
  prefetch(history);
  return true;
}

void history_picture(History *history, uint32_t frame, uint8_t *pixels) {
  if (has_picture(history, frame)) {
    unpack(pixels, history->pictures[frame % HISTORY_PICTURES].pairs);
    return;
  }
  move_console(history, frame);
  memcpy(pixels, console_pixels(history->console), SCREEN_PIXELS);
}

uint32_t history_frame(const History *history) {
  return history->frame;
}

uint32_t history_first_frame(const History *history) {
  return history->keyframes[0].frame;
}

const Replay *history_replay(const History *history) {
  return &history->replay;
}

Recording history_recording(const History *history) {
  Recording run = recording_copy(&history->replay.run);
  recording_truncate(&run, history->frame);
  return run;
}

size_t history_bytes(const History *history) {
  const Recording *run = &history->replay.run;
  return sizeof *history + history->keyframe_bytes + arrcap(run->changes) * sizeof(InputChange) +
         arrcap(run->checksums) * sizeof(Checksum) + arrcap(history->keyframes) * sizeof(Keyframe);
}

int64_t history_replayed_work(const History *history) {
  return history->replayed_work;
}
