// What a fuzz target defines, and how it states a property.
#pragma once

#include "runtime/base/common.h"
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require_at(bool holds, const char *file, int line, const char *property) {
  if (holds) return;
  fprintf(stderr, "%s:%d: not true: %s\n", file, line, property);
  abort();
}

#define REQUIRE(property) require_at(property, __FILE__, __LINE__, #property)
