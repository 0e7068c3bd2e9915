#include "runtime/machine/snapshot.h"

#include "runtime/base/error.h"
#include <stdlib.h>
#include <string.h>

#ifdef POISONING
// A page's poison is part of its state: one byte of AddressSanitizer's shadow for every eight.
enum { SHADOW_SIZE = ARENA_PAGE_SIZE / 8 };
#else
enum { SHADOW_SIZE = 0 };
#endif

typedef struct Page {
  size_t references;
  size_t number; // its place in the arena
  uint64_t words[(ARENA_PAGE_SIZE + SHADOW_SIZE) / 8];
} Page;

struct Snapshot {
  size_t added_bytes;
  size_t count;
  Page *pages[]; // in order of number
};

#ifdef POISONING
// Volatile keeps the compiler from calling memcpy, which would object to the poison.
__attribute__((no_sanitize_address)) static void copy_words(volatile uint64_t *to,
                                                            const uint64_t *from, size_t size) {
  for (size_t i = 0; i < size / 8; i++) to[i] = from[i];
}

static uint64_t *shadow_of(const void *memory) {
  size_t scale, offset;
  __asan_get_shadow_mapping(&scale, &offset);
  return (uint64_t *)(((uintptr_t)memory >> scale) + offset); // NOLINT(performance-no-int-to-ptr)
}

// The page as a snapshot stores it.
static const void *read_page(const void *memory) {
  static Page copy;
  copy_words(copy.words, memory, ARENA_PAGE_SIZE);
  copy_words(copy.words + ARENA_PAGE_SIZE / 8, shadow_of(memory), SHADOW_SIZE);
  return copy.words;
}

static void write_page(void *memory, const Page *page) {
  copy_words(memory, page->words, ARENA_PAGE_SIZE);
  copy_words(shadow_of(memory), page->words + ARENA_PAGE_SIZE / 8, SHADOW_SIZE);
}

static void poison_all_but_the_head(Arena *arena) {
  for (size_t number = 1; number < ARENA_PAGES; number++)
    if (arena_page_in_use(arena, number))
      POISON((char *)arena + number * ARENA_PAGE_SIZE, ARENA_PAGE_SIZE);
}
#else
#define read_page(memory) (memory)
#define write_page(memory, page) memcpy(memory, (page)->words, ARENA_PAGE_SIZE)
#define poison_all_but_the_head(arena) ((void)(arena))
#endif

static size_t index_size(size_t count) {
  return sizeof(Snapshot) + count * sizeof(Page *);
}

// `earlier` is the same page in an earlier snapshot, or NULL.
static void add_page(Snapshot *snapshot, const Arena *arena, size_t number, Page *earlier) {
  const void *content = read_page((const char *)arena + number * ARENA_PAGE_SIZE);
  Page *page = earlier;
  if (!page || memcmp(page->words, content, sizeof page->words) != 0) {
    page = or_abort(malloc(sizeof *page));
    page->references = 0;
    page->number = number;
    memcpy(page->words, content, sizeof page->words);
    snapshot->added_bytes += sizeof *page;
  }
  page->references++;
  snapshot->pages[snapshot->count++] = page;
}

Snapshot *snapshot_take(const Arena *arena, const Snapshot *earlier) {
  Snapshot *snapshot = or_abort(malloc(index_size(arena->pages_used)));
  *snapshot = (Snapshot){.added_bytes = index_size(arena->pages_used)};
  size_t next = 0, earlier_count = earlier ? earlier->count : 0;
  for (size_t number = 0; snapshot->count < arena->pages_used; number++) {
    if (!arena_page_in_use(arena, number)) continue;
    while (next < earlier_count && earlier->pages[next]->number < number) next++;
    bool was_in_use = next < earlier_count && earlier->pages[next]->number == number;
    add_page(snapshot, arena, number, was_in_use ? earlier->pages[next] : NULL);
  }
  return snapshot;
}

void snapshot_restore(const Snapshot *snapshot, Arena *arena) {
  poison_all_but_the_head(arena);
  for (size_t i = 0; i < snapshot->count; i++) {
    const Page *page = snapshot->pages[i];
    write_page((char *)arena + page->number * ARENA_PAGE_SIZE, page);
  }
}

size_t snapshot_added_bytes(const Snapshot *snapshot) {
  return snapshot->added_bytes;
}

size_t snapshot_free(Snapshot *snapshot) {
  if (!snapshot) return 0;
  size_t released = index_size(snapshot->count);
  for (size_t i = 0; i < snapshot->count; i++) {
    if (--snapshot->pages[i]->references > 0) continue;
    free(snapshot->pages[i]);
    released += sizeof(Page);
  }
  free(snapshot);
  return released;
}
