// The sequencer: a song, a chain and any number of phrases, all sounding together, in mono.
//
// An Audio holds no pointers, and all zeros is silence. It keeps only places in the score, so the
// score may be another one on every frame.
#pragma once

#include "runtime/audio/voice.h"

// A place in the score.
typedef struct Playhead {
  int32_t wait; // until the next step, in samples times the beats a minute
  bool playing, loop;
  uint8_t number;               // of the phrase, chain or song
  uint8_t slot, position, step; // the next to play: in the song, its chain and their phrases
} Playhead;

typedef struct Music {
  Playhead playhead;
  Voice voices[CHANNEL_COUNT];
} Music;

// Every phrase has a voice of its own, so no effect ever cuts another short.
typedef struct Effect {
  Playhead playhead;
  Voice voice;
  Tuning tuning; // may be changed at any time
} Effect;

typedef struct Audio {
  Music song, chain;
  uint32_t sounding[PHRASE_COUNT / 32]; // a bit for each effect that is playing or fading
  Effect effects[PHRASE_COUNT];
} Audio;

// Numbers must be in range. Each starts from its beginning, on the next audio_advance.
void audio_play_phrase(Audio *audio, int number, Tuning tuning, bool loop);
void audio_play_chain(Audio *audio, int number, bool loop);
void audio_play_song(Audio *audio, int number, bool loop);
void audio_stop_phrase(Audio *audio, int number);
void audio_stop_chain(Audio *audio);
void audio_stop_song(Audio *audio);

// Runs one frame and writes its AUDIO_FRAME_SAMPLES samples. With NULL for `samples` it leaves
// exactly the same state, at almost no cost.
void audio_advance(Audio *audio, const Score *score, int16_t *samples);
