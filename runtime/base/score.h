// A cart's phrases, chains and songs, as cart/ reads them and audio/ plays them.
#pragma once

#include "runtime/base/common.h"

enum { STEP_COUNT = 16, CHANNEL_COUNT = 4, PHRASE_COUNT = 64, CHAIN_COUNT = 64, SONG_COUNT = 8 };
enum { PITCH_COUNT = 48, VOLUME_COUNT = 8, TEMPO_COUNT = 8 };

// In a chain, channel n plays with synth n.
typedef enum Synth { SYNTH_PULSE, SYNTH_THIN, SYNTH_TRIANGLE, SYNTH_NOISE } Synth;

typedef enum StepKind { STEP_REST, STEP_SUSTAIN, STEP_NOTE } StepKind;

typedef struct Step {
  uint8_t kind;   // a StepKind
  uint8_t pitch;  // semitones above C2, 0 to 47
  uint8_t volume; // 0 to 7
} Step;

typedef struct Phrase {
  bool defined;
  uint8_t tempo, synth;
  Step steps[STEP_COUNT];
} Phrase;

typedef struct Chain {
  bool defined;
  uint8_t tempo;
  uint8_t phrases[STEP_COUNT][CHANNEL_COUNT]; // 0 is silence; otherwise the number plus 1
} Chain;

typedef struct Song {
  bool defined;
  uint8_t tempo;
  uint8_t chains[STEP_COUNT]; // 0 is silence; otherwise the number plus 1
} Song;

// All zeros is a cart without sound.
typedef struct Score {
  Phrase phrases[PHRASE_COUNT];
  Chain chains[CHAIN_COUNT];
  Song songs[SONG_COUNT];
} Score;
