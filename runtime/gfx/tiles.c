#include "runtime/gfx/tiles.h"

#include "runtime/base/work.h"

enum { CHUNK_BYTES = CHUNK_CELLS * sizeof(uint16_t) };

uint16_t *live_map_chunk(LiveMap *map, Arena *arena, int layer, unsigned chunk) {
  if (!map->layers[layer]) map->layers[layer] = arena_alloc(arena, sizeof(LayerEdits));
  LayerEdits *edits = map->layers[layer];
  if (edits && !edits->chunks[chunk]) edits->chunks[chunk] = arena_alloc(arena, CHUNK_BYTES);
  return edits ? edits->chunks[chunk] : NULL;
}

void live_map_reset(LiveMap *map, Arena *arena) {
  for (int layer = 0; layer < LAYER_LIMIT; layer++) {
    LayerEdits *edits = map->layers[layer];
    if (!edits) continue;
    for (int i = 0; i < CHUNK_COUNT; i++) arena_free(arena, edits->chunks[i], CHUNK_BYTES);
    arena_free(arena, edits, sizeof *edits);
    map->layers[layer] = NULL;
    work_charge(CHUNK_COUNT);
  }
}
