#include "tools/reference/help.h"
#include "tools/command.h"
#include "tools/reference/writers.h"

#include <string.h>

static const struct {
  const char *name;
  void (*write)(Bytes *out);
} formats[] = {
    {"markdown", write_api_reference},
    {"cheat-sheet", write_cheat_sheet},
    {"luals", write_luals_stubs},
    {"luarc", write_luals_settings},
    {"luacheck", write_luacheck_settings},
    {"man", write_manual_page},
    {"bash", write_bash_completion},
    {"zsh", write_zsh_completion},
    {"fish", write_fish_completion},
    // Only for linting the console's own carts, so help does not list them.
    {"luals-system", write_luals_system_stubs},
    {"luacheck-system", write_luacheck_system_settings},
};

static bool run(const Arguments *arguments, Error *error) {
  const char *name = arguments->operand_count > 0 ? arguments->operands[0] : NULL;
  const char *format = option_text(arguments, "format");
  if (!format) return help_show(name, error);
  if (name) return fail(error, ERROR_USAGE, "dusk8 help takes a NAME or --format, not both");
  for (size_t i = 0; i < COUNT_OF(formats); i++) {
    if (strcmp(formats[i].name, format) != 0) continue;
    AUTO(Bytes) text = text_begin();
    formats[i].write(&text);
    fputs(text.data, stdout);
    return true;
  }
  return fail(error, ERROR_USAGE, "There is no format '%.100s'. dusk8 help help lists them.",
              format);
}

const Command command_help = {
    .name = "help",
    .order = 1000,
    .operands = "[NAME]",
    .summary = "Explain a command, or any part of the API",
    .details = "Letter case does not matter, and a method can go without its type: `circfill`, "
               "`flood`.\n\n"
               "--format prints one of these files instead:\n\n"
               "  markdown         the API reference\n"
               "  cheat-sheet      the API on one page, in Markdown\n"
               "  luals            stubs for lua-language-server: " LUALS_STUBS_FOLDER "/api.lua\n"
               "  luarc            its settings: .luarc.json\n"
               "  luacheck         settings for luacheck: .luacheckrc\n"
               "  man              the manual page\n"
               "  bash, zsh, fish  a completion script",
    .options =
        (const Option[]){
            {"format", "FORMAT", "Print a file made from the API and the commands"},
            {0},
        },
    .run = run,
};
