#include "runtime/cart/score_text.h"

#include "runtime/base/random.h"
#include "runtime/base/text.h"
#include "runtime/cart/score_digest.h"
#include "test/unit/unit.h"
#include <stdlib.h>
#include <string.h>

static const char CLEAN[] = "phrase 3 tempo=2 synth=triangle\n"
                            "C2 - . A#3:0 | B5 . . . | . . . . | . . . F4:5\n"
                            "\n"
                            "chain 63 tempo=7\n"
                            " 3  .  0 63\n"
                            " .  .  .  .\n"
                            " .  3  .  .\n"
                            "\n"
                            "song 7 tempo=0\n"
                            "63  .  0\n";

static Error error;

static bool parse(Score *score, const char *text) {
  memset(score, 0, sizeof *score);
  return score_parse(score, "sound.txt", 10, text, strlen(text), &error);
}

static char *written(const Score *score) {
  Bytes text = text_begin();
  score_write(score, &text);
  return text.data;
}

static void assert_rewritten(const char *text, const char *expected) {
  Score score;
  if (!parse(&score, text)) fail_msg("%s", error.message);
  char *again = written(&score);
  assert_string_equal(again, expected);
  assert_int_equal(memcmp(&score, &(Score){0}, sizeof score) == 0, *expected == '\0');
  free(again);
}

TEST(words_become_the_right_numbers) {
  Score score;
  assert_true(parse(&score, CLEAN));
  const Phrase phrase = {{true, 16, 108},
                         SYNTH_TRIANGLE,
                         {{STEP_NOTE, 0, 7},
                          {STEP_SUSTAIN},
                          {STEP_REST},
                          {STEP_NOTE, 22, 0},
                          {STEP_NOTE, 47, 7},
                          [15] = {STEP_NOTE, 29, 5}}};
  const Chain chain = {{true, 16, 1152}, 0, {{4, 0, 1, 64}, {0}, {0, 4}}};
  const Song song = {{true, 16, 36}, {64, 0, 1}};
  assert_memory_equal(&score.phrases[3], &phrase, sizeof phrase);
  assert_memory_equal(&score.chains[63], &chain, sizeof chain);
  assert_memory_equal(&score.songs[7], &song, sizeof song);
  assert_rewritten(CLEAN, CLEAN);
}

TEST(text_as_people_type_it_is_the_same) {
  assert_rewritten("\xef\xbb\xbf# a tune\r\n"
                   "SONG 7\r\n  63 .. \r\n\r\n 00 #end\r\n"
                   "\tPhrase\t03  Synth = 2  TEMPO= 2 # lead\r\n"
                   "| c2:7 --- ... bb3:0 |\r\n Cb6 . . . . . . .\r\n. . . e#4:5\r\n"
                   "chain 63 tempo=7\r\n3 | . | 0 | 63\r\n.\r\n\r\n.. 3",
                   CLEAN);
  assert_rewritten("", "");
  assert_rewritten(" \n# nothing\n", "");
}

TEST(speeds_names_and_effects_are_written_as_they_are_read) {
  assert_rewritten("phrase 0 NAME=saut_é steps=6 bpm=133\n c1> B7~/+4:2+7 --->~\n"
                   "chain 0 last=3 name=saut_é bpm=108\n0\nsong 1 name=A-1 bpm=20",
                   "phrase 0 bpm=133 synth=pulse steps=6 name=saut_é\n"
                   "C1> B7:2+4+7/~ -~> . | . . . . | . . . . | . . . .\n\n"
                   "chain 0 tempo=2 last=3 name=saut_é\n 0  .  .  .\n\n"
                   "song 1 bpm=20 name=A-1\n");
}

TEST(every_setting_and_effect_changes_the_digest) {
  static const char *const TEXTS[] = {
      "phrase 0\nC4",        "phrase 0\nC4/",        "phrase 0\nC4+1", "phrase 0 bpm=37\nC4",
      "phrase 0 bpm=38\nC4", "phrase 0 name=a\nC4",  "chain 0",        "chain 0 steps=3",
      "chain 0 last=3",      "phrase 0 steps=3\nC4", "song 0",         "song 0 name=a"};
  uint64_t digests[COUNT_OF(TEXTS)];
  for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
    Score score;
    assert_true(parse(&score, TEXTS[i]));
    digests[i] = score_digest(0, &score);
    for (size_t other = 0; other < i; other++) assert_true(digests[other] != digests[i]);
  }
}

