// The machine's sound as a WAV file: mono, 16-bit PCM.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"

Bytes wav_begin(void);

// Adds one frame's AUDIO_FRAME_SAMPLES samples.
void wav_add(Bytes *wav, const int16_t *samples);

bool wav_write(const char *path, Bytes wav, Error *error);
