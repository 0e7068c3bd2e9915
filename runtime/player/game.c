#include "runtime/player/game.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/os/file.h"

enum { REWIND_WORK_PER_TICK = 6000000 };

// Only live frames come here, so a seek never reaches the real save.
static bool finish_frame(Game *game, uint32_t saves_before) {
  const Machine *machine = game->console->machine;
  if (machine->save_count != saves_before)
    save_slot_put(&game->save, machine->save, machine->save_size);
  memcpy(game->picture, console_pixels(game->console), sizeof game->picture);
  if (game->console->fault.kind != ERROR_NONE) game->fault = game->console->fault;
  return game->fault.kind == ERROR_NONE;
}

bool game_start(Game *game, ConsoleOptions options) {
  game_stop(game);
  Bytes save = game->script ? game->script->save : game->save.text;
  game->first_save = save.data ? text_format("%s", save.data) : NULL;
  options.save = game->first_save;
  options.save_size = save.size;
  game->console = console_create(game->cart, &options);
  if (game->prepare) game->prepare(game->console, game->prepare_context);
  uint32_t saves_before = game->console->machine->save_count;
  if (console_start(game->console, STEP_PLAIN) && console_check_callbacks(game->console))
    game->history = history_create(game->console, game->script);
  return finish_frame(game, saves_before);
}

void game_stop(Game *game) {
  history_destroy(game->history);
  console_destroy(game->console);
  free(game->first_save);
  game->first_save = NULL;
  game->history = NULL;
  game->console = NULL;
  game->fault.kind = ERROR_NONE;
}

bool game_step(Game *game, Input input) {
  uint32_t frame = game_frame(game);
  if (game_is_scripted(game)) input = recording_input_at(game->script, frame + 1);
  history_seek(game->history, frame); // after a rewind, the console is elsewhere
  uint32_t saves_before = game->console->machine->save_count;
  history_step(game->history, input, STEP_SOUND);
  return finish_frame(game, saves_before);
}

void game_rewind(Game *game, int frames) {
  int64_t limit = history_replayed_work(game->history) + REWIND_WORK_PER_TICK;
  for (int i = 0; i < frames && history_replayed_work(game->history) < limit; i++)
    if (history_step_back(game->history)) game->fault.kind = ERROR_NONE;
  history_picture(game->history, game_frame(game), game->picture);
}

Recording game_recording(const Game *game) {
  return game->history ? history_recording(game->history)
                       : replay_begin(game->console, NULL, false).run;
}

char *cart_title(const Cart *cart, const char *location) {
  if (cart && cart->title) return text_format("%s", cart->title);
  const char *name = path_name(location);
  size_t size = strlen(name) - (text_ends_with(name, ".cart") ? strlen(".cart") : 0);
  return text_format("%.*s", (int)size, name);
}
