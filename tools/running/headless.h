// The options of `dusk8 run` that say what to play and what to write, for runs with and without a
// window.
#pragma once

#include "runtime/console/console.h"
#include "runtime/machine/recording.h"
#include "tools/command.h"

// Reads --input, which may be absent, and lays --seed over it. `*frames` is --frames, or else the
// input's last frame, or else left alone.
bool read_run_input(const Arguments *arguments, Recording *input, uint32_t *frames, Error *error);

// Refuses an output path that is an input, another output, or cannot be written: before the run,
// so that none of it is lost.
bool check_run_outputs(const Arguments *arguments, Error *error);

bool run_has_outputs(const Arguments *arguments);

// Plays `frames` frames of `input` flat out, and writes --record, --screenshot, --gif, --wav and
// --hash. If the cart fails, the files show the run so far.
bool replay_to_outputs(const Arguments *arguments, const Cart *cart, const Recording *input,
                       uint32_t frames, StepFlags flags, Error *error);
