#include "tools/monkey/monkey.h"

#include "runtime/base/list.h"
#include "runtime/base/work.h"
#include "tools/monkey/leads.h"
#include "tools/monkey/shrink.h"
#include "tools/testing/evidence.h"
#include <inttypes.h>

enum {
  // What each frame adds to the cart's cap: a cart that can be played never runs out.
  FRAME_ALLOWANCE = WORK_PER_SECOND / FRAME_RATE,
  DEEPEST_FRAME = 20 * 60 * FRAME_RATE, // a longer run would take too long to shrink and to watch
  LOOK_INTERVAL = 8,
  // A cart with many variables is looked at less often, unless its frames cost much more anyway.
  VALUES_PER_FRAME = 32,
  WORK_PER_VALUE = 5000,
  MOST_LOOK_CREDIT = 16000,
  IDLE_EVIDENCE = 32,          // frames
  BYTES_PER_FRAME = 256 << 10, // a burst is long enough to be worth restoring the heap for
  PROGRESS_INTERVAL = 10000,
  SEED_LIMIT = 999999,
  // One burst in so many...
  NEW_SEED_ODDS = 64,
  CARRY_ON_ODDS = 6, // starts where the last one ended: some play takes two styles
  SAME_HABIT_ODDS = 2,
};

// How long a burst may grow while it keeps finding things.
static const uint32_t LONGEST_BURST[] = {
    [FOUND_NEW_TIME] = 4096, [FOUND_NEW_MIX] = 32, [FOUND_NEW_GROUND] = 4096};

typedef struct Burst {
  uint32_t frames, length, last_finding, last_look;
  bool is_idle; // no button has been down since the last look
} Burst;

typedef struct Monkey {
  Trial trial;
  Snapshot *unstarted;
  Random random;
  Player player;
  Position position;
  Archive archive;
  Leads leads;
  Burst burst;
  uint64_t frames;
  int64_t look_credit;  // in values
  int64_t start_credit; // so that a cart that is slow to start is started less often
} Monkey;

static bool can_go_on(const Monkey *monkey) {
  return monkey->trial.error.kind == ERROR_NONE &&
         monkey->frames < monkey->trial.subject->plan->monkey_frames;
}

static void look(Monkey *monkey, bool ran_new_code) {
  const Machine *machine = monkey->trial.console->machine;
  Burst *burst = &monkey->burst;
  if (machine->frame > DEEPEST_FRAME || (monkey->look_credit < 0 && !ran_new_code)) return;
  Finding finding =
      archive_look(&monkey->archive, ran_new_code, monkey->player.habit, burst->is_idle);
  monkey->look_credit -= monkey->archive.surveyed;

  uint32_t longer = MIN(burst->frames + burst->frames / 4 + 2, LONGEST_BURST[finding]);
  burst->length = MAX(burst->length, longer);
  if (finding != FOUND_NOTHING) burst->last_finding = burst->frames;
  if (finding == FOUND_NEW_GROUND || (finding == FOUND_NEW_MIX && !monkey->leads.has_paid)) {
    monkey->leads.has_paid = true;
    player_reward(&monkey->player);
  }
  burst->last_look = burst->frames;
  // One long wait on a still screen must not outweigh all that was seen in play.
  burst->is_idle = input_is_idle(machine->input) && burst->frames < IDLE_EVIDENCE;
}

// Snapshots fit only their own machine, so another seed starts in this one.
static void start_run(Monkey *monkey, uint64_t seed) {
  Trial *trial = &monkey->trial;
  position_reset(&monkey->position, seed);
  outing_jump(&monkey->archive.outing, NULL, NULL);
  console_restore(trial->console, monkey->unstarted);
  trial->console->machine->random.state = seed;
  suite_free(&trial->suite);
  trial->suite = (Suite){.console = trial->console};
  bool started = trial_start_with_rules(trial);
  monkey->start_credit -= trial->console->frame_work;
  if (started) look(monkey, coverage_take_news(trial->subject->coverage));
}

static void send_progress(const Monkey *monkey) {
  const Subject *subject = monkey->trial.subject;
  char *text = text_format("%" PRIu64 " of %" PRIu64 " frames", monkey->frames,
                           subject->plan->monkey_frames);
  note_send_and_free(subject->notes, NOTE_PROGRESS, text);
}

static void make_move(Monkey *monkey, Move move) {
  Subject *subject = monkey->trial.subject;
  Burst *burst = &monkey->burst;
  for (uint32_t frame = 1; frame <= move.frames && can_go_on(monkey); frame++) {
    if (++monkey->frames % PROGRESS_INTERVAL == 0) send_progress(monkey);
    subject->work_left = MIN(subject->work_left + FRAME_ALLOWANCE, subject->plan->work_cap);
    position_advance(&monkey->position, move.input);
    if (!trial_step_unrecorded(&monkey->trial, move.input)) return;
    monkey->start_credit += (monkey->trial.console->frame_work + FRAME_OVERHEAD) / 4;
    int64_t earned = VALUES_PER_FRAME + monkey->trial.console->frame_work / WORK_PER_VALUE;
    monkey->look_credit = MIN(monkey->look_credit + earned, MOST_LOOK_CREDIT);
    burst->frames++;
    burst->is_idle &= input_is_idle(move.input);
    bool ran_new_code = coverage_take_news(subject->coverage);
    if (ran_new_code || frame == move.frames || burst->frames - burst->last_look >= LOOK_INTERVAL)
      look(monkey, ran_new_code);
  }
}

