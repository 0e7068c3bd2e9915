// What the files of the `test` topic share.
#pragma once

#include "api/test/suite.h"
#include "runtime/script/binding.h"

// The suite whose Lua is running. Raises an error if the cart itself has got hold of a `test` call.
Suite *suite_of(lua_State *L);

// Lists in the registry, where the cart cannot reach them.
typedef enum SuiteList { LIST_CASES, LIST_INVARIANTS, LIST_THREADS } SuiteList;

// Pops a value onto the end of a list.
void suite_append(lua_State *L, SuiteList list);

// Compiles a file with the test's globals, and pushes the function.
void suite_push_file(lua_State *L, const char *path);

// Writes the "FILE:LINE" of the binding's caller.
void caller_place(lua_State *L, char *place, size_t size);

int test_case(lua_State *L);
int test_invariant(lua_State *L);
int test_limit_work(lua_State *L);
int test_load(lua_State *L);
int test_step(lua_State *L);
int test_hold(lua_State *L);
int test_press(lua_State *L);
int test_wait_until(lua_State *L);
int test_play(lua_State *L);
int test_golden(lua_State *L);
int test_frame(lua_State *L);
int test_work(lua_State *L);
int test_logs(lua_State *L);
int test_equal(lua_State *L);
int test_near(lua_State *L);
int test_errors(lua_State *L);

extern const ApiType test_options_type;
