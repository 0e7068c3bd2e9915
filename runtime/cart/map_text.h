// The tile map as text: map.txt, the inside of a --[[map block, or the CSV that Tiled exports.
#pragma once

#include "runtime/base/art.h"
#include "runtime/cart/lines.h"

// Both fill a map that starts empty.
bool map_parse(Lines *lines, TileMap *map);
bool map_parse_csv(Lines *lines, TileMap *map);

// Writes nothing for an empty map.
void map_write(const TileMap *map, Bytes *out);
