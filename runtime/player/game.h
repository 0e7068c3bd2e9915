// One cart being played: its console, its history and its save.
#pragma once

#include "runtime/console/history.h"
#include "runtime/player/save_slot.h"

// Set the first group of fields and leave the rest zero.
typedef struct Game {
  const Cart *cart;
  const char *location;    // an absolute path, or a built-in cart's name
  const Recording *script; // plays in the player's place while it lasts; may be NULL
  SaveSlot save;
  void (*prepare)(Console *console, void *context); // before the cart's code runs; may be NULL
  void *prepare_context;

  Console *console; // NULL until it starts
  History *history; // NULL if it failed to start
  char *first_save; // what the run started from
  Error fault;      // why the present frame stopped the cart, if it did
  uint8_t picture[SCREEN_PIXELS];
} Game;

// Starts from the beginning, with the script's save or else the slot's. False if the cart fails.
bool game_start(Game *game, ConsoleOptions options);

// Frees the run, but not the slot.
void game_stop(Game *game);

// Plays one frame, with sound. False if the cart fails.
bool game_step(Game *game, Input input);

// Goes back by up to `frames`, but by fewer if more would hold up the window.
void game_rewind(Game *game, int frames);

// A copy of the run up to the present frame. The game has been started, even if that failed.
Recording game_recording(const Game *game);

static inline uint32_t game_frame(const Game *game) {
  return game->history ? history_frame(game->history) : 0;
}

static inline bool game_is_scripted(const Game *game) {
  return game->script && game_frame(game) < game->script->last_frame;
}

// The cart's own title, or else the name of its file. From malloc.
char *cart_title(const Cart *cart, const char *location);
