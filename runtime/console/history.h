// Every frame of a run, within reach: the input log, keyframes, and the latest pictures.
//
// Keyframes are spaced by counted work, so a seek costs about the same anywhere in any cart. A seek
// restores one and runs forward, without sound or log lines. While a history exists, only it may
// step or restore its console.
#pragma once

#include "runtime/console/replay.h"

enum {
  // A history stays under this, or under HISTORY_CAP_HEAPS times the cart's memory at its largest
  // keyframe if that is more. At the cap, keyframes are packed and then thinned, and seeks get
  // slower. Those of amendments cannot be thinned: once they are most, the oldest frames go.
  HISTORY_CAP = 62 << 20,
  HISTORY_CAP_HEAPS = 4,
  HISTORY_PICTURES = 640, // how many of the frames up to the present one history_picture keeps
};

typedef struct History History;

// `console` has started and has run no frame. `source`, an input file to check for drift against,
// may be NULL.
History *history_create(Console *console, const Recording *source);
void history_destroy(History *history);

// Runs the frame after the present one, and forgets any that followed it. A frame that stops the
// cart is kept too, so that the log reproduces the error.
bool history_step(History *history, Input input, StepFlags flags);

// Makes `frame`, or the nearest that there is, the present one, and brings the console to it.
void history_seek(History *history, uint32_t frame);

// Takes in a change made to the console from outside, such as new code or another cart, and
// forgets the frames after the present one. The console must be at the present frame, as after a
// seek or a step, and running. Earlier frames keep their cart, which must last while history_uses
// it.
void history_amend(History *history);

// The same in place of the last amendment, for a change that is made bit by bit. The frames since
// that one are then run as if neither had been made, so they may not be as they were.
void history_amend_again(History *history);

bool history_uses(const History *history, const Cart *cart);

// Shows `visit` the console after each frame of a stretch that ends with `last`, and returns the
// first of them. That takes about as long as a seek, and leaves everything as it was.
uint32_t history_survey(History *history, uint32_t last,
                        void (*visit)(void *context, Machine *machine), void *context);

// Goes back one frame, at an even cost, for playing backwards; false at the start. Only
// history_picture shows it: the console is elsewhere until the next seek or step.
bool history_step_back(History *history);

uint32_t history_frame(const History *history);

// The earliest within reach: 0, unless there have been many amendments.
uint32_t history_first_frame(const History *history);

// Its `run` has every known frame, those after the present one too.
const Replay *history_replay(const History *history);

// A copy of the run up to the present frame.
Recording history_recording(const History *history);

// Writes the screen after a known frame. Unless that picture is kept, this moves the console as
// history_step_back does; in rising order, each further picture then costs one frame.
void history_picture(History *history, uint32_t frame, uint8_t *pixels);

// The host memory in use, and the work spent so far on running frames again.
size_t history_bytes(const History *history);
int64_t history_replayed_work(const History *history);
