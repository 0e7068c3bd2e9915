// One oscillator and its envelope.
//
// A voice's state after any number of samples has a closed form, and rendering only reads it. So a
// machine that skips its sound stays identical to one that plays it. A pitch that moves is held for
// about a millisecond at a time.
#pragma once

#include "runtime/base/score.h"

enum { AUDIO_RATE = 44100, AUDIO_FRAME_SAMPLES = AUDIO_RATE / FRAME_RATE };

// The envelope, in samples.
enum {
  VOICE_ATTACK = AUDIO_RATE * 5 / 1000,
  VOICE_DECAY = AUDIO_RATE / 10,
  VOICE_RELEASE = AUDIO_RATE * 7 / 100,
};

// No wave strays further than this from zero at level 1.
#define VOICE_PEAK 0.875f

typedef enum VoiceStage { VOICE_SILENT, VOICE_HELD, VOICE_RELEASED } VoiceStage;

// What code adds to a part's notes.
typedef struct Tuning {
  float pitch;  // in semitones
  float volume; // 0 to 1
} Tuning;

#define AS_WRITTEN ((Tuning){0, 1})

// How long an effect takes, and how far it has come, in samples. All zeros is none.
typedef struct Progress {
  int32_t done, length;
} Progress;

typedef struct Voice {
  uint32_t phase;  // in 2^-32 of a cycle
  uint32_t cycles; // whole cycles so far, which seed the noise
  uint32_t speed;  // phase per sample
  float from;      // the level at which the stage began
  uint16_t age;    // samples into the stage, until the level stops changing
  uint8_t stage;   // a VoiceStage
  uint8_t synth;   // a Synth
  Step note;
  int8_t slide_from;
  Progress slide, fade, vibrato, chord; // the last two go round
  Tuning tuning;                        // as far as `speed` and the level have followed it
} Voice;

// A frame's voices, summed.
typedef struct Mix {
  float waves[AUDIO_FRAME_SAMPLES];
  float levels[AUDIO_FRAME_SAMPLES]; // the envelopes alone, which bound the waves
} Mix;

// The lengths of a step and of the rest of its note, in samples.
typedef struct Timing {
  int step, note;
} Timing;

// Carries on from the present phase and level, so that cutting into a note does not click.
void voice_strike(Voice *voice, Synth synth, Step note, Timing timing, Tuning tuning);
// Begins the effects of a sustain.
void voice_sustain(Voice *voice, Step step, Timing timing);
void voice_release(Voice *voice);

// Moves on by `count` samples, and adds them to `mix` from index `at` unless `mix` is NULL.
void voice_advance(Voice *voice, Tuning tuning, Mix *mix, int at, int count);
