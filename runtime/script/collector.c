// When garbage is collected. No frame depends on it, so it is tuned for speed and small snapshots.
#include "runtime/script/vm.h"

#include <lgc.h>

enum { BYTES_PER_WORK = 4 };

enum {
  SMALLEST_PAUSE = 256 << 10,
  // A cart that has stopped allocating still gets a cycle in about this many frames, so that what
  // it has dropped leaves its snapshots.
  IDLE_FRAMES = 2048,
  // What a frame counts as having allocated while a cycle is under way, so that it soon ends.
  CYCLE_BYTES = 64 << 10,
  SLOWEST_SPEED = 4,
  // A whole cycle of this takes under a millisecond, and is cheapest in one go.
  SMALL_HEAP = 2 << 20,
  FASTEST_SPEED = 100,
};

int64_t vm_collecting_work;

ptrdiff_t vm_next_collection(void *arena, size_t live_bytes) {
  // Start well before the arena is full: a stack cannot wait for a collection while it grows.
  size_t room = ARENA_SIZE - arena_bytes_used(arena);
  return (ptrdiff_t)(live_bytes + MAX(MIN(live_bytes, room / 2), SMALLEST_PAUSE));
}

// Slow, so that a large heap's cycle is spread over many frames; but it must end while there is
// room.
int vm_collection_speed(void *arena) {
  size_t used = arena_bytes_used(arena), room = ARENA_SIZE - used;
  if (used < SMALL_HEAP) return FASTEST_SPEED;
  return (int)MAX(2 * used / (room + SMALLEST_PAUSE), SLOWEST_SPEED);
}

// The VM calls the arena directly. This is left with the state itself and with string buffers.
void *collector_allocate(void *arena, void *block, size_t old_size, size_t new_size) {
  if (new_size == 0) {
    arena_free(arena, block, old_size);
    return NULL;
  }
  void *moved = arena_resize(arena, block, block ? old_size : 0, new_size);
  if (moved) work_charge((int64_t)(new_size / BYTES_PER_WORK));
  return moved;
}

static bool reclaim(void *context, int attempt) {
  lua_State *L = context;
  if (G(L)->gcstopem || attempt > G(L)->hasweak) return false;
  luaC_fullgc(L, attempt == 0 ? 1 : VM_LAST_RESORT);
  return true;
}

void collector_open(lua_State *L) {
  Arena *arena = machine_of(L)->arena;
  arena->reclaim = reclaim;
  arena->reclaim_context = L;
}

static void add_debt(lua_State *L, size_t bytes) {
  luaE_setdebt(G(L), G(L)->GCdebt + (l_mem)bytes);
  luaC_checkGC(L);
}

void collector_pace(lua_State *L) {
  Arena *arena = machine_of(L)->arena;
  if (arena->bytes_unpaced == 0) return;
  size_t bytes = MIN(arena->bytes_unpaced, (size_t)ARENA_SIZE);
  arena->bytes_unpaced = 0;
  add_debt(L, bytes);
}

void collector_end_frame(lua_State *L) {
  weak_end_frame(L);
  size_t used = arena_bytes_used(machine_of(L)->arena);
  add_debt(L, G(L)->gcstate == GCSpause ? used / IDLE_FRAMES : CYCLE_BYTES);
  collector_pace(L);
}

static int collect(lua_State *L) {
  lua_gc(L, LUA_GCCOLLECT);
  return 0;
}

void script_collect(Machine *machine) {
  script_protect(machine, collect, NULL, &(Error){0});
}
