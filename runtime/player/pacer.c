#include "runtime/player/pacer.h"

#include <math.h>

static const double TICK = 1.0 / FRAME_RATE;
// A host that wakes with a 60 Hz display must get one tick each time, not none and then two.
static const double EARLY = 0.001;
// Some clocks count whole milliseconds. Without this slack, their jitter would give two ticks and
// then none whenever the display drifted past the start of a tick.
static const double LATE = 0.002;
enum { CATCH_UP_LIMIT = 4 };

int pacer_take(Pacer *pacer, double now) {
  double late = now - pacer->next;
  if (!pacer->started || late > CATCH_UP_LIMIT * TICK || late < -2 * TICK)
    *pacer = (Pacer){.started = true, .next = now};

  double usual = round((now - pacer->asked) / TICK); // at the pace that the host has just kept
  int ticks = 0;
  for (; ticks < CATCH_UP_LIMIT; ticks++) {
    bool is_extra = usual >= 1 && ticks >= usual;
    if (pacer->next > (is_extra ? now - LATE : now + EARLY)) break;
    pacer->next += TICK;
  }

  pacer->asked = now;
  pacer->lateness = MAX(now - (pacer->next - TICK), 0);
  return ticks;
}
