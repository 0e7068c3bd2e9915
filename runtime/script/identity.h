// Serial numbers for the objects that the console makes.
//
// An object's serial number decides its place in `pairs` over a table that has it as a key. So a
// cart's objects must keep the numbers that they had in the first release, whatever the console has
// come to make beside them. What is made while the VM opens is numbered apart by itself. Use this
// call for anything new that a released cart makes later without asking, such as a table in
// `input`. What a new API call returns does not need it.
#pragma once

typedef struct lua_State lua_State;

// `lua_call`, with all that the function makes numbered apart. It cannot yield.
void identity_call_apart(lua_State *L, int arguments, int results);
