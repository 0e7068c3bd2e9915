// What the sound editor plays.
#include "api/system/dev_bindings.h"
#include "runtime/cart/score_text.h"

static Audition *audition_of(lua_State *L) {
  return &dev_of(L)->audition;
}

// Returns the number of results: the reason, if the text is not a score.
static int read_score(lua_State *L, Score *score) {
  size_t size;
  const char *text = check_string(L, 1, &size);
  Error error;
  *score = (Score){0};
  if (score_parse(score, "sound", 1, text, size, &error)) return 0;

  lua_pushstring(L, error.message);
  return 1;
}

int dev_tidy_sound(lua_State *L) {
  Score score;
  if (read_score(L, &score) > 0) return 0;

  Bytes text = text_begin();
  score_write(&score, &text);
  push_and_free(L, text);
  return 1;
}

int dev_listen(lua_State *L) {
  Audition *audition = audition_of(L);
  audition->is_on = has_argument(L, 1);
  if (audition->is_on && read_score(L, &audition->score) > 0) lua_error(L);
  return 0;
}

int dev_play_note(lua_State *L) {
  Audition *audition = audition_of(L);
  if (read_score(L, &audition->note_score) > 0) lua_error(L);
  audio_play_phrase(&audition->note_audio, 0, AS_WRITTEN, false);
  return 0;
}

int dev_play_part(lua_State *L) {
  static const char *const KINDS[] = {"phrase", "chain", "song", NULL};
  PartKind kind = luaL_checkoption(L, 1, "phrase", KINDS);
  Playhead from = {.playing = has_argument(L, 1),
                   .number = (uint8_t)opt_range(L, 2, 0, PART_COUNTS[kind] - 1, 0),
                   .loop = opt_flag(L, 3)};
  uint8_t *place = kind == PART_PHRASE  ? &from.step
                   : kind == PART_CHAIN ? &from.position
                                        : &from.slot;
  *place = (uint8_t)opt_range(L, 4, 0, STEP_COUNT - 1, 0);

  audition_play(audition_of(L), kind, from);
  return 0;
}

int dev_playhead(lua_State *L) {
  Playhead place = audition_of(L)->place;
  if (!place.playing) return 0;

  lua_pushinteger(L, place.slot);
  lua_pushinteger(L, place.position);
  lua_pushinteger(L, place.step);
  return 3;
}
