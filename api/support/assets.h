// Asking for an image or a map by name, and a map's objects.
#pragma once

#include "runtime/cart/lines.h"
#include "runtime/script/binding.h"

// The name of one that the cart has. Otherwise the error says why its file was left out, or which
// names there are.
const char *check_asset_name(lua_State *L, int index, Asset asset);

// `line` is one of an ObjectLayer.
void push_map_object(lua_State *L, Span line);

// With each \xNN as its byte.
void push_unescaped(lua_State *L, Span text);
