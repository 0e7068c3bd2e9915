#include "runtime/script/binding.h"

static Audio *audio_of(lua_State *L) {
  return &machine_of(L)->audio;
}

static int play_phrase(lua_State *L) {
  audio_play_phrase(audio_of(L), check_range(L, 1, 0, PHRASE_COUNT - 1));
  return 0;
}

static int play_chain(lua_State *L) {
  int number = check_range(L, 1, 0, CHAIN_COUNT - 1);
  audio_play_chain(audio_of(L), number, opt_flag(L, 2));
  return 0;
}

static int stop_chain(lua_State *L) {
  audio_stop_chain(audio_of(L));
  return 0;
}

static int play_song(lua_State *L) {
  int number = check_range(L, 1, 0, SONG_COUNT - 1);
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
    {"playPhrase", play_phrase, "(number: integer)",
     "Plays phrase 0 to 63 once, with its own tempo and synth. Any number of phrases sound "
     "together; one that is already playing starts again.",
     "playPhrase(0)"},
    {"playChain", play_chain, "(number: integer, loop?: boolean)",
     "Plays chain 0 to 63, once or in a loop. It replaces the chain that was playing.",
     "playChain(0, true)"},
    {"stopChain", stop_chain, "()", "Stops the chain that `playChain` started.",
     "playChain(0, true)\nstopChain()"},
    {"isChainPlaying", is_chain_playing, "(): boolean",
     "Whether the chain that `playChain` started has yet to end.",
     "if not isChainPlaying() then\n  playChain(random(3))\nend"},
    {"playSong", play_song, "(number: integer, loop?: boolean)",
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
    .summary = "Phrases, a chain and a song all sound together, so an effect never cuts the music. "
               "They are written in the cart's `sound` block or in `sound.txt`. One that the cart "
               "does not define is silent.",
    .functions = functions,
};
