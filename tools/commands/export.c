#include "runtime/cart/lines.h"
#include "runtime/cart/pack.h"
#include "runtime/os/file.h"
#include "runtime/os/process.h"
#include "runtime/player/shelf.h"
#include "tools/cart_checks.h"
#include "tools/command.h"
#include "tools/escape/base64.h"
#include "tools/escape/markup.h"
#include "tools/outputs.h"
#include <stdlib.h>
#include <string.h>

enum { PLAYER_SIZE_LIMIT = 64 << 20, COMPRESSION_EFFORT = 64 };

// stb_image_write has this for PNG, and leaves it out of its header's declarations.
unsigned char *stbi_zlib_compress(unsigned char *data, int size, int *packed_size, int effort);

// As base64 the cart holds nothing that HTML could take for markup.
static void write_cart(Bytes *page, const Cart *cart) {
  Bytes text = cart_pack(cart);
  int size = 0;
  char *packed =
      or_abort(stbi_zlib_compress((uint8_t *)text.data, (int)text.size, &size, COMPRESSION_EFFORT));
  base64_write(page, (Bytes){packed, (size_t)size});
  free(packed);
  free(text.data);
}

// One pass, so that a title which looks like a place stays a title.
static bool fill_in(Bytes *page, Bytes player, const Cart *cart, const char *title) {
  bool has_cart = false;
  for (Span rest = span_of_bytes(player); rest.size > 0;) {
    if (span_take_prefix(&rest, "{{title}}")) {
      markup_write(page, title);
    } else if (span_take_prefix(&rest, "{{author}}")) {
      markup_write(page, cart->author ? cart->author : "");
    } else if (span_take_prefix(&rest, "{{cart}}")) {
      write_cart(page, cart);
      has_cart = true;
    } else {
      text_add_char(page, *rest.text);
      rest = span_after(rest, 1);
    }
  }
  return has_cart;
}

// Found from the command's own path, so that an installed tree can move. From malloc; or NULL.
static char *find_player(Error *error) {
  // From PREFIX/bin/, from build/, and from a folder such as build/headless/.
  static const char *const places[] = {"../share/dusk8/web", "web", "../web"};
  char *command = process_program(), *path = NULL;
  char *folder = command ? path_parent(command) : NULL;
  for (size_t i = 0; folder && i < COUNT_OF(places); i++) {
    path = text_format("%s/%s/player.html", folder, places[i]);
    if (path_is_file(path)) break;
    free(path);
    path = NULL;
  }
  free(folder);
  free(command);
  if (!path)
    fail(error, ERROR_USAGE,
         "this dusk8 has no web player: run `make web` in its source folder, then install again");
  return path;
}

static char *page_title(const Cart *cart, const char *name) {
  char *path = path_real(name); // so that "." and "snake/" have a name too
  char *title = cart_title(cart, path ? path : name);
  free(path);
  return title;
}

static bool write_page(const Cart *cart, const char *name, const char *player_path,
                       const char *output, Error *error) {
  if (path_is_same(output, name) || path_is_same(output, player_path))
    return fail(error, ERROR_USAGE, "%s: refusing to write over the input", output);
  if (!output_check(output, OUTPUT_GAME_PAGE, error)) return false;
  Bytes player;
  if (!file_read(player_path, PLAYER_SIZE_LIMIT, &player, error)) return false;
  char *title = page_title(cart, name);
  Bytes page = text_begin();
  bool filled = fill_in(&page, player, cart, title);
  bool written = filled ? file_write(output, page.data, page.size, error)
                        : fail(error, ERROR_USAGE, "%s: damaged: run `make web`", player_path);
  free(page.data);
  free(title);
  free(player.data);
  return written;
}

static bool run(const Arguments *arguments, Error *error) {
  const char *name = arguments->operands[0], *output = option_text(arguments, "output");
  Cart *cart = command_load_cart(name, error);
  char *player = cart && cart_check_syntax(cart, error) ? find_player(error) : NULL;
  bool written = player && write_page(cart, name, player, output, error);
  free(player);
  cart_free(cart);
  return written;
}

const Command command_export = {
    .name = "export",
    .order = 80,
    .operands = "CART",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Turn a cart into one web page that plays it",
    .details = "The page holds the console and the cart, and needs no network. It has sound, "
               "saves, rewind and fullscreen, and takes keys, gamepads, the mouse and touch.\n\n"
               "For itch.io, upload the file to a project of the kind HTML.",
    .options = (const Option[]){{"output", "FILE.html", "Write this file", 'o', true}, {0}},
    .run = run,
};
