// These tests listen: they measure rendered samples.
#include "runtime/audio/audio.h"

#include "runtime/base/digest.h"
#include "runtime/base/maths.h"
#include "runtime/base/random.h"
#include "runtime/cart/score_text.h"
#include "test/unit/unit.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TAPE_FRAMES = 8 * FRAME_RATE, SLOW_STEP = 18375, WINDOW = 8192, A4 = 33, B5 = 47 };
enum { SETTLED = AUDIO_RATE / 8, NOTE_PEAK = 8000 };
static const int RATES[] = {1, 2, 3, 5, 8, 12, 20, 32};

static Score score;
static Audio audio;
static int16_t tape[TAPE_FRAMES * AUDIO_FRAME_SAMPLES];
static int tape_size;

static void load(const char *text) {
  memset(&score, 0, sizeof score);
  memset(&audio, 0, sizeof audio);
  tape_size = 0;
  Error error;
  if (!score_parse(&score, "test", 1, text, strlen(text), &error)) fail_msg("%s", error.message);
}

static void record(int frames) {
  for (; frames > 0; frames--, tape_size += AUDIO_FRAME_SAMPLES) {
    assert_true(tape_size < (int)COUNT_OF(tape));
    audio_advance(&audio, &score, tape + tape_size);
  }
}

// One step at tempo 0, and its release.
static void record_note(Synth synth, int pitch, int volume) {
  load("");
  score.phrases[0] =
      (Phrase){DEFAULT_HEADING, (uint8_t)synth, {{STEP_NOTE, (int8_t)pitch, (uint8_t)volume}}};
  audio_play_phrase(&audio, 0, AS_WRITTEN, false);
  record(32);
}

static double hertz_of(int pitch) {
  return 440 * pow(2, (pitch - A4) / 12.0);
}

static int peak(int from, int count) {
  int highest = 0;
  for (int i = from; i < from + count; i++) highest = MAX(highest, abs(tape[i]));
  return highest;
}

static int largest_jump(void) {
  int largest = abs(tape[0]);
  for (int i = 1; i < tape_size; i++) largest = MAX(largest, abs(tape[i] - tape[i - 1]));
  return largest;
}

// The first sample of the next sound that follows a silence, or the end of the tape.
static int next_onset(int from) {
  for (int zeros = 0; from < tape_size; from++) {
    if (tape[from] != 0 && zeros > 50) break;
    zeros = tape[from] ? 0 : zeros + 1;
  }
  return from;
}

// From the first and last upward zero crossings.
static double measured_hertz(int from, int count) {
  double first = 0, last = 0;
  int cycles = -1;
  for (int i = from; i < from + count; i++) {
    if (tape[i] > 0 || tape[i + 1] <= 0) continue;
    last = i + tape[i] / (double)(tape[i] - tape[i + 1]);
    if (++cycles == 0) first = last;
  }
  return cycles * AUDIO_RATE / (last - first);
}

// One frequency's amplitude in the settled part of a note, through a squared Hann window.
static double amplitude_at(double hertz) {
  double real = 0, imaginary = 0;
  for (int i = 0; i < WINDOW; i++) {
    double window = maths_sin(MATHS_PI * i / WINDOW), angle = 2 * MATHS_PI * hertz * i / AUDIO_RATE;
    double sample = tape[SETTLED + i] * window * window * window * window;
    real += sample * maths_cos(angle);
    imaginary += sample * maths_sin(angle);
  }
  return hypot(real, imaginary);
}

static void assert_near(double actual, double expected, double tolerance) {
  if (!(fabs(actual - expected) <= tolerance))
    fail_msg("%g is not within %g of %g", actual, tolerance, expected);
}

