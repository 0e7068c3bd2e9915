#include "tools/running/editor.h"

#include "runtime/os/process.h"
#include <string.h>

// Most take "+LINE PATH", as vi does. These take "PATH:LINE", some after an option.
static const struct {
  const char *name, *option;
} COLON_EDITORS[] = {
    {"code", "--goto"},
    {"codium", "--goto"},
    {"cursor", "--goto"},
    {"subl"},
    {"sublime_text"},
    {"zed"},
    {"zeditor"},
    {"hx"},
    {"helix"},
    {"kate"},
    {"lite-xl"},
};

// As in `"/opt/VS Code/code-insiders" --wait`.
static bool names_program(const char *command, const char *name) {
  for (const char *at = command; (at = strstr(at, name)); at++)
    if ((at == command || strchr("/\\\"' ", at[-1])) && strchr("-.\"' ", at[strlen(name)]))
      return true;
  return false;
}

bool editor_open(const char *path, int line, Error *error) {
  AUTO_FREE char *command = process_variable("VISUAL");
  if (!command) command = process_variable("EDITOR");
  if (!command) return fail(error, ERROR_USAGE, "set VISUAL or EDITOR to open %s:%d", path, line);

  AUTO_FREE char *plus = text_format("+%d", line), *colon = text_format("%s:%d", path, line);
  const char *arguments[3] = {plus, path};
  for (size_t i = 0; i < COUNT_OF(COLON_EDITORS); i++) {
    if (!names_program(command, COLON_EDITORS[i].name)) continue;
    const char *option = COLON_EDITORS[i].option;
    arguments[0] = option ? option : colon;
    arguments[1] = option ? colon : NULL;
  }

  return process_launch(command, arguments, error);
}
