#include "tools/standalone/standalone.h"

#include "runtime/cart/pack.h"
#include "runtime/os/file.h"
#include "runtime/os/process.h"
#include "tools/standalone/windows_program.h"
#include "tools/version.h"
#include <string.h>

// Export finds this in a program by its mark, and fills it in. So dusk8 itself starts without
// reading its own file, and a signature can follow the game. The numbers are little-endian.
typedef struct Stamp {
  char mark[32];
  char version[16];
  uint32_t offset; // of the icon, the title and the cart, in that order; 0 in dusk8 itself
  uint32_t title_size, cart_size;
} Stamp;

// Being volatile, the mark is in the program only once, and the compiler assumes no numbers.
static volatile Stamp own_stamp = {"The game in this dusk8 is at:", DUSK8_VERSION};

static Icon own_icon;
static bool has_own_icon;

// Returns where it is; or NULL.
static char *find_stamp(Bytes program, Stamp *stamp) {
  Stamp own = own_stamp;
  char *found = (char *)text_find(program.data, program.size, own.mark);
  if (!found || (size_t)(found - program.data) + sizeof *stamp > program.size) return NULL;
  memcpy(stamp, found, sizeof *stamp);
  return found;
}

bool standalone_make(Bytes *program, const char *path, const Cart *cart, const char *title,
                     const Icon *icon, Error *error) {
  Stamp stamp;
  char *place = find_stamp(*program, &stamp);
  if (!place || stamp.offset != 0 ||
      strncmp(stamp.version, DUSK8_VERSION, sizeof stamp.version) != 0)
    return fail_at(error, ERROR_USAGE, path, 0, "this is not the player of dusk8 " DUSK8_VERSION);
  if (is_windows_program(*program) && !windows_program_dress(*program, title, icon))
    return fail_at(error, ERROR_USAGE, path, 0, "this player is damaged");

  AUTO(Bytes) text = cart_pack(cart);
  stamp.offset = (uint32_t)program->size;
  stamp.title_size = (uint32_t)strlen(title);
  stamp.cart_size = (uint32_t)text.size;
  memcpy(place, &stamp, sizeof stamp);

  text_add_bytes(program, icon, sizeof *icon);
  text_add(program, title);
  text_add_bytes(program, text.data, text.size);
  return true;
}

bool standalone_is_game(Bytes program) {
  Stamp stamp;
  return find_stamp(program, &stamp) && stamp.offset != 0;
}

bool standalone_is_running(void) {
  return own_stamp.offset != 0;
}

static Cart *unpack(const char *path, Bytes program, Error *error) {
  Stamp stamp = own_stamp;
  Cart *cart = NULL;
  if ((uint64_t)stamp.offset + sizeof own_icon + stamp.title_size + stamp.cart_size <=
      program.size) {
    const char *icon = program.data + stamp.offset, *title = icon + sizeof own_icon;
    memcpy(&own_icon, icon, sizeof own_icon);
    has_own_icon = true;
    cart = cart_parse(path_name(path), title + stamp.title_size, stamp.cart_size, error);
    if (!cart) return NULL;
    if (!cart->title) cart->title = text_copy(title, stamp.title_size);
  }
  if (cart && cart->is_packed) return cart;

  cart_free(cart);
  fail_at(error, ERROR_USAGE, path, 0, "the game in this file is damaged: get it again");
  return NULL;
}

Cart *standalone_load_cart(Error *error) {
  AUTO_FREE char *path = process_program();
  AUTO(Bytes) program = {0};
  bool is_read = path ? file_read(path, PROGRAM_SIZE_LIMIT, &program, error)
                      : fail(error, ERROR_USAGE, "the game cannot find its own file");
  return is_read ? unpack(path, program, error) : NULL;
}

const Icon *standalone_icon(void) {
  return has_own_icon ? &own_icon : NULL;
}
