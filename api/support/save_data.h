// Plain Lua data to and from the text of runtime/cart/save.h.
#pragma once

#include "runtime/cart/lines.h"
#include "runtime/script/binding.h"

// The save text for the value at a positive index, valid until the next call. Raises an error with
// the path to whatever cannot be saved. Metatables are ignored, so none of the cart's code runs.
Span save_data_encode(lua_State *L, int index);

// Pushes a new copy of the data in a save text.
void save_data_push(lua_State *L, Span text);