TEST(every_note_is_within_a_fifth_of_a_cent) {
  for (Synth synth = SYNTH_PULSE; synth < SYNTH_NOISE; synth++) {
    for (int pitch = LOWEST_PITCH; pitch <= HIGHEST_PITCH; pitch++) {
      record_note(synth, pitch, 7);
      assert_near(1200 * log2(measured_hertz(SETTLED, WINDOW) / hertz_of(pitch)), 0, 0.2);
    }
  }
}

TEST(waves_have_their_shapes_and_no_offset) {
  const double high_shares[] = {0.75, 0.875, 0.5};
  for (Synth synth = SYNTH_PULSE; synth < SYNTH_NOISE; synth++) {
    record_note(synth, A4 - 24, 7);
    int count = AUDIO_RATE / 5, high = 0, sum = 0; // 22 cycles
    for (int i = SETTLED; i < SETTLED + count; i++) high += tape[i] > 0, sum += tape[i];
    assert_near(high / (double)count, high_shares[synth], 0.005);
    assert_near(sum / (double)count, 0, 2);
  }
  assert_near(amplitude_at(330) / amplitude_at(110), 1.0 / 9, 0.001);
}

TEST(the_envelope_has_its_stages_and_volumes) {
  for (int volume = 0; volume < VOLUME_COUNT; volume++) {
    record_note(SYNTH_TRIANGLE, B5, volume);
    double full = NOTE_PEAK * (volume + 1) / 8.0;
    assert_near(peak(100, 23) / full, 0.5, 0.06);
    assert_near(peak(210, 23) / full, 1, 0.06);
    assert_true(peak(AUDIO_RATE * 70 / 1000, 50) / full > 0.33);
    assert_near(peak(AUDIO_RATE * 105 / 1000, 50) / full, 0.3, 0.02);
    assert_near(peak(SLOW_STEP - 50, 50) / full, 0.3, 0.02);
    assert_true(peak(SLOW_STEP + AUDIO_RATE * 60 / 1000, 50) > 0);
    assert_int_equal(peak(SLOW_STEP + AUDIO_RATE * 70 / 1000, 1000), 0);
  }
}

TEST(noise_dies_away_and_brightens_with_pitch) {
  record_note(SYNTH_NOISE, 0, 7);
  double low = measured_hertz(0, 4000);
  record_note(SYNTH_NOISE, B5, 7);
  assert_true(measured_hertz(0, 4000) > 8 * low);
  assert_true(peak(0, 1000) > NOTE_PEAK / 2);
  assert_int_equal(peak(AUDIO_RATE * 105 / 1000, SLOW_STEP), 0);
}

// A naive pulse's aliases are only 30 dB down.
TEST(aliases_below_10_khz_are_65_db_down) {
  for (Synth synth = SYNTH_PULSE; synth < SYNTH_NOISE; synth++) {
    for (int pitch = B5 - 1; pitch <= B5; pitch++) {
      record_note(synth, pitch, 7);
      double hertz = hertz_of(pitch), fundamental = amplitude_at(hertz);
      for (int harmonic = 30; harmonic < 60; harmonic++) {
        double alias = fabs(AUDIO_RATE - harmonic * hertz);
        if (alias < 10000) assert_near(amplitude_at(alias) / fundamental, 0, pow(10, -65 / 20.0));
      }
    }
  }
}

TEST(steps_last_as_their_tempo_says) {
  for (int tempo = 0; tempo < TEMPO_COUNT; tempo++) {
    load("phrase 0 synth=noise\n C5 . . . . . . . . . . . . . . C5");
    score.phrases[0].heading.bpm = TEMPO_BPM[tempo];
    audio_play_phrase(&audio, 0, AS_WRITTEN, false);
    record(400);
    assert_near(next_onset(0), 15.0 * SLOW_STEP / RATES[tempo] + 1, 1);
  }
}

