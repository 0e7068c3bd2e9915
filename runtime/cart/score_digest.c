#include "runtime/cart/score_digest.h"

#include "runtime/base/digest.h"

_Static_assert(sizeof(Phrase) == PART_NAME_SIZE + 6 + STEP_COUNT * (4 + CHORD_SIZE) &&
                   sizeof(Chain) == PART_NAME_SIZE + 6 + STEP_COUNT * CHANNEL_COUNT,
               "a score has no padding");

// Recordings and saves hold digests, so a score that version 1 of the cart format could express is
// hashed in the bytes that it had then. These two add those, and return whether they say it all.

static bool add_heading(Bytes *bytes, const Heading *heading) {
  int tempo = heading->defined ? tempo_of_bpm(heading->bpm) : 0;
  text_add_bytes(bytes, (uint8_t[]){heading->defined, (uint8_t)tempo}, 2);
  return !heading->defined || (tempo >= 0 && heading->steps == STEP_COUNT && !heading->name[0]);
}

static bool add_score(Bytes *bytes, const Score *score) {
  bool is_whole = true;
  for (const Phrase *phrase = score->phrases; phrase < score->phrases + PHRASE_COUNT; phrase++) {
    is_whole &= add_heading(bytes, &phrase->heading);
    text_add_char(bytes, phrase->synth);
    for (const Step *step = phrase->steps; step < phrase->steps + STEP_COUNT; step++) {
      text_add_bytes(bytes, step, offsetof(Step, effects));
      is_whole &= !step->effects && !step->chord[0];
    }
  }
  for (const Chain *chain = score->chains; chain < score->chains + CHAIN_COUNT; chain++) {
    is_whole &= add_heading(bytes, &chain->heading) && !chain->last_steps;
    text_add_bytes(bytes, chain->phrases, sizeof chain->phrases);
  }
  for (const Song *song = score->songs; song < score->songs + SONG_COUNT; song++) {
    is_whole &= add_heading(bytes, &song->heading);
    text_add_bytes(bytes, song->chains, sizeof song->chains);
  }
  return is_whole;
}

uint64_t score_digest(uint64_t digest, const Score *score) {
  AUTO(Bytes) bytes = text_begin();
  return add_score(&bytes, score) ? digest_add(digest, bytes.data, bytes.size)
                                  : digest_add(digest, score, sizeof *score);
}
