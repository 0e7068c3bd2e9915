// Any bytes as an input file. What is read must be written so that it reads the same again.
#include "runtime/base/list.h"
#include "runtime/cart/save.h"
#include "runtime/machine/recording.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static Error error;
  Recording first, second;
  if (!recording_parse("fuzzed", (const char *)data, size, &first, &error)) {
    REQUIRE(error.kind == ERROR_CART && strncmp(error.message, "fuzzed:", 7) == 0);
    return 0;
  }
  REQUIRE(!first.save.data || save_check(first.save.data, first.save.size, &error));
  Bytes text = recording_format(&first);
  REQUIRE(recording_parse("written", text.data, text.size, &second, &error));
  REQUIRE(first.seed == second.seed && first.last_frame == second.last_frame);
  REQUIRE(arrlen(first.changes) == arrlen(second.changes));
  for (size_t i = 0; i < arrlenu(first.changes); i++)
    REQUIRE(
        input_equals(recording_input_at(&second, first.changes[i].frame), first.changes[i].input));
  Bytes again = recording_format(&second);
  REQUIRE(strcmp(text.data, again.data) == 0);
  free(again.data);
  free(text.data);
  recording_free(&first);
  recording_free(&second);
  return 0;
}
