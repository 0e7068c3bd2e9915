// What the sound editor plays, apart from the game: a part of its score, and a note over that.
#pragma once

#include "runtime/audio/audio.h"

// All zeros is silence.
typedef struct Audition {
  bool is_on; // it is heard in the game's place
  Score score, note_score;
  Audio audio, note_audio;
  PartKind kind; // what was last played
  int number;
  Playhead place; // of the step that sounds
  int16_t samples[AUDIO_FRAME_SAMPLES];
} Audition;

// Stops what plays, and plays from the number and place of `from`, if that is playing.
void audition_play(Audition *audition, PartKind kind, Playhead from);

// Makes a frame's samples.
void audition_advance(Audition *audition);
