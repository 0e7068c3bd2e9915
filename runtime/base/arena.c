#include "runtime/base/arena.h"

#include "runtime/base/error.h"
#include "runtime/base/work.h"
#include <stdlib.h>
#include <string.h>

enum { SLAB_HEAD = 32, WORK_PER_BLOCK = 10, WORK_PER_WORD = 2 };
_Static_assert(sizeof(Slab) <= SLAB_HEAD, "a slab's head must end before its first block");

// Steps of 8 for Lua's small objects; then sizes that divide a page with little left over.
static const uint16_t CLASS_SIZES[ARENA_CLASSES] = {
    16,  24,  32,  40,  48,  56,  64,  72,  80,  96,  112, 128, 144, 160,  176,  192,
    208, 224, 248, 264, 288, 336, 368, 400, 448, 504, 576, 672, 808, 1016, 1352, 2032};

static char *page_address(Arena *arena, size_t page) {
  return (char *)arena + page * ARENA_PAGE_SIZE;
}

static size_t page_of(const Arena *arena, const void *block) {
  return (size_t)((const char *)block - (const char *)arena) / ARENA_PAGE_SIZE;
}

static size_t pages_for(size_t size) {
  return (size + POISON_GAP + ARENA_PAGE_SIZE - 1) / ARENA_PAGE_SIZE;
}

static void mark_pages(Arena *arena, size_t first, size_t count, bool in_use) {
  assert(first + count <= ARENA_PAGES);
  for (size_t page = first; page < first + count; page++) {
    assert(arena_page_in_use(arena, page) != in_use);
    arena->page_in_use[page / 64] ^= (uint64_t)1 << page % 64;
  }

  if (in_use) {
    arena->pages_used += count;
  } else {
    arena->pages_used -= count;
    arena->first_free_word = MIN(arena->first_free_word, first / 64);
  }
}

// The first page in [page, end) whose state is `in_use`, or `end`.
static size_t next_page(const Arena *arena, size_t page, size_t end, bool in_use) {
  for (; page < end; page = (page | 63) + 1) {
    uint64_t word = arena->page_in_use[page / 64];
    uint64_t matches = (in_use ? word : ~word) >> page % 64;
    work_charge(WORK_PER_WORD);
    if (matches) return MIN(page + (size_t)__builtin_ctzll(matches), end);
  }
  return end;
}

// First fit keeps the pages in use low, and so the resident memory small.
static char *take_pages(Arena *arena, size_t count) {
  assert(arena->first_free_word == 0 ||
         arena->page_in_use[arena->first_free_word - 1] == UINT64_MAX);
  size_t first = next_page(arena, arena->first_free_word * 64, ARENA_PAGES, false);
  arena->first_free_word = first / 64;
  while (first + count <= ARENA_PAGES) {
    size_t obstacle = next_page(arena, first, first + count, true);
    if (obstacle == first + count) {
      mark_pages(arena, first, count, true);
      return page_address(arena, first);
    }
    first = next_page(arena, obstacle, ARENA_PAGES, false);
  }
  return NULL;
}

static void list_slab(Arena *arena, Slab *slab) {
  assert(!slab->listed && slab->free);
  Slab **head = &arena->slabs[slab->size_class];
  slab->next = *head;
  slab->previous = NULL;
  slab->listed = true;
  (*head)->previous = slab;
  *head = slab;
}

static void unlist_slab(Arena *arena, Slab *slab) {
  assert(slab->listed);
  if (slab->previous)
    slab->previous->next = slab->next;
  else
    arena->slabs[slab->size_class] = slab->next;
  slab->next->previous = slab->previous;
  slab->listed = false;
}

static Slab *add_slab(Arena *arena, unsigned size_class) {
  char *page = take_pages(arena, 1);
  if (!page) return NULL;
  UNPOISON(page, ARENA_PAGE_SIZE);
  size_t size = CLASS_SIZES[size_class];
  char *block = page + SLAB_HEAD;
  Slab *slab = (Slab *)page;
  *slab = (Slab){.free = block, .size_class = (uint8_t)size_class};
  for (; block + 2 * size <= page + ARENA_PAGE_SIZE; block += size) *(void **)block = block + size;
  *(void **)block = NULL;
  POISON(page + SLAB_HEAD, ARENA_PAGE_SIZE - SLAB_HEAD);
  list_slab(arena, slab);
  return slab;
}

void *arena_take_slowly(Arena *arena, size_t size) {
  if (!arena_is_small(size)) {
    char *block = size < ARENA_SIZE ? take_pages(arena, pages_for(size)) : NULL;
    if (block) UNPOISON(block, size);
    return block;
  }
  unsigned size_class = arena_class_of(arena, size);
  Slab *slab = arena->slabs[size_class];
  for (; slab != &arena->no_slab && !slab->free; slab = arena->slabs[size_class])
    unlist_slab(arena, slab);
  if (slab == &arena->no_slab) slab = add_slab(arena, size_class);
  return slab ? slab_pop(slab, size) : NULL;
}

