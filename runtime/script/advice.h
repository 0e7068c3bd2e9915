// What to say to an author who has misspelt a name, or written for PICO-8 or in JavaScript.
#pragma once

#include "runtime/cart/cart.h"

struct CallInfo;
struct lua_State;

// What stands for a name from another console, as in "use clear(color)"; or NULL.
const char *advice_for_name(const char *name);

// Adds to an error's finished message, if there is anything to add. `call` is the innermost Lua
// call, or NULL. It does not touch the Lua heap.
void advice_add(Error *error, const Cart *cart, struct lua_State *thread, struct CallInfo *call);

// The same for a syntax error in that line, which may be NULL.
void advice_add_for_syntax(Error *error, const char *line);
