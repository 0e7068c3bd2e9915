#include "runtime/player/pacer.h"

static const double TICK = 1.0 / FRAME_RATE;
// A host that wakes with a 60 Hz display must get one tick each time, not none and then two.
static const double EARLY = 0.001;
enum { CATCH_UP_LIMIT = 4 };

int pacer_take(Pacer *pacer, double now) {
  double late = now - pacer->next;
  if (!pacer->started || late > CATCH_UP_LIMIT * TICK || late < -2 * TICK)
    *pacer = (Pacer){.started = true, .next = now};
  int ticks = 0;
  for (; pacer->next <= now + EARLY && ticks < CATCH_UP_LIMIT; ticks++) pacer->next += TICK;
  pacer->lateness = MAX(now - (pacer->next - TICK), 0);
  return ticks;
}