TEST(an_hour_does_not_drift) {
  load("phrase 0\n C4\n chain 0 tempo=7\n 0");
  audio_play_chain(&audio, 0, true);
  for (int frame = 0; frame < 3600 * FRAME_RATE; frame++) audio_advance(&audio, &score, NULL);
  record(20);
  // An hour is a whole number of these loops, though a step is no whole number of samples.
  assert_true(tape[0] == 0 && tape[1] != 0);
  assert_near(next_onset(0), SLOW_STEP / 2.0 + 1, 1);
}

// Which positions of half a slow step each begin with a sound, as in "x.x".
static void assert_rhythm(const char *expected) {
  char heard[32] = {0};
  record(200);
  for (int i = 0; expected[i]; i++) heard[i] = peak(i * SLOW_STEP / 2, 500) ? 'x' : '.';
  assert_string_equal(heard, expected);
}

#define PARTS "phrase 0 tempo=1\n C4\n phrase 1\n chain 1 tempo=2\n 0\n . \n . . . 0\n . \n 9\n"

TEST(songs_override_tempos_and_cut_trailing_silence) {
  load(PARTS "chain 2\n . 0\n 1\n song 0 tempo=7\n 1 . 2 5 .");
  audio_play_song(&audio, 0, true);
  assert_rhythm("x.xx.x.xx.x");
  load(PARTS "song 0 tempo=7\n 1 1");
  audio_play_song(&audio, 0, false);
  assert_rhythm("x.xx.x......");
  assert_false(audio.song.playhead.playing);
}

TEST(chains_loop_and_stop) {
  load(PARTS "chain 2 tempo=7\n 0\n . \n 0");
  audio_play_chain(&audio, 2, true);
  assert_rhythm("x.xx.xx.x");
  audio_stop_chain(&audio);
  record(10);
  assert_int_equal(peak(tape_size - 1000, 1000), 0);
}

TEST(undefined_and_empty_parts_are_silent) {
  load("chain 0\n 5\n song 0\n 0 1");
  audio_play_song(&audio, 0, true);
  audio_play_chain(&audio, 63, true);
  audio_play_phrase(&audio, 63, AS_WRITTEN, false);
  record(5);
  assert_int_equal(peak(0, tape_size), 0);
  assert_false(audio.song.playhead.playing || audio.chain.playhead.playing || audio.sounding[1]);
}

TEST(a_sustain_crosses_into_the_next_phrase) {
  load("phrase 0\n . . . . . . . . . . . . . . . A4\n phrase 1\n - - - -\n chain 0 tempo=3\n . . "
       "0\n . . 1");
  audio_play_chain(&audio, 0, false);
  record(120);
  assert_near(peak(SLOW_STEP * 19 / 5, 1000), 0.3 * NOTE_PEAK, 50);
  assert_int_equal(peak(SLOW_STEP * 21 / 5, 1000), 0);
}

TEST(effects_chain_and_song_sound_together) {
  load("phrase 0 synth=2\n C3\n phrase 40 synth=2\n D3\n phrase 2\n F3\n phrase 3\n G3\n"
       "chain 0\n . . 2\n chain 1\n . . 3\n song 0\n 1");
  audio_play_song(&audio, 0, false);
  audio_play_chain(&audio, 0, false);
  audio_play_phrase(&audio, 0, AS_WRITTEN, false);
  audio_play_phrase(&audio, 40, AS_WRITTEN, false);
  record(30);
  const int pitches[] = {12, 14, 17, 19};
  for (size_t i = 0; i < COUNT_OF(pitches); i++) // the window's mean is 3/8
    assert_near(amplitude_at(hertz_of(pitches[i])) / (WINDOW * 3 / 16.0),
                0.3 * NOTE_PEAK * 8 / (M_PI * M_PI), 100);
}

