#include "runtime/dev/audition.h"

static Playhead *playhead_of(Audition *audition) {
  Audio *audio = &audition->audio;
  return audition->kind == PART_PHRASE  ? &audio->effects[audition->number].playhead
         : audition->kind == PART_CHAIN ? &audio->chain.playhead
                                        : &audio->song.playhead;
}

void audition_play(Audition *audition, PartKind kind, Playhead from) {
  Audio *audio = &audition->audio;
  audio_stop_phrase(audio, audition->number);
  audio_stop_chain(audio);
  audio_stop_song(audio);
  audition->place = from;
  if (!from.playing) return;

  audition->kind = kind;
  audition->number = from.number;
  if (kind == PART_PHRASE) audio_play_phrase(audio, from.number, AS_WRITTEN, from.loop);
  if (kind == PART_CHAIN) audio_play_chain(audio, from.number, from.loop);
  if (kind == PART_SONG) audio_play_song(audio, from.number, from.loop);
  *playhead_of(audition) = from;
}

// A playhead holds the next step, so the one that sounds is just before it.
static void note_place(Audition *audition, Playhead before, Playhead after) {
  if (!after.playing) {
    audition->place.playing = false;
  } else if (after.step > 0) {
    audition->place = after;
    audition->place.step--;
  } else if (after.position != before.position || before.step > 0) {
    audition->place = before;
  }
}

void audition_advance(Audition *audition) {
  int16_t note[AUDIO_FRAME_SAMPLES];
  Playhead before = *playhead_of(audition);
  audio_advance(&audition->audio, &audition->score, audition->samples);
  audio_advance(&audition->note_audio, &audition->note_score, note);
  note_place(audition, before, *playhead_of(audition));

  for (int i = 0; i < AUDIO_FRAME_SAMPLES; i++)
    audition->samples[i] = (int16_t)CLAMP(audition->samples[i] + note[i], INT16_MIN, INT16_MAX);
}
