// The values that pinned numbers had in each frame.
#include "runtime/base/list.h"
#include "runtime/dev/dev.h"
#include <float.h>
#include <math.h>

static void unpin(Dev *dev, ptrdiff_t index) {
  arrfree(dev->plots[index].values);
  arrdel(dev->plots, index);
}

void plots_toggle(Dev *dev, const StatePath *path) {
  for (ptrdiff_t i = 0; i < arrlen(dev->plots); i++) {
    if (strcmp(dev->plots[i].path.name, path->name) != 0) continue;
    unpin(dev, i);
    return;
  }

  if (arrlen(dev->plots) == PLOT_LIMIT) unpin(dev, 0);
  arrput(dev->plots, (Plot){*path});
  dev->plots_have_gaps = true;
}

void plots_free(Dev *dev) {
  while (arrlen(dev->plots) > 0) unpin(dev, 0);
  arrfree(dev->plots);
}

void plots_forget_from(Dev *dev, uint32_t frame) {
  for (ptrdiff_t i = 0; i < arrlen(dev->plots); i++)
    if (arrlenu(dev->plots[i].values) > frame) arrsetlen(dev->plots[i].values, frame);
}

static void note_frame(void *context, Machine *machine) {
  Dev *dev = context;
  EACH(Plot, plot, dev->plots) {
    dev->plots_have_gaps |= arrlenu(plot->values) < machine->frame;
    while (arrlenu(plot->values) <= machine->frame) arrput(plot->values, INFINITY);

    double number = why_read(machine, &plot->path).number;
    plot->values[machine->frame] = fabs(number) <= FLT_MAX ? (float)number : NAN;
  }
}

void plots_note_present(Dev *dev) {
  note_frame(dev, dev_console(dev)->machine);
}

static bool is_missing(const Dev *dev, uint32_t frame) {
  for (ptrdiff_t i = 0; i < arrlen(dev->plots); i++)
    if (frame >= arrlenu(dev->plots[i].values) || isinf(dev->plots[i].values[frame])) return true;
  return false;
}

bool plots_fill(Dev *dev) {
  History *history = dev_history(dev);
  if (!history) return false;
  uint32_t frame = timeline_last_frame(dev->session->timeline),
           first = history_first_frame(history);
  if (!dev->plots_have_gaps && !is_missing(dev, frame)) return false;

  while (frame > first && !is_missing(dev, frame)) frame--;
  dev->plots_have_gaps = is_missing(dev, frame);
  if (!dev->plots_have_gaps) return false;

  // A stretch that fails when it is run again has no values from there on.
  uint32_t start = history_survey(history, frame, note_frame, dev);
  EACH(Plot, plot, dev->plots) {
    while (arrlenu(plot->values) <= frame) arrput(plot->values, NAN);
    for (uint32_t at = start; at <= frame; at++)
      if (isinf(plot->values[at])) plot->values[at] = NAN;
  }
  return true;
}
