// Maps as Tiled saves them, in XML or JSON, with their tilesets and templates.
#pragma once

#include "runtime/cart/folder.h"

// Fills a map from map_new, and adds the sprites of its tilesets to the cart's sheet.
bool tiled_read(Folder *folder, const char *file, TileMap *map);
