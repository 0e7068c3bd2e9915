#include "runtime/os/file.h"
#include "tools/command.h"
#include "tools/installed.h"
#include "tools/outputs.h"

enum { PAGE_SIZE_LIMIT = 64 << 20 };

static bool run(const Arguments *arguments, Error *error) {
  const char *output = option_text(arguments, "output");
  if (!output_check(output, OUTPUT_STUDIO_PAGE, error)) return false;

  AUTO_FREE char *path = installed_file("web/studio.html");
  if (!path)
    return fail(error, ERROR_USAGE,
                "this dusk8 has no web studio: run `make web` in its source folder, then install "
                "again");

  AUTO(Bytes) page = {0};
  return file_read(path, PAGE_SIZE_LIMIT, &page, error) &&
         file_write(output, page.data, page.size, error);
}

const Command command_studio = {
    .name = "studio",
    .order = 25,
    .operands = "",
    .summary = "Write one web page for making carts in a browser",
    .details = "The page has a code editor beside the running game, and the editors and tools of "
               "`dusk8 dev`. It tests, exports and shares carts, and keeps them in the browser. It "
               "works from a disk or any static host, and needs no network.",
    .options = (const Option[]){{"output", "FILE.html", "Write this file", 'o', true}, {0}},
    .run = run,
};
