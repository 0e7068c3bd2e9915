// Finding a cart's syntax errors without running any of it.
#pragma once

#include "runtime/machine/machine.h"

// Compiles every module, also those that nothing requires, within `work_left`.
bool script_check_syntax(Machine *machine, Error *error);
