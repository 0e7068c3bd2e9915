// The one block of memory that holds everything a cart can change.
//
// The block never moves, and its bookkeeping is inside it, so a copy of the pages in use is a
// snapshot. Small blocks share a page with others of their size class; larger ones are runs of
// whole pages. A page whose last block is freed can be used again at any size. Blocks have no
// header: their owners pass the size back. They are aligned to 8 bytes.
#pragma once

#include "runtime/base/common.h"
#include "runtime/base/poison.h"
#include <assert.h>

enum {
  ARENA_SIZE = 64 << 20,
  ARENA_PAGE_SIZE = 4096,
  ARENA_PAGES = ARENA_SIZE / ARENA_PAGE_SIZE,
  ARENA_SMALL_LIMIT = 2032,
  ARENA_CLASSES = 32,
};

// The head of a page of small blocks.
typedef struct Slab {
  void *free; // each free block starts with a pointer to the next
  struct Slab *next, *previous;
  uint16_t used;
  uint8_t size_class;
  bool listed; // in Arena.slabs; a slab leaves that list once it is found full
} Slab;

typedef struct Arena {
  Slab *slabs[ARENA_CLASSES]; // never NULL: an empty list is `no_slab`
  uint8_t class_of[ARENA_SMALL_LIMIT / 8 + 1];
  Slab no_slab;
  uint64_t page_in_use[ARENA_PAGES / 64];
  size_t pages_used;
  size_t first_free_word; // no earlier word of `page_in_use` has a free page
  // What arena_alloc has handed out since the collector last took it into account.
  size_t bytes_unpaced;
  // Sizes that are the same in every build, which time the clearing of weak tables. Lua counts its
  // own; code that makes a large block for a cart's object adds that, without any `sizeof`.
  int64_t nominal_debt;
  // Frees garbage when arena_alloc finds no room, so any allocation may destroy unreachable
  // objects. Attempts count from 0, until it returns false.
  bool (*reclaim)(void *context, int attempt);
  void *reclaim_context;
} Arena;

Arena *arena_create(void);
void arena_destroy(Arena *arena);

// Zeroed memory, charged as work. NULL if there is no room even after reclaiming. Sizes are 64-bit
// so that `(uint64_t)count * sizeof item` cannot overflow on a 32-bit processor.
void *arena_alloc(Arena *arena, uint64_t size);

// Any added bytes are zero. On failure returns NULL and leaves `block`, which may be NULL, alone.
void *arena_resize(Arena *arena, void *block, size_t old_size, uint64_t new_size);

// `block` may be NULL.
void arena_free(Arena *arena, void *block, size_t size);

// Grows the array that `items` points to, by doubling, until it has room for `needed` items.
bool arena_reserve(Arena *arena, void *items, int *capacity, int64_t needed, size_t item_size);

// ARENA_RESERVE(arena, world->bodies, world->capacity, world->count + 1)
#define ARENA_RESERVE(arena, items, capacity, needed)                                              \
  ((needed) <= (capacity) || arena_reserve(arena, &(items), &(capacity), needed, sizeof *(items)))

static inline size_t arena_bytes_used(const Arena *arena) {
  return arena->pages_used * ARENA_PAGE_SIZE;
}

static inline bool arena_page_in_use(const Arena *arena, size_t page) {
  return arena->page_in_use[page / 64] >> page % 64 & 1;
}

// The layer beneath, for Lua: it neither zeroes, charges nor reclaims.

#ifdef POISONING
// Sanitizer builds can refuse requests on purpose: `count` of them, after granting `after` more.
extern struct ArenaRefusals { int64_t after, count; } arena_refusals;
bool arena_refuses(void);
#else
#define arena_refuses() false
#endif

void *arena_take_slowly(Arena *arena, size_t size);
void *arena_retake(Arena *arena, void *block, size_t old_size, size_t new_size);
void arena_give_pages(Arena *arena, void *block, size_t size);
void arena_settle_slab(Arena *arena, Slab *slab);

static inline bool arena_is_small(size_t size) {
  return size <= ARENA_SMALL_LIMIT - POISON_GAP;
}

static inline unsigned arena_class_of(const Arena *arena, size_t size) {
  return arena->class_of[(size + POISON_GAP + 7) / 8];
}

ALWAYS_INLINE void *slab_pop(Slab *slab, size_t size) {
  void **block = slab->free;
  UNPOISON(block, sizeof *block);
  slab->free = *block;
  slab->used++;
  POISON(block, sizeof *block);
  UNPOISON(block, size);
  return block;
}

ALWAYS_INLINE void *arena_take(Arena *arena, size_t size) {
  if (arena_refuses()) return NULL;
  if (LIKELY(arena_is_small(size))) {
    Slab *slab = arena->slabs[arena_class_of(arena, size)];
    if (LIKELY(slab->free)) return slab_pop(slab, size);
  }
  return arena_take_slowly(arena, size);
}

ALWAYS_INLINE void arena_give(Arena *arena, void *block, size_t size) {
  if (UNLIKELY(!arena_is_small(size))) {
    arena_give_pages(arena, block, size);
    return;
  }
  Slab *slab = (Slab *)((char *)block - (uintptr_t)block % ARENA_PAGE_SIZE);
  assert(slab->used > 0 && slab->size_class == arena_class_of(arena, size));
  UNPOISON(block, sizeof(void *));
  *(void **)block = slab->free;
  POISON(block, (size + 8) & ~(size_t)7);
  slab->free = block;
  if (UNLIKELY(--slab->used == 0 || !slab->listed)) arena_settle_slab(arena, slab);
}