static void begin_burst(Monkey *monkey) {
  const Machine *machine = monkey->trial.console->machine;
  Random *random = &monkey->random;
  const Habit *habit = NULL;
  monkey->burst = (Burst){0};
  if (!one_in(random, CARRY_ON_ODDS) || machine->frame > DEEPEST_FRAME) {
    Place *place = leads_follow(&monkey->leads, &monkey->archive);
    if (!place || (one_in(random, NEW_SEED_ODDS) && monkey->start_credit >= 0)) {
      start_run(monkey, random_up_to(random, SEED_LIMIT));
    } else {
      position_go_to(&monkey->position, place);
      if (one_in(random, SAME_HABIT_ODDS)) habit = &place->habit;
    }
  }
  uint32_t length = player_begin(&monkey->player, habit);
  monkey->burst.length =
      MAX(length, (uint32_t)(arena_bytes_used(machine->arena) / BYTES_PER_FRAME));
}

static void play_burst(Monkey *monkey) {
  const Machine *machine = monkey->trial.console->machine;
  const Burst *burst = &monkey->burst;
  begin_burst(monkey);
  uint32_t patience =
      MAX(monkey->player.patience, arena_bytes_used(machine->arena) / BYTES_PER_FRAME);
  while (burst->frames < burst->length && burst->frames - burst->last_finding < patience &&
         can_go_on(monkey))
    make_move(monkey, player_move(&monkey->player, machine->input, burst->length - burst->frames));
}

static void replay_moves(Trial *trial, Subject *subject, const Recording *start,
                         const Move *moves) {
  subject->work_left = INT64_MAX; // these frames have been paid for once
  trial_open(trial, subject, start);
  bool ran = trial_start_with_rules(trial);
  for (int i = 0; ran && i < arrlen(moves); i++)
    for (uint32_t frame = 0; ran && frame < moves[i].frames; frame++)
      ran = trial_step(trial, moves[i].input);
}

// What is reported is a run on a fresh machine, as the reader's will be.
static void report_failure(Subject *subject, uint64_t seed, Move *moves, const Error *failure,
                           uint64_t frames) {
  Recording start = {.seed = seed, .has_seed = true};
  AUTO_LIST Move *shrunk = NULL;
  for (int i = 0; i < arrlen(moves); i++) arrput(shrunk, moves[i]);
  bool was_too_slow = subject->work_left < 0;
  subject->work_left = subject->plan->work_cap / 2;
  if (!was_too_slow) shrink(subject, &start, failure, &shrunk);
  Trial trial;
  replay_moves(&trial, subject, &start, shrunk);
  if (trial.error.kind == ERROR_NONE && !was_too_slow) {
    trial_close(&trial);
    replay_moves(&trial, subject, &start, moves);
  }
  bool repeats = trial.error.kind != ERROR_NONE;
  if (!repeats) trial.error = *failure;
  AUTO_FREE char *remark =
      text_format("on frame %" PRIu32 ", found after %" PRIu64 " frames of search%s",
                  trial.console->machine->frame, frames,
                  repeats || was_too_slow ? "" : "; it did not happen again on a fresh machine");
  check_conclude(&trial, (Evidence){remark, .is_shrunk = true, .needs_search = !repeats});
}

void monkey_check(Subject *subject) {
  Monkey monkey = {.random = {subject->plan->seed}};
  Recording start = {.seed = subject->plan->seed, .has_seed = true};
  trial_open(&monkey.trial, subject, &start);
  monkey.unstarted = console_snapshot(monkey.trial.console, NULL);
  monkey.player = (Player){&monkey.random, hints_read(subject->cart)};
  monkey.position.console = monkey.trial.console;
  monkey.archive.outing = (Outing){&monkey.position, &monkey.random, 1, .copy_credit = ARENA_SIZE};
  subject->work_left = subject->plan->work_cap;
  coverage_forget_news(subject->coverage);
  player_begin(&monkey.player, NULL);
  start_run(&monkey, start.seed);
  while (can_go_on(&monkey)) play_burst(&monkey);

  coverage_stop();
  AUTO_LIST Move *moves = position_moves(&monkey.position);
  uint64_t seed = monkey.position.seed;
  archive_free(&monkey.archive);
  position_reset(&monkey.position, 0);
  snapshot_free(monkey.unstarted);
  if (monkey.trial.error.kind == ERROR_NONE) {
    check_conclude(&monkey.trial, (Evidence){0});
  } else {
    trial_close(&monkey.trial);
    report_failure(subject, seed, moves, &monkey.trial.error, monkey.frames);
  }
  hints_free(&monkey.player.hints); // the moves point to its texts
}
