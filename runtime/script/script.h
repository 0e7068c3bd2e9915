// A machine's Lua VM, as the console drives it. Each call that runs Lua returns false on an error
// and describes it as "FILE:LINE: message", with a trace of the cart's own functions.
#pragma once

#include "runtime/machine/machine.h"
#include "runtime/script/api_table.h"

// Makes the VM with the sandboxed libraries and the API. `host_api` may be NULL.
void script_open(Machine *machine, const ApiTopic *const *api, const ApiTopic *host_api);

// Runs the cart's code, then `init`.
bool script_start(Machine *machine, Error *error);

// Runs `update`, then `draw`.
bool script_frame(Machine *machine, Error *error);

bool script_check_callbacks(Machine *machine, Error *error);

// Compiles every module, also those that nothing requires, within `work_left`.
bool script_check_syntax(Machine *machine, Error *error);

// Calls `body` in the VM, with `argument` as a light userdata at index 1, within `work_left`.
bool script_protect(Machine *machine, int (*body)(lua_State *L), void *argument, Error *error);

// The same for tests and tools. What `body` creates and the random numbers that it draws leave the
// cart's own future as it would have been.
bool script_observe(Machine *machine, int (*body)(lua_State *L), void *argument, Error *error);

// A full collection, within `work_left`.
void script_collect(Machine *machine);

// For the `body` functions above.

void script_push_state(lua_State *L);

// Pushes the table of what `require` has returned, by the module's file.
void script_push_modules(lua_State *L);

// Pushes what the module returned, running it first if nothing has required it yet.
void script_require(lua_State *L, const char *name);

// Pushes a new table of the topic's functions and globals, which the cart does not see.
void script_push_topic(lua_State *L, const ApiTopic *topic);

// Describes the error that `coroutine` died of.
void script_describe_coroutine(lua_State *L, lua_State *coroutine, Error *error);

// Compiles text as the file `file` and pushes the function, or raises the syntax error.
void script_compile(lua_State *L, const char *file, const char *source, size_t size);
