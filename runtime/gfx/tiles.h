// A layer of a map as it is in play: the cart's cells, under those that the game has set.
//
// Only what the game sets is in the arena, so a large map costs snapshots nothing. The edits say
// nothing about the cart, so they can lie over any version of it.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/base/art.h"

enum {
  CHUNK_WIDTH = 64,
  CHUNK_HEIGHT = 32,
  CHUNK_CELLS = CHUNK_WIDTH * CHUNK_HEIGHT,
  CHUNKS_ACROSS = MAP_MAX_SIDE / CHUNK_WIDTH,
  CHUNK_COUNT = CHUNKS_ACROSS * MAP_MAX_SIDE / CHUNK_HEIGHT,
};

// Each of a chunk's values is 0 where nothing is set, and otherwise the cell plus 1.
typedef struct LayerEdits {
  uint16_t *chunks[CHUNK_COUNT];
} LayerEdits;

// All zeros is the cart's main map, untouched.
typedef struct LiveMap {
  int index; // in the cart's maps
  LayerEdits *layers[LAYER_LIMIT];
} LiveMap;

// Coordinates here are from 0 up to MAP_MAX_SIDE.

static inline unsigned chunk_of(unsigned x, unsigned y) {
  return y / CHUNK_HEIGHT * CHUNKS_ACROSS + x / CHUNK_WIDTH;
}

static inline unsigned place_in_chunk(unsigned x, unsigned y) {
  return y % CHUNK_HEIGHT * CHUNK_WIDTH + x % CHUNK_WIDTH;
}

// `edits` may be NULL.
ALWAYS_INLINE uint16_t tile_at(const Cells *cells, const LayerEdits *edits, int x, int y) {
  const uint16_t *chunk = edits ? edits->chunks[chunk_of((unsigned)x, (unsigned)y)] : NULL;
  uint16_t edit = chunk ? chunk[place_in_chunk((unsigned)x, (unsigned)y)] : 0;
  return edit ? edit - 1 : cells_get(cells, x, y);
}

// Makes the chunk if need be. NULL if out of memory.
uint16_t *live_map_chunk(LiveMap *map, Arena *arena, int layer, unsigned chunk);

// Drops every edit.
void live_map_reset(LiveMap *map, Arena *arena);
