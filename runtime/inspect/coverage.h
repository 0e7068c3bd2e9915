// How often each instruction of a cart's modules has run, over any number of machines.
//
// The counts are on the host's heap: the cart cannot see them, and snapshots leave them alone.
#pragma once

#include "runtime/machine/machine.h"

typedef struct Coverage Coverage;

// A process has one at a time, and all of its Lua runs more slowly meanwhile.
Coverage *coverage_create(const Cart *cart);

// No watched machine may run afterwards. `coverage` may be NULL.
void coverage_free(Coverage *coverage);

// Ends the counting, so that Lua runs at full speed again. The counts stay.
void coverage_stop(void);

// For MachineHost.compiled.
void coverage_watch(Coverage *coverage, struct Proto *function, const Module *source);

// Compiles the modules that nothing has required, so that their lines are known.
void coverage_add_unused(Coverage *coverage, Machine *machine);

// How often each line of the cart's module `index` ran, or -1 where it has no code: a list from
// base/list.h, indexed by line.
int64_t *coverage_lines(const Coverage *coverage, size_t index);

// Whether, since the last call, some instruction has run a number of times that is new for it.
bool coverage_take_news(Coverage *coverage);

// Makes everything new again. The counts stay.
void coverage_forget_news(Coverage *coverage);
