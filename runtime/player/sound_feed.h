// Fits the machine's samples to a sound device, whose clock is never quite the host's.
//
// The feed watches the device's backlog, and stretches or squeezes frames by up to half a percent
// to hold it steady. So sound neither drifts nor runs dry, and a stall leaves no lasting delay.
// A device that takes its samples in large gulps gets a longer backlog, to fit them.
#pragma once

#include "runtime/audio/audio.h"

enum {
  // The most samples that ever wait ahead of a new frame, unless the device gulps. Its own buffer
  // comes on top.
  SOUND_BACKLOG_LIMIT = AUDIO_RATE * 38 / 1000,
  SOUND_FEED_FRAMES = 4,
  SOUND_GULP_LIMIT = 8192,
};

// How far the device falls behind the host's clock before it takes more. All are in samples.
typedef struct Gulps {
  int queued, late; // as the last take left them
  int owed;         // time that has passed without the device taking its share
  int recent, size; // the most that was owed in these few seconds, and in the last few too
  int frames;       // into these few seconds
} Gulps;

// All zeros is an empty feed.
typedef struct SoundFeed {
  int16_t frames[SOUND_FEED_FRAMES * AUDIO_FRAME_SAMPLES];
  int frame_count;
  int16_t last_sample;
  double delay; // from when a frame is due until the device takes it: smoothed, in samples
  Gulps gulps;
  int16_t output[(SOUND_FEED_FRAMES + 2) * AUDIO_FRAME_SAMPLES + SOUND_GULP_LIMIT];
} SoundFeed;

// Adds one frame: the sum of both sounds, at a volume from 0 to 1. Either may be NULL.
void sound_feed_add(SoundFeed *feed, const int16_t *game, const int16_t *menu, double volume);

// Moves what was added to `feed->output`, for a device that has `backlog` samples left to play, and
// returns the number of samples. `lateness` is the pacer's.
size_t sound_feed_take(SoundFeed *feed, size_t backlog, double lateness);
