// The map in play follows the cart by itself. This is about the tiles that the game has set over
// it.
#include "runtime/reload/reloading.h"

#include "runtime/base/digest.h"

static uint64_t name_digest(const TileMap *map) {
  return digest_add(0, map->name, strlen(map->name));
}

static uint16_t *live_chunk(const LiveMap *live, int layer, int index) {
  return live->layers[layer] ? live->layers[layer]->chunks[index] : NULL;
}

Backdrop *reload_push_backdrop(lua_State *L) {
  const LiveMap *live = &machine_of(L)->map;
  size_t count = 0;
  for (int place = 0; place < LAYER_LIMIT * CHUNK_COUNT; place++)
    count += live_chunk(live, place / CHUNK_COUNT, place % CHUNK_COUNT) != NULL;

  Backdrop *backdrop = lua_newuserdatauv(L, sizeof *backdrop + count * sizeof(SavedChunk), 0);
  backdrop->map_name = name_digest(machine_map(machine_of(L)));
  backdrop->chunk_count = 0;
  for (int place = 0; place < LAYER_LIMIT * CHUNK_COUNT; place++) {
    const uint16_t *chunk = live_chunk(live, place / CHUNK_COUNT, place % CHUNK_COUNT);
    if (!chunk) continue;
    SavedChunk *saved = &backdrop->chunks[backdrop->chunk_count++];
    saved->place = place;
    memcpy(saved->edits, chunk, sizeof saved->edits);
  }
  return backdrop;
}

// A map as one version of the cart starts with it.
typedef struct Start {
  const TileMap *map;
  const SavedChunk *next, *end;
} Start;

static Start start_of(const TileMap *map, const Backdrop *backdrop) {
  if (!backdrop || backdrop->map_name != name_digest(map)) return (Start){map};
  return (Start){map, backdrop->chunks, backdrop->chunks + backdrop->chunk_count};
}

// Places are taken in order.
static const uint16_t *take_chunk(Start *start, int place) {
  static const uint16_t NO_EDITS[CHUNK_CELLS];
  return start->next != start->end && start->next->place == place ? start->next++->edits : NO_EDITS;
}

static bool merge_chunk(Machine *machine, Start *base, Start *fresh, int place) {
  int layer = place / CHUNK_COUNT, index = place % CHUNK_COUNT;
  const uint16_t *old = take_chunk(base, place), *new = take_chunk(fresh, place);
  if (old == new && !live_chunk(&machine->map, layer, index)) return true;
  uint16_t *live = live_map_chunk(&machine->map, machine->arena, layer, (unsigned)index);

  for (int i = 0; live && i < CHUNK_CELLS; i++) {
    int x = index % CHUNKS_ACROSS * CHUNK_WIDTH + i % CHUNK_WIDTH;
    int y = index / CHUNKS_ACROSS * CHUNK_HEIGHT + i / CHUNK_WIDTH;
    int was = old[i] ? old[i] - 1 : cells_get(&base->map->layers[layer].cells, x, y);
    int is = new[i] ? new[i] - 1 : cells_get(&fresh->map->layers[layer].cells, x, y);
    if (was != is) live[i] = new[i];
  }
  return live;
}

// A tile that the author changed wins, since it is the one that they want to see.
bool reload_merge_map(Machine *machine, const Cart *old_cart, const Backdrop *old_start,
                      const Backdrop *new_start) {
  const Cart *cart = machine->host->cart;
  const TileMap *old =
      &old_cart->maps[machine->map.index < arrlen(old_cart->maps) ? machine->map.index : 0];
  const TileMap *new = cart_find_map(cart, old->name);
  machine->map.index = new ? (int)(new - cart->maps) : 0;
  if (!new) {
    live_map_reset(&machine->map, machine->arena);
    return true;
  }

  Start base = start_of(old, old_start), fresh = start_of(new, new_start);
  for (int place = 0; place < LAYER_LIMIT * CHUNK_COUNT; place++)
    if (!merge_chunk(machine, &base, &fresh, place)) return false;
  return true;
}

void reload_follow_map(Machine *machine, const Cart *old_cart) {
  reload_merge_map(machine, old_cart, NULL, NULL); // which needs no new memory
}
