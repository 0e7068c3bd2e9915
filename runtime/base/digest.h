// The one hash function: XXH3, whose values are the same on every platform.
#pragma once

#include "runtime/base/common.h"

// Pass 0 as `digest` to start, or an earlier result to continue it.
uint64_t digest_add(uint64_t digest, const void *data, size_t size);
