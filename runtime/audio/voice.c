#include "runtime/audio/voice.h"

#include "runtime/base/maths.h"
#include "runtime/base/random.h"

#define SUSTAIN_LEVEL 0.3f
#define CYCLE 0x1p32
#define VIBRATO_DEPTH 0.5 // semitones to either side
// Smoothing needs a tone's cycle to be over four samples, and noise can change once a sample.
#define HIGHEST_TONE (AUDIO_RATE / 4.5)
#define HIGHEST_NOISE (AUDIO_RATE - 1.0)

enum {
  PITCH_OF_A4 = 33,
  SETTLED = VOICE_ATTACK + VOICE_DECAY,
  NOISE_MULTIPLE = 44, // noise values per cycle of the note: B5 has nearly one a sample
  VIBRATO_PERIOD = AUDIO_RATE / 6,
  CHORD_NOTE_LENGTH = AUDIO_RATE / 30,
  CONTROL_SAMPLES = AUDIO_FRAME_SAMPLES / 15, // from one change of a moving pitch to the next
};

// A curve from 1 to 0 that falls fast at first, as a struck string does, and lands without a
// corner.
ALWAYS_INLINE float fall(int age, int length) {
  float left = (float)MAX(length - age, 0) * (1.0f / (float)length);
  return left * left;
}

ALWAYS_INLINE float level_at(const Voice *voice, int age) {
  if (voice->stage != VOICE_HELD) return voice->from * fall(age, VOICE_RELEASE);
  float peak = (float)(voice->note.volume + 1) * (1.0f / VOLUME_COUNT);
  if (age < VOICE_ATTACK)
    return voice->from + (peak - voice->from) * ((float)age * (1.0f / VOICE_ATTACK));
  float sustain = voice->synth == SYNTH_NOISE ? 0 : SUSTAIN_LEVEL;
  return peak * (sustain + (1 - sustain) * fall(age - VOICE_ATTACK, VOICE_DECAY));
}

// From 1 down to 0; and 1 for no effect.
static float share_left(Progress progress) {
  return progress.length ? (float)(progress.length - progress.done) / (float)progress.length : 1;
}

static void begin_stage(Voice *voice, VoiceStage stage) {
  voice->from = level_at(voice, voice->age) * share_left(voice->fade);
  voice->fade = (Progress){0};
  voice->stage = (uint8_t)stage;
  voice->age = 0;
}

// In semitones above C2.
static double present_pitch(const Voice *voice) {
  double pitch = voice->note.pitch + (double)voice->tuning.pitch;
  if (voice->slide.length)
    pitch += (voice->slide_from - voice->note.pitch) * (double)share_left(voice->slide);
  if (voice->vibrato.length)
    pitch += VIBRATO_DEPTH * maths_sin(2 * MATHS_PI * voice->vibrato.done / VIBRATO_PERIOD);

  int chord_note = voice->chord.done / CHORD_NOTE_LENGTH;
  return chord_note > 0 ? pitch + voice->note.chord[chord_note - 1] : pitch;
}

static void set_speed(Voice *voice) {
  double hertz = 440 * maths_pow(2, (present_pitch(voice) - PITCH_OF_A4) / OCTAVE);
  hertz = voice->synth == SYNTH_NOISE ? MIN(hertz * NOISE_MULTIPLE, HIGHEST_NOISE)
                                      : MIN(hertz, HIGHEST_TONE);
  voice->speed = (uint32_t)(hertz * (CYCLE / AUDIO_RATE) + 0.5);
}

void voice_strike(Voice *voice, Synth synth, Step note, Timing timing, Tuning tuning) {
  bool slides = note.effects & EFFECT_SLIDE && voice->stage == VOICE_HELD;
  voice->slide = (Progress){0, slides ? timing.step : 0};
  voice->slide_from = voice->note.pitch;
  voice->tuning.pitch = tuning.pitch;
  if (voice->stage == VOICE_SILENT) voice->tuning.volume = tuning.volume;

  int intervals = 0;
  while (intervals < CHORD_SIZE && note.chord[intervals]) intervals++;
  voice->chord = (Progress){0, intervals ? (intervals + 1) * CHORD_NOTE_LENGTH : 0};
  voice->vibrato = (Progress){0};

  begin_stage(voice, VOICE_HELD);
  voice->synth = (uint8_t)synth;
  voice->note = note;
  voice_sustain(voice, note, timing);
  set_speed(voice);
}

void voice_sustain(Voice *voice, Step step, Timing timing) {
  if (voice->stage != VOICE_HELD) return;
  if (step.effects & EFFECT_VIBRATO) voice->vibrato.length = VIBRATO_PERIOD;
  if (step.effects & EFFECT_FADE && !voice->fade.length) voice->fade.length = timing.note;
}

void voice_release(Voice *voice) {
  if (voice->stage == VOICE_HELD) begin_stage(voice, VOICE_RELEASED);
}

// The waves are band-limited by smoothing each edge and corner with a cubic B-spline, which reaches
// two samples to either side. That needs no memory of earlier samples, and never overshoots.

// From 0 up to 1.
ALWAYS_INLINE float fraction_of(uint32_t phase) {
  return (float)(int32_t)(phase >> 8) * 0x1p-24f;
}

ALWAYS_INLINE uint32_t distance_from_zero(uint32_t phase) {
  return MIN(phase, -phase);
}

