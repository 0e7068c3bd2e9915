#include "runtime/audio/audio.h"

// A step's length at one beat a minute. Counting in samples times the beats a minute keeps the
// fractions, so that nothing drifts.
enum { STEP_LENGTH = AUDIO_RATE * 60 / STEPS_PER_BEAT };

// The sum of levels that fits in a sample. Beyond it, the whole mix is turned down.
#define HEADROOM ((float)CHANNEL_COUNT)

// One view of an Effect or a Music.
typedef struct Track {
  PartKind kind;
  Playhead *playhead;
  Voice *voices;
  int voice_count;
  Tuning tuning;
} Track;

static Track music_track(PartKind kind, Music *music) {
  return (Track){kind, &music->playhead, music->voices, CHANNEL_COUNT, AS_WRITTEN};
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
  Effect *effect = &audio->effects[number];
  return (Track){PART_PHRASE, &effect->playhead, &effect->voice, 1, effect->tuning};
}

void audio_play_phrase(Audio *audio, int number, Tuning tuning, bool loop) {
  audio->sounding[number / 32] |= 1u << number % 32;
  audio->effects[number].tuning = tuning;
  play(effect_track(audio, number), number, loop);
}

void audio_play_chain(Audio *audio, int number, bool loop) {
  play(music_track(PART_CHAIN, &audio->chain), number, loop);
}

void audio_play_song(Audio *audio, int number, bool loop) {
  play(music_track(PART_SONG, &audio->song), number, loop);
}

void audio_stop_phrase(Audio *audio, int number) {
  stop(effect_track(audio, number));
}

void audio_stop_chain(Audio *audio) {
  stop(music_track(PART_CHAIN, &audio->chain));
}

void audio_stop_song(Audio *audio) {
  stop(music_track(PART_SONG, &audio->song));
}

// NULL if the channel is silent there.
static const Phrase *phrase_at(const Score *score, const Chain *chain, int position, int channel) {
  int entry = chain->phrases[position][channel];
  return entry && score->phrases[entry - 1].heading.defined ? &score->phrases[entry - 1] : NULL;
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
  if (track.kind == PART_CHAIN) return playhead->slot ? NULL : &score->chains[playhead->number];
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

// A track's outermost part sets its speed. One that is not defined stops before that matters.
static int bpm_of(Track track, const Score *score) {
  return MAX(score_heading(score, track.kind, track.playhead->number)->bpm, LOWEST_BPM);
}

// Gives the playhead's step of a phrase, of which `steps` are played, to one of the track's voices.
static void apply_step(Track track, int voice_number, Synth synth, const Phrase *phrase, int steps,
                       int bpm) {
  Voice *voice = &track.voices[voice_number];
  int at = track.playhead->step, end = at + 1;
  if (!phrase || phrase->steps[at].kind == STEP_REST) {
    voice_release(voice);
    return;
  }

  while (end < steps && phrase->steps[end].kind == STEP_SUSTAIN) end++;
  Timing timing = {STEP_LENGTH / bpm, (end - at) * STEP_LENGTH / bpm};
  if (phrase->steps[at].kind == STEP_NOTE)
    voice_strike(voice, synth, phrase->steps[at], timing, track.tuning);
  else
    voice_sustain(voice, phrase->steps[at], timing);
}

// These two return how many steps the position has, or 0 at the end.

static int play_phrase_step(Track track, const Score *score) {
  Playhead *playhead = track.playhead;
  const Phrase *phrase = &score->phrases[playhead->number];
  if (!phrase->heading.defined || (playhead->position > 0 && !playhead->loop)) return 0;

  playhead->position = 0;
  apply_step(track, 0, phrase->synth, phrase, phrase->heading.steps, bpm_of(track, score));
  return phrase->heading.steps;
}

static int play_chain_step(Track track, const Score *score) {
  const Chain *chain = find_chain(track, score);
  if (!chain) return 0;

  int position = track.playhead->position;
  bool is_short = chain->last_steps && only_silence_from(score, chain, position + 1);
  int steps = is_short ? chain->last_steps : chain->heading.steps;
  for (int channel = 0; channel < CHANNEL_COUNT; channel++)
    apply_step(track, channel, (Synth)channel, phrase_at(score, chain, position, channel), steps,
               bpm_of(track, score));
  return steps;
}

// Returns false at the end.
static bool play_step(Track track, const Score *score) {
  int steps =
      track.kind == PART_PHRASE ? play_phrase_step(track, score) : play_chain_step(track, score);
  if (steps == 0) return false;

  Playhead *playhead = track.playhead;
  if (++playhead->step >= steps) {
    playhead->step = 0;
    playhead->position++;
  }
  playhead->wait += STEP_LENGTH;
  return true;
}

static bool is_sounding(Track track) {
  bool sounding = track.playhead->playing;
  for (int i = 0; i < track.voice_count; i++) sounding |= track.voices[i].stage != VOICE_SILENT;
  return sounding;
}

// Runs a frame, in stretches that end where steps begin.
static void advance_track(Track track, const Score *score, Mix *mix) {
  Playhead *playhead = track.playhead;
  int bpm = bpm_of(track, score);
  for (int at = 0, count; at < AUDIO_FRAME_SAMPLES; at += count) {
    if (playhead->playing && playhead->wait <= 0 && !play_step(track, score)) stop(track);
    count = AUDIO_FRAME_SAMPLES - at;
    if (playhead->playing) {
      count = MIN(count, (playhead->wait + bpm - 1) / bpm);
      playhead->wait -= count * bpm;
    }
    for (int i = 0; i < track.voice_count; i++)
      voice_advance(&track.voices[i], track.tuning, mix, at, count);
  }
}

static void advance_tracks(Audio *audio, const Score *score, Mix *mix) {
  advance_track(music_track(PART_SONG, &audio->song), score, mix);
  advance_track(music_track(PART_CHAIN, &audio->chain), score, mix);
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
