#include "runtime/dev/source.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

const Module *source_module(const Cart *cart, const char *file) {
  const Module *module = cart_module_named(cart, file);
  return module ? module : cart->modules;
}

static size_t next_line(Bytes text, size_t at) {
  at += strcspn(text.data + at, "\r\n");
  return MIN(at + (strncmp(text.data + at, "\r\n", 2) == 0 ? 2 : 1), text.size);
}

size_t source_line_start(Bytes text, int line) {
  size_t mark = strlen(BYTE_ORDER_MARK);
  size_t at = strncmp(text.data, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
  while (--line > 0 && at < text.size) at = next_line(text, at);
  return at;
}

// The line that opens the module's block, as "--[=[module bat.lua" does; or 0.
static int find_block(Bytes text, const Module *module) {
  AUTO_FREE char *opening = text_format("[module %s", module->file);
  for (size_t at = 0, line = 1; at < text.size; at = next_line(text, at), line++) {
    if (!text_starts_with(text.data + at, "--[")) continue;
    const char *rest = text.data + at + 3;
    if (text_starts_with(rest + strspn(rest, "="), opening)) return (int)line;
  }
  return 0;
}

bool source_find_saved(CartFiles *files, const Module *module, int line, SavedLine *saved,
                       Error *error) {
  if (!files)
    return fail(error, ERROR_USAGE, "a built-in cart has no files: dusk8 unpack makes them");
  *saved = (SavedLine){files->is_one_file ? "main.lua" : module->file, .line = line};
  if (!files->read(files, saved->file, CART_SIZE_LIMIT, &saved->content, error)) return false;

  if (strcmp(saved->file, module->file) != 0) saved->line += find_block(saved->content, module);
  return true;
}
