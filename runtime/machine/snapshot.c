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
  // Each of these may be NULL, and holds a reference.
  struct Page *base;   // `words` are XORed with this one's, which has no base itself
  struct Page *packed; // the same page, for the other snapshots that share this one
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

static bool is_packed(const Page *page) {
  return page->size < PAGE_BYTES;
}

static Page *retain_page(Page *page) {
  page->references++;
  return page;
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
  if (!page || is_packed(page) || memcmp(page->words, content, PAGE_BYTES) != 0) {
    page = room && arrlenu(room->pages) > 0 ? arrpop(room->pages) : page_allocate(PAGE_BYTES);
    page_fill(page, number, content, PAGE_BYTES);
    snapshot->added_bytes += sizeof *page + PAGE_BYTES;
  }
  snapshot->pages[snapshot->count++] = retain_page(page);
}

// Finds a snapshot's pages in rising order.
typedef struct Finder {
  const Snapshot *snapshot; // may be NULL
  size_t next;
} Finder;

static Page *find_page(Finder *finder, size_t number) {
  const Snapshot *snapshot = finder->snapshot;
  for (; snapshot && finder->next < snapshot->count; finder->next++) {
    Page *page = snapshot->pages[finder->next];
    if (page->number >= number) return page->number == number ? page : NULL;
  }
  return NULL;
}

Snapshot *snapshot_take(const Arena *arena, const Snapshot *earlier, SnapshotRoom *room) {
  Snapshot *snapshot = or_abort(malloc(index_size(arena->pages_used)));
  *snapshot = (Snapshot){.added_bytes = index_size(arena->pages_used)};
  Finder finder = {earlier};
  for (size_t number = 0; snapshot->count < arena->pages_used; number++)
    if (arena_page_in_use(arena, number))
      add_page(snapshot, arena, number, find_page(&finder, number), room);
  return snapshot;
}

static void xor_words(uint64_t *restrict words, const uint64_t *restrict other) {
  for (size_t i = 0; i < PAGE_WORDS; i++) words[i] ^= other[i];
}

static void unpack_page(const Page *page, uint64_t *words) {
  word_unpack(words, (const uint8_t *)page->words, PAGE_WORDS);
  if (!page->base) return;

  uint64_t base[PAGE_WORDS];
  word_unpack(base, (const uint8_t *)page->base->words, PAGE_WORDS);
  xor_words(words, base);
}

void snapshot_restore(const Snapshot *snapshot, Arena *arena) {
  poison_all_but_the_head(arena);
  for (size_t i = 0; i < snapshot->count; i++) {
    const Page *page = snapshot->pages[i];
    uint64_t unpacked[PAGE_WORDS];
    if (is_packed(page)) unpack_page(page, unpacked);
    write_page((char *)arena + (size_t)page->number * ARENA_PAGE_SIZE,
               is_packed(page) ? unpacked : page->words);
  }
}

// Returns the host memory released.
static size_t release_page(Page *page) {
  if (!page || --page->references > 0) return 0;
  size_t released =
      sizeof *page + page->size + release_page(page->base) + release_page(page->packed);
  free(page);
  return released;
}

// NULL if it would take `limit` bytes or more.
static Page *pack_words(size_t number, const uint64_t *words, size_t limit) {
  uint8_t packed[WORD_PACK_ROOM(PAGE_WORDS)];
  size_t size = word_pack(packed, words, PAGE_WORDS);
  return size < limit ? retain_page(page_fill(page_allocate(size), number, packed, size)) : NULL;
}

// NULL if packing gains nothing. A page that has drifted far from its base becomes the next base.
static Page *pack_page(const Page *page, Page *earlier) {
  if (earlier && is_packed(earlier)) {
    Page *base = earlier->base ? earlier->base : earlier;
    uint64_t changes[PAGE_WORDS];
    unpack_page(base, changes);
    xor_words(changes, page->words);

    Page *packed = pack_words(page->number, changes, base->size / 2);
    if (packed) {
      packed->base = retain_page(base);
      return packed;
    }
  }
  return pack_words(page->number, page->words, PAGE_BYTES);
}

ptrdiff_t snapshot_compact(Snapshot *snapshot, const Snapshot *earlier) {
  ptrdiff_t released = 0;
  Finder finder = {earlier};
  for (size_t i = 0; i < snapshot->count; i++) {
    Page *page = snapshot->pages[i];
    if (is_packed(page)) continue;
    if (!page->packed) {
      page->packed = pack_page(page, find_page(&finder, page->number));
      if (!page->packed) continue;
      released -= (ptrdiff_t)(sizeof *page + page->packed->size);
    }

    snapshot->pages[i] = retain_page(page->packed);
    released += (ptrdiff_t)release_page(page);
  }
  return released;
}

size_t snapshot_added_bytes(const Snapshot *snapshot) {
  return snapshot->added_bytes;
}

size_t snapshot_free(Snapshot *snapshot) {
  if (!snapshot) return 0;
  size_t released = index_size(snapshot->count);
  for (size_t i = 0; i < snapshot->count; i++) released += release_page(snapshot->pages[i]);
  free(snapshot);
  return released;
}
