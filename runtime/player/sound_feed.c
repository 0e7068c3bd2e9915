#include "runtime/player/sound_feed.h"

#include <string.h>

enum {
  // Room for a host that wakes with its display, and so up to a tick late.
  DELAY_TARGET = AUDIO_RATE * 28 / 1000,
  DELAY_SLACK = AUDIO_RATE / 1000, // within this of the target, samples pass unchanged
  STRETCH_LIMIT = AUDIO_FRAME_SAMPLES / 200,
  SMOOTHING = 16,
  USUAL_GULP = 560, // DELAY_TARGET has room for this
  GULP_MEMORY_FRAMES = 5 * FRAME_RATE,
  OWED_LEAK = AUDIO_FRAME_SAMPLES / 100, // a frame, so that a slow clock does not add up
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

// A stall of the host's cannot pass for a gulp, since the device then takes more than its share.
static void measure_gulps(Gulps *gulps, int backlog, int frames, int late) {
  int taken = gulps->queued - backlog, passed = frames * AUDIO_FRAME_SAMPLES + late - gulps->late;

  // What is owed counts only once the device takes more: until then it may be dead.
  if (taken > 0) gulps->recent = MAX(gulps->recent, gulps->owed);
  gulps->size = MAX(gulps->size, gulps->recent);
  gulps->owed = CLAMP(gulps->owed + passed - taken - frames * OWED_LEAK, 0, SOUND_GULP_LIMIT);
  if (backlog == 0) gulps->owed = 0;
  gulps->queued = backlog;
  gulps->late = late;

  gulps->frames += frames;
  if (gulps->frames < GULP_MEMORY_FRAMES) return;
  gulps->size = gulps->recent;
  gulps->recent = gulps->frames = 0;
}

size_t sound_feed_take(SoundFeed *feed, size_t backlog, double lateness) {
  int frames = feed->frame_count, silence = 0;
  feed->frame_count = 0;
  if (frames == 0) return 0;

  int late = MIN((int)(lateness * AUDIO_RATE), AUDIO_FRAME_SAMPLES);
  measure_gulps(&feed->gulps, (int)MIN(backlog, (size_t)AUDIO_RATE), frames, late);
  int room = MAX(feed->gulps.size - USUAL_GULP, 0), target = DELAY_TARGET + room;
  if (backlog > (size_t)SOUND_BACKLOG_LIMIT + 2 * (size_t)room) return 0;

  if (backlog == 0) {
    silence = target - late;
    feed->delay = target;
    memset(feed->output, 0, (size_t)silence * sizeof *feed->output);
  } else {
    feed->delay += ((double)backlog + late - feed->delay) / SMOOTHING;
  }

  int correction = (int)(target - feed->delay) / DELAY_SLACK;
  int count = frames * (AUDIO_FRAME_SAMPLES + CLAMP(correction, -STRETCH_LIMIT, STRETCH_LIMIT));
  stretch(feed->output + silence, count, feed->frames, frames * AUDIO_FRAME_SAMPLES);
  feed->gulps.queued += silence + count;
  return (size_t)silence + (size_t)count;
}
