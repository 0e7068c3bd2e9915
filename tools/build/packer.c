// packer PACKED_FOLDER TABLE.inc CART...
//
// Packs the games into PACKED_FOLDER, and writes all the carts as the table that builtin_carts.c
// includes. It runs on the build machine. Files that would not change keep their times, so make can
// run it on every build and still rebuild nothing.
#include "runtime/cart/pack.h"
#include "runtime/os/file.h"
#include <string.h>

static bool write_if_changed(const char *path, Bytes content, Error *error) {
  AUTO(Bytes) old = {0};
  bool same = file_read(path, content.size, &old, error) && old.size == content.size &&
              memcmp(old.data, content.data, old.size) == 0;
  return same || file_write(path, content.data, content.size, error);
}

// A cart that is already one file stays as its author wrote it.
static bool read_as_text(const char *path, Bytes *text, Error *error) {
  AUTO(Cart) *cart = cart_load(path, error);
  if (!cart) return false;
  if (cart->warning) fprintf(stderr, "warning: %s\n", cart->warning);
  if (!path_is_folder(path)) return file_read(path, CART_SIZE_LIMIT, text, error);
  *text = cart_pack(cart);
  return true;
}

// Every system cart has the module `ui`.
static bool add_ui(Bytes *text, Error *error) {
  AUTO(Bytes) ui = {0};
  if (!file_read("carts/system/ui.lua", CART_SIZE_LIMIT, &ui, error)) return false;

  text_add_format(text, "--[====[module ui.lua\n%s]====]\n", ui.data);
  return true;
}

static void write_literal(Bytes *table, const char *text, size_t size) {
  text_add_char(table, '"');
  for (size_t i = 0; i < size; i++) {
    uint8_t byte = (uint8_t)text[i];
    // "?" could start a trigraph.
    if (byte == '\n')
      text_add(table, "\\n\"\n\"");
    else if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
      text_add_format(table, "\\%03o", byte);
    else
      text_add_char(table, byte);
  }
  text_add(table, "\",\n");
}

static bool add_cart(Bytes *table, const char *path, const char *packed_folder, Error *error) {
  AUTO(Bytes) text = {0};
  if (!read_as_text(path, &text, error)) return false;
  bool is_system = text_starts_with(path, "carts/system/");
  if (is_system && !add_ui(&text, error)) return false;
  bool is_example = text_starts_with(path, "carts/examples/");
  const char *name = path_name(path);
  text_add_char(table, '{');
  write_literal(table, name, strlen(name) - (text_ends_with(name, ".cart") ? strlen(".cart") : 0));
  write_literal(table, text.data, text.size);
  text_add_format(table, "%zu, %d},\n", text.size, is_system);
  AUTO_FREE char *packed = text_format("%s/%s.cart", packed_folder, name);
  return is_system || is_example || write_if_changed(packed, text, error);
}

int main(int argc, char **argv) {
  static Error error;
  if (argc < 3) {
    fputs("usage: packer PACKED_FOLDER TABLE.inc CART...\n", stderr);
    return 2;
  }
  AUTO(Bytes) text = text_begin();
  text_add(&text, "const BuiltinCart builtin_carts[] = {\n");
  bool ok = true;
  for (int i = 3; ok && i < argc; i++) ok = add_cart(&text, argv[i], argv[1], &error);
  text_add(&text, "{0}};\n");
  ok = ok && write_if_changed(argv[2], text, &error);
  return ok ? 0 : error_report(&error, stderr);
}