// What smoothing adds to a step from 0 to 1 at phase 0.
ALWAYS_INLINE float edge_correction(uint32_t phase, uint32_t speed) {
  if (LIKELY(distance_from_zero(phase) >= 2 * speed)) return 0;
  float outer = 2 - (float)distance_from_zero(phase) / (float)speed, inner = MAX(outer - 1, 0);
  float size = (outer * outer * outer * outer - 4 * inner * inner * inner * inner) * (1.0f / 24);
  return phase >> 31 ? size : -size;
}

// What smoothing adds where the slope grows by 1 a cycle, at phase 0.
ALWAYS_INLINE float corner_correction(uint32_t phase, uint32_t speed) {
  if (LIKELY(distance_from_zero(phase) >= 2 * speed)) return 0;
  float outer = 2 - (float)distance_from_zero(phase) / (float)speed, inner = MAX(outer - 1, 0);
  float size = outer * outer * outer * outer * outer - 4 * inner * inner * inner * inner * inner;
  return size * fraction_of(speed) * (1.0f / 120);
}

// Its mean is zero, so that a note begins and ends without a thump.
ALWAYS_INLINE float pulse(uint32_t phase, uint32_t speed, uint32_t high_eighths) {
  uint32_t width = high_eighths << 29;
  return (float)(phase < width) - fraction_of(width) + edge_correction(phase, speed) -
         edge_correction(phase - width, speed);
}

ALWAYS_INLINE float triangle(uint32_t phase, uint32_t speed) {
  float corners = corner_correction(phase, speed) - corner_correction(phase + (1u << 31), speed);
  return VOICE_PEAK * (4 * fraction_of(distance_from_zero(phase)) - 1 + 8 * corners);
}

ALWAYS_INLINE float noise_value(uint32_t index) {
  return fraction_of((uint32_t)random_next(&(Random){index}));
}

// Straight lines between random values, so a low note rumbles and a high one hisses.
ALWAYS_INLINE float noise(uint32_t phase, uint32_t cycles) {
  float from = noise_value(cycles), to = noise_value(cycles + 1);
  return VOICE_PEAK * (2 * (from + (to - from) * fraction_of(phase)) - 1);
}

ALWAYS_INLINE uint64_t place_after(const Voice *voice, int count) {
  return ((uint64_t)voice->cycles << 32 | voice->phase) + (uint64_t)voice->speed * (uint32_t)count;
}

// What the envelope is multiplied by, along a straight line.
typedef struct Gain {
  float first, per_sample;
} Gain;

// Inlined once for each synth.
ALWAYS_INLINE void render_as(Synth synth, Voice voice, Gain gain, Mix *mix, int at, int count) {
  for (int i = 0; i < count; i++) {
    uint64_t place = place_after(&voice, i);
    uint32_t phase = (uint32_t)place;
    float wave = synth == SYNTH_NOISE      ? noise(phase, (uint32_t)(place >> 32))
                 : synth == SYNTH_TRIANGLE ? triangle(phase, voice.speed)
                                           : pulse(phase, voice.speed, synth == SYNTH_THIN ? 7 : 6);
    float level = level_at(&voice, voice.age + i) * (gain.first + gain.per_sample * (float)i);
    mix->waves[at + i] += wave * level;
    mix->levels[at + i] += level;
  }
}

static void render(const Voice *voice, Gain gain, Mix *mix, int at, int count) {
  if (voice->synth == SYNTH_PULSE) render_as(SYNTH_PULSE, *voice, gain, mix, at, count);
  if (voice->synth == SYNTH_THIN) render_as(SYNTH_THIN, *voice, gain, mix, at, count);
  if (voice->synth == SYNTH_TRIANGLE) render_as(SYNTH_TRIANGLE, *voice, gain, mix, at, count);
  if (voice->synth == SYNTH_NOISE) render_as(SYNTH_NOISE, *voice, gain, mix, at, count);
}

static void go_round(Progress *progress, int count) {
  if (progress->length) progress->done = (progress->done + count) % progress->length;
}

// Moves on at one pitch, while the volume goes to `volume`.
static void advance_steadily(Voice *voice, float volume, Mix *mix, int at, int count) {
  float first = share_left(voice->fade) * voice->tuning.volume;
  voice->fade.done = MIN(voice->fade.done + count, voice->fade.length);
  voice->tuning.volume = volume;
  float last = share_left(voice->fade) * volume;
  if (mix) render(voice, (Gain){first, (last - first) / (float)count}, mix, at, count);

  uint64_t place = place_after(voice, count);
  voice->phase = (uint32_t)place;
  voice->cycles = (uint32_t)(place >> 32);
  voice->age = (uint16_t)MIN(voice->age + count, SETTLED);
  voice->slide.done = MIN(voice->slide.done + count, voice->slide.length);
  go_round(&voice->vibrato, count);
  go_round(&voice->chord, count);
}

static bool pitch_moves(const Voice *voice) {
  return voice->slide.done < voice->slide.length || voice->vibrato.length || voice->chord.length;
}

void voice_advance(Voice *voice, Tuning tuning, Mix *mix, int at, int count) {
  if (voice->stage == VOICE_SILENT) return;
  if (voice->tuning.pitch != tuning.pitch) {
    voice->tuning.pitch = tuning.pitch;
    set_speed(voice);
  }

  for (int end = at + count; at < end; at += count) {
    bool moves = pitch_moves(voice);
    count = moves ? MIN(end - at, CONTROL_SAMPLES) : end - at;
    advance_steadily(voice, tuning.volume, mix, at, count);
    if (moves) set_speed(voice);
  }

  // A silent voice starts afresh, but for its noise: no two drum beats are quite alike.
  if (voice->stage == VOICE_RELEASED && voice->age >= VOICE_RELEASE)
    *voice = (Voice){.cycles = voice->cycles};
}
