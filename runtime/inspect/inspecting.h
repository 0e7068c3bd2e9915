// What the files of this folder share.
#pragma once

#include "runtime/inspect/inspect.h"
#include "runtime/reload/reloading.h"

// In a few words, without running any of the cart's code.
void inspect_describe(const TValue *value, char *text, size_t size);

// What a key is called in a StateRow.
void inspect_name_key(const TValue *key, char name[static INSPECT_TEXT_SIZE]);

// The same for the value on top of the stack, with the fields of a small table.
void inspect_summarize(lua_State *L, char text[static INSPECT_TEXT_SIZE]);
