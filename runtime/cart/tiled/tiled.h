// Maps as Tiled saves them, in XML or JSON, with their tilesets and templates.
#pragma once

#include "runtime/cart/folder.h"

// Fills a map from map_new, and adds the sprites of its tilesets to the cart's sheet.
bool tiled_read(Folder *folder, const char *file, TileMap *map);

// After a map has been left out: `next_sprite` is as it was before that map.
void tiled_give_back_sprites(Folder *folder, int next_sprite);

// After the last map.
void tiled_finish(Folder *folder);
