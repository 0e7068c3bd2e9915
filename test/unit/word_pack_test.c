#include "runtime/machine/word_pack.h"

#include "runtime/base/random.h"
#include "test/unit/unit.h"

enum { COUNT = 512 };

static size_t round_trip(const uint64_t *words) {
  uint8_t packed[WORD_PACK_ROOM(COUNT)];
  uint64_t unpacked[COUNT];
  size_t size = word_pack(packed, words, COUNT);
  assert_in_range(size, 1, sizeof packed);
  word_unpack(unpacked, packed, COUNT);
  assert_memory_equal(unpacked, words, sizeof unpacked);
  return size;
}

TEST(any_words_come_back) {
  Random random = {1};
  uint64_t words[COUNT];
  for (int trial = 0; trial < 300; trial++) {
    for (int i = 0; i < COUNT; i++) {
      words[i] = random_next(&random);
      for (int thinning = trial % 10; thinning > 0; thinning--) words[i] &= random_next(&random);
    }
    round_trip(words);
  }
}

TEST(objects_of_any_size_that_differ_in_a_byte_pack_small) {
  Random random = {2};
  uint64_t words[COUNT];
  for (int size = 1; size <= 16; size++) {
    for (int i = 0; i < COUNT; i++)
      words[i] = i < size ? random_next(&random) : words[i - size] ^ (i % size ? 0 : 0x300);
    assert_in_range(round_trip(words), 0, 1 + COUNT / 8 + 9 * size + 2 * COUNT / size);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_words_come_back),
      cmocka_unit_test(objects_of_any_size_that_differ_in_a_byte_pack_small),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
