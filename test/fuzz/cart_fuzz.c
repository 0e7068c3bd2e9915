// Any bytes as a .cart file, and as the two files of a folder that have formats of their own.
#include "runtime/cart/map_text.h"
#include "runtime/cart/pack.h"
#include "runtime/cart/sprites_png.h"
#include "test/fuzz/fuzz.h"

static Error error;

static void require_survives_packing(const Cart *cart) {
  Bytes packed = cart_pack(cart);
  Cart *again = cart_parse("packed", packed.data, packed.size, &error);
  REQUIRE(again && again->is_packed);
  REQUIRE(cart_digest(again) == cart_digest(cart));
  Bytes repacked = cart_pack(again);
  REQUIRE(strcmp(packed.data, repacked.data) == 0);
  free(repacked.data);
  cart_free(again);
  free(packed.data);
}

static void read_as_cart(Span text) {
  Cart *cart = cart_parse("fuzzed", text.text, text.size, &error);
  if (!cart) {
    REQUIRE(error.kind == ERROR_CART && strncmp(error.message, "fuzzed:", 7) == 0);
    return;
  }
  for (size_t i = 0; i < cart->module_count; i++)
    REQUIRE(cart->modules[i].file[0] != '/' && !strstr(cart->modules[i].file, ".."));
  require_survives_packing(cart);
  // Once more through the writers, which a folder's PNG and CSV take.
  for (int asset = 0; asset < ASSET_COUNT; asset++) {
    free(cart->typed[asset].data);
    cart->typed[asset].data = NULL;
  }
  require_survives_packing(cart);
  cart_free(cart);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static SpriteSheet sheet;
  static TileMap map;
  Span text = {(const char *)data, size};
  read_as_cart(text);
  sprites_decode_png("sprites.png", text, &sheet, &(ImageFacts){0}, &error);
  Bytes clean;
  if (!text_clean("map.csv", text, &clean, &error)) return 0;
  map_parse_csv(&(Lines){"map.csv", 0, span_of_bytes(clean), &error}, &map);
  free(clean.data);
  return 0;
}
