// The machine's sound as a WAV file: mono, 16-bit PCM.
#pragma once

#include "runtime/base/error.h"

typedef struct Wav Wav;

Wav *wav_begin(void);

// Adds one frame's AUDIO_FRAME_SAMPLES samples.
void wav_add(Wav *wav, const int16_t *samples);

// Writes the file, unless `path` is NULL, and frees `wav` either way.
bool wav_finish(Wav *wav, const char *path, Error *error);
