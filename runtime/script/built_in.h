// The parts of the API that are written in Lua. Each is compiled when a cart first uses it, shows
// in no trace, and has a few standard functions as its globals, which no cart can change.
#pragma once

typedef struct lua_State lua_State;

// Before any of the cart's code runs.
void built_in_open(lua_State *L);

// For a module to raise its argument as the API call's error.
int built_in_fail(lua_State *L);

// Replaces the `arguments` on top of the stack with what the module returned when it first got
// them. `source` lasts for ever.
void built_in_require(lua_State *L, const char *source, int arguments);
