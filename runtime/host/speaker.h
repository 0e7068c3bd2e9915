// The sound device. Without one, every call does nothing.
#pragma once

#include "runtime/host/sdl.h"
#include "runtime/player/session.h"

// The device's own buffer, in samples.
enum { SPEAKER_BUFFER = 512 };

typedef struct Speaker {
  SDL_AudioDeviceID device; // 0 for none
} Speaker;

void speaker_open(Speaker *speaker);

// Follows devices as they are plugged in and out. Ignores events of other kinds.
void speaker_handle(Speaker *speaker, const SDL_Event *event);

void speaker_play(const Speaker *speaker, Session *session);
