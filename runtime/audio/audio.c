#include "runtime/audio/audio.h"

// A step lasts 5/12 s divided by its tempo's rate. Counting in samples times the rate keeps the
// fractions, so that nothing drifts.
enum { STEP_LENGTH = AUDIO_RATE * 5 / 12 };
static const int TEMPO_RATES[TEMPO_COUNT] = {1, 2, 3, 5, 8, 12, 20, 32};

// The sum of levels that fits in a sample. Beyond it, the whole mix is turned down.
#define HEADROOM ((float)CHANNEL_COUNT)

typedef enum TrackKind { TRACK_PHRASE, TRACK_CHAIN, TRACK_SONG } TrackKind;

// One view of an Effect or a Music.
typedef struct Track {
  TrackKind kind;
  Playhead *playhead;
  Voice *voices;
  int voice_count;
} Track;

static Track music_track(TrackKind kind, Music *music) {
  return (Track){kind, &music->playhead, music->voices, CHANNEL_COUNT};
}

// The old notes are released, or the new part's opening sustains would hold them on.
static void restart(Track track, Playhead playhead) {
  *track.playhead = playhead;
  for (int i = 0; i < track.voice_count; i++) voice_release(&track.voices[i]);
}

static void play(Track track, int number, bool loop) {
  restart(track, (Playhead){.playing = true, .loop = loop, .number = (uint8_t)number});
}

static void stop(Track track) {
  restart(track, (Playhead){0});
}

static Track effect_track(Audio *audio, int number) {
  return (Track){TRACK_PHRASE, &audio->effects[number].playhead, &audio->effects[number].voice, 1};
}

void audio_play_phrase(Audio *audio, int number) {
  audio->sounding[number / 32] |= 1u << number % 32;
  play(effect_track(audio, number), number, false);
}

void audio_play_chain(Audio *audio, int number, bool loop) {
  play(music_track(TRACK_CHAIN, &audio->chain), number, loop);
}

void audio_play_song(Audio *audio, int number, bool loop) {
  play(music_track(TRACK_SONG, &audio->song), number, loop);
}

void audio_stop_chain(Audio *audio) {
  stop(music_track(TRACK_CHAIN, &audio->chain));
}

void audio_stop_song(Audio *audio) {
  stop(music_track(TRACK_SONG, &audio->song));
}

// NULL if the channel is silent there.
static const Phrase *phrase_at(const Score *score, const Chain *chain, int position, int channel) {
  int entry = chain->phrases[position][channel];
  return entry && score->phrases[entry - 1].defined ? &score->phrases[entry - 1] : NULL;
}

static bool only_silence_from(const Score *score, const Chain *chain, int position) {
  for (; position < STEP_COUNT; position++)
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
      if (phrase_at(score, chain, position, channel)) return false;
  return true;
}

// A chain played alone is a song of one slot. NULL for an empty slot.
static const Chain *chain_in_slot(Track track, const Score *score) {
  const Playhead *playhead = track.playhead;
  if (track.kind == TRACK_CHAIN) return playhead->slot ? NULL : &score->chains[playhead->number];
  int entry = score->songs[playhead->number].chains[playhead->slot];
  return entry ? &score->chains[entry - 1] : NULL;
}

// Moves past the ends of chains and of the song. NULL if nothing is left to play.
static const Chain *find_chain(Track track, const Score *score) {
  Playhead *playhead = track.playhead;
  for (int tries = 0; tries <= STEP_COUNT; tries++) {
    const Chain *chain = chain_in_slot(track, score);
    if (chain && !only_silence_from(score, chain, playhead->position)) return chain;
    playhead->position = playhead->step = 0;
    playhead->slot = (playhead->slot + 1) % STEP_COUNT;
    if (playhead->slot == 0 && !playhead->loop) break;
  }
  return NULL;
}

static void apply_step(Voice *voice, Synth synth, const Phrase *phrase, int index) {
  Step step = phrase ? phrase->steps[index] : (Step){.kind = STEP_REST};
  if (step.kind == STEP_NOTE) voice_strike(voice, synth, step);
  if (step.kind == STEP_REST) voice_release(voice);
}

// Returns false at the end.
static bool play_step(Track track, const Score *score) {
  Playhead *playhead = track.playhead;
  if (track.kind == TRACK_PHRASE) {
    const Phrase *phrase = &score->phrases[playhead->number];
    if (!phrase->defined || playhead->position > 0) return false;
    apply_step(track.voices, phrase->synth, phrase, playhead->step);
  } else {
    const Chain *chain = find_chain(track, score);
    if (!chain) return false;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
      const Phrase *phrase = phrase_at(score, chain, playhead->position, channel);
      apply_step(&track.voices[channel], (Synth)channel, phrase, playhead->step);
    }
  }
  playhead->step = (playhead->step + 1) % STEP_COUNT;
  playhead->position += playhead->step == 0;
  playhead->wait += STEP_LENGTH;
  return true;
}

static int rate_of(Track track, const Score *score) {
  int number = track.playhead->number;
  return TEMPO_RATES[track.kind == TRACK_PHRASE  ? score->phrases[number].tempo
                     : track.kind == TRACK_CHAIN ? score->chains[number].tempo
                                                 : score->songs[number].tempo];
}

static bool is_sounding(Track track) {
  bool sounding = track.playhead->playing;
  for (int i = 0; i < track.voice_count; i++) sounding |= track.voices[i].stage != VOICE_SILENT;
  return sounding;
}

// Runs a frame, in stretches that end where steps begin.
static void advance_track(Track track, const Score *score, Mix *mix) {
  Playhead *playhead = track.playhead;
  int rate = rate_of(track, score);
  for (int at = 0, count; at < AUDIO_FRAME_SAMPLES; at += count) {
    if (playhead->playing && playhead->wait <= 0 && !play_step(track, score)) stop(track);
    count = AUDIO_FRAME_SAMPLES - at;
    if (playhead->playing) {
      count = MIN(count, (playhead->wait + rate - 1) / rate);
      playhead->wait -= count * rate;
    }
    for (int i = 0; i < track.voice_count; i++) voice_advance(&track.voices[i], mix, at, count);
  }
}

static void advance_tracks(Audio *audio, const Score *score, Mix *mix) {
  advance_track(music_track(TRACK_SONG, &audio->song), score, mix);
  advance_track(music_track(TRACK_CHAIN, &audio->chain), score, mix);
  for (int word = 0; word < (int)COUNT_OF(audio->sounding); word++) {
    for (uint32_t left = audio->sounding[word]; left; left &= left - 1) {
      int bit = __builtin_ctz(left);
      Track track = effect_track(audio, 32 * word + bit);
      advance_track(track, score, mix);
      if (!is_sounding(track)) audio->sounding[word] &= ~(1u << bit);
    }
  }
}

void audio_advance(Audio *audio, const Score *score, int16_t *samples) {
  if (!samples) {
    advance_tracks(audio, score, NULL);
    return;
  }
  Mix mix = {0};
  advance_tracks(audio, score, &mix);
  // Dividing by the envelopes, which are smooth, limits a crowd of voices without distorting it.
  const float full_scale = 32000 / VOICE_PEAK;
  for (int i = 0; i < AUDIO_FRAME_SAMPLES; i++)
    samples[i] = (int16_t)(mix.waves[i] * full_scale / MAX(mix.levels[i], HEADROOM));
}
