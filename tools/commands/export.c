#include "runtime/cart/lines.h"
#include "runtime/cart/pack.h"
#include "runtime/os/file.h"
#include "runtime/os/process.h"
#include "runtime/output/png.h"
#include "runtime/player/shelf.h"
#include "tools/cart_checks.h"
#include "tools/command.h"
#include "tools/escape/base64.h"
#include "tools/escape/markup.h"
#include "tools/installed.h"
#include "tools/outputs.h"
#include "tools/standalone/icon.h"
#include "tools/standalone/standalone.h"
#include <stdlib.h>
#include <string.h>

enum { COMPRESSION_EFFORT = 64 };

typedef enum System { SYSTEM_WEB, SYSTEM_WINDOWS, SYSTEM_LINUX, SYSTEM_COUNT } System;

// The name is also that of the make target for the player. A program's file begins with `magic`.
static const struct {
  const char *name, *player, *magic;
} SYSTEMS[] = {{"web", "web/player.html"},
               {"windows", "windows/dusk8.exe", "MZ"},
               {"linux", "linux/dusk8", "\177ELF"}};

// As base64 the cart holds nothing that HTML could take for markup.
static void write_cart(Bytes *page, const Cart *cart) {
  AUTO(Bytes) text = cart_pack(cart);
  AUTO(Bytes) packed = png_deflate(text.data, (int)text.size, COMPRESSION_EFFORT);
  base64_write(page, packed);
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

static bool choose_system(const Arguments *arguments, System *system, Error *error) {
  const char *name = option_text(arguments, "for"),
             *ending = strrchr(option_text(arguments, "output"), '.');
  if (!name) name = ending && text_same_letters(ending, ".exe") ? "windows" : "web";
  for (*system = 0; *system < SYSTEM_COUNT; ++*system)
    if (text_same_letters(name, SYSTEMS[*system].name)) return true;
  return fail(error, ERROR_USAGE, "dusk8 export: --for is web, windows or linux, not '%s'", name);
}

// This program's path, if it is a player for the system; or NULL.
static char *find_self(System system) {
  const char *magic = SYSTEMS[system].magic;
  AUTO_FREE char *path = magic && WINDOW_IS_BUILT_IN ? process_program() : NULL;
  AUTO(Bytes) start = {0};
  bool fits = path && file_read_start(path, strlen(magic), &start, &(Error){0}) &&
              strcmp(start.data, magic) == 0;
  return fits ? text_clone(path) : NULL;
}

// From malloc; or NULL.
static char *find_player(System system, Error *error) {
  char *path = installed_file(SYSTEMS[system].player);
  if (!path) path = find_self(system);
  if (!path)
    fail(error, ERROR_USAGE,
         "this dusk8 has no %s player: run `make %s` in its source folder, then install again",
         SYSTEMS[system].name, SYSTEMS[system].name);
  return path;
}

static char *game_title(const Cart *cart, const char *name) {
  AUTO_FREE char *path = path_real(name); // so that "." and "snake/" have a name too
  return cart_title(cart, path ? path : name);
}

typedef struct Export {
  const Cart *cart;
  const char *output, *icon, *title, *player_path;
  Bytes *player;
} Export;

static bool write_page(const Export *export, Error *error) {
  AUTO(Bytes) page = text_begin();
  return fill_in(&page, *export->player, export->cart, export->title)
             ? file_write(export->output, page.data, page.size, error)
             : fail_at(error, ERROR_USAGE, export->player_path, 0, "damaged: run `make web`");
}

static bool write_program(const Export *export, Error *error) {
  Icon icon;
  if (!export->icon)
    icon_from_screen(export->cart, &icon);
  else if (!icon_read(export->icon, &icon, error))
    return false;

  Bytes *program = export->player;
  return standalone_make(program, export->player_path, export->cart, export->title, &icon, error) &&
         file_write_program(export->output, program->data, program->size, error);
}

static bool export_cart(const Arguments *arguments, const Cart *cart, System system, Error *error) {
  const char *name = arguments->operands[0], *output = option_text(arguments, "output");
  AUTO_FREE char *player_path = find_player(system, error);
  if (!player_path) return false;
  if (path_is_same(output, name) || path_is_same(output, player_path))
    return fail_at(error, ERROR_USAGE, output, 0, "refusing to write over the input");

  AUTO(Bytes) player = {0};
  if (!output_check(output, system == SYSTEM_WEB ? OUTPUT_GAME_PAGE : OUTPUT_GAME_PROGRAM, error) ||
      !file_read(player_path, PROGRAM_SIZE_LIMIT, &player, error))
    return false;

  AUTO_FREE char *title = game_title(cart, name);
  Export export = {cart, output, option_text(arguments, "icon"), title, player_path, &player};
  return system == SYSTEM_WEB ? write_page(&export, error) : write_program(&export, error);
}

static bool run(const Arguments *arguments, Error *error) {
  System system;
  if (!choose_system(arguments, &system, error)) return false;
  if (system == SYSTEM_WEB && option_text(arguments, "icon"))
    return fail(error, ERROR_USAGE, "dusk8 export: --icon is for a program, not a page");

  AUTO(Cart) *cart = command_load_cart(arguments->operands[0], error);
  return cart && cart_check_syntax(cart, error) && export_cart(arguments, cart, system, error);
}

static const Option options[] = {
    {"output", "FILE", "Write this file", 'o', true},
    {"for", "SYSTEM", "web, windows or linux (default: windows for a FILE.exe, or else web)"},
    {"icon", "FILE.png", "Give a program this square icon (default: the game's title screen)"},
    {0},
};

const Command command_export = {
    .name = "export",
    .order = 80,
    .operands = "CART",
    .summary = "Turn a cart into one web page or program that plays it",
    .details = "A page holds the console and the cart, and needs no network. It has sound, "
               "saves, rewind and fullscreen, and takes keys, gamepads, the mouse and touch. "
               "For itch.io, upload the file to a project of the kind HTML.\n\n"
               "A program opens straight into the game, with its title and icon, and takes the "
               "options of `dusk8 run`.",
    .options = options,
    .run = run,
};