// A low triangle is so smooth that any click stands out.
TEST(restarts_and_stops_do_not_click) {
  load("phrase 0 tempo=7 synth=2\n C2 E2:0 G2 . C2 - - - E2 . . G2:3\n chain 0 tempo=6\n . . 0");
  Random random = {3};
  for (int i = 0; i < 150; i++) {
    int choice = random_between(&random, 0, 2);
    if (choice == 0) audio_play_phrase(&audio, 0, AS_WRITTEN, false);
    if (choice == 1) audio_play_chain(&audio, 0, true);
    if (choice == 2) audio_stop_chain(&audio);
    record(random_between(&random, 0, 3));
  }
  assert_true(peak(0, tape_size) > NOTE_PEAK);
  assert_in_range(largest_jump(), 1, NOTE_PEAK / 30);
}

TEST(every_phrase_at_once_is_loud_but_undistorted) {
  load("phrase 0 synth=2\n A4");
  for (int number = 0; number < PHRASE_COUNT; number++) {
    score.phrases[number] = score.phrases[0];
    audio_play_phrase(&audio, number, AS_WRITTEN, false);
  }
  record(30);
  assert_in_range(peak(0, tape_size), 30000, 32100);
  assert_near(amplitude_at(1320) / amplitude_at(440), 1.0 / 9, 0.002);
}

static void play_text(const char *text, Tuning tuning, bool loop, int frames) {
  load(text);
  audio_play_phrase(&audio, 0, tuning, loop);
  record(frames);
}

// In semitones above C2, around a sample.
static double pitch_around(int middle, int count) {
  return A4 + 12 * log2(measured_hertz(middle - count / 2, count) / 440);
}

TEST(any_number_of_beats_a_minute_is_exact) {
  const int speeds[] = {20, 97, 120, 333, 1200};
  for (size_t i = 0; i < COUNT_OF(speeds); i++) {
    int steps = speeds[i] < 97 ? 4 : 15;
    char *text = text_format("phrase 0 synth=noise steps=%d bpm=%d\n C5", steps, speeds[i]);
    play_text(text, AS_WRITTEN, true, 400);
    assert_near(next_onset(0), steps * AUDIO_RATE * 15.0 / speeds[i] + 1, 1);
    free(text);
  }
}

TEST(steps_shorten_each_position_and_last_only_the_last) {
  load("phrase 0\n C5\n chain 0 bpm=120 steps=12 last=4\n . . . 0\n . . . 0\n . . . 0");
  audio_play_chain(&audio, 0, true);
  record(TAPE_FRAMES);

  const int steps[] = {12, 24, 28, 40, 52, 56};
  for (int i = 0, onset = 0; i < (int)COUNT_OF(steps); i++) {
    onset = next_onset(onset);
    assert_near(onset, steps[i] * AUDIO_RATE / 8.0 + 1, 1);
  }
}

TEST(a_slide_takes_its_step_to_go_evenly_from_the_note_before) {
  play_text("phrase 0 synth=2\n A4 A5/ - . A4/", AS_WRITTEN, false, 125);
  for (int eighth = 1; eighth < 8; eighth++)
    assert_near(pitch_around(SLOW_STEP + SLOW_STEP * eighth / 8, 600), A4 + 1.5 * eighth, 0.1);
  assert_near(pitch_around(SLOW_STEP * 5 / 2, WINDOW), A4 + 12, 0.002);
  assert_near(pitch_around(SLOW_STEP * 4 + 900, 600), A4, 0.01);
}

TEST(vibrato_is_half_a_semitone_six_times_a_second_until_the_next_note) {
  play_text("phrase 0 synth=2\n A6 -~ - A6", AS_WRITTEN, false, 100);
  for (int quarter = 1; quarter < 60; quarter++) {
    int at = quarter * AUDIO_RATE / 24 + SLOW_STEP - 10 * AUDIO_RATE / 24;
    bool wavers = at > SLOW_STEP && at < 3 * SLOW_STEP;
    if (at >= 4 * SLOW_STEP) break;
    double swing = wavers ? 0.5 * maths_sin((quarter - 10) * MATHS_PI / 2) : 0;
    assert_near(pitch_around(at, 200), A4 + 24 + swing, 0.03);
  }
}

