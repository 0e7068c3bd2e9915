#include "runtime/player/sound_feed.h"

#include <string.h>

enum {
  // Room for a host that wakes with its display, and so up to a tick late.
  DELAY_TARGET = AUDIO_RATE * 28 / 1000,
  DELAY_SLACK = AUDIO_RATE / 1000, // within this of the target, samples pass unchanged
  STRETCH_LIMIT = AUDIO_FRAME_SAMPLES / 200,
  SMOOTHING = 16,
};

void sound_feed_add(SoundFeed *feed, const int16_t *game, const int16_t *menu, double volume) {
  if (feed->frame_count == SOUND_FEED_FRAMES) feed->frame_count = 0; // nothing is listening
  int16_t *frame = feed->frames + (ptrdiff_t)feed->frame_count++ * AUDIO_FRAME_SAMPLES;
  for (int i = 0; i < AUDIO_FRAME_SAMPLES; i++) {
    // A sound that is cut off dies away, since a jump to zero would click.
    feed->last_sample = (int16_t)(game ? game[i] : feed->last_sample * 63 / 64);
    int sum = (int)((feed->last_sample + (menu ? menu[i] : 0)) * volume);
    frame[i] = (int16_t)CLAMP(sum, INT16_MIN, INT16_MAX);
  }
}

// The first and last samples stay as they are, so that frames still join.
static void stretch(int16_t *to, int to_count, const int16_t *from, int from_count) {
  for (int i = 0; i < to_count; i++) {
    int at = i * (from_count - 1) / (to_count - 1), part = i * (from_count - 1) % (to_count - 1);
    to[i] = (int16_t)(from[at] + (part ? (from[at + 1] - from[at]) * part / (to_count - 1) : 0));
  }
}

size_t sound_feed_take(SoundFeed *feed, size_t backlog, double lateness) {
  int frames = feed->frame_count, silence = 0;
  feed->frame_count = 0;
  if (frames == 0 || backlog > SOUND_BACKLOG_LIMIT) return 0;
  int late = MIN((int)(lateness * AUDIO_RATE), AUDIO_FRAME_SAMPLES);
  if (backlog == 0) {
    silence = DELAY_TARGET - late;
    feed->delay = DELAY_TARGET;
    memset(feed->output, 0, (size_t)silence * sizeof *feed->output);
  } else {
    feed->delay += ((double)backlog + late - feed->delay) / SMOOTHING;
  }
  int correction = (int)(DELAY_TARGET - feed->delay) / DELAY_SLACK;
  int count = frames * (AUDIO_FRAME_SAMPLES + CLAMP(correction, -STRETCH_LIMIT, STRETCH_LIMIT));
  stretch(feed->output + silence, count, feed->frames, frames * AUDIO_FRAME_SAMPLES);
  return (size_t)silence + (size_t)count;
}
