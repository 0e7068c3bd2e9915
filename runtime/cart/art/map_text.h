// A map as text: map.txt, the inside of a --[[map block, or the CSV that Tiled exports.
//
//   size columns=200 rows=100
//   layer name="walls" visible=false
//   01..h0a3+1ff                      # four cells: see spell_cell
//   objects name="things"
//   object name="hero" class="spawn" x=24 y=40 width=8 height=16 properties={lives=3}
#pragma once

#include "runtime/base/art.h"
#include "runtime/cart/lines.h"

// Both fill a map from map_new.
bool map_parse(Lines *lines, TileMap *map);
bool map_parse_csv(Lines *lines, TileMap *map);

// Writes nothing for a map that is as map_new made it.
void map_write(const TileMap *map, Bytes *out);
