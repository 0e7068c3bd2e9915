#include "runtime/player/shelf.h"

#include "runtime/base/list.h"
#include "runtime/base/palette.h"
#include "runtime/os/file.h"
#include <stdlib.h>
#include <string.h>

enum {
  PREVIEW_FRAMES = 90,
  PREVIEW_WORK = 100000000, // a twentieth of what a played cart may spend on one frame
  PREVIEW_WORK_PER_TICK = 5000000,
};

static bool is_cart_folder(const char *path) {
  AUTO_FREE char *main_module = text_format("%s/main.lua", path);
  return path_is_file(main_module);
}

static void add(ShelfCart **row, const char *location) {
  ShelfCart cart = {.location = text_clone(location), .title = cart_title(NULL, location)};
  arrput(*row, cart);
}

static ShelfCart *list_folder(const char *folder) {
  ShelfCart *row = NULL;
  AUTO_TEXTS char **names = NULL;
  if (folder_list(folder, &names, &(Error){0})) arrins(names, 0, text_format("."));
  for (int i = 0; i < arrlen(names); i++) {
    const char *name = names[i];
    AUTO_FREE char *path = text_format("%s/%s", folder, name);
    bool hidden = name[0] == '.' && name[1] != '\0';
    if (!hidden &&
        (is_cart_folder(path) || (text_ends_with(name, ".cart") && path_is_file(path)))) {
      AUTO_FREE char *location = path_real(path);
      if (location) add(&row, location);
    }
  }
  return row;
}

void shelf_fill(Shelf *shelf, const Catalog *catalog, char *const *recent) {
  shelf_free(shelf);
  for (const char *const *name = catalog->built_in; *name; name++)
    add(&shelf->rows[ROW_BUILT_IN], *name);
  for (size_t i = 0; i < arrlenu(recent); i++)
    if (!path_is_absolute(recent[i]) || path_is_file(recent[i]) || is_cart_folder(recent[i]))
      add(&shelf->rows[ROW_RECENT], recent[i]);
  shelf->rows[ROW_FOLDER] = list_folder(catalog->folder);
  if (!catalog->make) return;

  add(&shelf->rows[ROW_STARTERS], "");
  for (const char *const *name = catalog->built_in; *name; name++)
    add(&shelf->rows[ROW_STARTERS], *name);
}

// The launcher shrinks and dims previews, which takes a palette that runs from light to dark.
static uint8_t *take_preview(const Console *console) {
  const uint32_t *palette = console->host.cart->palette;
  uint8_t *preview =
      memcpy(or_abort(malloc(SCREEN_PIXELS)), console_pixels(console), SCREEN_PIXELS);
  if (memcmp(palette, PALETTE, sizeof PALETTE) == 0) return preview;

  for (int i = 0; i < SCREEN_PIXELS; i++)
    preview[i] = (uint8_t)palette_shade_like(palette[preview[i]]);
  return preview;
}

static void end_preview(Shelf *shelf) {
  ShelfCart *cart = shelf->previewing;
  // A cart that runs out of work after drawing something still has that to show.
  bool drew = shelf->console && shelf->console->machine->frame > 1;
  cart->state = drew ? PREVIEW_READY : PREVIEW_NONE;
  if (drew) cart->preview = take_preview(shelf->console);
  console_destroy(shelf->console);
  cart_free(shelf->cart);
  shelf->console = NULL;
  shelf->cart = NULL;
  shelf->previewing = NULL;
}

void shelf_free(Shelf *shelf) {
  if (shelf->previewing) end_preview(shelf);
  for (int row = 0; row < ROW_COUNT; row++) {
    EACH(ShelfCart, cart, shelf->rows[row]) {
      free(cart->location);
      free(cart->title);
      free(cart->author);
      free(cart->preview);
    }
    arrfree(shelf->rows[row]);
  }
  *shelf = (Shelf){0};
}

void shelf_want(Shelf *shelf, ShelfCart *cart) {
  if (!shelf->wanted && cart->state == PREVIEW_PENDING) shelf->wanted = cart;
}

static bool begin_preview(Shelf *shelf, const Catalog *catalog, const ApiTopic *const *api) {
  ShelfCart *cart = shelf->previewing;
  shelf->cart = catalog->load(cart->location, &(Error){0}); // opening it reports any error
  if (!shelf->cart) return false;
  free(cart->title);
  cart->title = cart_title(shelf->cart, cart->location);
  cart->author = text_clone(shelf->cart->author);
  shelf->console =
      console_create(shelf->cart, &(ConsoleOptions){.api = api, .work_limit = PREVIEW_WORK});
  bool started = console_start(shelf->console, STEP_QUIET);
  shelf->work = shelf->console->frame_work;
  return started;
}

// False once the preview is over.
static bool continue_preview(Shelf *shelf) {
  Console *console = shelf->console;
  for (int64_t pause_at = shelf->work + PREVIEW_WORK_PER_TICK; shelf->work < pause_at;) {
    if (!console_step(console, (Input){0}, STEP_QUIET)) return false;
    shelf->work += console->frame_work;
    if (console->machine->frame == PREVIEW_FRAMES || shelf->work > PREVIEW_WORK) return false;
  }
  return true;
}

void shelf_work(Shelf *shelf, const Catalog *catalog, const ApiTopic *const *api) {
  ShelfCart *wanted = shelf->wanted;
  shelf->wanted = NULL;
  if (shelf->previewing) {
    if (!continue_preview(shelf)) end_preview(shelf);
  } else if (wanted) {
    shelf->previewing = wanted;
    if (!begin_preview(shelf, catalog, api)) end_preview(shelf);
  }
}

char *cart_title(const Cart *cart, const char *location) {
  if (cart && cart->title) return text_clone(cart->title);
  const char *name = path_name(location);
  size_t size = strlen(name) - (text_ends_with(name, ".cart") ? strlen(".cart") : 0);
  return text_format("%.*s", (int)size, name);
}
