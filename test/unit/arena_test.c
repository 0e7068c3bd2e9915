#include "test/unit/unit.h"

#include "runtime/base/arena.h"
#include "runtime/base/random.h"
#include <string.h>

typedef struct Block {
  uint8_t *bytes;
  size_t size;
} Block;

static void assert_filled(const uint8_t *bytes, size_t size, uint8_t value) {
  size_t same = 0;
  while (same < size && bytes[same] == value) same++;
  assert_int_equal(same, size);
}

TEST(blocks_keep_their_bytes_through_any_mix_of_calls) {
  Arena *arena = arena_create();
  Random random = {1};
  Block blocks[255] = {{0}};
  for (int round = 0; round < 20000; round++) {
    int which = random_between(&random, 0, COUNT_OF(blocks) - 1);
    Block *block = &blocks[which];
    size_t size = random_up_to(&random, (uint64_t)1 << random_between(&random, 0, 14));
    if (round % 3 == 0) {
      arena_free(arena, block->bytes, block->size);
      *block = (Block){0};
      continue;
    }
    size_t kept = MIN(size, block->size);
    *block = (Block){arena_resize(arena, block->bytes, block->size, size), size};
    assert_non_null(block->bytes);
    assert_int_equal((uintptr_t)block->bytes % 8, 0);
    assert_filled(block->bytes, kept, (uint8_t)(which + 1));
    assert_filled(block->bytes + kept, size - kept, 0);
    memset(block->bytes, which + 1, size);
  }
  arena_destroy(arena);
}

TEST(freed_small_blocks_make_room_for_a_large_one) {
  Arena *arena = arena_create();
  void *chain = NULL;
  for (void **block; (block = arena_alloc(arena, 600));) {
    *block = chain;
    chain = block;
  }
  assert_int_equal(arena_bytes_used(arena), ARENA_SIZE);
  while (chain) {
    void *next = *(void **)chain;
    arena_free(arena, chain, 600);
    chain = next;
  }
  assert_true(arena_bytes_used(arena) <= (size_t)3 * ARENA_PAGE_SIZE);
  assert_non_null(arena_alloc(arena, 60 << 20));
  arena_destroy(arena);
}

TEST(requests_past_the_limit_fail_and_lose_nothing) {
  Arena *arena = arena_create();
  uint8_t *block = arena_alloc(arena, 10000);
  block[9999] = 7;
  assert_null(arena_alloc(arena, UINT64_MAX));
  assert_null(arena_resize(arena, block, 10000, ARENA_SIZE - 1));
  assert_int_equal(block[9999], 7);
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_keep_their_bytes_through_any_mix_of_calls),
      cmocka_unit_test(freed_small_blocks_make_room_for_a_large_one),
      cmocka_unit_test(requests_past_the_limit_fail_and_lose_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
