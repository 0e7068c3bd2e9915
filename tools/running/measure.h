// Runs a cart several times over, to time its frames and to sample where the time goes.
#pragma once

#include "runtime/inspect/profile.h"
#include "runtime/machine/recording.h"

// Index 0 is loading and `init`; the rest are the frames.
typedef struct Measures {
  uint32_t frames;
  double *seconds; // on a processor; the least of `timed_runs`
  double *elapsed; // the same with any wait while other programs had the processor
  double *work;
  int timed_runs;
  size_t peak_bytes, live_bytes; // at most, with garbage; and at the end, without
  Profile *profile;
} Measures;

// Fails if the cart does. Free `measures` either way.
bool measure_cart(const Cart *cart, const Recording *input, uint32_t frames, Measures *measures,
                  Error *error);
void measures_free(Measures *measures);
