#include "runtime/machine/snapshot.h"

#include "runtime/base/error.h"
#include "runtime/base/list.h"
#include "runtime/machine/word_pack.h"
#include <stdlib.h>
#include <string.h>

#ifdef POISONING
// A page's poison is part of its state: one byte of AddressSanitizer's shadow for every eight.
enum { SHADOW_SIZE = ARENA_PAGE_SIZE / 8 };
#else
enum { SHADOW_SIZE = 0 };
#endif

enum { PAGE_BYTES = ARENA_PAGE_SIZE + SHADOW_SIZE, PAGE_WORDS = PAGE_BYTES / 8 };

typedef struct Page {
  size_t references;
  uint32_t number; // its place in the arena
  uint32_t size;   // of `words`, which are packed if it is under PAGE_BYTES
  uint64_t words[];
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
  static uint64_t copy[PAGE_WORDS];
  copy_words(copy, memory, ARENA_PAGE_SIZE);
  copy_words(copy + ARENA_PAGE_SIZE / 8, shadow_of(memory), SHADOW_SIZE);
  return copy;
}

static void write_page(void *memory, const uint64_t *words) {
  copy_words(memory, words, ARENA_PAGE_SIZE);
  copy_words(shadow_of(memory), words + ARENA_PAGE_SIZE / 8, SHADOW_SIZE);
}

static void poison_all_but_the_head(Arena *arena) {
  for (size_t number = 1; number < ARENA_PAGES; number++)
    if (arena_page_in_use(arena, number))
      POISON((char *)arena + number * ARENA_PAGE_SIZE, ARENA_PAGE_SIZE);
}
#else
#define read_page(memory) (memory)
#define write_page(memory, words) memcpy(memory, words, ARENA_PAGE_SIZE)
#define poison_all_but_the_head(arena) ((void)(arena))
#endif

static size_t index_size(size_t count) {
  return sizeof(Snapshot) + count * sizeof(Page *);
}

static Page *page_allocate(size_t size) {
  return or_abort(malloc(sizeof(Page) + size));
}

void snapshot_room_resize(SnapshotRoom *room, size_t pages) {
  while (arrlenu(room->pages) > pages) free(arrpop(room->pages));
  if (pages == 0) arrfree(room->pages);

  while (arrlenu(room->pages) < pages) {
    // The system hands memory over when it is first written.
    Page *page = page_allocate(PAGE_BYTES);
    page->references = page->words[PAGE_WORDS - 1] = 0;
    arrput(room->pages, page);
  }
}

static Page *page_fill(Page *page, size_t number, const void *content, size_t size) {
  *page = (Page){.number = (uint32_t)number, .size = (uint32_t)size};
  memcpy(page->words, content, size);
  return page;
}

// `earlier` is the same page in an earlier snapshot, or NULL.
static void add_page(Snapshot *snapshot, const Arena *arena, size_t number, Page *earlier,
                     SnapshotRoom *room) {
  const void *content = read_page((const char *)arena + number * ARENA_PAGE_SIZE);
  Page *page = earlier;
  if (!page || page->size < PAGE_BYTES || memcmp(page->words, content, PAGE_BYTES) != 0) {
    page = room && arrlenu(room->pages) > 0 ? arrpop(room->pages) : page_allocate(PAGE_BYTES);
    page_fill(page, number, content, PAGE_BYTES);
    snapshot->added_bytes += sizeof *page + PAGE_BYTES;
  }
  page->references++;
  snapshot->pages[snapshot->count++] = page;
}

Snapshot *snapshot_take(const Arena *arena, const Snapshot *earlier, SnapshotRoom *room) {
  Snapshot *snapshot = or_abort(malloc(index_size(arena->pages_used)));
  *snapshot = (Snapshot){.added_bytes = index_size(arena->pages_used)};
  size_t next = 0, earlier_count = earlier ? earlier->count : 0;
  for (size_t number = 0; snapshot->count < arena->pages_used; number++) {
    if (!arena_page_in_use(arena, number)) continue;
    while (next < earlier_count && earlier->pages[next]->number < number) next++;
    bool was_in_use = next < earlier_count && earlier->pages[next]->number == number;
    add_page(snapshot, arena, number, was_in_use ? earlier->pages[next] : NULL, room);
  }
  return snapshot;
}

void snapshot_restore(const Snapshot *snapshot, Arena *arena) {
  poison_all_but_the_head(arena);
  for (size_t i = 0; i < snapshot->count; i++) {
    const Page *page = snapshot->pages[i];
    uint64_t unpacked[PAGE_WORDS];
    bool is_packed = page->size < PAGE_BYTES;
    if (is_packed) word_unpack(unpacked, (const uint8_t *)page->words, PAGE_WORDS);
    write_page((char *)arena + (size_t)page->number * ARENA_PAGE_SIZE,
               is_packed ? unpacked : page->words);
  }
}

size_t snapshot_compact(Snapshot *snapshot) {
  size_t released = 0;
  for (size_t i = 0; i < snapshot->count; i++) {
    Page *page = snapshot->pages[i];
    if (page->references > 1 || page->size < PAGE_BYTES) continue;
    uint8_t packed[WORD_PACK_ROOM(PAGE_WORDS)];
    size_t size = word_pack(packed, page->words, PAGE_WORDS);
    if (size >= PAGE_BYTES) continue;
    snapshot->pages[i] = page_fill(page_allocate(size), page->number, packed, size);
    snapshot->pages[i]->references = 1;
    free(page);
    released += PAGE_BYTES - size;
  }
  return released;
}

size_t snapshot_added_bytes(const Snapshot *snapshot) {
  return snapshot->added_bytes;
}

size_t snapshot_free(Snapshot *snapshot) {
  if (!snapshot) return 0;
  size_t released = index_size(snapshot->count);
  for (size_t i = 0; i < snapshot->count; i++) {
    if (--snapshot->pages[i]->references > 0) continue;
    released += sizeof(Page) + snapshot->pages[i]->size;
    free(snapshot->pages[i]);
  }
  free(snapshot);
  return released;
}
