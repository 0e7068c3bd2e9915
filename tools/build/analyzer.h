// Read before each file by clang-tidy, whose analyser cannot work these out from one file.
#pragma once

#include "runtime/base/error.h"

// It always returns false.
#define fail(...) (fail(__VA_ARGS__), false)

// cmocka's, which jumps out of the test.
_Noreturn void _fail(const char *file, int line);