void arena_give_pages(Arena *arena, void *block, size_t size) {
  assert(block == page_address(arena, page_of(arena, block)));
  POISON(block, pages_for(size) * ARENA_PAGE_SIZE);
  mark_pages(arena, page_of(arena, block), pages_for(size), false);
}

void arena_settle_slab(Arena *arena, Slab *slab) {
  if (!slab->listed) list_slab(arena, slab);
  // A class keeps its last slab, or one block taken and given in turn would rebuild it each time.
  bool is_last = !slab->previous && slab->next == &arena->no_slab;
  if (slab->used > 0 || is_last) return;
  unlist_slab(arena, slab);
  POISON(slab, ARENA_PAGE_SIZE);
  mark_pages(arena, page_of(arena, slab), 1, false);
}

static bool resize_in_place(Arena *arena, void *block, size_t old_size, size_t new_size) {
  if (arena_is_small(old_size) || arena_is_small(new_size))
    return arena_is_small(old_size) && arena_is_small(new_size) &&
           arena_class_of(arena, old_size) == arena_class_of(arena, new_size);
  size_t old_end = page_of(arena, block) + pages_for(old_size);
  size_t new_end = page_of(arena, block) + pages_for(new_size);
  if (new_end > ARENA_PAGES || next_page(arena, old_end, new_end, true) < new_end) return false;
  mark_pages(arena, MIN(old_end, new_end), MAX(old_end, new_end) - MIN(old_end, new_end),
             new_end > old_end);
  return true;
}

void *arena_retake(Arena *arena, void *block, size_t old_size, size_t new_size) {
  if (new_size >= ARENA_SIZE) return NULL;
  if (!block) return arena_take(arena, new_size);
  if (resize_in_place(arena, block, old_size, new_size)) {
    POISON(block, (old_size + 7) & ~(size_t)7);
    UNPOISON(block, new_size);
    return block;
  }
  void *moved = arena_take(arena, new_size);
  if (!moved) return NULL;
  memcpy(moved, block, MIN(old_size, new_size));
  arena_give(arena, block, old_size);
  return moved;
}

void *arena_resize(Arena *arena, void *block, size_t old_size, uint64_t new_size) {
  if (new_size >= ARENA_SIZE) return NULL;
  size_t size = (size_t)new_size;
  char *resized = arena_retake(arena, block, old_size, size);
  for (int attempt = 0; !resized && arena->reclaim; attempt++) {
    if (!arena->reclaim(arena->reclaim_context, attempt)) break;
    resized = arena_retake(arena, block, old_size, size);
  }
  if (!resized) return NULL;
  work_charge(WORK_PER_BLOCK);
  work_charge_bytes(size);
  size_t kept = block ? MIN(old_size, size) : 0;
  memset(resized + kept, 0, size - kept);
  arena->bytes_unpaced += size - kept;
  return resized;
}

void *arena_alloc(Arena *arena, uint64_t size) {
  return arena_resize(arena, NULL, 0, size);
}

void arena_free(Arena *arena, void *block, size_t size) {
  if (!block) return;
  arena->bytes_unpaced -= MIN(arena->bytes_unpaced, size);
  arena_give(arena, block, size);
}

bool arena_reserve(Arena *arena, void *items, int *capacity, int64_t needed, size_t item_size) {
  if (needed <= *capacity) return true;
  if (needed >= ARENA_SIZE) return false;
  int grown = MAX(MAX((int)needed, 2 * *capacity), 8);
  void *block;
  memcpy(&block, items, sizeof block);
  block = arena_resize(arena, block, (size_t)*capacity * item_size, (uint64_t)grown * item_size);
  if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = grown;
  return true;
}

Arena *arena_create(void) {
  // Not every C library has aligned_alloc. The block's own address goes just before the arena.
  char *block = or_abort(malloc(ARENA_SIZE + ARENA_PAGE_SIZE));
  Arena *arena = (Arena *)(block + ARENA_PAGE_SIZE - (uintptr_t)block % ARENA_PAGE_SIZE);
  ((void **)arena)[-1] = block;

  *arena = (Arena){0};
  for (size_t i = 0; i < ARENA_CLASSES; i++) arena->slabs[i] = &arena->no_slab;
  for (size_t i = 0, size_class = 0; i < COUNT_OF(arena->class_of); i++) {
    if (i * 8 > CLASS_SIZES[size_class]) size_class++;
    arena->class_of[i] = (uint8_t)size_class;
  }
  mark_pages(arena, 0, pages_for(sizeof *arena), true);
  POISON(arena + 1, ARENA_SIZE - sizeof *arena);
  return arena;
}

void arena_destroy(Arena *arena) {
  if (arena) free(((void **)arena)[-1]);
}

#ifdef POISONING
struct ArenaRefusals arena_refusals;

bool arena_refuses(void) {
  if (arena_refusals.count == 0 || arena_refusals.after-- > 0) return false;
  arena_refusals.count--;
  return true;
}
#endif
