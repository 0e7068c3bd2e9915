#include "runtime/script/binding.h"

enum { PITCH_SHIFT_LIMIT = 4 * OCTAVE, WORK_PER_NAME = 4 };

static const ApiType phrase_options = {
    "PhraseOptions", "How a phrase is played.",
    (const ApiField[]){
        {"pitch?", "number", "Semitones to add, from -48 to 48, with fractions. The default is 0."},
        {"volume?", "number", "From 0 to 1, which is the default."},
        {"loop?", "boolean", "It plays again and again, until `stopPhrase`."},
        {0}}};

static Audio *audio_of(lua_State *L) {
  return &machine_of(L)->audio;
}

_Noreturn static void unknown_name(lua_State *L, const Score *score, PartKind kind,
                                   const char *name) {
  for (int number = 0; number < PART_COUNTS[kind]; number++) {
    const char *other = score_heading(score, kind, number)->name;
    if (*other && text_distance(name, other) <= 2)
      call_error(L, "no %s is named '%.60s'; did you mean '%s'?", PART_WORDS[kind], name, other);
  }
  call_error(L, "no %s is named '%.60s': put name=%.60s on its heading", PART_WORDS[kind], name,
             name);
}

// Argument 1, which is a number or a name.
static int check_part(lua_State *L, PartKind kind) {
  if (lua_type(L, 1) == LUA_TNUMBER) return check_range(L, 1, 0, PART_COUNTS[kind] - 1);
  if (lua_type(L, 1) != LUA_TSTRING) type_error(L, 1, "a number or a name");

  const Score *score = &machine_of(L)->host->cart->score;
  int number = score_find(score, kind, lua_tostring(L, 1));
  work_charge((int64_t)WORK_PER_NAME * PART_COUNTS[kind]);
  if (number < 0) unknown_name(L, score, kind, lua_tostring(L, 1));
  return number;
}

static Tuning option_tuning(lua_State *L, Tuning fallback) {
  check_options(L, 2, &phrase_options);
  double pitch =
      option_number(L, 2, "pitch", -PITCH_SHIFT_LIMIT, PITCH_SHIFT_LIMIT, fallback.pitch);
  return (Tuning){(float)pitch, (float)option_number(L, 2, "volume", 0, 1, fallback.volume)};
}

static int play_phrase(lua_State *L) {
  int number = check_part(L, PART_PHRASE);
  Tuning tuning = option_tuning(L, AS_WRITTEN);
  audio_play_phrase(audio_of(L), number, tuning, option_flag(L, 2, "loop", false));
  return 0;
}

static int tune_phrase(lua_State *L) {
  Effect *effect = &audio_of(L)->effects[check_part(L, PART_PHRASE)];
  check_table(L, 2);
  Tuning tuning = option_tuning(L, effect->tuning);
  effect->playhead.loop = option_flag(L, 2, "loop", effect->playhead.loop);
  effect->tuning = tuning;
  return 0;
}

static int stop_phrase(lua_State *L) {
  audio_stop_phrase(audio_of(L), check_part(L, PART_PHRASE));
  return 0;
}

static int play_chain(lua_State *L) {
  int number = check_part(L, PART_CHAIN);
  audio_play_chain(audio_of(L), number, opt_flag(L, 2));
  return 0;
}

static int stop_chain(lua_State *L) {
  audio_stop_chain(audio_of(L));
  return 0;
}

static int play_song(lua_State *L) {
  int number = check_part(L, PART_SONG);
  audio_play_song(audio_of(L), number, opt_flag(L, 2));
  return 0;
}

static int stop_song(lua_State *L) {
  audio_stop_song(audio_of(L));
  return 0;
}

static int is_chain_playing(lua_State *L) {
  lua_pushboolean(L, audio_of(L)->chain.playhead.playing);
  return 1;
}

static int is_song_playing(lua_State *L) {
  lua_pushboolean(L, audio_of(L)->song.playhead.playing);
  return 1;
}

static const ApiFunction functions[] = {
    {"playPhrase", play_phrase, "(phrase: integer|string, options?: PhraseOptions)",
     "Plays phrase 0 to 63, with its own tempo and synth. Any number of phrases sound together; "
     "one that is already playing starts again.",
     "playPhrase(0)\n"
     "playPhrase(1, { pitch = math.random(-2, 2), volume = 0.5 })"},
    {"tunePhrase", tune_phrase, "(phrase: integer|string, options: PhraseOptions)",
     "Changes a phrase as it plays. Options that are left out stay as they are.",
     "playPhrase(0, { loop = true }) -- an engine\n"
     "tunePhrase(0, { pitch = 4.5 })"},
    {"stopPhrase", stop_phrase, "(phrase: integer|string)", "Stops a phrase.",
     "playPhrase(0, { loop = true })\nstopPhrase(0)"},
    {"playChain", play_chain, "(chain: integer|string, loop?: boolean)",
     "Plays chain 0 to 63, once or in a loop. It replaces the chain that was playing.",
     "playChain(0, true)"},
    {"stopChain", stop_chain, "()", "Stops the chain that `playChain` started.",
     "playChain(0, true)\nstopChain()"},
    {"isChainPlaying", is_chain_playing, "(): boolean",
     "Whether the chain that `playChain` started has yet to end.",
     "if not isChainPlaying() then\n  playChain(random(3))\nend"},
    {"playSong", play_song, "(song: integer|string, loop?: boolean)",
     "Plays song 0 to 7, once or in a loop. It replaces the song that was playing.",
     "playSong(0, true)"},
    {"stopSong", stop_song, "()", "Stops the song.", "playSong(0, true)\nstopSong()"},
    {"isSongPlaying", is_song_playing, "(): boolean",
     "Whether a song has started and has yet to end.",
     "if not isSongPlaying() then\n  playSong(1)\nend"},
    {0},
};

const ApiTopic api_sound = {
    .title = "Sound",
    .order = 40,
    .summary =
        "Phrases, a chain and a song all sound together, so an effect never cuts the music. "
        "They are written in the cart's `sound` block or in `sound.txt`, and known by number "
        "or by the `name` on their heading. A number that the cart does not define is silent.",
    .functions = functions,
    .types = (const ApiType *const[]){&phrase_options, NULL},
};
