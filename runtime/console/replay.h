// Steps a console while playing an input file, recording one, or both, and notices drift.
//
//   replay_configure(&file, &options);    // then any --seed, then console_create
//   Replay replay = replay_begin(console, &file, record);
//   console_start(console, flags);        // then replay_step for each frame
//   ... replay.drift, recording_write(path, &replay.run, error) ...
//   replay_end(&replay);
#pragma once

#include "runtime/console/console.h"
#include "runtime/machine/recording.h"

// The length of a headless run whose input gives none.
enum { DEFAULT_RUN_FRAMES = 600 };

typedef struct Replay {
  Console *console;
  const Recording *source; // what is played and checked against; may be NULL
  Recording run;           // the frames so far, including one that failed
  bool with_checksums;
  uint32_t comparable_frames; // how far the run has had the source's seed and input
  // Its kind is ERROR_NONE until a frame differs from the source's. Then the message, which names
  // no file, gives the frames and what has changed. Drift does not stop the run.
  Error drift;
} Replay;

// Sets the seed, if `source` has one, and the save, which stays `source`'s.
void replay_configure(const Recording *source, ConsoleOptions *options);

// Call it before the first frame, while the console's options are still valid. `run` always gets
// the input; `record` asks for checksums too, which cost about a microsecond a frame.
Replay replay_begin(Console *console, const Recording *source, bool record);
void replay_end(Replay *replay);

// The next frame, with this input. Returns what console_step does. After a rewind, the frames that
// followed are dropped from `run`; so seek with console_step and recording_input_at(&replay.run).
bool replay_step_with(Replay *replay, Input input, StepFlags flags);

// The next frame, with the source's input.
bool replay_step(Replay *replay, StepFlags flags);