TEST(errors_give_the_line_and_the_cause) {
  static const char *const CASES[][2] = {
      {"C4", "10: expected 'phrase N'"},
      {"phrase", "10: a phrase is a number from 0 to 63, not ''"},
      {"\nsong 8", "11: a song is a number from 0 to 7, not '8'"},
      {"chain 1\nchain 1", "11: chain 1 is defined twice"},
      {"phrase 0 tempo=8", "10: a tempo is a number from 0 to 7"},
      {"phrase 0 temp=1", "10: a phrase's heading takes bpm=N, tempo=N, name=NAME, steps=N and "
                          "synth=NAME, not 'temp'"},
      {"phrase 0 C4 D4", "10: a phrase's heading takes"},
      {"chain 0 synth=1",
       "10: a chain's heading takes bpm=N, tempo=N, name=NAME, steps=N and last=N, not 'synth'"},
      {"song 0 steps=3", "10: a song's heading takes bpm=N, tempo=N and name=NAME, not 'steps'"},
      {"song 0 bpm=19", "10: bpm is a number from 20 to 1200, not '19'"},
      {"song 0 bpm=90 tempo=1", "10: give either bpm or tempo"},
      {"chain 0 steps=0", "10: steps is a number from 1 to 16"},
      {"chain 0 name=a]]", "10: a name is 1 to 31 letters"},
      {"phrase 0 name=jump\nphrase 1 name=Jump", "11: phrase 0 is already named 'Jump'"},
      {"phrase 0\nC4+0", "11: an interval is a number from 1 to 24"},
      {"phrase 0\nC4+1+2+3+4", "11: a chord adds up to 3 notes"},
      {"phrase 0\nC4~2", "11: 'C4~2' is not a step"},
      {"phrase 0\n-/", "11: '-/' is not a step: a sustain takes only"},
      {"phrase 0\n.~", "11: '.~' is not a step"},
      {"phrase 0 synth=saw", "10: a synth is pulse, thin, triangle, noise or 0 to 3, not 'saw'"},
      {"phrase 0\n\nH4", "12: 'H4' is not a step"},
      {"phrase 0\nC", "11: 'C' is not a step"},
      {"phrase 0\nC4..", "11: 'C4..' is not a step"},
      {"phrase 0\n:3", "11: ':3' is not a step"},
      {"phrase 0\nC8", "11: C8 is out of range"},
      {"phrase 0\nCb1", "11: Cb1 is out of range"},
      {"phrase 0\nC4:8", "11: a volume is a number from 0 to 7, not '8'"},
      {"phrase 0\nC4:", "11: a volume is"},
      {"phrase 0\n. . . . . . . .\n. . . . . . . .\nC4", "13: phrase 0 has more than 16 steps"},
      {"chain 0\n1 2 3 4 5", "11: a chain's line has four channels"},
      {"chain 0\n64", "11: a phrase is a number from 0 to 63, not '64'"},
      {"chain 0\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n1",
       "27: chain 0 has more than 16"},
      {"song 0\n-1", "11: a chain is a number from 0 to 63, not '-1'"},
      {"song 0\n0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", "11: song 0 has more than 16 chains"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    Score score;
    assert_false(parse(&score, CASES[i][0]));
    char *expected = text_format("sound.txt:%s", CASES[i][1]);
    error.message[strlen(expected)] = '\0';
    assert_string_equal(error.message, expected);
    free(expected);
  }
}

TEST(whatever_parses_survives_a_round_trip) {
  static const char LETTERS[] = "0123456789 \n.-|#:=bCFG+/~>";
  Random random = {1};
  int accepted = 0;
  for (int i = 0; i < 5000; i++) {
    char text[sizeof CLEAN];
    memcpy(text, CLEAN, sizeof text);
    for (int edits = random_between(&random, 1, 3); edits > 0; edits--) {
      int at = random_between(&random, 0, sizeof text - 2);
      text[at] = LETTERS[random_between(&random, 0, sizeof LETTERS - 2)];
    }
    Score first, second;
    if (!parse(&first, text)) continue;
    accepted++;
    char *again = written(&first);
    assert_true(parse(&second, again));
    assert_memory_equal(&first, &second, sizeof first);
    free(again);
  }
  assert_true(accepted > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(words_become_the_right_numbers),
      cmocka_unit_test(text_as_people_type_it_is_the_same),
      cmocka_unit_test(speeds_names_and_effects_are_written_as_they_are_read),
      cmocka_unit_test(every_setting_and_effect_changes_the_digest),
      cmocka_unit_test(errors_give_the_line_and_the_cause),
      cmocka_unit_test(whatever_parses_survives_a_round_trip),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
