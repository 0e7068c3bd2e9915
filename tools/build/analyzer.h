// Read before each file by clang-tidy, whose analyser cannot work these out from one file.
#pragma once

#include "runtime/base/error.h"

// They always return false.
#define fail(...) (fail(__VA_ARGS__), false)
#define fail_at(...) (fail_at(__VA_ARGS__), false)

// cmocka's, which jumps out of the test.
_Noreturn void _fail(const char *file, int line);
