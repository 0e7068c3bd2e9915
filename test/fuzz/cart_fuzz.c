// Any bytes as a .cart file, and as each file of a folder that has a format of its own.
#include "runtime/base/list.h"
#include "runtime/cart/files.h"
#include "runtime/cart/pack.h"
#include "test/fuzz/fuzz.h"
#include <string.h>

static Error error;

static void require_survives_packing(const Cart *cart) {
  Bytes packed = cart_pack(cart);
  Cart *again = cart_parse("packed", packed.data, packed.size, &error);
  REQUIRE(again && again->is_packed);
  REQUIRE(cart_digest(again) == cart_digest(cart));
  REQUIRE(cart_is_plain(cart) || cart_is_same(again, cart));
  Bytes repacked = cart_pack(again);
  REQUIRE(strcmp(packed.data, repacked.data) == 0);
  free(repacked.data);
  cart_free(again);
  free(packed.data);
}

static void read_as_cart(Bytes text) {
  Cart *cart = cart_parse("fuzzed", text.data, text.size, &error);
  if (!cart) {
    REQUIRE(error.kind == ERROR_CART && strncmp(error.message, "fuzzed:", 7) == 0);
    return;
  }
  for (size_t i = 0; i < arrlenu(cart->modules); i++)
    REQUIRE(cart->modules[i].file[0] != '/' && !strstr(cart->modules[i].file, ".."));
  require_survives_packing(cart);
  // Once more through the writers, which a folder's PNG and CSV take.
  for (ptrdiff_t i = 0; i < arrlen(cart->sources); i++) {
    free(cart->sources[i].typed.data);
    cart->sources[i].typed.data = NULL;
  }
  require_survives_packing(cart);
  cart_free(cart);
}

// Two tiles: one of a single colour, and a blank one.
static const char TILES[] =
    "\211\120\116\107\015\012\032\012\000\000\000\015\111\110\104\122\000\000\000\020\000\000\000"
    "\010\001\000\000\000\000\330\015\102\072\000\000\000\002\164\122\116\123\000\000\166\223\315"
    "\070\000\000\000\016\111\104\101\124\170\234\143\370\317\300\200\015\001\000\143\264\007\371"
    "\034\042\037\320\000\000\000\000\111\105\116\104\256\102\140\202";

static void put(CartFiles *files, const char *file, const char *text) {
  files->write(files, file, (Bytes){(char *)text, strlen(text)}, &error);
}

// `map` is a map.tmx that leads to the file; or NULL.
static void read_in_folder(Bytes text, const char *file, const char *map) {
  CartFiles *files = cart_files_in_memory("game");
  put(files, "main.lua", "-- palette: a.hex\nloadMap(Grid.image())");
  files->write(files, "tiles.png", (Bytes){(char *)TILES, sizeof TILES - 1}, &error);
  if (map) put(files, "map.tmx", map);
  files->write(files, file, text, &error);
  Cart *cart = cart_read(files, &error);
  REQUIRE(cart || strncmp(error.message, "game", 4) == 0);
  if (cart) require_survives_packing(cart);
  cart_free(cart);
  cart_files_free(files);
}

#define MAP_WITH(source)                                                                           \
  "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"               \
  "<tileset firstgid='1' source='" source                                                          \
  "'/><layer width='2' height='1'><data>1,2</data></layer>"                                        \
  "<objectgroup><object gid='1' template='" source "'/></objectgroup></map>"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes text = {(char *)data, size};
  char first = size > 0 ? text.data[0] : '\0';
  if (first == '<' || first == '{') {
    read_in_folder(text, first == '<' ? "map.tmx" : "maps/a.tmj", NULL);
    read_in_folder(text, first == '<' ? "a.tsx" : "a.tsj",
                   first == '<' ? MAP_WITH("a.tsx") : MAP_WITH("a.tsj"));
  } else if (first == '\x89') {
    read_in_folder(text, "sprites.png", NULL);
    read_in_folder(text, "images/a.png", NULL);
  } else {
    read_in_folder(text, "map.csv", NULL);
    read_in_folder(text, "a.hex", NULL);
  }
  read_as_cart(text);
  return 0;
}
