#include "tools/monkey/monkey.h"

#include "runtime/base/list.h"
#include "tools/monkey/archive.h"
#include "tools/monkey/shrink.h"
#include "tools/testing/evidence.h"
#include <inttypes.h>

enum {
  // What each frame adds to the cart's cap: a cart that can be played never runs out.
  FRAME_ALLOWANCE = 1000000000 / FRAME_RATE,
  DEEPEST_FRAME = 20 * 60 * FRAME_RATE, // a longer run would take too long to shrink and to watch
  LONGEST_BURST = 4096,
  LOOK_INTERVAL = 8,
  NEW_SEED_ODDS = 50,
  SEED_LIMIT = 999999,
  BYTES_PER_FRAME = 128 << 10, // a burst is long enough to be worth restoring the heap for
  PROGRESS_INTERVAL = 10000,
};

typedef struct Monkey {
  Trial trial;
  Snapshot *unstarted;
  Random random;
  Player player;
  Position position;
  Archive *archive;
  uint64_t frames;
  int64_t start_credit; // the work that starting the cart may still take
  // Of the burst under way.
  uint32_t burst_frames, burst_length, frames_unseen;
  bool is_idle;
} Monkey;

static bool can_go_on(const Monkey *monkey) {
  return monkey->trial.error.kind == ERROR_NONE &&
         monkey->frames < monkey->trial.subject->plan->monkey_frames;
}

static void look(Monkey *monkey, CoverageNews news) {
  const Machine *machine = monkey->trial.console->machine;
  if (machine->frame > DEEPEST_FRAME) return;
  // Play that keeps finding things goes on.
  if (archive_look(monkey->archive, news, monkey->player.habit, monkey->is_idle)) {
    uint32_t longer = MIN(monkey->burst_frames + monkey->burst_frames / 4 + 2, LONGEST_BURST);
    monkey->burst_length = MAX(monkey->burst_length, longer);
  }
  monkey->frames_unseen = 0;
  monkey->is_idle = machine->input.buttons == 0;
}

// Snapshots fit only their own machine, so another seed starts in this one.
static void start_run(Monkey *monkey, uint64_t seed) {
  Trial *trial = &monkey->trial;
  position_reset(&monkey->position, seed);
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
  note_send(subject->notes, NOTE_PROGRESS, text);
  free(text);
}

static void make_move(Monkey *monkey, Move move) {
  Subject *subject = monkey->trial.subject;
  for (uint32_t frame = 1; frame <= move.frames && can_go_on(monkey); frame++) {
    if (++monkey->frames % PROGRESS_INTERVAL == 0) send_progress(monkey);
    subject->work_left = MIN(subject->work_left + FRAME_ALLOWANCE, subject->plan->work_cap);
    position_advance(&monkey->position, move.input);
    if (!trial_step_unrecorded(&monkey->trial, move.input)) return;
    monkey->burst_frames++;
    monkey->start_credit += (monkey->trial.console->frame_work + FRAME_OVERHEAD) / 4;
    monkey->is_idle &= move.input.buttons == 0;
    CoverageNews news = coverage_take_news(subject->coverage);
    if (news != COVERAGE_NOTHING_NEW || frame == move.frames ||
        ++monkey->frames_unseen == LOOK_INTERVAL)
      look(monkey, news);
  }
}

// A cart that is slow to start is started less often.
static bool wants_new_seed(Monkey *monkey) {
  return random_up_to(&monkey->random, NEW_SEED_ODDS) == 0 && monkey->start_credit >= 0;
}

static void play_burst(Monkey *monkey) {
  Place *place = archive_choose(monkey->archive);
  bool keeps_habit = place && random_up_to(&monkey->random, 3) == 0;
  uint32_t length = player_begin(&monkey->player, keeps_habit ? &place->habit : NULL);
  monkey->burst_frames = 0;
  monkey->is_idle = false;
  if (!place || wants_new_seed(monkey))
    start_run(monkey, random_up_to(&monkey->random, SEED_LIMIT));
  else
    position_go_to(&monkey->position, place);
  const Machine *machine = monkey->trial.console->machine;
  monkey->burst_length =
      MAX(length, (uint32_t)(arena_bytes_used(machine->arena) / BYTES_PER_FRAME));
  while (monkey->burst_frames < monkey->burst_length && can_go_on(monkey))
    make_move(monkey, player_move(&monkey->player, machine->input,
                                  monkey->burst_length - monkey->burst_frames));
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
  Move *shrunk = NULL;
  for (int i = 0; i < arrlen(moves); i++) arrput(shrunk, moves[i]);
  bool was_too_slow = subject->work_left < 0;
  subject->work_left = subject->plan->work_cap / 2;
  if (!was_too_slow) shrink(subject, &start, failure, &shrunk);
  Trial trial;
  replay_moves(&trial, subject, &start, shrunk);
  if (trial.error.kind == ERROR_NONE) {
    trial_close(&trial);
    replay_moves(&trial, subject, &start, moves);
  }
  bool repeats = trial.error.kind != ERROR_NONE;
  if (!repeats) trial.error = *failure;
  char *remark =
      text_format("on frame %" PRIu32 ", found after %" PRIu64 " frames of search%s",
                  trial.console->machine->frame, frames,
                  repeats || was_too_slow ? "" : "; it did not happen again on a fresh machine");
  check_conclude(&trial, (Evidence){remark, .is_shrunk = true});
  free(remark);
  arrfree(shrunk);
}

void monkey_check(Subject *subject) {
  Monkey monkey = {.random = {subject->plan->seed}};
  Recording start = {.seed = subject->plan->seed, .has_seed = true};
  trial_open(&monkey.trial, subject, &start);
  monkey.unstarted = console_snapshot(monkey.trial.console, NULL);
  monkey.player = (Player){&monkey.random, hints_read(subject->cart)};
  monkey.position.console = monkey.trial.console;
  monkey.archive = archive_create(&monkey.position, &monkey.random);
  subject->work_left = subject->plan->work_cap;
  coverage_forget_news(subject->coverage);
  player_begin(&monkey.player, NULL);
  start_run(&monkey, start.seed);
  while (can_go_on(&monkey)) play_burst(&monkey);

  Move *moves = position_moves(&monkey.position);
  uint64_t seed = monkey.position.seed;
  archive_free(monkey.archive);
  position_reset(&monkey.position, 0);
  snapshot_free(monkey.unstarted);
  hints_free(&monkey.player.hints);
  if (monkey.trial.error.kind == ERROR_NONE) {
    check_conclude(&monkey.trial, (Evidence){0});
  } else {
    trial_close(&monkey.trial);
    report_failure(subject, seed, moves, &monkey.trial.error, monkey.frames);
  }
  arrfree(moves);
}
