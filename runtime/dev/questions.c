#include "runtime/base/list.h"
#include "runtime/dev/dev.h"

void question_drop(Dev *dev) {
  arrfree(dev->question.causes);
  dev->question.kind = QUESTION_NONE;
}

void question_pixel(Dev *dev, int x, int y) {
  question_drop(dev);
  dev->question = (Question){QUESTION_PIXEL, x, y};
}

void question_value(Dev *dev, const StatePath *path) {
  const Question *last = &dev->question;
  bool is_again =
      last->kind == QUESTION_VALUE && last->has_changed && strcmp(last->path.name, path->name) == 0;
  uint32_t frame = dev_frame(dev) - is_again;
  question_drop(dev);
  dev->question = (Question){QUESTION_VALUE, .path = *path, .unsearched = frame};
}

static Input input_of(const History *history, uint32_t frame) {
  return recording_input_at(&history_replay(history)->run, frame);
}

// It asks about the picture as it is shown, which the latest code may have drawn afresh.
static void answer_pixel(Dev *dev, Question *question) {
  History *history = dev_history(dev);
  Console *console = dev_console(dev);
  uint32_t frame = history_frame(history);
  dev_look(dev); // without trails

  if (dev_predates_edit(dev) && !dev_is_stopped(dev)) {
    Snapshot *before = dev_begin_preview(dev);
    question->causes = console_why_pixel(console, NULL, question->x, question->y);
    dev_end_preview(dev, before);
  } else if (frame > history_first_frame(history)) {
    Input input = input_of(history, frame);
    history_seek(history, frame - 1);
    question->causes = console_why_pixel(console, &input, question->x, question->y);
    history_seek(history, frame);
  }
  question->is_answered = true;
}

static void search_frame(void *context, Machine *machine) {
  Question *question = context;
  if (why_read(machine, &question->path).digest == question->digest) return;
  question->has_changed = true;
  question->frame = machine->frame + 1;
}

static void begin_search(Dev *dev, Question *question) {
  History *history = dev_history(dev);
  uint32_t present = history_frame(history);
  history_seek(history, question->unsearched);
  question->digest = why_read(dev_console(dev)->machine, &question->path).digest;
  question->unsearched = history_frame(history);
  question->has_begun = true;
  history_seek(history, present);
}

static void search(Dev *dev, Question *question) {
  History *history = dev_history(dev);
  if (!question->has_begun) begin_search(dev, question);
  uint32_t first = history_survey(history, question->unsearched, search_frame, question);
  question->is_answered = question->has_changed || first == history_first_frame(history);
  question->unsearched = first - 1;
  if (!question->has_changed) return;

  Input input = input_of(history, question->frame);
  history_seek(history, question->frame - 1);
  Cause cause = console_why_value(dev_console(dev), &input, &question->path);
  if (cause.line > 0) arrput(question->causes, cause);
  timeline_seek(dev->session->timeline, question->frame);
  dev_look_at_new_frame(dev);
}

void question_tick(Dev *dev) {
  Question *question = &dev->question;
  if (question->kind == QUESTION_NONE) return;
  bool is_new = !question->is_answered && !question->has_begun;
  if (!dev_history(dev) || dev->whole.is_set ||
      (!is_new && (question->frame != dev_frame(dev) || !dev_is_paused(dev)))) {
    question_drop(dev);
    return;
  }
  if (question->is_answered) return;

  timeline_choose(dev->session->timeline, MODE_PAUSED);
  question->frame = dev_frame(dev);
  if (question->kind == QUESTION_PIXEL)
    answer_pixel(dev, question);
  else
    search(dev, question);
}

void prompt_enter(Dev *dev, const char *line) {
  snprintf(dev->prompt, sizeof dev->prompt, "%s", line);
}

static void try_line(Dev *dev) {
  Console *console = dev_console(dev);
  Snapshot *before = dev_begin_preview(dev);
  Answer answer;
  Error error;
  bool is_current =
      console->host.cart == dev->code ||
      fail(&error, ERROR_CART, "this frame cannot take the latest code: replay first");
  bool ran = is_current && console_try_line(console, dev->prompt, &answer, &error);
  if (!ran || answer.text[0])
    dev_log(dev, "%s %s", ran ? "=" : "!", ran ? answer.text : error.message);
  if (!ran || !answer.may_change) {
    dev_end_preview(dev, before);
    return;
  }

  snapshot_free(before);
  dev_forget_rerun(&dev->recent);
  dev->is_gesturing = false;
  dev_note_edit(dev);
  dev->tried_frame = dev_frame(dev);
  dev_look(dev);
}

void prompt_tick(Dev *dev) {
  Timeline *timeline = dev->session->timeline;
  if (!dev->prompt[0] || dev->whole.is_set) return;

  if (dev_history(dev)) {
    timeline_choose(timeline, MODE_PAUSED);
    if (dev_is_stopped(dev)) timeline_seek(timeline, dev_frame(dev) - 1);
  }
  dev_log(dev, "> %s", dev->prompt);
  if (dev_history(dev) && !dev_is_stopped(dev))
    try_line(dev);
  else
    dev_log(dev, "! the game has not run a frame");
  dev->prompt[0] = '\0';
  dev->picture_is_stale = true;
}
