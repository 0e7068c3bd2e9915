#include "tools/command.h"
#include "tools/escape/shell_word.h"
#include "tools/reference/writers.h"
#include "tools/starter.h"

static void print_next_steps(const char *folder) {
  AUTO(Bytes) text = text_begin();
  text_add_format(&text, "Made %s. The game is in its main.lua.\n\n  cd", folder);
  if (folder[0] == '-') text_add(&text, " --");
  write_shell_word(&text, folder);
  text_add(&text, "\n  dusk8 dev .     play it, and draw, compose and code as it runs\n"
                  "  dusk8 test .    run its tests\n");
  text_write_plain(stdout, text.data, text.size);
}

static bool run(const Arguments *arguments, Error *error) {
  const char *folder = arguments->operands[0];
  if (!*folder) return fail(error, ERROR_USAGE, "dusk8 new: NAME is empty");
  if (text_ends_with(folder, ".cart"))
    return fail_at(error, ERROR_USAGE, folder, 0, "a new cart is a folder: leave out the .cart");

  bool written = starter_write_new(folder, error);
  if (written) print_next_steps(folder);
  return written;
}

const Command command_new = {
    .name = "new",
    .order = 15,
    .operands = "NAME",
    .summary = "Make a cart folder to start from",
    .details =
        "NAME is a folder that is new or empty, and gives the cart its title and id. It gets "
        "a small working game:\n\n"
        "  main.lua       the code\n"
        "  sprites.png    the sprite sheet\n"
        "  sound.txt      two effects\n"
        "  test/game.lua  tests, for dusk8 test\n"
        "  palette.gpl    the palette, for Aseprite, GIMP or Krita\n"
        "  .luarc.json    settings for lua-language-server, with the API in " LUALS_STUBS_FOLDER
        "/\n"
        "  .luacheckrc    settings for luacheck",
    .run = run,
};