TEST(a_fade_lasts_to_the_end_of_its_note) {
  play_text("phrase 0 synth=2\n A5> - - - A5 -> .", AS_WRITTEN, false, 175);
  double unfaded = peak(5 * SLOW_STEP - 60, 60);
  assert_true(unfaded > NOTE_PEAK / 4.0);
  for (int step = 1; step < 4; step++)
    assert_near(peak(step * SLOW_STEP, 60) / unfaded, (4 - step) / 4.0, 0.01);
  assert_in_range(peak(4 * SLOW_STEP - 60, 60), 0, 5);
  assert_near(peak(SLOW_STEP * 11 / 2, 60) / unfaded, 0.5, 0.01);
  assert_int_equal(peak(6 * SLOW_STEP, 1000), 0);
}

TEST(a_chord_goes_round_its_notes_thirty_times_a_second) {
  play_text("phrase 0 synth=2\n A5+3+7 -", AS_WRITTEN, false, 50);
  const int intervals[] = {0, 3, 7};
  for (int i = 0; i < 24; i++)
    assert_near(pitch_around((2 * i + 1) * AUDIO_RATE / 60, 1000), A4 + 12 + intervals[i % 3],
                0.02);
}

TEST(code_sets_the_pitch_and_volume_also_while_a_loop_plays) {
  play_text("phrase 0 synth=2 steps=2\n A4 -", (Tuning){7.25f, 1}, true, 70);
  double full = peak(SLOW_STEP * 5 / 2, 500);
  play_text("phrase 0 synth=2 steps=2\n A4 -", (Tuning){7.25f, 0.5f}, true, 70);
  assert_near(pitch_around(SLOW_STEP * 5 / 2, WINDOW), A4 + 7.25, 0.002);
  assert_near(peak(SLOW_STEP * 5 / 2, 500) / full, 0.5, 0.001);

  audio.effects[0].tuning = (Tuning){-12, 1};
  record(20);
  assert_near(pitch_around(tape_size - WINDOW, WINDOW), A4 - 12, 0.002);
  assert_near(peak(tape_size - 500, 500), 0.3 * NOTE_PEAK, 30);
  assert_in_range(largest_jump(), 1, NOTE_PEAK / 25);

  audio_stop_phrase(&audio, 0);
  record(6);
  assert_int_equal(peak(tape_size - 500, 500) | (int)audio.sounding[0], 0);
}

TEST(effects_leave_the_same_state_unheard_and_stay_in_range_at_any_pitch) {
  load("phrase 0 bpm=333 steps=5\n C1 B7+24/~ -> C4+1+2+3>/ -~\n"
       "phrase 1 bpm=1200 synth=noise\n B7 C1/ B7/~>\n phrase 2 synth=2 bpm=20\n B7~");
  Random random = {5};
  for (int frame = 0; frame < 600; frame++) {
    Tuning tuning = {(float)random_between(&random, -48, 48), (float)random_fraction(&random)};
    if (frame % 23 == 0) audio_play_phrase(&audio, frame % 3, tuning, true);
    if (frame % 7 == 0) audio.effects[frame % 3].tuning = tuning;

    Audio skipped;
    memcpy(&skipped, &audio, sizeof audio);
    audio_advance(&skipped, &score, NULL);
    audio_advance(&audio, &score, tape);
    assert_memory_equal(&skipped, &audio, sizeof audio);
    assert_in_range(peak(0, AUDIO_FRAME_SAMPLES), 0, 3 * NOTE_PEAK);
  }
}

static uint8_t below(Random *random, int count) {
  return (uint8_t)random_between(random, 0, count - 1);
}

