#include "runtime/audio/voice.h"

#include "runtime/base/maths.h"
#include "runtime/base/random.h"

#define SUSTAIN_LEVEL 0.3f
#define CYCLE 0x1p32

enum {
  PITCH_OF_A4 = 33,
  SETTLED = VOICE_ATTACK + VOICE_DECAY,
  NOISE_MULTIPLE = 44, // noise values per cycle of the note: B5 has nearly one a sample
};

// A curve from 1 to 0 that falls fast at first, as a struck string does, and lands without a
// corner.
ALWAYS_INLINE float fall(int age, int length) {
  float left = (float)MAX(length - age, 0) * (1.0f / (float)length);
  return left * left;
}

ALWAYS_INLINE float level_at(const Voice *voice, int age) {
  if (voice->stage != VOICE_HELD) return voice->from * fall(age, VOICE_RELEASE);
  float peak = (float)(voice->volume + 1) * (1.0f / VOLUME_COUNT);
  if (age < VOICE_ATTACK)
    return voice->from + (peak - voice->from) * ((float)age * (1.0f / VOICE_ATTACK));
  float sustain = voice->synth == SYNTH_NOISE ? 0 : SUSTAIN_LEVEL;
  return peak * (sustain + (1 - sustain) * fall(age - VOICE_ATTACK, VOICE_DECAY));
}

static void begin_stage(Voice *voice, VoiceStage stage) {
  voice->from = level_at(voice, voice->age);
  voice->stage = (uint8_t)stage;
  voice->age = 0;
}

void voice_strike(Voice *voice, Synth synth, Step note) {
  begin_stage(voice, VOICE_HELD);
  voice->synth = (uint8_t)synth;
  voice->volume = note.volume;
  double hertz = 440 * maths_pow(2, (note.pitch - PITCH_OF_A4) / 12.0);
  if (synth == SYNTH_NOISE) hertz *= NOISE_MULTIPLE;
  voice->speed = (uint32_t)(hertz * (CYCLE / AUDIO_RATE) + 0.5);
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

// Inlined once for each synth.
ALWAYS_INLINE void render_as(Synth synth, Voice voice, Mix *mix, int at, int count) {
  for (int i = 0; i < count; i++) {
    uint64_t place = place_after(&voice, i);
    uint32_t phase = (uint32_t)place;
    float wave = synth == SYNTH_NOISE      ? noise(phase, (uint32_t)(place >> 32))
                 : synth == SYNTH_TRIANGLE ? triangle(phase, voice.speed)
                                           : pulse(phase, voice.speed, synth == SYNTH_THIN ? 7 : 6);
    float level = level_at(&voice, voice.age + i);
    mix->waves[at + i] += wave * level;
    mix->levels[at + i] += level;
  }
}

static void render(const Voice *voice, Mix *mix, int at, int count) {
  if (voice->synth == SYNTH_PULSE) render_as(SYNTH_PULSE, *voice, mix, at, count);
  if (voice->synth == SYNTH_THIN) render_as(SYNTH_THIN, *voice, mix, at, count);
  if (voice->synth == SYNTH_TRIANGLE) render_as(SYNTH_TRIANGLE, *voice, mix, at, count);
  if (voice->synth == SYNTH_NOISE) render_as(SYNTH_NOISE, *voice, mix, at, count);
}

void voice_advance(Voice *voice, Mix *mix, int at, int count) {
  if (voice->stage == VOICE_SILENT) return;
  if (mix) render(voice, mix, at, count);
  uint64_t place = place_after(voice, count);
  voice->phase = (uint32_t)place;
  voice->cycles = (uint32_t)(place >> 32);
  voice->age = (uint16_t)MIN(voice->age + count, SETTLED);
  // A silent voice starts afresh, but for its noise: no two drum beats are quite alike.
  if (voice->stage == VOICE_RELEASED && voice->age >= VOICE_RELEASE)
    *voice = (Voice){.cycles = voice->cycles};
}
