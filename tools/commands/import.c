#include "runtime/cart/import.h"
#include "runtime/cart/pack.h"
#include "tools/command.h"
#include <string.h>

#include "imported_main.lua.inc"

static void report_parts(const Cart *cart, PartKind kind, const char *ending) {
  int count = 0;
  for (int i = 0; i < PART_COUNTS[kind]; i++)
    count += score_heading(&cart->score, kind, i)->defined;
  printf("%d %s%s%s", count, PART_WORDS[kind], count == 1 ? "" : "s", ending);
}

static void report(const Cart *cart, const char *output) {
  int sprites = 0, tiles = 0;
  for (int i = 0; i < SPRITE_COUNT; i++) sprites += cart->sprites.defined[i];
  for (int i = 0; i < MAP_WIDTH * MAP_HEIGHT; i++)
    tiles += cells_get(&cart->maps->layers->cells, i % MAP_WIDTH, i / MAP_WIDTH) != 0;

  fputs("wrote ", stdout);
  text_write_plain(stdout, output, strlen(output));
  printf(": %d sprite%s, %d map tile%s, ", sprites, sprites == 1 ? "" : "s", tiles,
         tiles == 1 ? "" : "s");
  report_parts(cart, PART_PHRASE, ", ");
  report_parts(cart, PART_CHAIN, " and ");
  report_parts(cart, PART_SONG,
               "\nThe cassette's code is not translated: main.lua only shows these.\n");
}

static bool run(const Arguments *arguments, Error *error) {
  const char *output = option_text(arguments, "output");
  AUTO(Cart) *cart = cart_import(arguments->operands[0], IMPORTED_MAIN_LUA, error);
  bool imported = cart && cart_write_folder(cart, output, error);
  if (imported && cart->warning) command_warn(cart->warning);
  if (imported) report(cart, output);
  return imported;
}

const Command command_import = {
    .name = "import",
    .order = 62,
    .operands = "FOLDER",
    .summary = "Turn a SCRIPT-8 cassette's assets into a cart folder",
    .details =
        "Reads whichever of sprites.json, map.json, phrases.json, chains.json and songs.json "
        "the cassette has. Its code.js is not translated: the new main.lua shows the map and "
        "the sprites, and plays song 0.",
    .options =
        (const Option[]){
            {"output", "FOLDER", "Write this folder, which must be new or empty", 'o', true}, {0}},
    .run = run,
};