// As a live reload might.
static void edit_score(Random *random) {
  Phrase *phrase = &score.phrases[below(random, 8)];
  Chain *chain = &score.chains[below(random, 8)];
  Song *song = &score.songs[below(random, 8)];
  phrase->heading = chain->heading = song->heading = DEFAULT_HEADING;
  phrase->heading.defined = below(random, 8) > 0;
  phrase->synth = below(random, CHANNEL_COUNT);
  phrase->heading.bpm = chain->heading.bpm = song->heading.bpm =
      TEMPO_BPM[below(random, TEMPO_COUNT)];
  int filled = below(random, 4);
  for (int i = 0; i < STEP_COUNT; i++) {
    phrase->steps[i].kind = below(random, 3);
    phrase->steps[i].pitch = (int8_t)below(random, B5 + 1);
    phrase->steps[i].volume = below(random, VOLUME_COUNT);
    song->chains[i] = i < filled ? below(random, 9) : 0;
    for (int j = 0; j < CHANNEL_COUNT; j++)
      chain->phrases[i][j] = i < filled ? below(random, 9) : 0;
  }
}

// Replays depend on every bit: a new digest needs a new SIMULATION_VERSION.
TEST(skipped_frames_leave_the_same_state_and_the_sound_is_pinned) {
  load("");
  Random random = {4};
  uint64_t digest = 0;
  for (int frame = 0; frame < 3000; frame++) {
    int choice = below(&random, 60), number = below(&random, 8);
    if (choice < 6) edit_score(&random);
    if (choice > 55) audio_play_phrase(&audio, number, AS_WRITTEN, false);
    if (choice == 10) audio_play_chain(&audio, number, frame % 2);
    if (choice == 11) audio_play_song(&audio, number, frame % 2);
    if (choice == 12 && number == 0) audio_stop_song(&audio);
    Audio skipped;
    memcpy(&skipped, &audio, sizeof audio);
    audio_advance(&skipped, &score, NULL);
    audio_advance(&audio, &score, tape);
    assert_memory_equal(&skipped, &audio, sizeof audio);
    digest = digest_add(digest, tape, AUDIO_FRAME_SAMPLES * sizeof *tape);
  }
  assert_int_equal(digest, 0x2d01f86badde051c);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_note_is_within_a_fifth_of_a_cent),
      cmocka_unit_test(waves_have_their_shapes_and_no_offset),
      cmocka_unit_test(the_envelope_has_its_stages_and_volumes),
      cmocka_unit_test(noise_dies_away_and_brightens_with_pitch),
      cmocka_unit_test(aliases_below_10_khz_are_65_db_down),
      cmocka_unit_test(steps_last_as_their_tempo_says),
      cmocka_unit_test(an_hour_does_not_drift),
      cmocka_unit_test(songs_override_tempos_and_cut_trailing_silence),
      cmocka_unit_test(chains_loop_and_stop),
      cmocka_unit_test(undefined_and_empty_parts_are_silent),
      cmocka_unit_test(a_sustain_crosses_into_the_next_phrase),
      cmocka_unit_test(effects_chain_and_song_sound_together),
      cmocka_unit_test(restarts_and_stops_do_not_click),
      cmocka_unit_test(every_phrase_at_once_is_loud_but_undistorted),
      cmocka_unit_test(any_number_of_beats_a_minute_is_exact),
      cmocka_unit_test(steps_shorten_each_position_and_last_only_the_last),
      cmocka_unit_test(a_slide_takes_its_step_to_go_evenly_from_the_note_before),
      cmocka_unit_test(vibrato_is_half_a_semitone_six_times_a_second_until_the_next_note),
      cmocka_unit_test(a_fade_lasts_to_the_end_of_its_note),
      cmocka_unit_test(a_chord_goes_round_its_notes_thirty_times_a_second),
      cmocka_unit_test(code_sets_the_pitch_and_volume_also_while_a_loop_plays),
      cmocka_unit_test(effects_leave_the_same_state_unheard_and_stay_in_range_at_any_pitch),
      cmocka_unit_test(skipped_frames_leave_the_same_state_and_the_sound_is_pinned),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
