// A cart's phrases, chains and songs, as cart/ reads them and audio/ plays them.
#pragma once

#include "runtime/base/text.h"

enum { STEP_COUNT = 16, CHANNEL_COUNT = 4, PHRASE_COUNT = 64, CHAIN_COUNT = 64, SONG_COUNT = 8 };
enum { OCTAVE = 12, LOWEST_PITCH = -OCTAVE, HIGHEST_PITCH = 6 * OCTAVE - 1 }; // C1 and B7
enum { VOLUME_COUNT = 8, CHORD_SIZE = 3, WIDEST_INTERVAL = 2 * OCTAVE };
enum { STEPS_PER_BEAT = 4, LOWEST_BPM = 20, HIGHEST_BPM = 1200, TEMPO_COUNT = 8 };
enum { PART_NAME_SIZE = 32 };

// What SCRIPT-8's tempos come to.
static const uint16_t TEMPO_BPM[TEMPO_COUNT] = {36, 72, 108, 180, 288, 432, 720, 1152};

// In a chain, channel n plays with synth n.
typedef enum Synth { SYNTH_PULSE, SYNTH_THIN, SYNTH_TRIANGLE, SYNTH_NOISE } Synth;

typedef enum StepKind { STEP_REST, STEP_SUSTAIN, STEP_NOTE } StepKind;

// Vibrato and fades may also begin on a sustain.
typedef enum NoteEffect { EFFECT_SLIDE = 1, EFFECT_VIBRATO = 2, EFFECT_FADE = 4 } NoteEffect;

typedef struct Step {
  uint8_t kind;              // a StepKind
  int8_t pitch;              // semitones above C2
  uint8_t volume;            // 0 to 7
  uint8_t effects;           // NoteEffect flags
  uint8_t chord[CHORD_SIZE]; // the further notes, in semitones above `pitch`; then zeros
} Step;

typedef enum PartKind { PART_PHRASE, PART_CHAIN, PART_SONG, PART_KIND_COUNT } PartKind;

static const char *const PART_WORDS[PART_KIND_COUNT] = {"phrase", "chain", "song"};
static const int PART_COUNTS[PART_KIND_COUNT] = {PHRASE_COUNT, CHAIN_COUNT, SONG_COUNT};

// What every part has. All zeros if the cart does not define it.
typedef struct Heading {
  bool defined;
  uint8_t steps; // of a phrase played alone, or of each position of a chain; 1 to STEP_COUNT
  uint16_t bpm;
  char name[PART_NAME_SIZE]; // may be empty
} Heading;

#define DEFAULT_HEADING ((Heading){.defined = true, .steps = STEP_COUNT, .bpm = TEMPO_BPM[0]})

typedef struct Phrase {
  Heading heading;
  uint16_t synth;
  Step steps[STEP_COUNT];
} Phrase;

typedef struct Chain {
  Heading heading;
  uint16_t last_steps; // of its last position, or 0 for as many as the others
  uint8_t phrases[STEP_COUNT][CHANNEL_COUNT]; // 0 is silence; otherwise the number plus 1
} Chain;

typedef struct Song {
  Heading heading;
  uint8_t chains[STEP_COUNT]; // 0 is silence; otherwise the number plus 1
} Song;

// All zeros is a cart without sound. It has no padding, so it can be compared and hashed as bytes.
typedef struct Score {
  Phrase phrases[PHRASE_COUNT];
  Chain chains[CHAIN_COUNT];
  Song songs[SONG_COUNT];
} Score;

// Writable if the score is.
static inline Heading *score_heading(const Score *score, PartKind kind, int number) {
  if (kind == PART_PHRASE) return (Heading *)&score->phrases[number].heading;
  if (kind == PART_CHAIN) return (Heading *)&score->chains[number].heading;
  return (Heading *)&score->songs[number].heading;
}

// The number of the part with this name, in any letter case; or -1.
static inline int score_find(const Score *score, PartKind kind, const char *name) {
  for (int number = 0; *name && number < PART_COUNTS[kind]; number++)
    if (text_same_letters(score_heading(score, kind, number)->name, name)) return number;
  return -1;
}

// The tempo that is this many beats a minute, or -1.
static inline int tempo_of_bpm(int bpm) {
  for (int tempo = 0; tempo < TEMPO_COUNT; tempo++)
    if (TEMPO_BPM[tempo] == bpm) return tempo;
  return -1;
}
