// Any bytes as a save file, and as the value in one whose checksum is right. What the validator
// accepts, loadData must load; and what saveData makes of that must be valid and canonical.
#include "api/api.h"
#include "api/support/save_data.h"
#include "runtime/cart/save.h"
#include "runtime/console/console.h"
#include "runtime/script/script.h"
#include "test/fuzz/fuzz.h"

// Spelt canonically, no value this small can outgrow a save.
enum { SIZE_LIMIT = SAVE_VALUE_LIMIT / 8 };

static Error error;

static int load_and_save_twice(lua_State *L) {
  save_data_push(L, *(const Span *)lua_touserdata(L, 1));
  Span first = save_data_encode(L, 2);
  REQUIRE(save_check(first.text, first.size, &error));
  first.text = lua_pushlstring(L, first.text, first.size);
  save_data_push(L, first);
  Span second = save_data_encode(L, 4);
  REQUIRE(first.size == second.size && memcmp(first.text, second.text, first.size) == 0);
  return 0;
}

static void load_if_valid(Span text) {
  static Console *console;
  if (!console)
    console =
        console_create(cart_parse("empty", "", 0, &error), &(ConsoleOptions){.api = api_topics});
  if (!save_check(text.text, text.size, &error)) return;
  work_left = CONSOLE_WORK_LIMIT;
  REQUIRE(script_protect(console->machine, load_and_save_twice, &text, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static char text[SAVE_SIZE_LIMIT];
  if (size > SIZE_LIMIT) return 0;
  load_if_valid((Span){(const char *)data, size});
  Span value = span_trim((Span){(const char *)data, size});
  save_walk(value, NULL, NULL); // in place, where a read past the end shows
  memcpy(text + SAVE_HEAD_SIZE, value.text, value.size);
  load_if_valid((Span){text, save_seal(text, value.size)});
  return 0;
}
